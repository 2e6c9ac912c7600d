//! The instructor's own solution, read as if it had been handed in.

use std::collections::BTreeSet;

use crate::assignment::Assignment;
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

    /// The languages in which it has to run to give the expected output.
    pub fn languages(&self, assignment: &Assignment) -> BTreeSet<&str> {
        let mut languages = BTreeSet::new();
        for (index, exercise) in assignment.exercises.iter().enumerate() {
            let gives_answers = exercise.reference.is_none()
                && exercise.cases.iter().any(|case| case.expected.is_none());
            if gives_answers && let Some(unit) = self.unit(index) {
                languages.insert(unit.language());
            }
        }
        languages
    }
}
