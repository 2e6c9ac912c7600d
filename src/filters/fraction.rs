use std::io::Write;

use num_bigint::BigInt;

use super::{Failure, Filter, IntoFilter, quote};
use crate::fraction::{BigFraction, Rounding};

/// Parsing and reducing take quadratic time, so longer numbers would seem to hang.
const MAX_DIGITS: usize = 20_000;

const ROUNDINGS: [(&str, Rounding); 8] = [
    ("up", Rounding::Up),
    ("down", Rounding::Down),
    ("ceiling", Rounding::Ceiling),
    ("floor", Rounding::Floor),
    ("half_up", Rounding::HalfUp),
    ("half_down", Rounding::HalfDown),
    ("half_even", Rounding::HalfEven),
    ("unnecessary", Rounding::Unnecessary),
];

/// Exact arithmetic on fractions, one answer a line
#[derive(clap::Args)]
#[command(after_help = "\
Lines (A and B are fractions such as 6/-8, whole numbers, ZERO or ONE):
  A                       A in lowest terms
  A + B                   likewise with - * /
  negate A, num A, den A
  decimal A SCALE [MODE]  UP, DOWN, CEILING, FLOOR, HALF_UP (default), HALF_DOWN, HALF_EVEN, UNNECESSARY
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
        Ok(writeln!(out, "{}", evaluate(command)?)?)
    }
}

fn evaluate(command: &str) -> Result<String, String> {
    let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
    let words: Vec<&str> = rest.split_whitespace().take(4).collect();
    Ok(match (verb, words.as_slice()) {
        ("negate", [_, ..]) => (-&fraction(rest)?).to_string(),
        ("num", [_, ..]) => fraction(rest)?.numerator().to_string(),
        ("den", [_, ..]) => fraction(rest)?.denominator().to_string(),
        ("copy" | "string", [_, ..]) => fraction(rest)?.to_string(),
        ("after", ["negate", operand]) => fraction(operand)?.to_string(),
        ("big", [numerator, denominator]) => {
            ratio(integer(numerator)?, integer(denominator)?)?.to_string()
        }
        ("long", [numerator, denominator]) => {
            ratio(long(numerator)?, long(denominator)?)?.to_string()
        }
        ("decimal", [value, scale]) => decimal(value, scale, "half_up")?,
        ("decimal", [value, scale, mode]) => decimal(value, scale, mode)?,
        ("after", _) => {
            let (left, _, right) =
                operation(rest)?.ok_or("`after` takes an operation, as in: after 1/2 + 1/3")?;
            format!("{left} {right}")
        }
        ("negate" | "num" | "den" | "copy" | "string", _) => {
            return Err(format!("`{verb}` takes a fraction"));
        }
        ("big" | "long", _) => {
            return Err(format!(
                "`{verb}` takes a numerator and a denominator, as in: {verb} 6 8"
            ));
        }
        ("decimal", _) => {
            return Err(
                "`decimal` takes a fraction, a scale and maybe a mode: decimal 2/3 4 UP".into(),
            );
        }
        _ => match operation(command)? {
            None => fraction(command)?,
            Some((left, '+', right)) => &left + &right,
            Some((left, '-', right)) => &left - &right,
            Some((left, '*', right)) => &left * &right,
            Some((left, _, right)) => left.checked_div(&right).ok_or("division by zero")?,
        }
        .to_string(),
    })
}

/// Two operands and their operator, or `None` when the text has no operator.
fn operation(text: &str) -> Result<Option<(BigFraction, char, BigFraction)>, String> {
    let follows_operand = |at: usize| {
        text[..at]
            .trim_end()
            .ends_with(|last: char| last.is_ascii_alphanumeric())
    };
    let sign = text
        .match_indices(['+', '-', '*'])
        .map(|(at, _)| at)
        .find(|&at| follows_operand(at));
    let at = match sign {
        Some(at) => at,
        None => match division(text)? {
            Some(at) => at,
            None => return Ok(None),
        },
    };
    Ok(Some((
        fraction(&text[..at])?,
        char::from(text.as_bytes()[at]),
        fraction(&text[at + 1..])?,
    )))
}

/// Which slash divides one fraction by another.
fn division(text: &str) -> Result<Option<usize>, String> {
    let spaced = |at: usize| text[..at].ends_with(' ') || text[at + 1..].starts_with(' ');
    let named = |side: &str| matches!(side.trim(), "zero" | "one");
    let slashes: Vec<usize> = text.match_indices('/').map(|(at, _)| at).take(4).collect();
    match slashes[..] {
        [] => Ok(None),
        [only] => Ok((named(&text[..only]) || named(&text[only + 1..])).then_some(only)),
        [first, second] if named(&text[..first]) || (spaced(first) && !spaced(second)) => {
            Ok(Some(first))
        }
        [first, second] if named(&text[second + 1..]) || (spaced(second) && !spaced(first)) => {
            Ok(Some(second))
        }
        [first, middle, last] if spaced(middle) || !(spaced(first) || spaced(last)) => {
            Ok(Some(middle))
        }
        _ => Err(format!(
            "{} is ambiguous: divide once, with spaces around that slash, as in 1/2 / 3",
            quote(text)
        )),
    }
}

fn fraction(text: &str) -> Result<BigFraction, String> {
    match (text.trim(), text.split_once('/')) {
        ("zero", _) => Ok(0.into()),
        ("one", _) => Ok(1.into()),
        (whole, None) => ratio(integer(whole)?, 1),
        (_, Some((numerator, denominator))) => ratio(integer(numerator)?, integer(denominator)?),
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
    let scale = i16::try_from(integer(scale)?)
        .ok()
        .filter(|scale| usize::from(scale.unsigned_abs()) <= MAX_DIGITS)
        .ok_or_else(|| format!("the scale must lie between -{MAX_DIGITS} and {MAX_DIGITS}"))?;
    let (_, rounding) = ROUNDINGS
        .into_iter()
        .find(|(name, _)| *name == mode)
        .ok_or_else(|| format!("{} is not a rounding mode (--help lists them)", quote(mode)))?;
    value
        .to_decimal(scale, rounding)
        .ok_or_else(|| format!("rounding is necessary at scale {scale}"))
}
