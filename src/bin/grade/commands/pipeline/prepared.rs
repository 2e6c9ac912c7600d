//! One submission between intake and scoring: what is known before anything runs, and how the
//! findings are then added to that.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::assignment::Assignment;
use crate::intake::{self, Plan, Roster, Source, Unit, Upload, UploadFacts};
use crate::model::{PackagingNote, SourceFile};
use crate::results::{Attempt, Doubt, Failure, Findings, Note, Refused, Submission};
use crate::score;
use crate::text::digest;

const MOST_FILES_SHOWN: usize = 40;
const MOST_REFUSALS_NOTED: usize = 10;

pub struct Prepared {
    /// It has no exercises yet.
    submission: Submission,
    pub plan: Plan,
    /// What the instructor's page lists.
    sources: Vec<SourceFile>,
    facts: UploadFacts,
    failure: Option<Failure>,
    refused: Vec<Refused>,
    is_pasted: bool,
    /// The encoding of a graded file, where that was guessed and the guess may be wrong.
    uncertain_encoding: Option<&'static str>,
}

/// A submission with its exercises, and what the class as a whole still needs of it.
pub struct Completed {
    pub submission: Submission,
    pub sources: Vec<SourceFile>,
    pub facts: UploadFacts,
}

impl Prepared {
    pub fn new(upload: Upload, assignment: &Assignment, roster: Option<&Roster>) -> Self {
        let plan = Plan::new(&upload, assignment);
        let team = intake::identify(&upload, assignment, roster);

        let mut notes: Vec<Note> = team.notes.into_iter().map(Note::Team).collect();
        let late = upload.hand_in.mark == Some(true);
        if late {
            notes.push(Note::Late);
        }
        notes.extend(plan.notes.iter().cloned().map(Note::Packaging));
        notes.extend(
            upload
                .refused
                .iter()
                .take(MOST_REFUSALS_NOTED)
                .cloned()
                .map(Note::Refused),
        );
        notes.extend(upload.failure.clone().map(Note::CannotOpen));

        Self {
            uncertain_encoding: uncertain_encoding(&upload, &plan),
            sources: sources_to_show(&upload, &plan),
            facts: UploadFacts {
                time: upload.time,
                is_time_recorded: upload.is_time_recorded,
                code: digest_of_code(&plan),
            },
            submission: Submission {
                id: upload.id,
                students: team.students,
                uploader: upload.uploader,
                folder: upload.folder,
                team_limit: Some(team.limit),
                late,
                digest: plan.digest(),
                notes,
                ..Submission::default()
            },
            plan,
            failure: upload.failure,
            refused: upload.refused,
            is_pasted: upload.is_pasted,
        }
    }

    /// `found` has the findings for each exercise, or the grader's own failure.
    pub fn complete(mut self, found: Result<Vec<Findings>>, assignment: &Assignment) -> Completed {
        let all_findings = match found {
            Ok(findings) => findings,
            Err(error) => {
                let message = format!("{error:#}");
                self.submission
                    .notes
                    .push(Note::GraderFailed(message.clone()));
                vec![Findings::new(Attempt::GraderFailed(message)); assignment.exercises.len()]
            }
        };
        for (exercise, findings) in all_findings.iter().enumerate() {
            self.adopt_stray(exercise, findings);
            self.count_as_used(&findings.files);
        }
        for (exercise, mut findings) in assignment.exercises.iter().zip(all_findings) {
            if matches!(findings.attempt, Attempt::Missing { .. }) {
                self.question_absence(&mut findings);
            } else if let Some(encoding) = self.uncertain_encoding
                && !findings.is_clean()
            {
                findings
                    .doubts
                    .push(Doubt::UncertainEncoding(encoding.to_owned()));
            }
            if self.is_pasted && !findings.is_clean() {
                self.submission.notes.push(Note::PastedCode);
            }
            let scored = score::scored(
                &exercise.name,
                exercise.points,
                findings,
                &assignment.rubric,
            );
            self.submission.exercises.push(scored);
        }
        Completed {
            submission: self.submission,
            sources: self.sources,
            facts: self.facts,
        }
    }

    /// A file that passed as a missing exercise is graded code, by which decisions and copies know it.
    fn adopt_stray(&mut self, exercise: usize, findings: &Findings) {
        let is_graded = |unit: &&Unit| findings.files.first() == Some(&unit.sources[0].path);
        if self.plan.copies[exercise].is_empty()
            && let Some(unit) = self.plan.strays.iter().find(is_graded).cloned()
        {
            self.plan
                .unused
                .retain(|path| !findings.files.contains(path));
            self.plan.copies[exercise].push(unit);
            self.submission.digest = self.plan.digest();
            self.facts.code = digest_of_code(&self.plan);
        }
    }

    /// A program may turn out to need files that nothing in it seemed to name.
    fn count_as_used(&mut self, files: &[String]) {
        self.submission.notes.retain_mut(|note| {
            let Note::Packaging(PackagingNote::NotUsed { paths }) = note else {
                return true;
            };
            paths.retain(|path| !files.contains(path));
            !paths.is_empty()
        });
    }

    /// An exercise that was not found may lie in a file that we could not open or did not use.
    fn question_absence(&self, findings: &mut Findings) {
        let mut unused = self.plan.unused.clone();
        unused.retain(|path| !intake::is_media(path));
        if let Some(failure) = &self.failure {
            findings.attempt = Attempt::CannotOpen(failure.clone());
        } else if !unused.is_empty() || !self.refused.is_empty() {
            findings.doubts.push(Doubt::MayBeInOtherFiles {
                unused,
                refused: self.refused.clone(),
            });
        }
    }
}

fn uncertain_encoding(upload: &Upload, plan: &Plan) -> Option<&'static str> {
    let is_graded = |path: &str| plan.graded().any(|source| source.path == path);
    let mut graded = upload.files.iter().filter(|file| is_graded(&file.path));
    graded.find_map(|file| file.uncertain_encoding())
}

/// The files that were graded, or all of them when an exercise is missing.
fn sources_to_show(upload: &Upload, plan: &Plan) -> Vec<SourceFile> {
    let sources = plan.copies.iter().flatten().flat_map(|unit| &unit.sources);
    let used: BTreeSet<&str> = sources.map(|source| source.path.as_str()).collect();
    let is_incomplete = plan.copies.iter().any(Vec::is_empty);
    let mut shown = Vec::new();
    for file in &upload.files {
        if shown.len() < MOST_FILES_SHOWN && (is_incomplete || used.contains(file.path.as_str())) {
            shown.push(SourceFile {
                path: file.path.clone(),
                text: file.text.clone(),
            });
        }
    }
    shown
}

/// The same for two submissions that differ only in comments, spacing and file names.
fn digest_of_code(plan: &Plan) -> Option<String> {
    let code: BTreeSet<_> = plan.graded().map(Source::normalized_code_digest).collect();
    if code.is_empty() {
        return None;
    }
    Some(digest(code))
}
