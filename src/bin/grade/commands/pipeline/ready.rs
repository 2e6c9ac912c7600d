//! Keeps an assignment that cannot grade from being used.

use anyhow::{Result, bail};

use crate::assignment::{Assignment, Exercise};
use crate::commands::terminal::while_saying;
use crate::grading::{self, Flaw};
use crate::judge::AnswerKey;
use crate::model::{Rubric, ScoreBy};
use crate::report::text;
use crate::report::words::{self, Reader};
use crate::score;

/// Each reason why the assignment cannot grade, in words.
pub fn problems(answer_key: &AnswerKey) -> Result<Vec<String>> {
    let flaws = while_saying("Trying the solution", || grading::flaws(answer_key))?;
    Ok(in_words(flaws, answer_key.assignment))
}

pub fn in_words(flaws: Vec<Flaw>, assignment: &Assignment) -> Vec<String> {
    let mut problems = Vec::new();
    for flaw in flaws {
        let mut problem = words::readiness::flaw(&flaw, assignment);
        if let Flaw::SolutionFails { exercise, findings }
        | Flaw::OtherSolutionFails {
            exercise, findings, ..
        } = flaw
        {
            let Exercise { name, points, .. } = &assignment.exercises[exercise];
            // No fixes were looked for, so its failures have not been merged into errors.
            let rubric = Rubric {
                by: ScoreBy::Tests,
                ..assignment.rubric.clone()
            };
            let result = score::scored(name, *points, *findings, &rubric);
            problem.push('\n');
            problem += &text::exercise(&result, &rubric, Reader::INSTRUCTOR);
        }
        problems.push(problem);
    }
    problems
}

pub fn require(answer_key: &AnswerKey) -> Result<()> {
    let problems = problems(answer_key)?;
    if !problems.is_empty() {
        bail!("the assignment is not ready: {}", problems.join("\n"));
    }
    Ok(())
}
