//! From a submission to its findings, with `judge/` for the facts and `fixes/` for the errors.
//!
//! | Files | Job |
//! |---|---|
//! | `submission` | Each exercise in turn, and each copy of its program. Start here. |
//! | `program`, `games` | One program, on its cases or against the referee |
//! | `arrangements`, `compile_fix`, `dependency` | Other ways to build a program that fails |
//! | `portability`, `rules` | What its code needs, and what it may not use |
//! | `readiness` | Whether the assignment itself is sound |

mod arrangements;
mod compile_fix;
mod dependency;
mod games;
mod portability;
mod program;
mod readiness;
mod rules;
mod submission;

pub use program::build_program;
pub use readiness::{Flaw, flaws, flaws_of_other_solution};
pub use submission::grade;
