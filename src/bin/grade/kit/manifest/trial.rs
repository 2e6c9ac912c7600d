//! A trial is one case under one check. In `kit.json`, each has all that a runner needs to run it,
//! judge it and show it.

use anyhow::Result;
use serde_json::{Value, json};

use super::ExerciseWriter;
use crate::assignment::{Check, CheckedCase, Compare, Expect, Need};
use crate::judge::compare::prompts;
use crate::judge::run::answer::Answer;
use crate::kit::expected::{self, Text};
use crate::kit::store::Store;
use crate::kit::words;
use crate::language::calls;
use crate::model::{Entry, Input, Liberty, Limits, Manner};
use crate::text::decode;

/// A student's computer may be slower than the grader's, and slow to start a new program.
const TIME_FACTOR: f64 = 2.0;
const EXTRA_SECONDS: f64 = 2.0;
/// A program may print this many times the expected output, if that is above the limit.
const OUTPUT_MARGIN: u64 = 4;
const MEGABYTE: u64 = 1 << 20;

pub fn write(writer: &ExerciseWriter, trial: CheckedCase, store: &mut Store) -> Result<Value> {
    let check = &writer.exercise.checks[trial.check];
    let case = &writer.exercise.cases[trial.case];
    let input = &case.input;
    let answer_key = writer.answer_key;
    let answer = answer_key.expected(writer.index, &check.views[0], case)?;
    let manners = manners(writer, trial)?;

    let mut ways = Vec::new();
    for &manner in &manners {
        let index_ending = calls::index_ending(manner);
        ways.push(json!({ "typed": manner.typed(input), "index_ending": index_ending }));
    }
    let mut needs = Vec::new();
    for &need in &case.needs {
        needs.extend(trials_for(writer, need));
    }
    let calls = match &input.entry {
        Entry::Calls(text) => writer.calls.iter().position(|other| other == text),
        _ => None,
    };
    let mut written = json!({
        "case": case.name,
        "check": trial.check,
        "heading": words::heading(&case.name, check),
        "given": words::given(input, manners[0].typed(input), check),
        "needs": needs,
        "calls": calls,
        "arguments": input.arguments,
        "files": store.add_files(&input.files),
        "ways": ways,
        "views": views(writer, check),
        "allowance": allowance(&answer_key.assignment.limits, &answer.output),
        "status": answer.status,
        "written": files_to_leave(check, input, &answer, store),
    });
    if calls.is_some() && writer.called_toolchain().is_some_and(calls::prints_records) {
        written["statements"] = json!(expected::statements(&answer.output, &check.compare));
    } else {
        written["output"] = json!(output(check, &answer));
    }
    Ok(written)
}

fn output(check: &Check, answer: &Answer) -> Text {
    let (expected, compare) = (&answer.output, &check.compare);
    match check.expect {
        Expect::Output if compare.ignore_prompts && compare.only.is_empty() => {
            Text::with_any_prompts(answer, compare)
        }
        Expect::EachLine if compare.ignore_prompts => {
            let (stretches, ending) = prompts::stretches(answer);
            Text::each_line(
                &(String::from_iter(stretches.iter().map(|stretch| stretch.answer)) + ending),
            )
        }
        Expect::Output => Text::whole(expected, &check.compare),
        Expect::NothingElse => Text::whole(expected, &Compare::default()),
        Expect::EachLine => Text::each_line(expected),
        Expect::CleanEnd => Text::anything(),
        Expect::Numbers | Expect::NumbersSoFar => unreachable!("such a check is left out"),
    }
}

/// The manners in which the grader would try a case. Passing in any of them will do, and a failure
/// is shown in the first.
fn manners(writer: &ExerciseWriter, trial: CheckedCase) -> Result<Vec<Manner>> {
    let input = &writer.exercise.cases[trial.case].input;
    let mut manners = vec![Manner::default()];
    if Liberty::LineEnd.affects(input) {
        manners.push(Manner::default().flipped(Liberty::LineEnd));
        if writer.answer_key.minds_line_end(writer.index, trial)? {
            manners.reverse();
        }
    }
    let is_python = writer.called_toolchain().is_some_and(calls::loads_in_part);
    if Liberty::TopLevel.affects(input) && is_python {
        for manner in manners.clone() {
            manners.push(manner.flipped(Liberty::TopLevel));
        }
    }
    Ok(manners)
}

fn views(writer: &ExerciseWriter, check: &Check) -> Vec<Value> {
    let mut views = Vec::new();
    for view in &check.views {
        let has_own_check = view.driver.is_empty() && writer.exercise.checks_ending();
        let judges_ending =
            check.expect == Expect::CleanEnd || (check.expect == Expect::Output && !has_own_check);
        views.push(json!({
            "driver": view.driver,
            "judges_ending": judges_ending,
            "needs": view.needs.map(|check| trials_for(writer, Need::Check(check))),
        }));
    }
    views
}

/// The places, among the kit's trials, of those that have to pass for a need to be met.
fn trials_for(writer: &ExerciseWriter, need: Need) -> Vec<usize> {
    let mut places = Vec::new();
    for required in writer.exercise.required_by(need) {
        places.extend(writer.trials.iter().position(|&trial| trial == required));
    }
    places
}

fn allowance(limits: &Limits, expected_output: &str) -> Value {
    let usual_output = u64::from(limits.output_mb) * MEGABYTE;
    json!({
        "seconds": TIME_FACTOR * limits.seconds + EXTRA_SECONDS,
        "output_bytes": usual_output.max(OUTPUT_MARGIN * expected_output.len() as u64),
        "disk_bytes": u64::from(limits.disk_mb) * MEGABYTE,
    })
}

/// The files that have to be there when the program ends.
fn files_to_leave(check: &Check, input: &Input, answer: &Answer, store: &mut Store) -> Vec<Value> {
    if check.expect != Expect::Output {
        return Vec::new();
    }
    let mut files = answer.written.clone();
    // A file that the reference leaves alone has to stay as it was.
    for given in &input.files {
        if answer.knows_files && files.iter().all(|file| file.path != given.path) {
            files.push(given.clone());
        }
    }
    // `only` picks answers out of a dialogue, and would hide most of a file.
    let compare = Compare {
        only: Vec::new(),
        ..check.compare.clone()
    };
    let mut written = Vec::new();
    for file in files {
        let is_text = !file.bytes.contains(&0);
        let text = is_text.then(|| Text::whole(&decode(&file.bytes).0, &compare));
        written.push(json!({ "path": file.path, "stored": store.add(&file.bytes), "text": text }));
    }
    written
}
