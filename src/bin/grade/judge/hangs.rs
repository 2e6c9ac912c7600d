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

/// A program, built to exit wherever it would begin a loop that cannot end.
pub struct Traps {
    build: Executable,
    /// The program itself has been seen to hang where this build exits.
    are_confirmed: bool,
}

impl Traps {
    /// `None` if the unit has no such loop.
    pub fn build(answer_key: &AnswerKey, exercise: usize, unit: &Unit) -> Result<Option<Self>> {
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
        let mut sources = unit.sources.iter();
        if !has_traps || sources.any(|source| has_risks(context.toolchain, &source.text)) {
            return Ok(None);
        }
        let builder = Builder::new(&context, &trapped, answer_key.solution.unit(exercise));
        Ok(match builder.without_warnings().build()? {
            Built::Program(build) => Some(Self {
                build,
                are_confirmed: false,
            }),
            Built::Failed(_) => None,
        })
    }

    /// The program's run on an input that takes it into an endless loop. `None` means that it has to be
    /// run in the usual way. `run` runs one of the builds on that input.
    ///
    /// A loop that cannot end may still crash or flood. So the real program is run for a moment too.
    /// Once that has hung silently on any input, a trap alone is believed for all later ones.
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
        let mut trapped = run(&self.build, moment)?;
        if trapped.ending.exit != Exit::Code(TRAPPED) {
            return Ok(None);
        }
        // A call or a test may expect the very exception that ends the loop.
        if self.are_confirmed && input.entry == Entry::Main {
            trapped.ending = Limit::Time.into();
            return Ok(Some(trapped));
        }
        let real = run(program, moment)?;
        if real.ending.exit != Exit::Limit(Limit::Time) {
            return Ok(Some(real));
        }
        self.are_confirmed = real.output == trapped.output;
        Ok(self.are_confirmed.then_some(real))
    }
}

/// The time for an input on which the program has hung under another view, or with another driver.
/// This run either meets the same loop, or does not and is quick.
pub fn seconds_after_a_hang(context: &Context, allowance: Allowance) -> f64 {
    let moment = context.machine.moment(&context.toolchain.name);
    (allowance.seconds / PARTS_AFTER_A_HANG).max(2.0 * moment)
}
