//! What the run of a suite says about each of its tests.

mod mismatch;
mod report;

pub use mismatch::{mismatch, share_earned};
#[cfg(any(test, feature = "fuzz"))]
pub use report::fuzz;
pub use report::{Block, Report};
