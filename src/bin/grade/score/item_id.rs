//! The ids by which decisions name what they are about.
//!
//! An id is a digest of typed values, so rewording a message never changes it.

use serde::Serialize;

use super::{released, rubric};
use crate::model::Rubric;
use crate::results::{
    Concern, ExerciseResult, LateDoubt, Mistake, Requirement, StaleDecision, Submission,
};
use crate::text::short_digest;

#[derive(Clone, Debug)]
pub struct ItemId {
    /// What is shown, and what a new decision is stored under.
    pub current: String,
    /// What earlier releases called the same thing. Decisions that were stored under these still apply.
    pub former: Vec<String>,
}

impl ItemId {
    pub fn is(&self, id: &str) -> bool {
        self.current == id || self.former.iter().any(|former| former == id)
    }

    /// Whether an id that someone typed is the start of this one.
    pub fn starts_with(&self, start: &str) -> bool {
        self.current.starts_with(start) || self.former.iter().any(|id| id.starts_with(start))
    }

    pub fn of_mistake(exercise: &str, mistake: &Mistake) -> Self {
        let mut former = mistake.former_fingerprints.clone();
        former.push(released::fingerprint(exercise, mistake));
        Self {
            current: mistake.fingerprint.clone(),
            former,
        }
    }

    pub fn of_requirement(exercise: &str, requirement: &Requirement) -> Self {
        let concern = &requirement.concern;
        let current = match concern {
            Concern::Unchecked(text) | Concern::Withdrawn(text) => short_digest([exercise, text]),
            Concern::Ending(ending) => short_digest([exercise, &stored_form(ending), "ending"]),
            Concern::CompileFix { .. } => short_digest([exercise, "", "compile fix"]),
            Concern::Warnings { kind, .. } => {
                short_digest([exercise, &stored_form(kind), "warnings"])
            }
            Concern::Rule { rule, .. } => {
                // A cost for those who break a rule must not fall on those who only may have.
                let group = if concern.is_broken_rule() {
                    "broken"
                } else {
                    "unsure"
                };
                let demand = stored_form(&rule.demand) + rule.within.as_deref().unwrap_or_default();
                short_digest([exercise, &demand, group])
            }
        };
        Self {
            current,
            former: Vec::new(),
        }
    }

    /// Submissions with the same doubts about the same mistakes share one item, in whatever order
    /// those were found.
    pub fn of_doubts(exercise: &ExerciseResult, rubric: &Rubric) -> Self {
        let doubts = rubric::doubts(&exercise.findings, rubric);
        let mut parts = Vec::from_iter(doubts.iter().map(stored_form));
        for mistake in &exercise.findings.mistakes {
            parts.push(mistake.fingerprint.clone());
            // To accept one estimate is not to accept another.
            parts.extend(mistake.lost_cases().map(|cases| cases.to_string()));
        }
        // One score is set for a whole group, so its programs need the same fix and the same worth.
        if let Some(repaired) = &exercise.findings.with_compile_fix {
            let points = rubric::score(repaired, exercise.max_points, rubric).points;
            let fix = exercise
                .findings
                .compile_fix
                .as_ref()
                .map(|found| &found.fix);
            parts.push(stored_form(&(points, fix)));
        }
        parts.sort();
        parts.insert(0, exercise.name.clone());
        let released = released::doubts_id(exercise, &doubts);
        let has_only_sentences = released::has_only_sentences(exercise);
        let mut id = Self::either(short_digest(parts), released, has_only_sentences);
        id.former.extend(exercise.findings.former_doubts_id.clone());
        id
    }

    pub fn of_notes(submission: &Submission) -> Self {
        let notes: Vec<_> = submission.notes_for_review().collect();
        let stale = stored_form(&submission.stale_decisions);
        let current = short_digest([&submission.id, &stored_form(&notes), &stale]);
        let released = released::notes_id(submission);
        let has_only_sentences = released::has_only_note_sentences(submission);
        let mut id = Self::either(current, released, has_only_sentences);
        // Release c832e30 did not count a comment on older code, so its decisions have this id.
        let mut known_then = Vec::from_iter(&submission.stale_decisions);
        known_then.retain(|stale| !matches!(stale, StaleDecision::Comment { .. }));
        if known_then.len() < submission.stale_decisions.len() {
            let parts = [
                &submission.id,
                &stored_form(&notes),
                &stored_form(&known_then),
            ];
            id.former.push(short_digest(parts));
        }
        id
    }

    /// A class that has no times at all is asked about once. No id depends on a file's time, which
    /// copying changes.
    pub fn of_lateness(submission: &Submission) -> Option<Self> {
        let lateness = submission.lateness.as_ref()?;
        let whose = match lateness.doubt {
            Some(LateDoubt::NoTime) => "",
            _ => &submission.id,
        };
        let extension = lateness.is_extended.then_some(lateness.due);
        let facts = stored_form(&(lateness.days, &lateness.doubt, extension));
        Some(Self {
            current: Self::LATE.to_owned() + &short_digest(["/late", whose, &facts]),
            former: Vec::new(),
        })
    }

    /// What every id of a lateness starts with, whatever the days.
    pub const LATE: &str = "late-";

    /// Results that hold only sentences keep their released ids. A regrade gives those again,
    /// beside the current ones, so a decision that is made before it is not lost.
    fn either(current: String, released: Option<String>, has_only_sentences: bool) -> Self {
        match released {
            Some(released) if has_only_sentences => Self {
                current: released,
                former: Vec::new(),
            },
            released => Self {
                current,
                former: Vec::from_iter(released),
            },
        }
    }
}

fn stored_form(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("reasons have no maps, so they always serialize")
}
