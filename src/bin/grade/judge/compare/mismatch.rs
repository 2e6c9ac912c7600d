//! How a run falls short of the answer, whatever kind of case it was.

use super::{output as compare, signature};
use crate::assignment::{Compare, Expect};
use crate::judge::run::Run;
use crate::judge::run::symptom::Symptom;
use crate::language::without_addresses;
use crate::model::{Location, Turn};
use crate::results::{Compared, Difference, Problem, WrongOutput};

#[derive(Clone)]
pub struct Mismatch {
    pub problem: Problem,
    /// What is wrong, apart from the case that shows it. Failed cases with the same signature
    /// and the same location are one error.
    pub signature: String,
    /// The two texts to show side by side.
    pub expected: String,
    pub actual: String,
    pub difference: Option<Difference>,
    /// The parts of those texts that count, when that is not all of them.
    pub compared: Option<Compared>,
    pub transcript: Vec<Turn>,
    pub trace: Vec<String>,
    pub location: Option<Location>,
}

impl Mismatch {
    /// With nothing to show yet.
    pub fn new(problem: Problem, signature: String) -> Self {
        Self {
            problem,
            signature,
            expected: String::new(),
            actual: String::new(),
            difference: None,
            compared: None,
            transcript: Vec::new(),
            trace: Vec::new(),
            location: None,
        }
    }

    /// A run whose output is wrong, or that crashed as the symptom says.
    pub fn of_output(
        expect: Expect,
        compare: &Compare,
        expected: &str,
        run: &Run,
        symptom: Symptom,
    ) -> Self {
        let actual = without_addresses(&run.output).into_owned();
        let difference = compare::difference_in_run(expect, compare, expected, &actual, run);
        let signature = match &symptom.crash {
            Some(crash) => crash.code(),
            None => signature::of_output(expected, &run.output),
        };
        let mut compared = None;
        if expect == Expect::Output && difference.is_some() {
            compared = compare::compared_parts(compare, expected, &actual);
        }
        let problem = match (symptom.crash, difference) {
            (Some(crash), _) => Problem::Crash(crash),
            (None, Some(at)) => Problem::WrongOutput(compare::describe(at, expected, &actual)),
            (None, None) => Problem::WrongOutput(WrongOutput::Elsewhere),
        };
        Self {
            problem,
            signature,
            expected: expected.to_owned(),
            actual,
            difference,
            compared,
            transcript: run.transcript(),
            trace: symptom.trace,
            location: symptom.location,
        }
    }
}
