//! Python, with its harnesses for calls and for suites, and the packages that a lab needs.

pub mod calls;
pub mod library;
pub mod packages;
mod source;
pub mod suites;
mod trials;
mod used_names;

pub use source::declaring_utf8;

use super::draft::{Correction, Draft, Neighbour};
use super::harness::dialect::Dialect;
use super::harness::{Harness, Subject};
use super::interface::Language;
use super::outline::Outline;

pub struct Python;

impl Language for Python {
    fn outline(&self, text: &str) -> Outline {
        source::outline(text)
    }

    fn corrections_at_the_top(&self, text: &str) -> Vec<Correction> {
        source::absolute_imports(text)
    }

    fn repair(&self, drafts: &mut [&mut Draft], _neighbours: &[Neighbour]) {
        for draft in drafts {
            source::respect_coding_line(draft);
        }
    }

    fn canary(&self) -> Option<(&'static str, &'static str)> {
        Some(("py", include_str!("Canary.py")))
    }

    fn calls_harness(&self, subject: &Subject, calls: &[&str]) -> Option<Harness> {
        calls::harness(subject, calls)
    }

    fn prints_records(&self) -> bool {
        true
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&trials::DIALECT)
    }
}
