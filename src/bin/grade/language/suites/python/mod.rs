//! Suites for unittest and pytest.

pub mod harness;
pub mod read;
