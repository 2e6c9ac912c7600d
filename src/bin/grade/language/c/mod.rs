//! C and C++, with their harness for calls, their memory check and their compilers' warnings.

mod calls;
pub mod memory_check;
mod source;
mod trials;
mod warnings;

pub use source::{CFamily, included_names, is_standard_header};
pub use warnings::compiler_warnings;

use super::draft::{Draft, Neighbour};
use super::harness::dialect::Dialect;
use super::harness::{Harness, Subject};
use super::interface::Language;
use super::outline::Outline;
use crate::model::{BuildFile, CallError};

/// Each piece of C of ours that a build may have: a source, and then what it includes.
pub fn runtimes() -> [Vec<BuildFile>; 2] {
    [
        vec![trials::runtime_file()],
        memory_check::runtime_files().into(),
    ]
}

impl Language for CFamily {
    fn outline(&self, text: &str) -> Outline {
        self.read_outline(text)
    }

    /// A linker drops a weak definition when it finds another.
    fn ending_that_yields_main(&self) -> &'static str {
        "\n\n#pragma weak main\n"
    }

    fn repair(&self, drafts: &mut [&mut Draft], neighbours: &[Neighbour]) {
        for draft in drafts {
            self.end_comments(draft);
            self.correct_includes(draft, neighbours);
        }
    }

    fn canary(&self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::C => ("c", include_str!("Canary.c")),
            Self::Cpp => ("cpp", include_str!("Canary.cpp")),
        })
    }

    fn calls_harness(&self, subject: &Subject, calls: &[&str]) -> Option<Harness> {
        Some(calls::harness(self, subject, calls))
    }

    fn explain_call(&self, _subject: &Subject, compiler_output: &str) -> Option<CallError> {
        calls::errors::explain(compiler_output)
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(match self {
            Self::C => &trials::C,
            Self::Cpp => &trials::CPP,
        })
    }
}
