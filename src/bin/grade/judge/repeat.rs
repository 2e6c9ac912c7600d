//! How a student can see a mistake again, with their own tools.

use anyhow::Result;

use super::examiner::{AS_WRITTEN, Examiner};
use crate::assignment::View;
use crate::intake::Unit;
use crate::language::{Toolchain, drivers};
use crate::model::Repeat;

/// Absent when the view goes through a driver that cannot write out its calls.
pub fn through_view(examiner: &mut Examiner, view: &View, input: &str) -> Result<Option<Repeat>> {
    if view.driver.is_empty() {
        return Ok(by_typing(examiner.unit, examiner.toolchain()));
    }
    if view.repeat.is_empty() {
        return Ok(None);
    }
    let writer = View {
        driver: view.repeat.clone(),
        ..View::default()
    };
    let run = examiner.run(AS_WRITTEN, &writer, input, 0)?;
    if !run.is_clean() {
        return Ok(None);
    }
    Ok(Some(Repeat {
        commands: drivers::commands_to_repeat(),
        program: Some(run.output.clone()),
    }))
}

/// Building and running the program itself, where the toolchain says how.
pub fn by_typing(unit: &Unit, toolchain: &Toolchain) -> Option<Repeat> {
    if toolchain.repeat.is_empty() {
        return None;
    }
    let file = &unit.sources[0].name;
    Some(Repeat {
        commands: toolchain.commands_to_repeat(&unit.compiled_names(), file, &unit.main),
        program: None,
    })
}
