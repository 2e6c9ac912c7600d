//! What makes a filter a program: its arguments, the loop over its input, and its exit status.

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use clap_complete::Shell;

use super::filter::{AfterStart, Failure, Filter, IntoFilter};
use super::lines::Lines;

const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

const INPUT_HELP: &str = "\
Input is read to its end (Ctrl-D at a terminal). Blank lines, # comments, padding and letter case
are ignored, and a line holds at most 1 MiB. A bad line is reported on standard error and skipped.
Exit status: 0, or 1 after a bad line, or 2 for a wrong option.";

/// One of the filters, ready to run.
pub struct Program {
    pub name: &'static str,
    add_options: fn(Command) -> Command,
    make_filter: fn(&ArgMatches) -> Result<Box<dyn Filter>, clap::Error>,
}

impl Program {
    pub(super) const fn new<Options: IntoFilter>(name: &'static str) -> Self {
        Self {
            name,
            add_options: Options::augment_args,
            make_filter: |matches| Ok(Options::from_arg_matches(matches)?.into_filter()),
        }
    }

    /// Runs on the standard streams. `arguments` starts with the program's name.
    pub fn main(&self, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
        let matches = self.command().get_matches_from(arguments);
        match self.run_on_standard_streams(&matches) {
            Ok(status) => status,
            // A reader such as `head` closes the pipe when it has all that it wants.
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
        let defaults = self.command().get_matches_from([self.name]);
        let mut filter = (self.make_filter)(&defaults).map_err(io::Error::other)?;
        self.answer_all(filter.as_mut(), input, out, errors)
    }

    /// The filter's own options and help, with those that all the filters share.
    fn command(&self) -> Command {
        let command = (self.add_options)(Command::new(self.name));
        let own_help = command.get_after_help().cloned().unwrap_or_default();
        let completions = Arg::new("completions")
            .long("completions")
            .value_name("SHELL")
            .value_parser(clap::value_parser!(Shell))
            .help("Print a completion script for this shell");
        command
            .version(env!("CARGO_PKG_VERSION"))
            .after_help(format!("{own_help}\n\n{INPUT_HELP}"))
            .arg(completions)
    }

    fn run_on_standard_streams(&self, matches: &ArgMatches) -> io::Result<ExitCode> {
        let mut out = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout().lock());
        let mut status = ExitCode::SUCCESS;
        if let Some(&shell) = matches.get_one::<Shell>("completions") {
            // The generator panics when it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self.command(), self.name, &mut script);
            out.write_all(&script)?;
        } else {
            let mut filter = (self.make_filter)(matches).unwrap_or_else(|error| error.exit());
            let input = io::stdin().lock();
            let all_good = self.answer_all(filter.as_mut(), input, &mut out, &mut io::stderr())?;
            if !all_good {
                status = ExitCode::FAILURE;
            }
        }
        out.flush()?;
        Ok(status)
    }

    /// True when every line was good.
    fn answer_all(
        &self,
        filter: &mut dyn Filter,
        input: impl Read,
        out: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> io::Result<bool> {
        if filter.start(out)? == AfterStart::Stop {
            return Ok(true);
        }
        let mut lines = Lines::new(input);
        let mut all_good = true;
        let mut input_is_empty = true;
        // Flushing only before a wait keeps a pipe fast, and still answers a person at once.
        while let Some(line) = lines.next(&mut || out.flush())? {
            input_is_empty = false;
            let answered = match line.command {
                Ok(command) => filter.answer(command, out),
                Err(unreadable) => Err(Failure::BadLine(unreadable.to_string())),
            };
            match answered {
                Ok(()) => {}
                Err(Failure::Io(error)) => return Err(error),
                Err(Failure::BadLine(reason)) => {
                    all_good = false;
                    out.flush()?;
                    let message = format!("{}: line {}: {reason}\n", self.name, line.number);
                    // The other lines are still owed their answers when nobody reads the errors.
                    let _ = errors.write_all(message.as_bytes());
                }
            }
        }
        if input_is_empty {
            filter.answer_empty_input(out)?;
        }
        Ok(all_good)
    }
}
