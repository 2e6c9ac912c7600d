//! Statements and their results, as a prompt shows them.

use super::record::{Outcome, Step};
use crate::judge::compare::output::with_final_newline;
use crate::model::Turn;

/// Evidence keeps no dialogue that is much longer than this.
const MOST_TURNS: usize = 36;

/// What a statement printed, and then its value or how it ended.
pub fn result(step: &Step) -> String {
    let printed = with_final_newline(&step.printed);
    let last_line = match &step.outcome {
        Outcome::Returned(value) if !value.is_nothing() => value.shown.clone(),
        Outcome::Raised(exception) => exception.name.clone(),
        Outcome::Exited(status) => format!("<the program ends with status {status}>"),
        Outcome::Missing { name, .. } => format!("<{name} is not defined>"),
        _ => return printed.into_owned(),
    };
    format!("{printed}{last_line}\n")
}

/// The end of a session that has these statements in it.
pub fn transcript(steps: &[Step]) -> Vec<Turn> {
    let mut turns = Vec::new();
    for step in steps {
        for line in step.code.lines() {
            turns.push(Turn::Typed(line.to_owned()));
        }
        let result = result(step);
        if !result.is_empty() {
            turns.push(Turn::Printed(result));
        }
    }
    if turns.len() > MOST_TURNS {
        turns.drain(..turns.len() - MOST_TURNS);
        turns.insert(0, Turn::Printed("<earlier calls are left out>\n".into()));
    }
    turns
}
