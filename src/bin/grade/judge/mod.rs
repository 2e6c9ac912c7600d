//! From a submission's programs to its mistakes.
//!
//! Each file imports only from its own row and the rows above:
//!
//! | Files | Job |
//! |---|---|
//! | `build`, `run`, `compare`, `symptom` | One program on one input, and what went wrong |
//! | `solution`, `answer_key` | The expected output |
//! | `mend`, `examiner` | An exercise's cases on one program, with and without stand-ins |
//! | `shrink`, `signature`, `repeat`, `evidence` | A failed case as a mistake to show |
//! | `kinship`, `substance`, `blame` | How many mistakes the failed cases come from |
//! | `referee/`, `games` | The same for a game, by playing it |
//! | `program`, `dependency`, `submission` | From one program up to a whole submission |

mod answer_key;
mod blame;
mod build;
mod compare;
mod dependency;
mod evidence;
mod examiner;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod games;
mod kinship;
mod mend;
mod program;
pub mod referee;
mod repeat;
mod run;
mod shrink;
mod signature;
mod solution;
mod submission;
mod substance;
mod symptom;

pub use answer_key::AnswerKey;
pub use build::{Built, build};
pub use compare::difference;
pub use program::stand_ins_work;
pub use solution::Solution;
pub use submission::grade;
