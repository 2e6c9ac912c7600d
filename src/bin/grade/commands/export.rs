//! `grade export`: grades for a gradebook, an autograder for Gradescope, or a kit for students.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::options::{AssignmentChoice, best_confinement};
use super::pipeline::{options_for_one, ready, start_machine};
use super::terminal::{say, say_kept, say_orphans};
use crate::assignment::Assignment;
use crate::execute::Machine;
use crate::intake::{Roster, Sheet};
use crate::judge::{AnswerKey, Solution};
use crate::kit::{Kit, is_kit};
use crate::report::gradebook::{Choices, Export, brightspace, canvas, moodle};
use crate::report::{Output, gradescope, write_atomically};
use crate::results::Results;
use crate::score;
use crate::text::{printable, regex, visible};

/// Writes what a course system imports, or a kit for students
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
    /// Fills in a copy of Canvas's gradebook export, and writes the zip of feedback files
    #[command(after_help = "Example:\n  grade export canvas gradebook.csv --column 'Homework 2'")]
    Canvas(Gradebook),
    /// Fills in a copy of Brightspace's export of grades
    #[command(after_help = "Example:\n  grade export brightspace grades.csv --column 'Lab 1'")]
    Brightspace(Gradebook),
    /// Writes an autograder that grades an assignment on Gradescope as students submit
    #[command(after_help = "Example:\n  grade export gradescope --assignment design-practice")]
    Gradescope {
        #[command(flatten)]
        assignment: AssignmentChoice,
        /// The zip to write
        #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
        to: PathBuf,
    },
    /// Writes a kit with which students try the visible cases before they hand in
    #[command(after_help = "Example:\n  grade export student --assignment cs112-hw2")]
    Student {
        #[command(flatten)]
        assignment: AssignmentChoice,
        /// The zip to write
        #[arg(long, value_name = "FILE", default_value = "self-check.zip")]
        to: PathBuf,
    },
}

#[derive(clap::Args)]
struct Gradebook {
    /// The file that you downloaded; it is not changed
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
            Format::Moodle(gradebook) => gradebook.fill(moodle::export),
            Format::Canvas(gradebook) => gradebook.fill(canvas::export),
            Format::Brightspace(gradebook) => gradebook.fill(brightspace::export),
            Format::Gradescope { assignment, to } => {
                write_autograder(&assignment.load(best_confinement())?, to)
            }
            Format::Student { assignment, to } => {
                write_kit(&assignment.load(best_confinement())?, to)
            }
        }
    }
}

impl Gradebook {
    fn fill(&self, export: fn(Sheet, &Results, &Choices) -> Result<Export>) -> Result<()> {
        let (output, mut results) = Output::open(&self.out)?;
        let decisions = output.decisions()?;
        score::apply(&mut results, &decisions);
        let sheet = Roster::read_sheet(&self.file)?;
        // The reports are behind the decisions after a killed review, or an edit by hand.
        say_kept(&output.publish(&results, &output.sources(), &decisions)?);

        let export = export(sheet, &results, &self.choices);
        let export = export.with_context(|| self.file.display().to_string())?;
        say_kept(&output.write(&export.files)?);
        for line in &export.report {
            say(&format!("{}\n", visible(line)));
        }
        say_orphans(&decisions, &results);
        for (name, _) in &export.files {
            say(&format!("Wrote {}\n", output.folder.join(name).display()));
        }
        say_steps(&export.steps);
        Ok(())
    }
}

fn say_steps(steps: &[String]) {
    say("\nWhat to do next:\n");
    for (index, step) in steps.iter().enumerate() {
        say(&format!("  {}. {}\n", index + 1, visible(step)));
    }
}

fn machine_for(assignment: &Assignment, solution: &Solution) -> Result<Machine> {
    let options = options_for_one(best_confinement(), Vec::new());
    start_machine(assignment, solution.all_languages(), &options)
}

/// On Gradescope nobody would see that the assignment cannot grade, so that is checked here.
fn require_ready(assignment: &Assignment) -> Result<()> {
    if assignment.folder.is_none() {
        return Ok(());
    }
    let solution = Solution::new(assignment);
    let machine = machine_for(assignment, &solution)?;
    ready::require(&AnswerKey::new(assignment, &machine, &solution))
}

fn require_replaceable(path: &Path, is_ours: fn(&Path) -> bool) -> Result<()> {
    if path.exists() && !is_ours(path) {
        let shown = path.display();
        bail!("{shown} was not written by grade, and would be replaced: choose another with --to");
    }
    Ok(())
}

fn write_kit(assignment: &Assignment, path: &Path) -> Result<()> {
    require_replaceable(path, is_kit)?;
    let solution = Solution::new(assignment);
    let machine = machine_for(assignment, &solution)?;
    let answer_key = AnswerKey::new(assignment, &machine, &solution);
    // The bundled assignments are verified by our own tests.
    if assignment.folder.is_some() {
        ready::require(&answer_key)?;
    }
    let kit = Kit::new(&answer_key)?;
    write_atomically(path, &kit.zip)?;
    let shown = path.display().to_string();
    say(&format!("Wrote {shown}\n"));
    say(&printable(&crate::kit::words::summary(&kit)));
    say_steps(&crate::kit::words::steps(&kit, &shown));
    Ok(())
}

fn write_autograder(assignment: &Assignment, path: &Path) -> Result<()> {
    let shown = path.display();
    require_replaceable(path, gradescope::is_autograder)?;
    require_ready(assignment)?;
    let languages = Solution::new(assignment).possible_languages(assignment);
    let jdk = jdk_release(assignment, &languages);
    write_atomically(path, &gradescope::autograder(assignment, &languages, jdk)?)?;
    say(&format!("Wrote {shown}\n"));

    let mut steps = vec![format!(
        "In a Gradescope programming assignment, choose Configure Autograder and an Ubuntu image \
         of 22.04 or later, and upload {shown}."
    )];
    if let Some(release) = jdk {
        steps.push(format!(
            "Wait for it to build. It installs JDK {}, as this computer has JDK {release}.",
            gradescope::packaged_jdk(release)
        ));
    }
    steps.push("Choose Test Autograder, and check that your solution gets full points.".into());
    say_steps(&steps);
    Ok(())
}

/// That of the JDK which grades here, if Java is among the languages and there is one.
fn jdk_release(assignment: &Assignment, languages: &[String]) -> Option<u32> {
    let mut toolchains = languages
        .iter()
        .map(|language| &assignment.toolchains[language]);
    let java = toolchains.find(|toolchain| toolchain.tool() == "javac")?;
    let answer = Command::new(java.tool()).arg("-version").output().ok()?;
    let answer = String::from_utf8_lossy(&answer.stdout);
    regex!(r"javac (\d+)").captures(&answer)?[1].parse().ok()
}
