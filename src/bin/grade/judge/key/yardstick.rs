//! What an exercise's fixes are measured against. It is worked out once for a whole class.

use std::sync::{Arc, OnceLock};

use crate::judge::run::answer::Answer;
use crate::model::Input;

pub struct Yardstick {
    /// Each of the exercise's cases, under each check that takes it.
    pub tests: Vec<Test>,
    /// Inputs like the cases, with the solution's answers. One may lie outside what the handout
    /// asks for, so they choose among fixes and never cost a student anything.
    pub probes: Vec<Test>,
    /// Further ones, which are made only once a fix needs them.
    pub more_probes: OnceLock<Result<Vec<Test>, String>>,
}

pub struct Test {
    pub check: usize,
    /// For a probe, the case from which it was made.
    pub case: usize,
    /// The index of its part, in the exercise's division.
    pub part: usize,
    pub input: Input,
    pub expected: Arc<Answer>,
    /// How many the solution takes, where that is known.
    pub steps: Option<u64>,
    /// The solution fails this test of a suite in a trial of its own, as when it builds on an earlier one.
    pub needs_the_others: bool,
}

/// An exercise in parts, each of which is searched, scored and doubted by itself.
#[derive(Default)]
pub struct Division {
    pub parts: Vec<Part>,
    /// For each case, the function that it tests.
    pub functions: Vec<Option<String>>,
    /// For each case, the solution's functions that it calls.
    pub calls: Vec<Vec<String>>,
    /// Every function of the solution that some case calls.
    pub called: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Part {
    pub kind: PartKind,
    /// Indexes of the yardstick's tests.
    pub tests: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub enum PartKind {
    /// A check of the instructor's, which is one error whatever it takes to fix.
    Check(usize),
    Function(String),
    /// All that is left, which is often the whole program.
    Program,
}

impl Part {
    pub fn function(&self) -> Option<&str> {
        match &self.kind {
            PartKind::Function(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_a_check(&self) -> bool {
        matches!(self.kind, PartKind::Check(_))
    }
}
