//! What one run of a program may use: `[limits]` in `assignment.toml`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub seconds: f64,
    pub memory_mb: u32,
    pub output_mb: u32,
    pub disk_mb: u32,
    /// Processes and threads together.
    pub processes: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            seconds: 5.0,
            memory_mb: 256,
            output_mb: 1,
            disk_mb: 32,
            processes: 96,
        }
    }
}
