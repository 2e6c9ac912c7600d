//! Runs a variant of a program on a test, by the quickest way that suits both, and counts the cost.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::builds::{Builds, Variant};
use super::server::{Server, Settings};
use crate::assignment::{Expect, Validator};
use crate::execute::{Allowance, Build, Exit, Launch, Limit, Program, Session};
use crate::judge::answer_key::AnswerKey;
use crate::judge::changes::Changes;
use crate::judge::context::Context;
use crate::judge::executable::run_launch;
use crate::judge::run::Run;
use crate::judge::yardstick::Test;
use crate::language::trials::{Dialect, Prices, Readings, SETTINGS_FILE, Selection};
use crate::model::{CallError, DataFile, Entry};

/// A run may print this many times the expected output, and some more, before the rest is dropped.
const OUTPUT_MARGIN: usize = 4;
const SPARE_OUTPUT_BYTES: usize = 8_192;

/// A run that meets a limit has taken seconds. This many of those spend the whole budget.
const MOST_SLOW_RUNS: u64 = 5;

/// A fixed program may take this many times the steps of the solution, or of the program as it was
/// written. Both counts are rounded down by up to half.
const TIMES_THE_SOLUTIONS_STEPS: u64 = 32;
const TIMES_ITS_OWN_STEPS: u64 = 8;

// In the units of `Prices`.
const VALIDATOR_PRICE: u64 = 30_000;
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
            session: Session::new(answer_key.machine),
            started: Instant::now(),
            servers: Vec::new(),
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
        let prices = self.builds.prices();
        let mut run = match variant.executable.start(&test.input) {
            Ok((program, arguments)) => self.start(variant, program, arguments, test, fuel)?,
            Err(error) => return Ok((Run::not_started(error.clone()), Readings::default())),
        };
        let readings = Readings::read(&run.ending.errors);
        let mut steps = fuel.likely_steps.max(readings.steps);
        if run.met_a_limit() {
            self.builds.spent += prices.budget / MOST_SLOW_RUNS;
        } else if readings.ran_out_of_fuel {
            steps = fuel.steps;
            run.ending = Limit::Time.into();
        }
        self.builds.spent += steps * prices.thousand_steps / 1_000;
        if matches!(test.input.entry, Entry::Test(_)) {
            self.builds.spent += TEST_FRAMEWORK_PRICE;
        }
        // A program's own exit status is told from a crash by what is on standard error.
        if run.ending.exit != Exit::CLEAN {
            let lines = run.ending.errors.split_inclusive('\n');
            run.ending.errors = lines.filter(|it| !it.starts_with("answer-key-")).collect();
        }
        Ok((run, readings))
    }

    fn start(
        &mut self,
        variant: &Variant,
        program: &Program,
        arguments: Vec<String>,
        test: &Test,
        fuel: Fuel,
    ) -> Result<Run> {
        let context = self.builds.context;
        let settings = Settings {
            variant: variant.number,
            fuel: fuel.steps,
            reports: fuel.reports,
            unset_memory: self.unset_memory,
            most_output: OUTPUT_MARGIN * test.expected.output.len() + SPARE_OUTPUT_BYTES,
        };
        let mut start = Start {
            program: program.clone(),
            driver: context.exercise.checks[test.check].views[0].driver.clone(),
            arguments,
            files: test.input.files.clone(),
        };
        let Some(dialect) = self.builds.dialect else {
            return self.run_whole(&start, test);
        };
        if let Some((file, main)) = dialect.start() {
            start.program.file = file.to_owned();
            start.program.main = main.to_owned();
        }
        if dialect.selection == Selection::Arguments {
            start.put_in_arguments(settings, &program.main);
            return self.run_whole(&start, test);
        }

        let mut parts = vec![test.input.typed.clone()];
        if dialect.is_interpreted() {
            parts.extend(self.changed_files(variant));
            parts.push(program.file.clone());
        }
        parts.extend_from_slice(&start.arguments);
        let request = settings.request(&Vec::from_iter(parts.iter().map(String::as_str)));
        if dialect.selection == Selection::Server && suits_a_server(&context, test) {
            return self.ask_server(&start.program, &request);
        }
        start.files.push(DataFile {
            path: SETTINGS_FILE.to_owned(),
            bytes: request.as_bytes().into(),
        });
        self.run_whole(&start, test)
    }

    /// How many files there are, and then the name and the text of each.
    fn changed_files(&self, variant: &Variant) -> Vec<String> {
        let changes = &self.builds.changes;
        let mut parts = vec![changes.own.len().to_string()];
        for &index in &changes.own {
            let source = &changes.unit.sources[index];
            let changed = source.with_text(changes.text_with(&variant.patch, index));
            parts.push(source.name.clone());
            parts.push(String::from_utf8_lossy(changed.bytes()).into_owned());
        }
        parts
    }

    fn allowance(&self) -> Allowance {
        let machine = self.builds.context.machine;
        machine.allowance(self.builds.changes.unit.language())
    }

    /// One run in a process of its own, or in the warm JVM.
    fn run_whole(&mut self, start: &Start, test: &Test) -> Result<Run> {
        let prices = self.builds.prices();
        self.builds.spent += if start.program.build.runs_warm() {
            prices.quick_run
        } else {
            prices.new_process
        };
        let mut launch = Launch::new(&start.program, self.allowance());
        let generous = (OUTPUT_MARGIN * test.expected.output.len()) as u64;
        launch.allowance.output_bytes = launch.allowance.output_bytes.max(generous);
        launch.driver = &start.driver;
        launch.arguments = &start.arguments;
        launch.files = &start.files;
        let context = &self.builds.context;
        let (input, expected) = (&test.input, &test.expected);
        let run = run_launch(context, &mut self.session, launch, input, expected);
        let unjudged = || Run::not_started(CallError::Compiler(String::new()));
        Ok(context
            .unless_validator_fails(run)?
            .unwrap_or_else(unjudged))
    }

    fn ask_server(&mut self, program: &Program, request: &str) -> Result<Run> {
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
}

impl Start {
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
