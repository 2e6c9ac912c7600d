//! The facts about a program: what it does on an input, and whether that is right.
//!
//! Each file imports only from its own row and the rows above:
//!
//! | Files | Job |
//! |---|---|
//! | `answer`, `run`, `symptom`, `context` | One program on one input, and how it ended |
//! | `reading/`, `compare`, `signature`, `mismatch` | Two outputs, and how they differ |
//! | `written`, `calls/`, `suite/`, `validator/`, `verdict` | A run of any kind against its answer |
//! | `build`, `executable`, `builder`, `runner/`, `own_files`, `solution`, `yardstick`, `reference`, `answer_key` | Programs to run, and the answers |
//! | `mend`, `changes`, `examiner`, `manner`, `steadiness` | An exercise's cases on one program |
//! | `shrink`, `repeat`, `evidence`, `tally` | A failed case as a mistake to show |
//! | `referee/`, `launchers` | The rules that a game breaks, found by playing it |
//! | `pasted`, `captured` | Output that somebody else captured |
//! | `collect` | Which tests a suite has |

pub mod answer;
pub mod answer_key;
pub mod build;
pub mod builder;
pub mod calls;
mod captured;
pub mod changes;
mod collect;
pub mod compare;
pub mod context;
pub mod evidence;
pub mod examiner;
pub mod executable;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
pub mod launchers;
pub mod manner;
pub mod mend;
mod mismatch;
pub mod own_files;
mod pasted;
pub mod reading;
pub mod referee;
mod reference;
pub mod repeat;
pub mod run;
pub mod runner;
mod shrink;
mod signature;
pub mod solution;
pub mod steadiness;
mod suite;
mod symptom;
pub mod tally;
pub mod validator;
pub mod verdict;
mod written;
pub mod yardstick;

pub use answer_key::AnswerKey;
pub use build::Built;
pub use captured::{Capture, Captured, Fault};
pub use collect::tests_of;
pub use solution::Solution;
