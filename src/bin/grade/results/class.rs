//! A class's results: the findings, and the scores that follow from them.
//!
//! This is what `results.json` stores, so scoring again after a decision needs no run.

use serde::{Deserialize, Serialize};

use super::decisions::Annotation;
use super::findings::Findings;
use super::fix_shown::FixShown;
use super::late::{LateWork, Lateness};
use super::note::{Note, StaleDecision};
use super::people::{Folder, Override, Student, Uploader};
use super::similar::SimilarPair;
use super::team_note::TeamNote;
use super::unread::SetAsideReason;
use crate::model::{Points, Rubric};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub assignment: String,
    pub title: String,
    pub max_points: Points,
    pub rubric: Rubric,
    #[serde(default)]
    pub fix_shown: FixShown,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_work: Option<LateWork>,
    pub sandboxed: bool,
    pub submissions: Vec<Submission>,
    /// On the roster, and in no submission.
    pub absent: Vec<Student>,
    pub set_aside: Vec<SetAside>,
    /// The most alike first.
    #[serde(default)]
    pub similar: Vec<SimilarPair>,
    /// The ids that decisions name, and that no submission has. Scoring works these out afresh.
    #[serde(skip)]
    pub unknown_in_decisions: Vec<String>,
}

impl Results {
    /// The submissions that no partner's later upload has replaced.
    pub fn counting(&self) -> impl Iterator<Item = &Submission> {
        self.submissions
            .iter()
            .filter(|submission| submission.counts())
    }

    /// Each mention of a student in a submission that counts, and those who handed in nothing.
    pub fn students(&self) -> impl Iterator<Item = &Student> {
        let in_teams = self.counting().flat_map(|submission| &submission.students);
        in_teams.chain(&self.absent)
    }

    /// A label that fits no namesake, as far as anything tells them apart.
    pub fn label_of(&self, student: &Student) -> String {
        let is_namesake =
            |other: &Student| other.name == student.name && other.handle() != student.handle();
        if self.students().any(is_namesake) {
            student.exact_label()
        } else {
            student.label()
        }
    }

    /// The exercises of some submission, for their names and points.
    pub fn exercises(&self) -> &[ExerciseResult] {
        match self.submissions.first() {
            Some(submission) => &submission.exercises,
            None => &[],
        }
    }
}

/// Something in the download that is part of no submission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetAside {
    pub path: String,
    /// `results.json` has a sentence under `reason`, so the value is stored beside it.
    #[serde(rename = "reason_value")]
    pub reason: SetAsideReason,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Submission {
    pub id: String,
    /// What it was called in earlier runs. Decisions that name it so still apply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_ids: Vec<String>,
    pub students: Vec<Student>,
    /// Absent when an exercise could not be graded.
    pub points: Option<Points>,
    /// The score before any review.
    pub automatic_points: Option<Points>,
    /// Its points without its annotations. Absent when it has none, or its total was set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unadjusted_points: Option<Points>,
    pub needs_review: bool,
    pub late: bool,
    /// What was taken off its points for being late.
    #[serde(default)]
    pub late_penalty: Points,
    /// Absent when it was surely on time, or the assignment has no deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lateness: Option<Lateness>,
    /// The partner's later upload, which counts in place of this one.
    pub superseded_by: Option<String>,
    /// `results.json` has sentences under `notes`, so the values are stored beside them.
    #[serde(rename = "note_values")]
    pub notes: Vec<Note>,
    /// Scoring works these out afresh, so they are not stored.
    #[serde(skip)]
    pub stale_decisions: Vec<StaleDecision>,
    /// The instructor's comments.
    pub comments: Vec<String>,
    pub set_score: Option<Override>,
    /// For all of its students.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Annotation>,
    pub uploader: Option<Uploader>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<Folder>,
    /// How many students the assignment allows in a team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team_limit: Option<usize>,
    /// What matching it to a gradebook brought up, which no review has seen.
    #[serde(skip)]
    pub gradebook_notes: Vec<TeamNote>,
    /// Of the source files. A review decision holds while it stays the same.
    pub digest: String,
    pub exercises: Vec<ExerciseResult>,
}

impl Submission {
    pub fn counts(&self) -> bool {
        self.superseded_by.is_none()
    }

    pub fn max_points(&self) -> Points {
        self.exercises.iter().map(|one| one.max_points).sum()
    }

    /// Whether every one of its students has a score that the instructor set.
    pub fn has_set_total(&self) -> bool {
        let mut students = self.students.iter();
        self.set_score.is_some()
            || (!self.students.is_empty() && students.all(|student| student.set_score.is_some()))
    }

    /// Whether a person still has to say if it is late.
    pub fn may_be_late(&self) -> bool {
        self.lateness.as_ref().is_some_and(Lateness::needs_review)
    }

    pub fn team_notes(&self) -> impl Iterator<Item = &TeamNote> {
        self.notes.iter().filter_map(|note| match note {
            Note::Team(note) => Some(note),
            _ => None,
        })
    }

    pub fn notes_for_review(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.needs_review())
    }

    /// Whether something about the submission as a whole asks for a review.
    pub fn has_notes_for_review(&self) -> bool {
        self.notes_for_review().next().is_some() || !self.stale_decisions.is_empty()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExerciseResult {
    pub name: String,
    pub max_points: Points,
    #[serde(flatten)]
    pub score: Score,
    #[serde(flatten)]
    pub findings: Findings,
}

/// What the rubric and the instructor's decisions make of an exercise's findings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Score {
    pub status: Status,
    /// Absent when it is ungraded.
    pub points: Option<Points>,
    /// The points before any review.
    pub automatic_points: Option<Points>,
    pub needs_review: bool,
    /// Points that a review set for the whole exercise.
    pub set_points: Option<Points>,
    /// The instructor's comments.
    pub comments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Perfect,
    /// Points were taken off for each error.
    Errors,
    /// It has too many errors to count, or no working solution.
    Mercy,
    DoesNotCompile,
    Missing,
    /// The grader's own failure, or an archive that it cannot open.
    Ungraded,
}
