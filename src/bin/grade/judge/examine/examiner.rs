//! Runs an exercise's cases on one program, and remembers what they showed.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::chance::may_vary;
use super::changes::{AS_WRITTEN, Changes, Patch};
use crate::assignment::{Exercise, Need, View};
use crate::execute::{Program, Session};
use crate::intake::Unit;
use crate::judge::compare::mismatch::Mismatch;
use crate::judge::compare::output::Verdict;
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::program::executable::Executable;
use crate::judge::program::runner::{Runner, Speed, Task};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::language::{with_varied_seeds, without_addresses};
use crate::model::{Input, Manner};

pub struct Examiner<'a, 'm> {
    pub answer_key: &'a AnswerKey<'m>,
    pub runner: Runner<'m>,
    /// Of the exercise, in the assignment.
    pub index: usize,
    pub exercise: &'a Exercise,
    pub unit: &'a Unit,
    pub context: Context<'a>,
    /// What patches are made of. There are none until a fix is looked for.
    pub changes: Rc<Changes>,
    /// `None` where a patch does not compile.
    programs: HashMap<Vec<usize>, Option<Rc<Executable>>>,
    needs_met: HashMap<(Vec<usize>, Need), bool>,
    /// The cases on which it does not do the same thing each time.
    pub varying: HashSet<usize>,
    /// It varies in a way that would leave any fix to luck as well.
    pub goes_by_chance: bool,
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
        self.runs.iter().any(|run| run.has_hung())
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
        session: &Session<'m>,
        index: usize,
        unit: &'a Unit,
        program: Executable,
    ) -> Self {
        let mut runner = Runner::new(session);
        runner.may_take_shortcuts = !may_vary(unit);
        Self {
            answer_key,
            runner,
            index,
            exercise: &answer_key.assignment.exercises[index],
            unit,
            changes: Rc::new(Changes::none(unit)),
            programs: HashMap::from([(AS_WRITTEN.to_vec(), Some(Rc::new(program)))]),
            needs_met: HashMap::new(),
            varying: HashSet::new(),
            goes_by_chance: false,
            context: answer_key.context(index, unit),
        }
    }

    /// All later runs are made in this manner, trials too.
    pub fn set_manner(&mut self, manner: Manner) {
        self.context.manner = manner;
        self.needs_met.clear();
    }

    /// What was built with other changes is forgotten, since their numbers now mean something else.
    pub fn set_changes(&mut self, changes: Changes) {
        self.changes = Rc::new(changes);
        self.programs.retain(|patch, _| patch == AS_WRITTEN);
        self.needs_met.retain(|(patch, _), _| patch == AS_WRITTEN);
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
            let program = self.build(&self.changes.unit_with(patch))?;
            self.programs.insert(patch.to_vec(), program);
        }
        Ok(self.programs[patch].is_some())
    }

    fn build(&self, unit: &Unit) -> Result<Option<Rc<Executable>>> {
        let solution = self.answer_key.solution.unit(self.index);
        let builder = Builder::new(&self.context, unit, solution).without_warnings();
        Ok(match builder.build()? {
            Built::Program(program) => Some(Rc::new(program)),
            Built::Failed(_) => None,
        })
    }

    /// Gives the runner the task of running a patch.
    fn with_task<T>(
        &mut self,
        patch: &Patch,
        (view, input, expected): (&View, &Input, &Answer),
        work: impl FnOnce(&mut Runner, &Task) -> T,
    ) -> T {
        let executable = self.programs[patch].as_ref();
        let task = Task {
            context: &self.context,
            executable: executable.expect("only a patch that compiles is run"),
            view,
            input,
            expected,
            is_as_written: patch == AS_WRITTEN,
        };
        work(&mut self.runner, &task)
    }

    /// The first view's run of a case as written, if that has been made.
    pub fn known_run(&self, check: usize, input: &Input, expected: &Answer) -> Option<&Rc<Run>> {
        self.runner.known(&Task {
            context: &self.context,
            executable: self.program(),
            view: &self.exercise.checks[check].views[0],
            input,
            expected,
            is_as_written: true,
        })
    }

    /// For a run that no check judges.
    pub fn run(&mut self, view: &View, input: &Input) -> Result<Rc<Run>> {
        let what = (view, input, &Answer::default());
        self.with_task(AS_WRITTEN, what, |runner, task| {
            runner.run(task, Speed::Ordinary)
        })
    }

    /// Has another run count in place of the first one of a trial. With `None`, it will be a new one.
    fn replace_run(&mut self, patch: &Patch, check: usize, tried: &Tried, run: Option<Rc<Run>>) {
        let what = (
            &self.exercise.checks[check].views[0],
            &tried.input,
            &*tried.expected,
        );
        self.with_task(patch, what, |runner, task| runner.replace(task, run));
    }

    /// A case is not shown as hanging until it has had all its time.
    pub fn wait_in_full(&mut self, failed: &FailedCase) -> Result<()> {
        let mut patch = AS_WRITTEN;
        if self.case(patch, failed.check, failed.case)?.passed() {
            patch = &failed.patch;
        }
        let tried = self.case(patch, failed.check, failed.case)?;
        let view = &self.exercise.checks[failed.check].views[tried.runs.len() - 1];
        let what = (view, &tried.input, &*tried.expected);
        self.with_task(patch, what, |runner, task| runner.wait_in_full(task))
    }

    /// Whether all has to be examined again, because a run that was cut short was only slow.
    pub fn has_to_start_again(&mut self) -> bool {
        let was_hasty = self.runner.take_back_haste();
        if was_hasty {
            self.programs.retain(|patch, _| patch == AS_WRITTEN);
            self.needs_met.clear();
        }
        was_hasty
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
        if is_changed && let Some(program) = self.build(&unit)? {
            let unchanged = self
                .programs
                .insert(patch.to_vec(), Some(Rc::clone(&program)));
            // Its earlier runs still count, and are what later ones are compared with.
            self.runner
                .carry_over(unchanged.flatten().as_deref(), &program);
        }
        Ok(())
    }

    /// Tries a case with a new run, which is then the one remembered.
    pub fn run_again(&mut self, patch: &Patch, check: usize, case: usize) -> Result<Tried> {
        let earlier = self.case(patch, check, case)?;
        self.replace_run(patch, check, &earlier, None);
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
            self.replace_run(AS_WRITTEN, check, &first, Some(first.runs[0].clone()));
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
            let what = (view, input, &*trial.expected);
            let (run, judgement) =
                self.with_task(patch, what, |runner, task| runner.judge(task, check))?;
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

    /// Whether all that a case `needs` passes. A case that adds fractions says nothing while the
    /// constructor is broken.
    pub fn counts(&mut self, patch: &Patch, case: usize) -> Result<bool> {
        for &need in &self.exercise.cases[case].needs {
            if !self.is_met(patch, need)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
