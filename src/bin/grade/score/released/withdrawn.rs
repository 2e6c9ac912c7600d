//! Keeps the decisions about `unchecked` requirements that an assignment no longer has.
//!
//! Homework 2 had three in release 0.1, where it has a rule. A cost or a comment that was given
//! for one must not vanish in a regrade, so the requirement comes back for those whom it concerns.

use crate::model::Points;
use crate::results::{Concern, Decision, Decisions, ExerciseResult, Requirement, Ruling};
use crate::text::short_digest;

/// `submission` is the id of the exercise's submission, and `digest` is that of its code.
pub fn restore_withdrawn(
    exercise: &mut ExerciseResult,
    decisions: &Decisions,
    submission: &str,
    digest: &str,
) {
    let requirements = &mut exercise.findings.requirements;
    requirements.retain(|requirement| !matches!(requirement.concern, Concern::Withdrawn(_)));
    if !exercise.findings.ran() {
        return;
    }
    for decision in &decisions.decisions {
        let Some(digest_then) = decision.submissions.get(submission) else {
            continue;
        };
        let Some(text) = requirement_text(decision, &exercise.name) else {
            continue;
        };
        // That other code met it is of no interest, but a cost for other code is raised again.
        let has_cost = matches!(decision.ruling, Some(Ruling::Points(cost)) if cost > Points::ZERO);
        let requirements = &mut exercise.findings.requirements;
        if (digest_then == digest || has_cost) && !has_text(requirements, text) {
            requirements.push(Requirement::new(Concern::Withdrawn(text.to_owned())));
        }
    }
}

/// A requirement's id is a digest of its text, which its decision quotes. No other item's is.
fn requirement_text<'a>(decision: &'a Decision, exercise: &str) -> Option<&'a str> {
    let text = decision.about.strip_prefix(exercise)?.strip_prefix(": ")?;
    (short_digest([exercise, text]) == decision.item).then_some(text)
}

fn has_text(requirements: &[Requirement], wanted: &str) -> bool {
    requirements
        .iter()
        .any(|requirement| match &requirement.concern {
            Concern::Unchecked(text) | Concern::Withdrawn(text) => text == wanted,
            _ => false,
        })
}
