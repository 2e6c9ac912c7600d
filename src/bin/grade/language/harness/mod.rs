//! A harness is a small program of ours that is built around a student's code, to call into it.
//!
//! One harness holds a list of calls, or a suite's files. It is compiled and run with the
//! toolchain's ordinary commands, and its arguments say which call or which tests to run. A harness
//! with neither in it compiles exactly when the student's own code does.
//!
//! This folder has what every language's harnesses are made from: a `suite`, with its `framework`
//! and the `parts` of its files, and the `dialect` of a trial.

pub mod dialect;
pub mod framework;
pub mod parts;
pub mod suite;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::{BuildFile, JavaFramework};

/// The program that a harness is built around.
pub struct Subject<'a> {
    /// Its own file is the first. Provided files are among the rest.
    pub files: &'a [BuildFile],
    /// The class or stem of that first file.
    pub main: &'a str,
    /// The same of the solution, by which cases and suites may name it.
    pub solution_main: &'a str,
    /// The solution's classes, functions and files that cases and suites mention.
    pub needs: &'a BTreeSet<String>,
    /// The calls of all the exercise's cases, hidden ones too. Only the program's own names may be
    /// taken from them.
    pub all_calls: &'a [&'a str],
}

#[derive(Default)]
pub struct Harness {
    /// All that is compiled. The first is what `{file}` stands for in the `compile` command.
    pub files: Vec<BuildFile>,
    /// What `{file}` stands for in the `run` command.
    pub file: String,
    /// What `{main}` stands for there.
    pub main: String,
    /// More arguments for the compiler.
    pub flags: Vec<String>,
    /// These two are as in `BuildOptions`.
    pub imports: Vec<String>,
    pub framework: Option<Arc<JavaFramework>>,
}
