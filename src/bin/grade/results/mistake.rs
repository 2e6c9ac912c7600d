//! One thing that a student got wrong, with the evidence. The rubric calls it an error.

use serde::{Deserialize, Serialize};

use super::call_fault::FailedCall;
use super::fix::{Cause, FaultyPart, Fix};
use super::objection::Objection;
use super::test_fault::TestFault;
use crate::model::{Crash, Points, SourceFile};
use crate::model::{Location, Turn};
use crate::referee::{GameRule, Violation};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistake {
    /// The name of the check that found it.
    pub check: String,
    pub problem: Problem,
    /// The instructor's own sentence for the check, where it fits what happened.
    #[serde(default)]
    pub says: Option<String>,
    /// The same for everyone who made this mistake.
    pub fingerprint: String,
    /// What an earlier release called the failures that this mistake explains.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_fingerprints: Vec<String>,
    #[serde(default)]
    pub cause: Cause,
    /// In the order of the files and their lines. It is empty when none was proved.
    #[serde(default)]
    pub fix: Vec<Fix>,
    /// The fix may only happen to fit the cases, so its lines may be innocent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fix_may_be_luck: bool,
    /// Absent where it is one error whatever its cause, as it is under a check of the instructor's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<FaultyPart>,
    pub hint: Option<String>,
    /// The check tests what is printed beside the answers, or one member alone. So its sentence
    /// and its hint are true of a mistake in wording too.
    #[serde(default)]
    pub check_covers_wording: bool,
    #[serde(flatten)]
    pub evidence: Evidence,
    /// What a review decided that it costs, in place of the rubric's deduction. Zero waives it.
    pub cost: Option<Points>,
    /// The instructor's comments.
    pub comments: Vec<String>,
}

impl Mistake {
    pub fn new(check: &str, problem: Problem, fingerprint: String, evidence: Evidence) -> Self {
        Self {
            check: check.to_owned(),
            problem,
            says: None,
            fingerprint,
            former_fingerprints: Vec::new(),
            cause: Cause::Unknown,
            fix: Vec::new(),
            fix_may_be_luck: false,
            part: None,
            hint: None,
            check_covers_wording: false,
            evidence,
            cost: None,
            comments: Vec::new(),
        }
    }

    /// How many cases it costs, if its whole part is not written or has no fix.
    pub fn lost_cases(&self) -> Option<usize> {
        let part = self.part.as_ref()?;
        match self.cause {
            Cause::Unknown => Some(part.failing),
            _ => self.cause.is_left_out().then_some(part.cases),
        }
    }

    /// Whether it stands for a whole part that has no fix.
    pub fn is_an_unfixed_part(&self) -> bool {
        self.part.is_some() && self.cause == Cause::Unknown
    }

    pub fn is_waived(&self) -> bool {
        self.cost == Some(Points::ZERO)
    }
}

/// What went wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    WrongOutput(WrongOutput),
    /// The output is right, and the exit status is not.
    WrongStatus {
        expected: i32,
        actual: i32,
    },
    WrongFile {
        path: String,
        how: WrongFile,
    },
    Call(FailedCall),
    /// A test of the instructor's suite did not pass.
    Test(TestFault),
    Crash(Crash),
    Objection(Objection),
    Game {
        rule: GameRule,
        violation: Violation,
        crash: Option<Crash>,
    },
    /// The fault is in this file from another exercise, and that exercise did not charge it.
    InDependency {
        file: String,
    },
    /// In a student's copy, in place of a problem whose details they may not see.
    Withheld,
    /// Read from a `results.json` of release 0.1, which stored only the English sentence.
    Sentence(String),
}

/// How an output differs from the expected one, as briefly as that can be said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WrongOutput {
    OnlySpacing,
    OnlyLetterCase,
    Empty,
    StopsEarly,
    GoesOn,
    /// It first differs in this line, counted from 1.
    AtLine(usize),
    /// No one place can be pointed at.
    Elsewhere,
}

/// How a file that a program should write falls short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WrongFile {
    NotWritten,
    OtherText(WrongOutput),
    OtherBytes,
}

/// The run that shows a mistake.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// What was typed.
    pub input: String,
    pub arguments: Vec<String>,
    /// The start of each of the case's own data files.
    pub data_files: Vec<SourceFile>,
    /// The statements of a `.call` case whose output does not show them.
    pub calls: Option<String>,
    pub expected: String,
    pub actual: String,
    /// It is from a hidden case, and for the instructor only.
    pub hidden: bool,
    /// Code of the solution was in the run, so whatever the program said may quote it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub with_solution: bool,
    /// A referee or an interactor found it, so no one output was expected.
    pub by_referee: bool,
    /// Absent when only the ending is wrong, or when no one output was expected.
    pub difference: Option<Difference>,
    /// Another error shows earlier in the output, so `difference` is not the first.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_later_difference: bool,
    /// Another error shows in this run too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_other_errors: bool,
    /// It asked for input after the last line, and the solution did not.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asks_for_more: bool,
    /// `expected` has the program's own prompts in it, and `compared` has no prompts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_own_prompts: bool,
    pub compared: Option<Compared>,
    /// Of the output that is shown, where that is long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omitted: Option<Omitted>,
    /// Output and input in the order in which they happened.
    pub transcript: Vec<Turn>,
    /// The exception and the student's own calls, a line each.
    pub trace: Vec<String>,
    pub location: Option<Location>,
    pub repeat: Option<Repeat>,
}

/// The byte offsets at which two outputs first disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

/// The parts of two outputs that the settings compare, a line each, and where those differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compared {
    pub expected: String,
    pub actual: String,
    pub difference: Difference,
}

/// How a student sees the mistake again with their own tools.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Repeat {
    pub commands: Vec<String>,
    /// The text of a program that makes the calls. Without one, the input is typed.
    pub program: Option<String>,
}

/// What was left out at the start of an output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Omitted {
    pub lines: usize,
    /// Of the line in which the rest starts.
    pub characters: usize,
}
