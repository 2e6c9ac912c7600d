//! The command line: a file for each command, and the pipeline that the grading commands share.
//!
//! | Files | What they are for |
//! |---|---|
//! | `cli`, `options`, `terminal` | Reading the arguments, and printing |
//! | `new`, `verify` | Starting an assignment, and checking that it is ready |
//! | `run`, `check`, `autograde` | Grading a class, one submission, or one on Gradescope |
//! | `deadlines`, `overlap` | A run's late work, and its checks on where the folders lie |
//! | `pipeline/` | The steps that those three share, from uploads to scored results |
//! | `review/`, `export` | Deciding what is in doubt, and writing a gradebook or an autograder |
//! | `diff`, `play` | Comparing captured output, and holding a tournament |

mod autograde;
mod check;
mod cli;
mod deadlines;
mod diff;
mod export;
mod new;
mod options;
mod overlap;
mod pipeline;
mod play;
mod review;
mod run;
mod terminal;
mod verify;

pub use cli::Cli;
pub use terminal::warn;
