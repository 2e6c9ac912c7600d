//! The harness for calls in Python.

use crate::language::harness::{Harness, Subject};

pub fn harness(_subject: &Subject, _calls: &[&str]) -> Option<Harness> {
    None
}
