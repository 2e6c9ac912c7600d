//! Reads the arguments, and hands them to their command.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::terminal::{say, warn};
use super::{autograde, check, diff, export, new, play, review, run, verify};
use crate::execute;
use crate::report::WRITING;

/// What a shell reports for a program that Ctrl-C stopped.
const INTERRUPTED: i32 = 130;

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
    #[command(after_help = "\
Example:
  grade completions bash > ~/.local/share/bash-completion/completions/grade")]
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    Autograde(autograde::Arguments),
}

impl Cli {
    /// A command gives `false` when it did its work and the answer is no, as when outputs differ.
    pub fn run(self) -> Result<ExitCode> {
        ctrlc::set_handler(stop_cleanly)?;
        let succeeded = match self.command {
            Command::Run(arguments) => arguments.run()?,
            Command::Check(arguments) => arguments.run()?,
            Command::Diff(arguments) => arguments.run()?,
            Command::Verify(arguments) => arguments.run()?,
            Command::Autograde(arguments) => arguments.run()?,
            Command::Review(arguments) => arguments.run().map(|()| true)?,
            Command::Export(arguments) => arguments.run().map(|()| true)?,
            Command::Play(arguments) => arguments.run().map(|()| true)?,
            Command::New(arguments) => arguments.run().map(|()| true)?,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "grade", &mut script);
                say(&String::from_utf8(script)?);
                true
            }
        };
        Ok(if succeeded {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

fn stop_cleanly() {
    // Workers may see their files vanish, and must not store what they make of that.
    let _writing = WRITING.lock();
    warn("\ngrade: interrupted; nothing was left half written");
    execute::remove_scratch();
    std::process::exit(INTERRUPTED);
}
