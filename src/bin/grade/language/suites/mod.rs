//! Harnesses for an instructor's own test suite.

use super::harness::{Harness, Subject};
use super::toolchain::Toolchain;
use crate::model::DataFile;

/// Absent when the suite is not in the program's language.
pub fn harness(
    _toolchain: &Toolchain,
    _subject: &Subject,
    _suite_path: &str,
    _suite_files: &[DataFile],
    _tests: &[&str],
) -> Option<Harness> {
    None
}
