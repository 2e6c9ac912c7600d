//! What puts a mistake right: a change to the student's own code that was run and seen to work.

use serde::{Deserialize, Serialize};

/// Some whole lines of a file, before and after a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// By the path with which it was handed in.
    pub file: String,
    /// The first of the lines, counted from 1.
    pub line: usize,
    /// Empty when lines are only added. They then go in front of `line`.
    pub before: String,
    /// Empty when the lines are deleted.
    pub after: String,
}

/// What kind of thing a mistake turned out to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// No fix was found.
    #[default]
    Unknown,
    /// Every value is right. Prompts, labels, separators or the format of numbers are not.
    Wording,
    /// The output is right, and the exit status is not.
    ExitStatus,
    /// The same, because `main` is declared `void`.
    VoidMain,
    /// A small change puts it right.
    Slip,
    /// A method or a function has nearly the name that it should have.
    Misspelt { written: String, wanted: String },
    /// It works once this method or function is added.
    MissingMember(String),
    /// No small change was found, but it works with a correct version of this method or function.
    WrongMember(String),
}
