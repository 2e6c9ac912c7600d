//! Keeps an assignment that cannot grade from being used.

use anyhow::{Result, bail};

use crate::assignment::{Assignment, Exercise};
use crate::judge::{self, AnswerKey, Flaw};
use crate::report::text;
use crate::report::words::{self, Reader};
use crate::score;

/// Each reason why the assignment cannot grade, in words.
pub fn problems(answer_key: &AnswerKey) -> Result<Vec<String>> {
    Ok(in_words(judge::flaws(answer_key)?, answer_key.assignment))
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
            let result = score::scored(name, *points, *findings, &assignment.rubric);
            problem.push('\n');
            problem += &text::exercise(&result, &assignment.rubric, Reader::INSTRUCTOR);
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
