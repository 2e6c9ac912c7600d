//! The list of the languages, and what a toolchain gets from its own.

use super::c::CFamily;
use super::draft::Draft;
use super::harness::dialect::Dialect;
use super::interface::Language;
use super::java::Java;
use super::outline::{Outline, Start};
use super::plain::{Plain, matches_entry};
use super::python::Python;
use super::rust::Rust;
use super::toolchain::Toolchain;
use crate::syntax::Grammar;

fn language_of(grammar: Option<Grammar>) -> &'static dyn Language {
    match grammar {
        Some(Grammar::Java) => &Java,
        Some(Grammar::Python) => &Python,
        Some(Grammar::C) => &CFamily::C,
        Some(Grammar::Cpp) => &CFamily::Cpp,
        Some(Grammar::Rust) => &Rust,
        None => &Plain,
    }
}

impl Toolchain {
    pub fn language(&self) -> &'static dyn Language {
        // Java's files are renamed and moved to suit the commands of the toolchain called `java`.
        if self.grammar() == Some(Grammar::Java) && !self.runs_on_jvm() {
            return &Plain;
        }
        language_of(self.grammar())
    }

    /// The facts about a file. The `entry` setting, if there is one, overrules the grammar.
    pub fn outline(&self, draft: &Draft) -> Outline {
        let mut outline = draft.outline(|text| self.language().outline(text)).clone();
        let Some(entry) = &self.entry else {
            return outline;
        };
        if !matches_entry(entry, draft.text()) {
            outline.start = Start::Nowhere;
        } else if !matches!(outline.start, Start::MainInClasses(_)) {
            outline.start = Start::MainFunction;
        }
        outline
    }

    /// The name and text of a program that echoes a line, if the language is a built-in one.
    pub fn canary(&self) -> Option<(String, &'static str)> {
        let (extension, text) = language_of(self.grammar()).canary()?;
        (extension == self.extensions[0]).then(|| (format!("Canary.{extension}"), text))
    }
}

impl Dialect {
    /// `None` for a language with no grammar.
    pub fn of(toolchain: &Toolchain) -> Option<&'static Self> {
        language_of(toolchain.grammar()).dialect()
    }
}
