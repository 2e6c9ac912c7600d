//! Runs an exercise's reference on one input: a filter, a program of the instructor's, or the
//! solution.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context as _, Result, anyhow, bail};

use super::solution::Solution;
use crate::assignment::{Assignment, Reference, View};
use crate::execute::{CompileFailure, Exit, Machine, PausedSession, Session};
use crate::intake::Unit;
use crate::judge::compare::{calls, verdict};
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::program::executable::Executable;
use crate::judge::program::own_files;
use crate::judge::program::runner::{Runner, Task};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::model::{Input, Manner};
use crate::text::{clip, decode_output};

/// What the reference gives, or why it refuses the input.
pub type Reply = Result<Arc<Answer>, String>;

/// The instructor's own solution need not be quick.
pub const EXTRA_SECONDS: f64 = 30.0;
/// From here up, a status is a shell's way to say that a command could not run or was killed.
const FIRST_SHELL_STATUS: i32 = 126;

pub struct References<'a> {
    assignment: &'a Assignment,
    machine: &'a Machine,
    solution: &'a Solution,
    /// The solution of each exercise, built when it is first needed.
    executables: Vec<OnceLock<Result<Executable, String>>>,
    /// The solution's warm JVM, unless a thread is using it.
    session: Mutex<PausedSession>,
}

impl<'a> References<'a> {
    pub fn new(assignment: &'a Assignment, machine: &'a Machine, solution: &'a Solution) -> Self {
        Self {
            assignment,
            machine,
            solution,
            executables: Vec::from_iter(assignment.exercises.iter().map(|_| OnceLock::new())),
            session: Mutex::default(),
        }
    }

    /// Always a new run.
    pub fn run(
        &self,
        exercise: usize,
        view: &View,
        input: &Input,
        manner: Manner,
    ) -> Result<Reply> {
        match &self.assignment.exercises[exercise].reference {
            Some(Reference::Filter(name)) => run_filter(name, manner.typed(input)),
            Some(Reference::Command(command)) => {
                let as_typed = Input {
                    typed: manner.typed(input).to_owned(),
                    ..input.clone()
                };
                self.run_command(command, &as_typed)
            }
            None => self.run_solution(exercise, view, input, manner),
        }
    }

    fn run_command(&self, command: &[String], input: &Input) -> Result<Reply> {
        let home = self.assignment.folder.as_deref().unwrap_or(Path::new("."));
        let run = Run::of_finished(
            self.machine.run_trusted(command, home, input)?,
            &input.files,
        );
        let shows_exception = self.assignment.toolchains.values().any(|toolchain| {
            let pattern = toolchain.exception.as_ref();
            pattern.is_some_and(|pattern| pattern.is_match(&run.ending.errors))
        });
        let status = match run.ending.exit {
            Exit::CLEAN => Some(0),
            Exit::Code(status) if status < FIRST_SHELL_STATUS && !shows_exception => Some(status),
            _ => None,
        };
        Ok(reply_of(run, status))
    }

    fn run_solution(
        &self,
        exercise: usize,
        view: &View,
        input: &Input,
        manner: Manner,
    ) -> Result<Reply> {
        let unit = self
            .solution
            .unit(exercise)
            .context("solution/ has no file for this exercise")?;
        let built = self.executables[exercise].get_or_init(|| {
            self.build_solution(exercise, unit)
                .map_err(|error| format!("{error:#}"))
        });
        let executable = built.as_ref().map_err(|reason| anyhow!("{reason}"))?;

        let mut context = Context::new(self.assignment, self.machine, exercise, unit);
        context.manner = manner;
        let mut allowance = self.machine.allowance(unit.language());
        // With no last line end, or with its own tests run, it may well hang. That only rules the
        // manner out, so nobody should wait long for it.
        if manner.for_input(input) == Manner::default() {
            allowance.seconds += EXTRA_SECONDS;
        }
        allowance.output_bytes = own_files::MOST_OUTPUT_BYTES;
        let paused = self.session.lock().map(|mut it| std::mem::take(&mut *it));
        let session = Session::resume(self.machine, paused.unwrap_or_default());
        let task = Task {
            context: &context,
            executable,
            view,
            input,
            expected: &Answer::default(),
            is_as_written: true,
        };
        let mut run = Runner::new(&session).run_once(&task, allowance)?;
        if let Ok(mut paused) = self.session.lock() {
            *paused = session.pause();
        }
        // Its own data is no part of an answer, even when it saves that again.
        let own_files = executable.own_files(input);
        run.written
            .retain(|file| own_files.iter().all(|own| own.path != file.path));
        if let Some(error) = &run.not_started {
            return Ok(Err(format!(
                "the case cannot be built with the solution: {error:?}"
            )));
        }
        if verdict::has_records(&context, input)
            && let Some(flaw) = calls::flaw(&run)
        {
            return Ok(Err(flaw));
        }
        let mut status = verdict::chosen_status(&context, &run);
        // A driver's status is its own, and says that it could not do its work.
        if !view.driver.is_empty() && !run.is_clean() {
            status = None;
        }
        Ok(reply_of(run, status))
    }

    fn build_solution(&self, exercise: usize, unit: &Unit) -> Result<Executable> {
        let context = Context::new(self.assignment, self.machine, exercise, unit);
        let with_data = own_files::for_reference(&context, unit)?;
        match Builder::new(&context, &with_data, Some(unit)).build()? {
            Built::Program(executable) => Ok(executable),
            Built::Failed(CompileFailure::Rejected(message)) => {
                bail!("the model solution does not compile:\n{message}")
            }
            Built::Failed(CompileFailure::PastLimit(_)) => {
                bail!("the model solution takes too much time, memory or disk to compile")
            }
        }
    }
}

/// A run with no status of its own choosing has crashed, and gives no answer.
fn reply_of(run: Run, status: Option<i32>) -> Reply {
    let Some(status) = status else {
        let how = match run.ending.exit {
            Exit::Limit(limit) => format!("it passes its limit on {limit:?}").to_lowercase(),
            Exit::Signal(signal) => format!("it is stopped by signal {signal}"),
            Exit::Code(status) => format!("it fails with exit status {status}"),
        };
        return Err(format!("{how}\n{}", clip(run.ending.errors.trim(), 600)));
    };
    Ok(Arc::new(Answer {
        waits: run.waits(),
        stops_reading: run.shows_waits && run.before_end_of_input.is_none(),
        output: run.output,
        status,
        written: run.written,
        knows_files: true,
        seconds: run.seconds,
    }))
}

/// The filter's own code runs inside `grade`, so a stale or missing binary cannot set a grade.
fn run_filter(name: &str, typed: &str) -> Result<Reply> {
    let mut filters = answer_key::filters::ALL.into_iter();
    let filter = filters
        .find(|filter| filter.name == name)
        .context("no such filter")?;
    let mut output = Vec::new();
    let mut errors = Vec::new();
    if !filter.run(typed.as_bytes(), &mut output, &mut errors)? {
        return Ok(Err(clip(decode_output(&errors).trim(), 600)));
    }
    Ok(Ok(Arc::new(Answer {
        output: decode_output(&output),
        ..Answer::default()
    })))
}
