//! What a compiler warns of in a program that it builds all the same.

use serde::{Deserialize, Serialize};

/// A sign that a program's result is left to chance, even where it passes every case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompilerWarning {
    pub kind: WarningKind,
    /// The name under which the file was built. It may be a provided file, or a harness.
    pub file: String,
    pub line: usize,
    /// The compiler's own words, such as `'total' may be used uninitialized`.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarningKind {
    /// A variable is read before it has a value.
    Uninitialised,
    /// A function can end without returning the value that it promises.
    MissingReturn,
}
