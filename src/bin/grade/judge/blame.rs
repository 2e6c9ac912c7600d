//! From failed cases to mistakes. Each failing check is tried again with every other one mended or
//! excused, and is charged only if it still fails.

use anyhow::Result;

use super::compare::Verdict;
use super::evidence::Charged;
use super::examiner::{AS_WRITTEN, Examiner, FailedCase};
use super::kinship::{self, Kinship};
use super::substance;
use crate::model::{
    Attempt, CallFault, CheckOutcome, CheckResult, Crash, Doubt, Findings, Problem,
};

enum Ruling {
    Outcome(CheckOutcome),
    /// It fails, and the stand-ins could not show whether that is a mistake of its own.
    Obscured,
    Charged(FailedCase),
}

pub fn examine(examiner: &mut Examiner) -> Result<Findings> {
    let checks = &examiner.exercise.checks;
    let mut first_failures = Vec::new();
    for check in 0..checks.len() {
        first_failures.push(first_failure(examiner, check)?);
    }
    let mut standing: Vec<usize> = (0..checks.len())
        .filter(|&check| first_failures[check].is_some())
        .collect();
    let (mut findings, mut failures) = (Findings::new(Attempt::Ran), Vec::new());
    let (mut unsure, mut obscured) = (false, Vec::new());
    for (index, check) in checks.iter().enumerate() {
        let others: Vec<(usize, usize)> = standing
            .iter()
            .filter(|&&other| other != index)
            .filter_map(|&other| Some((other, first_failures[other]?)))
            .collect();
        let outcome = match rule(examiner, index, &others, &mut unsure)? {
            Ruling::Outcome(outcome) => {
                standing.retain(|&other| other != index);
                outcome
            }
            Ruling::Obscured => {
                standing.retain(|&other| other != index);
                obscured.push(check.name.clone());
                CheckOutcome::Excused
            }
            Ruling::Charged(failure) => {
                failures.push(failure);
                CheckOutcome::Failed
            }
        };
        findings.checks.push(CheckResult {
            name: check.name.clone(),
            outcome,
            trivial: check.trivial,
            points: None,
        });
    }
    // Of two failures with one cause the first is kept, and students can see only a visible one.
    failures.sort_by_key(|failed| examiner.exercise.cases[failed.case].hidden);
    let mut evidence: Vec<Charged> = Vec::new();
    let mut never_called = Vec::new();
    'failures: for failure in failures {
        let new = Charged::gather(examiner, failure, &standing)?;
        if could_not_be_called(&new.mistake.problem) {
            never_called.push(new.mistake.check.clone());
        }
        for known in &evidence {
            match kinship::between(examiner, &findings.checks, known, &new) {
                Kinship::Unrelated => {}
                Kinship::Possible => unsure = true,
                Kinship::Likely(reason) => {
                    findings.doubts.push(Doubt::CountedAsOne {
                        first: known.mistake.check.clone(),
                        second: new.mistake.check.clone(),
                        reason,
                    });
                    continue 'failures;
                }
                Kinship::Certain => continue 'failures,
            }
        }
        evidence.push(new);
    }
    // One misspelt name can keep most of a program from being tested.
    if never_called.len() > 1 {
        obscured.extend(never_called);
    }
    // Stored decisions name a doubt by its mistakes, in the order of their checks.
    evidence.sort_by_key(|evidence| evidence.check);
    let loose = evidence
        .iter()
        .filter(|evidence| checks[evidence.check].implicit)
        .count();
    findings.mistakes = evidence
        .into_iter()
        .map(|evidence| evidence.mistake)
        .collect();
    if substance::assess(examiner, &mut findings)? {
        if findings.mistakes.len() > 1 && (unsure || loose > 1) {
            findings.doubts.push(Doubt::MayHaveOneCause);
        }
        if !obscured.is_empty() {
            findings
                .doubts
                .push(Doubt::MayHideAnother { checks: obscured });
        }
    }
    Ok(findings)
}

fn could_not_be_called(problem: &Problem) -> bool {
    match problem {
        Problem::Crash(crash) => matches!(crash, Crash::CannotBeCalled(_)),
        Problem::Call(call) => matches!(call.fault, CallFault::Missing { .. }),
        _ => false,
    }
}

/// The first case that fails outright, of those whose needs are met.
fn first_failure(examiner: &mut Examiner, check: usize) -> Result<Option<usize>> {
    for &case in &examiner.exercise.checks[check].cases {
        if examiner.counts(case)? {
            let trial = examiner.case(AS_WRITTEN, check, case)?;
            if trial.verdict == Verdict::Fail || trial.hung() {
                return Ok((trial.verdict == Verdict::Fail).then_some(case));
            }
        }
    }
    Ok(None)
}

/// `others` has the other failing checks, each with a case that it fails.
fn rule(
    examiner: &mut Examiner,
    index: usize,
    others: &[(usize, usize)],
    unsure: &mut bool,
) -> Result<Ruling> {
    let exercise = examiner.exercise;
    let check = &exercise.checks[index];
    let is_mendable = |other: &usize| {
        let members = &exercise.checks[*other].members;
        !members.is_empty() && members.iter().all(|member| !check.members.contains(member))
    };
    let wanted: Vec<usize> = others
        .iter()
        .map(|&(other, _)| other)
        .filter(is_mendable)
        .collect();
    let mut outcome = CheckOutcome::Excused;
    for case in exercise.visible_first(&check.cases) {
        if !examiner.counts(case)? {
            continue;
        }
        // A run that would only hang again is not worth its time when the mended one passes.
        let suspect = examiner.has_hung
            && !others.is_empty()
            && check.uses.iter().any(|used| wanted.contains(used));
        if !suspect && examiner.case(AS_WRITTEN, index, case)?.passed() {
            outcome = CheckOutcome::Passed;
            continue;
        }
        let mends = if examiner.can_mend(&wanted)? {
            wanted.clone()
        } else {
            Vec::new()
        };
        let retried = examiner.case(&mends, index, case)?;
        if retried.passed() || examiner.case(AS_WRITTEN, index, case)?.passed() {
            outcome = CheckOutcome::Passed;
            continue;
        }
        if retried.verdict == Verdict::Unclear && !others.is_empty() {
            if retried.hung() {
                break;
            }
            continue;
        }
        for &(other, failed) in others {
            let matters = check.uses.contains(&other) || wanted.contains(&other);
            if matters
                && !(mends.contains(&other) && examiner.case(&mends, other, failed)?.passed())
            {
                if check.uses.contains(&other) {
                    // Without stand-ins, the settings have the last word.
                    return Ok(if wanted.contains(&other) {
                        Ruling::Obscured
                    } else {
                        Ruling::Outcome(CheckOutcome::Excused)
                    });
                }
                // A stand-in that does not help may be failing for the very mistake being charged
                // here.
                *unsure |= other < index;
            }
        }
        return Ok(Ruling::Charged(FailedCase {
            check: index,
            case,
            mends,
        }));
    }
    // Every case depends on a failed check. Skip this one, and ask for review if it still fails
    // with that check fixed.
    if outcome == CheckOutcome::Excused && check.core && !wanted.is_empty() {
        let works =
            examiner.can_mend(&wanted)? && examiner.case(&wanted, index, check.cases[0])?.passed();
        if !works {
            return Ok(Ruling::Obscured);
        }
    }
    Ok(Ruling::Outcome(outcome))
}
