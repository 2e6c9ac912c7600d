use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{AssignmentChoice, say};
use crate::intake::Sheet;
use crate::report::gradebook::{Choices, canvas, moodle};
use crate::report::{Output, gradescope, write_atomically};
use crate::score;
use crate::text::visible;

/// Writes what a course system imports
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grade export moodle worksheet.csv")]
pub struct Arguments {
    #[command(subcommand)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Format {
    /// Fills in a copy of Moodle's grading worksheet, and writes the zip of feedback files
    #[command(after_help = "Example:\n  grade export moodle worksheet.csv --zero-missing")]
    Moodle(Gradebook),
    /// Fills in a copy of Canvas's gradebook export
    #[command(after_help = "Example:\n  grade export canvas gradebook.csv --column 'Homework 2'")]
    Canvas(Gradebook),
    /// Writes an autograder that grades an assignment on Gradescope as students submit
    #[command(after_help = "Example:\n  grade export gradescope --assignment design-practice")]
    Gradescope {
        #[command(flatten)]
        assignment: AssignmentChoice,
        /// The zip to write
        #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
        to: PathBuf,
    },
}

#[derive(clap::Args)]
struct Gradebook {
    /// The CSV file that you downloaded; it is not changed
    file: PathBuf,
    /// The folder of a finished run, where the filled-in copy goes too
    #[arg(long, value_name = "FOLDER", default_value = "grades")]
    out: PathBuf,
    #[command(flatten)]
    choices: Choices,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let gradebook = match &self.format {
            Format::Moodle(gradebook) | Format::Canvas(gradebook) => gradebook,
            Format::Gradescope { assignment, to } => {
                return write(to, &gradescope::autograder(&assignment.load()?)?);
            }
        };
        let is_moodle = matches!(self.format, Format::Moodle(_));
        let (output, mut results) = Output::open(&gradebook.out)?;
        score::apply(&mut results, &output.decisions()?);
        let mut sheet = Sheet::read(&gradebook.file)?;
        let (fill, name) = match is_moodle {
            true => (
                moodle::fill(&mut sheet, &results, &gradebook.choices),
                "moodle-worksheet.csv",
            ),
            false => (
                canvas::fill(&mut sheet, &results, &gradebook.choices),
                "canvas-gradebook.csv",
            ),
        };
        let filled = fill.with_context(|| gradebook.file.display().to_string())?;
        filled
            .report
            .iter()
            .for_each(|line| say(&(visible(line) + "\n")));
        write(&output.folder.join(name), &sheet.to_bytes()?)?;
        if is_moodle {
            write(
                &output.folder.join("moodle-feedback.zip"),
                &moodle::feedback_zip(&filled, &results)?,
            )?;
        }
        Ok(())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).map(|()| say(&format!("Wrote {}\n", path.display())))
}
