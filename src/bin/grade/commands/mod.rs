//! The command line. Each command is a short path through the one pipeline.

mod autograde;
mod cache;
mod check;
mod diff;
mod export;
mod new;
mod pipeline;
mod play;
mod review;
mod run;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use crate::assignment::Assignment;
use crate::execute::{self, Confinement};
use crate::report::WRITING;

/// Grades a class's programs against an assignment's reference, and explains every point
#[derive(Parser)]
#[command(
    name = "grade",
    version,
    after_help = "\
Example:
  grade run download.zip && grade review && grade export moodle worksheet.csv"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Check(check::Arguments),
    Diff(diff::Arguments),
    Review(review::Arguments),
    Export(export::Arguments),
    Play(play::Arguments),
    New(new::Arguments),
    Verify(verify::Arguments),
    /// Prints a completion script for a shell
    #[command(
        after_help = "Example:\n  grade completions bash > ~/.local/share/bash-completion/completions/grade"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    Autograde(autograde::Arguments),
}

impl Cli {
    pub fn run(self) -> Result<ExitCode> {
        ctrlc::set_handler(|| {
            // Workers may see their files vanish, and must not store what they make of that.
            let _writing = WRITING.lock();
            warn("\ngrade: interrupted; nothing was left half written");
            execute::remove_scratch();
            std::process::exit(130);
        })?;
        let succeeded = match self.command {
            Command::Run(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(),
            Command::Diff(arguments) => arguments.run(),
            Command::Review(arguments) => arguments.run().map(|()| true),
            Command::Export(arguments) => arguments.run().map(|()| true),
            Command::Play(arguments) => arguments.run().map(|()| true),
            Command::New(arguments) => arguments.run().map(|()| true),
            Command::Verify(arguments) => arguments.run(),
            Command::Autograde(arguments) => arguments.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "grade", &mut script);
                say(&String::from_utf8(script)?);
                Ok(true)
            }
        };
        Ok(if succeeded? {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

#[derive(clap::Args)]
struct AssignmentChoice {
    /// cs112-hw2, design-practice, or a folder with an assignment.toml
    #[arg(long, value_name = "NAME|FOLDER", default_value = "cs112-hw2")]
    assignment: PathBuf,
}

impl AssignmentChoice {
    fn load(&self) -> Result<Assignment> {
        Assignment::load(&self.assignment)
    }
}

#[derive(clap::Args)]
struct SandboxChoice {
    /// Run programs unconfined, with all your rights; only the limits still hold
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxChoice {
    fn confinement(&self) -> Result<Confinement> {
        if self.no_sandbox {
            return Ok(Confinement::None);
        }
        if let Some(obstacle) = Confinement::obstacle() {
            bail!(
                "programs cannot be confined here: {obstacle}. Use a recent Linux (a virtual machine or WSL 2 will do), \
                 or add --no-sandbox to run them with all your rights"
            );
        }
        Ok(Confinement::Full)
    }
}

/// Prints to standard output. A reader that has left, as `head` does, is no error.
fn say(text: &str) {
    let _ = io::stdout()
        .write_all(text.as_bytes())
        .and_then(|()| io::stdout().flush());
}

pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A path as a word of a command that the user may paste.
fn quoted(path: &std::path::Path) -> String {
    shlex::try_quote(&path.to_string_lossy())
        .unwrap_or_default()
        .into_owned()
}
