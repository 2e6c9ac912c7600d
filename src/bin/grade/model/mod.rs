//! The types that the rest share.
//!
//! A reason is a variant with data here. Only `report::words` makes sentences of them.
//!
//! | Files | What they hold |
//! |---|---|
//! | `input`, `limits`, `build_file` | What goes into a build or a run |
//! | `findings`, `mistake`, `fix`, `doubt`, `note`, `requirement` | What grading found in an exercise |
//! | `abridge` | How much of a large case is kept |
//! | `crash`, `memory_fault`, `objection`, `game` | How a run went wrong |
//! | `call_fault`, `test_fault` | How a call or a test went wrong |
//! | `call_error`, `java_misfit`, `native_call_error` | Why a case's calls do not compile |
//! | `compile_fix` | The change with which a program compiles |
//! | `warning`, `unavailable` | What a compiler warns of, and what this computer lacks |
//! | `people`, `team_note`, `packaging`, `unread` | Whose a submission is, and how it arrived |
//! | `points`, `rubric`, `late`, `decisions`, `adjustment` | What turns findings into a score |
//! | `results`, `similar`, `fix_shown`, `source_file`, `format` | What is stored for a class |
//! | `samples` | Small results for unit tests |

mod abridge;
mod adjustment;
mod build_file;
mod call_error;
mod call_fault;
mod compile_fix;
mod crash;
mod decisions;
mod doubt;
mod findings;
mod fix;
mod fix_shown;
mod format;
mod game;
mod input;
mod java_misfit;
mod late;
mod limits;
mod manner;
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
mod similar;
mod source_file;
mod team_note;
mod test_fault;
mod unavailable;
mod unread;
mod warning;

pub use adjustment::Adjustment;
pub use build_file::{BuildFile, BuildOptions, JavaFramework};
pub use call_error::CallError;
pub use call_fault::{CallFault, FailedCall};
pub use compile_fix::CompileFix;
pub use crash::Crash;
pub use decisions::{Annotation, Decision, Decisions, Ruling, SetScore, SourceLine, Undo};
pub use doubt::Doubt;
pub use findings::{Attempt, CaseResult, CheckOutcome, CheckResult, Findings};
pub use fix::{Cause, FaultyPart, Fix};
pub use fix_shown::FixShown;
pub use format::{FORMAT, Versioned};
pub use game::{
    Absence, Coverage, Forfeit, GameCrash, GameDoubt, GameResult, GameRule, PileRules, Strength,
    Unfollowed, UnreadEnding, Violation,
};
pub use input::{DataFile, Entry, Input, whole_lines};
pub use java_misfit::JavaMisfit;
pub use late::{ClockChange, HandIn, LateDoubt, LatePolicy, LateWork, Lateness, When};
pub use limits::Limits;
pub use manner::{Liberty, Manner};
pub use memory_fault::MemoryFault;
pub use mistake::{
    Compared, Difference, Evidence, Location, Mistake, Problem, Repeat, Turn, WrongFile,
    WrongOutput,
};
pub use native_call_error::NativeCallError;
pub use note::{ExerciseNote, Note, StaleDecision};
pub use objection::{Messages, Objection};
pub use packaging::{PackagingNote, Repair};
pub use people::{Folder, Override, Platform, Sign, Student, Uploader};
pub use points::Points;
pub use requirement::{Concern, Demand, Requirement, Rule, Uncertainty, Verdict, WarnedLine};
pub use results::{ExerciseResult, Results, Score, SetAside, Status, Submission};
pub use rubric::{Rubric, ScoreBy};
pub use similar::{Passages, SimilarPair};
pub use source_file::{SourceFile, Sources};
pub use team_note::{NoMatch, TeamNote};
pub use test_fault::{SuiteFlaw, TestFault, TestOutcome};
pub use unavailable::{Forbidden, Unavailable};
pub use unread::{Failure, FailureCause, Refusal, Refused, SetAsideReason, UploadLimit};
pub use warning::{CompilerWarning, WarningKind};
