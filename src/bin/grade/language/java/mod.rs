//! Java, with its harnesses for calls and for suites, its packages to leave, and the drivers and
//! stand-ins of an assignment.

pub mod calls;
mod classes;
pub mod drivers;
mod grammar;
pub mod members;
mod names;
mod packages;
mod runtime;
mod source;
pub mod stand_ins;
pub mod suites;
pub mod trials;

pub use runtime::JavaRuntime;

use std::collections::BTreeMap;

use super::draft::{Draft, Neighbour};
use super::harness::dialect::Dialect;
use super::harness::{Harness, Subject};
use super::interface::Language;
use super::outline::Outline;
use crate::model::CallError;

pub struct Java;

impl Language for Java {
    fn outline(&self, text: &str) -> Outline {
        source::outline(text)
    }

    fn finds_files_by_class(&self) -> bool {
        true
    }

    fn classes_if_source(&self, text: &str) -> Vec<String> {
        source::classes_if_source(text)
    }

    fn acceptable_stem(&self, stem: &str, outline: &Outline) -> String {
        source::acceptable_stem(stem, outline)
    }

    fn flags_for_packages(&self) -> &'static [&'static str] {
        &["-d", "."]
    }

    fn repair(&self, drafts: &mut [&mut Draft], _neighbours: &[Neighbour]) {
        packages::leave_packages(drafts);
    }

    fn canary(&self) -> Option<(&'static str, &'static str)> {
        Some(("java", include_str!("Canary.java")))
    }

    fn calls_harness(&self, subject: &Subject, calls: &[&str]) -> Option<Harness> {
        calls::harness(subject, calls)
    }

    fn prints_records(&self) -> bool {
        true
    }

    fn rejected_calls(&self, compiler_output: &str) -> BTreeMap<usize, String> {
        calls::rejected(compiler_output)
    }

    fn explain_call(&self, subject: &Subject, compiler_output: &str) -> Option<CallError> {
        calls::explain(subject, compiler_output)
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&trials::DIALECT)
    }
}
