//! `grade check`: one submission's feedback, on the terminal.

use std::path::PathBuf;

use anyhow::Result;

use super::options::{AssignmentChoice, SandboxChoice};
use super::pipeline::{Grader, options_for_one};
use super::terminal::{say, warn};
use crate::intake;
use crate::report::text;
use crate::report::words::{Audience, notes};
use crate::results::{Note, Status};
use crate::text::printable;

/// Grades one submission, and shows its feedback
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 when it is perfect, 1 when it is not, 2 when it could not be tried.

Example:
  grade check submissions/ada")]
pub struct Arguments {
    /// The submission: a folder, an archive or a single file
    #[arg(default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    assignment: AssignmentChoice,
    #[command(flatten)]
    sandbox: SandboxChoice,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let assignment = self.assignment.load(self.sandbox.confinement()?)?;
        let upload = intake::read_one(&self.folder, &assignment)?;
        let options = options_for_one(self.sandbox.confinement()?, vec![self.folder]);
        let results = Grader::new(&assignment, options).grade_one(upload)?;
        let submission = &results.submissions[0];
        say(&text::feedback(submission, &results, Audience::Students));
        for note in &submission.notes {
            if matches!(note, Note::GraderFailed(_)) {
                warn(&printable(&notes::note(note)));
            }
        }
        let mut exercises = submission.exercises.iter();
        Ok(exercises.all(|exercise| exercise.score.status == Status::Perfect))
    }
}
