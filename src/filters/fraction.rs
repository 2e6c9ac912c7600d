//! `big-fraction`: a calculator with a command for each method of the assignment's Java class.
//!
//! A line is a command with its arguments, or else an expression: one fraction, or two with an
//! operator between them.

use std::io::Write;

use num_bigint::BigInt;

use super::filter::{Failure, Filter, IntoFilter, quote};
use crate::fraction::{BigFraction, Rounding};

/// Parsing and reducing take quadratic time, so longer numbers would seem to hang.
const MAX_DIGITS: usize = 20_000;

/// Exact arithmetic on fractions, one answer a line
#[derive(clap::Args)]
#[command(after_help = "\
Lines (A and B are fractions such as 6/-8, whole numbers, ZERO or ONE):
  A                       A in lowest terms
  A + B                   likewise with - * /
  negate A, num A, den A
  decimal A SCALE [MODE]  UP, DOWN, CEILING, FLOOR, HALF_UP (default), HALF_DOWN, HALF_EVEN, \
UNNECESSARY
  big N D, long N D       the Java class's constructors; a long has 64 bits
  string N/D, copy A
  after A + B             the operands after an operation; also after negate A

A number has at most 20000 digits, and a scale lies between -20000 and 20000.

Example:
  echo '1/2 + 1/3' | big-fraction")]
pub struct Options {}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        Box::new(self)
    }
}

impl Filter for Options {
    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        let answer = evaluate(command)?;
        writeln!(out, "{answer}")?;
        Ok(())
    }
}

fn evaluate(command: &str) -> Result<String, String> {
    let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
    // No command has four arguments, so four are enough to tell that there are too many.
    let arguments: Vec<&str> = rest.split_whitespace().take(4).collect();
    let answer = match (verb, arguments.as_slice()) {
        ("negate" | "num" | "den" | "copy" | "string", []) => {
            return Err(format!("`{verb}` takes a fraction"));
        }
        ("negate", _) => (-&fraction(rest)?).to_string(),
        ("num", _) => fraction(rest)?.numerator().to_string(),
        ("den", _) => fraction(rest)?.denominator().to_string(),
        ("copy" | "string", _) => fraction(rest)?.to_string(),

        ("big", [numerator, denominator]) => {
            ratio(integer(numerator)?, integer(denominator)?)?.to_string()
        }
        ("long", [numerator, denominator]) => {
            ratio(long(numerator)?, long(denominator)?)?.to_string()
        }
        ("big" | "long", _) => {
            return Err(format!(
                "`{verb}` takes a numerator and a denominator, as in: {verb} 6 8"
            ));
        }

        ("decimal", [value, scale]) => decimal(value, scale, "half_up")?,
        ("decimal", [value, scale, mode]) => decimal(value, scale, mode)?,
        ("decimal", _) => {
            let usage = "`decimal` takes a fraction, a scale and maybe a mode: decimal 2/3 4 UP";
            return Err(usage.into());
        }

        // A fraction is immutable, so after any operation its operands are as they were.
        ("after", ["negate", operand]) => fraction(operand)?.to_string(),
        ("after", _) => match Operation::parse(rest)? {
            Some(operation) => format!("{} {}", operation.left, operation.right),
            None => return Err("`after` takes an operation, as in: after 1/2 + 1/3".into()),
        },

        _ => match Operation::parse(command)? {
            Some(operation) => operation.result()?.to_string(),
            None => fraction(command)?.to_string(),
        },
    };
    Ok(answer)
}

struct Operation {
    left: BigFraction,
    /// One of `+`, `-`, `*` and `/`.
    operator: u8,
    right: BigFraction,
}

impl Operation {
    /// `None` when the text has no operator.
    fn parse(text: &str) -> Result<Option<Self>, String> {
        let mut position = find_plus_minus_or_times(text);
        if position.is_none() {
            position = find_division(text)?;
        }
        let Some(at) = position else {
            return Ok(None);
        };
        Ok(Some(Self {
            left: fraction(&text[..at])?,
            operator: text.as_bytes()[at],
            right: fraction(&text[at + 1..])?,
        }))
    }

    fn result(&self) -> Result<BigFraction, &'static str> {
        match self.operator {
            b'+' => Ok(&self.left + &self.right),
            b'-' => Ok(&self.left - &self.right),
            b'*' => Ok(&self.left * &self.right),
            _ => self.left.checked_div(&self.right).ok_or("division by zero"),
        }
    }
}

/// An operator follows an operand. Anywhere else, `+` or `-` is the sign of a number.
fn find_plus_minus_or_times(text: &str) -> Option<usize> {
    for (at, _) in text.match_indices(['+', '-', '*']) {
        let before = text[..at].trim_end();
        if before.ends_with(|last: char| last.is_ascii_alphanumeric()) {
            return Some(at);
        }
    }
    None
}

/// Finds the slash that divides one fraction by another, among those that are part of a fraction.
/// It is the one next to `zero` or `one`, the one with a space beside it, or the middle of three.
fn find_division(text: &str) -> Result<Option<usize>, String> {
    let is_constant = |operand: &str| matches!(operand.trim(), "zero" | "one");
    let follows_constant = |at: usize| is_constant(&text[..at]);
    let precedes_constant = |at: usize| is_constant(&text[at + 1..]);
    let is_spaced = |at: usize| text[..at].ends_with(' ') || text[at + 1..].starts_with(' ');

    let slashes: Vec<usize> = text.match_indices('/').map(|(at, _)| at).take(4).collect();
    match slashes[..] {
        [] => return Ok(None),
        [only] if follows_constant(only) || precedes_constant(only) => return Ok(Some(only)),
        [_] => return Ok(None),
        [first, second] => {
            if follows_constant(first) || (is_spaced(first) && !is_spaced(second)) {
                return Ok(Some(first));
            }
            if precedes_constant(second) || (is_spaced(second) && !is_spaced(first)) {
                return Ok(Some(second));
            }
        }
        [first, middle, last] if is_spaced(middle) || !(is_spaced(first) || is_spaced(last)) => {
            return Ok(Some(middle));
        }
        _ => {}
    }
    Err(format!(
        "{} is ambiguous: divide once, with spaces around that slash, as in 1/2 / 3",
        quote(text)
    ))
}

fn fraction(text: &str) -> Result<BigFraction, String> {
    if let Some((numerator, denominator)) = text.split_once('/') {
        return ratio(integer(numerator)?, integer(denominator)?);
    }
    match text.trim() {
        "zero" => Ok(BigFraction::from(0)),
        "one" => Ok(BigFraction::from(1)),
        whole => ratio(integer(whole)?, 1),
    }
}

fn ratio(
    numerator: impl Into<BigInt>,
    denominator: impl Into<BigInt>,
) -> Result<BigFraction, String> {
    BigFraction::new(numerator, denominator).ok_or_else(|| "the denominator is zero".into())
}

fn integer(text: &str) -> Result<BigInt, String> {
    let text = text.trim();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if text.is_empty() {
        return Err("a number is missing".into());
    }
    // `BigInt` itself would take `1_0`.
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "{} is not a whole number (--help lists the commands)",
            quote(text)
        ));
    }
    if digits.len() > MAX_DIGITS {
        return Err(format!("a number has more than {MAX_DIGITS} digits"));
    }
    text.parse()
        .map_err(|error| format!("{}: {error}", quote(text)))
}

fn long(text: &str) -> Result<i64, String> {
    i64::try_from(integer(text)?).map_err(|_| format!("{} does not fit in a long", quote(text)))
}

fn decimal(value: &str, scale: &str, mode: &str) -> Result<String, String> {
    let value = fraction(value)?;
    let scale = parse_scale(scale)?;
    let decimal = value.to_decimal(scale, rounding(mode)?);
    decimal.ok_or_else(|| format!("rounding is necessary at scale {scale}"))
}

fn parse_scale(text: &str) -> Result<i16, String> {
    match i16::try_from(integer(text)?) {
        Ok(scale) if usize::from(scale.unsigned_abs()) <= MAX_DIGITS => Ok(scale),
        _ => Err(format!(
            "the scale must lie between -{MAX_DIGITS} and {MAX_DIGITS}"
        )),
    }
}

fn rounding(mode: &str) -> Result<Rounding, String> {
    match mode {
        "up" => Ok(Rounding::Up),
        "down" => Ok(Rounding::Down),
        "ceiling" => Ok(Rounding::Ceiling),
        "floor" => Ok(Rounding::Floor),
        "half_up" => Ok(Rounding::HalfUp),
        "half_down" => Ok(Rounding::HalfDown),
        "half_even" => Ok(Rounding::HalfEven),
        "unnecessary" => Ok(Rounding::Unnecessary),
        _ => Err(format!(
            "{} is not a rounding mode (--help lists them)",
            quote(mode)
        )),
    }
}
