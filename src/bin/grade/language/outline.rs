//! The facts about one source file that are kept once its syntax tree is dropped.
//!
//! A whole class's outlines are in memory at once, so they are small.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use crate::syntax::{Code, words};
use crate::text::digest;

#[derive(Clone, Debug)]
pub struct Outline {
    pub start: Start,
    /// The classes that other files can use, in a language that finds files by their classes.
    pub classes: Vec<String>,
    /// The names of the functions, methods and classes that it defines.
    pub definitions: WordSet,
    /// The files that it asks for by name.
    pub imports: Vec<Import>,
    /// The words by which it may refer to other files.
    pub mentions: WordSet,
    /// Of the code without its comments and layout, which cannot change its meaning.
    pub normalized_code_digest: String,
    /// The name that the compiler expects the file to have, without the extension.
    pub required_stem: Option<String>,
}

/// Whether a program can start in a file, and where.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    /// The language needs a `main`, and the file has none.
    Nowhere,
    /// The file has a `main` outside any class.
    MainFunction,
    /// These classes have a `main`. They are named as the launcher wants, the likeliest first.
    MainInClasses(Vec<String>),
    /// It runs from top to bottom, so it can be a program as well as a part of one.
    Script {
        /// Running it does nothing but define things.
        only_defines: bool,
        may_read_input: bool,
    },
}

impl Start {
    /// For a file about which nothing is known.
    pub const UNKNOWN: Self = Self::Script {
        only_defines: false,
        may_read_input: true,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// Such as `shapes/circle.h` or `helper.py`.
    pub path: String,
    /// Where the name is written in the text.
    pub range: Range<usize>,
    /// The file's text is put in the place of the import, so it is not compiled by itself.
    pub is_textual: bool,
}

impl Outline {
    /// What can be said about any text.
    ///
    /// Every word counts as a mention, since a string can name a file, and a needless file beside
    /// a program does less harm than a missing one.
    pub(super) fn of_text(text: &str, start: Start) -> Self {
        Self {
            start,
            classes: Vec::new(),
            definitions: WordSet::new([]),
            imports: Vec::new(),
            mentions: WordSet::new(words(text)),
            normalized_code_digest: digest([text.split_whitespace().collect::<String>()]),
            required_stem: None,
        }
    }

    /// What can be said about any parsed file. Each language adds the rest.
    pub(super) fn of_parsed(file: &Code, start: Start) -> Self {
        // The depths tell apart programs that differ only in indentation that has a meaning.
        let mut normalized_code = String::new();
        for token in &file.tokens {
            let _ = writeln!(normalized_code, "{} {}", token.depth, token.text.trim());
        }
        Self {
            start,
            classes: Vec::new(),
            definitions: WordSet::new(file.defined_names()),
            imports: Vec::new(),
            mentions: WordSet::new(words(file.text)),
            normalized_code_digest: digest([normalized_code]),
            required_stem: None,
        }
    }

    /// For a file that is too large to parse, in a language whose programs need a `main`.
    pub(super) fn of_unparsed(text: &str) -> Self {
        if words(text).any(|word| word == "main") {
            Self::of_text(text, Start::UNKNOWN)
        } else {
            Self::of_text(text, Start::Nowhere)
        }
    }
}

/// Distinct words. One string holds them in a tenth of the memory that a set of strings takes.
#[derive(Clone, Debug)]
pub struct WordSet(Box<str>);

impl WordSet {
    pub(super) fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let distinct: BTreeSet<&str> = words.into_iter().collect();
        Self(Vec::from_iter(distinct).join(" ").into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(' ')
    }
}
