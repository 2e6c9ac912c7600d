//! A finished run, open for decisions. Each is saved, and every report redone, as it is made.

use std::path::Path;

use anyhow::{Result, bail};

use crate::intake::{Name, id_key};
use crate::model::{Decision, Decisions, Points, Results, Ruling, SetScore, Student, Submission};
use crate::report::{Audience, Explanation, Output, Sources, text};
use crate::score::{self, Item, Kind};
use crate::text::{count, list, visible};

pub struct Desk {
    output: Output,
    pub results: Results,
    sources: Sources,
    decisions: Decisions,
}

impl Desk {
    /// Also brings the reports up to date with a file of decisions that was edited by hand.
    pub fn open(folder: &Path) -> Result<Self> {
        let (output, results) = Output::open(folder)?;
        let mut desk = Self {
            sources: output.sources(),
            decisions: Decisions::default(),
            output,
            results,
        };
        desk.refresh()?;
        Ok(desk)
    }

    fn refresh(&mut self) -> Result<()> {
        self.decisions = self.output.decisions()?;
        score::apply(&mut self.results, &self.decisions);
        self.output
            .publish(&self.results, &self.sources, &self.decisions, None)
    }

    pub fn items(&self) -> Vec<Item> {
        score::items(&self.results, &self.decisions)
    }

    /// Records a ruling, a comment or both, about some items for some of their submissions.
    pub fn decide(
        &mut self,
        items: &[&Item],
        submissions: &[usize],
        ruling: Option<Ruling>,
        comment: Option<String>,
    ) -> Result<()> {
        let mut decisions = Vec::new();
        for item in items {
            let members = item
                .members
                .iter()
                .map(|member| member.submission)
                .filter(|index| submissions.contains(index));
            let members: Vec<&Submission> = members
                .map(|index| &self.results.submissions[index])
                .collect();
            let most = item
                .exercise
                .zip(members.first())
                .map_or(self.results.max_points, |(it, first)| {
                    first.exercises[it].max_points
                });
            if let Some(Ruling::Points(points)) =
                ruling.filter(|&it| matches!(it, Ruling::Points(points) if points > most))
            {
                bail!(
                    "{points} is more than the {} that there are",
                    count(most, "point")
                );
            }
            let submissions = members
                .iter()
                .map(|it| (it.id.clone(), it.digest.clone()))
                .collect();
            decisions.push(Decision {
                item: item.id.clone(),
                about: item.title.clone(),
                ruling,
                comment: comment.clone(),
                submissions,
            });
        }
        self.output.record(&Decisions {
            decisions,
            ..Decisions::default()
        })?;
        self.refresh()
    }

    /// Sets the score of a student, by id or name, or of a whole submission. Gives whom it found.
    pub fn set_score(
        &mut self,
        who: &str,
        points: Option<Points>,
        reason: String,
    ) -> Result<String> {
        if points.is_some_and(|points| points > self.results.max_points) {
            bail!("a score is at most {}", self.results.max_points);
        }
        let counting = || {
            self.results
                .submissions
                .iter()
                .filter(|submission| submission.superseded_by.is_none())
        };
        let named = counting().flat_map(|it| {
            it.students
                .iter()
                .map(move |student| (Some(it), Some(student)))
        });
        let everyone: Vec<(Option<&Submission>, Option<&Student>)> = named
            .chain(self.results.absent.iter().map(|it| (None, Some(it))))
            .collect();
        let having = |test: &dyn Fn(&Student) -> bool| {
            everyone
                .iter()
                .copied()
                .filter(|(_, it)| it.is_some_and(test))
                .collect::<Vec<_>>()
        };
        let candidates = [
            having(&|student| student.id.as_deref().map(id_key) == Some(id_key(who))),
            having(&|student| student.name == who),
            counting()
                .filter(|submission| submission.id == who)
                .map(|submission| (Some(submission), None))
                .collect(),
            having(&|student| Name::new(&student.name).is(&Name::new(who))),
        ];
        let Some(found) = candidates.into_iter().find(|found| !found.is_empty()) else {
            bail!(
                "`{who}` is no student's id or name, and no submission's id (with --roster, a run knows everyone)"
            );
        };
        let labels: Vec<String> = found
            .iter()
            .map(|(_, student)| student.map_or(who.to_owned(), Student::label))
            .collect();
        if found.iter().any(|(_, student)| {
            student.map(score::student_key) != found[0].1.map(score::student_key)
        }) {
            bail!("`{who}` could be {}: give the id", labels.join(" or "));
        }
        let entry = |(submission, student): (Option<&Submission>, Option<&Student>)| SetScore {
            submission: submission.map(|submission| submission.id.clone()),
            digest: submission.map(|submission| submission.digest.clone()),
            student: student.map(score::student_key),
            points,
            reason: reason.clone(),
        };
        self.output.record(&Decisions {
            scores: found.into_iter().map(entry).collect(),
            ..Decisions::default()
        })?;
        self.refresh().map(|()| labels[0].clone())
    }

    /// An item, through the example of the first of these submissions.
    pub fn show(&self, item: &Item, submissions: &[usize]) -> String {
        let example = &self.results.submissions[submissions[0]];
        let ids = list(
            submissions
                .iter()
                .map(|&index| &self.results.submissions[index].id),
            8,
        );
        let mut shown = format!(
            "{}: {}\n",
            count(submissions.len(), "submission"),
            visible(&ids)
        );
        if item
            .members
            .iter()
            .any(|member| member.standing.is_stale && submissions.contains(&member.submission))
        {
            shown += "This was decided before, but the code has changed since.\n";
        }
        let exercise = item.exercise.map(|index| &example.exercises[index]);
        let mistake = exercise.and_then(|exercise| {
            exercise
                .errors
                .iter()
                .find(|error| error.fingerprint == item.id)
        });
        shown
            + "\n"
            + &match (exercise, mistake) {
                (Some(exercise), Some(mistake)) => {
                    // How a student repeats it is of no use here.
                    let explanation = Explanation {
                        repeat: None,
                        ..Explanation::new(mistake, Audience::Instructor)
                    };
                    format!(
                        "{}: {}",
                        visible(&exercise.name),
                        text::explanation(&explanation)
                    )
                }
                (Some(exercise), None) if item.kind == Kind::Doubt => {
                    let mut brief = exercise.clone();
                    brief
                        .errors
                        .iter_mut()
                        .for_each(|error| error.repeat = None);
                    text::exercise(&brief, &self.results.rubric, Audience::Instructor)
                }
                (Some(_), None) => visible(&item.title) + "\n",
                (None, _) => text::heading(example, &self.results, Audience::Instructor),
            }
    }

    /// The files of the item's exercise, or with `own_file` just its first.
    pub fn source(&self, item: &Item, submission: usize, own_file: bool) -> String {
        let submission = &self.results.submissions[submission];
        let wanted = item
            .exercise
            .map_or(&[][..], |index| &submission.exercises[index].files);
        let wanted = if own_file {
            &wanted[..wanted.len().min(1)]
        } else {
            wanted
        };
        let mut files: Vec<_> = self
            .sources
            .get(&submission.id)
            .into_iter()
            .flatten()
            .collect();
        files.retain(|file| wanted.is_empty() || wanted.contains(&file.path));
        files.sort_by_key(|file| wanted.iter().position(|path| path == &file.path));
        let listings: String = files.into_iter().map(text::listing).collect();
        format!(
            "Source of {}:\n{}",
            visible(&submission.id),
            if listings.is_empty() {
                "There is none.\n"
            } else {
                &listings
            }
        )
    }
}
