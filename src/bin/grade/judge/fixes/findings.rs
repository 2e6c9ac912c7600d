//! Puts a diagnosis into findings: each error with its evidence, its fix and its name.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::diagnosis::{Diagnosis, diagnose};
use super::errors::{Error, shape_of};
use super::former;
use super::marks::Level;
use super::own_work::AGREEMENT_OF_NO_TABLE;
use super::probes;
use super::substance::Literals;
use super::tester::Tester;
use crate::judge::changes::{AS_WRITTEN, Changes, without};
use crate::judge::evidence;
use crate::judge::examiner::Examiner;
use crate::judge::verdict::answer_text;
use crate::model::{Attempt, Cause, CheckOutcome, CheckResult, Doubt, Findings, Mistake, Share};
use crate::text::short_digest;

/// The findings for a program that fails some of its cases.
pub fn count_errors(examiner: &mut Examiner) -> Result<Findings> {
    let mut diagnosis = diagnose(examiner)?;
    let checks = &examiner.exercise.checks;
    let changes = Rc::clone(&examiner.changes);
    diagnosis.errors.sort_by_key(|error| {
        let named_check = (!checks[error.failed.check].implicit).then_some(error.failed.check);
        let first = error.changes.first().map(|&it| &changes.list[it]);
        let place = first.map(|it| (it.source, it.span().start));
        (named_check.is_none(), named_check, place.is_none(), place)
    });
    let broken = Vec::from_iter(diagnosis.errors.iter().map(|it| it.failed.check));
    let mut findings = Findings::new(Attempt::Ran);
    for error in &diagnosis.errors {
        findings.mistakes.push(mistake(examiner, error, &broken)?);
    }
    add_checks(examiner, &diagnosis, &mut findings)?;
    findings.no_solution = diagnosis.no_solution;
    findings.doubts = diagnosis.doubts;
    Ok(findings)
}

fn mistake(examiner: &mut Examiner, error: &Error, broken: &[usize]) -> Result<Mistake> {
    let mut mistake = evidence::gather(examiner, &error.failed, broken)?;
    mistake.former_fingerprints = former::fingerprints(examiner, error, broken)?;
    mistake.fingerprint = fingerprint(examiner, error);
    explain(&examiner.changes, error, &mut mistake);
    Ok(mistake)
}

fn explain(changes: &Changes, error: &Error, mistake: &mut Mistake) {
    mistake.cause = error.cause.clone();
    mistake.fix = changes.fixes(&error.changes);
    if let Some(lead) = error.lead.filter(|_| mistake.fix.is_empty()) {
        mistake.fix = changes.fixes(&[lead]);
    }
}

/// A mistake is known by its fix, and one that has none by its code. Neither depends on a case.
fn fingerprint(examiner: &Examiner, error: &Error) -> String {
    let exercise = examiner.exercise;
    let check = &exercise.checks[error.failed.check];
    let mut parts = BTreeSet::new();
    match &error.cause {
        Cause::VoidMain | Cause::MissingMember(_) => {}
        _ if error.changes.is_empty() => {
            let sources = examiner.changes.own.iter();
            let sources = sources.map(|&it| &examiner.unit.sources[it]);
            parts.extend(sources.map(|it| it.normalized_code_digest().to_owned()));
        }
        _ => parts.extend(error.changes.iter().map(|&it| shape_of(examiner, it))),
    }
    let cause = serde_json::json!(error.cause).to_string();
    let check_name = if check.implicit { "" } else { &check.name };
    let named = [&exercise.name, check_name, &cause];
    short_digest(named.into_iter().chain(parts.iter().map(String::as_str)))
}

/// Adds each check's outcome, and the estimate for a program with no fix.
fn add_checks(examiner: &mut Examiner, diagnosis: &Diagnosis, found: &mut Findings) -> Result<()> {
    let exercise = examiner.exercise;
    let tests = &probes::yardstick(examiner.answer_key, examiner.index)?.tests;
    let is_unfixed = |error: &Error| error.cause == Cause::Unknown;
    let is_all_fixed = !diagnosis.errors.iter().any(is_unfixed);
    for (index, check) in exercise.checks.iter().enumerate() {
        let mut levels = tests.iter().zip(&diagnosis.levels);
        let passes = levels.all(|(test, &level)| test.check != index || level == Level::Right);
        let is_charged = diagnosis.errors.iter().any(|it| it.failed.check == index);
        let outcome = if is_charged || (check.implicit && !passes) {
            CheckOutcome::Failed
        } else if passes || is_all_fixed {
            CheckOutcome::Passed
        } else {
            CheckOutcome::Excused
        };
        found.checks.push(CheckResult {
            name: check.name.clone(),
            outcome,
            trivial: check.trivial,
            points: None,
            earned: None,
        });
    }
    let mut unfixed = diagnosis.errors.iter().filter(|error| is_unfixed(error));
    let has_no_fix = diagnosis.doubts.contains(&Doubt::NoFixFound);
    // The instructor's own checks say how many errors there are, with a fix or without.
    let is_counted = |it: &Error| !exercise.checks[it.failed.check].implicit;
    if has_no_fix && !unfixed.all(is_counted) {
        let working = diagnosis.levels.iter().filter(|&&it| it > Level::Wrong);
        found.estimate = Some(Share {
            working: working.count(),
            total: tests.len(),
        });
    }
    Ok(())
}

/// Under `by = "tests"` a fix changes no score, but it still shows where the mistake is.
pub fn add_to_failed_checks(examiner: &mut Examiner, findings: &mut Findings) -> Result<()> {
    if findings.mistakes.is_empty() {
        findings.doubts.extend(doubt_about_passing(examiner)?);
        return Ok(());
    }
    let diagnosis = diagnose(examiner)?;
    let exercise = examiner.exercise;
    let all = Vec::from_iter(diagnosis.errors.iter().flat_map(|it| it.changes.clone()));
    let all = crate::judge::changes::with(&all, &[]);
    for mistake in &mut findings.mistakes {
        let named = exercise
            .checks
            .iter()
            .position(|it| it.name == mistake.check);
        let check = named.expect("a mistake is named after its check");
        if all.is_empty() || !passes(examiner, &all, check)? {
            continue;
        }
        let mut needed = Vec::new();
        for error in &diagnosis.errors {
            if !passes(examiner, &without(&all, &error.changes), check)? {
                needed.extend(&error.changes);
                explain(&examiner.changes, error, mistake);
            }
        }
        mistake.fix = examiner.changes.fixes(&needed);
    }
    Ok(())
}

fn passes(examiner: &mut Examiner, patch: &[usize], check: usize) -> Result<bool> {
    if !examiner.can_build(patch)? {
        return Ok(false);
    }
    for &case in &examiner.exercise.checks[check].cases {
        if !examiner.case(patch, check, case)?.passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A table with every answer in it passes every case. Only a person may charge it for that.
pub fn doubt_about_passing(examiner: &mut Examiner) -> Result<Option<Doubt>> {
    let exercise = examiner.exercise;
    let changes = Changes::unlisted(examiner.answer_key, examiner.index, examiner.unit);
    let literals = Literals::new(&examiner.context, &changes);
    let mut held = 0;
    for (index, case) in exercise.cases.iter().enumerate() {
        // It is no table unless it holds at least two cases of every three.
        if 3 * (index - held) > exercise.cases.len() {
            return Ok(None);
        }
        let view = &exercise.check_of(index).views[0];
        let expected = examiner.answer_key.expected(examiner.index, view, case)?;
        let answer = answer_text(&examiner.context, &case.input, &expected);
        held += usize::from(literals.hold(&case.input, &answer));
    }
    if held < 2 || 3 * held < 2 * exercise.cases.len() {
        return Ok(None);
    }
    examiner.changes = Rc::new(changes);
    let mut tester = Tester::new(examiner)?;
    let Some(variant) = tester.bench.builds.single(AS_WRITTEN)? else {
        return Ok(None);
    };
    let agrees = match tester.agreement(&variant)? {
        Some(share) => share >= AGREEMENT_OF_NO_TABLE,
        // With no solution, nothing shows which words and numbers a right program has to hold.
        None => examiner.answer_key.solution.unit(examiner.index).is_none(),
    };
    Ok((!agrees).then_some(Doubt::AnswersWrittenIn))
}
