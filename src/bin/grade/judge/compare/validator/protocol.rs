//! How the Kattis problem format starts a validator, and how the validator answers.
//!
//! It is given the input file, the answer file, a feedback folder and any `validator_args`.
//! It exits with 42 to accept
//! and with 43 to reject. Any other ending, 0 included, is its own failure.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use crate::execute::{Allowance, Conversation, Ending, Exit, Limit, PrivateFolder};
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::model::Input;
use crate::results::Messages;
use crate::text::{clip, decode};

pub const ACCEPTED: Exit = Exit::Code(42);
const REJECTED: Exit = Exit::Code(43);

const MOST_MESSAGE_BYTES: usize = 2_000;
const MOST_ERROR_LINES: usize = 12;

/// One use of a judge or an interactor.
pub struct Invocation<'a> {
    /// `judge` or `interactor`, as the setting is called.
    setting: &'static str,
    command: &'a [String],
    /// The three that follow the command.
    arguments: [String; 3],
    folder: PrivateFolder,
}

impl<'a> Invocation<'a> {
    pub fn prepare(
        context: &Context,
        setting: &'static str,
        command: &'a [String],
        input: &Input,
        expected: &Answer,
    ) -> Result<Self> {
        let folder = context.machine.private_folder()?;
        let feedback = folder.path().join("feedback");
        fs::create_dir(&feedback)?;
        let input_file = folder.write("case.in", context.manner.typed(input))?;
        let answer_file = folder.write("case.ans", &expected.output)?;
        let arguments = [
            input_file.display().to_string(),
            answer_file.display().to_string(),
            // Validators add a file's name to this, so the format promises the slash.
            format!("{}/", feedback.display()),
        ];
        Ok(Self {
            setting,
            command,
            arguments,
            folder,
        })
    }

    pub fn start(&self, context: &Context, allowance: Allowance) -> Result<Box<dyn Conversation>> {
        let words = [
            self.command,
            &self.arguments,
            &context.exercise.validator_args,
        ]
        .concat();
        let home = context
            .assignment
            .folder
            .as_deref()
            .unwrap_or(Path::new("."));
        context.machine.start_validator(&words, home, allowance)
    }

    /// The messages of a validator that rejected, and `None` for one that accepted.
    pub fn rejection(&self, ending: &Ending) -> Result<Option<Messages>> {
        if ending.exit == ACCEPTED {
            return Ok(None);
        }
        let messages = Messages {
            for_student: self.message("teammessage.txt"),
            for_instructor: self.message("judgemessage.txt"),
        };
        if ending.exit == REJECTED {
            return Ok(Some(messages));
        }
        let mut complaint = format!(
            "the {} (`{}`) {}",
            self.setting,
            self.command.join(" "),
            failure(ending.exit)
        );
        for detail in [last_lines(&ending.errors), messages.for_instructor] {
            if !detail.is_empty() {
                complaint += &format!("\n{detail}");
            }
        }
        bail!(complaint)
    }

    /// A validator need not write any message.
    fn message(&self, name: &str) -> String {
        let path = self.folder.path().join("feedback").join(name);
        let text = decode(&fs::read(path).unwrap_or_default()).0;
        clip(text.trim(), MOST_MESSAGE_BYTES)
    }
}

fn failure(exit: Exit) -> String {
    match exit {
        // The shell that starts it gives these two.
        Exit::Code(126 | 127) => "could not be started".into(),
        Exit::Code(status) => format!(
            "ended with exit status {status}. Whatever a program prints, and however soon it \
             ends, the status has to be 42 to accept or 43 to reject."
        ),
        Exit::Signal(signal) => format!("was stopped by signal {signal}"),
        Exit::Limit(Limit::Time) => "did not finish in time".into(),
        Exit::Limit(Limit::Output) => "printed too much".into(),
        Exit::Limit(_) => "used too much memory or disk, or too many processes".into(),
    }
}

fn last_lines(errors: &str) -> String {
    let lines: Vec<&str> = errors.trim().lines().collect();
    let first_shown = lines.len().saturating_sub(MOST_ERROR_LINES);
    clip(&lines[first_shown..].join("\n"), MOST_MESSAGE_BYTES)
}
