//! The types that the rest share. Those that are stored carry a format number.

mod build_file;
mod decisions;
mod game;
mod limits;
mod mistake;
mod packaging;
mod points;
mod results;
mod team_note;
mod unread;

use anyhow::{Result, bail};

pub use build_file::BuildFile;
pub use decisions::{Decision, Decisions, Ruling, SetScore};
pub use game::{Coverage, Forfeit, GameDoubt, GameRule, Strength, Violation};
pub use limits::Limits;
pub use mistake::{Difference, Location, Mistake, Repeat, Turn};
pub use packaging::{PackagingNote, Repair};
pub use points::Points;
pub use results::{
    CheckOutcome, CheckResult, ExerciseResult, Override, Platform, Requirement, Results, Rubric,
    SetAside, SourceFile, Status, Student, Submission, Uploader,
};
pub use team_note::{NoMatch, TeamNote};
pub use unread::{Failure, FailureCause, Refusal, Refused, SetAsideReason, UploadLimit};

/// The format of `assignment.toml`, `results.json` and `decisions.toml` that this release writes.
pub const FORMAT: u32 = 1;

/// Just enough of a stored file to tell whether the rest can be understood.
#[derive(serde::Deserialize)]
pub struct Versioned {
    format: Option<u32>,
}

impl Versioned {
    pub fn check(self) -> Result<()> {
        match self.format {
            Some(format) if format != FORMAT => {
                bail!(
                    "it has format {format}, and this release reads format {FORMAT}: install a newer grade"
                )
            }
            _ => Ok(()),
        }
    }
}
