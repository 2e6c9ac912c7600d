//! `assignment.toml` and the files beside it, validated.
//!
//! `settings` is the file as the instructor wrote it. The other modules check it and resolve the
//! names in it, so that the rest of the grader can trust an [`Assignment`].

mod case;
mod case_files;
mod cases;
mod checks;
mod compare;
mod exercise;
mod files;
mod generate;
mod late;
mod load;
mod needs;
mod packages;
mod settings;
mod solutions;
mod suite;

pub use case::{Case, Need};
pub use checks::{Check, View};
pub use compare::{Compare, Expect, Tolerance};
pub use exercise::{Exercise, Validator};
pub use files::{Files, SETTINGS};
pub use generate::{Piece, Range, Template};
pub use load::Assignment;
pub use needs::CheckedCase;
pub use settings::{ReadmeRules, Reference};
pub use suite::{Suite, Test};
