//! `results.json`. It holds findings and what follows from them, so scoring again needs no run.

use serde::{Deserialize, Serialize};

use super::{Mistake, Points};
use crate::text::count;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub assignment: String,
    pub title: String,
    pub max_points: Points,
    pub rubric: Rubric,
    pub sandboxed: bool,
    pub submissions: Vec<Submission>,
    /// On the roster, and in no submission.
    pub absent: Vec<Student>,
    pub set_aside: Vec<SetAside>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    /// How many errors an exercise can have before only mercy is left.
    pub errors: usize,
    pub deduction: Points,
    pub mercy: Points,
    pub compile_failure_zeroes_all: bool,
}

impl Default for Rubric {
    fn default() -> Self {
        Self {
            errors: 3,
            deduction: Points::whole(1),
            mercy: Points::whole(2),
            compile_failure_zeroes_all: false,
        }
    }
}

impl Rubric {
    pub fn policy(&self) -> String {
        let zero = match self.compile_failure_zeroes_all {
            true => "0 if it is missing; 0 for the whole submission if one does not compile",
            false => "0 for that exercise alone if it is missing or does not compile",
        };
        format!(
            "Each exercise: {} off for each of up to {}; with more, or no real solution, at most {} for merit; {zero}.",
            count(self.deduction, "point"),
            count(self.errors, "error"),
            self.mercy
        )
    }
}

/// Something in the download that is no submission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetAside {
    pub path: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Submission {
    pub id: String,
    pub students: Vec<Student>,
    pub points: Option<Points>,
    /// The score before any review.
    pub automatic_points: Option<Points>,
    pub needs_review: bool,
    pub late: bool,
    /// The partner's later upload, which counts in place of this one.
    pub superseded_by: Option<String>,
    /// For the instructor: they may name other teams.
    pub notes: Vec<String>,
    /// The notes that the students see too.
    pub student_notes: Vec<String>,
    /// The notes that ask for a review.
    pub doubts: Vec<String>,
    /// The notes about decisions that were made for an earlier version of the code.
    pub raised_again: Vec<String>,
    pub comments: Vec<String>,
    pub set_score: Option<Override>,
    pub uploader: Option<Uploader>,
    /// Of the source files. A review decision holds while it stays the same.
    pub digest: String,
    pub exercises: Vec<ExerciseResult>,
}

impl Submission {
    pub fn tell_students(&mut self, note: String) {
        self.notes.push(note.clone());
        self.student_notes.push(note);
    }

    pub fn doubt(&mut self, note: String) {
        self.notes.push(note.clone());
        self.doubts.push(note);
    }

    pub fn names(&self) -> String {
        self.students
            .iter()
            .map(|student| student.name.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// The course system's own number or login for the student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<String>,
    /// The roster has no such student, so no gradebook row gets this grade.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_score: Option<Override>,
}

impl Student {
    /// The name, and the id when there is one.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name).trim_start().to_owned(),
            None => self.name.clone(),
        }
    }
}

/// A score that the instructor set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Override {
    pub points: Points,
    pub reason: String,
}

/// Whom a course system's download names for a submission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uploader {
    pub platform: Platform,
    pub name: String,
    pub account: String,
    /// How the names of the submission's files start.
    pub prefix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Moodle,
    Canvas,
    Blackboard,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExerciseResult {
    pub name: String,
    pub status: Status,
    pub points: Option<Points>,
    pub automatic_points: Option<Points>,
    pub max_points: Points,
    pub needs_review: bool,
    pub errors: Vec<Mistake>,
    pub checks: Vec<CheckResult>,
    /// The output shows no real solution, so only mercy points are possible.
    pub no_solution: bool,
    /// Why there was nothing to run: the compiler's message, for one.
    pub detail: Option<String>,
    pub notes: Vec<String>,
    /// What output could not decide.
    pub doubts: Vec<String>,
    /// Why it needs review: the doubts and the rubric's cliff, until they are decided.
    pub review_reasons: Vec<String>,
    pub requirements: Vec<Requirement>,
    /// A score that a review set for the whole exercise.
    pub set_points: Option<Points>,
    pub comments: Vec<String>,
    /// The files that were graded, as they were handed in.
    pub files: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Perfect,
    Errors,
    Mercy,
    DoesNotCompile,
    Missing,
    /// The grader's own failure, or an archive that it cannot open.
    Ungraded,
}

impl Status {
    pub fn was_run(self) -> bool {
        matches!(self, Self::Perfect | Self::Errors | Self::Mercy)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub outcome: CheckOutcome,
    /// A program that does nothing could pass it.
    pub trivial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckOutcome {
    Passed,
    Failed,
    /// Another error keeps it from being judged.
    Excused,
}

/// Something that the assignment asks for and that output cannot show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Requirement {
    pub text: String,
    /// What a review took off for it: zero when it is met. Absent while it is unchecked.
    pub cost: Option<Points>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}
