//! `grade diff`: output that someone captured, against the reference's.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::options::{AssignmentChoice, best_confinement};
use super::pipeline::{options_for_one, start_machine};
use super::terminal::say;
use crate::assignment::{Assignment, Case, Exercise, Validator, View};
use crate::execute::Confinement;
use crate::judge::{AnswerKey, Capture, Captured, Solution};
use crate::model::{Entry, Input};
use crate::report;
use crate::text::{decode, is_readable, list};

const STANDARD_INPUT: &str = "-";

/// Compares output that a student captured with the reference's
#[derive(clap::Args)]
#[command(after_help = "\
FILE may also be a transcript that was pasted from a terminal, with the typed lines in it.

Exit status: 0 when they agree, 1 when they differ, 2 when they could not be compared.

Example:
  printf 'o\\ni\\n' | java PerfectShuffler > mine.txt
  grade diff perfect-shuffler/handout mine.txt
  grade diff perfect-shuffler pasted.txt --input typed.txt")]
pub struct Arguments {
    /// The case whose input was typed, or with --input the exercise alone
    #[arg(value_name = "EXERCISE[/CASE]")]
    case: String,
    /// The captured output, or - for standard input
    file: PathBuf,
    /// A file with the lines that were typed, or - for standard input
    #[arg(long, value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The program printed all of FILE, so never read it as a transcript
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    assignment: AssignmentChoice,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let assignment = self.assignment.load(best_confinement())?;
        let (exercise_name, case_name) = self.case.split_once('/').unwrap_or((&self.case, ""));
        let index = find_exercise(&assignment, exercise_name)?;
        let exercise = &assignment.exercises[index];
        let solution = Solution::new(&assignment);
        let mut languages = solution.languages(&assignment);

        let own_case;
        let mut view = &View::default();
        let case = if let Some(path) = &self.input {
            if !case_name.is_empty() {
                bail!(
                    "give a case or --input, not both: `{exercise_name}` alone goes with --input"
                );
            }
            own_case = self.own_case(path, &assignment)?;
            // The exercise's own cases may all have their answers in files.
            if exercise.reference.is_none()
                && let Some(unit) = solution.unit(index)
            {
                languages.insert(unit.language());
            }
            &own_case
        } else {
            let number = find_case(exercise, case_name)?;
            view = &exercise.check_of(number).views[0];
            &exercise.cases[number]
        };
        let text = read_text(&self.file)?;
        let capture = if self.raw {
            Capture::OutputAlone
        } else {
            Capture::MayBeTranscript
        };

        // Only the instructor's own code runs here, so it needs no sandbox.
        let options = options_for_one(Confinement::None, Vec::new());
        let machine = start_machine(&assignment, languages, &options)?;
        let answer_key = AnswerKey::new(&assignment, &machine, &solution);
        let captured = Captured::judge(&answer_key, index, view, case, &text, capture)?;
        say(&report::captured::report(&case.input, &captured));
        Ok(captured.fault.is_none())
    }

    /// A case made of the lines in a file.
    fn own_case(&self, path: &Path, assignment: &Assignment) -> Result<Case> {
        if path == Path::new(STANDARD_INPUT) && self.file == path {
            bail!("only one of FILE and --input can be standard input: save the other in a file");
        }
        let mut input = Input {
            files: assignment.provided(),
            ..Input::default()
        };
        input.type_file(&read_text(path)?);
        Ok(Case {
            name: "(your input)".into(),
            input,
            ..Case::default()
        })
    }
}

/// An exercise that captured output can be compared for.
fn find_exercise(assignment: &Assignment, name: &str) -> Result<usize> {
    let exercises = &assignment.exercises;
    let Some(index) = exercises.iter().position(|exercise| exercise.name == name) else {
        let names = list(exercises.iter().map(|exercise| &exercise.name), 20);
        bail!("there is no exercise `{name}`; there are: {names}");
    };
    let exercise = &exercises[index];
    if exercise.referee.is_some() {
        bail!("{name} has no one right output, since it is refereed: use `grade check`");
    }
    if matches!(exercise.validator, Some(Validator::Interactor(_))) {
        bail!(
            "{name} has an interactor, which has to talk to the running program: use `grade check`"
        );
    }
    let is_run = |case: &Case| case.input.entry == Entry::Main;
    if exercise.is_called() && !exercise.cases.iter().any(is_run) {
        bail!(
            "{name} is tested by calling its code, which captured output cannot show: \
             use `grade check`"
        );
    }
    Ok(index)
}

fn find_case(exercise: &Exercise, name: &str) -> Result<usize> {
    let stem = name.trim_end_matches(".in").trim_end_matches(".args");
    let Some(number) = exercise.cases.iter().position(|case| case.name == stem) else {
        let names = list(exercise.cases.iter().map(|case| &case.name), 100);
        if name.is_empty() {
            let exercise = &exercise.name;
            bail!("give --input, or name a case as {exercise}/CASE; there are: {names}");
        }
        bail!("{} has no case `{name}`; there are: {names}", exercise.name);
    };
    if exercise.cases[number].input.entry != Entry::Main {
        bail!(
            "the case `{name}` calls the program's code, which captured output cannot show: \
             use `grade check`"
        );
    }
    Ok(number)
}

/// A file, or standard input for `-`.
fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if path == Path::new(STANDARD_INPUT) {
        io::stdin()
            .read_to_end(&mut bytes)
            .context("cannot read standard input")?;
    } else {
        bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    let text = decode(&bytes).0;
    if !is_readable(&text) {
        bail!("{} is not text: save it as UTF-8", path.display());
    }
    Ok(text)
}
