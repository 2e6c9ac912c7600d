//! What a language's folder has to say: how its files are read and repaired, how its code is
//! called, and how its trials are written.

use std::collections::BTreeMap;

use super::draft::{Correction, Draft, Neighbour};
use super::harness::dialect::Dialect;
use super::harness::{Harness, Subject};
use super::outline::Outline;
use crate::model::CallError;

pub trait Language: Sync {
    /// It accepts any text, whether or not that compiles.
    fn outline(&self, text: &str) -> Outline;

    /// Whether one file finds another by a class in it, wherever it lies, and not by its path.
    fn finds_files_by_class(&self) -> bool {
        false
    }

    /// The classes of a file whose name does not show its language.
    fn classes_if_source(&self, _text: &str) -> Vec<String> {
        Vec::new()
    }

    /// The nearest to a file's stem that the compiler accepts, where the file's code asks for none.
    fn acceptable_stem(&self, stem: &str, _outline: &Outline) -> String {
        stem.to_owned()
    }

    /// What to add to a file with a `main`, so that another file's `main` is the program's.
    fn ending_that_yields_main(&self) -> &'static str {
        ""
    }

    /// What the compiler needs to be told when classes stay in their packages.
    fn flags_for_packages(&self) -> &'static [&'static str] {
        &[]
    }

    /// For a file that lies at the top of a build, and that its author may have run in a package.
    fn corrections_at_the_top(&self, _text: &str) -> Vec<Correction> {
        Vec::new()
    }

    /// Changes the copies of a submission's files in this language, so that they work here as
    /// they did for their author. Every line keeps its number.
    fn repair(&self, _drafts: &mut [&mut Draft], _neighbours: &[Neighbour]) {}

    /// The extension and the text of a program that echoes a line, to see that the tools work.
    fn canary(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The harness for some `.call` cases. Absent for a language whose code cannot be called.
    fn calls_harness(&self, _subject: &Subject, _calls: &[&str]) -> Option<Harness> {
        None
    }

    /// Whether that harness prints a record of each call. Otherwise the calls print for themselves.
    fn prints_records(&self) -> bool {
        false
    }

    /// The first error in each call that a compiler's output shows to be at fault, by its index.
    fn rejected_calls(&self, _compiler_output: &str) -> BTreeMap<usize, String> {
        BTreeMap::new()
    }

    /// Why a call does not compile. Absent when the message is none of the usual ones.
    fn explain_call(&self, _subject: &Subject, _compiler_output: &str) -> Option<CallError> {
        None
    }

    /// Absent when each change has to be built and run in the ordinary way.
    fn dialect(&self) -> Option<&'static Dialect> {
        None
    }
}
