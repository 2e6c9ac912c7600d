//! A score in words: what it is, how it came about, and what to do next.

use super::unread;
use crate::model::{CheckOutcome, Points, Rubric, ScoreBy};
use crate::results::{Attempt, Doubt, ExerciseResult, Findings, Mistake, Status, Submission};
use crate::results::{ExerciseNote, Problem};
use crate::text::{count, list};

/// `19`, or a dash for no score.
pub fn points(points: Option<Points>) -> String {
    match points {
        Some(points) => points.to_string(),
        None => "–".into(),
    }
}

/// `19/20`, with the automatic score beside it when a review has changed it.
pub fn out_of(score: Option<Points>, automatic: Option<Points>, most: Points) -> String {
    match score {
        None => "not graded".into(),
        Some(score) if automatic == Some(score) => format!("{score}/{most}"),
        Some(score) => format!("{score}/{most} (automatic score: {})", points(automatic)),
    }
}

/// The rubric, for the end of a report.
pub fn policy(rubric: &Rubric) -> String {
    let deduction = count(rubric.deduction, "point");
    let errors = count(rubric.errors, "error");
    let mercy = count(rubric.mercy, "point");
    let zero = if rubric.compile_failure_zeroes_all {
        "A missing exercise gets 0. If one does not compile, the whole submission gets 0."
    } else {
        "An exercise that is missing or does not compile gets 0."
    };
    let mut zero = zero.to_owned();
    if let Some(cost) = rubric.compile_fix {
        let cost = count(cost, "point");
        zero += &format!(" But if one small change makes it compile, that costs only {cost}.");
    }
    if rubric.by == ScoreBy::Tests {
        return format!("Each test earns its points when it passes. {zero}");
    }
    format!(
        "Each error costs {deduction}, however many inputs show it. An exercise with more than \
         {errors}, or with no working solution, gets at most {mercy}. {zero}"
    )
}

/// The few words beside an exercise's score.
pub fn verdict(exercise: &ExerciseResult, rubric: &Rubric) -> String {
    let findings = &exercise.findings;
    let groups = findings.groups(rubric.by);
    let charged = groups.iter().filter(|group| !group.is_waived()).count();
    let passed = cases_passed(findings);
    let is_in_doubt = !crate::score::open_doubts(findings, exercise.max_points, rubric).is_empty();
    match exercise.score.status {
        _ if findings.unfollowed.is_some() => "the grader could not play it".into(),
        Status::Perfect => format!("no errors; {passed}"),
        Status::Errors if charged == 0 && findings.compile_fix.is_some() => {
            format!("it needed a change to compile; {passed}")
        }
        Status::Errors if charged == 0 => format!("a requirement is not met; {passed}"),
        Status::Mercy if findings.no_solution => passed,
        Status::Errors | Status::Mercy if is_estimate(findings) && is_in_doubt => {
            format!("an estimate; {passed}")
        }
        Status::Errors | Status::Mercy => format!("{}; {passed}", count(charged, "error")),
        Status::DoesNotCompile => "it does not compile, so no case passed".into(),
        Status::Missing => "it was not found, so no case passed".into(),
        Status::Ungraded => "no points were taken off for this".into(),
    }
}

/// Whether the score comes from how much works, since the errors could not be counted.
pub fn is_estimate(findings: &Findings) -> bool {
    findings.doubts.contains(&Doubt::NoFixFound) && !findings.no_solution
}

fn cases_passed(findings: &Findings) -> String {
    if let (Some(passed), Some(total)) = (findings.cases_passed, findings.cases_total) {
        let mut text = format!("{passed} of {} passed", count(total, "case"));
        // Those are the cases of the run that was scored, in which that mistake could not show.
        for mistake in &findings.mistakes {
            if let Problem::InDependency { file } = &mistake.problem {
                text += &format!(" with the instructor's {file} in place of yours");
            }
        }
        return text;
    }
    // Results that release 0.1 stored have only their checks.
    let passed = findings
        .checks
        .iter()
        .filter(|check| check.outcome == CheckOutcome::Passed);
    format!(
        "{} of {} passed",
        passed.count(),
        count(findings.checks.len(), "check")
    )
}

/// Why a score is so much lower than its errors alone would make it.
pub fn mercy(findings: &Findings, rubric: &Rubric) -> String {
    let most = count(rubric.mercy, "point");
    if findings.no_solution {
        format!("The program does not solve the exercise yet, so it gets at most {most}.")
    } else {
        let errors = count(rubric.errors, "error");
        let also = if findings.charged().any(Mistake::is_an_unfixed_part) {
            " A part with no fix counts as several."
        } else {
            ""
        };
        format!("With more than {errors}, an exercise gets at most {most}.{also}")
    }
}

/// The checks that were excused, and what that means for the score.
pub fn untested(checks: &[&str], status: Status, rubric: &Rubric) -> String {
    let effect = if rubric.by == ScoreBy::Tests {
        ", and earned no points"
    } else if status == Status::Mercy {
        // Mercy points go by the checks that passed, so these may have cost some.
        ""
    } else {
        ", and cost nothing"
    };
    let checks = checks.join(", ");
    format!("These could not be tested because of the errors above{effect}: {checks}.")
}

/// Why there was nothing to run.
pub fn attempt(attempt: &Attempt) -> Option<String> {
    Some(match attempt {
        Attempt::Ran => return None,
        Attempt::Missing { file } => {
            format!("No {} was found.", file.as_deref().unwrap_or("program"))
        }
        Attempt::DoesNotCompile(message) | Attempt::GraderFailed(message) => message.clone(),
        Attempt::CompilerPastLimit => {
            "The compiler was stopped, because it took too much time, memory or disk.".into()
        }
        Attempt::CannotOpen(failure) => unread::failure(failure),
    })
}

/// The one thing that a student should do first.
pub fn next_step(submission: &Submission, rubric: &Rubric) -> String {
    let with_status = |status: Status| -> Vec<&str> {
        let exercises = submission.exercises.iter();
        let matching = exercises.filter(|exercise| exercise.score.status == status);
        matching.map(|exercise| exercise.name.as_str()).collect()
    };
    if !with_status(Status::Ungraded).is_empty() {
        return "Some of your work could not be graded automatically. \
                Your instructor will look at it."
            .into();
    }
    for exercise in &submission.exercises {
        for note in &exercise.findings.notes {
            if let ExerciseNote::EmptyFile { path } = note {
                return format!("Next: hand in {path} again, with your program in it.");
            }
        }
        if exercise.score.status != Status::DoesNotCompile
            && exercise.findings.compile_fix.is_none()
        {
            continue;
        }
        let name = &exercise.name;
        return format!("Next: make {name} compile. The compiler's message is below.");
    }
    let missing = with_status(Status::Missing);
    if !missing.is_empty() {
        return format!("Next: check that you handed in {}.", list(missing, 6));
    }
    for exercise in &submission.exercises {
        let groups = exercise.findings.groups(rubric.by);
        if let Some(index) = groups.iter().position(|group| !group.is_waived()) {
            return format!("Next: fix error {} in {}, below.", index + 1, exercise.name);
        }
    }
    if let Some(name) = with_status(Status::Errors).first() {
        return format!("Next: read the requirement that {name} does not meet, below.");
    }
    let mut findings = submission
        .exercises
        .iter()
        .map(|exercise| &exercise.findings);
    if findings
        .clone()
        .any(|findings| !findings.mistakes.is_empty())
    {
        return "The errors below cost you no points.".into();
    }
    if findings
        .clone()
        .any(|findings| findings.unfollowed.is_some())
    {
        return "The grader could not play your game, so your instructor will.".into();
    }
    let total: Option<usize> = findings.clone().map(|findings| findings.cases_total).sum();
    let passed = match total {
        Some(total) => format!("{total} of {} passed.", count(total, "case")),
        None => "Every case passed.".to_owned(),
    };
    if findings.any(|findings| findings.has_unchecked_requirements()) {
        return format!("{passed} Your instructor may still read your code.");
    }
    format!("{passed} There is nothing to fix.")
}
