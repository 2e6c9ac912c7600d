//! `.call` cases, which call a student's functions and classes through the language's own harness.

use std::collections::BTreeMap;

use super::harness::{Harness, Subject};
pub use super::java::calls::JAVA_RUNTIME;
use super::messages::first_compiler_message;
use super::python::calls::has_more_than_definitions;
pub use super::python::calls::index_ending;
use super::toolchain::Toolchain;
use crate::model::CallError;
use crate::syntax::Grammar;

/// Absent for a language whose code cannot be called.
pub fn harness(toolchain: &Toolchain, subject: &Subject, calls: &[&str]) -> Option<Harness> {
    toolchain.language().calls_harness(subject, calls)
}

/// Whether a harness runs only those of a file's statements that set the program up.
pub fn loads_in_part(toolchain: &Toolchain) -> bool {
    toolchain.grammar() == Some(Grammar::Python)
}

/// Whether a harness might leave some of this file's statements out when it loads the file.
pub fn may_skip_statements(toolchain: &Toolchain, text: &str) -> bool {
    loads_in_part(toolchain) && has_more_than_definitions(text)
}

/// Whether the harness prints a record of each call. Otherwise the calls print for themselves.
pub fn prints_records(toolchain: &Toolchain) -> bool {
    toolchain.language().prints_records()
}

/// The first error in each call that a compiler's output shows to be at fault, by its index.
pub fn rejected(toolchain: &Toolchain, compiler_output: &str) -> BTreeMap<usize, String> {
    toolchain.language().rejected_calls(compiler_output)
}

/// Why a case does not compile against a program that compiles by itself.
pub fn explain(toolchain: &Toolchain, subject: &Subject, compiler_output: &str) -> CallError {
    let explained = toolchain.language().explain_call(subject, compiler_output);
    explained.unwrap_or_else(|| CallError::Compiler(first_compiler_message(compiler_output)))
}
