//! From a submission to its findings, with `judge/` for the facts and `fixes/` for the errors.
//!
//! `submission` takes each exercise in turn, and `program` or `games` judges one program. A program
//! that fails is also tried in other `arrangements`, with a `compile_fix`, and with a correct
//! `dependency`. `readiness` asks whether the assignment itself is sound.

mod arrangements;
mod cells;
mod compile_fix;
mod dependency;
mod games;
mod portability;
mod program;
mod readiness;
mod rules;
mod strays;
mod submission;

pub use program::build_program;
pub use readiness::{Flaw, flaws, flaws_of_other_solution, prompts_with_values};
pub use submission::grade;
