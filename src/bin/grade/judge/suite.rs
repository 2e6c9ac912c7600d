//! Whether a test of the instructor's suite passed.

use super::context::Context;
use super::mismatch::Mismatch;
use super::run::Run;

/// `None` when the framework says that the test passed.
pub fn mismatch(_context: &Context, _run: &Run) -> Option<Mismatch> {
    unimplemented!("no harness runs a suite")
}
