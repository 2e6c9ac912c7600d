//! Looks up what has been decided about one item for one submission.
//!
//! A decision about a mistake or a requirement is found by its id. One about a score holds for the
//! same code whatever a regrade finds in it, unless it only accepted a score that has now changed.

use super::item_id::ItemId;
use super::{released, rubric};
use crate::model::Rubric;
use crate::results::{Decision, Decisions, ExerciseResult, Ruling, Submission};

#[derive(Default)]
pub struct Decided {
    /// The latest ruling on the code as it is now.
    pub ruling: Option<Ruling>,
    /// The id under which that ruling is stored.
    pub stored_as: String,
    /// Who made that ruling.
    pub by: Option<String>,
    /// That ruling was made for this submission as an exception.
    pub is_exception: bool,
    pub comments: Vec<String>,
    /// The only rulings are for code that has changed since.
    pub is_stale: bool,
}

/// The decisions, as they apply to one version of one submission.
pub struct Rulings<'a> {
    pub decisions: &'a Decisions,
    pub submission: &'a str,
    pub digest: &'a str,
}

impl Rulings<'_> {
    /// The decisions that were made about this very code, oldest first.
    pub fn for_this_code(&self) -> impl DoubleEndedIterator<Item = &Decision> {
        self.decisions.decisions.iter().filter(|decision| {
            let digest_then = decision.submissions.get(self.submission);
            digest_then.is_some_and(|digest| digest == self.digest)
        })
    }

    pub fn on(&self, item: &ItemId) -> Decided {
        self.gather(item, |_| false)
    }

    /// About an exercise's score.
    pub fn on_score(&self, exercise: &ExerciseResult, rubric: &Rubric) -> Decided {
        let id = ItemId::of_doubts(exercise, rubric);
        let mut decided = self.gather(&id, |decision| is_about_score(decision, &exercise.name));
        if self.lapsed_acceptance(exercise, rubric).is_some() {
            decided.ruling = None;
        }
        decided
    }

    /// The latest ruling on a score that is in doubt, if that accepted another score.
    pub fn lapsed_acceptance(
        &self,
        exercise: &ExerciseResult,
        rubric: &Rubric,
    ) -> Option<&Decision> {
        let id = ItemId::of_doubts(exercise, rubric);
        let latest = self.for_this_code().rfind(|decision| {
            decision.ruling.is_some()
                && (id.is(&decision.item) || is_about_score(decision, &exercise.name))
        })?;
        let score = rubric::score(&exercise.findings, exercise.max_points, rubric);
        let holds = latest.ruling != Some(Ruling::Keep)
            || id.is(&latest.item)
            || !score.needs_review
            || released::is_scored_as_accepted(latest, exercise, score.status);
        (!holds).then_some(latest)
    }

    /// About the submission as a whole. Accepting some notes does not accept others.
    pub fn on_notes(&self, submission: &Submission) -> Decided {
        let id = ItemId::of_notes(submission);
        let mut decided = self.gather(&id, |decision| is_about_notes(decision, submission));
        let sets_total = matches!(decided.ruling, Some(Ruling::Points(_)));
        if !sets_total && !id.is(&decided.stored_as) {
            decided.ruling = None;
        }
        decided
    }

    /// `is_about_it` finds the decisions that are stored under other ids than the item's.
    fn gather(&self, item: &ItemId, is_about_it: impl Fn(&Decision) -> bool) -> Decided {
        let mut decided = Decided::default();
        let mut ruled_on_other_code = false;
        for decision in &self.decisions.decisions {
            let Some(digest_then) = decision.submissions.get(self.submission) else {
                continue;
            };
            let has_its_id = item.is(&decision.item);
            if !has_its_id && !is_about_it(decision) {
                continue;
            }
            if digest_then == self.digest {
                if decision.ruling.is_some() {
                    decided.ruling = decision.ruling;
                    decided.stored_as.clone_from(&decision.item);
                    decided.by.clone_from(&decision.by);
                    decided.is_exception = decision.only;
                }
                decided.comments.extend(decision.comment.clone());
            } else if let Some(ruling) = decision.ruling {
                ruled_on_other_code |= has_its_id || ruling != Ruling::Keep;
            }
        }
        decided.is_stale = ruled_on_other_code && decided.ruling.is_none();
        decided
    }
}

pub fn is_about_score(decision: &Decision, exercise: &str) -> bool {
    decision.score_of.as_deref() == Some(exercise) || released::is_about_score(decision, exercise)
}

/// In every release, the title of such an item starts with the submission's id.
pub fn is_about_notes(decision: &Decision, submission: &Submission) -> bool {
    // The titles of all other items start with an exercise's name, which may be the same.
    let mut exercises = submission.exercises.iter();
    let is_ambiguous = exercises.any(|exercise| exercise.name == submission.id);
    decision.score_of.as_deref() == Some(Decision::WHOLE_SUBMISSION)
        || (!is_ambiguous && decision.about.starts_with(&format!("{}: ", submission.id)))
}
