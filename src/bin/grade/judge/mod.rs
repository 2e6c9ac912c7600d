//! From a submission's programs to its mistakes.
//!
//! Each file imports only from its own row and the rows above:
//!
//! | Files | Job |
//! |---|---|
//! | `answer`, `run`, `symptom`, `context` | One program on one input, and how it ended |
//! | `numbers`, `compare`, `signature`, `mismatch` | Two outputs, and how they differ |
//! | `written`, `calls/`, `suite/`, `validator/`, `verdict` | A run of any kind against its answer |
//! | `build`, `executable`, `builder`, `runner/`, `own_files`, `solution`, `yardstick`, `reference`, `answer_key` | Programs to run, and the answers |
//! | `mend`, `changes`, `examiner`, `manner`, `steadiness` | An exercise's cases on one program |
//! | `shrink`, `repeat`, `evidence` | A failed case as a mistake to show |
//! | `referee/`, `launchers` | The rules that a game breaks, found by playing it |
//! | `tally`, `fixes/`, `games` | How many mistakes those failures come from, and where they are |
//! | `portability`, `program`, `arrangements`, `compile_fix`, `dependency`, `rules`, `submission` | From one program up to a whole submission |
//! | `pasted`, `captured` | Output that somebody else captured |
//! | `collect`, `readiness` | Which tests a suite has, and whether the assignment itself is sound |

mod answer;
mod answer_key;
mod arrangements;
mod build;
mod builder;
mod calls;
mod captured;
mod changes;
mod collect;
mod compare;
mod compile_fix;
mod context;
mod dependency;
mod evidence;
mod examiner;
mod executable;
mod fixes;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod games;
pub mod launchers;
mod manner;
mod mend;
mod mismatch;
mod numbers;
mod own_files;
mod pasted;
mod portability;
mod program;
mod readiness;
pub mod referee;
mod reference;
mod repeat;
mod rules;
mod run;
mod runner;
mod shrink;
mod signature;
mod solution;
mod steadiness;
mod submission;
mod suite;
mod symptom;
mod tally;
mod validator;
mod verdict;
mod written;
mod yardstick;

pub use answer_key::AnswerKey;
pub use build::Built;
pub use captured::{Capture, Captured, Fault};
pub use collect::tests_of;
pub use fixes::{MissedSlip, Planting, plant_slips};
pub use program::build_program;
pub use readiness::{Flaw, flaws, flaws_of_other_solution};
pub use solution::Solution;
pub use submission::grade;
