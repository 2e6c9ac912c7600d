//! The one small change with which a program compiles.

use serde::{Deserialize, Serialize};

use super::fix::Fix;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CompileFix {
    /// The compiler's first message about the program as it was handed in.
    pub message: String,
    /// There is more than one where the same slip is repeated.
    pub fix: Vec<Fix>,
}
