//! The filters: one loop that reads commands until the end of input, and a language for each.

mod fraction;
mod game;
mod game_of_15;
mod lines;
mod pig;
mod shuffler;
mod sqrt;
mod tic_tac_toe;

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use clap_complete::Shell;

use lines::{Line, Lines};

const INPUT_HELP: &str = "\
Input is read to its end (Ctrl-D at a terminal). Blank lines, # comments, padding and letter case
are ignored, and a line holds at most 1 MiB. A bad line is reported on standard error and skipped.
Exit status: 0, or 1 after a bad line, or 2 for a wrong option.";

/// A filter's binary: its options, and what it does with them.
pub struct Program {
    pub name: &'static str,
    options: fn(Command) -> Command,
    build: fn(&ArgMatches) -> Result<Box<dyn Filter>, clap::Error>,
}

pub const PERFECT_SHUFFLER: Program = Program::new::<shuffler::Options>("perfect-shuffler");
pub const BIG_FRACTION: Program = Program::new::<fraction::Options>("big-fraction");
pub const PIG_TURN_MATH: Program = Program::new::<pig::Options>("pig-turn-math");
pub const GAME_OF_15: Program = Program::new::<game_of_15::Options>("game-of-15");
pub const BABYLONIAN_SQRT: Program = Program::new::<sqrt::Options>("babylonian-sqrt");
pub const TIC_TAC_TOE: Program = Program::new::<tic_tac_toe::Options>("tic-tac-toe");

pub const ALL: [Program; 6] = [
    PERFECT_SHUFFLER,
    BIG_FRACTION,
    PIG_TURN_MATH,
    GAME_OF_15,
    BABYLONIAN_SQRT,
    TIC_TAC_TOE,
];

trait IntoFilter: Args + FromArgMatches {
    fn into_filter(self) -> Box<dyn Filter>;
}

trait Filter {
    /// Writes what comes before any input. False when there is nothing to read after that.
    fn start(&mut self, _out: &mut dyn Write) -> io::Result<bool> {
        Ok(true)
    }

    /// Answers a trimmed, lower-case command. A bad one must write and change nothing.
    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure>;

    /// Writes what an input without a single command gets.
    fn answer_nothing(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

enum Failure {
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

impl Program {
    const fn new<Options: IntoFilter>(name: &'static str) -> Self {
        Self {
            name,
            options: Options::augment_args,
            build: |matches| Ok(Options::from_arg_matches(matches)?.into_filter()),
        }
    }

    /// Runs on the standard streams. `arguments` starts with the program's name.
    pub fn main(&self, arguments: impl IntoIterator<Item = std::ffi::OsString>) -> ExitCode {
        let command = (self.options)(Command::new(self.name));
        let help = format!(
            "{}\n\n{INPUT_HELP}",
            command.get_after_help().cloned().unwrap_or_default()
        );
        let completions = Arg::new("completions")
            .long("completions")
            .value_name("SHELL")
            .value_parser(clap::value_parser!(Shell))
            .help("Print a completion script for this shell");
        let mut command = command
            .version(env!("CARGO_PKG_VERSION"))
            .after_help(help)
            .arg(completions);
        let matches = command.clone().get_matches_from(arguments);
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let result = if let Some(&shell) = matches.get_one::<Shell>("completions") {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, self.name, &mut script);
            out.write_all(&script).map(|()| true)
        } else {
            let mut filter = (self.build)(&matches).unwrap_or_else(|error| error.exit());
            self.answer_all(
                filter.as_mut(),
                io::stdin().lock(),
                &mut out,
                &mut io::stderr(),
            )
        };
        match result.and_then(|all_good| out.flush().map(|()| all_good)) {
            Ok(true) => ExitCode::SUCCESS,
            Ok(false) => ExitCode::FAILURE,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Err(error) => {
                let _ = writeln!(io::stderr(), "{}: {error}", self.name);
                ExitCode::FAILURE
            }
        }
    }

    /// Runs with the default options on any streams. True when every line was good.
    pub fn run(
        &self,
        input: impl Read,
        out: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> io::Result<bool> {
        let defaults = (self.options)(Command::new(self.name)).get_matches_from([self.name]);
        let mut filter = (self.build)(&defaults).map_err(io::Error::other)?;
        self.answer_all(filter.as_mut(), input, out, errors)
    }

    fn answer_all(
        &self,
        filter: &mut dyn Filter,
        input: impl Read,
        out: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> io::Result<bool> {
        if !filter.start(out)? {
            return Ok(true);
        }
        let mut lines = Lines::new(input);
        let (mut all_good, mut any_command) = (true, false);
        while let Some((number, line)) = lines.next(|| out.flush())? {
            any_command = true;
            let answered = match line {
                Line::Command(command) => filter.answer(command, out),
                Line::Unreadable(reason) => Err(reason.to_owned().into()),
            };
            match answered {
                Ok(()) => {}
                Err(Failure::Io(error)) => return Err(error),
                Err(Failure::BadLine(reason)) => {
                    all_good = false;
                    out.flush()?;
                    // The other lines are still owed their answers when nobody reads the errors.
                    let _ = errors
                        .write_all(format!("{}: line {number}: {reason}\n", self.name).as_bytes());
                }
            }
        }
        if !any_command {
            filter.answer_nothing(out)?;
        }
        Ok(all_good)
    }
}

/// Part of a bad line, short and harmless enough to show on a terminal.
fn quote(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let cut = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{cut}`", shown.escape_debug())
}
