//! Findings, the rubric and the instructor's decisions, turned into points. Nothing here runs anything.

mod items;
pub mod released;
mod roll;
mod rubric;

pub use items::{Item, Kind, items};
pub use roll::{Grade, Row, roll};
pub use rubric::{charged, score};

use crate::model::{
    Decisions, ExerciseResult, Override, Points, Results, Rubric, Ruling, SetScore, Status,
    Student, Submission,
};
use items::{Standing, doubt_id, notes_id, requirement_id, standing};

/// Works out every score afresh, so it can be done again after each decision.
pub fn apply(results: &mut Results, decisions: &Decisions) {
    for submission in &mut results.submissions {
        decide(submission, &results.rubric, &Decisions::default());
        submission.automatic_points = submission.points;
        submission
            .exercises
            .iter_mut()
            .for_each(|exercise| exercise.automatic_points = exercise.points);
        decide(submission, &results.rubric, decisions);
    }
    for student in &mut results.absent {
        let mut latest_first = decisions.scores.iter().rev();
        student.set_score = latest_first
            .find(|score| score.submission.is_none() && is_for(score, student))
            .and_then(as_override);
    }
}

/// How a decision names a student.
pub fn student_key(student: &Student) -> String {
    student.id.clone().unwrap_or_else(|| student.name.clone())
}

fn is_for(score: &SetScore, student: &Student) -> bool {
    score
        .student
        .as_ref()
        .is_some_and(|key| key == &student.name || Some(key) == student.id.as_ref())
}

fn as_override(score: &SetScore) -> Option<Override> {
    Some(Override {
        points: score.points?,
        reason: score.reason.clone(),
    })
}

fn decide(submission: &mut Submission, rubric: &Rubric, decisions: &Decisions) {
    let (id, digest) = (submission.id.clone(), submission.digest.clone());
    let look_up = |item: &str| standing(decisions, item, &id, &digest);
    let fails_to_compile = submission
        .exercises
        .iter()
        .any(|exercise| exercise.status == Status::DoesNotCompile);
    let mut raised = Vec::new();
    for exercise in &mut submission.exercises {
        if decide_exercise(exercise, rubric, &look_up) {
            raised.push(format!(
                "The code has changed since a decision about {}, which no longer applies",
                exercise.name
            ));
        }
        if rubric.compile_failure_zeroes_all && fails_to_compile && exercise.set_points.is_none() {
            exercise.points = Some(Points::ZERO);
        }
    }
    set_scores(submission, decisions, &mut raised);
    let earlier = std::mem::replace(&mut submission.raised_again, raised);
    submission.notes.retain(|note| !earlier.contains(note));
    submission.notes.extend(submission.raised_again.clone());

    let notes = look_up(&notes_id(submission));
    if let Some(Ruling::Points(points)) = notes.ruling {
        let reason = notes
            .comments
            .last()
            .cloned()
            .unwrap_or_else(|| "Set in review".into());
        submission
            .set_score
            .get_or_insert(Override { points, reason });
    }
    submission.comments = notes.comments;
    let earned = submission
        .exercises
        .iter()
        .map(|exercise| exercise.points)
        .sum();
    submission.points = submission
        .set_score
        .as_ref()
        .map(|set| set.points)
        .or(earned);
    let all_set = !submission.students.is_empty()
        && submission.students.iter().all(|it| it.set_score.is_some());
    let is_settled =
        submission.set_score.is_some() || all_set || submission.superseded_by.is_some();
    for exercise in submission.exercises.iter_mut().filter(|_| is_settled) {
        exercise.needs_review = false;
        exercise.review_reasons.clear();
    }
    let has_open_notes = notes.ruling.is_none()
        && !(submission.doubts.is_empty() && submission.raised_again.is_empty());
    submission.needs_review =
        !is_settled && (has_open_notes || submission.exercises.iter().any(|it| it.needs_review));
}

/// True when a decision about it was made for other code, and has not been made again.
fn decide_exercise(
    exercise: &mut ExerciseResult,
    rubric: &Rubric,
    look_up: &dyn Fn(&str) -> Standing,
) -> bool {
    let mut is_stale = false;
    let mut cost = |item: &str, kept: Option<Points>| {
        let standing = look_up(item);
        is_stale |= standing.is_stale;
        let cost = match standing.ruling {
            Some(Ruling::Points(points)) => Some(points),
            Some(Ruling::Waive) => Some(Points::ZERO),
            Some(Ruling::Keep) => kept,
            None => None,
        };
        (cost, standing.comments)
    };
    for error in &mut exercise.errors {
        (error.cost, error.comments) = cost(&error.fingerprint, None);
    }
    exercise.comments.clear();
    for requirement in &mut exercise.requirements {
        let comments;
        (requirement.cost, comments) = cost(
            &requirement_id(&exercise.name, requirement),
            Some(Points::ZERO),
        );
        exercise.comments.extend(comments);
    }
    let doubt = look_up(&doubt_id(exercise, rubric));
    exercise.comments.extend(doubt.comments);
    exercise.set_points = match doubt.ruling {
        Some(Ruling::Points(points)) => Some(points.min(exercise.max_points)),
        Some(Ruling::Waive) => Some(exercise.max_points),
        Some(Ruling::Keep) | None => None,
    };
    (exercise.status, exercise.points) = rubric::score(exercise, rubric);
    exercise.points = exercise.set_points.or(exercise.points);
    exercise.review_reasons = if doubt.ruling.is_none() {
        rubric::doubts(exercise, rubric)
    } else {
        Vec::new()
    };
    exercise.needs_review = !exercise.review_reasons.is_empty() || exercise.points.is_none();
    is_stale || doubt.is_stale
}

fn set_scores(submission: &mut Submission, decisions: &Decisions, raised: &mut Vec<String>) {
    let (id, digest) = (Some(&submission.id), Some(&submission.digest));
    let mut current = |who: &str, concerns: &dyn Fn(&SetScore) -> bool| {
        let score = decisions
            .scores
            .iter()
            .rev()
            .find(|score| concerns(score))?;
        let set = as_override(score)?;
        if score.digest.as_ref() != digest {
            raised.push(format!(
                "The score of {} that was set for {who} ({}) was for other code, and no longer applies",
                set.points, set.reason
            ));
            return None;
        }
        Some(set)
    };
    submission.set_score = current("the team", &|score| {
        score.student.is_none() && score.submission.as_ref() == id
    });
    for student in &mut submission.students {
        let is_here =
            |score: &SetScore| score.submission.is_none() || score.submission.as_ref() == id;
        student.set_score = current(&student.name, &|score| {
            is_here(score) && is_for(score, student)
        });
    }
}
