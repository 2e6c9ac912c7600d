//! What each filter has to provide to the loop that runs it.

use std::io::{self, Write};

use clap::{Args, FromArgMatches};

/// How many characters of a bad line a message shows.
const QUOTED_CHARACTERS: usize = 40;

/// A filter's command-line options.
pub trait IntoFilter: Args + FromArgMatches {
    fn into_filter(self) -> Box<dyn Filter>;
}

pub trait Filter {
    /// Writes what comes before any input.
    fn start(&mut self, _out: &mut dyn Write) -> io::Result<AfterStart> {
        Ok(AfterStart::ReadInput)
    }

    /// Answers a trimmed, lower-case command. A bad one must write and change nothing.
    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure>;

    /// Writes the answer to an input that has no command at all.
    fn answer_empty_input(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

#[derive(PartialEq)]
pub enum AfterStart {
    ReadInput,
    /// The options were the whole question, and it has been answered.
    Stop,
}

pub enum Failure {
    /// The line is skipped, for this reason, and the filter goes on.
    BadLine(String),
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::BadLine(reason)
    }
}

/// Part of a bad line, short and harmless enough to show on a terminal.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(QUOTED_CHARACTERS).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{ellipsis}`", shown.escape_debug())
}
