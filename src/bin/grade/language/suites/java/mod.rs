//! Suites for JUnit 4 and 5.

pub mod harness;
pub mod read;
