//! Runs all the plain `.call` cases of one build in one process, where the language can fork.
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

/// The cases that share a build.
struct Group {
    harness: Program,
    /// Each case's index in the exercise.
    cases: Vec<usize>,
    /// The argument that picks each case in the harness.
    arguments: Vec<String>,
}

/// A run of each case that could be run in this way, with that case's index.
pub fn run_calls(
    context: &Context,
    session: &mut Session,
    executable: &Executable,
) -> Result<Vec<(usize, Run)>> {
    let mut runs = Vec::new();
    let Some(file) = calls::start_for_several(context.toolchain) else {
        return Ok(runs);
    };
    for mut group in groups(context, executable) {
        if group.cases.len() < 2 {
            continue;
        }
        group.harness.file.clone_from(&file);
        let mut allowance = context.machine.allowance(&group.harness.build.language);
        allowance.seconds = allowance.seconds.min(MOST_SECONDS);
        let mut launch = Launch::new(&group.harness, allowance);
        launch.arguments = &group.arguments;
        let files = executable.working_files(&context.exercise.cases[group.cases[0]].input);
        launch.files = &files;
        let all = Run::of(session, launch, "")?;
        if !all.is_clean() {
            continue;
        }
        for (case, line) in group.cases.into_iter().zip(all.output.lines()) {
            if let Ok(reports) = serde_json::from_str(line) {
                runs.push((case, Run::without_dialogue(reports, Ending::CLEAN)));
            }
        }
    }
    Ok(runs)
}

fn groups(context: &Context, executable: &Executable) -> Vec<Group> {
    let provided = context.assignment.provided();
    let is_plain = |input: &Input| {
        let has_own_files = input.files.iter().any(|file| !provided.contains(file));
        let takes_nothing = input.typed.is_empty() && input.arguments.is_empty() && !has_own_files;
        takes_nothing && matches!(input.entry, Entry::Calls(_))
    };
    let mut groups: Vec<Group> = Vec::new();
    for (number, case) in context.exercise.cases.iter().enumerate() {
        if !is_plain(&case.input) {
            continue;
        }
        let Ok((harness, arguments)) = executable.start(&case.input, context.manner) else {
            continue;
        };
        let has_its_build = |group: &&mut Group| Arc::ptr_eq(&group.harness.build, &harness.build);
        match groups.iter_mut().find(has_its_build) {
            Some(group) => {
                group.cases.push(number);
                group.arguments.extend(arguments);
            }
            None => groups.push(Group {
                harness: harness.clone(),
                cases: vec![number],
                arguments,
            }),
        }
    }
    groups
}
