//! Turns a failed case into a mistake that a student can understand: the smallest input that
//! shows it, with the part of the output that matters.

use std::rc::Rc;

use anyhow::Result;

use super::compare;
use super::examiner::{Examiner, FailedCase, Trial};
use super::run::Run;
use super::{repeat, shrink, signature};
use crate::assignment::{Check, Exercise, Expect};
use crate::language::without_addresses;
use crate::model::{Evidence, Mistake, Problem, Turn, WrongOutput};
use crate::text::{clip, short_digest};

/// How much of an output is kept past its first difference.
const CONTEXT_BYTES: usize = 2_000;
/// A longer dialogue is no help to read.
const MOST_TURNS: usize = 40;

/// A mistake, with what is needed to tell whether another has the same cause.
pub struct Charged {
    pub mistake: Mistake,
    pub check: usize,
    /// What is wrong, apart from the case that shows it.
    pub signature: String,
    /// The code of its crash. It is empty when the run ended cleanly.
    pub crash_code: String,
}

impl Charged {
    /// `broken` has all the checks that fail.
    pub fn gather(examiner: &mut Examiner, failed: FailedCase, broken: &[usize]) -> Result<Self> {
        let exercise = examiner.exercise;
        let check = &exercise.checks[failed.check];
        let hidden = exercise.cases[failed.case].hidden;
        let choose_run = |trial: &Trial| run_to_show(trial, check, exercise, broken);

        // The fingerprint comes from the whole case, with the other mistakes mended, so that it
        // is the same whatever else is wrong.
        let isolated = examiner.case(&failed.mends, failed.check, failed.case)?;
        let (_, isolated_run) = choose_run(&isolated);
        let crash_code = examiner.symptom(&isolated_run).code();
        let signature = if crash_code.is_empty() {
            signature::of_output(&isolated.expected, &isolated_run.output)
        } else {
            crash_code.clone()
        };
        let fingerprint = short_digest([&exercise.name, &check.name, &signature]);

        let trial = shrink::smallest(examiner, &failed, &|trial| choose_run(trial).1)?;
        let (view, run) = choose_run(&trial);
        let symptom = examiner.symptom(&run);
        let actual = without_addresses(&run.output);
        let difference =
            compare::difference(check.expect, &check.compare, &trial.expected, &actual);
        let problem = match (symptom.crash, difference) {
            (Some(crash), _) => Problem::Crash(crash),
            (None, Some(at)) => {
                Problem::WrongOutput(compare::describe(at, &trial.expected, &actual))
            }
            (None, None) => Problem::WrongOutput(WrongOutput::Elsewhere),
        };
        let (expected_end, actual_end) = match difference {
            Some(at) => (at.expected, at.actual),
            None => (trial.expected.len(), trial.expected.len()),
        };
        let evidence = Evidence {
            expected: clip(&trial.expected, expected_end + CONTEXT_BYTES),
            actual: clip(&actual, actual_end + CONTEXT_BYTES),
            hidden,
            by_referee: false,
            difference,
            transcript: abridged(run.transcript()),
            trace: symptom.trace,
            location: symptom.location,
            repeat: repeat::through_view(examiner, &check.views[view], &trial.input)?,
            input: trial.input,
        };
        let mut mistake = Mistake::new(&check.name, problem, fingerprint, evidence);
        mistake.hint = check.hint.clone();
        if sentence_fits(check, &mistake) {
            mistake.says = check.says.clone();
        }
        Ok(Self {
            mistake,
            check: failed.check,
            signature,
            crash_code,
        })
    }
}

/// The index of the view whose run shows this mistake and no other, and that run.
fn run_to_show(
    trial: &Trial,
    check: &Check,
    exercise: &Exercise,
    broken: &[usize],
) -> (usize, Rc<Run>) {
    let last = trial.runs.len() - 1;
    let is_sound = |&view: &usize| {
        check.views[view]
            .needs
            .is_none_or(|need| !broken.contains(&need))
    };
    let view = (0..last).find(is_sound).unwrap_or(last);
    let run = &trial.runs[view];
    // How it ends after the end of input is then another check's mistake.
    let ending_is_anothers = exercise.checks_ending() && check.expect != Expect::CleanEnd;
    if ending_is_anothers && run.before_end_of_input.is_some() {
        return (view, Rc::new(run.with_clean_ending()));
    }
    (view, run.clone())
}

/// A check's own sentence is about wrong output. It would mislead about a crash that left no
/// wrong output to see, but for a hidden case nothing else can be said.
fn sentence_fits(check: &Check, mistake: &Mistake) -> bool {
    let crashed = matches!(mistake.problem, Problem::Crash(_));
    let shows_wrong_output =
        mistake.evidence.difference.is_some() && check.views[0].driver.is_empty();
    !crashed || shows_wrong_output || check.trivial || mistake.evidence.hidden
}

/// A dialogue that is short enough to read, or none.
pub fn abridged(turns: Vec<Turn>) -> Vec<Turn> {
    if turns.len() > MOST_TURNS {
        return Vec::new();
    }
    let mut kept = Vec::new();
    for turn in turns {
        match turn {
            Turn::Printed(text) if text.is_empty() => {}
            Turn::Printed(text) => {
                kept.push(Turn::Printed(clip(
                    &without_addresses(&text),
                    CONTEXT_BYTES,
                )));
            }
            Turn::Typed(_) => kept.push(turn),
        }
    }
    kept
}
