use std::io::{self, IsTerminal, Write};

use super::{Failure, Filter, IntoFilter, quote};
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
    fn start(&mut self, out: &mut dyn Write) -> io::Result<bool> {
        if let Some(hold_at) = self.table {
            // Apart, the two parts of a fraction cannot be taken for a date by a spreadsheet.
            writeln!(out, "turn_total,expected_score,numerator,denominator")?;
            for (total, score) in pig::retrograde_table(hold_at) {
                writeln!(
                    out,
                    "{total},{},{},{}",
                    rounded(&score),
                    score.numerator(),
                    score.denominator()
                )?;
            }
            return Ok(false);
        }
        if self.best {
            let (holds, score) = pig::best_holds();
            holds
                .into_iter()
                .try_for_each(|hold_at| sentence(hold_at, &score, out))?;
            return Ok(false);
        }
        if io::stdin().is_terminal() {
            let _ = writeln!(
                io::stderr(),
                "Type a hold value a line, or Ctrl-D at once for {DEFAULT_HOLD}."
            );
        }
        Ok(true)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        let hold_at = command
            .parse()
            .ok()
            .filter(|&hold_at| hold_at <= MAX_HOLD)
            .ok_or_else(|| {
                format!(
                    "{} is not a hold value: type one whole number from 0 to {MAX_HOLD}",
                    quote(command)
                )
            })?;
        Ok(sentence(hold_at, &pig::expected_turn_score(hold_at), out)?)
    }

    fn answer_nothing(&mut self, out: &mut dyn Write) -> io::Result<()> {
        sentence(DEFAULT_HOLD, &pig::expected_turn_score(DEFAULT_HOLD), out)
    }
}

fn rounded(score: &BigFraction) -> String {
    score
        .to_decimal(6, Rounding::HalfUp)
        .expect("only `Unnecessary` can fail to round")
}

fn sentence(hold_at: u32, score: &BigFraction, out: &mut dyn Write) -> io::Result<()> {
    let about = rounded(score);
    writeln!(
        out,
        "The expected score of a Pig turn holding at or above {hold_at} is approximately {about} and exactly {score}."
    )
}
