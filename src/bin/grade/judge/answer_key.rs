//! The answer to an input. It comes from the exercise's reference: a filter, a program of the
//! instructor's, or the solution. A case's own `.out` file replaces what the reference prints.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context as _, Result, anyhow, bail};

use super::answer::Answer;
use super::build::Built;
use super::context::Context;
use super::executable::{Builder, Executable};
use super::run::Run;
use super::solution::Solution;
use super::yardstick::Yardstick;
use super::{calls, own_files, verdict};
use crate::assignment::{Assignment, Case, Reference, View};
use crate::execute::{CompileFailure, Exit, Machine, Session};
use crate::intake::Unit;
use crate::model::Input;
use crate::text::{clip, decode_output, digest};

/// What the reference gives, or why it refuses the input.
pub type Reply = Result<Arc<Answer>, String>;

/// Shrinking asks about many inputs, and a class of any size must not fill the memory with them.
const MOST_REMEMBERED_BYTES: usize = 32 << 20;
/// The instructor's own solution need not be quick or brief.
const EXTRA_SECONDS: f64 = 30.0;
const MOST_OUTPUT_BYTES: u64 = 64 << 20;
/// From here up, a status is a shell's way to say that a command could not run or was killed.
const FIRST_SHELL_STATUS: i32 = 126;

/// It is shared by all the threads that grade a class.
pub struct AnswerKey<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub solution: &'a Solution,
    /// The solution of each exercise, built when it is first needed.
    executables: Vec<OnceLock<Result<Executable, String>>>,
    /// Of each exercise, made when a fix is first looked for.
    pub(super) yardsticks: Vec<OnceLock<Result<Yardstick, String>>>,
    remembered: Mutex<Remembered>,
}

#[derive(Default)]
struct Remembered {
    replies: HashMap<Question, Reply>,
    bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    exercise: usize,
    driver: Vec<String>,
    input: Input,
}

impl<'a> AnswerKey<'a> {
    pub fn new(assignment: &'a Assignment, machine: &'a Machine, solution: &'a Solution) -> Self {
        let exercises = || assignment.exercises.iter();
        Self {
            assignment,
            machine,
            solution,
            executables: exercises().map(|_| OnceLock::new()).collect(),
            yardsticks: exercises().map(|_| OnceLock::new()).collect(),
            remembered: Mutex::default(),
        }
    }

    /// For judging a unit's runs in an exercise.
    pub fn context<'u>(&self, exercise: usize, unit: &'u Unit) -> Context<'u>
    where
        'a: 'u,
    {
        Context::new(self.assignment, self.machine, exercise, unit)
    }

    /// Builds a unit for all the cases of an exercise.
    pub fn build(&self, exercise: usize, unit: &Unit) -> Result<Built<Executable>> {
        Builder::new(
            &self.context(exercise, unit),
            unit,
            self.solution.unit(exercise),
        )
        .build()
    }

    /// A case that nothing can answer is a fault in the assignment, and so an error.
    pub fn expected(&self, exercise: usize, view: &View, case: &Case) -> Result<Arc<Answer>> {
        let name = &self.assignment.exercises[exercise].name;
        let unanswered = || format!("the reference gives no answer to {name}/{}", case.name);
        let mut answer = Arc::default();
        if self
            .solution
            .asks_reference(self.assignment, exercise, case)
        {
            let reply = self
                .answer(exercise, view, &case.input)
                .with_context(unanswered)?;
            answer = reply
                .map_err(|reason| anyhow!(reason))
                .with_context(unanswered)?;
        }
        if let Some(output) = &case.expected {
            Arc::make_mut(&mut answer).output.clone_from(output);
        }
        Ok(answer)
    }

    /// A digest of the answer to every case.
    pub fn digest_of_answers(&self) -> Result<String> {
        let mut digests = Vec::new();
        for (index, exercise) in self.assignment.exercises.iter().enumerate() {
            for check in &exercise.checks {
                for &case in &check.cases {
                    let answer = self.expected(index, &check.views[0], &exercise.cases[case])?;
                    digests.push(answer.digest());
                }
            }
        }
        Ok(digest(digests))
    }

    /// The reference's reply to any input, remembered for the next time.
    pub fn answer(&self, exercise: usize, view: &View, input: &Input) -> Result<Reply> {
        let mut question = Question {
            exercise,
            driver: Vec::new(),
            input: input.clone(),
        };
        // Only the solution is run through a driver.
        if self.assignment.exercises[exercise].reference.is_none() {
            question.driver.clone_from(&view.driver);
        }
        if let Some(known) = self.remembered().replies.get(&question) {
            return Ok(known.clone());
        }
        let reply = self.run_reference(exercise, view, input)?;
        let mut remembered = self.remembered();
        if remembered.bytes < MOST_REMEMBERED_BYTES {
            let answer_bytes = reply.as_ref().map_or(0, |answer| answer.size());
            remembered.bytes += size_of::<Question>() + input.typed.len() + answer_bytes;
            remembered.replies.insert(question, reply.clone());
        }
        Ok(reply)
    }

    fn remembered(&self) -> MutexGuard<'_, Remembered> {
        self.remembered
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Always a new run.
    pub fn run_reference(&self, exercise: usize, view: &View, input: &Input) -> Result<Reply> {
        match &self.assignment.exercises[exercise].reference {
            Some(Reference::Filter(name)) => run_filter(name, &input.typed),
            Some(Reference::Command(command)) => self.run_command(command, input),
            None => self.run_solution(exercise, view, input),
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

    fn run_solution(&self, exercise: usize, view: &View, input: &Input) -> Result<Reply> {
        let unit = self
            .solution
            .unit(exercise)
            .context("solution/ has no file for this exercise")?;
        let built = self.executables[exercise].get_or_init(|| {
            self.build_solution(exercise, unit)
                .map_err(|error| format!("{error:#}"))
        });
        let executable = built.as_ref().map_err(|reason| anyhow!("{reason}"))?;

        let context = self.context(exercise, unit);
        let mut allowance = self.machine.allowance(unit.language());
        allowance.seconds += EXTRA_SECONDS;
        allowance.output_bytes = MOST_OUTPUT_BYTES;
        let session = &mut Session::new(self.machine);
        let mut run = executable.run(
            &context,
            session,
            view,
            input,
            &Answer::default(),
            allowance,
        )?;
        // Its own data is no part of an answer, even when it saves that again.
        let is_own = |path: &str| executable.own_files.iter().any(|own| own.path == path);
        run.written.retain(|file| !is_own(&file.path));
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
        let unit = own_files::for_reference(&self.context(exercise, unit), unit)?;
        match self.build(exercise, &unit)? {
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
        output: run.output,
        status,
        written: run.written,
        knows_files: true,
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
