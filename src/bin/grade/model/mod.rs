//! The small types that nearly every folder shares: what goes into a build or a run, how a run
//! went wrong, a place in the code, and points.

mod build_file;
mod call_error;
mod check_outcome;
mod crash;
mod input;
mod java_misfit;
mod limits;
mod location;
mod manner;
mod memory_fault;
mod native_call_error;
mod packaging;
mod points;
mod rubric;
mod settings_error;
mod source_file;
mod turn;
mod unavailable;
mod warning;

pub use build_file::{BuildFile, BuildOptions, JavaFramework};
pub use call_error::CallError;
pub use check_outcome::CheckOutcome;
pub use crash::Crash;
pub use input::{DataFile, Entry, Input, add_where_free, whole_lines};
pub use java_misfit::JavaMisfit;
pub use limits::Limits;
pub use location::Location;
pub use manner::{Liberty, Manner};
pub use memory_fault::MemoryFault;
pub use native_call_error::NativeCallError;
pub use packaging::{PackagingNote, Repair};
pub use points::Points;
pub use rubric::{Rubric, ScoreBy};
pub use settings_error::{Name, SettingsError, index_of};
pub use source_file::{SourceFile, Sources};
pub use turn::Turn;
pub use unavailable::{Forbidden, Unavailable};
pub use warning::{CompilerWarning, WarningKind};
