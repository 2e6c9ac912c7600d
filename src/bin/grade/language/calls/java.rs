//! The harness for calls in Java.

use crate::language::harness::{Harness, Subject};

pub fn harness(_subject: &Subject, _calls: &[&str]) -> Option<Harness> {
    None
}

pub fn explain(_subject: &Subject, _compiler_output: &str) -> Option<crate::model::CallError> {
    None
}
