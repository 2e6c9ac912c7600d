//! The instructor's own solution, read as if it had been handed in.

use std::collections::BTreeSet;

use crate::assignment::{Assignment, Case};
use crate::intake::{Plan, Unit, read_solution};

pub struct Solution {
    pub plan: Plan,
}

impl Solution {
    pub fn new(assignment: &Assignment) -> Self {
        Self {
            plan: Plan::new(&read_solution(assignment), assignment),
        }
    }

    /// Its program for an exercise, if it has one.
    pub fn unit(&self, exercise: usize) -> Option<&Unit> {
        self.plan.copies[exercise].first()
    }

    /// Whether a case's answer comes from running a reference.
    ///
    /// A `.out` file gives only what is printed. The solution is still asked for the exit status
    /// and the files, since a wrong program would otherwise pass without a word.
    pub fn asks_reference(&self, assignment: &Assignment, exercise: usize, case: &Case) -> bool {
        let settings = &assignment.exercises[exercise];
        if !settings.needs_answer(case) {
            return false;
        }
        if settings.reference.is_some() {
            // Such a `.out` file may stand for an input that the reference cannot answer.
            let is_typed_only = case.input.arguments.is_empty() && case.input.files.is_empty();
            return case.expected.is_none() || !is_typed_only;
        }
        // A judge may need no answer.
        let is_unanswered = case.expected.is_none() && settings.validator.is_none();
        self.unit(exercise).is_some() || is_unanswered
    }

    /// The languages in which it has to run to give the answers.
    pub fn languages(&self, assignment: &Assignment) -> BTreeSet<&str> {
        let mut languages = BTreeSet::new();
        for (index, exercise) in assignment.exercises.iter().enumerate() {
            let mut cases = exercise.cases.iter();
            if exercise.reference.is_none()
                && cases.any(|case| self.asks_reference(assignment, index, case))
                && let Some(unit) = self.unit(index)
            {
                languages.insert(unit.language());
            }
        }
        languages
    }

    /// The languages in which it has to run to be graded itself.
    pub fn all_languages(&self) -> BTreeSet<&str> {
        self.plan
            .copies
            .iter()
            .flatten()
            .map(Unit::language)
            .collect()
    }

    /// The assignment's files under `cases/` and `solution/` that nothing uses.
    pub fn unused_files(&self, assignment: &Assignment) -> Vec<String> {
        let mut unused = assignment.unused_case_files();
        for path in &self.plan.unused {
            let mut spare = self
                .plan
                .copies
                .iter()
                .flatten()
                .flat_map(|unit| &unit.spare);
            // A compiled language may link a file that nothing names.
            if !spare.any(|source| &source.path == path) {
                unused.push(format!("solution/{path}"));
            }
        }
        unused
    }
}
