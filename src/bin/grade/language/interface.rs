//! What each language has to say about its source files.

use super::draft::{Correction, Draft, Neighbour};
use super::outline::Outline;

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
}
