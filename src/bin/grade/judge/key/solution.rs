//! The instructor's own solution, read as if it had been handed in.

use std::collections::BTreeSet;

use crate::assignment::{Assignment, Case, Exercise};
use crate::intake::{Plan, Unit, read_solution};
use crate::language::Toolchain;
use crate::model::Entry;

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

    /// The languages in which a student could pass some case. Calls and tests are in the solution's,
    /// though C and C++ can often stand in for each other.
    pub fn possible_languages(&self, assignment: &Assignment) -> Vec<String> {
        let runs_main = |exercise: &Exercise| {
            let mut entries = exercise.cases.iter().map(|case| &case.input.entry);
            exercise.referee.is_some() || entries.any(|entry| *entry == Entry::Main)
        };
        let own = Vec::from_iter(
            self.all_languages()
                .into_iter()
                .map(|it| &assignment.toolchains[it]),
        );
        let mut toolchains = Vec::from_iter(assignment.toolchains.values());
        if !assignment.exercises.iter().any(runs_main) {
            toolchains.retain(|other| {
                let is_alike = |own: &&Toolchain| own.is_c_family() && other.is_c_family();
                own.iter()
                    .any(|own| own.name == other.name || is_alike(own))
            });
        }
        toolchains
            .iter()
            .map(|toolchain| toolchain.name.clone())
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
