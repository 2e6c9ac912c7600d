//! Suites for unittest and pytest.

pub mod harness;
mod names;
pub mod read;
