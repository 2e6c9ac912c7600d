//! What is printed and typed, in the order in which it happened.

use serde::{Deserialize, Serialize};

/// One step of a dialogue with a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    Printed(String),
    Typed(String),
}
