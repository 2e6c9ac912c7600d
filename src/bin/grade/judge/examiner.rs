//! Runs an exercise's cases on one program, and remembers what they showed.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::compare::{self, Verdict};
use super::run::Run;
use super::{Judge, build, mend};
use crate::assignment::{Exercise, Need, View};
use crate::execute::{Allowance, Exit, Limit, Program, Session};
use crate::intake::Unit;

/// Once a program has hung, its other runs get this share of the time: most would hang the same way.
const SHARE_AFTER_A_HANG: f64 = 0.25;

/// The checks whose members are replaced by stand-ins. With none, it is the program as written.
pub type Mends = [usize];

pub struct Examiner<'a, 'm> {
    pub judge: &'a Judge<'m>,
    pub session: &'a mut Session<'m>,
    pub index: usize,
    pub exercise: &'a Exercise,
    pub unit: &'a Unit,
    /// `None` where the stand-ins do not fit.
    programs: HashMap<Vec<usize>, Option<Program>>,
    runs: HashMap<(Vec<usize>, Vec<String>, String), Rc<Run>>,
    needs: HashMap<Need, bool>,
    pub has_hung: bool,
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

impl<'a, 'm> Examiner<'a, 'm> {
    pub fn new(
        judge: &'a Judge<'m>,
        session: &'a mut Session<'m>,
        index: usize,
        unit: &'a Unit,
        program: Program,
    ) -> Self {
        Self {
            exercise: &judge.assignment.exercises[index],
            programs: HashMap::from([(Vec::new(), Some(program))]),
            runs: HashMap::new(),
            needs: HashMap::new(),
            has_hung: false,
            judge,
            session,
            index,
            unit,
        }
    }

    pub fn allowance(&self) -> Allowance {
        self.judge.machine.allowance(self.unit.language())
    }

    /// Whether there is a program with these mends.
    pub fn can_mend(&mut self, mends: &Mends) -> Result<bool> {
        if !self.programs.contains_key(mends) {
            let members = mends
                .iter()
                .flat_map(|&it| &self.exercise.checks[it].members);
            let unit = mend::mended(self.unit, self.judge.assignment, self.exercise, members);
            let built = unit
                .map(|unit| build(self.judge.machine, &unit))
                .transpose()?;
            self.programs
                .insert(mends.to_vec(), built.and_then(Result::ok));
        }
        Ok(self.programs[mends].is_some())
    }

    pub fn run(
        &mut self,
        mends: &Mends,
        view: &View,
        input: &str,
        expected_bytes: usize,
    ) -> Result<Rc<Run>> {
        let key = (mends.to_vec(), view.driver.clone(), input.to_owned());
        if let Some(run) = self.runs.get(&key) {
            return Ok(run.clone());
        }
        let mut allowance = self.allowance();
        allowance.output_bytes = allowance.output_bytes.max(4 * expected_bytes as u64);
        allowance.seconds *= if self.has_hung {
            SHARE_AFTER_A_HANG
        } else {
            1.0
        };
        let program = self.programs[mends]
            .as_ref()
            .expect("only mends that fit are run");
        let run = Rc::new(super::run_on(
            self.session,
            program,
            view,
            input,
            allowance,
        )?);
        self.has_hung |= run.ending.exit == Exit::Limit(Limit::Time);
        self.runs.insert(key, run.clone());
        Ok(run)
    }

    pub fn case(&mut self, mends: &Mends, check: usize, case: usize) -> Result<Trial> {
        let case = &self.exercise.cases[case];
        let expected =
            self.judge
                .expected(self.index, &self.exercise.checks[check].views[0], case)?;
        self.trial(mends, check, &case.input, expected)
    }

    /// Observes through whatever works: a later view is believed only when the earlier one is broken.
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
        for (number, view) in check.views.iter().enumerate() {
            let run = self.run(mends, view, input, trial.expected.len())?;
            let ending_is_apart = view.driver.is_empty() && self.exercise.checks_ending();
            trial.verdict = compare::verdict(
                check.expect,
                &check.compare,
                ending_is_apart,
                &trial.expected,
                &run,
            );
            trial.runs.push(run);
            if trial.passed() || trial.hung() || number + 1 == check.views.len() {
                break;
            }
            if view
                .needs
                .map(|observer| self.is_met(Need::Check(observer)))
                .transpose()?
                == Some(true)
            {
                break;
            }
        }
        Ok(trial)
    }

    /// Whether the program as written passes everything in a need.
    pub fn is_met(&mut self, need: Need) -> Result<bool> {
        if let Some(&known) = self.needs.get(&need) {
            return Ok(known);
        }
        // A view may need the very check that it serves; while that is being tried, it counts as broken.
        self.needs.insert(need, false);
        for crate::assignment::CheckedCase { check, case } in self.exercise.required_by(need) {
            if !self.case(&[], check, case)?.passed() {
                return Ok(false);
            }
        }
        self.needs.insert(need, true);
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
