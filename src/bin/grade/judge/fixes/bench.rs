//! Runs a variant of a program on a test, by the quickest way that suits both, and counts the cost.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};

use super::builds::{Builds, Variant};
use super::fuelled::{Fuelled, OUT_OF_FUEL};
use super::server::{Server, Settings};
use super::shared_runs::{Conditions, PricedRun, SharedRuns};
use crate::assignment::{Expect, Validator};
use crate::execute::{
    Allowance, Build, Conversation, Ending, Exit, Launch, Limit, Program, Session,
};
use crate::judge::answer::Answer;
use crate::judge::answer_key::AnswerKey;
use crate::judge::changes::Changes;
use crate::judge::context::Context;
use crate::judge::executable::run_launch;
use crate::judge::run::Run;
use crate::judge::yardstick::Test;
use crate::language::trials::{Dialect, Prices, Readings, SETTINGS_FILE, Selection};
use crate::model::{CallError, DataFile, Entry, Input};

/// A run may print this many times the expected output, and some more, before the rest is dropped.
const OUTPUT_MARGIN: usize = 4;
const SPARE_OUTPUT_BYTES: usize = 8_192;
const MOST_GAME_BYTES: usize = 32_768;

/// A run that meets a limit has taken seconds. This many of those spend the whole budget.
const MOST_SLOW_RUNS: u64 = 5;

/// A fixed program may take this many times the steps of the solution, or of the program as it was
/// written. Both counts are rounded down by up to half.
const TIMES_THE_SOLUTIONS_STEPS: u64 = 32;
const TIMES_ITS_OWN_STEPS: u64 = 8;

// In the units of `Prices`.
const VALIDATOR_PRICE: u64 = 30_000;
const TURNS_PRICE: u64 = 3_000;
const TEST_FRAMEWORK_PRICE: u64 = 40_000;

/// Prices do not see time that is spent inside a library. No ordinary search comes near this, and
/// one that is stopped by it finds no fix, and so goes to review.
const LAST_RESORT: Duration = Duration::from_secs(300);

const MOST_SERVERS: usize = 3;

pub struct Bench<'a> {
    pub builds: Builds<'a>,
    /// The byte that a variable in C or C++ holds until it is given a value.
    pub unset_memory: u8,
    session: Session<'a>,
    started: Instant,
    /// The last few that were used, each with its build.
    servers: Vec<(Arc<Build>, Server)>,
    shared_runs: SharedRuns,
}

/// How far one run may go.
#[derive(Clone, Copy)]
pub struct Fuel {
    pub steps: u64,
    /// How many steps it is charged for if it does not run out.
    pub likely_steps: u64,
    /// Whether it is to report its steps, and the blocks that it runs.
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
            reports: false,
        }
    }
}

impl<'a> Bench<'a> {
    pub fn new(
        answer_key: &'a AnswerKey,
        session: Session<'a>,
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
                spent: 0,
            },
            unset_memory: 0,
            session,
            started: Instant::now(),
            servers: Vec::new(),
            shared_runs: SharedRuns::default(),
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
        let context = self.builds.context;
        let checks = &context.exercise.checks;
        let takers = checks.iter().filter(|it| it.cases.contains(&test.case));
        // An interactor also reads the answer, and two cases may differ in nothing else.
        if takers.count() < 2 || context.exercise.validator.is_some() {
            return self.run_anew(variant, test, fuel);
        }
        let conditions = Conditions {
            input: test.input.clone(),
            driver: checks[test.check].views[0].driver.clone(),
            fuel: fuel.steps,
            reports: fuel.reports,
            unset_memory: self.unset_memory,
            is_served: self.is_served(test),
        };
        if let Some(priced) = self.shared_runs.get(variant, &conditions).cloned() {
            self.builds.spent += priced.cost;
            return Ok((priced.run, priced.readings));
        }
        let spent = self.builds.spent;
        let (run, readings) = self.run_anew(variant, test, fuel)?;
        let priced = PricedRun {
            run,
            readings,
            cost: self.builds.spent - spent,
        };
        self.shared_runs.add(variant, conditions, priced.clone());
        Ok((priced.run, priced.readings))
    }

    fn run_anew(&mut self, variant: &Variant, test: &Test, fuel: Fuel) -> Result<(Run, Readings)> {
        let context = self.builds.context;
        let most_output = OUTPUT_MARGIN * test.expected.output.len() + SPARE_OUTPUT_BYTES;
        let driver = &context.exercise.checks[test.check].views[0].driver;
        let start = match self.prepare(variant, &test.input, driver, fuel, most_output) {
            Ok(start) => start,
            Err(error) => return Ok((Run::not_started(error), Readings::default())),
        };
        let run = if self.is_served(test) {
            self.ask_server(&start)?
        } else {
            self.run_whole(start, &test.input, &test.expected)?
        };
        if matches!(test.input.entry, Entry::Test(_)) {
            self.builds.spent += TEST_FRAMEWORK_PRICE;
        }
        Ok(self.settle(run, fuel))
    }

    /// Runs a game with all its lines typed ahead.
    pub fn type_ahead(
        &mut self,
        variant: &Variant,
        typed: &str,
        fuel: Fuel,
    ) -> Result<(Run, Readings)> {
        let input = Input {
            typed: typed.to_owned(),
            ..Input::default()
        };
        let run = match self.prepare(variant, &input, &[], fuel, MOST_GAME_BYTES) {
            Ok(start) if self.has_a_server() => self.ask_server(&start)?,
            Ok(start) => self.run_whole(start, &input, &Answer::default())?,
            Err(error) => Run::not_started(error),
        };
        Ok(self.settle(run, fuel))
    }

    /// Starts a game for the referee to play. Call `pay_for_a_game` when that is over.
    pub fn converse(
        &mut self,
        variant: &Variant,
        fuel: Fuel,
    ) -> Result<Box<dyn Conversation + '_>> {
        let start = self.prepare(variant, &Input::default(), &[], fuel, MOST_GAME_BYTES);
        let mut start = start.ok().context("a game is a program")?;
        let mut allowance = self.allowance();
        allowance.per_turn = true;
        allowance.output_bytes = MOST_GAME_BYTES as u64;
        self.pay_for_a_start(&start);
        Ok(Box::new(Fuelled(
            self.session.start(&start.launch(allowance))?,
        )))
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
        self.has_a_server() && has_no_data && suits_a_server(&self.builds.context, test)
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

    fn prepare(
        &self,
        variant: &Variant,
        input: &Input,
        driver: &[String],
        fuel: Fuel,
        most_output: usize,
    ) -> Result<Start, CallError> {
        let manner = self.builds.context.manner;
        let started = variant.executable.start(input, manner);
        let (program, arguments) = started.map_err(Clone::clone)?;
        let settings = Settings {
            variant: variant.number,
            fuel: fuel.steps,
            reports: fuel.reports,
            unset_memory: self.unset_memory,
            most_output,
        };
        let mut start = Start {
            program: program.clone(),
            driver: driver.to_vec(),
            arguments,
            files: variant.executable.working_files(input),
            request: String::new(),
        };
        let Some(dialect) = self.builds.dialect else {
            return Ok(start);
        };
        if let Some((file, main)) = dialect.start() {
            start.program.file = file.to_owned();
            start.program.main = main.to_owned();
        }
        if dialect.selection == Selection::Arguments {
            start.put_in_arguments(settings, &program.main);
            return Ok(start);
        }

        let mut parts = vec![manner.typed(input).to_owned()];
        if dialect.is_interpreted() {
            parts.extend(self.changed_files(variant));
            parts.push(program.file.clone());
        }
        parts.extend_from_slice(&start.arguments);
        start.request = settings.request(&Vec::from_iter(parts.iter().map(String::as_str)));
        Ok(start)
    }

    /// How many files there are, and then the name and the text of each.
    fn changed_files(&self, variant: &Variant) -> Vec<String> {
        let changes = &self.builds.changes;
        let mut parts = vec![changes.own.len().to_string()];
        for &index in &changes.own {
            let source = &changes.unit.sources[index];
            let changed = source.with_text(changes.text_with(&variant.patch, index));
            parts.push(source.name.clone());
            parts.push(String::from_utf8_lossy(&changed.bytes()).into_owned());
        }
        parts
    }

    fn allowance(&self) -> Allowance {
        let machine = self.builds.context.machine;
        machine.allowance(self.builds.changes.unit.language())
    }

    fn pay_for_a_start(&mut self, start: &Start) {
        let prices = self.builds.prices();
        self.builds.spent += if start.program.build.runs_warm() {
            prices.quick_run
        } else {
            prices.new_process
        };
    }

    /// One run in a process of its own, or in the warm JVM.
    fn run_whole(&mut self, mut start: Start, input: &Input, expected: &Answer) -> Result<Run> {
        self.pay_for_a_start(&start);
        let mut allowance = self.allowance();
        let generous = (OUTPUT_MARGIN * expected.output.len()) as u64;
        allowance.output_bytes = allowance.output_bytes.max(generous);
        let launch = start.launch(allowance);
        let context = &self.builds.context;
        let run = run_launch(context, &mut self.session, launch, input, expected);
        let unjudged = || Run::not_started(CallError::Compiler(String::new()));
        Ok(context
            .unless_validator_fails(run)?
            .unwrap_or_else(unjudged))
    }

    fn ask_server(&mut self, start: &Start) -> Result<Run> {
        let Start {
            program, request, ..
        } = start;
        let prices = self.builds.prices();
        self.servers.retain(|(_, server)| !server.has_ended);
        let serves_it = |(build, _): &(Arc<Build>, Server)| Arc::ptr_eq(build, &program.build);
        if !self.servers.iter().any(serves_it) {
            if self.servers.len() == MOST_SERVERS {
                self.servers.remove(0);
            }
            let launch = Launch::new(program, self.allowance());
            let server = Server::start(self.builds.context.machine, launch)?;
            self.servers.push((Arc::clone(&program.build), server));
            self.builds.spent += prices.new_process;
        }
        let found = self.servers.iter_mut().find(|it| serves_it(it));
        let (_, server) = found.expect("one has just been started");
        self.builds.spent += prices.quick_run;
        Ok(Run::of_finished(server.ask(request)?, &[]))
    }
}

/// What a `Launch` is made from.
struct Start {
    program: Program,
    driver: Vec<String>,
    arguments: Vec<String>,
    files: Vec<DataFile>,
    /// What the runtime is told, unless that is in the arguments.
    request: String,
}

impl Start {
    /// For a run with no server, which finds the request in a file.
    fn launch(&mut self, allowance: Allowance) -> Launch<'_> {
        if !self.request.is_empty() {
            self.files.push(DataFile {
                path: SETTINGS_FILE.to_owned(),
                bytes: self.request.as_bytes().into(),
            });
        }
        Launch {
            program: &self.program,
            driver: &self.driver,
            arguments: &self.arguments,
            files: &self.files,
            allowance,
        }
    }

    /// The runtime is started first, and goes on to the driver or to `real_main`.
    fn put_in_arguments(&mut self, settings: Settings, real_main: &str) {
        let mut front = vec![
            settings.variant.to_string(),
            settings.fuel.to_string(),
            u8::from(settings.reports).to_string(),
        ];
        if self.driver.is_empty() {
            front.push(real_main.to_owned());
            self.arguments.splice(..0, front);
        } else {
            front.insert(0, self.program.main.clone());
            self.driver.splice(..0, front);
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
