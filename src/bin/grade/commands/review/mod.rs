//! `grade review`: the instructor and their assistants decide what the grader could not.
//!
//! `command` has the options. Without one, `walk` goes through the `screens`, and `keys` asks on
//! each. Both ways, `entries` makes the decision, with `who` to find a student, and `session` saves it.

mod command;
mod entries;
mod keys;
mod screens;
mod session;
mod walk;
mod who;

pub use command::Arguments;
