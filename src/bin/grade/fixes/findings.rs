//! Puts a diagnosis into findings: each error with its evidence, its fix and its name.

use std::collections::BTreeSet;

use anyhow::Result;

use super::attempt;
use super::blame::{Error, shape_of};
use super::diagnosis::{Diagnosis, diagnose};
use super::divide::division;
use super::survey::Level;
use super::trials::tester::Tester;
use super::trials::yardstick::yardstick;
use crate::judge::evidence;
use crate::judge::examine::changes::{AS_WRITTEN, Changes, with, without};
use crate::judge::examine::examiner::Examiner;
use crate::model::{CheckOutcome, Input};
use crate::results::{Attempt, Cause, CheckResult, Doubt, Evidence, FaultyPart, Findings};
use crate::text::{clip, short_digest};

const MOST_COUNTEREXAMPLE_BYTES: usize = 200;

/// The findings for a program that fails some of its cases.
pub fn count_errors(examiner: &mut Examiner) -> Result<Findings> {
    let diagnosis = diagnose(examiner)?;
    let broken = Vec::from_iter(diagnosis.errors.iter().map(|error| error.failed.check));
    let mut findings = Findings::new(Attempt::Ran);
    for (error, fix) in diagnosis.errors.iter().zip(&diagnosis.fixes) {
        let mut mistake = evidence::gather(examiner, &error.failed, &broken)?;
        mistake.fingerprint = fingerprint(examiner, error, &mistake.evidence);
        mistake.cause = error.cause.clone();
        mistake.fix.clone_from(fix);
        mistake.fix_may_be_luck = diagnosis.may_be_luck(error);
        mistake.part = faulty_part(examiner, error, &diagnosis)?;
        if let Some(shared) = shared_part(examiner, error, &diagnosis)? {
            let name = shared.function.clone().unwrap_or_default();
            findings.doubts.push(Doubt::SharedMemberUnwritten(name));
            mistake.part = Some(shared);
        }
        findings.mistakes.push(mistake);
    }
    findings.checks = check_results(examiner, &diagnosis)?;
    findings.no_solution = diagnosis.no_solution;
    findings.doubts.extend(diagnosis.doubts);
    add_counterexample(&mut findings, diagnosis.counterexample);
    Ok(findings)
}

/// A mistake is known by its fix, and one that has none by its code. Neither depends on a case.
/// A mistake in wording is known by the words that were wanted, since each student has their own.
fn fingerprint(examiner: &Examiner, error: &Error, evidence: &Evidence) -> String {
    let exercise = examiner.exercise;
    let check = &exercise.checks[error.failed.check];
    let mut parts = BTreeSet::new();
    if error.cause == Cause::VoidMain || error.cause.is_left_out() {
        // The cause says it all.
    } else if let (Cause::Wording, Some(at)) = (&error.cause, evidence.difference) {
        parts.insert(wording_at(&evidence.expected, at.expected));
    } else if error.changes.is_empty() {
        let sources = examiner.changes.own.iter();
        let sources = sources.map(|&source| &examiner.unit.sources[source]);
        parts.extend(sources.map(|source| source.normalized_code_digest().to_owned()));
        let part = &division(examiner.answer_key, examiner.index).parts[error.part];
        parts.extend(part.function().map(str::to_owned));
    } else {
        parts.extend(
            error
                .changes
                .iter()
                .map(|&change| shape_of(examiner, change)),
        );
    }
    let cause = serde_json::json!(error.cause).to_string();
    let check_name = if check.implicit { "" } else { &check.name };
    let named = [&exercise.name, check_name, &cause];
    short_digest(named.into_iter().chain(parts.iter().map(String::as_str)))
}

/// The label in which a place in an output lies, without its numbers. In `Size: Area: 9`, the `z` gives
/// `Size:`.
fn wording_at(expected: &str, place: usize) -> String {
    let mut end = 0;
    for label in expected.split_inclusive(['\n', ':', '?']) {
        end += label.len();
        if end > place {
            return label.replace(
                |sign: char| sign.is_ascii_digit() || "-. \n".contains(sign),
                "",
            );
        }
    }
    String::new()
}

/// `None` where the error costs what any other does.
fn faulty_part(
    examiner: &Examiner,
    error: &Error,
    diagnosis: &Diagnosis,
) -> Result<Option<FaultyPart>> {
    let parts = &division(examiner.answer_key, examiner.index).parts;
    let part = &parts[error.part];
    // A member that is no part itself has no share. How many cases fail by chance says nothing.
    let is_of_another = match &error.cause {
        Cause::Misspelt { wanted, .. } => part.function() != Some(wanted),
        cause => cause.is_of_member() && !error.is_whole_part,
    };
    let is_by_chance = examiner.goes_by_chance && error.cause == Cause::Unknown;
    if part.is_a_check() || is_of_another || is_by_chance {
        return Ok(None);
    }
    let tests = &yardstick(examiner.answer_key, examiner.index)?.tests;
    let (mut cases, mut failing) = (BTreeSet::new(), BTreeSet::new());
    let mut own = part.tests.clone();
    for &(folded, _) in diagnosis
        .folded
        .iter()
        .filter(|(_, into)| *into == error.part)
    {
        own.extend(&parts[folded].tests);
    }
    for test in own {
        cases.insert(tests[test].case);
        if diagnosis.levels[test] == Level::Wrong {
            failing.insert(tests[test].case);
        }
    }
    Ok(Some(FaultyPart {
        function: part.function().map(str::to_owned),
        cases: cases.len(),
        failing: failing.len(),
    }))
}

/// A function that is not written, and that only the cases of other parts call, as they may a getter.
/// It takes those of them that fail and are not charged already.
fn shared_part(
    examiner: &Examiner,
    error: &Error,
    diagnosis: &Diagnosis,
) -> Result<Option<FaultyPart>> {
    let (Cause::Unwritten(name) | Cause::MissingMember(name)) = &error.cause else {
        return Ok(None);
    };
    if error.is_whole_part || examiner.exercise.has_owners() {
        return Ok(None);
    }
    let calls = &division(examiner.answer_key, examiner.index).calls;
    let tests = &yardstick(examiner.answer_key, examiner.index)?.tests;
    let mut cases = BTreeSet::new();
    for (test, &level) in tests.iter().zip(&diagnosis.levels) {
        let mut errors = diagnosis.errors.iter();
        let is_charged = errors.any(|error| error.is_whole_part && error.part == test.part);
        if level == Level::Wrong && !is_charged && calls[test.case].contains(name) {
            cases.insert(test.case);
        }
    }
    Ok((!cases.is_empty()).then(|| FaultyPart {
        function: Some(name.clone()),
        cases: cases.len(),
        failing: cases.len(),
    }))
}

/// A check that fails only for another's error has passed, if that error's fix has shown so.
fn check_results(examiner: &Examiner, diagnosis: &Diagnosis) -> Result<Vec<CheckResult>> {
    let tests = &yardstick(examiner.answer_key, examiner.index)?.tests;
    let errors = &diagnosis.errors;
    let is_all_fixed =
        !diagnosis.no_solution && errors.iter().all(|error| error.cause != Cause::Unknown);
    let mut results = Vec::new();
    for (index, check) in examiner.exercise.checks.iter().enumerate() {
        let mut failing_parts = Vec::new();
        for (test, &level) in tests.iter().zip(&diagnosis.levels) {
            if test.check == index && level < Level::Right {
                failing_parts.push(test.part);
            }
        }
        let is_its_own = |error: &Error| {
            error.failed.check == index
                || (error.is_whole_part && failing_parts.contains(&error.part))
        };
        let outcome =
            if errors.iter().any(is_its_own) || (check.implicit && !failing_parts.is_empty()) {
                CheckOutcome::Failed
            } else if failing_parts.is_empty() || is_all_fixed {
                CheckOutcome::Passed
            } else {
                CheckOutcome::Excused
            };
        results.push(CheckResult {
            name: check.name.clone(),
            outcome,
            trivial: check.trivial,
            points: None,
            earned: None,
        });
    }
    Ok(results)
}

/// Under `by = "tests"` a fix changes no score, but it still shows where the mistake is.
pub fn add_to_failed_checks(examiner: &mut Examiner, findings: &mut Findings) -> Result<()> {
    let diagnosis = diagnose(examiner)?;
    let mut proved = Vec::from_iter(diagnosis.errors.iter().zip(&diagnosis.fixes));
    proved.retain(|(error, fix)| !fix.is_empty() && !diagnosis.may_be_luck(error));
    let all = Vec::from_iter(proved.iter().flat_map(|(error, _)| error.changes.clone()));
    let all = with(&all, &[]);
    let tests = &yardstick(examiner.answer_key, examiner.index)?.tests;
    for mistake in &mut findings.mistakes {
        let mut checks = examiner.exercise.checks.iter();
        let check = checks.position(|check| check.name == mistake.check);
        let check = check.expect("a mistake is named after its check");
        for error in diagnosis
            .errors
            .iter()
            .filter(|error| error.changes.is_empty() || error.cause.is_of_member())
        {
            let mut own = tests.iter().filter(|test| test.check == check);
            let is_in_its_part = error.is_whole_part && own.all(|test| test.part == error.part);
            if error.failed.check == check || is_in_its_part {
                mistake.cause = error.cause.clone();
            }
        }
        if all.is_empty() || !passes(examiner, &all, check)? {
            continue;
        }
        for (error, fix) in &proved {
            if !passes(examiner, &without(&all, &error.changes), check)? {
                mistake.cause = error.cause.clone();
                mistake.fix.extend(fix.iter().cloned());
            }
        }
        mistake.fix.sort_by_key(|fix| (fix.file.clone(), fix.line));
        mistake.fix.dedup();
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
pub fn suspect_a_table(examiner: &mut Examiner, findings: &mut Findings) -> Result<()> {
    let (answer_key, index) = (examiner.answer_key, examiner.index);
    let changes = Changes::unlisted(answer_key, index, examiner.unit);
    if attempt::holds_answers(answer_key, index, &examiner.context, &changes)? {
        examiner.set_changes(changes);
        let input = attempt::counterexample(&mut Tester::new(examiner)?, AS_WRITTEN)?;
        add_counterexample(findings, input);
    }
    Ok(())
}

fn add_counterexample(findings: &mut Findings, input: Option<Input>) {
    if let Some(input) = input {
        findings.counterexample = Some(clip(&input.in_one_line(), MOST_COUNTEREXAMPLE_BYTES));
        findings.doubts.push(Doubt::AnswersWrittenIn);
    }
}
