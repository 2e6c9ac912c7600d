//! What is found and stored for a class, and what the instructor decides about it. Start at `class`,
//! which holds each submission's `findings`.
//!
//! A reason is a variant with data here. Only `report::words` makes sentences of them. These types
//! are the formats of `results.json` and `decisions.toml`, so a field keeps its name.

mod abridge;
mod adjustment;
mod call_fault;
mod class;
mod compile_fix;
mod decisions;
mod doubt;
mod findings;
mod fix;
mod fix_shown;
mod format;
mod grouping;
mod late;
mod mistake;
mod note;
mod objection;
mod people;
mod requirement;
#[cfg(test)]
pub mod samples;
mod similar;
mod team_note;
mod test_fault;
mod unread;

pub use adjustment::Adjustment;
pub use call_fault::{CallFault, FailedCall};
pub use class::{ExerciseResult, Results, Score, SetAside, Status, Submission};
pub use compile_fix::CompileFix;
pub use decisions::{Annotation, Decision, Decisions, Ruling, SetScore, SourceLine, Undo};
pub use doubt::Doubt;
pub use findings::{Attempt, CaseResult, CheckResult, Findings};
pub use fix::{Cause, FaultyPart, Fix};
pub use fix_shown::FixShown;
pub use format::{FORMAT, Versioned};
pub use grouping::{Group, Lack};
pub use late::{ClockChange, HandIn, LateDoubt, LatePolicy, LateWork, Lateness, When};
pub use mistake::{
    Compared, Difference, Evidence, Mistake, Problem, Repeat, WrongFile, WrongOutput,
};
pub use note::{ExerciseNote, Note, StaleDecision};
pub use objection::{Messages, Objection};
pub use people::{Folder, Override, Platform, Sign, Student, Uploader};
pub use requirement::{Concern, Requirement, WarnedLine};
pub use similar::{Passages, SimilarPair};
pub use team_note::{NoMatch, TeamNote};
pub use test_fault::{SuiteFlaw, TestFault, TestOutcome};
pub use unread::{Failure, FailureCause, Refusal, Refused, SetAsideReason, UploadLimit};
