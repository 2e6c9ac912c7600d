//! Chooses the language's own harness for calls.

use std::collections::BTreeMap;

use super::{c_errors, c_family, java, python};
use crate::language::c_family::CFamily;

use crate::language::Toolchain;
use crate::language::harness::{Harness, Subject};
use crate::language::messages::first_compiler_message;
use crate::model::CallError;
use crate::syntax::Grammar;

/// Absent for a language whose code cannot be called.
pub fn harness(toolchain: &Toolchain, subject: &Subject, calls: &[&str]) -> Option<Harness> {
    match toolchain.grammar()? {
        Grammar::Python => python::harness(subject, calls),
        Grammar::Java => java::harness(subject, calls),
        Grammar::C => Some(c_family::harness(&CFamily::C, subject, calls)),
        Grammar::Cpp => Some(c_family::harness(&CFamily::Cpp, subject, calls)),
        Grammar::Rust => None,
    }
}

/// Whether a harness runs only those of a file's statements that set the program up.
pub fn loads_in_part(toolchain: &Toolchain) -> bool {
    toolchain.grammar() == Some(Grammar::Python)
}

/// Whether a harness might leave some of this file's statements out when it loads the file.
pub fn may_skip_statements(toolchain: &Toolchain, text: &str) -> bool {
    loads_in_part(toolchain) && python::has_more_than_definitions(text)
}

/// Whether the harness prints a record of each call. Otherwise the calls print for themselves.
pub fn prints_records(toolchain: &Toolchain) -> bool {
    matches!(toolchain.grammar(), Some(Grammar::Python | Grammar::Java))
}

/// The first error in each call that a compiler's output shows to be at fault, by its index.
pub fn rejected(toolchain: &Toolchain, compiler_output: &str) -> BTreeMap<usize, String> {
    match toolchain.grammar() {
        Some(Grammar::Java) => java::rejected(compiler_output),
        _ => BTreeMap::new(),
    }
}

/// Why a case does not compile against a program that compiles by itself.
pub fn explain(toolchain: &Toolchain, subject: &Subject, compiler_output: &str) -> CallError {
    let explained = match toolchain.grammar() {
        Some(Grammar::Java) => java::explain(subject, compiler_output),
        Some(Grammar::C | Grammar::Cpp) => c_errors::explain(compiler_output),
        _ => None,
    };
    explained.unwrap_or_else(|| CallError::Compiler(first_compiler_message(compiler_output)))
}
