//! Saves waiting for the whole time limit where a run is known to hang.

use anyhow::Result;

use super::answer_key::AnswerKey;
use super::build::Built;
use super::context::Context;
use super::executable::{Builder, Executable};
use super::run::Run;
use crate::execute::{Allowance, Exit, Limit};
use crate::intake::Unit;
use crate::language::changes::endless::{TRAPPED, has_risks, with_traps};
use crate::model::{Entry, Input};

/// A program gets one part in this many of the time for an input on which it has hung already.
const PARTS_AFTER_A_HANG: f64 = 10.0;

/// A loop that has been silent for this many turns is taken to stay so.
const TURNS_TO_WATCH: u32 = 2_000;

/// A program that has loops which cannot end, built to exit in them.
pub struct Traps {
    /// It exits before a loop's first turn.
    at_once: Executable,
    /// It exits after `TURNS_TO_WATCH`.
    later: Executable,
    /// The program itself has been seen to hang silently in one of those loops.
    has_hung: bool,
}

impl Traps {
    /// `None` if the unit has no such loop.
    pub fn build(answer_key: &AnswerKey, exercise: usize, unit: &Unit) -> Result<Option<Self>> {
        let Some(at_once) = build_with_traps(answer_key, exercise, unit, 0)? else {
            return Ok(None);
        };
        let later = build_with_traps(answer_key, exercise, unit, TURNS_TO_WATCH)?;
        Ok(later.map(|later| Self {
            at_once,
            later,
            has_hung: false,
        }))
    }

    /// The program's run on an input that takes it into an endless loop. `None` means that it has to be
    /// run in the usual way. `run` runs one of the builds on that input.
    ///
    /// A loop that cannot end may still read, print or crash, on one input and not on another. So the
    /// real program is run for a moment. After one such hang, the real run is skipped for an input
    /// on which the loop's first turns do none of those things.
    pub fn run_that_is_trapped(
        &mut self,
        context: &Context,
        program: &Executable,
        input: &Input,
        allowance: Allowance,
        mut run: impl FnMut(&Executable, Allowance) -> Result<Run>,
    ) -> Result<Option<Run>> {
        let moment = Allowance {
            seconds: context.machine.moment(&context.toolchain.name),
            ..allowance
        };
        let at_the_loop = run(&self.at_once, moment)?;
        if at_the_loop.ending.exit != Exit::Code(TRAPPED) {
            return Ok(None);
        }
        // A call or a test may expect the very exception that ends the loop, however late it comes.
        if self.has_hung && input.entry == Entry::Main {
            let mut later = run(&self.later, moment)?;
            let was_silent =
                later.output == at_the_loop.output && later.waits() == at_the_loop.waits();
            if was_silent && later.ending.exit == Exit::Code(TRAPPED) {
                later.ending = Limit::Time.into();
                return Ok(Some(later));
            }
        }
        let real = run(program, moment)?;
        if real.ending.exit != Exit::Limit(Limit::Time) {
            return Ok(Some(real));
        }
        if real.output != at_the_loop.output {
            return Ok(None);
        }
        self.has_hung = true;
        Ok(Some(real))
    }
}

fn build_with_traps(
    answer_key: &AnswerKey,
    exercise: usize,
    unit: &Unit,
    turns: u32,
) -> Result<Option<Executable>> {
    let context = answer_key.context(exercise, unit);
    if !context.machine.may_run_warm(context.toolchain) {
        return Ok(None);
    }
    let mut trapped = unit.clone();
    let mut has_traps = false;
    for source in &mut trapped.sources {
        if let Some(text) = with_traps(context.toolchain, &source.text, turns) {
            *source = source.with_text(text);
            has_traps = true;
        }
    }
    let mut sources = unit.sources.iter();
    if !has_traps || sources.any(|source| has_risks(context.toolchain, &source.text)) {
        return Ok(None);
    }
    let builder = Builder::new(&context, &trapped, answer_key.solution.unit(exercise));
    Ok(match builder.without_warnings().build()? {
        Built::Program(build) => Some(build),
        Built::Failed(_) => None,
    })
}

/// The time for an input on which the program has hung under another view, or with another driver.
/// This run either meets the same loop, or does not and is quick.
pub fn seconds_after_a_hang(context: &Context, allowance: Allowance) -> f64 {
    let moment = context.machine.moment(&context.toolchain.name);
    (allowance.seconds / PARTS_AFTER_A_HANG).max(2.0 * moment)
}
