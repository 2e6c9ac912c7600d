//! The command line: a file for each command, and the pipeline that the grading commands share.

mod autograde;
mod check;
mod cli;
mod diff;
mod export;
mod new;
mod options;
mod pipeline;
mod play;
mod review;
mod run;
mod terminal;
mod verify;

pub use cli::Cli;
pub use terminal::warn;
