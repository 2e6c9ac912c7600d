//! The rubric itself: from one exercise's findings to its points.

use super::parts::{Basis, PartCost, Reckoner, Reckoning};
use crate::model::{CheckOutcome, Points, Rubric, ScoreBy};
use crate::results::{
    Attempt, Cause, CheckResult, Doubt, ExerciseResult, Findings, Mistake, Score, Status,
};

/// An exercise with the score that its findings earn before any review.
pub fn scored(
    name: &str,
    max_points: Points,
    findings: Findings,
    rubric: &Rubric,
) -> ExerciseResult {
    ExerciseResult {
        name: name.to_owned(),
        max_points,
        score: score(&findings, max_points, rubric),
        findings,
    }
}

/// It takes account of the costs that a review has put on mistakes and requirements.
pub fn score(findings: &Findings, max_points: Points, rubric: &Rubric) -> Score {
    let (status, points) = status_and_points(findings, max_points, rubric);
    let mut requirements = findings.requirements.iter();
    Score {
        status,
        points,
        automatic_points: points,
        needs_review: points.is_none()
            || !open_doubts(findings, max_points, rubric).is_empty()
            || requirements.any(|requirement| requirement.holds_the_score_back()),
        set_points: None,
        comments: Vec::new(),
    }
}

fn status_and_points(
    findings: &Findings,
    max_points: Points,
    rubric: &Rubric,
) -> (Status, Option<Points>) {
    match findings.attempt {
        Attempt::CannotOpen(_) | Attempt::GraderFailed(_) => (Status::Ungraded, None),
        Attempt::Missing { .. } => (Status::Missing, Some(Points::ZERO)),
        Attempt::DoesNotCompile(_) | Attempt::CompilerPastLimit => {
            (Status::DoesNotCompile, Some(Points::ZERO))
        }
        Attempt::Ran if is_estimated(findings) => {
            (Status::Errors, Some(estimate(findings, max_points, rubric)))
        }
        Attempt::Ran if rubric.by == ScoreBy::Tests => after_losing(
            worth_of_failed_checks(findings, max_points, rubric),
            findings,
            max_points,
        ),
        Attempt::Ran => match deductions(findings, max_points, rubric) {
            Some(deductions) => after_losing(deductions.lost(), findings, max_points),
            None => (Status::Mercy, Some(mercy(findings, max_points, rubric))),
        },
    }
}

fn after_losing(
    for_mistakes: Points,
    findings: &Findings,
    max_points: Points,
) -> (Status, Option<Points>) {
    let lost: Points = [for_mistakes, cost_of_requirements(findings)]
        .into_iter()
        .sum();
    let is_perfect = lost == Points::ZERO && findings.charged().count() == 0;
    let status = if is_perfect {
        Status::Perfect
    } else {
        Status::Errors
    };
    (status, Some(max_points.minus(lost)))
}

/// What the errors cost. `None` where the exercise gets mercy points instead.
fn deductions<'f>(
    findings: &'f Findings,
    max_points: Points,
    rubric: &'f Rubric,
) -> Option<Reckoning<'f>> {
    if findings.no_solution && findings.charged().count() > 0 {
        return None;
    }
    let reckoner = Reckoner {
        findings,
        max_points,
        rubric,
    };
    let counted = reckoner.within_limit()?;
    // To count a part as left out must not take away the mercy that its errors would have had.
    let left = max_points
        .minus(cost_of_requirements(findings))
        .minus(counted.lost());
    let is_over_limit = reckoner.as_found().errors() > rubric.errors;
    (!is_over_limit || left > mercy(findings, max_points, rubric)).then_some(counted)
}

/// The parts that cost something other than a deduction for each error.
pub fn costs_of_parts<'f>(exercise: &'f ExerciseResult, rubric: &'f Rubric) -> Vec<PartCost<'f>> {
    let counted = deductions(&exercise.findings, exercise.max_points, rubric);
    counted.map_or(Vec::new(), |counted| counted.parts)
}

/// Whether it has an estimate that release c832e30 stored. Once a review has put a cost on what has
/// no fix, the errors are deducted as usual.
fn is_estimated(findings: &Findings) -> bool {
    let is_open = |mistake: &Mistake| mistake.cause == Cause::Unknown && mistake.cost.is_none();
    findings.estimate.is_some() && findings.mistakes.iter().any(is_open)
}

/// What that release gave: what three errors would leave, times the share of the cases that work.
fn estimate(findings: &Findings, max_points: Points, rubric: &Rubric) -> Points {
    let most = max_points.minus(cost_of_requirements(findings));
    let after_three = most.minus(rubric.deduction.times(rubric.errors.clamp(1, 3)));
    let share = findings.estimate.map_or(Points::ZERO, |share| {
        after_three.shares(share.working, share.total)
    });
    let mercy = mercy(findings, max_points, rubric).min(after_three);
    share.down_to_half().max(mercy)
}

fn cost_of_requirements(findings: &Findings) -> Points {
    let requirements = findings.requirements.iter();
    requirements
        .filter_map(|requirement| requirement.cost)
        .sum()
}

/// Checks with no points of their own share what the others leave. Their shares are added up
/// before rounding, so that two of three cost the same whichever two they are.
fn worth_of_failed_checks(findings: &Findings, max_points: Points, rubric: &Rubric) -> Points {
    let checks = &findings.checks;
    let left_to_share = max_points.minus(checks.iter().filter_map(|check| check.points).sum());
    let sharing = checks.iter().filter(|check| check.points.is_none()).count();
    let mut lost = Vec::new();
    let mut shares_lost = 0;
    for check in checks
        .iter()
        .filter(|check| check.outcome != CheckOutcome::Passed)
    {
        let mistake = findings
            .mistakes
            .iter()
            .find(|mistake| mistake.check == check.name);
        let worth = (check.points).map(|points| points.minus(check.earned.unwrap_or_default()));
        match mistake.and_then(|mistake| mistake.cost).or(worth) {
            Some(points) => lost.push(points),
            None => shares_lost += 1,
        }
    }
    lost.push(left_to_share.shares(shares_lost, sharing));
    // A fault in the file of another exercise belongs to no check.
    for mistake in findings.charged() {
        if checks.iter().all(|check| check.name != mistake.check) {
            lost.push(mistake.cost.unwrap_or(rubric.deduction));
        }
    }
    lost.into_iter().sum()
}

/// The points for an exercise with too many errors, or with no working solution.
///
/// It earns all the mercy points when at least half of its checks pass, and half of them when fewer
/// do. It earns none when only trivial checks pass, since a stub passes those too. The result is
/// capped at what would be left after the requirements' costs and the dearest errors, up to the
/// rubric's limit of errors.
fn mercy(findings: &Findings, max_points: Points, rubric: &Rubric) -> Points {
    let passed: Vec<&CheckResult> = findings
        .checks
        .iter()
        .filter(|check| counts_as_passed(check, findings))
        .collect();
    let earned = if passed.iter().all(|check| check.trivial) {
        Points::ZERO
    } else if 2 * passed.len() >= findings.checks.len() {
        rubric.mercy
    } else {
        rubric.mercy.half()
    };
    // In an exercise with few points, mercy must not pay better than the deductions would.
    let reckoner = Reckoner {
        findings,
        max_points,
        rubric,
    };
    let deducted = reckoner.as_found().dearest(rubric.errors.max(1));
    let most = max_points.minus(cost_of_requirements(findings));
    earned.min(most.minus(deducted))
}

fn counts_as_passed(check: &CheckResult, findings: &Findings) -> bool {
    let mut mistakes = findings.mistakes.iter();
    check.outcome == CheckOutcome::Passed
        || mistakes.any(|mistake| mistake.check == check.name && mistake.is_waived())
}

/// What a person should look at before the exercise's score is final. A doubt is left out where the
/// score would be the same either way.
pub fn open_doubts(findings: &Findings, max_points: Points, rubric: &Rubric) -> Vec<Doubt> {
    let mut open = doubts(findings, rubric);
    open.retain(|doubt| match doubt {
        Doubt::CompilesWithFix => findings.with_compile_fix.as_ref().is_none_or(|repaired| {
            let then = score(repaired, max_points, rubric);
            then.needs_review || then.points != Some(Points::ZERO)
        }),
        Doubt::OneErrorOverLimit { .. } => {
            let mut mistakes = 0..findings.mistakes.len();
            mistakes.any(|mistake| is_worth_waiving(findings, mistake, max_points, rubric))
        }
        Doubt::NoFixFound => could_gain_by_a_fix(findings, max_points, rubric),
        _ => true,
    });
    open
}

/// Whether the exercise would score more without one of its mistakes.
pub fn is_worth_waiving(
    findings: &Findings,
    mistake: usize,
    max_points: Points,
    rubric: &Rubric,
) -> bool {
    let mut waived = findings.clone();
    waived.mistakes[mistake].cost = Some(Points::ZERO);
    status_and_points(&waived, max_points, rubric).1
        > status_and_points(findings, max_points, rubric).1
}

/// A function that has no fix costs at least one error, and at most what leaving it out would. Where
/// those are the same, nobody need count its errors.
fn could_gain_by_a_fix(findings: &Findings, max_points: Points, rubric: &Rubric) -> bool {
    let Some(counted) = deductions(findings, max_points, rubric) else {
        return true;
    };
    let costs_one_error = |mistake: &Mistake| {
        let mut parts = counted.parts.iter();
        parts.any(|found| {
            Some(found.part) == mistake.part.as_ref()
                && found.cost == rubric.deduction
                && found.basis == Basis::AsIfLeftOut
        })
    };
    let unfixed = Vec::from_iter(
        findings
            .charged()
            .filter(|mistake| mistake.cause == Cause::Unknown),
    );
    // Several may come from one mistake in what they share.
    !matches!(unfixed[..], [only] if costs_one_error(only))
}

/// All that the grader is unsure of. Decisions are known by these, whether or not they are open.
pub fn doubts(findings: &Findings, rubric: &Rubric) -> Vec<Doubt> {
    let errors = findings.charged().count();
    // Once every mistake is waived, it no longer matters how they were counted.
    if errors == 0 && !findings.mistakes.is_empty() {
        return Vec::new();
    }
    let mut doubts = findings.doubts.clone();
    if rubric.by == ScoreBy::Errors && errors == rubric.errors + 1 && hangs_on_the_count(findings) {
        doubts.push(Doubt::OneErrorOverLimit { errors });
    }
    doubts
}

/// Whether one error counted too many would cost much. What has no fix is in doubt already. What is
/// not written cannot be miscounted, but mercy is harsh on a program that passes most of its cases.
fn hangs_on_the_count(findings: &Findings) -> bool {
    let is_counted = !findings.charged().any(Mistake::is_an_unfixed_part);
    let is_all_unwritten = findings.charged().all(|it| it.lost_cases().is_some());
    let passes_most = findings.cases_passed.map(|passed| 2 * passed) > findings.cases_total;
    is_counted
        && (passes_most || !is_all_unwritten)
        && !findings.no_solution
        && !is_estimated(findings)
}

/// What an exercise would score if its first charged mistake were waived.
pub fn points_with_one_waived(exercise: &ExerciseResult, rubric: &Rubric) -> Points {
    let mut findings = exercise.findings.clone();
    if let Some(mistake) = findings
        .mistakes
        .iter_mut()
        .find(|mistake| !mistake.is_waived())
    {
        mistake.cost = Some(Points::ZERO);
    }
    score(&findings, exercise.max_points, rubric)
        .points
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::findings;
    use crate::results::{Concern, Requirement};

    fn verdict(findings: &Findings, max_points: u64) -> String {
        let score = score(findings, Points::whole(max_points), &Rubric::default());
        let review = if score.needs_review { " review" } else { "" };
        format!("{:?} {}{review}", score.status, score.points.unwrap())
    }

    #[test]
    fn each_of_three_errors_costs_a_point_and_more_leave_only_mercy() {
        let verdicts = [0, 1, 3, 4, 5, 6, 10].map(|failed| verdict(&findings(failed, 10), 8));
        let expected = [
            "Perfect 8",
            "Errors 7",
            "Errors 5",
            "Mercy 2 review",
            "Mercy 2",
            "Mercy 1",
            "Mercy 0",
        ];
        assert_eq!(verdicts, expected);
    }

    #[test]
    fn mercy_never_pays_better_than_three_deductions() {
        assert_eq!(verdict(&findings(5, 10), 4), "Mercy 1");
    }

    #[test]
    fn trivial_checks_alone_earn_no_mercy() {
        let mut stub = findings(1, 2);
        stub.no_solution = true;
        assert_eq!(verdict(&stub, 8), "Mercy 2");
        stub.checks[1].trivial = true;
        assert_eq!(verdict(&stub, 8), "Mercy 0");
    }

    #[test]
    fn waiving_the_fourth_error_brings_back_the_deductions() {
        let rubric = Rubric::default();
        let exercise = scored("lab", Points::whole(8), findings(4, 10), &rubric);
        assert_eq!(points_with_one_waived(&exercise, &rubric), Points::whole(5));
    }

    #[test]
    fn an_unmet_requirement_costs_what_the_review_said() {
        let mut unmet = findings(0, 1);
        unmet.requirements.push(Requirement {
            concern: Concern::Unchecked("It uses a loop.".into()),
            cost: Some(Points::whole(2)),
        });
        assert_eq!(verdict(&unmet, 8), "Errors 6");
    }

    #[test]
    fn by_tests_each_check_earns_its_share_and_there_is_no_mercy() {
        let rubric = Rubric {
            by: ScoreBy::Tests,
            ..Rubric::default()
        };
        let points = |findings: &Findings| {
            let score = score(findings, Points::whole(10), &rubric);
            assert!(!score.needs_review);
            score.points.unwrap().to_string()
        };
        let equal = [0, 1, 2, 3].map(|failed| points(&findings(failed, 3)));
        assert_eq!(equal, ["10", "6.67", "3.33", "0"]);
        assert_eq!(points(&findings(4, 20)), "8");

        // The first is worth 4, and the other three 2 each.
        let mut weighted = findings(2, 4);
        weighted.checks[0].points = Some(Points::whole(4));
        assert_eq!(points(&weighted), "4");
        weighted.mistakes[0].cost = Some(Points::ZERO);
        assert_eq!(points(&weighted), "8");
    }

    #[test]
    fn more_errors_do_not_escape_the_cost_of_a_requirement() {
        let mut unmet = findings(5, 10);
        unmet.requirements.push(Requirement {
            concern: Concern::Unchecked("It uses a loop.".into()),
            cost: Some(Points::whole(8)),
        });
        assert_eq!(verdict(&unmet, 8), "Mercy 0");
    }

    #[test]
    fn the_graders_own_failure_gets_no_points_at_all() {
        let failed = Findings::new(Attempt::GraderFailed("disk full".into()));
        let score = score(&failed, Points::whole(8), &Rubric::default());
        assert_eq!((score.status, score.points), (Status::Ungraded, None));
        assert!(score.needs_review);
    }
}
