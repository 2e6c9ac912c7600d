//! Whose run is being judged, and for which exercise.

use anyhow::Result;

use super::symptom::Symptom;
use crate::assignment::{Assignment, Exercise, Validator};
use crate::execute::{Ending, Machine};
use crate::intake::{Source, Unit};
use crate::language::{Toolchain, calls};
use crate::model::{Liberty, Manner};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub exercise: &'a Exercise,
    pub toolchain: &'a Toolchain,
    /// The program's files, in which a crash's line is looked for.
    pub sources: &'a [Source],
    pub manner: Manner,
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
            manner: Manner::default(),
        }
    }

    /// A validator may well fail on what a changed program prints. That only rules the change out.
    pub fn unless_validator_fails<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(_) if self.exercise.validator.is_some() => Ok(None),
            result => result.map(Some),
        }
    }

    /// Whether a liberty could make any difference to this program.
    pub fn is_subject_to(&self, liberty: Liberty) -> bool {
        match liberty {
            // An interactor gets the case's input, and types whole lines of its own.
            Liberty::LineEnd => !matches!(self.exercise.validator, Some(Validator::Interactor(_))),
            Liberty::TopLevel => {
                let mut own = self.sources.iter().filter(|source| !source.is_provided);
                own.any(|source| calls::may_skip_statements(self.toolchain, &source.text))
            }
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
