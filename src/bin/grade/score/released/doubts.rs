//! What release 0.1's decisions about a doubtful score were about.
//!
//! Their ids are digests of doubts and mistakes that a regrade may no longer find. Each also quotes
//! its exercise and its doubts, and is recognised by those.

use std::collections::BTreeSet;

use super::ids::fingerprint;
use crate::results::{Decision, Doubt, ExerciseResult, Status};

/// Parts of the sentences for the doubts that went with mercy points.
const WITH_MERCY: [&str; 5] = [
    "It gives no answer to any input: a slip",
    "It gives one answer to everything: a slip",
    "It is right only where the handout gives the answer",
    "errors: with one fewer, it would score by deduction.",
    "It finishes no game: a slip",
];

/// Parts of the sentences for all the other doubts.
const OTHERS: [&str; 13] = [
    "It may be in a file that was not graded: ",
    "Another copy, ",
    "different copies: is this one submission?",
    "Every answer is wrong, though they vary: ",
    ", and were counted as one error.",
    "Output cannot tell whether these errors have one cause",
    "These errors may hide another, in: ",
    "It does not fit the model solution's ",
    "It works better with the model solution's ",
    "It seems to lose track of the position, ",
    "It may have lost track of the position, ",
    "The referee could not follow the dialogue: ",
    "It was too slow for every line to be played, ",
];

pub fn is_about_score(decision: &Decision, exercise: &str) -> bool {
    let Some(doubts) = decision.about.strip_prefix(&format!("{exercise}: ")) else {
        return false;
    };
    let mut parts = WITH_MERCY.iter().chain(&OTHERS);
    parts.any(|part| doubts.contains(part))
}

/// Whether an exercise is still scored as it was when this decision accepted its score: with mercy
/// points, or for as many errors. `status` is what it has now.
pub fn is_scored_as_accepted(
    decision: &Decision,
    exercise: &ExerciseResult,
    status: Status,
) -> bool {
    if !is_about_score(decision, &exercise.name) {
        return false;
    }
    if WITH_MERCY.iter().any(|part| decision.about.contains(part)) {
        return status == Status::Mercy;
    }
    let findings = &exercise.findings;
    let mut former = BTreeSet::new();
    for mistake in &findings.mistakes {
        if mistake.former_fingerprints.is_empty() {
            former.insert(fingerprint(&exercise.name, mistake));
        }
        former.extend(mistake.former_fingerprints.iter().cloned());
    }
    let is_counted = !findings.no_solution && !findings.doubts.contains(&Doubt::NoFixFound);
    is_counted && former.len() == findings.mistakes.len()
}
