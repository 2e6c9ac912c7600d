//! `grade export`: grades for a gradebook, or an autograder for Gradescope.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::options::AssignmentChoice;
use super::pipeline::{options_for_one, ready, start_machine};
use super::terminal::say;
use crate::assignment::Assignment;
use crate::execute::Confinement;
use crate::intake::Sheet;
use crate::judge::{AnswerKey, Solution};
use crate::model::Platform;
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
        match &self.format {
            Format::Moodle(gradebook) => gradebook.fill(Platform::Moodle),
            Format::Canvas(gradebook) => gradebook.fill(Platform::Canvas),
            Format::Gradescope { assignment, to } => {
                let assignment = assignment.load()?;
                require_ready(&assignment)?;
                write(to, &gradescope::autograder(&assignment)?)
            }
        }
    }
}

impl Gradebook {
    fn fill(&self, platform: Platform) -> Result<()> {
        let (output, mut results) = Output::open(&self.out)?;
        score::apply(&mut results, &output.decisions()?);
        let mut sheet = Sheet::read(&self.file)?;
        let (filled, name) = if platform == Platform::Moodle {
            (
                moodle::fill(&mut sheet, &results, &self.choices),
                "moodle-worksheet.csv",
            )
        } else {
            (
                canvas::fill(&mut sheet, &results, &self.choices),
                "canvas-gradebook.csv",
            )
        };
        let filled = filled.with_context(|| self.file.display().to_string())?;
        for line in &filled.report {
            say(&format!("{}\n", visible(line)));
        }
        write(&output.folder.join(name), &sheet.to_bytes()?)?;
        if platform == Platform::Moodle {
            let zip = moodle::feedback_zip(&filled, &results)?;
            write(&output.folder.join("moodle-feedback.zip"), &zip)?;
        }
        Ok(())
    }
}

/// On Gradescope nobody would see that the assignment cannot grade, so that is checked here.
fn require_ready(assignment: &Assignment) -> Result<()> {
    if assignment.folder.is_none() {
        return Ok(());
    }
    // Only the instructor's own code runs, so a machine with no sandbox can export too.
    let confinement = match Confinement::obstacle() {
        None => Confinement::Full,
        Some(_) => Confinement::None,
    };
    let solution = Solution::new(assignment);
    let options = options_for_one(confinement, Vec::new());
    let machine = start_machine(assignment, solution.all_languages(), &options)?;
    ready::require(&AnswerKey::new(assignment, &machine, &solution))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes)?;
    say(&format!("Wrote {}\n", path.display()));
    Ok(())
}
