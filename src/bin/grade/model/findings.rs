//! What grading found in one exercise of one submission. It has no points: `score` gives those.

use serde::{Deserialize, Serialize};

use super::compile_fix::CompileFix;
use super::doubt::Doubt;
use super::game::Unfollowed;
use super::mistake::Mistake;
use super::note::ExerciseNote;
use super::points::Points;
use super::requirement::Requirement;
use super::unread::Failure;
use super::warning::CompilerWarning;

/// `results.json` has sentences under `notes` and `doubts`, so the values are stored beside them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub attempt: Attempt,
    #[serde(rename = "errors")]
    pub mistakes: Vec<Mistake>,
    pub checks: Vec<CheckResult>,
    /// Both are absent in results that release 0.1 stored.
    pub cases_passed: Option<usize>,
    pub cases_total: Option<usize>,
    /// The output shows no working solution, so only mercy points are possible.
    pub no_solution: bool,
    /// No fix was found for all of it, so the score goes by how many cases have the right values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Share>,
    #[serde(rename = "note_values")]
    pub notes: Vec<ExerciseNote>,
    #[serde(rename = "doubt_values")]
    pub doubts: Vec<Doubt>,
    pub requirements: Vec<Requirement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfollowed: Option<Unfollowed>,
    /// Of the build that was judged. Those about the student's own files become requirements.
    #[serde(skip)]
    pub warnings: Vec<CompilerWarning>,
    /// Where the program ran, it was graded with this change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compile_fix: Option<CompileFix>,
    /// What would be found with that change, where the rubric does not grant it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_compile_fix: Option<Box<Findings>>,
    /// Code of the solution was in the build, so the compiler or the program may have quoted it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_solution: bool,
    /// The files that were graded, by the paths with which they were handed in.
    pub files: Vec<String>,
}

impl Findings {
    /// Nothing has been found yet.
    pub fn new(attempt: Attempt) -> Self {
        Self {
            attempt,
            mistakes: Vec::new(),
            checks: Vec::new(),
            cases_passed: None,
            cases_total: None,
            no_solution: false,
            estimate: None,
            notes: Vec::new(),
            doubts: Vec::new(),
            requirements: Vec::new(),
            unfollowed: None,
            warnings: Vec::new(),
            compile_fix: None,
            with_compile_fix: None,
            with_solution: false,
            files: Vec::new(),
        }
    }

    pub fn ran(&self) -> bool {
        self.attempt == Attempt::Ran
    }

    /// It ran, and no mistake was found.
    pub fn is_clean(&self) -> bool {
        self.ran() && self.mistakes.is_empty()
    }

    /// It has mistakes, and each has its fix.
    pub fn is_fixed(&self) -> bool {
        let mut mistakes = self.mistakes.iter();
        !self.mistakes.is_empty() && mistakes.all(|mistake| !mistake.fix.is_empty())
    }

    pub fn has_unchecked_requirements(&self) -> bool {
        self.requirements.iter().any(Requirement::is_open)
    }

    pub fn breaks_a_rule(&self) -> bool {
        self.requirements
            .iter()
            .any(|requirement| requirement.concern.is_broken_rule())
    }

    /// The mistakes that count: those that no review has waived.
    pub fn charged(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().filter(|mistake| !mistake.is_waived())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub working: usize,
    pub total: usize,
}

/// How far the attempt to run a program got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attempt {
    Ran,
    /// The name that was looked for is absent when any program would have done.
    Missing {
        file: Option<String>,
    },
    /// With the compiler's first message.
    DoesNotCompile(String),
    /// The compiler took too much time, memory or disk.
    CompilerPastLimit,
    /// It was not found, and may be in a file that cannot be opened.
    CannotOpen(Failure),
    /// The grader's own failure, with its error message.
    GraderFailed(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub outcome: CheckOutcome,
    /// A program that does nothing could pass it.
    pub trivial: bool,
    /// What it is worth when the rubric goes by tests, if the settings say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    /// What it earns of that although it fails, since its test gives partial credit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earned: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckOutcome {
    Passed,
    Failed,
    /// Another mistake keeps it from being judged.
    Excused,
}
