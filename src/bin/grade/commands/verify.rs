//! `grade verify`: whether an assignment is ready to grade with.

use std::path::PathBuf;

use anyhow::Result;

use super::options::SandboxChoice;
use super::pipeline::{NotReady, options_for_one, ready, start_machine, with_tests};
use super::terminal::{say, while_saying};
use crate::assignment::{Assignment, Exercise};
use crate::intake::{Plan, Unit, read_one};
use crate::judge::{AnswerKey, Solution};
use crate::report::words;
use crate::text::{count, list, printable, visible};
use crate::{fixes, grading};

/// Checks an assignment's settings, its reference and its solution
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 when all is well, 1 when something is wrong, 2 when it could not be checked.

Example:
  grade verify lab1")]
pub struct Arguments {
    /// A folder with an assignment.toml, or a bundled assignment's name
    folder: PathBuf,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let problems = match Assignment::load(&self.folder) {
            Ok(assignment) => match with_tests(assignment, self.sandbox.confinement()?) {
                Ok(assignment) => self.examine(&assignment)?,
                Err(error) => vec![error.downcast::<NotReady>()?.0],
            },
            Err(error) if self.folder.exists() => vec![format!("{error:#}")],
            Err(error) => return Err(error),
        };
        for problem in &problems {
            say(&format!("Problem: {}\n", printable(problem.trim_end())));
        }
        if problems.is_empty() {
            say("The assignment is ready.\n");
        } else {
            say("The assignment is not ready.\n");
        }
        Ok(problems.is_empty())
    }

    fn examine(&self, assignment: &Assignment) -> Result<Vec<String>> {
        for exercise in &assignment.exercises {
            say(&describe(exercise));
            if let Some(skipped) = exercise.suite.as_ref().and_then(words::suites::skipped) {
                say(&format!("{}\n", visible(&skipped)));
            }
        }
        let solution = Solution::new(assignment);
        let options = options_for_one(self.sandbox.confinement()?, Vec::new());
        let unused = solution.unused_files(assignment);
        if !unused.is_empty() {
            say(&format!(
                "{}\n",
                visible(&words::readiness::unused_files(&unused))
            ));
        }
        let others = other_solutions(assignment)?;
        let mut languages = solution.all_languages();
        for (_name, plan) in &others {
            languages.extend(plan.copies.iter().flatten().map(Unit::language));
        }
        let machine = start_machine(assignment, languages, &options)?;
        let answer_key = AnswerKey::new(assignment, &machine, &solution);
        let mut problems = ready::problems(&answer_key)?;
        if problems.is_empty() {
            say("The reference gives the same answers each time.\n");
            say_what_the_solution_shows(assignment, &solution);
            for (index, exercise) in assignment.exercises.iter().enumerate() {
                if let Some(prompts) = grading::prompts_with_values(&answer_key, index)? {
                    let warning = words::readiness::prompts_with_values(&exercise.name, &prompts);
                    say(&format!("{}\n", visible(&warning)));
                }
                let plant = || fixes::plant_slips(&answer_key, index);
                let planting = while_saying("Planting slips in the solution", plant)?;
                say(&printable(&words::planting::report(
                    &exercise.name,
                    &planting,
                )));
            }
            for (name, plan) in &others {
                let examine = || grading::flaws_of_other_solution(&answer_key, name, plan);
                let flaws = while_saying("Trying another solution", examine)?;
                problems.extend(ready::in_words(flaws, assignment));
            }
        }
        Ok(problems)
    }
}

/// Each solution in `solutions/` by its name, read as if it had been handed in.
fn other_solutions(assignment: &Assignment) -> Result<Vec<(String, Plan)>> {
    let mut plans = Vec::new();
    if let Some(folder) = &assignment.folder {
        for other in assignment.other_solutions() {
            let upload = read_one(&folder.join("solutions").join(&other.name), assignment)?;
            plans.push((other.name, Plan::new(&upload, assignment)));
        }
    }
    Ok(plans)
}

fn describe(exercise: &Exercise) -> String {
    let start = format!("{}: {}", exercise.name, count(exercise.points, "point"));
    if exercise.referee.is_some() {
        return format!("{start}; refereed\n");
    }
    let cases = count(exercise.cases.len(), "case");
    let checks = count(exercise.checks.len(), "check");
    let names = list(exercise.checks.iter().map(|check| &check.name), 20);
    format!("{start}; {cases} in {checks}: {names}\n")
}

fn say_what_the_solution_shows(assignment: &Assignment, solution: &Solution) {
    let mut unsolved = Vec::new();
    for (index, exercise) in assignment.exercises.iter().enumerate() {
        if solution.unit(index).is_none() {
            unsolved.push(&exercise.name);
        }
    }
    if unsolved.is_empty() {
        say("The model solution gets full marks.\n");
    } else {
        let names = list(unsolved, 20);
        say(&format!(
            "solution/ has no program for {names}, so nothing shows that full marks can be had.\n"
        ));
    }
}
