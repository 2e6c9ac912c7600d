//! Applies the instructor's decisions to a class's findings.
//!
//! Every score is worked out afresh each time, so this can be done again after each decision.

use std::collections::BTreeSet;

use super::item_id::ItemId;
use super::ruling::Rulings;
use super::{annotations, lateness, released, renames, rubric, set_scores, unplaced};
use crate::model::{Points, Rubric};
use crate::results::{
    Decisions, ExerciseResult, LatePolicy, Override, Results, Ruling, StaleDecision, Status,
    Submission,
};

pub fn apply(results: &mut Results, decisions: &Decisions) {
    let decisions = &renames::followed(decisions, results);
    let late = results.late_work.as_ref().map(|late| &late.policy);
    for submission in &mut results.submissions {
        // The automatic score is the one that it gets with no decisions at all.
        score_submission(submission, &results.rubric, late, &Decisions::default());
        let automatic = submission.points;
        let automatic_by_exercise: Vec<Option<Points>> = submission
            .exercises
            .iter()
            .map(|exercise| exercise.score.points)
            .collect();

        score_submission(submission, &results.rubric, late, decisions);
        submission.automatic_points = automatic;
        for (exercise, points) in submission.exercises.iter_mut().zip(automatic_by_exercise) {
            exercise.score.automatic_points = points;
        }
    }
    for student in &mut results.absent {
        student.set_score = set_scores::of_absent(student, decisions);
    }
    results.unknown_in_decisions = unplaced::unknown_submissions(results, decisions);
}

fn score_submission(
    submission: &mut Submission,
    rubric: &Rubric,
    late: Option<&LatePolicy>,
    decisions: &Decisions,
) {
    let id = submission.id.clone();
    let digest = submission.digest.clone();
    let rulings = Rulings {
        decisions,
        submission: &id,
        digest: &digest,
    };
    submission.stale_decisions.clear();
    submission.comments.clear();
    for exercise in &mut submission.exercises {
        released::restore_withdrawn(exercise, decisions, &id, &digest);
        let has_stale_ruling = score_exercise(exercise, rubric, &rulings);
        if has_stale_ruling {
            let exercise = exercise.name.clone();
            submission
                .stale_decisions
                .push(StaleDecision::Ruling { exercise });
        }
    }
    if rubric.compile_failure_zeroes_all {
        zero_all_if_one_does_not_compile(&mut submission.exercises);
    }
    set_scores::apply(submission, decisions);
    annotations::apply(submission, decisions);
    let late_penalty = lateness::apply_ruling(submission, late, &rulings);

    let unplaced = unplaced::of_submission(submission, rubric, &rulings);
    submission.stale_decisions.extend(unplaced);

    let on_notes = rulings.on_notes(submission);
    if let Some(Ruling::Points(points)) = on_notes.ruling {
        let reason = on_notes.comments.last().cloned().unwrap_or_default();
        submission
            .set_score
            .get_or_insert(Override { points, reason });
    }
    submission.comments.extend(on_notes.comments);
    add_up(submission, late_penalty);

    // No doubt about such a submission can change anyone's grade.
    if submission.has_set_total() || !submission.counts() {
        submission.needs_review = false;
        for exercise in &mut submission.exercises {
            exercise.score.needs_review = false;
        }
    } else {
        let has_open_notes = submission.has_notes_for_review() && on_notes.ruling.is_none();
        let may_be_late = submission.may_be_late();
        let mut exercises = submission.exercises.iter();
        submission.needs_review =
            has_open_notes || may_be_late || exercises.any(|exercise| exercise.score.needs_review);
    }
}

/// A total that the instructor set takes the place of the penalty and of the team's adjustments.
fn add_up(submission: &mut Submission, late_penalty: Points) {
    submission.unadjusted_points = None;
    if let Some(set) = &submission.set_score {
        submission.points = Some(set.points);
        submission.late_penalty = Points::ZERO;
        return;
    }
    let exercises = submission.exercises.iter();
    let earned: Option<Points> = exercises.map(|exercise| exercise.score.points).sum();
    submission.late_penalty = late_penalty.min(earned.unwrap_or_default());
    submission.points = earned.map(|earned| earned.minus(late_penalty));
    if !submission.annotations.is_empty() {
        submission.unadjusted_points = submission.points;
        submission.points = annotations::adjusted(submission, &[]);
    }
}

fn zero_all_if_one_does_not_compile(exercises: &mut [ExerciseResult]) {
    if exercises
        .iter()
        .all(|exercise| exercise.score.status != Status::DoesNotCompile)
    {
        return;
    }
    for exercise in exercises {
        exercise.score.points = exercise.score.set_points.or(Some(Points::ZERO));
    }
}

/// True when a ruling about it was made for other code, and has not been made again.
fn score_exercise(exercise: &mut ExerciseResult, rubric: &Rubric, rulings: &Rulings) -> bool {
    let mut has_stale_ruling = false;
    let mut costs_taken = BTreeSet::new();
    for mistake in &mut exercise.findings.mistakes {
        let decided = rulings.on(&ItemId::of_mistake(&exercise.name, mistake));
        has_stale_ruling |= decided.is_stale;
        mistake.comments = decided.comments;
        // A cost that was set for one failure is taken once, however many mistakes explain it.
        let is_shared =
            decided.stored_as != mistake.fingerprint && !costs_taken.insert(decided.stored_as);
        mistake.cost = match decided.ruling {
            Some(Ruling::Points(_)) if is_shared => Some(Points::ZERO),
            Some(Ruling::Points(points)) => Some(points),
            Some(Ruling::Waive) => Some(Points::ZERO),
            Some(Ruling::Keep) | None => None,
        };
    }
    let mut comments = Vec::new();
    for requirement in &mut exercise.findings.requirements {
        let decided = rulings.on(&ItemId::of_requirement(&exercise.name, requirement));
        has_stale_ruling |= decided.is_stale;
        comments.extend(decided.comments);
        let automatic = requirement.concern.automatic_cost();
        requirement.cost = match decided.ruling {
            Some(Ruling::Points(points)) => Some(points),
            Some(Ruling::Waive) => Some(Points::ZERO),
            Some(Ruling::Keep) => Some(automatic.unwrap_or(Points::ZERO)),
            None => automatic,
        };
    }
    // The doubts depend on which mistakes are waived, so they come last.
    let on_doubts = rulings.on_score(exercise, rubric);
    comments.extend(on_doubts.comments);

    let mut score = rubric::score(&exercise.findings, exercise.max_points, rubric);
    score.comments = comments;
    score.set_points = match on_doubts.ruling {
        Some(Ruling::Points(points)) => Some(points.min(exercise.max_points)),
        Some(Ruling::Waive) => Some(exercise.max_points),
        Some(Ruling::Keep) | None => None,
    };
    score.points = score.set_points.or(score.points);
    if on_doubts.ruling.is_some() && score.points.is_some() {
        let mut requirements = exercise.findings.requirements.iter();
        score.needs_review = score.set_points.is_none()
            && requirements.any(|requirement| requirement.holds_the_score_back());
    }
    exercise.score = score;
    has_stale_ruling || on_doubts.is_stale
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::{class, findings};
    use crate::results::{Decision, SetScore};
    use crate::score::items::{Kind, items};

    /// A ruling on the first item of a kind, for everyone in it.
    fn rule(results: &Results, decisions: &mut Decisions, kind: Kind, ruling: Ruling) {
        let items = items(results, decisions);
        let item = items.iter().find(|item| item.kind() == kind).unwrap();
        let members = item
            .members
            .iter()
            .map(|member| &results.submissions[member.submission]);
        decisions.decisions.push(Decision {
            item: item.id.current.clone(),
            about: String::new(),
            score_of: None,
            ruling: Some(ruling),
            comment: None,
            submissions: members
                .map(|member| (member.id.clone(), member.digest.clone()))
                .collect(),
            ..Decision::default()
        });
    }

    fn scores(results: &mut Results, decisions: &Decisions) -> Vec<String> {
        apply(results, decisions);
        let mut scores = Vec::new();
        for submission in &results.submissions {
            let review = if submission.needs_review {
                " review"
            } else {
                ""
            };
            scores.push(format!("{}{review}", submission.points.unwrap()));
        }
        scores
    }

    #[test]
    fn one_ruling_covers_everyone_with_the_mistake_and_a_later_one_overrules_it() {
        let mut results = class(vec![findings(1, 9), findings(2, 9), findings(0, 9)]);
        let mut decisions = Decisions::default();
        assert_eq!(scores(&mut results, &decisions), ["9", "8", "10"]);
        rule(&results, &mut decisions, Kind::Mistake, Ruling::Waive);
        assert_eq!(scores(&mut results, &decisions), ["10", "9", "10"]);
        assert_eq!(
            results.submissions[0].automatic_points,
            Some(Points::whole(9))
        );
        rule(
            &results,
            &mut decisions,
            Kind::Mistake,
            Ruling::Points(Points::whole(3)),
        );
        assert_eq!(scores(&mut results, &decisions), ["7", "6", "10"]);
    }

    #[test]
    fn a_ruling_on_code_that_has_changed_is_raised_again() {
        let mut results = class(vec![findings(1, 9)]);
        let mut decisions = Decisions::default();
        rule(&results, &mut decisions, Kind::Mistake, Ruling::Waive);
        results.submissions[0].digest = "changed".into();
        assert_eq!(scores(&mut results, &decisions), ["9 review"]);
    }

    #[test]
    fn a_doubt_is_settled_by_a_ruling_or_by_a_set_score() {
        let mut results = class(vec![findings(4, 9)]);
        assert_eq!(scores(&mut results, &Decisions::default()), ["2 review"]);

        let mut kept = Decisions::default();
        rule(&results, &mut kept, Kind::Doubt, Ruling::Keep);
        assert_eq!(scores(&mut results, &kept), ["2"]);

        let mut set = Decisions::default();
        set.scores.push(SetScore {
            submission: Some(results.submissions[0].id.clone()),
            digest: Some(results.submissions[0].digest.clone()),
            student: None,
            points: Some(Points::whole(6)),
            reason: "Agreed in office hours".into(),
            ..SetScore::default()
        });
        assert_eq!(scores(&mut results, &set), ["6"]);
    }
}
