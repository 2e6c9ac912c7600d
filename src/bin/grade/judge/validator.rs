//! An instructor's `judge` or `interactor`.

use anyhow::{Result, bail};

use super::answer::Answer;
use super::context::Context;
use super::mismatch::Mismatch;
use super::run::Run;
use crate::assignment::Validator;
use crate::execute::Conversation;
use crate::model::Input;

/// Lets the interactor talk to a running program.
pub fn interact(
    _context: &Context,
    _command: &[String],
    _program: &mut dyn Conversation,
    _input: &Input,
    _expected: &Answer,
) -> Result<Run> {
    bail!("interactors are not supported")
}

/// `None` when the run is accepted. `Err` is the validator's own failure.
pub fn mismatch(
    _context: &Context,
    _validator: &Validator,
    _input: &Input,
    _expected: &Answer,
    _run: &Run,
) -> Result<Option<Mismatch>> {
    bail!("judges are not supported")
}
