//! Turns the referee's report on a game program into findings.

use anyhow::Result;

use super::evidence::{abridged, by_typing};
use super::referee::{self, Charge};
use super::symptom::Symptom;
use super::{Findings, Judge};
use crate::assignment::{Assignment, Dialogue};
use crate::execute::{Program, Session};
use crate::intake::Unit;
use crate::model::{CheckResult, GameRule, Mistake, Turn};
use crate::report::words;
use crate::score::released;
use crate::text::short_digest;

pub(super) fn examine(
    judge: &Judge,
    session: &mut Session,
    index: usize,
    dialogue: &Dialogue,
    unit: &Unit,
    program: &Program,
) -> Result<Findings> {
    let allowance = judge.machine.allowance(unit.language());
    let report = referee::examine(session, program, dialogue, allowance)?;
    let exercise = &judge.assignment.exercises[index].name;

    let mut findings = Findings {
        no_solution: !report.finished_a_game,
        ..Findings::default()
    };
    for result in &report.rules {
        findings.checks.push(CheckResult {
            name: result.rule.check_name().into(),
            outcome: result.outcome,
            trivial: false,
        });
    }
    for charge in &report.charges {
        let mistake = mistake(judge.assignment, exercise, unit, charge);
        if !repeats_a_crash(charge, &mistake, &findings.errors) {
            findings.errors.push(mistake);
        }
    }
    for strength in &report.strengths {
        findings.notes.push(words::games::strength(strength));
    }
    for &doubt in &report.doubts {
        findings.doubts.push(released::games::doubt(doubt).into());
    }
    Ok(findings)
}

/// One crash, or one limit, may break several rules, and is still one mistake.
fn repeats_a_crash(charge: &Charge, mistake: &Mistake, earlier_mistakes: &[Mistake]) -> bool {
    earlier_mistakes.iter().any(|earlier| {
        let same_line = mistake.location.is_some() && earlier.location == mistake.location;
        let same_ending = charge.ending.is_some() && earlier.summary == mistake.summary;
        same_line || same_ending
    })
}

fn mistake(assignment: &Assignment, exercise: &str, unit: &Unit, charge: &Charge) -> Mistake {
    let toolchain = &assignment.toolchains[unit.language()];
    let symptom = match &charge.ending {
        Some(ending) => Symptom::of(ending, unit, toolchain, &assignment.limits),
        None => Symptom::default(),
    };
    let summary = if symptom.clause.is_empty() {
        format!("It {}.", words::games::violation(charge.violation))
    } else if charge.rule == GameRule::RefusesIllegalMoves {
        format!("After an illegal move it {}.", symptom.clause)
    } else {
        format!("It {}.", symptom.clause)
    };

    let transcript = abridged(charge.transcript.clone());
    let mut input = String::new();
    let mut actual = String::new();
    for turn in &transcript {
        match turn {
            Turn::Typed(line) => input += &format!("{line}\n"),
            Turn::Printed(text) => actual += text,
        }
    }

    let check = charge.rule.check_name();
    let violation = released::games::violation(charge.violation);
    Mistake {
        check: check.into(),
        summary,
        expected: words::games::rule(charge.rule).into(),
        by_referee: true,
        fingerprint: short_digest([exercise, check, violation, &symptom.kind]),
        repeat: by_typing(unit, toolchain),
        input,
        actual,
        transcript,
        trace: symptom.trace,
        location: symptom.location,
        ..Mistake::default()
    }
}
