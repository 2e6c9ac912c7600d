//! From a submission's files to a program for each exercise.
//!
//! `source` makes a repaired copy of each file, `pool` adds the provided ones, and `order` puts the
//! likeliest copies first. `choice` finds each exercise's file: the one in which its program starts,
//! or else the `library` that its `callers` need. `unit` gathers the files that go with it, by their
//! `references`, and `plan` puts these together.

mod callers;
mod choice;
mod file_names;
mod library;
mod order;
mod plan;
mod pool;
mod references;
mod source;
#[cfg(test)]
mod tests;
mod unit;

pub use plan::Plan;
pub use source::Source;
pub use unit::Unit;
