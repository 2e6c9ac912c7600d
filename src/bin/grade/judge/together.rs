//! Runs all of a program's plain `.call` cases in one process, where the language can fork.
//!
//! Starting Python takes far longer than a case does. Only a pass is believed. Any other case is
//! run again by itself, so a mistake is always shown by an ordinary run.

use std::sync::Arc;

use anyhow::Result;

use super::context::Context;
use super::executable::Executable;
use super::run::Run;
use crate::execute::{Ending, Launch, Program, Session};
use crate::language::calls;
use crate::model::{Entry, Input};

/// A program that is slower than this gains little, and one that hangs should lose little.
const MOST_SECONDS: f64 = 1.0;

/// A run of each case that could be run in this way, with that case's index.
pub fn run_calls(
    context: &Context,
    session: &mut Session,
    executable: &Executable,
) -> Result<Vec<(usize, Run)>> {
    let Some(file) = calls::start_for_several(context.toolchain) else {
        return Ok(Vec::new());
    };
    let provided = context.assignment.provided();
    let is_plain = |input: &Input| {
        let has_own_files = input.files.iter().any(|file| !provided.contains(file));
        let takes_nothing = input.typed.is_empty() && input.arguments.is_empty() && !has_own_files;
        takes_nothing && matches!(input.entry, Entry::Calls(_))
    };
    let mut harness: Option<&Program> = None;
    // Each case's index in the exercise, and its index in the harness, as an argument.
    let (mut cases, mut indexes) = (Vec::new(), Vec::new());
    for (number, case) in context.exercise.cases.iter().enumerate() {
        if is_plain(&case.input)
            && let Ok((program, arguments)) = executable.start(&case.input)
            && let [index] = &arguments[..]
            && harness.is_none_or(|first| Arc::ptr_eq(&first.build, &program.build))
        {
            harness = Some(program);
            cases.push(number);
            indexes.push(index.clone());
        }
    }
    let Some(mut program) = harness.cloned().filter(|_| cases.len() > 1) else {
        return Ok(Vec::new());
    };
    program.file = file;

    let mut allowance = context.machine.allowance(&program.build.language);
    allowance.seconds = allowance.seconds.min(MOST_SECONDS);
    let mut launch = Launch::new(&program, allowance);
    launch.arguments = &indexes;
    let files = executable.working_files(&context.exercise.cases[cases[0]].input);
    launch.files = &files;
    let all = Run::of(session, launch, "")?;
    if !all.is_clean() {
        return Ok(Vec::new());
    }
    let mut runs = Vec::new();
    for (case, line) in cases.into_iter().zip(all.output.lines()) {
        if let Ok(reports) = serde_json::from_str(line) {
            runs.push((case, Run::without_dialogue(reports, Ending::CLEAN)));
        }
    }
    Ok(runs)
}
