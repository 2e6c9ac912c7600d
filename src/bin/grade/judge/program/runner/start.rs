//! Starts one run. A trial's runtime has to be told its settings: by a request to a server, by a
//! file, or by its arguments.

use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::server::{Server, Settings};
use super::together::watch_suite;
use super::{Speed, Task};
use crate::assignment::Validator;
use crate::execute::{Allowance, Build, Conversation, Launch, Program, Session};
use crate::judge::compare::validator;
use crate::judge::program::executable::{Part, Start};
use crate::judge::run::Run;
use crate::language::calls;
use crate::language::trials::{Dialect, SETTINGS_FILE, Selection};
use crate::model::{CallError, DataFile, Entry};

const MOST_SERVERS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Trial {
    pub settings: Settings,
    /// The changes that are in force.
    pub patch: Vec<usize>,
    /// Without our runtime in its build, the settings mean nothing.
    pub has_runtime: bool,
    /// For an interpreter: how many files there are, and then the name and the text of each.
    pub changed_files: Arc<[String]>,
    /// A server runs it, with all its input typed at once.
    pub is_served: bool,
}

impl Trial {
    pub(super) fn has_change_of(&self, other: &Self) -> bool {
        self.patch == other.patch
    }
}

pub struct Starter<'m> {
    pub session: Session<'m>,
    /// The last few that were used, each with its build.
    servers: Vec<(Arc<Build>, Server)>,
}

/// What a `Launch` is made from.
struct Command {
    program: Program,
    driver: Vec<String>,
    arguments: Vec<String>,
    files: Vec<DataFile>,
    /// What a trial's runtime is told, unless that is in the arguments.
    request: String,
    may_fork: bool,
}

impl<'m> Starter<'m> {
    pub fn new(session: Session<'m>) -> Self {
        Self {
            session,
            servers: Vec::new(),
        }
    }

    /// Runs the program itself or some calls.
    pub fn run(
        &mut self,
        task: &Task,
        start: &Start,
        speed: Speed,
        allowance: Allowance,
        may_fork: bool,
    ) -> Result<Run> {
        let Task {
            context,
            input,
            expected,
            ..
        } = task;
        let mut arguments = Vec::new();
        if let Part::Call(index) = start.part {
            arguments.push(format!("{index}{}", calls::index_ending(context.manner)));
        }
        arguments.extend_from_slice(&input.arguments);
        let mut command = Command::new(task, start, speed, arguments, may_fork);
        if matches!(speed, Speed::Trial(trial) if trial.is_served) {
            return self.ask_server(&command, allowance);
        }
        let launch = command.launch(allowance);
        let session = &self.session;
        let (Entry::Main, Some(Validator::Interactor(interactor))) =
            (&input.entry, &context.exercise.validator)
        else {
            let typed = context.manner.typed(input);
            return session.outlast_the_jvm(|| Run::of(session, launch, typed));
        };
        let run = session.outlast_the_jvm(|| {
            validator::launch_with_interactor(context, interactor, session, launch, input, expected)
        });
        if matches!(speed, Speed::Ordinary) {
            return run;
        }
        // An interactor may well fail on what a changed program prints.
        Ok(run.unwrap_or_else(|_| Run::not_started(CallError::Compiler(String::new()))))
    }

    /// Runs the tests with these keys, each for at most `seconds`. Also gives the longest that any took.
    pub fn run_tests(
        &mut self,
        (task, start): (&Task, &Start),
        keys: Vec<String>,
        speed: Speed,
        (allowance, seconds): (Allowance, f64),
        may_fork: bool,
    ) -> Result<(Run, f64)> {
        let manner = if task.context.manner.whole_file {
            "whole"
        } else {
            "part"
        };
        let arguments = [vec![manner.to_owned()], keys].concat();
        let mut command = Command::new(task, start, speed, arguments, may_fork);
        match speed {
            Speed::Trial(trial) if trial.is_served => {
                Ok((self.ask_server(&command, allowance)?, 0.0))
            }
            Speed::Trial(_) => watch_suite(&self.session, command.launch(allowance), seconds, true),
            Speed::Ordinary => {
                watch_suite(&self.session, command.launch(allowance), seconds, false)
            }
        }
    }

    fn ask_server(&mut self, command: &Command, allowance: Allowance) -> Result<Run> {
        let build = &command.program.build;
        self.servers.retain(|(_, server)| !server.has_ended);
        let known = self
            .servers
            .iter()
            .position(|server| Arc::ptr_eq(&server.0, build));
        let index = match known {
            Some(index) => index,
            None => {
                if self.servers.len() == MOST_SERVERS {
                    self.servers.remove(0);
                }
                let mut launch = Launch::new(&command.program, allowance);
                launch.may_fork = true;
                let server = Server::start(self.session.machine, launch)?;
                self.servers.push((Arc::clone(build), server));
                self.servers.len() - 1
            }
        };
        Ok(Run::of_finished(
            self.servers[index].1.ask(&command.request)?,
            &[],
        ))
    }
}

/// Starts the trial of a game, for the referee to play.
pub fn start_game<'s>(
    session: &'s Session,
    task: &Task,
    trial: &Trial,
    allowance: Allowance,
) -> Result<Box<dyn Conversation + 's>> {
    let start = task.executable.start(&Entry::Main).ok();
    let start = start.context("a game is a program")?;
    let mut command = Command::new(task, start, Speed::Trial(trial), Vec::new(), true);
    // Otherwise one trial that ends its JVM would have all the games played again.
    session.keep_trials_apart();
    session.start(&command.launch(allowance))
}

impl Command {
    fn new(
        task: &Task,
        start: &Start,
        speed: Speed,
        arguments: Vec<String>,
        may_fork: bool,
    ) -> Self {
        let context = task.context;
        let mut command = Self {
            program: start.program.clone(),
            driver: task.view.driver.clone(),
            arguments,
            files: start.program.working_files(&task.input.files),
            request: String::new(),
            may_fork: may_fork && context.machine.may_run_warm(),
        };
        let Speed::Trial(trial) = speed else {
            return command;
        };
        // There are thousands of trials, and none is believed.
        command.may_fork = true;
        let Some(dialect) = Dialect::of(context.toolchain).filter(|_| trial.has_runtime) else {
            return command;
        };
        if let Some((file, main)) = dialect.start(matches!(start.part, Part::Test(_))) {
            command.program.file = file.to_owned();
            command.program.main = main.to_owned();
        }
        if dialect.selection == Selection::Arguments {
            command.put_in_arguments(trial.settings, &start.program.main);
            return command;
        }
        let mut parts = vec![context.manner.typed(task.input)];
        if dialect.is_interpreted() {
            parts.extend(trial.changed_files.iter().map(String::as_str));
            parts.push(&start.program.file);
        }
        parts.extend(command.arguments.iter().map(String::as_str));
        command.request = trial.settings.request(&parts);
        command
    }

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
            may_fork: self.may_fork,
            may_branch: false,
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
