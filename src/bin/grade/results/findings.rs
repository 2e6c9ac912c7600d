//! What grading found in one exercise of one submission. It has no points: `score` gives those.

use serde::{Deserialize, Serialize};

use super::compile_fix::CompileFix;
use super::doubt::Doubt;
use super::fix::Cause;
use super::mistake::Mistake;
use super::note::ExerciseNote;
use super::requirement::Requirement;
use super::unread::Failure;
use crate::model::CheckOutcome;
use crate::model::{CompilerWarning, Points};
use crate::referee::Unfollowed;

/// `results.json` has sentences under `notes` and `doubts`, so the values are stored beside them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub attempt: Attempt,
    #[serde(rename = "errors")]
    pub mistakes: Vec<Mistake>,
    pub checks: Vec<CheckResult>,
    /// It is empty in results that a release before 0.2 stored.
    #[serde(default)]
    pub cases: Vec<CaseResult>,
    /// Both are absent in results that release 0.1 stored.
    pub cases_passed: Option<usize>,
    pub cases_total: Option<usize>,
    /// The output shows no working solution, so only mercy points are possible.
    pub no_solution: bool,
    /// Release c832e30 stored this for a program with no fix. Its score stands until a regrade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Share>,
    #[serde(rename = "note_values")]
    pub notes: Vec<ExerciseNote>,
    #[serde(rename = "doubt_values")]
    pub doubts: Vec<Doubt>,
    /// The id under which a review accepted this very score, when an earlier release gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub former_doubts_id: Option<String>,
    /// An input like the cases, on which a program that seems to hold their answers is wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<String>,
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
            cases: Vec::new(),
            cases_passed: None,
            cases_total: None,
            no_solution: false,
            estimate: None,
            notes: Vec::new(),
            doubts: Vec::new(),
            former_doubts_id: None,
            counterexample: None,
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

    /// It has mistakes, and for each something was run that puts it right.
    pub fn is_fixed(&self) -> bool {
        let is_mended = |mistake: &Mistake| {
            !mistake.fix.is_empty() || mistake.cause == Cause::Slip || mistake.cause.is_of_member()
        };
        !self.mistakes.is_empty() && self.mistakes.iter().all(is_mended)
    }

    pub fn set_cases(&mut self, cases: Vec<CaseResult>) {
        self.cases_passed = Some(cases.iter().filter(|case| case.passed).count());
        self.cases_total = Some(cases.len());
        self.cases = cases;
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

/// How one case went, for the program as it was written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseResult {
    pub name: String,
    pub passed: bool,
    pub hidden: bool,
    /// An earlier failure kept it from being run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_untried: bool,
    /// The instructor's check that it fails, or else the function that it tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// The start of its calls or its input, on one line, if it fails.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub given: String,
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
