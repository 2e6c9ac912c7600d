//! What students are told of a fix: `fix` under `[feedback]` in `assignment.toml`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixShown {
    None,
    /// The line to look at.
    #[default]
    Line,
    /// The change itself.
    Patch,
}
