//! Has the runner try a variant of a program on a test, and counts the cost.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::builds::{Builds, Variant};
use super::fuelled::{Fuelled, OUT_OF_FUEL};
use crate::assignment::{Expect, Validator, View};
use crate::execute::{Conversation, Ending, Exit, Limit, Session};
use crate::judge::examine::changes::Changes;
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::key::yardstick::Test;
use crate::judge::program::runner::{self, OUTPUT_MARGIN, Runner, Settings, Speed, Task, Trial};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::language::trials::{Dialect, Prices, Readings, Selection};
use crate::model::{Entry, Input};

/// A run may print this much more than its margin, before the rest is dropped.
const SPARE_OUTPUT_BYTES: usize = 8_192;
const MOST_GAME_BYTES: usize = 32_768;
const MOST_REPORT_BYTES: usize = 1 << 20;

/// A run that meets a limit has taken seconds. This many of those spend the whole budget.
const MOST_SLOW_RUNS: u64 = 5;

/// A fixed program may take this many times the steps of the solution, or of the program as it was
/// written. Both counts are rounded down by up to half.
const TIMES_THE_SOLUTIONS_STEPS: u64 = 32;
const TIMES_ITS_OWN_STEPS: u64 = 8;

// In the units of `Prices`.
const VALIDATOR_PRICE: u64 = 30_000;
const TURNS_PRICE: u64 = 3_000;
const FRAMEWORK_START_PRICE: u64 = 40_000;
const QUICK_TEST_PRICE: u64 = 5_000;

/// Prices do not see time that is spent inside a library. No ordinary search comes near this, and
/// one that is stopped by it finds no fix, and so goes to review.
const LAST_RESORT: Duration = Duration::from_secs(300);

pub struct Bench<'a> {
    pub builds: Builds<'a>,
    /// The byte that a variable in C or C++ holds until it is given a value.
    pub unset_memory: u8,
    /// Its runs have to show where the program waits, which a server's do not.
    pub needs_waits: bool,
    runner: Runner<'a>,
    started: Instant,
}

/// How far one run may go.
#[derive(Clone, Copy)]
pub struct Fuel {
    pub steps: u64,
    /// How many steps it is charged for if it does not run out.
    pub likely_steps: u64,
    /// Whether it is to report its steps, and the blocks that it runs. A suite then runs as a whole.
    pub reports: bool,
}

impl Fuel {
    pub fn of(steps: u64) -> Self {
        Self {
            steps,
            likely_steps: 0,
            reports: false,
        }
    }

    /// `own_steps` is how many the program took as it was written, or 0.
    pub fn for_test(prices: &Prices, test: &Test, own_steps: u64) -> Self {
        let like_the_solution = match test.steps {
            Some(steps) => TIMES_THE_SOLUTIONS_STEPS * steps,
            None => TIMES_ITS_OWN_STEPS * prices.least_fuel(),
        };
        let steps = like_the_solution.max(TIMES_ITS_OWN_STEPS * own_steps);
        Self {
            steps: steps.clamp(prices.least_fuel(), prices.most_fuel()),
            likely_steps: own_steps.max(test.steps.unwrap_or_default()),
            reports: test.needs_the_others,
        }
    }
}

impl<'a> Bench<'a> {
    pub fn new(
        answer_key: &'a AnswerKey,
        session: &Session<'a>,
        exercise: usize,
        context: Context<'a>,
        changes: Rc<Changes>,
    ) -> Self {
        Self {
            builds: Builds {
                context,
                solution: answer_key.solution.unit(exercise),
                changes,
                dialect: Dialect::of(context.toolchain),
                needed_flags: Vec::new(),
                probes: Vec::new(),
                interpreter: None,
                prepared: HashMap::new(),
                spent: 0,
            },
            unset_memory: 0,
            needs_waits: false,
            runner: Runner::new(session),
            started: Instant::now(),
        }
    }

    pub fn spent(&self) -> u64 {
        if self.started.elapsed() > LAST_RESORT {
            // It goes on rising, so that every new share of the budget is used up at once.
            return self
                .builds
                .spent
                .saturating_add(1_000 * self.started.elapsed().as_micros() as u64);
        }
        self.builds.spent
    }

    /// Whether this is what a run costs when it takes seconds.
    pub fn is_slow(&self, cost: u64) -> bool {
        cost >= self.builds.prices().budget / MOST_SLOW_RUNS
    }

    /// A judge or an interactor is most often a script, which is slow to start.
    pub fn pay_for_a_validator(&mut self) {
        self.builds.spent += VALIDATOR_PRICE;
    }

    pub fn run(&mut self, variant: &Variant, test: &Test, fuel: Fuel) -> Result<(Run, Readings)> {
        let most_output = match test.input.entry {
            Entry::Test(_) => MOST_REPORT_BYTES,
            _ => OUTPUT_MARGIN * test.expected.output.len() + SPARE_OUTPUT_BYTES,
        };
        let trial = self.trial(variant, fuel, most_output, self.is_served(test));
        let view = &self.builds.context.exercise.checks[test.check].views[0];
        self.run_trial(variant, &trial, (view, &test.input, &test.expected), fuel)
    }

    /// Runs a game with all its lines typed ahead.
    pub fn type_ahead(
        &mut self,
        variant: &Variant,
        typed: &str,
        fuel: Fuel,
    ) -> Result<(Run, Readings)> {
        let trial = self.trial(variant, fuel, MOST_GAME_BYTES, self.has_a_server());
        let what = (&View::default(), &Input::typed(typed), &Answer::default());
        self.run_trial(variant, &trial, what, fuel)
    }

    fn run_trial(
        &mut self,
        variant: &Variant,
        trial: &Trial,
        (view, input, expected): (&View, &Input, &Answer),
        fuel: Fuel,
    ) -> Result<(Run, Readings)> {
        let task = Task {
            context: &self.builds.context,
            executable: &variant.executable,
            view,
            input,
            expected,
            is_as_written: false,
        };
        let starts_before = self.runner.starts;
        let run = self.runner.run(&task, Speed::Trial(trial))?;
        let starts = (self.runner.starts - starts_before) as u64;
        self.builds.spent += starts * self.price_of_a_start(variant, trial, &input.entry);
        Ok(self.settle(Run::clone(&run), fuel))
    }

    /// Starts a game for the referee to play. Call `pay_for_a_game` when that is over.
    pub fn converse(
        &mut self,
        variant: &Variant,
        fuel: Fuel,
    ) -> Result<Box<dyn Conversation + '_>> {
        let trial = self.trial(variant, fuel, MOST_GAME_BYTES, false);
        self.builds.spent += self.price_of_a_start(variant, &trial, &Entry::Main);
        let context = &self.builds.context;
        let mut allowance = context.machine.allowance(&context.toolchain.name);
        allowance.per_turn = true;
        allowance.output_bytes = MOST_GAME_BYTES as u64;
        let task = Task {
            context,
            executable: &variant.executable,
            view: &View::default(),
            input: &Input::default(),
            expected: &Answer::default(),
            is_as_written: false,
        };
        let game = runner::start_game(self.runner.session(), &task, &trial, allowance)?;
        Ok(Box::new(Fuelled(game)))
    }

    /// `crash` is how it ended, if that broke a rule.
    pub fn pay_for_a_game(&mut self, crash: Option<&Ending>, fuel: Fuel) {
        let prices = self.builds.prices();
        let mut steps = fuel.likely_steps;
        if crash.is_some_and(|it| it.errors == OUT_OF_FUEL) {
            steps = fuel.steps;
        } else if crash.is_some_and(|it| it.exit == Exit::Limit(Limit::Time)) {
            self.builds.spent += prices.budget / MOST_SLOW_RUNS;
        }
        self.builds.spent += TURNS_PRICE + steps * prices.thousand_steps / 1_000;
    }

    pub fn has_a_server(&self) -> bool {
        self.builds
            .dialect
            .is_some_and(|it| it.selection == Selection::Server)
    }

    fn is_served(&self, test: &Test) -> bool {
        let has_no_data = self.builds.changes.unit.own_files.is_empty();
        self.has_a_server()
            && has_no_data
            && !self.needs_waits
            && suits_a_server(&self.builds.context, test)
    }

    /// Pays for a run's steps, and takes the runtime's reports out of it.
    fn settle(&mut self, mut run: Run, fuel: Fuel) -> (Run, Readings) {
        let prices = self.builds.prices();
        let readings = Readings::read(&run.ending.errors);
        let mut steps = fuel.likely_steps.max(readings.steps);
        if run.met_a_limit() {
            self.builds.spent += prices.budget / MOST_SLOW_RUNS;
        } else if readings.ran_out_of_fuel {
            steps = fuel.steps;
            run.ending = Limit::Time.into();
        }
        self.builds.spent += steps * prices.thousand_steps / 1_000;
        // A program's own exit status is told from a crash by what is on standard error.
        if run.ending.exit != Exit::CLEAN {
            let lines = run.ending.errors.split_inclusive('\n');
            run.ending.errors = lines.filter(|it| !it.starts_with("answer-key-")).collect();
        }
        (run, readings)
    }

    fn trial(&self, variant: &Variant, fuel: Fuel, most_output: usize, is_served: bool) -> Trial {
        let mut changed_files = Vec::new();
        if self.builds.dialect.is_some_and(Dialect::is_interpreted) {
            let changes = &self.builds.changes;
            changed_files.push(changes.own.len().to_string());
            for &index in &changes.own {
                let source = &changes.unit.sources[index];
                let changed = source.with_text(changes.text_with(&variant.patch, index));
                changed_files.push(source.name.clone());
                changed_files.push(String::from_utf8_lossy(&changed.bytes()).into_owned());
            }
        }
        Trial {
            settings: Settings {
                variant: variant.number,
                fuel: fuel.steps,
                reports: fuel.reports,
                unset_memory: self.unset_memory,
                most_output,
            },
            patch: variant.patch.clone(),
            has_runtime: self.builds.dialect.is_some(),
            changed_files: changed_files.into(),
            is_served,
        }
    }

    fn price_of_a_start(&self, variant: &Variant, trial: &Trial, entry: &Entry) -> u64 {
        let prices = self.builds.prices();
        let start = variant.executable.start(entry);
        let is_quick = trial.is_served || start.is_ok_and(|it| it.program.build.runs_warm());
        let price = if is_quick {
            prices.quick_run
        } else {
            prices.new_process
        };
        let (Entry::Test(id), Some(suite)) = (entry, &self.builds.context.exercise.suite) else {
            return price;
        };
        match is_quick && !suite.starts_afresh(id, !trial.settings.reports) {
            true => price + QUICK_TEST_PRICE,
            false => price + FRAMEWORK_START_PRICE,
        }
    }
}

/// A server types all the input at once, and has one working folder for all its runs.
fn suits_a_server(context: &Context, test: &Test) -> bool {
    let exercise = context.exercise;
    let has_dialogue = matches!(exercise.validator, Some(Validator::Interactor(_)))
        || exercise.checks[test.check].expect != Expect::Output
        || exercise.checks_ending();
    !has_dialogue && test.input.files.is_empty() && test.expected.written.is_empty()
}
