//! Counts checks as they stand, with nothing merged and nothing excused.

use anyhow::Result;

use crate::judge::compare::suite;
use crate::judge::evidence;
use crate::judge::examine::changes::AS_WRITTEN;
use crate::judge::examine::examiner::{Examiner, FailedCase};
use crate::model::CheckOutcome;
use crate::results::{Attempt, CheckResult, Findings};

/// The findings for `by = "tests"`: each check that fails any of its cases is a mistake.
pub fn by_tests(examiner: &mut Examiner) -> Result<Findings> {
    let exercise = examiner.exercise;
    let mut findings = Findings::new(Attempt::Ran);
    for (index, check) in exercise.checks.iter().enumerate() {
        let mut outcome = CheckOutcome::Passed;
        let mut share = None;
        for case in exercise.visible_first(&check.cases) {
            let tried = examiner.case(AS_WRITTEN, index, case)?;
            if !tried.passed() {
                // A check with several cases earns all of its points or none.
                if check.cases.len() == 1 && exercise.suite.is_some() {
                    share = suite::share_earned(&tried.runs[0]);
                }
                let failed = FailedCase {
                    check: index,
                    case,
                    patch: AS_WRITTEN.to_vec(),
                };
                findings
                    .mistakes
                    .push(evidence::gather(examiner, &failed, &[])?);
                outcome = CheckOutcome::Failed;
                break;
            }
        }
        findings.checks.push(CheckResult {
            name: check.name.clone(),
            outcome,
            trivial: check.trivial,
            points: check.points,
            earned: check.points.zip(share).map(|(all, share)| all.part(share)),
        });
    }
    Ok(findings)
}
