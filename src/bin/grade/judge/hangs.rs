//! Saves waiting for the whole time limit where a run is known to hang.

use anyhow::Result;

use super::answer_key::AnswerKey;
use super::build::Built;
use super::context::Context;
use super::executable::{Builder, Executable};
use super::run::Run;
use crate::execute::{Allowance, Exit, Limit};
use crate::intake::Unit;
use crate::language::endless::{TRAPPED, with_traps};

/// A program gets one part in this many of the time for an input on which it has hung already.
const PARTS_AFTER_A_HANG: f64 = 10.0;

/// The unit, built to exit wherever it would begin a loop that cannot end. `None` if it has none.
pub fn build_with_traps(
    answer_key: &AnswerKey,
    exercise: usize,
    unit: &Unit,
) -> Result<Option<Executable>> {
    let context = answer_key.context(exercise, unit);
    if !context.machine.may_run_warm(context.toolchain) {
        return Ok(None);
    }
    let mut trapped = unit.clone();
    let mut has_traps = false;
    for source in &mut trapped.sources {
        if let Some(text) = with_traps(context.toolchain, &source.text) {
            *source = source.with_text(text);
            has_traps = true;
        }
    }
    if !has_traps {
        return Ok(None);
    }
    let builder = Builder::new(&context, &trapped, answer_key.solution.unit(exercise));
    Ok(match builder.without_warnings().build()? {
        Built::Program(executable) => Some(executable),
        Built::Failed(_) => None,
    })
}

/// Runs a program. If its build with traps shows that it comes to an endless loop, it is stopped as
/// soon as it is there. It may still crash or flood in that loop, and is then judged by that.
pub fn run(
    context: &Context,
    (program, with_traps): (&Executable, Option<&Executable>),
    allowance: Allowance,
    mut run_with: impl FnMut(&Executable, Allowance) -> Result<Run>,
) -> Result<Run> {
    if let Some(with_traps) = with_traps {
        let moment = Allowance {
            seconds: context.machine.moment(&context.toolchain.name),
            ..allowance
        };
        let trapped = run_with(with_traps, moment)?;
        if trapped.ending.exit == Exit::Code(TRAPPED) {
            let run = run_with(program, moment)?;
            if run.ending.exit != Exit::Limit(Limit::Time) || run.output == trapped.output {
                return Ok(run);
            }
        }
    }
    run_with(program, allowance)
}

/// The time for an input on which the program has hung when it was entered in another way. This way
/// either meets the same loop, or does not and is quick.
pub fn seconds_after_a_hang(context: &Context, allowance: Allowance) -> f64 {
    let moment = context.machine.moment(&context.toolchain.name);
    (allowance.seconds / PARTS_AFTER_A_HANG).max(2.0 * moment)
}
