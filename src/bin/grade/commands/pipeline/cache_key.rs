//! The keys of the cache. A key is a digest of all that findings depend on, so an entry is never
//! out of date: after any change, it is simply not found.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::tools::start_machine;
use crate::assignment::{Assignment, Reference};
use crate::execute::{Options, Tool};
use crate::intake::Plan;
use crate::judge::{AnswerKey, Solution};
use crate::text::digest;

/// Whether any key could cover all that an assignment's findings depend on. A judge or an interactor
/// runs unconfined, and may read any file at all.
pub fn can_be_cached(assignment: &Assignment) -> bool {
    let mut exercises = assignment.exercises.iter();
    exercises.all(|exercise| exercise.validator.is_none())
}

/// The key of one submission's findings. `shared_inputs` comes from `shared_inputs_digest`.
pub fn cache_key(
    shared_inputs: &str,
    plan: &Plan,
    languages: &BTreeSet<&str>,
    tools: &BTreeMap<String, Tool>,
) -> String {
    let mut parts = vec![shared_inputs.to_owned(), plan.identity()];
    parts.extend(
        languages
            .iter()
            .map(|&language| tools[language].installation()),
    );
    digest(parts)
}

/// A digest of what is the same for the whole class: the grader, the assignment and the options.
pub fn shared_inputs_digest(
    assignment: &Assignment,
    solution: &Solution,
    options: &Options,
) -> Result<String> {
    let mut parts = vec![
        env!("GRADER_FINGERPRINT").to_owned(),
        assignment.files.digest(),
        format!("{:?} {}", options.confinement, options.fresh),
    ];
    // The instructor's own program may lie anywhere, so it is known by its answers.
    let mut references = assignment
        .exercises
        .iter()
        .map(|exercise| &exercise.reference);
    if references.any(|reference| matches!(reference, Some(Reference::Command(_)))) {
        let machine = start_machine(assignment, solution.languages(assignment), options)?;
        parts.push(AnswerKey::new(assignment, &machine, solution).digest_of_answers()?);
    }
    Ok(digest(parts))
}
