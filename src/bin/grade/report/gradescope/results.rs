//! The `results.json` that Gradescope reads after its autograder has run.

use serde_json::{Value, json};

use crate::model::{Points, Rubric};
use crate::report::text;
use crate::report::words::{self, Audience, Reader};
use crate::results::{ExerciseResult, Results, Submission};

/// `obstacle` says why the code did not run in the full sandbox, if it did not.
pub fn results(submission: &Submission, results: &Results, obstacle: Option<&str>) -> Value {
    let students = Reader::new(Audience::Students, results);
    let mut tests = Vec::new();
    for exercise in &submission.exercises {
        let mut shown = test(exercise, &results.rubric, students);
        if submission.points.is_some() {
            shown["score"] = json!(exercise.score.points);
            shown["max_score"] = json!(exercise.max_points);
        }
        tests.push(shown);
    }
    if let Some(line) = words::late::penalty(submission, results) {
        tests.push(late_penalty(submission, line));
    }
    let opening = text::opening(submission, results, Audience::Students);
    let policy = words::scores::policy(&results.rubric);
    let confinement = match obstacle {
        None => "The code ran in the full sandbox.".to_owned(),
        Some(obstacle) => format!(
            "Since {obstacle}, the code ran as the user nobody, \
             which can neither read the answers nor write the results."
        ),
    };
    let mut document = json!({
        "output": format!("{opening}\n{policy}\n{confinement}\n"),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    // With no score Gradescope reports that the autograder failed, where a 0 would pass for a
    // grade.
    if let Some(points) = submission.points {
        document["score"] = json!(points);
    }
    document
}

/// The feedback with the hidden cases and the grader's own failures, for standard output, which
/// only staff see. A hidden test would do too, but Gradescope then hides the student's total.
pub fn for_instructor(submission: &Submission, results: &Results) -> String {
    text::feedback(submission, results, Audience::Instructor)
}

/// As a test, so that the scores which Gradescope lists add up to the total.
fn late_penalty(submission: &Submission, line: String) -> Value {
    let mut shown = json!({
        "name": "Late penalty",
        "output": line,
        "output_format": "text",
        "visibility": "visible",
    });
    if submission.late_penalty > Points::ZERO {
        shown["status"] = json!("failed");
        shown["score"] = json!(-submission.late_penalty.as_f64());
        shown["max_score"] = json!(0);
    }
    shown
}

/// An exercise, as what Gradescope calls a test.
fn test(exercise: &ExerciseResult, rubric: &Rubric, reader: Reader) -> Value {
    let has_full_points = exercise.score.points == Some(exercise.max_points);
    json!({
        "name": exercise.name,
        "status": if has_full_points { "passed" } else { "failed" },
        "output": text::exercise(exercise, rubric, reader),
        "output_format": "text",
        "visibility": "visible",
    })
}
