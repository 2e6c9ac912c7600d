//! `babylonian-sqrt`: a dialogue that asks for a number and then a tolerance, again and again.

use std::io::{self, Write};

use super::filter::{AfterStart, Failure, Filter, IntoFilter, quote};
use crate::sqrt;

/// Asks for a number and a tolerance, and finds the square root by the Babylonian method
#[derive(clap::Args)]
#[command(after_help = "\
The number lies between 0 and 1.7976931348623157e308, and the tolerance is above 0.
Both may come on one line.

Example:
  echo '2 .0001' | babylonian-sqrt --steps")]
pub struct Options {
    /// Show each guess and its sibling
    #[arg(long)]
    steps: bool,
}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        Box::new(Dialogue {
            show_steps: self.steps,
            number: None,
        })
    }
}

struct Dialogue {
    show_steps: bool,
    /// Read, and waiting for its tolerance.
    number: Option<f64>,
}

impl Filter for Dialogue {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<AfterStart> {
        writeln!(out, "Number:")?;
        Ok(AfterStart::ReadInput)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        // A comma inside a word is left alone: `2,5` may mean two and a half. Three words are
        // enough to tell that there are too many.
        let words: Vec<&str> = command
            .split_whitespace()
            .map(|word| word.trim_end_matches(','))
            .take(3)
            .collect();
        match (self.number, words.as_slice()) {
            (None, [number]) => {
                self.number = Some(parse_number(number)?);
                writeln!(out, "Tolerance:")?;
            }
            (None, [number, tolerance]) => {
                let number = parse_number(number)?;
                let tolerance = parse_tolerance(tolerance)?;
                writeln!(out, "Tolerance:")?;
                self.print_root(number, tolerance, out)?;
            }
            (Some(number), [tolerance]) => {
                let tolerance = parse_tolerance(tolerance)?;
                self.number = None;
                self.print_root(number, tolerance, out)?;
            }
            (None, _) => {
                let reason = "expected a number, or a number and a tolerance";
                return Err(Failure::BadLine(reason.into()));
            }
            (Some(_), _) => {
                return Err(Failure::BadLine("expected one value: the tolerance".into()));
            }
        }
        Ok(())
    }
}

impl Dialogue {
    /// Prints the answer, and asks for the next number.
    fn print_root(&self, number: f64, tolerance: f64, out: &mut dyn Write) -> io::Result<()> {
        let steps = sqrt::steps(number, tolerance).expect("both values were checked");
        if self.show_steps {
            for step in &steps {
                let guess = show(step.guess);
                let sibling = show(step.sibling);
                writeln!(out, "Guess {guess}, sibling {sibling}.")?;
            }
        }
        let number = show(number);
        let root = show(steps[steps.len() - 1].average);
        writeln!(out, "The square root of {number} is approximately {root}.")?;
        writeln!(out, "Number:")
    }
}

fn parse_finite(word: &str) -> Result<f64, String> {
    // Parsing turns a tiny value into 0 and a huge one into infinity. The digits before the
    // exponent tell those from a real 0 and from the word `inf`.
    let (digits, _exponent) = word.split_once('e').unwrap_or((word, ""));
    let has_nonzero_digit = digits.contains(|digit| matches!(digit, '1'..='9'));
    let problem = match word.parse::<f64>() {
        Ok(0.0) if has_nonzero_digit => "is too close to 0 for double precision",
        Ok(value) if value.is_finite() => return Ok(value),
        Ok(_) if has_nonzero_digit => "is too large for double precision",
        _ => "is not a number such as 2, 0.5 or 1e-9",
    };
    Err(format!("{} {problem}", quote(word)))
}

fn parse_number(word: &str) -> Result<f64, String> {
    let number = parse_finite(word)?;
    if number < 0.0 {
        return Err(format!(
            "{} is negative, and has no square root",
            quote(word)
        ));
    }
    // This makes -0 print as 0.
    Ok(number.abs())
}

fn parse_tolerance(word: &str) -> Result<f64, String> {
    let tolerance = parse_finite(word)?;
    if tolerance <= 0.0 {
        return Err(format!("the tolerance {} is not above 0", quote(word)));
    }
    Ok(tolerance)
}

/// The shortest digits that give the value back, with an exponent in place of a long row of zeros.
fn show(value: f64) -> String {
    if value == 0.0 || (1e-7..1e21).contains(&value) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
