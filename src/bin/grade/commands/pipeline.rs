//! From uploads to findings, on all cores.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, anyhow};

use super::cache::Cache;
use crate::assignment::{Assignment, Reference};
use crate::execute::{Confinement, Machine, Options, Tool};
use crate::intake::{self, Class, Plan, Roster, Source, Upload, UploadFacts};
use crate::judge::{self, Judge, References};
use crate::model::{
    ExerciseResult, FORMAT, Results, SetAside, SourceFile, Status, Submission, TeamNote,
};
use crate::report::{Sources, words};
use crate::score::released;
use crate::text::digest;

pub struct Pipeline<'a> {
    pub assignment: &'a Assignment,
    pub options: Options,
    pub cache: Option<Cache>,
    pub roster: Option<Roster>,
}

/// Told how many submissions are done, and how many there are to run.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

fn add_team_notes(submission: &mut Submission, notes: &[TeamNote]) {
    for note in notes {
        let sentence = words::teams::sentence(note);
        if note.is_for_students() {
            submission.student_notes.push(sentence.clone());
        }
        if note.needs_review() {
            submission.doubts.push(released::teams::team_note(note));
        }
        submission.notes.push(sentence);
    }
}

impl<'a> Pipeline<'a> {
    /// For a single submission.
    pub fn new(
        assignment: &'a Assignment,
        confinement: Confinement,
        secrets: Vec<PathBuf>,
    ) -> Self {
        let options = Options {
            confinement,
            fresh: false,
            jobs: 1,
            workload: 1,
            secrets,
        };
        Self {
            assignment,
            options,
            cache: None,
            roster: None,
        }
    }

    /// Scored, as no review has anything to add.
    pub fn grade_one(&mut self, upload: Upload) -> Result<Results> {
        let (mut results, _) = self.grade(
            Class {
                uploads: vec![upload],
                set_aside: Vec::new(),
            },
            &mut |_, _| {},
        )?;
        crate::score::apply(&mut results, &Default::default());
        Ok(results)
    }

    /// The findings of a class, without points.
    pub fn grade(&mut self, class: Class, progress: Progress) -> Result<(Results, Sources)> {
        let (mut submissions, mut plans, mut facts, mut sources) =
            (Vec::new(), Vec::new(), Vec::new(), Sources::new());
        let mut gaps = Vec::new();
        let mut guesses = Vec::new();
        for upload in class.uploads {
            let plan = Plan::new(&upload, self.assignment);
            submissions.push(self.describe(&upload, &plan));
            let code_digests: BTreeSet<&str> =
                plan.graded().map(Source::normalized_code_digest).collect();
            facts.push(UploadFacts {
                time: upload.time,
                code: (!code_digests.is_empty()).then(|| digest(code_digests)),
            });
            let used: BTreeSet<&str> = plan
                .copies
                .iter()
                .flatten()
                .flat_map(|it| &it.sources)
                .map(|it| &*it.path)
                .collect();
            let mut graded = upload
                .files
                .iter()
                .filter(|file| used.contains(&*file.path));
            guesses.push(graded.find_map(|file| file.uncertain_encoding()));
            let is_incomplete = plan.copies.iter().any(Vec::is_empty);
            let shown = upload
                .files
                .into_iter()
                .filter(|file| is_incomplete || used.contains(file.path.as_str()));
            sources.insert(
                upload.id,
                shown
                    .take(40)
                    .map(|file| SourceFile {
                        path: file.path,
                        text: file.text,
                    })
                    .collect(),
            );
            let mut unused = plan.unused.clone();
            unused.extend(upload.refused.iter().map(released::teams::refused));
            gaps.push((
                upload.failure.as_ref().map(released::teams::failure),
                unused,
            ));
            plans.push(plan);
        }
        let findings = self.find(&plans, progress)?;
        for ((submission, found), (failure, unused)) in
            submissions.iter_mut().zip(findings).zip(gaps)
        {
            submission.exercises = found.unwrap_or_else(|error| {
                let reason = format!("The grader failed on this submission: {error:#}");
                submission.doubt(reason.clone());
                self.assignment
                    .exercises
                    .iter()
                    .map(|it| judge::blank(it, Status::Ungraded, Some(reason.clone())))
                    .collect()
            });
            for exercise in submission
                .exercises
                .iter_mut()
                .filter(|exercise| exercise.status == Status::Missing)
            {
                // What could not be opened may well hold it.
                match &failure {
                    Some(failure) => {
                        (exercise.status, exercise.detail) =
                            (Status::Ungraded, Some(failure.clone()))
                    }
                    None if unused.is_empty() => {}
                    None => exercise.doubts.push(format!(
                        "It may be in a file that was not graded: {}.",
                        crate::text::list(&unused, 4)
                    )),
                }
            }
        }
        for (submission, guess) in submissions.iter_mut().zip(guesses) {
            let Some(encoding) = guess else { continue };
            for exercise in &mut submission.exercises {
                if !exercise.errors.is_empty() || exercise.status == Status::DoesNotCompile {
                    let doubt = format!("Its code was read as {encoding}, which may be wrong.");
                    exercise.doubts.push(doubt);
                }
            }
        }
        let comparison = intake::compare_teams(&mut submissions, &facts, self.roster.as_ref());
        for (submission, notes) in submissions.iter_mut().zip(&comparison.notes) {
            add_team_notes(submission, notes);
        }
        let set_aside = class.set_aside.into_iter().map(|entry| SetAside {
            path: entry.path,
            reason: words::unread::set_aside(entry.reason),
        });
        let results = Results {
            format: FORMAT,
            assignment: self.assignment.name.clone(),
            title: self.assignment.title.clone(),
            max_points: self.assignment.max_points(),
            rubric: self.assignment.rubric.clone(),
            sandboxed: self.options.confinement == Confinement::Full,
            set_aside: set_aside.collect(),
            submissions,
            absent: comparison.absent,
        };
        Ok((results, sources))
    }

    fn describe(&self, upload: &Upload, plan: &Plan) -> Submission {
        let (id, uploader) = (upload.id.clone(), upload.uploader.clone());
        let mut submission = Submission {
            id,
            uploader,
            late: upload.late,
            digest: plan.digest(),
            ..Submission::default()
        };
        let team = intake::identify(upload, self.assignment, self.roster.as_ref());
        submission.students = team.students;
        add_team_notes(&mut submission, &team.notes);
        let late = upload
            .late
            .then(|| "Marked late in the download".to_owned());
        late.into_iter()
            .chain(upload.refused.iter().take(10).map(words::unread::refused))
            .chain(plan.notes.iter().map(words::packaging::sentence))
            .for_each(|note| submission.tell_students(note));
        if let Some(failure) = &upload.failure {
            submission.notes.push(words::unread::failure(failure));
            submission.doubts.push(released::teams::failure(failure));
        }
        submission
    }

    pub fn tools<'l>(
        &self,
        languages: impl IntoIterator<Item = &'l str>,
    ) -> Result<BTreeMap<String, Tool>> {
        let find = |language: &str| {
            Ok((
                language.to_owned(),
                Tool::find(language, &self.assignment.toolchains[language])?,
            ))
        };
        BTreeSet::from_iter(languages)
            .into_iter()
            .map(find)
            .collect()
    }

    /// The outer `Err` means that nothing could be run.
    fn find(
        &mut self,
        plans: &[Plan],
        progress: Progress,
    ) -> Result<Vec<Result<Vec<ExerciseResult>>>> {
        let assignment = self.assignment;
        let references = References::new(assignment);
        let languages = |index: usize| {
            plans[index]
                .copies
                .iter()
                .flatten()
                .map(|unit| unit.language())
                .chain(references.languages(assignment))
        };
        let mut tools = self.tools((0..plans.len()).flat_map(languages))?;
        let setting = self.setting(&references)?;
        let key = |index: usize| {
            let identities = BTreeSet::from_iter(languages(index))
                .into_iter()
                .map(|language| tools[language].identity());
            digest(
                [setting.clone(), plans[index].identity()]
                    .into_iter()
                    .chain(identities),
            )
        };
        let keys: Vec<String> = (0..plans.len()).map(key).collect();
        let mut findings: Vec<Option<Result<Vec<ExerciseResult>>>> = keys
            .iter()
            .map(|key| self.cache.as_ref()?.get(key).map(Ok))
            .collect();
        let pending: Vec<usize> = (0..plans.len())
            .filter(|&index| findings[index].is_none())
            .collect();
        progress(0, pending.len());
        if !pending.is_empty() {
            let needed: BTreeSet<&str> =
                pending.iter().flat_map(|&index| languages(index)).collect();
            tools.retain(|language, _| needed.contains(language.as_str()));
            (self.options.workload, self.options.jobs) =
                (pending.len(), self.options.jobs.min(pending.len()));
            let machine = Machine::start(assignment, tools, &self.options)?;
            let judge = Judge {
                assignment,
                machine: &machine,
                references: &references,
            };
            judge.all_expected()?;
            let (queue, (finished, inbox)) = (Mutex::new(pending.iter()), mpsc::channel());
            thread::scope(|scope| {
                for finished in vec![finished; self.options.jobs] {
                    let (queue, judge) = (&queue, &judge);
                    scope.spawn(move || {
                        while let Some(&index) =
                            queue.lock().ok().and_then(|mut queue| queue.next())
                        {
                            let found =
                                catch_unwind(AssertUnwindSafe(|| judge.grade(&plans[index])));
                            let _ = finished.send((
                                index,
                                found.unwrap_or_else(|_| {
                                    Err(anyhow!("a bug in grade; please report it"))
                                }),
                            ));
                        }
                    });
                }
                for (done, (index, found)) in inbox.into_iter().enumerate() {
                    if let (Some(cache), Ok(found)) = (&self.cache, &found) {
                        cache.put(&keys[index], found);
                    }
                    findings[index] = Some(found);
                    progress(done + 1, pending.len());
                }
            });
        }
        Ok(findings
            .into_iter()
            .map(|found| found.unwrap_or_else(|| Err(anyhow!("it was never run"))))
            .collect())
    }

    /// A digest of all that findings depend on, beside a submission and its tools.
    fn setting(&self, references: &References) -> Result<String> {
        let mode = format!("{:?} {}", self.options.confinement, self.options.fresh);
        let mut parts = vec![
            env!("GRADER_FINGERPRINT").to_owned(),
            self.assignment.files.digest(),
            mode,
        ];
        // The instructor's own program may lie anywhere, so it is known by its answers.
        if self
            .assignment
            .exercises
            .iter()
            .any(|exercise| matches!(exercise.reference, Some(Reference::Command(_))))
        {
            let machine = Machine::start(
                self.assignment,
                self.tools(references.languages(self.assignment))?,
                &self.options,
            )?;
            parts.push(
                Judge {
                    assignment: self.assignment,
                    machine: &machine,
                    references,
                }
                .all_expected()?,
            );
        }
        Ok(digest(parts))
    }
}
