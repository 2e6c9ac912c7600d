//! The `results.json` that Gradescope reads after its autograder has run.

use serde_json::{Value, json};

use crate::model::{Attempt, ExerciseResult, Results, Rubric, Submission};
use crate::report::text;
use crate::report::words::{self, Audience, Reader};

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
        let findings = &exercise.findings;
        let has_hidden = findings
            .mistakes
            .iter()
            .any(|mistake| mistake.evidence.hidden);
        let has_fix = findings
            .mistakes
            .iter()
            .any(|mistake| !mistake.fix.is_empty());
        // Only the instructor is told why the grader failed.
        if has_hidden
            || has_fix
            || findings.compile_fix.is_some()
            || matches!(findings.attempt, Attempt::GraderFailed(_))
        {
            let mut hidden = test(exercise, &results.rubric, Reader::INSTRUCTOR);
            let addition = if has_hidden {
                "with its hidden cases"
            } else {
                "for the instructor"
            };
            hidden["name"] = json!(format!("{}, {addition}", exercise.name));
            hidden["visibility"] = json!("hidden");
            hidden["score"] = json!(0);
            hidden["max_score"] = json!(0);
            tests.push(hidden);
        }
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
