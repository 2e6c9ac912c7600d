use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::pipeline::Pipeline;
use super::{SandboxChoice, say};
use crate::assignment::Assignment;
use crate::execute::Machine;
use crate::judge::{Judge, References};
use crate::model::Status;
use crate::report::{Audience, text};
use crate::text::{count, list, printable};

/// Checks an assignment: its settings, that its reference is deterministic, and that its solution is perfect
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
            Ok(assignment) => self.examine(&assignment)?,
            Err(error) if self.folder.exists() => vec![format!("{error:#}")],
            Err(error) => return Err(error),
        };
        problems
            .iter()
            .for_each(|problem| say(&format!("Problem: {}\n", printable(problem.trim_end()))));
        say(if problems.is_empty() {
            "The assignment is ready.\n"
        } else {
            "The assignment is not ready.\n"
        });
        Ok(problems.is_empty())
    }

    fn examine(&self, assignment: &Assignment) -> Result<Vec<String>> {
        for exercise in &assignment.exercises {
            let checks = list(exercise.checks.iter().map(|check| &check.name), 20);
            let how = match exercise.referee {
                Some(_) => "refereed".into(),
                None => format!(
                    "{} in {}: {checks}",
                    count(exercise.cases.len(), "case"),
                    count(exercise.checks.len(), "check")
                ),
            };
            say(&format!(
                "{}: {}; {how}\n",
                exercise.name,
                count(exercise.points, "point")
            ));
        }
        let (pipeline, references) = (
            Pipeline::new(assignment, self.sandbox.confinement()?, Vec::new()),
            References::new(assignment),
        );
        let tools = pipeline.tools(
            references
                .solution
                .graded()
                .map(|source| source.language.as_str()),
        )?;
        let machine = Machine::start(assignment, tools, &pipeline.options)?;
        let judge = Judge {
            assignment,
            machine: &machine,
            references: &references,
        };
        if let Err(error) = judge.all_expected() {
            return Ok(vec![format!("{error:#}")]);
        }
        let mut problems = unsteady_cases(&judge)?;
        say(if problems.is_empty() {
            "The reference gives the same answers each time.\n"
        } else {
            ""
        });
        if assignment.files.below("solution").is_empty() {
            say("There is no solution/, so nothing shows that full marks can be had.\n");
        } else {
            problems.extend(faults_of_the_solution(&judge)?);
        }
        Ok(problems)
    }
}

fn unsteady_cases(judge: &Judge) -> Result<Vec<String>> {
    // A program that is seeded with the time looks steady within one second.
    std::thread::sleep(Duration::from_millis(1100));
    let mut problems = Vec::new();
    for (index, exercise) in judge.assignment.exercises.iter().enumerate() {
        for (number, case) in exercise
            .cases
            .iter()
            .enumerate()
            .filter(|(_, case)| case.expected.is_none())
        {
            let Some(check) = exercise
                .checks
                .iter()
                .find(|check| check.cases.contains(&number))
            else {
                continue;
            };
            let first = judge.expected(index, &check.views[0], case)?;
            for _ in 0..3 {
                if judge
                    .run_reference(index, &check.views[0], &case.input)?
                    .as_ref()
                    != Ok(&first)
                {
                    problems.push(format!(
                        "the reference is not deterministic: its answer to {}/{} changes",
                        exercise.name, case.name
                    ));
                    break;
                }
            }
        }
    }
    Ok(problems)
}

fn faults_of_the_solution(judge: &Judge) -> Result<Vec<String>> {
    let mut exercises = judge.grade(&judge.references.solution)?;
    let mut problems = Vec::new();
    for (index, exercise) in exercises.iter_mut().enumerate() {
        (exercise.status, exercise.points) =
            crate::score::score(exercise, &judge.assignment.rubric);
        exercise.automatic_points = exercise.points;
        if exercise.status != Status::Perfect {
            let feedback = text::exercise(exercise, &judge.assignment.rubric, Audience::Instructor);
            problems.push(format!(
                "the model solution does not get full marks\n{feedback}"
            ));
        } else if !judge.stand_ins_work(index)? {
            problems.push(format!(
                "the model solution of {} is not perfect with the stand-ins in it",
                exercise.name
            ));
        }
    }
    say(if problems.is_empty() {
        "The model solution gets full marks.\n"
    } else {
        ""
    });
    Ok(problems)
}
