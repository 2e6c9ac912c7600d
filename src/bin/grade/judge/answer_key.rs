//! The expected output for an input. It comes from the case's own file, or else from the
//! exercise's reference: a filter, a program of the instructor's, or the solution.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail};

use super::build::{Built, build};
use super::run::Run;
use super::solution::Solution;
use crate::assignment::{Assignment, Case, Reference, View};
use crate::execute::{CompileFailure, Ending, Exit, Machine, Program, Session};
use crate::text::{clip, decode_output, digest};

/// What the reference prints, or why it refuses the input.
pub type Answer = Result<Arc<str>, String>;

/// Shrinking asks about many inputs, and a class of any size must not fill the memory with them.
const MOST_REMEMBERED_BYTES: usize = 32 << 20;
/// The instructor's own solution need not be quick or brief.
const EXTRA_SECONDS: f64 = 30.0;
const MOST_OUTPUT_BYTES: u64 = 64 << 20;

/// It is shared by all the threads that grade a class.
pub struct AnswerKey<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub solution: &'a Solution,
    /// The solution of each exercise, built when it is first needed.
    programs: Vec<OnceLock<Result<Program, String>>>,
    remembered: Mutex<Remembered>,
}

#[derive(Default)]
struct Remembered {
    answers: HashMap<String, Answer>,
    bytes: usize,
}

impl<'a> AnswerKey<'a> {
    pub fn new(assignment: &'a Assignment, machine: &'a Machine, solution: &'a Solution) -> Self {
        Self {
            assignment,
            machine,
            solution,
            programs: assignment
                .exercises
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
            remembered: Mutex::default(),
        }
    }

    /// A case that the reference cannot answer is a fault in the assignment, and so an error.
    pub fn expected(&self, exercise: usize, view: &View, case: &Case) -> Result<Arc<str>> {
        if let Some(expected) = &case.expected {
            return Ok(expected.as_str().into());
        }
        let name = &self.assignment.exercises[exercise].name;
        let unanswered = || format!("the reference gives no answer to {name}/{}", case.name);
        let answer = self
            .answer(exercise, view, &case.input)
            .with_context(unanswered)?;
        answer
            .map_err(|reason| anyhow!(reason))
            .with_context(unanswered)
    }

    /// A digest of the expected output of every case.
    pub fn digest_of_answers(&self) -> Result<String> {
        let mut outputs = Vec::new();
        for (index, exercise) in self.assignment.exercises.iter().enumerate() {
            for check in &exercise.checks {
                for &case in &check.cases {
                    outputs.push(self.expected(index, &check.views[0], &exercise.cases[case])?);
                }
            }
        }
        Ok(digest(outputs.iter().map(|output| output.as_bytes())))
    }

    /// The reference's answer to any input, remembered for the next time.
    pub fn answer(&self, exercise: usize, view: &View, input: &str) -> Result<Answer> {
        // Only the solution is run through a driver.
        let mut driver = String::new();
        if self.assignment.exercises[exercise].reference.is_none() {
            driver = view.driver.join("\0");
        }
        let key = digest([&exercise.to_string(), &driver, input]);
        if let Some(known) = self.remembered().answers.get(&key) {
            return Ok(known.clone());
        }
        let answer = self.run_reference(exercise, view, input)?;
        let mut remembered = self.remembered();
        if remembered.bytes < MOST_REMEMBERED_BYTES {
            remembered.bytes += 3 * key.len() + answer.as_ref().map_or(0, |output| output.len());
            remembered.answers.insert(key, answer.clone());
        }
        Ok(answer)
    }

    fn remembered(&self) -> MutexGuard<'_, Remembered> {
        self.remembered
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Always a new run.
    pub fn run_reference(&self, exercise: usize, view: &View, input: &str) -> Result<Answer> {
        let run = match &self.assignment.exercises[exercise].reference {
            Some(Reference::Filter(name)) => run_filter(name, input)?,
            Some(Reference::Command(command)) => {
                let home = self.assignment.folder.as_deref().unwrap_or(Path::new("."));
                let finished = self.machine.run_trusted(command, home, input)?;
                Run::without_dialogue(decode_output(&finished.output), finished.ending)
            }
            None => {
                let program = self.solution_program(exercise)?;
                let mut allowance = self.machine.allowance(&program.build.language);
                allowance.seconds += EXTRA_SECONDS;
                allowance.output_bytes = MOST_OUTPUT_BYTES;
                Run::of(
                    &mut Session::new(self.machine),
                    program,
                    view,
                    input,
                    allowance,
                )?
            }
        };
        if run.is_clean() {
            return Ok(Ok(run.output.into()));
        }
        let errors = clip(run.ending.errors.trim(), 600);
        Ok(Err(format!("it ends with {:?}: {errors}", run.ending.exit)))
    }

    fn solution_program(&self, exercise: usize) -> Result<&Program> {
        let built = self.programs[exercise].get_or_init(|| {
            self.build_solution(exercise)
                .map_err(|error| format!("{error:#}"))
        });
        built.as_ref().map_err(|reason| anyhow!("{reason}"))
    }

    fn build_solution(&self, exercise: usize) -> Result<Program> {
        let unit = self
            .solution
            .unit(exercise)
            .context("solution/ has no file for this exercise")?;
        match build(self.machine, unit)? {
            Built::Program(program) => Ok(program),
            Built::Failed(CompileFailure::Rejected(message)) => {
                bail!("the model solution does not compile:\n{message}")
            }
            Built::Failed(CompileFailure::PastLimit(_)) => {
                bail!("the model solution takes too much time, memory or disk to compile")
            }
        }
    }
}

/// The filter's own code runs inside `grade`, so a stale or missing binary cannot set a grade.
fn run_filter(name: &str, input: &str) -> Result<Run> {
    let mut filters = answer_key::filters::ALL.into_iter();
    let filter = filters
        .find(|filter| filter.name == name)
        .context("no such filter")?;
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let all_good = filter.run(input.as_bytes(), &mut output, &mut errors)?;
    let ending = Ending {
        exit: Exit::Code(if all_good { 0 } else { 1 }),
        errors: decode_output(&errors),
    };
    Ok(Run::without_dialogue(decode_output(&output), ending))
}
