//! A file under the wrong name is a missing exercise if it passes all of that one's cases.

use anyhow::Result;

use super::program::ProgramJudge;
use crate::intake::Plan;

/// The plan with such files in their places.
pub fn adopt(judge: &mut ProgramJudge, plan: &Plan) -> Result<Plan> {
    let mut completed = plan.clone();
    let mut adopted = Vec::new();
    for (index, exercise) in judge.answer_key.assignment.exercises.iter().enumerate() {
        // A game has no cases by which it could be known.
        if !plan.copies[index].is_empty() || exercise.cases.is_empty() {
            continue;
        }
        for unit in &plan.strays {
            let path = &unit.sources[0].path;
            if !adopted.contains(&path)
                && judge.cases_passed(index, unit)? == Some(exercise.cases.len())
            {
                adopted.push(path);
                completed.copies[index].push(unit.clone());
                break;
            }
        }
    }
    Ok(completed)
}
