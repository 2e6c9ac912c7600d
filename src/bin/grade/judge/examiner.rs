//! Runs an exercise's cases on one program, and remembers what they showed.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::answer_key::AnswerKey;
use super::build::{Built, build};
use super::compare::{self, Verdict};
use super::mend;
use super::run::Run;
use super::symptom::Symptom;
use crate::assignment::{Exercise, Need, View};
use crate::execute::{Exit, Limit, Program, Session};
use crate::intake::Unit;
use crate::language::Toolchain;

/// Once a program has hung, its other runs get this share of the time: most would hang too.
const SHARE_AFTER_A_HANG: f64 = 0.25;
/// A program may print this many times the expected output, if that is above the limit.
const OUTPUT_MARGIN: u64 = 4;

/// The checks whose members are replaced by stand-ins.
pub type Mends = [usize];

/// No stand-ins: the program as its author wrote it.
pub const AS_WRITTEN: &Mends = &[];

pub struct Examiner<'a, 'm> {
    pub answer_key: &'a AnswerKey<'m>,
    session: &'a mut Session<'m>,
    /// Of the exercise, in the assignment.
    pub index: usize,
    pub exercise: &'a Exercise,
    pub unit: &'a Unit,
    /// `None` where the stand-ins do not fit.
    programs: HashMap<Vec<usize>, Option<Program>>,
    runs: HashMap<RunKey, Rc<Run>>,
    needs_met: HashMap<Need, bool>,
    pub has_hung: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct RunKey {
    mends: Vec<usize>,
    driver: Vec<String>,
    input: String,
}

/// One input, under one check.
pub struct Trial {
    pub verdict: Verdict,
    pub input: String,
    pub expected: Arc<str>,
    /// A run for each view that was tried. The last decided.
    pub runs: Vec<Rc<Run>>,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    pub fn hung(&self) -> bool {
        self.runs
            .iter()
            .any(|run| run.ending.exit == Exit::Limit(Limit::Time))
    }
}

/// A case that fails for a mistake of its own.
pub struct FailedCase {
    pub check: usize,
    pub case: usize,
    /// The stand-ins with which it still fails.
    pub mends: Vec<usize>,
}

impl<'a, 'm> Examiner<'a, 'm> {
    pub fn new(
        answer_key: &'a AnswerKey<'m>,
        session: &'a mut Session<'m>,
        index: usize,
        unit: &'a Unit,
        program: Program,
    ) -> Self {
        Self {
            answer_key,
            session,
            index,
            exercise: &answer_key.assignment.exercises[index],
            unit,
            programs: HashMap::from([(AS_WRITTEN.to_vec(), Some(program))]),
            runs: HashMap::new(),
            needs_met: HashMap::new(),
            has_hung: false,
        }
    }

    pub fn toolchain(&self) -> &'a Toolchain {
        &self.answer_key.assignment.toolchains[self.unit.language()]
    }

    pub fn symptom(&self, run: &Run) -> Symptom {
        Symptom::of(
            &run.ending,
            self.unit,
            self.toolchain(),
            &self.answer_key.assignment.limits,
        )
    }

    /// Whether the program compiles with these stand-ins in it.
    pub fn can_mend(&mut self, mends: &Mends) -> Result<bool> {
        if !self.programs.contains_key(mends) {
            let program = self.build_mended(mends)?;
            self.programs.insert(mends.to_vec(), program);
        }
        Ok(self.programs[mends].is_some())
    }

    fn build_mended(&self, mends: &Mends) -> Result<Option<Program>> {
        let members = mends
            .iter()
            .flat_map(|&check| &self.exercise.checks[check].members);
        let assignment = self.answer_key.assignment;
        let Some(unit) = mend::mended(self.unit, assignment, self.exercise, members) else {
            return Ok(None);
        };
        Ok(match build(self.answer_key.machine, &unit)? {
            Built::Program(program) => Some(program),
            Built::Failed(_) => None,
        })
    }

    pub fn run(
        &mut self,
        mends: &Mends,
        view: &View,
        input: &str,
        expected_bytes: usize,
    ) -> Result<Rc<Run>> {
        let key = RunKey {
            mends: mends.to_vec(),
            driver: view.driver.clone(),
            input: input.to_owned(),
        };
        if let Some(run) = self.runs.get(&key) {
            return Ok(run.clone());
        }
        let mut allowance = self.answer_key.machine.allowance(self.unit.language());
        allowance.output_bytes = allowance
            .output_bytes
            .max(OUTPUT_MARGIN * expected_bytes as u64);
        if self.has_hung {
            allowance.seconds *= SHARE_AFTER_A_HANG;
        }
        let program = self.programs[mends]
            .as_ref()
            .expect("only stand-ins that fit are run");
        let run = Rc::new(Run::of(self.session, program, view, input, allowance)?);
        self.has_hung |= run.ending.exit == Exit::Limit(Limit::Time);
        self.runs.insert(key, run.clone());
        Ok(run)
    }

    /// Tries one of the exercise's own cases.
    pub fn case(&mut self, mends: &Mends, check: usize, case: usize) -> Result<Trial> {
        let case = &self.exercise.cases[case];
        let view = &self.exercise.checks[check].views[0];
        let expected = self.answer_key.expected(self.index, view, case)?;
        self.trial(mends, check, &case.input, expected)
    }

    /// Tries any input. A later view is believed only when the earlier one is itself broken.
    pub fn trial(
        &mut self,
        mends: &Mends,
        check: usize,
        input: &str,
        expected: Arc<str>,
    ) -> Result<Trial> {
        let check = &self.exercise.checks[check];
        let mut trial = Trial {
            verdict: Verdict::Fail,
            input: input.to_owned(),
            expected,
            runs: Vec::new(),
        };
        for view in &check.views {
            let expected = &trial.expected;
            let run = self.run(mends, view, input, expected.len())?;
            let ignore_ending = view.driver.is_empty() && self.exercise.checks_ending();
            trial.verdict =
                compare::verdict(check.expect, &check.compare, ignore_ending, expected, &run);
            trial.runs.push(run);
            if trial.passed() || trial.hung() || trial.runs.len() == check.views.len() {
                break;
            }
            if let Some(observer) = view.needs
                && self.is_met(Need::Check(observer))?
            {
                break;
            }
        }
        Ok(trial)
    }

    /// Whether the program as written passes everything in a need.
    pub fn is_met(&mut self, need: Need) -> Result<bool> {
        if let Some(&known) = self.needs_met.get(&need) {
            return Ok(known);
        }
        // A view may need the very check that it serves. While that is tried, it counts as broken.
        self.needs_met.insert(need, false);
        for required in self.exercise.required_by(need) {
            if !self
                .case(AS_WRITTEN, required.check, required.case)?
                .passed()
            {
                return Ok(false);
            }
        }
        self.needs_met.insert(need, true);
        Ok(true)
    }

    /// Whether a case can say anything, given what else is broken.
    pub fn counts(&mut self, case: usize) -> Result<bool> {
        for &need in &self.exercise.cases[case].needs {
            if !self.is_met(need)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
