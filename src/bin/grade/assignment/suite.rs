//! An exercise's `suite`: the instructor's own tests, each of which is a case.

use super::cases::Case;
use super::error::{Name, SettingsError};
use super::files::Files;
use crate::model::DataFile;

pub struct Suite {
    /// From the assignment's folder.
    pub path: String,
    /// The suite and the files that come with it, with paths from the suite's own folder.
    pub files: Vec<DataFile>,
}

/// The suite, and a case for each of its tests.
pub fn load(path: &Name, _files: &Files) -> Result<(Suite, Vec<Case>), SettingsError> {
    Err(SettingsError::at(path, "suites are not supported"))
}
