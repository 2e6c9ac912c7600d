//! Runs an exercise's cases on one program, and remembers what they showed.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::answer::Answer;
use super::answer_key::AnswerKey;
use super::build::Built;
use super::changes::{AS_WRITTEN, Changes, Patch};
use super::compare::Verdict;
use super::context::Context;
use super::executable::{Builder, Executable};
use super::hangs::{self, Traps};
use super::mismatch::Mismatch;
use super::run::Run;
use super::{together, verdict};
use crate::assignment::{Exercise, Need, View};
use crate::execute::{Exit, Limit, Program, Session};
use crate::intake::Unit;
use crate::language::{with_varied_seeds, without_addresses};
use crate::model::{Input, Manner};

/// A program may print this many times the expected output, if that is above the limit.
const OUTPUT_MARGIN: u64 = 4;

pub struct Examiner<'a, 'm> {
    pub answer_key: &'a AnswerKey<'m>,
    pub session: &'a mut Session<'m>,
    /// Of the exercise, in the assignment.
    pub index: usize,
    pub exercise: &'a Exercise,
    pub unit: &'a Unit,
    pub context: Context<'a>,
    /// What patches are made of. There are none until a fix is looked for.
    pub changes: Rc<Changes>,
    /// `None` where a patch does not compile.
    programs: HashMap<Vec<usize>, Option<Executable>>,
    /// The patches that have been run.
    begun: HashSet<Vec<usize>>,
    /// For those of them that leave an endless loop in the program.
    traps: HashMap<Vec<usize>, Traps>,
    runs: HashMap<RunKey, Rc<Run>>,
    needs_met: HashMap<(Vec<usize>, Need), bool>,
    /// Each patch and input with which it has run out of time, in any view.
    hanging: HashSet<(Vec<usize>, Input)>,
    /// The cases on which it does not do the same thing each time.
    pub varying: HashSet<usize>,
    /// It varies in a way that would leave any fix to luck as well.
    pub goes_by_chance: bool,
    /// Those that were made one by one.
    pub runs_made: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct RunKey {
    patch: Vec<usize>,
    driver: Vec<String>,
    input: Input,
    manner: Manner,
    /// A validator reads the answer, and two cases may differ in nothing else.
    answer: Option<String>,
}

/// One input, under one check.
pub struct Tried {
    pub verdict: Verdict,
    pub input: Input,
    pub expected: Arc<Answer>,
    /// What is wrong, unless that is plain wrong output or a crash.
    pub mismatch: Option<Mismatch>,
    /// A run for each view that was tried. The last decided.
    pub runs: Vec<Rc<Run>>,
}

impl Tried {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    pub fn met_a_limit(&self) -> bool {
        self.runs.iter().any(|run| run.met_a_limit())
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
    /// The fixes for other mistakes, with which it still fails.
    pub patch: Vec<usize>,
}

impl<'a, 'm> Examiner<'a, 'm> {
    pub fn new(
        answer_key: &'a AnswerKey<'m>,
        session: &'a mut Session<'m>,
        index: usize,
        unit: &'a Unit,
        program: Executable,
    ) -> Self {
        Self {
            answer_key,
            session,
            index,
            exercise: &answer_key.assignment.exercises[index],
            unit,
            changes: Rc::new(Changes::none(unit)),
            programs: HashMap::from([(AS_WRITTEN.to_vec(), Some(program))]),
            begun: HashSet::new(),
            traps: HashMap::new(),
            runs: HashMap::new(),
            needs_met: HashMap::new(),
            hanging: HashSet::new(),
            varying: HashSet::new(),
            goes_by_chance: false,
            runs_made: 0,
            context: answer_key.context(index, unit),
        }
    }

    /// All later runs are made in this manner, trials too.
    pub fn set_manner(&mut self, manner: Manner) {
        self.context.manner = manner;
        self.needs_met.clear();
    }

    /// The program as written, if a case runs it.
    pub fn main_program(&self) -> Option<&Program> {
        self.program().main()
    }

    /// The program as written.
    pub fn program(&self) -> &Executable {
        let program = self.programs[AS_WRITTEN].as_ref();
        program.expect("only a program that compiles is examined")
    }

    /// Whether the program compiles with a patch. It has to be asked before that is run.
    pub fn can_build(&mut self, patch: &Patch) -> Result<bool> {
        if !self.programs.contains_key(patch) {
            let unit = self.changes.unit_with(patch);
            let solution = self.answer_key.solution.unit(self.index);
            let builder = Builder::new(&self.context, &unit, solution).without_warnings();
            let program = match builder.build()? {
                Built::Program(program) => Some(program),
                Built::Failed(_) => None,
            };
            self.programs.insert(patch.to_vec(), program);
        }
        Ok(self.programs[patch].is_some())
    }

    /// The first view's run of a case as written, if that has been made.
    pub fn known_run(&self, check: usize, input: &Input, expected: &Answer) -> Option<&Rc<Run>> {
        let view = &self.exercise.checks[check].views[0];
        self.runs.get(&self.key(AS_WRITTEN, view, input, expected))
    }

    /// Each run is made once, and remembered.
    pub fn run(
        &mut self,
        patch: &Patch,
        view: &View,
        input: &Input,
        expected: &Answer,
    ) -> Result<Rc<Run>> {
        if self.begun.insert(patch.to_vec()) {
            self.prepare_shortcuts(patch)?;
        }
        let key = self.key(patch, view, input, expected);
        if let Some(run) = self.runs.get(&key) {
            return Ok(run.clone());
        }
        let context = &self.context;
        let mut allowance = self.answer_key.machine.allowance(self.unit.language());
        if self.hanging.contains(&(patch.to_vec(), input.clone())) {
            allowance.seconds = hangs::seconds_after_a_hang(context, allowance);
        }
        let generous = OUTPUT_MARGIN * expected.output.len() as u64;
        allowance.output_bytes = allowance.output_bytes.max(generous);
        let program = self.programs[patch]
            .as_ref()
            .expect("only a patch that compiles is run");
        let mut run_build = |build: &Executable, allowance| {
            build.run(context, self.session, view, input, expected, allowance)
        };
        let mut trapped = None;
        if let Some(traps) = self.traps.get_mut(patch) {
            trapped =
                traps.run_that_is_trapped(context, program, input, allowance, &mut run_build)?;
        }
        let run = Rc::new(match trapped {
            Some(run) => run,
            None => run_build(program, allowance)?,
        });
        if run.ending.exit == Exit::Limit(Limit::Time) {
            self.hanging.insert((patch.to_vec(), input.clone()));
        }
        self.runs.insert(key, run.clone());
        self.runs_made += 1;
        Ok(run)
    }

    fn key(&self, patch: &Patch, view: &View, input: &Input, expected: &Answer) -> RunKey {
        RunKey {
            patch: patch.to_vec(),
            driver: view.driver.clone(),
            input: input.clone(),
            manner: self.context.manner.for_input(input),
            answer: self.exercise.validator.as_ref().map(|_| expected.digest()),
        }
    }

    fn prepare_shortcuts(&mut self, patch: &Patch) -> Result<()> {
        let unit = self.changes.unit_with(patch);
        if let Some(traps) = Traps::build(self.answer_key, self.index, &unit)? {
            self.traps.insert(patch.to_vec(), traps);
            // One call that hangs would spoil a run of them all.
            return Ok(());
        }
        self.remember_passing_calls(patch)
    }

    fn remember_passing_calls(&mut self, patch: &Patch) -> Result<()> {
        let Some(program) = &self.programs[patch] else {
            return Ok(());
        };
        if !self.context.machine.may_run_warm(self.context.toolchain) {
            return Ok(());
        }
        for (index, run) in together::run_calls(&self.context, self.session, program)? {
            let (case, check) = (&self.exercise.cases[index], self.exercise.check_of(index));
            let (view, input) = (&check.views[0], &case.input);
            let expected = self.answer_key.expected(self.index, view, case)?;
            let judged = verdict::judge(&self.context, check, view, input, &expected, &run)?;
            if judged.verdict == Verdict::Pass {
                let key = self.key(patch, view, input, &expected);
                self.runs.insert(key, Rc::new(run));
            }
        }
        Ok(())
    }

    /// C and C++ seed their random numbers with the time in seconds, so reruns would all be alike.
    /// This builds a patch anew, with seeds that differ in each of its later runs.
    pub fn vary_seeds(&mut self, patch: &Patch) -> Result<()> {
        let toolchain = self.context.toolchain;
        let mut unit = self.changes.unit_with(patch);
        let mut is_changed = false;
        for source in unit.sources.iter_mut().filter(|_| toolchain.is_c_family()) {
            let text = with_varied_seeds(toolchain, &source.text);
            if text != source.text {
                *source = source.with_text(text);
                is_changed = true;
            }
        }
        if !is_changed {
            return Ok(());
        }
        let solution = self.answer_key.solution.unit(self.index);
        let builder = Builder::new(&self.context, &unit, solution).without_warnings();
        if let Built::Program(program) = builder.build()? {
            self.programs.insert(patch.to_vec(), Some(program));
        }
        Ok(())
    }

    /// Tries a case with a new run, which is then the one remembered.
    pub fn run_again(&mut self, patch: &Patch, check: usize, case: usize) -> Result<Tried> {
        let earlier = self.case(patch, check, case)?;
        let view = &self.exercise.checks[check].views[0];
        let key = self.key(patch, view, &earlier.input, &earlier.expected);
        self.runs.remove(&key);
        self.case(patch, check, case)
    }

    /// Runs a case once more, unless it is known to vary. A run that fails is the one remembered.
    pub fn see_whether_it_varies(&mut self, check: usize, case: usize) -> Result<()> {
        if self.varying.contains(&case) {
            return Ok(());
        }
        let first = self.case(AS_WRITTEN, check, case)?;
        let second = self.run_again(AS_WRITTEN, check, case)?;
        if first.passed() == second.passed() && (first.passed() || self.fail_alike(&first, &second))
        {
            return Ok(());
        }
        if second.passed() {
            let view = &self.exercise.checks[check].views[0];
            let key = self.key(AS_WRITTEN, view, &first.input, &first.expected);
            self.runs.insert(key, first.runs[0].clone());
        }
        self.varying.insert(case);
        self.goes_by_chance |= first.passed() || second.passed();
        self.needs_met.clear();
        Ok(())
    }

    fn fail_alike(&self, first: &Tried, second: &Tried) -> bool {
        // A validator or a suite allows a program to use chance, so only their verdicts count.
        if self.exercise.validator.is_some() || self.exercise.suite.is_some() {
            return true;
        }
        let (first, second) = (&first.runs[0], &second.runs[0]);
        // How much a recursion without end prints before its stack is full may vary.
        if !first.is_clean() && first.ending.exit == second.ending.exit {
            return true;
        }
        without_addresses(&first.output) == without_addresses(&second.output)
            && first.written == second.written
    }

    /// Tries one of the exercise's own cases.
    pub fn case(&mut self, patch: &Patch, check: usize, case: usize) -> Result<Tried> {
        let case = &self.exercise.cases[case];
        let view = &self.exercise.checks[check].views[0];
        let expected = self.answer_key.expected(self.index, view, case)?;
        let trial = self.trial(patch, check, &case.input, expected.clone());
        if patch == AS_WRITTEN {
            return trial;
        }
        let trial = self.context.unless_validator_fails(trial)?;
        Ok(trial.unwrap_or_else(|| Tried {
            verdict: Verdict::Fail,
            input: case.input.clone(),
            expected,
            mismatch: None,
            runs: vec![Rc::new(Run::cut_off())],
        }))
    }

    /// Tries any input. A later view is believed only when the earlier one is itself broken.
    pub fn trial(
        &mut self,
        patch: &Patch,
        check: usize,
        input: &Input,
        expected: Arc<Answer>,
    ) -> Result<Tried> {
        let check = &self.exercise.checks[check];
        let mut trial = Tried {
            verdict: Verdict::Fail,
            input: input.clone(),
            expected,
            mismatch: None,
            runs: Vec::new(),
        };
        for view in &check.views {
            let expected = &trial.expected;
            let run = self.run(patch, view, input, expected)?;
            let judgement = verdict::judge(&self.context, check, view, input, expected, &run)?;
            trial.verdict = judgement.verdict;
            trial.mismatch = judgement.mismatch;
            trial.runs.push(run);
            if trial.passed() || trial.hung() || trial.runs.len() == check.views.len() {
                break;
            }
            if let Some(observer) = view.needs
                && self.is_met(patch, Need::Check(observer))?
            {
                break;
            }
        }
        Ok(trial)
    }

    /// Whether the program passes everything in a need.
    pub fn is_met(&mut self, patch: &Patch, need: Need) -> Result<bool> {
        let key = (patch.to_vec(), need);
        if let Some(&known) = self.needs_met.get(&key) {
            return Ok(known);
        }
        // A view may need the very check that it serves. While that is tried, it counts as broken.
        self.needs_met.insert(key.clone(), false);
        for required in self.exercise.required_by(need) {
            if !self.case(patch, required.check, required.case)?.passed() {
                return Ok(false);
            }
        }
        self.needs_met.insert(key, true);
        Ok(true)
    }

    /// Whether a case can say anything, given what else is broken.
    pub fn counts(&mut self, patch: &Patch, case: usize) -> Result<bool> {
        for &need in &self.exercise.cases[case].needs {
            if !self.is_met(patch, need)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
