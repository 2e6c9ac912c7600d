use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::pipeline::Pipeline;
use super::{AssignmentChoice, say};
use crate::assignment::Expect;
use crate::execute::{Confinement, Machine};
use crate::judge::{self, Judge, References};
use crate::report::diff::Diff;
use crate::report::text;
use crate::text::{decode, list};

/// Compares output that a student captured with the reference's
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 when they agree, 1 when they differ, 2 when they could not be compared.

Example:
  printf 'o\\ni\\n' | java PerfectShuffler > mine.txt
  grade diff perfect-shuffler/handout mine.txt")]
pub struct Arguments {
    /// The case whose input was typed
    #[arg(value_name = "EXERCISE/CASE")]
    case: String,
    /// The captured output, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    assignment: AssignmentChoice,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let assignment = &self.assignment.load()?;
        let (exercise_name, case_name) = self.case.split_once('/').unwrap_or((&self.case, ""));
        let Some(index) = assignment
            .exercises
            .iter()
            .position(|exercise| exercise.name == exercise_name)
        else {
            bail!(
                "there is no exercise `{exercise_name}`; there are: {}",
                list(assignment.exercises.iter().map(|it| &it.name), 20)
            );
        };
        let exercise = &assignment.exercises[index];
        if exercise.referee.is_some() {
            bail!(
                "{exercise_name} has no one right output, since it is refereed: use `grade check`"
            );
        }
        let Some(case) = exercise
            .cases
            .iter()
            .position(|case| case.name == case_name.trim_end_matches(".in"))
        else {
            bail!(
                "{exercise_name} has no case `{case_name}`; there are: {}",
                list(exercise.cases.iter().map(|it| &it.name), 100)
            );
        };
        let mut captured = Vec::new();
        match self.file.to_str() {
            Some("-") => io::stdin().read_to_end(&mut captured),
            _ => {
                std::fs::File::open(&self.file).and_then(|mut file| file.read_to_end(&mut captured))
            }
        }
        .with_context(|| format!("cannot read {}", self.file.display()))?;
        // Only the instructor's own code runs here.
        let (pipeline, references) = (
            Pipeline::new(assignment, Confinement::None, Vec::new()),
            References::new(assignment),
        );
        let machine = Machine::start(
            assignment,
            pipeline.tools(references.languages(assignment))?,
            &pipeline.options,
        )?;
        let check = exercise.check_of(case);
        let judge = Judge {
            assignment,
            machine: &machine,
            references: &references,
        };
        let (expected, actual) = (
            judge.expected(index, &check.views[0], &exercise.cases[case])?,
            decode(&captured).0,
        );
        let difference = judge::difference(Expect::Output, &exercise.compare, &expected, &actual);
        say(
            &difference.map_or("The output agrees with the reference.\n".into(), |at| {
                text::diff(&Diff::new(&expected, &actual, at))
            }),
        );
        Ok(difference.is_none())
    }
}
