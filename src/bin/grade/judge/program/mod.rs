//! Builds a student's program, and runs it. Start at `builder`, and then `runner`.

pub mod build;
pub mod builder;
pub mod executable;
pub mod own_files;
pub mod runner;
