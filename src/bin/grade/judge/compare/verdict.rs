//! Judges one run against its answer. This is the one place that tells the kinds of case apart.
//!
//! What the run printed is judged first, then its exit status, and then the files that it wrote.

use anyhow::Result;

use super::mismatch::Mismatch;
use super::output::Verdict;
use super::prompts;
use super::{calls, output as compare, suite, validator, written};
use crate::assignment::{Check, Expect, View};
use crate::execute::Exit;
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::judge::run::symptom::Symptom;
use crate::language;
use crate::model::{Crash, Entry, Input};
use crate::results::Problem;
use crate::text::decode;

pub struct Judgement {
    pub verdict: Verdict,
    /// What is wrong, unless that is plain wrong output or a crash, which the run itself shows.
    pub mismatch: Option<Mismatch>,
}

impl Judgement {
    fn from(mismatch: Option<Mismatch>) -> Self {
        Self {
            verdict: Verdict::pass_if(mismatch.is_none()),
            mismatch,
        }
    }
}

pub fn judge(
    context: &Context,
    check: &Check,
    view: &View,
    input: &Input,
    expected: &Answer,
    run: &Run,
) -> Result<Judgement> {
    if let Some(error) = &run.not_started {
        let crash = Crash::CannotBeCalled(error.clone());
        let signature = crash.code();
        return Ok(Judgement::from(Some(Mismatch::new(
            Problem::Crash(crash),
            signature,
        ))));
    }
    let judgement = if let Entry::Test(id) = &input.entry {
        // The files that a test writes are its own business.
        return Ok(Judgement::from(suite::mismatch(context, id, run)));
    } else if has_records(context, input) {
        Judgement::from(calls::mismatch(
            context,
            &check.compare,
            &expected.output,
            run,
        ))
    } else if let Some(chosen) = &context.exercise.validator {
        return Ok(Judgement::from(validator::mismatch(
            context, chosen, input, expected, run,
        )?));
    } else {
        let expected = prompts::expected_of(check.expect, &check.compare, expected, run);
        judge_output(context, check, view, &expected, run)
    };
    if judgement.verdict != Verdict::Pass || check.expect != Expect::Output {
        return Ok(judgement);
    }
    let mut wanted = expected.written.clone();
    // A file that the reference leaves alone has to stay as it was.
    for given in &input.files {
        if expected.knows_files && wanted.iter().all(|file| file.path != given.path) {
            wanted.push(given.clone());
        }
    }
    let files = written::mismatch(&check.compare, &wanted, &run.written, &input.files);
    Ok(Judgement::from(files))
}

/// Whether a run's output is a harness's records of calls, and not what the program printed.
pub fn has_records(context: &Context, input: &Input) -> bool {
    matches!(input.entry, Entry::Calls(_)) && language::calls::prints_records(context.toolchain)
}

fn judge_output(
    context: &Context,
    check: &Check,
    view: &View,
    expected: &Answer,
    run: &Run,
) -> Judgement {
    let ignore_ending = view.driver.is_empty() && context.exercise.checks_ending();
    let verdict_on = |run: &Run| {
        compare::verdict(
            check.expect,
            &check.compare,
            ignore_ending,
            &expected.output,
            run,
        )
    };
    // Where the reference ends with 0, any other status is a way to crash.
    let status = chosen_status(context, run).filter(|_| expected.status != 0);
    let Some(status) = status else {
        return Judgement {
            verdict: verdict_on(run),
            mismatch: None,
        };
    };
    let mut ended_well = run.clone();
    ended_well.ending.exit = Exit::CLEAN;
    let verdict = verdict_on(&ended_well);
    if verdict != Verdict::Pass {
        let (output, clean) = (&expected.output, Symptom::default());
        let mismatch =
            Mismatch::of_output(check.expect, &check.compare, output, &ended_well, clean);
        return Judgement {
            verdict,
            mismatch: Some(mismatch),
        };
    }
    let judges_ending =
        check.expect == Expect::CleanEnd || (check.expect == Expect::Output && !ignore_ending);
    if status == expected.status || !judges_ending {
        return Judgement::from(None);
    }
    let problem = Problem::WrongStatus {
        expected: expected.status,
        actual: status,
    };
    Judgement::from(Some(Mismatch::new(problem, format!("status {status}"))))
}

/// The exit status with which a program chose to end. One that crashed has none.
pub fn chosen_status(context: &Context, run: &Run) -> Option<i32> {
    match context.symptom(&run.ending).crash {
        None => Some(0),
        Some(Crash::ExitStatus(status)) => Some(status),
        Some(_) => None,
    }
}

/// Whether two answers of the reference differ only in what a check ignores.
pub fn are_alike(check: &Check, first: &Answer, second: &Answer) -> bool {
    let compare = &check.compare;
    first.status == second.status
        && compare::difference(Expect::Output, compare, &first.output, &second.output).is_none()
        && written::mismatch(compare, &first.written, &second.written, &[]).is_none()
}

/// All that a run gave as one text, by which a stub can be told from a solution.
pub fn answer_text(context: &Context, input: &Input, answer: &Answer) -> String {
    let mut text = if has_records(context, input) {
        calls::answers(&answer.output)
    } else {
        answer.output.clone()
    };
    text.extend(answer.written.iter().map(|file| decode(&file.bytes).0));
    text
}
