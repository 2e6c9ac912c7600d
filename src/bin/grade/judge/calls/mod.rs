//! Compares the records that a harness printed for a case's calls with the solution's.

use super::context::Context;
use super::mismatch::Mismatch;
use super::run::Run;
use crate::assignment::Compare;

/// `None` when every call agrees, and the run ended cleanly.
pub fn mismatch(
    _context: &Context,
    _compare: &Compare,
    _expected: &str,
    _run: &Run,
) -> Option<Mismatch> {
    unimplemented!("no harness prints records")
}

/// What the calls printed, returned and raised, without the calls themselves.
pub fn answers(records: &str) -> String {
    records.to_owned()
}

/// Why the solution's own records cannot be an answer, if they cannot.
pub fn flaw(_records: &str) -> Option<String> {
    None
}
