//! `grade review`: the instructor decides what the grader could not.

mod command;
mod keys;
mod session;
mod who;

pub use command::Arguments;
