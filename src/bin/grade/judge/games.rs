//! Turns the referee's report on a game program into findings.

use anyhow::Result;

use super::answer_key::AnswerKey;
use super::evidence::abridged;
use super::referee::{self, Charge};
use super::repeat;
use super::symptom::Symptom;
use crate::assignment::{Assignment, Dialogue};
use crate::execute::{Program, Session};
use crate::intake::Unit;
use crate::model::{
    Attempt, CheckOutcome, CheckResult, Crash, Doubt, Evidence, ExerciseNote, Findings, GameRule,
    Mistake, Problem, Turn,
};
use crate::text::short_digest;

pub fn examine(
    answer_key: &AnswerKey,
    session: &mut Session,
    exercise: &str,
    dialogue: &Dialogue,
    unit: &Unit,
    program: &Program,
) -> Result<Findings> {
    let allowance = answer_key.machine.allowance(unit.language());
    let report = referee::examine(session, program, dialogue, allowance)?;

    let mut findings = Findings::new(Attempt::Ran);
    findings.no_solution = !report.finished_a_game;
    for result in &report.rules {
        findings.checks.push(CheckResult {
            name: result.rule.check_name().into(),
            outcome: result.outcome,
            trivial: false,
            points: None,
        });
    }
    let passed = findings
        .checks
        .iter()
        .filter(|check| check.outcome == CheckOutcome::Passed);
    findings.cases_passed = Some(passed.count());
    findings.cases_total = Some(findings.checks.len());
    for charge in &report.charges {
        let mistake = mistake(answer_key.assignment, exercise, unit, program, charge)?;
        if !findings
            .mistakes
            .iter()
            .any(|earlier| is_same_crash(earlier, &mistake))
        {
            findings.mistakes.push(mistake);
        }
    }
    findings.notes = report
        .strengths
        .into_iter()
        .map(ExerciseNote::Strength)
        .collect();
    findings.doubts = report.doubts.into_iter().map(Doubt::Game).collect();
    Ok(findings)
}

/// One crash, or one limit, may break several rules, and is still one mistake.
fn is_same_crash(first: &Mistake, second: &Mistake) -> bool {
    if first.evidence.location != second.evidence.location {
        return false;
    }
    let has_line = first.evidence.location.is_some();
    has_line || (crash_of(first).is_some() && crash_of(first) == crash_of(second))
}

/// A mistake's crash, and whether it came after an illegal move, which makes it another mistake.
fn crash_of(mistake: &Mistake) -> Option<(&Crash, bool)> {
    let Problem::Game { rule, crash, .. } = &mistake.problem else {
        return None;
    };
    Some((crash.as_ref()?, *rule == GameRule::RefusesIllegalMoves))
}

fn mistake(
    assignment: &Assignment,
    exercise: &str,
    unit: &Unit,
    program: &Program,
    charge: &Charge,
) -> Result<Mistake> {
    let toolchain = &assignment.toolchains[unit.language()];
    let symptom = match &charge.ending {
        Some(ending) => Symptom::of(ending, &unit.sources, toolchain, &assignment.limits),
        None => Symptom::default(),
    };
    let check = charge.rule.check_name();
    let violation = serde_json::to_string(&charge.violation)?;
    let fingerprint = short_digest([exercise, check, &violation, &symptom.code()]);

    let mut evidence = Evidence {
        by_referee: true,
        transcript: abridged(charge.transcript.clone()),
        trace: symptom.trace,
        location: symptom.location,
        repeat: repeat::by_typing(unit, toolchain, &program.build.flags, &[]),
        ..Evidence::default()
    };
    for turn in &evidence.transcript {
        match turn {
            Turn::Typed(line) => evidence.input += &format!("{line}\n"),
            Turn::Printed(text) => evidence.actual += text,
        }
    }
    let problem = Problem::Game {
        rule: charge.rule,
        violation: charge.violation,
        crash: symptom.crash,
    };
    Ok(Mistake::new(check, problem, fingerprint, evidence))
}
