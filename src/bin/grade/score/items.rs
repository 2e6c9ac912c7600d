//! What there is to decide, grouped so that each thing is decided once for everyone who did it.

use std::collections::BTreeMap;

use super::rubric;
use crate::model::{Decisions, ExerciseResult, Requirement, Results, Rubric, Ruling, Submission};
use crate::text::short_digest;

/// In the order of a review.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// An exercise's score that output could not settle.
    Doubt,
    /// A submission's notes that ask for a look.
    Notes,
    Mistake,
    Requirement,
}

pub struct Item {
    pub id: String,
    pub kind: Kind,
    pub title: String,
    /// Which exercise of its submissions it is about.
    pub exercise: Option<usize>,
    pub members: Vec<Member>,
}

pub struct Member {
    /// An index of the results' submissions.
    pub submission: usize,
    pub standing: Standing,
}

/// What has been decided about one item for one submission.
#[derive(Default)]
pub struct Standing {
    pub ruling: Option<Ruling>,
    pub comments: Vec<String>,
    /// The only rulings are for code that has changed since.
    pub is_stale: bool,
}

impl Item {
    pub fn undecided(&self) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(|member| member.standing.ruling.is_none())
    }
}

pub fn standing(decisions: &Decisions, item: &str, submission: &str, digest: &str) -> Standing {
    let mut standing = Standing::default();
    for decision in decisions
        .decisions
        .iter()
        .filter(|decision| decision.item == item)
    {
        match decision.submissions.get(submission) {
            Some(then) if then == digest => {
                standing.ruling = decision.ruling.or(standing.ruling);
                standing.comments.extend(decision.comment.clone());
            }
            Some(_) => standing.is_stale |= decision.ruling.is_some(),
            None => {}
        }
    }
    standing.is_stale &= standing.ruling.is_none();
    standing
}

pub fn doubt_id(exercise: &ExerciseResult, rubric: &Rubric) -> String {
    let fingerprints = exercise.errors.iter().map(|error| &error.fingerprint);
    let doubts = rubric::doubts(exercise, rubric);
    short_digest(
        [&exercise.name]
            .into_iter()
            .chain(&doubts)
            .chain(fingerprints),
    )
}

pub fn requirement_id(exercise: &str, requirement: &Requirement) -> String {
    short_digest([exercise, &requirement.text])
}

pub fn notes_id(submission: &Submission) -> String {
    short_digest(
        [&submission.id]
            .into_iter()
            .chain(&submission.doubts)
            .chain(&submission.raised_again),
    )
}

/// Doubtful scores first, then the largest groups.
pub fn items(results: &Results, decisions: &Decisions) -> Vec<Item> {
    let mut items: BTreeMap<String, Item> = BTreeMap::new();
    for (index, submission) in results
        .submissions
        .iter()
        .enumerate()
        .filter(|(_, it)| it.superseded_by.is_none())
    {
        let mut add = |id: String, kind: Kind, exercise: Option<usize>, text: &str| {
            let standing = standing(decisions, &id, &submission.id, &submission.digest);
            // A score that was set by hand leaves nothing in doubt.
            if matches!(kind, Kind::Doubt | Kind::Notes)
                && standing.ruling.is_none()
                && !submission.needs_review
            {
                return;
            }
            let title = format!(
                "{}: {text}",
                exercise.map_or(&submission.id, |it| &submission.exercises[it].name)
            );
            let item = items.entry(id.clone()).or_insert(Item {
                id,
                kind,
                title,
                exercise,
                members: Vec::new(),
            });
            item.members.push(Member {
                submission: index,
                standing,
            });
        };
        let notes = [&submission.doubts[..], &submission.raised_again].concat();
        if !notes.is_empty() {
            add(notes_id(submission), Kind::Notes, None, &notes.join("; "));
        }
        for (number, exercise) in submission.exercises.iter().enumerate() {
            let doubts = rubric::doubts(exercise, &results.rubric);
            if !doubts.is_empty() {
                add(
                    doubt_id(exercise, &results.rubric),
                    Kind::Doubt,
                    Some(number),
                    &doubts.join(" "),
                );
            }
            for error in &exercise.errors {
                // A hidden case's summary is for students, and would not tell one from another.
                let check = if error.hidden {
                    format!(" ({})", error.check)
                } else {
                    String::new()
                };
                add(
                    error.fingerprint.clone(),
                    Kind::Mistake,
                    Some(number),
                    &format!("{}{check}", error.summary),
                );
            }
            for requirement in &exercise.requirements {
                add(
                    requirement_id(&exercise.name, requirement),
                    Kind::Requirement,
                    Some(number),
                    &requirement.text,
                );
            }
        }
    }
    let mut items: Vec<Item> = items.into_values().collect();
    items.sort_by_key(|item| {
        (
            item.kind,
            std::cmp::Reverse(item.members.len()),
            item.exercise,
            item.title.clone(),
        )
    });
    items
}
