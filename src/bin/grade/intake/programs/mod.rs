//! From a submission's files to a program for each exercise.
//!
//! `source` makes a repaired copy of each file, `pool` adds the provided ones, and `order` puts the
//! likeliest copies first. `choice` finds each exercise's file: the one in which its program starts,
//! or else the `library` that its `callers` need. `unit` gathers the files that go with it, by their
//! `references` and `includes`. `claims` keeps one file from serving two exercises, and `plan` puts
//! these together.
//!
//! `own_files` places the student's data, by the `strings` in the program. For a program that
//! fails, `as_handed_in` undoes the repairs, and `left_out` knows what it may have lacked.

mod as_handed_in;
mod callers;
mod choice;
mod claims;
mod includes;
mod left_out;
mod library;
mod order;
mod own_files;
mod paths;
mod plan;
mod pool;
mod references;
mod source;
mod strings;
#[cfg(test)]
mod tests;
mod unit;

pub use left_out::Matters;
pub use plan::Plan;
pub use source::Source;
pub use unit::Unit;
