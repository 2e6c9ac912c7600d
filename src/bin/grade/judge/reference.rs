//! Expected output: from a case's own file, a filter, the instructor's program or the model solution.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};

use super::run::Run;
use super::{Judge, build};
use crate::assignment::{Assignment, Case, Exercise, Reference, View};
use crate::execute::{Exit, Finished, Machine, Program, Session};
use crate::intake::{Plan, Unit, read_solution};
use crate::text::{clip, digest};

/// What the reference prints, or why it refuses the input.
pub type Answer = Result<Arc<str>, String>;

/// Shrinking asks about many inputs, and a class of any size must not fill the memory with them.
const REMEMBERED_BYTES: usize = 32 << 20;

pub struct References {
    pub solution: Plan,
    /// The model solution of each exercise, built when it is first needed.
    programs: Vec<OnceLock<Result<Program, String>>>,
    answers: Mutex<(HashMap<String, Answer>, usize)>,
}

impl References {
    pub fn new(assignment: &Assignment) -> Self {
        Self {
            solution: Plan::new(&read_solution(assignment), assignment),
            programs: assignment
                .exercises
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
            answers: Mutex::default(),
        }
    }

    pub fn model(&self, exercise: usize) -> Option<&Unit> {
        self.solution.copies[exercise].first()
    }

    /// The languages that are needed for expected output.
    pub fn languages<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = &'a str> {
        let runs_model = |it: &Exercise| {
            it.reference.is_none() && it.cases.iter().any(|case| case.expected.is_none())
        };
        let needed =
            (0..self.programs.len()).filter(move |&index| runs_model(&assignment.exercises[index]));
        needed.filter_map(|index| Some(self.model(index)?.language()))
    }

    fn program(&self, machine: &Machine, exercise: usize) -> Result<&Program> {
        let built = self.programs[exercise].get_or_init(|| {
            let unit = self
                .model(exercise)
                .ok_or("solution/ has no file for this exercise")?;
            build(machine, unit)
                .map_err(|error| format!("{error:#}"))?
                .map_err(|message| format!("the model solution does not compile:\n{message}"))
        });
        built.as_ref().map_err(|reason| anyhow!("{reason}"))
    }
}

impl Judge<'_> {
    /// A case that the reference cannot answer is a fault in the assignment.
    pub fn expected(&self, exercise: usize, view: &View, case: &Case) -> Result<Arc<str>> {
        if let Some(expected) = &case.expected {
            return Ok(expected.as_str().into());
        }
        let name = &self.assignment.exercises[exercise].name;
        let answer = self
            .answer(exercise, view, &case.input)
            .and_then(|answer| answer.map_err(|reason| anyhow!(reason)));
        answer.with_context(|| format!("the reference gives no answer to {name}/{}", case.name))
    }

    /// A digest of the expected output of every case. Asking finds a faulty reference before any student does.
    pub fn all_expected(&self) -> Result<String> {
        let mut outputs = Vec::new();
        for (index, exercise) in self.assignment.exercises.iter().enumerate() {
            for (check, &case) in exercise
                .checks
                .iter()
                .flat_map(|check| check.cases.iter().map(move |case| (check, case)))
            {
                outputs.push(self.expected(index, &check.views[0], &exercise.cases[case])?);
            }
        }
        Ok(digest(outputs.iter().map(|output| output.as_bytes())))
    }

    pub(super) fn answer(&self, exercise: usize, view: &View, input: &str) -> Result<Answer> {
        let through = if self.assignment.exercises[exercise].reference.is_none() {
            view.driver.join("\0")
        } else {
            String::new()
        };
        let key = digest([&exercise.to_string(), &through, input]);
        let lock = || {
            self.references
                .answers
                .lock()
                .map_err(|_| anyhow!("another worker crashed"))
        };
        if let Some(known) = lock()?.0.get(&key) {
            return Ok(known.clone());
        }
        let answer = self.run_reference(exercise, view, input)?;
        let (answers, bytes) = &mut *lock()?;
        if *bytes < REMEMBERED_BYTES {
            *bytes += 200 + answer.as_ref().map_or(0, |answer| answer.len());
            answers.insert(key, answer.clone());
        }
        Ok(answer)
    }

    /// Always a new run.
    pub fn run_reference(&self, exercise: usize, view: &View, input: &str) -> Result<Answer> {
        let (output, exit, errors) = match &self.assignment.exercises[exercise].reference {
            // The filters' own code, inside `grade`: a stale or missing binary cannot set a grade.
            Some(Reference::Filter(name)) => {
                let filter = answer_key::filters::ALL
                    .into_iter()
                    .find(|it| it.name == name)
                    .context("no such filter")?;
                let (mut output, mut errors) = (Vec::new(), Vec::new());
                let all_good = filter.run(input.as_bytes(), &mut output, &mut errors)?;
                (
                    String::from_utf8(output)?,
                    Exit::Code((!all_good).into()),
                    String::from_utf8(errors)?,
                )
            }
            Some(Reference::Command(command)) => {
                let home = self.assignment.folder.as_deref().unwrap_or(Path::new("."));
                let Finished { output, ending } = self.machine.run_trusted(command, home, input)?;
                (
                    crate::text::decode_output(&output),
                    ending.exit,
                    ending.errors,
                )
            }
            None => {
                let program = self.references.program(self.machine, exercise)?;
                let mut allowance = self.machine.allowance(&program.build.language);
                (allowance.output_bytes, allowance.seconds) = (64 << 20, 30.0 + allowance.seconds);
                let Run { output, ending, .. } = super::run_on(
                    &mut Session::new(self.machine),
                    program,
                    view,
                    input,
                    allowance,
                )?;
                (output, ending.exit, ending.errors)
            }
        };
        Ok(if exit == Exit::CLEAN {
            Ok(output.into())
        } else {
            Err(format!(
                "it ends with {exit:?}: {}",
                clip(errors.trim(), 600)
            ))
        })
    }
}
