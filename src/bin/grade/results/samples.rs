//! Small results for unit tests.

use super::class::{ExerciseResult, Results, Score, Status, Submission};
use super::findings::{Attempt, CheckResult, Findings};
use super::fix::Fix;
use super::fix_shown::FixShown;
use super::format::FORMAT;
use super::late::LatePolicy;
use super::mistake::{Difference, Evidence, Mistake, Problem, WrongOutput};
use crate::model::{CheckOutcome, Points, Rubric};

/// A program that fails the first few of its checks, each for a mistake of its own.
pub fn findings(failed: usize, checks: usize) -> Findings {
    let mut findings = Findings::new(Attempt::Ran);
    findings.cases_passed = Some(checks - failed);
    findings.cases_total = Some(checks);
    for number in 0..checks {
        let name = format!("check-{number}");
        let mut outcome = CheckOutcome::Passed;
        if number < failed {
            outcome = CheckOutcome::Failed;
            findings.mistakes.push(mistake(&name));
        }
        findings.checks.push(CheckResult {
            name,
            outcome,
            trivial: false,
            points: None,
            earned: None,
        });
    }
    findings
}

fn mistake(check: &str) -> Mistake {
    let evidence = Evidence {
        input: "2 3\n".into(),
        expected: "Sum: 5\n".into(),
        actual: "Sum: 6\n".into(),
        difference: Some(Difference {
            expected: 5,
            actual: 5,
        }),
        ..Evidence::default()
    };
    let problem = Problem::WrongOutput(WrongOutput::AtLine(1));
    Mistake::new(check, problem, format!("print-of-{check}"), evidence)
}

/// A change to `sum.c`.
pub fn fix(line: usize, before: &str, after: &str) -> Fix {
    Fix {
        file: "sum.c".into(),
        line,
        before: before.into(),
        after: after.into(),
    }
}

/// Due at 23:59 on 5 October 2026 in New York, at 10% a day.
pub fn late_policy() -> LatePolicy {
    LatePolicy {
        due: "2026-10-05T23:59:00-04:00".parse().unwrap(),
        offset_seconds: -4 * 3600,
        is_clock_unknown: false,
        percent_per_day: Points::whole(10),
    }
}

/// Submissions `s0`, `s1` and so on, to one exercise of 10 points. They are all ungraded until
/// they are scored.
pub fn class(findings: Vec<Findings>) -> Results {
    let mut submissions = Vec::new();
    for (number, findings) in findings.into_iter().enumerate() {
        let score = Score {
            status: Status::Ungraded,
            points: None,
            automatic_points: None,
            needs_review: true,
            set_points: None,
            comments: Vec::new(),
        };
        submissions.push(Submission {
            id: format!("s{number}"),
            digest: format!("digest-{number}"),
            exercises: vec![ExerciseResult {
                name: "sum".into(),
                max_points: Points::whole(10),
                score,
                findings,
            }],
            ..Submission::default()
        });
    }
    Results {
        format: FORMAT,
        assignment: "lab".into(),
        title: "Lab 1".into(),
        max_points: Points::whole(10),
        rubric: Rubric::default(),
        fix_shown: FixShown::Line,
        late_work: None,
        sandboxed: true,
        submissions,
        absent: Vec::new(),
        set_aside: Vec::new(),
        similar: Vec::new(),
        unknown_in_decisions: Vec::new(),
    }
}
