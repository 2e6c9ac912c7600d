//! Whose run is being judged, and for which exercise.

use anyhow::Result;

use super::symptom::Symptom;
use crate::assignment::{Assignment, Exercise};
use crate::execute::{Ending, Machine};
use crate::intake::{Source, Unit};
use crate::language::Toolchain;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub exercise: &'a Exercise,
    pub toolchain: &'a Toolchain,
    /// The program's files, in which a crash's line is looked for.
    pub sources: &'a [Source],
}

impl<'a> Context<'a> {
    pub fn new(
        assignment: &'a Assignment,
        machine: &'a Machine,
        exercise: usize,
        unit: &'a Unit,
    ) -> Self {
        Self {
            toolchain: &assignment.toolchains[unit.language()],
            sources: &unit.sources,
            ..Self::without_program(assignment, machine, exercise)
        }
    }

    /// For judging output that no program of ours printed.
    pub fn without_program(
        assignment: &'a Assignment,
        machine: &'a Machine,
        exercise: usize,
    ) -> Self {
        let any_toolchain = assignment.toolchains.values().next();
        Self {
            assignment,
            machine,
            exercise: &assignment.exercises[exercise],
            toolchain: any_toolchain.expect("an assignment has a language"),
            sources: &[],
        }
    }

    /// A validator may well fail on what a changed program prints. That only rules the change out.
    pub fn unless_validator_fails<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(_) if self.exercise.validator.is_some() => Ok(None),
            result => result.map(Some),
        }
    }

    pub fn symptom(&self, ending: &Ending) -> Symptom {
        Symptom::of(
            ending,
            self.sources,
            self.toolchain,
            &self.assignment.limits,
        )
    }
}
