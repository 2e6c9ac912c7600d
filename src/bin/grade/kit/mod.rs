//! The zip with which students try the visible cases before they hand in.
//!
//! A student has no `grade`, so the zip holds small runners in Python and in Java. They know nothing
//! of an assignment's settings. All that those decide is worked out here, at export, and written
//! to `kit.json`: the cases to run, the flags to build with, and which answers are right. A runner
//! only finds the student's files, builds, runs, matches and reports.
//!
//! Start at `archive`. `tests/slow/kit/` holds the runners to the grader's verdicts.

mod archive;
mod expected;
mod flags;
mod manifest;
mod pattern;
mod runners;
mod selection;
mod store;
pub mod words;

pub use archive::{Kit, is_kit};
pub use selection::{LeftOut, Omission};
