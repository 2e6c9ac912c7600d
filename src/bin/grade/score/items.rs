//! What there is to decide, grouped so that each thing is decided once for everyone who did it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::item_id::ItemId;
use super::ruling::{Decided, Rulings};
use super::{renames, rubric};
use crate::model::Rubric;
use crate::results::{Decisions, Mistake, Requirement, Results, Ruling, Submission};

/// In the order in which a review shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// An exercise's score that the grader could not settle.
    Doubt,
    /// A submission's notes that ask for a look.
    Notes,
    /// A submission that is late, or may be.
    Late,
    Requirement,
    Mistake,
}

/// What an item is about, by indexes into a submission.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Doubt { exercise: usize },
    Notes,
    Late,
    Mistake { exercise: usize, mistake: usize },
    Requirement { exercise: usize, requirement: usize },
}

pub struct Item {
    pub id: ItemId,
    /// There is at least one.
    pub members: Vec<Member>,
}

/// One of the submissions that an item concerns.
pub struct Member {
    /// An index of the results' submissions.
    pub submission: usize,
    pub subject: Subject,
    pub decided: Decided,
}

impl Member {
    /// The mistake that its item is about, as this submission made it.
    pub fn mistake<'a>(&self, results: &'a Results) -> Option<&'a Mistake> {
        let Subject::Mistake { exercise, mistake } = self.subject else {
            return None;
        };
        let exercises = &results.submissions[self.submission].exercises;
        Some(&exercises[exercise].findings.mistakes[mistake])
    }

    /// The requirement that its item is about, as it stands in this submission.
    pub fn requirement<'a>(&self, results: &'a Results) -> Option<&'a Requirement> {
        let Subject::Requirement {
            exercise,
            requirement,
        } = self.subject
        else {
            return None;
        };
        let exercises = &results.submissions[self.submission].exercises;
        Some(&exercises[exercise].findings.requirements[requirement])
    }
}

impl Item {
    pub fn kind(&self) -> Kind {
        match self.members[0].subject {
            Subject::Doubt { .. } => Kind::Doubt,
            Subject::Notes => Kind::Notes,
            Subject::Late => Kind::Late,
            Subject::Mistake { .. } => Kind::Mistake,
            Subject::Requirement { .. } => Kind::Requirement,
        }
    }

    /// Absent when it is about a whole submission.
    pub fn exercise(&self) -> Option<usize> {
        match self.members[0].subject {
            Subject::Notes | Subject::Late => None,
            Subject::Doubt { exercise }
            | Subject::Mistake { exercise, .. }
            | Subject::Requirement { exercise, .. } => Some(exercise),
        }
    }

    pub fn undecided(&self) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(|member| member.decided.ruling.is_none())
    }

    /// Those whom a ruling on the item is for, whether it is a key or an option: the undecided.
    /// Once there are none, it changes the earlier ruling, and leaves the exceptions to that.
    pub fn to_decide(&self) -> Vec<&Member> {
        let mut members = Vec::from_iter(&self.members);
        if self.is_open() {
            members.retain(|member| member.decided.ruling.is_none());
        } else if !members.iter().all(|member| member.decided.is_exception) {
            members.retain(|member| !member.decided.is_exception);
        }
        members
    }

    /// Whether the score is right with no decision, as it is for a mistake or a broken rule with a cost.
    pub fn is_optional(&self, results: &Results) -> bool {
        let requirement = self.members[0].requirement(results);
        self.kind() == Kind::Mistake
            || requirement.is_some_and(|asked| asked.concern.automatic_cost().is_some())
    }

    /// What is optional is still offered where several submissions lose points for it, since the
    /// handout may be to blame.
    pub fn is_offered(&self, results: &Results) -> bool {
        let loses_points = |member: &&Member| {
            let Subject::Mistake { exercise, mistake } = member.subject else {
                return true;
            };
            let result = &results.submissions[member.submission].exercises[exercise];
            rubric::is_worth_waiving(
                &result.findings,
                mistake,
                result.max_points,
                &results.rubric,
            )
        };
        !self.is_optional(results) || self.members.iter().filter(loses_points).count() > 1
    }

    pub fn is_open(&self) -> bool {
        self.undecided().next().is_some()
    }
}

/// What needs a person comes first, and within each kind the largest groups do.
pub fn items(results: &Results, decisions: &Decisions) -> Vec<Item> {
    let decisions = &renames::followed(decisions, results);
    let mut by_id: BTreeMap<String, Item> = BTreeMap::new();
    for (index, submission) in results.submissions.iter().enumerate() {
        if !submission.counts() {
            continue;
        }
        let rulings = Rulings {
            decisions,
            submission: &submission.id,
            digest: &submission.digest,
        };
        for (id, subject, decided) in subjects(submission, &results.rubric, &rulings) {
            // A score that the instructor set leaves nothing in doubt.
            let is_doubt = matches!(subject, Subject::Doubt { .. } | Subject::Notes);
            if is_doubt && decided.ruling.is_none() && !submission.needs_review {
                continue;
            }
            // Nor does it leave anything to take off for being late.
            if subject == Subject::Late && submission.has_set_total() {
                continue;
            }
            let item = by_id.entry(id.current.clone()).or_insert(Item {
                id,
                members: Vec::new(),
            });
            item.members.push(Member {
                submission: index,
                subject,
                decided,
            });
        }
    }
    let mut items: Vec<Item> = by_id.into_values().collect();
    items.sort_by_key(|item| {
        let first = &item.members[0];
        (
            item.kind(),
            Reverse(item.members.len()),
            item.exercise(),
            first.submission,
            first.subject,
        )
    });
    items
}

/// Everything in a submission that can be decided, with what has been. A score that a review set
/// stays among them when its doubt is gone, so that it can be taken back.
fn subjects(
    submission: &Submission,
    rubric: &Rubric,
    rulings: &Rulings,
) -> Vec<(ItemId, Subject, Decided)> {
    let sets_score =
        |decided: &Decided| decided.ruling.is_some_and(|ruling| ruling != Ruling::Keep);
    let mut subjects = Vec::new();
    let decided = rulings.on_notes(submission);
    if submission.has_notes_for_review() || sets_score(&decided) {
        subjects.push((ItemId::of_notes(submission), Subject::Notes, decided));
    }
    if let Some(id) = ItemId::of_lateness(submission) {
        let decided = rulings.on(&id);
        subjects.push((id, Subject::Late, decided));
    }
    for (exercise, result) in submission.exercises.iter().enumerate() {
        let decided = rulings.on_score(result, rubric);
        let is_open = !rubric::open_doubts(&result.findings, result.max_points, rubric).is_empty();
        let was_asked =
            decided.ruling.is_some() && !rubric::doubts(&result.findings, rubric).is_empty();
        if is_open || was_asked || sets_score(&decided) {
            let id = ItemId::of_doubts(result, rubric);
            subjects.push((id, Subject::Doubt { exercise }, decided));
        }
        for (mistake, found) in result.findings.mistakes.iter().enumerate() {
            let id = ItemId::of_mistake(&result.name, found);
            let decided = rulings.on(&id);
            subjects.push((id, Subject::Mistake { exercise, mistake }, decided));
        }
        for (requirement, asked) in result.findings.requirements.iter().enumerate() {
            let id = ItemId::of_requirement(&result.name, asked);
            let decided = rulings.on(&id);
            let subject = Subject::Requirement {
                exercise,
                requirement,
            };
            subjects.push((id, subject, decided));
        }
    }
    subjects
}
