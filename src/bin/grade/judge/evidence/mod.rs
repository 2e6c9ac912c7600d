//! Turns a failed case into a mistake that a student can understand: the smallest input that
//! shows it, with the part of the output that matters.

pub mod repeat;
pub mod shrink;
pub mod tally;

use std::rc::Rc;

use anyhow::Result;

use crate::assignment::{Check, Exercise, Expect};
use crate::changes::ChangeKind;
use crate::judge::compare::mismatch::Mismatch;
use crate::judge::compare::prompts;
use crate::judge::compare::verdict;
use crate::judge::examine::changes::AS_WRITTEN;
use crate::judge::examine::examiner::{Examiner, FailedCase, Tried};
use crate::judge::run::Run;
use crate::language::without_addresses;
use crate::model::{Entry, Input, SourceFile, Turn};
use crate::results::{Difference, Evidence, Mistake, Objection, Problem, TestOutcome, WrongOutput};
use crate::text::{clip, decode, is_readable, short_digest};

/// How much of an output is kept past its first difference.
const CONTEXT_BYTES: usize = 2_000;
/// A longer dialogue is no help to read.
pub const MOST_TURNS: usize = 40;
const MOST_DATA_FILES: usize = 4;
/// Whatever such a program printed this time, it would print something else the next.
const SIGNATURE_OF_VARYING: &str = "varies";

/// The mistake that a case shows, with no fix yet. `broken` has all the checks that fail.
pub fn gather(examiner: &mut Examiner, failed: &FailedCase, broken: &[usize]) -> Result<Mistake> {
    let exercise = examiner.exercise;
    let check = &exercise.checks[failed.check];
    let choose_run = |trial: &Tried| run_to_show(trial, check, exercise, broken);
    examiner.wait_in_full(failed)?;
    let fingerprint = fingerprint_of_output(examiner, failed, broken)?;
    let trial = shrink::smallest(examiner, failed, &|trial| choose_run(trial).1)?;
    let (view, run) = choose_run(&trial);
    let mut mismatch = mismatch_of(examiner, check, &trial, &run);
    let (mut has_other_errors, mut is_later) = (false, false);
    if !failed.patch.is_empty() && !trial.met_a_limit() && exercise.validator.is_none() {
        let expected = trial.expected.clone();
        let alone = examiner.trial(&failed.patch, failed.check, &trial.input, expected)?;
        let (_, its_run) = choose_run(&alone);
        has_other_errors = its_run.output != run.output;
        let own = mismatch_of(examiner, check, &alone, &its_run);
        is_later = point_at_own_line(&mut mismatch, &own);
    }
    let has_own_prompts = prompts::leave_out(check, &trial.expected, &run, &mut mismatch);
    let problem = mismatch.problem.clone();
    let mut evidence = evidence_of(mismatch);
    evidence.has_own_prompts = has_own_prompts;
    (evidence.has_other_errors, evidence.is_later_difference) = (has_other_errors, is_later);
    evidence.asks_for_more = trial.expected.stops_reading && run.before_end_of_input.is_some();
    evidence.hidden = exercise.cases[failed.case].hidden;
    evidence.with_solution =
        examiner.unit.holds_solution() || is_shown_borrowing(examiner, failed)?;
    evidence.repeat = repeat::through_view(examiner, &check.views[view], &trial.input)?;
    add_input(&mut evidence, &trial.input, &run, examiner);
    let mut mistake = Mistake::new(&check.name, problem, fingerprint, evidence);
    mistake.hint = check.hint.clone();
    mistake.check_covers_wording =
        check.expect == Expect::NothingElse || !check.views[0].driver.is_empty();
    if sentence_fits(check, &mistake) {
        mistake.says = check.says.clone();
    }
    Ok(mistake)
}

/// Moves a difference on from another error's line to this one's. `own` is what is wrong once the
/// other errors are fixed. False if it stays where it is.
fn point_at_own_line(shown: &mut Mismatch, own: &Mismatch) -> bool {
    let (Some(first), Some(at)) = (shown.difference, own.difference) else {
        return false;
    };
    if !matches!(shown.problem, Problem::WrongOutput(_)) || shown.compared.is_some() {
        return false;
    }
    let before = &own.actual[..at.actual];
    let number = before.matches('\n').count();
    let line = own.actual.lines().nth(number);
    let earlier_lines = shown.actual.split_inclusive('\n').take(number);
    let start: usize = earlier_lines.map(str::len).sum();
    if line.is_none() || shown.actual.lines().nth(number) != line || start <= first.actual {
        return false;
    }
    let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
    shown.difference = Some(Difference {
        expected: at.expected,
        actual: start + column,
    });
    shown.problem = Problem::WrongOutput(WrongOutput::AtLine(number + 1));
    true
}

/// A case that passes as written is shown with the other fixes, which may come from the solution.
fn is_shown_borrowing(examiner: &mut Examiner, failed: &FailedCase) -> Result<bool> {
    let mut changes = failed
        .patch
        .iter()
        .map(|&change| &examiner.changes.list[change]);
    let borrows = changes.any(|change| {
        change.change.kind == ChangeKind::Borrowed || change.supplied_member().is_some()
    });
    Ok(borrows && (examiner.case(AS_WRITTEN, failed.check, failed.case)?).passed())
}

/// Names a failure by its check and by how the whole case's output is wrong. Stored decisions use
/// these names, so they must not change.
fn fingerprint_of_output(
    examiner: &mut Examiner,
    failed: &FailedCase,
    broken: &[usize],
) -> Result<String> {
    let exercise = examiner.exercise;
    let check = &exercise.checks[failed.check];
    let trial = examiner.case(&failed.patch, failed.check, failed.case)?;
    let (_, run) = run_to_show(&trial, check, exercise, broken);
    let mut signature = mismatch_of(examiner, check, &trial, &run).signature;
    if examiner.varying.contains(&failed.case) {
        signature = SIGNATURE_OF_VARYING.to_owned();
    }
    Ok(short_digest([&exercise.name, &check.name, &signature]))
}

fn mismatch_of(examiner: &Examiner, check: &Check, trial: &Tried, run: &Run) -> Mismatch {
    if let Some(mismatch) = &trial.mismatch {
        return mismatch.clone();
    }
    let symptom = examiner.context.symptom(&run.ending);
    let expected = prompts::expected_of(check.expect, &check.compare, &trial.expected, run);
    Mismatch::of_output(check.expect, &check.compare, &expected.output, run, symptom)
}

/// A mismatch, cut down to what is worth keeping and reading.
fn evidence_of(mismatch: Mismatch) -> Evidence {
    let (expected_end, actual_end) = match mismatch.difference {
        Some(at) => (at.expected, at.actual),
        None => (mismatch.expected.len(), mismatch.expected.len()),
    };
    let mut compared = mismatch.compared;
    if let Some(parts) = &mut compared {
        parts.expected = clip(&parts.expected, parts.difference.expected + CONTEXT_BYTES);
        parts.actual = clip(&parts.actual, parts.difference.actual + CONTEXT_BYTES);
    }
    Evidence {
        expected: clip(&mismatch.expected, expected_end + CONTEXT_BYTES),
        actual: clip(&mismatch.actual, actual_end + CONTEXT_BYTES),
        difference: mismatch.difference,
        compared,
        transcript: abridged(mismatch.transcript),
        trace: mismatch.trace,
        location: mismatch.location,
        ..Evidence::default()
    }
}

/// Adds what went into the run.
fn add_input(evidence: &mut Evidence, input: &Input, run: &Run, examiner: &Examiner) {
    // With an interactor, the case's input is the interactor's, and was never typed.
    evidence.by_referee = run.dialogue.is_some();
    if !evidence.by_referee {
        evidence.input = examiner.context.manner.typed(input).to_owned();
    }
    evidence.arguments.clone_from(&input.arguments);
    let output_shows_calls =
        verdict::has_records(&examiner.context, input) && run.not_started.is_none();
    if let Entry::Calls(calls) = &input.entry
        && (!output_shows_calls || evidence.with_solution)
    {
        evidence.calls = Some(calls.clone());
    }
    // Most of a suite's data belongs to its other tests.
    if matches!(input.entry, Entry::Test(_)) {
        return;
    }
    // Students have the provided files already.
    let provided = examiner.context.assignment.provided();
    for file in input
        .files
        .iter()
        .filter(|file| !provided.contains(file))
        .take(MOST_DATA_FILES)
    {
        let mut text = clip(&decode(&file.bytes).0, CONTEXT_BYTES);
        if !is_readable(&text) {
            text = "…".into();
        }
        let path = file.path.clone();
        evidence.data_files.push(SourceFile { path, text });
    }
}

/// The index of the view whose run shows this mistake and no other, and that run.
fn run_to_show(
    trial: &Tried,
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

/// A check's own sentence is about wrong output. It would mislead about anything else that
/// left no wrong output to see, but for a hidden case nothing else can be said.
fn sentence_fits(check: &Check, mistake: &Mistake) -> bool {
    let crashed = match &mistake.problem {
        Problem::WrongOutput(_)
        | Problem::Objection(Objection::WrongAnswer(_) | Objection::WrongDialogue(_)) => false,
        Problem::Test(fault) => {
            !matches!(fault.outcome, TestOutcome::Failed | TestOutcome::Partial)
        }
        _ => true,
    };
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
