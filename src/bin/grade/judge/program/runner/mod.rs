//! The one way to run a program on an input, with the one cache of what came out.
//!
//! It has two speeds. An *ordinary* run is as the program's author would make it, and decides grades.
//! A *trial* has a change switched on and its loops on fuel, and only suggests a fix.
//!
//! An ordinary run may take a shortcut, as the fork of a Python that has started. That is believed only
//! when it passes or hangs. Anything else is run again in a new process.
//!
//! | File | Job |
//! |---|---|
//! | `server`, `start` | Starting one run at either speed |
//! | `patience` | How long a run may take, which is the one way to stop a hang |
//! | `together` | A suite's tests, which their framework runs together |

mod patience;
mod server;
mod start;
mod together;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use anyhow::Result;

pub use server::Settings;
pub use start::{Trial, start_game};
pub use together::watch_suite;

use super::executable::{Executable, Part};
use crate::assignment::{Check, View};
use crate::execute::{Allowance, Session};
use crate::judge::compare::output::Verdict;
use crate::judge::compare::verdict::{self, Judgement};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::model::{Entry, Input, Manner};
use patience::Patience;
use start::Starter;

/// A program may print this many times the expected output, if that is above the limit.
pub const OUTPUT_MARGIN: usize = 4;

/// One program, and what goes into it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub context: &'a Context<'a>,
    pub executable: &'a Executable,
    pub view: &'a View,
    pub input: &'a Input,
    /// It is for a validator and for the limits, and never reaches the program.
    pub expected: &'a Answer,
    /// It is the program as it was handed in, with no change of ours.
    pub is_as_written: bool,
}

#[derive(Clone, Copy)]
pub enum Speed<'a> {
    Ordinary,
    Trial(&'a Trial),
}

/// What a run has to be, to be of use.
#[derive(Clone, Copy, Default)]
struct Demand {
    no_shortcut: bool,
    all_its_time: bool,
}

/// Runs the versions of one student's program, for one exercise.
pub struct Runner<'m> {
    starter: Starter<'m>,
    known: HashMap<Key, Known>,
    patience: Patience,
    /// The tests in which the process of a suite has ended, by the key of no test.
    stoppers: HashMap<Key, BTreeSet<usize>>,
    /// How often a program has been started.
    pub starts: usize,
    /// It is off for a program that may go by chance, which would get a second try after each failure.
    pub may_take_shortcuts: bool,
}

/// All that decides how a run goes.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    executable: u64,
    trial: Option<Trial>,
    driver: Vec<String>,
    input: Input,
    manner: Manner,
    /// A validator reads the answer, and two cases may differ in nothing else.
    answer: Option<String>,
}

#[derive(Default)]
struct Known {
    /// The run that counts.
    run: Option<Rc<Run>>,
    /// Those of a test that nobody has asked for yet, since it ran together with others.
    unread: VecDeque<Rc<Run>>,
    demand: Demand,
}

impl Key {
    fn new(task: &Task, speed: Speed) -> Self {
        let Task { context, input, .. } = task;
        let mut key = Self {
            executable: task.executable.id,
            trial: match speed {
                Speed::Ordinary => None,
                Speed::Trial(trial) => Some(trial.clone()),
            },
            driver: task.view.driver.clone(),
            input: Input::default(),
            manner: context.manner.for_input(input),
            answer: None,
        };
        if let Entry::Test(id) = &input.entry {
            return key.of_test(id);
        }
        key.input = Input::clone(input);
        key.answer = (context.exercise.validator.as_ref()).map(|_| task.expected.digest());
        key
    }

    /// That of another test in the same run.
    fn of_test(&self, id: &str) -> Self {
        let mut key = self.clone();
        key.input.entry = Entry::Test(id.to_owned());
        key
    }
}

impl Demand {
    fn is_met_by(self, run: &Run) -> bool {
        !(self.no_shortcut && run.is_shortcut || self.all_its_time && run.is_cut_short)
    }
}

impl<'m> Runner<'m> {
    pub fn new(session: &Session<'m>) -> Self {
        Self {
            starter: Starter::new(session.clone()),
            known: HashMap::new(),
            patience: Patience::default(),
            stoppers: HashMap::new(),
            starts: 0,
            may_take_shortcuts: true,
        }
    }

    pub fn session(&self) -> &Session<'m> {
        &self.starter.session
    }

    /// Each run is made once, and remembered.
    pub fn run(&mut self, task: &Task, speed: Speed) -> Result<Rc<Run>> {
        let key = Key::new(task, speed);
        if let Speed::Trial(trial) = speed {
            // There are thousands, and a search seldom comes back to an earlier change.
            let is_kept = |key: &Key| key.trial.as_ref().is_none_or(|it| it.has_change_of(trial));
            self.known.retain(|key, _| is_kept(key));
            self.stoppers.retain(|key, _| is_kept(key));
        }
        loop {
            let known = self.known.entry(key.clone()).or_default();
            let mut demand = known.demand;
            demand.no_shortcut |= !self.may_take_shortcuts;
            known.run.take_if(|run| !demand.is_met_by(run));
            known.unread.retain(|run| demand.is_met_by(run));
            if let Some(run) = &known.run {
                return Ok(Rc::clone(run));
            }
            if let Some(run) = known.unread.pop_front() {
                self.patience.note(&run, task);
                return Ok(known.run.insert(run).clone());
            }
            self.make(task, speed, &key, demand)?;
        }
    }

    /// An ordinary run, with its judgement under a check.
    pub fn judge(&mut self, task: &Task, check: &Check) -> Result<(Rc<Run>, Judgement)> {
        loop {
            let run = self.run(task, Speed::Ordinary)?;
            let Task {
                context,
                view,
                input,
                expected,
                ..
            } = task;
            let judgement = verdict::judge(context, check, view, input, expected, &run)?;
            // A new process would only take longer to come to the same limit.
            if judgement.verdict == Verdict::Pass || !run.is_shortcut || run.has_hung() {
                return Ok((run, judgement));
            }
            self.entry(task).demand.no_shortcut = true;
        }
    }

    /// An ordinary run that is not remembered, within an allowance of the caller's. Nothing judges
    /// it, so it takes no shortcut.
    pub fn run_once(&mut self, task: &Task, allowance: Allowance) -> Result<Run> {
        match task.executable.start(&task.input.entry) {
            Ok(start) => (self.starter).run(task, start, Speed::Ordinary, allowance, false),
            Err(error) => Ok(Run::not_started(error.clone())),
        }
    }

    /// The ordinary run that counts, if that has been made.
    pub fn known(&self, task: &Task) -> Option<&Rc<Run>> {
        let known = self.known.get(&Key::new(task, Speed::Ordinary))?;
        known.run.as_ref()
    }

    /// Has another ordinary run count. With `None`, that will be a new one.
    pub fn replace(&mut self, task: &Task, run: Option<Rc<Run>>) {
        self.entry(task).run = run;
    }

    /// The runs of one build count for another, which differs only in what it leaves to chance.
    pub fn carry_over(&mut self, from: Option<&Executable>, to: &Executable) {
        let is_its = |key: &Key, _: &mut Known| from.is_some_and(|it| it.id == key.executable);
        for (mut key, known) in Vec::from_iter(self.known.extract_if(is_its)) {
            key.executable = to.id;
            self.known.insert(key, known);
        }
    }

    /// Makes sure that a run which is said to hang has had all its time.
    pub fn wait_in_full(&mut self, task: &Task) -> Result<()> {
        if self.known(task).is_some_and(|run| run.is_cut_short) {
            self.entry(task).demand.all_its_time = true;
            if !self.run(task, Speed::Ordinary)?.has_hung() {
                self.patience.was_hasty = true;
            }
        }
        Ok(())
    }

    /// Whether a run that was cut short has turned out to be only slow. If so, all that were cut short
    /// are forgotten, and no more will be.
    pub fn take_back_haste(&mut self) -> bool {
        if !self.patience.was_hasty || self.patience.is_endless {
            return false;
        }
        self.patience.is_endless = true;
        self.stoppers.clear();
        for known in self.known.values_mut() {
            known.demand.all_its_time = true;
        }
        true
    }

    fn entry(&mut self, task: &Task) -> &mut Known {
        let key = Key::new(task, Speed::Ordinary);
        self.known.entry(key).or_default()
    }

    /// Starts the program, and adds at least one unread run that meets the demand.
    fn make(&mut self, task: &Task, speed: Speed, key: &Key, demand: Demand) -> Result<()> {
        let start = match task.executable.start(&task.input.entry) {
            Ok(start) => start,
            Err(error) => {
                self.add_unread(key.clone(), Run::not_started(error.clone()));
                return Ok(());
            }
        };
        let machine = task.context.machine;
        let mut allowance = machine.allowance(&task.context.toolchain.name);
        let generous = (OUTPUT_MARGIN * task.expected.output.len()) as u64;
        allowance.output_bytes = allowance.output_bytes.max(generous);
        let mut seconds = allowance.seconds;
        if matches!(speed, Speed::Ordinary) && !demand.all_its_time {
            seconds = self.patience.seconds_for(task, seconds);
        }
        if let Part::Test(build) = &start.part {
            return self.make_together(task, speed, (start, build), allowance, seconds, demand);
        }
        let is_hurried = seconds < allowance.seconds;
        allowance.seconds = seconds;
        self.starts += 1;
        let mut run = (self.starter).run(task, start, speed, allowance, !demand.no_shortcut)?;
        run.is_cut_short = is_hurried && run.has_hung();
        self.add_unread(key.clone(), run);
        Ok(())
    }

    fn add_unread(&mut self, key: Key, run: Run) {
        let known = self.known.entry(key).or_default();
        known.unread.push_back(Rc::new(run));
    }
}
