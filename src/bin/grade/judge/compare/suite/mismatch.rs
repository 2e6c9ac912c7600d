//! Whether one test of a suite passed, and what to show if it did not.

use super::report::Block;
use crate::judge::compare::mismatch::Mismatch;
use crate::judge::run::context::Context;
use crate::judge::run::{Run, symptom};
use crate::language::suites::{statement_at, steady_message};
use crate::model::Crash;
use crate::results::{Problem, TestFault, TestOutcome};
use crate::text::clip;

const MOST_MESSAGE_LINES: usize = 20;
const MOST_LINE_BYTES: usize = 400;

/// `None` when the framework says that the test passed.
pub fn mismatch(context: &Context, id: &str, run: &Run) -> Option<Mismatch> {
    let block = Block::read(&run.output);
    let outcome = match block.verdict() {
        "passed" => return None,
        "failed" => TestOutcome::Failed,
        "raised" => TestOutcome::Raised(block.first("exception").to_owned()),
        "skipped" => TestOutcome::Skipped,
        "partial" => TestOutcome::Partial,
        _ => TestOutcome::Exited,
    };
    // A program that ends with a status of its own choosing has simply exited.
    if block.verdict().is_empty()
        && let Some(crash) = context.symptom(&run.ending).crash
        && !matches!(crash, Crash::ExitStatus(_))
    {
        let signature = crash.code();
        return Some(Mismatch::new(Problem::Crash(crash), signature));
    }

    let frames = block.all("frame");
    let calls = symptom::own_calls(&frames.join("\n"), context.sources);
    let message = block.message();
    let lines = message.lines().take(MOST_MESSAGE_LINES);
    let mut trace = Vec::from_iter(lines.map(|line| clip(line, MOST_LINE_BYTES)));
    let start_of_message = trace.join("\n");
    if message.lines().count() > MOST_MESSAGE_LINES {
        trace.push("…".into());
    }
    let signature = match &outcome {
        // Nothing shows that two tests fail for one reason.
        TestOutcome::Failed | TestOutcome::Partial => format!("test {id}"),
        TestOutcome::Raised(name) if !calls.is_empty() => name.clone(),
        // An exception in the suite's own code, as for a missing function, has only its message.
        TestOutcome::Raised(_) => start_of_message,
        TestOutcome::Skipped => "test skipped".into(),
        TestOutcome::Exited => "test exited".into(),
    };
    trace.extend(calls.iter().map(symptom::call_line));
    let fault = TestFault {
        test: id.to_owned(),
        variant: clip(&steady_message(block.first("variant")), MOST_LINE_BYTES),
        statement: statement(context, id, &frames).unwrap_or_default(),
        outcome,
    };
    Some(Mismatch {
        trace,
        location: calls.into_iter().next(),
        ..Mismatch::new(Problem::Test(fault), signature)
    })
}

/// The outermost statement of the suite among some frames, such as `CalcTest.java:12`.
fn statement(context: &Context, id: &str, frames: &[&str]) -> Option<Vec<String>> {
    let suite = context.exercise.suite.as_ref()?;
    // A program can make up its frames, so those of a visible test must not lead to a hidden one.
    let is_visible = suite.visible.tests.contains(&suite.index_of(id)?);
    let selection = if is_visible {
        &suite.visible
    } else {
        &suite.whole
    };
    for frame in frames.iter().rev() {
        let (file, line) = frame.rsplit_once(':')?;
        let lines = statement_at(&selection.sources, file, line.parse().unwrap_or_default());
        if !lines.is_empty() {
            return Some(
                lines
                    .iter()
                    .map(|line| clip(line, MOST_LINE_BYTES))
                    .collect(),
            );
        }
    }
    None
}

/// The part of its points that a test gave itself, in a run that did not earn them all.
pub fn share_earned(run: &Run) -> Option<f64> {
    let share = Block::read(&run.output).first("share").parse().ok();
    share.filter(|share| (0.0..1.0).contains(share))
}
