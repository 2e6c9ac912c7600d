//! From a submission's files to a program for each exercise.
//!
//! `source` makes a repaired copy of each file, `choice` finds the file in which an exercise's
//! program starts, `unit` gathers the files that it needs, and `plan` puts these together.

mod choice;
mod file_names;
mod plan;
mod source;
#[cfg(test)]
mod tests;
mod unit;

pub use plan::Plan;
pub use source::Source;
pub use unit::Unit;
