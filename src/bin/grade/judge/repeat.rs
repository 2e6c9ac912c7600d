//! How a student can see a mistake again, with their own tools.

use anyhow::Result;

use super::answer::Answer;
use super::changes::AS_WRITTEN;
use super::examiner::Examiner;
use crate::assignment::View;
use crate::intake::Unit;
use crate::language::{Toolchain, drivers};
use crate::model::{Entry, Input, Repeat};

/// Absent when the view goes through a driver that cannot write out its calls.
pub fn through_view(examiner: &mut Examiner, view: &View, input: &Input) -> Result<Option<Repeat>> {
    // The calls themselves show how to make them, and students may not have the suite.
    if input.entry != Entry::Main {
        return Ok(None);
    }
    // To type it would add the line end that it was run without.
    if examiner.context.manner.typed(input) != input.typed {
        return Ok(None);
    }
    if view.driver.is_empty() {
        let flags = examiner
            .main_program()
            .map(|program| &program.build.flags[..]);
        return Ok(by_typing(
            examiner.unit,
            examiner.context.toolchain,
            flags.unwrap_or_default(),
            &input.arguments,
        ));
    }
    if view.repeat.is_empty() {
        return Ok(None);
    }
    let writer = View {
        driver: view.repeat.clone(),
        ..View::default()
    };
    let run = examiner.run(AS_WRITTEN, &writer, input, &Answer::default())?;
    if !run.is_clean() {
        return Ok(None);
    }
    Ok(Some(Repeat {
        commands: drivers::commands_to_repeat(),
        program: Some(run.output.clone()),
    }))
}

/// Building and running the program itself, where the toolchain says how.
pub fn by_typing(
    unit: &Unit,
    toolchain: &Toolchain,
    flags: &[String],
    arguments: &[String],
) -> Option<Repeat> {
    if toolchain.repeat.is_empty() {
        return None;
    }
    let file = &unit.start().name;
    let mut commands = toolchain.commands_to_repeat(&unit.compiled_names(), file, &unit.main);
    if !flags.is_empty() && !toolchain.compile.is_empty() {
        commands[0] += &format!(" {}", flags.join(" "));
    }
    if !arguments.is_empty() {
        let quoted = shlex::try_join(arguments.iter().map(String::as_str)).ok()?;
        *commands.last_mut()? += &format!(" {quoted}");
    }
    Some(Repeat {
        commands,
        program: None,
    })
}
