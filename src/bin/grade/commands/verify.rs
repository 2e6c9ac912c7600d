//! `grade verify`: whether an assignment is ready to grade with.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::options::SandboxChoice;
use super::pipeline::{options_for_one, start_machine};
use super::terminal::say;
use crate::assignment::{Assignment, Exercise};
use crate::judge::{self, AnswerKey, Solution};
use crate::report::text;
use crate::report::words::Audience;
use crate::score;
use crate::text::{count, list, printable};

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
            Ok(assignment) => self.examine(&assignment)?,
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
        }
        let solution = Solution::new(assignment);
        let options = options_for_one(self.sandbox.confinement()?, Vec::new());
        let languages = solution
            .plan
            .graded()
            .map(|source| source.language.as_str());
        let machine = start_machine(assignment, languages, &options)?;
        let answer_key = AnswerKey::new(assignment, &machine, &solution);
        if let Err(error) = answer_key.digest_of_answers() {
            return Ok(vec![format!("{error:#}")]);
        }
        let mut problems = varying_answers(&answer_key)?;
        if problems.is_empty() {
            say("The reference gives the same answers each time.\n");
        }
        if assignment.files.below("solution").is_empty() {
            say("There is no solution/, so nothing shows that full marks can be had.\n");
        } else {
            problems.extend(faults_of_the_solution(&answer_key)?);
        }
        Ok(problems)
    }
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

fn varying_answers(answer_key: &AnswerKey) -> Result<Vec<String>> {
    // A program that is seeded with the time looks steady within one second.
    std::thread::sleep(Duration::from_millis(1100));
    let mut problems = Vec::new();
    for (index, exercise) in answer_key.assignment.exercises.iter().enumerate() {
        for (number, case) in exercise.cases.iter().enumerate() {
            if case.expected.is_some() {
                continue;
            }
            let view = &exercise.check_of(number).views[0];
            let first = answer_key.expected(index, view, case)?;
            for _ in 0..3 {
                if answer_key.run_reference(index, view, &case.input)?.as_ref() != Ok(&first) {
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

fn faults_of_the_solution(answer_key: &AnswerKey) -> Result<Vec<String>> {
    let assignment = answer_key.assignment;
    let all_findings = judge::grade(answer_key, &answer_key.solution.plan)?;
    let mut problems = Vec::new();
    for (index, findings) in all_findings.into_iter().enumerate() {
        let Exercise { name, points, .. } = &assignment.exercises[index];
        if !findings.is_clean() {
            let result = score::scored(name, *points, findings, &assignment.rubric);
            let feedback = text::exercise(&result, &assignment.rubric, Audience::Instructor);
            problems.push(format!(
                "the model solution does not get full marks\n{feedback}"
            ));
        } else if !judge::stand_ins_work(answer_key, index)? {
            problems.push(format!(
                "the model solution of {name} fails with the stand-ins in it"
            ));
        }
    }
    if problems.is_empty() {
        say("The model solution gets full marks.\n");
    }
    Ok(problems)
}
