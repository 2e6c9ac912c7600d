//! `pig-turn-math`: the expected score for each hold value that is typed, or a whole table.

use std::io::{self, IsTerminal, Write};

use super::filter::{AfterStart, Failure, Filter, IntoFilter, quote};
use crate::fraction::{BigFraction, Rounding};
use crate::pig;

const MAX_HOLD: u32 = 100_000;
/// A table's size grows with the square of the hold value: this one is 39 MB.
const MAX_TABLE_HOLD: i64 = 10_000;
const DEFAULT_HOLD: u32 = 100;

/// Prints the expected score of a Pig turn for each hold value, 0 to 100000, one a line
#[derive(clap::Args)]
#[command(after_help = "\
With no hold value at all, it answers for 100.

Example:
  echo 20 | pig-turn-math")]
pub struct Options {
    /// Write the retrograde table for this hold value (0 to 10000) as CSV
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_TABLE_HOLD))]
    table: Option<u32>,
    /// Answer for the hold values with the highest expected score
    #[arg(long, conflicts_with = "table")]
    best: bool,
}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        Box::new(self)
    }
}

impl Filter for Options {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<AfterStart> {
        if let Some(hold_at) = self.table {
            print_table(hold_at, out)?;
            return Ok(AfterStart::Stop);
        }
        if self.best {
            let (holds, score) = pig::best_holds();
            for hold_at in holds {
                print_score(hold_at, &score, out)?;
            }
            return Ok(AfterStart::Stop);
        }
        // The assignment's output has no prompt, so this goes to standard error.
        if io::stdin().is_terminal() {
            let _ = writeln!(
                io::stderr(),
                "Type a hold value a line, or Ctrl-D at once for {DEFAULT_HOLD}."
            );
        }
        Ok(AfterStart::ReadInput)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        let Ok(hold_at @ 0..=MAX_HOLD) = command.parse() else {
            return Err(Failure::BadLine(format!(
                "{} is not a hold value: type one whole number from 0 to {MAX_HOLD}",
                quote(command)
            )));
        };
        print_score(hold_at, &pig::expected_turn_score(hold_at), out)?;
        Ok(())
    }

    fn answer_empty_input(&mut self, out: &mut dyn Write) -> io::Result<()> {
        print_score(DEFAULT_HOLD, &pig::expected_turn_score(DEFAULT_HOLD), out)
    }
}

fn print_table(hold_at: u32, out: &mut dyn Write) -> io::Result<()> {
    // The two parts of a fraction get a column each, so that no spreadsheet takes it for a date.
    writeln!(out, "turn_total,expected_score,numerator,denominator")?;
    for (total, score) in pig::retrograde_table(hold_at) {
        let decimal = rounded(&score);
        let numerator = score.numerator();
        let denominator = score.denominator();
        writeln!(out, "{total},{decimal},{numerator},{denominator}")?;
    }
    Ok(())
}

fn print_score(hold_at: u32, score: &BigFraction, out: &mut dyn Write) -> io::Result<()> {
    let decimal = rounded(score);
    writeln!(
        out,
        "The expected score of a Pig turn holding at or above {hold_at} \
         is approximately {decimal} and exactly {score}."
    )
}

fn rounded(score: &BigFraction) -> String {
    score
        .to_decimal(6, Rounding::HalfUp)
        .expect("only `Unnecessary` can fail to round")
}
