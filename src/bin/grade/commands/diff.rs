//! `grade diff`: output that someone captured, against the reference's.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::options::AssignmentChoice;
use super::pipeline::{options_for_one, start_machine};
use super::terminal::say;
use crate::assignment::{Assignment, Exercise, Expect};
use crate::execute::Confinement;
use crate::judge::{self, AnswerKey, Solution};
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
        let assignment = self.assignment.load()?;
        let (exercise_name, case_name) = self.case.split_once('/').unwrap_or((&self.case, ""));
        let index = find_exercise(&assignment, exercise_name)?;
        let exercise = &assignment.exercises[index];
        let case = find_case(exercise, case_name)?;
        let actual = read_text(&self.file)?;

        // Only the instructor's own code runs here, so it needs no sandbox.
        let options = options_for_one(Confinement::None, Vec::new());
        let solution = Solution::new(&assignment);
        let machine = start_machine(&assignment, solution.languages(&assignment), &options)?;
        let answer_key = AnswerKey::new(&assignment, &machine, &solution);
        let view = &exercise.check_of(case).views[0];
        let expected = &answer_key
            .expected(index, view, &exercise.cases[case])?
            .output;

        match judge::difference(Expect::Output, &exercise.compare, expected, &actual) {
            Some(at) => {
                say(&text::diff(&Diff::new(expected, &actual, at), "The output"));
                Ok(false)
            }
            None => {
                say("The output agrees with the reference.\n");
                Ok(true)
            }
        }
    }
}

fn find_exercise(assignment: &Assignment, name: &str) -> Result<usize> {
    let exercises = &assignment.exercises;
    let Some(index) = exercises.iter().position(|exercise| exercise.name == name) else {
        let names = list(exercises.iter().map(|exercise| &exercise.name), 20);
        bail!("there is no exercise `{name}`; there are: {names}");
    };
    if exercises[index].referee.is_some() {
        bail!("{name} has no one right output, since it is refereed: use `grade check`");
    }
    Ok(index)
}

fn find_case(exercise: &Exercise, name: &str) -> Result<usize> {
    let stem = name.trim_end_matches(".in");
    exercise
        .cases
        .iter()
        .position(|case| case.name == stem)
        .with_context(|| {
            let names = list(exercise.cases.iter().map(|case| &case.name), 100);
            format!("{} has no case `{name}`; there are: {names}", exercise.name)
        })
}

/// A file, or standard input for `-`.
fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        io::stdin()
            .read_to_end(&mut bytes)
            .context("cannot read standard input")?;
    } else {
        bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(decode(&bytes).0)
}
