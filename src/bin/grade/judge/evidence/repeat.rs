//! How a student can see a mistake again, with their own tools.

use std::path::Path;

use anyhow::Result;

use crate::assignment::View;
use crate::intake::{Source, Unit};
use crate::judge::examine::examiner::Examiner;
use crate::language::{Toolchain, drivers};
use crate::model::{Entry, Input};
use crate::results::Repeat;
use crate::text::file_name;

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
    let run = examiner.run(&writer, input)?;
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
    let compiled = unit.compiled_names();
    let mut names = Vec::new();
    for source in &unit.sources {
        if compiled.contains(&source.name.as_str()) {
            names.push(name_to_type(source, toolchain)?);
        }
    }
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let file = name_to_type(unit.start(), toolchain)?;
    let mut commands = toolchain.commands_to_repeat(&names, &file, &unit.main);
    if !flags.is_empty() && !toolchain.compile.is_empty() {
        commands[0] += &format!(" {}", flags.join(" "));
    }
    // The course's own files lie beside the program, where a compiler does not look unless it is told.
    if toolchain.is_c_family()
        && unit
            .sources
            .iter()
            .any(|source| source.is_provided && source.is_header)
    {
        commands[0] += " -I.";
    } else if toolchain.runs_on_jvm() && unit.has_jars() {
        for command in &mut commands {
            *command = command.replacen(' ', " -cp '.:*' ", 1);
        }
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

/// The student's own name for a file, ready for a shell. The name of our copy stands in only where
/// the compiler would refuse theirs, for its extension or for the class in it.
fn name_to_type(source: &Source, toolchain: &Toolchain) -> Option<String> {
    let own = file_name(&source.path);
    let has_same_extension = Path::new(own).extension() == Path::new(&source.name).extension();
    if own == source.name || !has_same_extension || toolchain.runs_on_jvm() {
        return Some(source.name.clone());
    }
    // It would be taken for an option.
    let folder = if own.starts_with('-') { "./" } else { "" };
    Some(format!("{folder}{}", shlex::try_quote(own).ok()?))
}
