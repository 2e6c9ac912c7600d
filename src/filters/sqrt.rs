use std::io::{self, Write};

use super::{Failure, Filter, IntoFilter, quote};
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
    fn start(&mut self, out: &mut dyn Write) -> io::Result<bool> {
        writeln!(out, "Number:").map(|()| true)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        // A comma inside a word is left alone: `2,5` may mean two and a half.
        let words: Vec<&str> = command
            .split_whitespace()
            .map(|word| word.trim_end_matches(','))
            .take(3)
            .collect();
        let (number, tolerance) = match (self.number, words.as_slice()) {
            (None, [word]) => (number(word)?, None),
            (None, [first, second]) => (number(first)?, Some(tolerance(second)?)),
            (Some(number), [word]) => (number, Some(tolerance(word)?)),
            (None, _) => {
                return Err("expected a number, or a number and a tolerance"
                    .to_owned()
                    .into());
            }
            (Some(_), _) => return Err("expected one value: the tolerance".to_owned().into()),
        };
        if self.number.replace(number).is_none() {
            writeln!(out, "Tolerance:")?;
        }
        let Some(steps) = tolerance.and_then(|tolerance| sqrt::steps(number, tolerance)) else {
            return Ok(());
        };
        self.number = None;
        for step in steps.iter().filter(|_| self.show_steps) {
            writeln!(
                out,
                "Guess {}, sibling {}.",
                show(step.guess),
                show(step.sibling)
            )?;
        }
        let root = steps[steps.len() - 1].average;
        Ok(writeln!(
            out,
            "The square root of {} is approximately {}.\nNumber:",
            show(number),
            show(root)
        )?)
    }
}

fn value(word: &str) -> Result<f64, String> {
    let has_value = word
        .split('e')
        .next()
        .is_some_and(|digits| digits.contains(|digit| matches!(digit, '1'..='9')));
    match word.parse::<f64>() {
        Ok(0.0) if has_value => Err(format!(
            "{} is too close to 0 for double precision",
            quote(word)
        )),
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) if has_value => Err(format!("{} is too large for double precision", quote(word))),
        _ => Err(format!(
            "{} is not a number such as 2, 0.5 or 1e-9",
            quote(word)
        )),
    }
}

fn number(word: &str) -> Result<f64, String> {
    let number = value(word)?;
    if number < 0.0 {
        Err(format!(
            "{} is negative, and has no square root",
            quote(word)
        ))
    } else {
        Ok(number.abs())
    }
}

fn tolerance(word: &str) -> Result<f64, String> {
    let tolerance = value(word)?;
    if tolerance > 0.0 {
        Ok(tolerance)
    } else {
        Err(format!("the tolerance {} is not above 0", quote(word)))
    }
}

/// The shortest digits that give the value back, with an exponent in place of a long row of zeros.
fn show(value: f64) -> String {
    if value == 0.0 || (1e-7..1e21).contains(&value) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
