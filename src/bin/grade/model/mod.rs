//! The types that the rest share.
//!
//! A reason is a variant with data here. Only `report::words` makes sentences of them.

mod build_file;
mod call_error;
mod call_fault;
mod crash;
mod decisions;
mod doubt;
mod findings;
mod format;
mod game;
mod input;
mod java_misfit;
mod limits;
mod memory_fault;
mod mistake;
mod native_call_error;
mod note;
mod objection;
mod packaging;
mod people;
mod points;
mod requirement;
mod results;
mod rubric;
#[cfg(test)]
pub mod samples;
mod source_file;
mod team_note;
mod test_fault;
mod unavailable;
mod unread;
mod warning;

pub use build_file::{BuildFile, BuildOptions};
pub use call_error::CallError;
pub use call_fault::{CallFault, FailedCall};
pub use crash::Crash;
pub use decisions::{Decision, Decisions, Ruling, SetScore};
pub use doubt::{Doubt, SameCause};
pub use findings::{Attempt, CheckOutcome, CheckResult, Findings};
pub use format::{FORMAT, Versioned};
pub use game::{Coverage, Forfeit, GameDoubt, GameRule, Strength, Violation};
pub use input::{DataFile, Entry, Input};
pub use java_misfit::JavaMisfit;
pub use limits::Limits;
pub use memory_fault::MemoryFault;
pub use mistake::{
    Compared, Difference, Evidence, Location, Mistake, Problem, Repeat, Turn, WrongFile,
    WrongOutput,
};
pub use native_call_error::NativeCallError;
pub use note::{ExerciseNote, Note, StaleDecision};
pub use objection::{Messages, Objection};
pub use packaging::{PackagingNote, Repair};
pub use people::{Override, Platform, Student, Uploader};
pub use points::Points;
pub use requirement::{Concern, Demand, Requirement, Rule, Uncertainty, Verdict, WarnedLine};
pub use results::{ExerciseResult, Results, Score, SetAside, Status, Submission};
pub use rubric::{Rubric, ScoreBy};
pub use source_file::{SourceFile, Sources};
pub use team_note::{NoMatch, TeamNote};
pub use test_fault::{SuiteFlaw, TestFault, TestOutcome};
pub use unavailable::Unavailable;
pub use unread::{Failure, FailureCause, Refusal, Refused, SetAsideReason, UploadLimit};
pub use warning::{CompilerWarning, WarningKind};
