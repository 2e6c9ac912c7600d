//! The rubric itself.

use crate::model::{CheckOutcome, ExerciseResult, Mistake, Points, Rubric, Status};

/// The errors that count: those that no review has waived.
pub fn charged(exercise: &ExerciseResult) -> impl Iterator<Item = &Mistake> {
    exercise.errors.iter().filter(|error| !error.is_waived())
}

pub fn score(exercise: &ExerciseResult, rubric: &Rubric) -> (Status, Option<Points>) {
    let errors = charged(exercise).count();
    let unmet: Points = exercise
        .requirements
        .iter()
        .filter_map(|requirement| requirement.cost)
        .sum();
    match exercise.status {
        Status::Ungraded => (Status::Ungraded, None),
        status if !status.was_run() => (status, Some(Points::ZERO)),
        _ if errors > rubric.errors || (exercise.no_solution && errors > 0) => {
            (Status::Mercy, Some(mercy(exercise, rubric)))
        }
        _ => {
            let lost: Points = charged(exercise)
                .map(|error| error.cost.unwrap_or(rubric.deduction))
                .chain([unmet])
                .sum();
            let status = if errors == 0 && unmet == Points::ZERO {
                Status::Perfect
            } else {
                Status::Errors
            };
            (status, Some(exercise.max_points.minus(lost)))
        }
    }
}

/// All of it when half the checks pass, and half of it when any passes that is not trivial.
fn mercy(exercise: &ExerciseResult, rubric: &Rubric) -> Points {
    let is_waived = |name: &str| {
        exercise
            .errors
            .iter()
            .any(|error| error.check == name && error.is_waived())
    };
    let passed = || {
        exercise
            .checks
            .iter()
            .filter(|check| check.outcome == CheckOutcome::Passed || is_waived(&check.name))
    };
    let earned = match passed().any(|check| !check.trivial) {
        true if 2 * passed().count() >= exercise.checks.len() => rubric.mercy,
        true => rubric.mercy.rescale(Points::whole(2), Points::whole(1)),
        false => Points::ZERO,
    };
    // In an exercise with few points, mercy must not pay better than the deductions would.
    earned.min(
        exercise.max_points.minus(
            charged(exercise)
                .take(rubric.errors.max(1))
                .map(|_| rubric.deduction)
                .sum(),
        ),
    )
}

/// What a person should look at before the exercise's score is final.
pub fn doubts(exercise: &ExerciseResult, rubric: &Rubric) -> Vec<String> {
    let errors = charged(exercise).count();
    if errors == 0 && !exercise.errors.is_empty() {
        return Vec::new();
    }
    let at_cliff = errors == rubric.errors + 1 && !exercise.no_solution;
    let cliff = at_cliff.then(|| {
        format!("It has exactly {errors} errors: with one fewer, it would score by deduction.")
    });
    exercise.doubts.iter().cloned().chain(cliff).collect()
}
