//! Generated inputs.
//!
//! A template such as `{0..1e30}/{1..9} {+|-} 1` says which lines are inside the assignment's
//! specification. So it serves both to make inputs, and to keep shrunk ones valid.
//!
//! Fingerprints are made from generated inputs. Any change to how random numbers are drawn here
//! changes those inputs, and stored decisions would then no longer apply.

use fastrand::Rng;
use num_bigint::{BigInt, Sign};
use num_traits::{Signed, Zero};
use serde::Deserialize;

use crate::text::{digest, regex};

/// The most lines that one generator may make, over all its inputs.
const MOST_LINES: usize = 100_000;

/// One entry of an exercise's `generate` settings.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    /// Each line of an input is made from one of these, chosen at random.
    pub lines: Vec<Template>,
    /// How many lines one input has.
    #[serde(default = "one")]
    pub count: usize,
    /// How many inputs are made.
    #[serde(default = "one")]
    pub inputs: usize,
}

fn one() -> usize {
    1
}

impl Generator {
    pub fn validate(&self) -> Result<(), String> {
        if self.lines.is_empty() {
            return Err("give at least one of `lines`".into());
        }
        let total_lines = self.count.saturating_mul(self.inputs);
        if !(1..=MOST_LINES).contains(&total_lines) {
            return Err(format!("`count` times `inputs` is 1 to {MOST_LINES}"));
        }
        Ok(())
    }

    /// The input depends on its name alone, so it is the same for a whole class, on any machine.
    pub fn input(&self, name: &str) -> String {
        let seed = u64::from_str_radix(&digest([name])[..16], 16).expect("a digest is in hex");
        let mut random = Rng::with_seed(seed);
        let mut input = String::new();
        for _ in 0..self.count {
            let template = pick(&self.lines, &mut random);
            input += &template.fill(&mut random);
            input.push('\n');
        }
        input
    }
}

/// Draws a `u64`, since drawing a `usize` would depend on the machine.
fn pick<'a, T>(choices: &'a [T], random: &mut Rng) -> &'a T {
    &choices[random.u64(..choices.len() as u64) as usize]
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Template {
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    /// Fixed text is a choice of one.
    Choice(Vec<String>),
    Number(Range),
}

/// A piece of an input that fits a template.
#[derive(Clone)]
pub enum Piece<'a> {
    Text(&'a str),
    Number(BigInt, &'a Range),
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // A token is a doubled brace, a pair of braces with their contents, text, or a lone brace.
        let tokens = regex!(r"\{\{|\}\}|\{[^{}]*\}|[^{}]+|.");
        let mut parts = Vec::new();
        for token in tokens.find_iter(&text) {
            parts.push(Part::parse(token.as_str())?);
        }
        Ok(Self { parts })
    }
}

impl Template {
    pub fn is_one_line(&self) -> bool {
        !self.parts.iter().any(Part::may_hold_a_line_end)
    }

    fn fill(&self, random: &mut Rng) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match part {
                Part::Choice(choices) => text += pick(choices, random).as_str(),
                Part::Number(range) => text += &range.sample(random).to_string(),
            }
        }
        text
    }

    /// The pieces of the line or lines at the start of `input`, and the rest, when they fit.
    pub fn read<'a>(&'a self, input: &'a str) -> Option<(Vec<Piece<'a>>, &'a str)> {
        let mut pieces = Vec::new();
        let mut rest = input;
        for part in &self.parts {
            match part {
                Part::Choice(choices) => {
                    let fitting = choices.iter().filter(|choice| rest.starts_with(*choice));
                    let longest = fitting.max_by_key(|choice| choice.len())?;
                    pieces.push(Piece::Text(longest));
                    rest = &rest[longest.len()..];
                }
                Part::Number(range) => {
                    let digits = regex!("^(?:0|-?[1-9][0-9]{0,999})").find(rest)?.as_str();
                    let number = digits.parse().ok()?;
                    if !range.contains(&number) {
                        return None;
                    }
                    pieces.push(Piece::Number(number, range));
                    rest = &rest[digits.len()..];
                }
            }
        }
        Some((pieces, rest.strip_prefix('\n')?))
    }
}

impl Part {
    fn parse(token: &str) -> Result<Self, String> {
        let fixed = |text: &str| Self::Choice(vec![text.to_owned()]);
        match token {
            "{{" => return Ok(fixed("{")),
            "}}" => return Ok(fixed("}")),
            "{" | "}" => return Err("a brace has no partner; write {{ or }} for a brace".into()),
            _ if !token.starts_with('{') => return Ok(fixed(token)),
            _ => {}
        }
        let inside = token.trim_matches(['{', '}']);
        if inside.contains('|') {
            return Ok(Self::Choice(inside.split('|').map(String::from).collect()));
        }
        match Range::parse(inside) {
            Some(range) => Ok(Self::Number(range)),
            None => Err(format!(
                "{token} is neither a range such as {{1..1e9}} nor a choice such as {{a|b}}"
            )),
        }
    }

    fn may_hold_a_line_end(&self) -> bool {
        match self {
            Self::Choice(choices) => choices.iter().any(|choice| choice.contains('\n')),
            Self::Number(_) => false,
        }
    }
}

/// Whole numbers. Both ends are included.
#[derive(Clone, Debug)]
pub struct Range {
    low: BigInt,
    high: BigInt,
}

impl Range {
    fn parse(text: &str) -> Option<Self> {
        let (low, high) = text.split_once("..")?;
        let low = parse_whole_number(low)?;
        let high = parse_whole_number(high)?;
        if low > high {
            return None;
        }
        Some(Self { low, high })
    }

    pub fn contains(&self, number: &BigInt) -> bool {
        (&self.low..=&self.high).contains(&number)
    }

    /// The member that is nearest to zero.
    pub fn smallest(&self) -> BigInt {
        BigInt::zero().clamp(self.low.clone(), self.high.clone())
    }

    /// Half of the samples are spread evenly over the range. The other half are spread over its
    /// lengths in bits, so that small numbers occur too.
    fn sample(&self, random: &mut Rng) -> BigInt {
        let anywhere = self.sample_evenly(random);
        if random.bool() {
            return anywhere;
        }
        let distance = anywhere - self.smallest();
        let dropped_bits = random.u64(..=distance.bits());
        self.smallest() + distance.signum() * (distance.abs() >> dropped_bits)
    }

    fn sample_evenly(&self, random: &mut Rng) -> BigInt {
        let size: BigInt = &self.high - &self.low + 1;
        // With eight spare bytes, taking the remainder favours no number noticeably.
        let byte_count = size.bits() / 8 + 8;
        let bytes: Vec<u8> = (0..byte_count).map(|_| random.u8(..)).collect();
        &self.low + BigInt::from_bytes_le(Sign::Plus, &bytes) % size
    }
}

/// Such as `-12` or `3e20`.
fn parse_whole_number(text: &str) -> Option<BigInt> {
    let parts = regex!("^(-?[0-9]{1,300})(?:e([0-9]{1,2}))?$").captures(text.trim())?;
    let digits: BigInt = parts[1].parse().ok()?;
    let exponent = match parts.get(2) {
        Some(exponent) => exponent.as_str().parse().ok()?,
        None => 0,
    };
    Some(digits * BigInt::from(10).pow(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIXED: &str = "lines = ['{-1e24..1e24}/{1..9} {+|-} {{x}}', '{5..1e3}', '{-99..-7}']";

    fn generator(settings: &str) -> Generator {
        toml::from_str(settings).unwrap()
    }

    fn template(text: &str) -> Result<Template, String> {
        Template::try_from(text.to_owned())
    }

    #[test]
    fn an_input_is_the_one_that_format_1_made() {
        let expected = "\
525066153717816150904128/1 - {x}
-526280/1 - {x}
3870729378/1 - {x}
-26
120194528742166449189920/1 - {x}
5
-9
5
";
        let generator = generator(&format!("{MIXED}\ncount = 8"));
        assert_eq!(generator.input("sum-random-1"), expected);
        assert_ne!(generator.input("sum-random-2"), expected);
    }

    #[test]
    fn every_generated_line_fits_a_template() {
        let generator = generator(&format!("{MIXED}\ncount = 200"));
        for line in generator.input("any").split_inclusive('\n') {
            let fits = |template: &Template| template.read(line).is_some();
            assert!(generator.lines.iter().any(fits), "{line}");
        }
    }

    #[test]
    fn a_line_outside_the_specification_does_not_fit() {
        let template = template("{i|in} {1..20}").unwrap();
        let (pieces, rest) = template.read("in 20\nnext\n").unwrap();
        assert!(matches!(pieces[0], Piece::Text("in")));
        assert_eq!(rest, "next\n");
        for line in ["in 21\n", "in 0\n", "in 07\n", "out 1\n", "in 1 \n", "in 1"] {
            assert!(template.read(line).is_none(), "{line}");
        }
    }

    #[test]
    fn a_bad_template_says_what_is_wrong() {
        for text in ["{1..9", "1..9}"] {
            assert!(template(text).unwrap_err().contains("no partner"));
        }
        for text in ["{9..1}", "{}", "{1.5..2}"] {
            assert!(template(text).unwrap_err().contains("neither a range"));
        }
    }

    #[test]
    fn a_generator_makes_something_but_not_too_much() {
        let problem = |settings: &str| generator(settings).validate().unwrap_err();
        assert!(problem("lines = []").contains("`lines`"));
        assert!(problem("lines = ['a']\ncount = 0").contains("`count`"));
        assert!(problem("lines = ['a']\ncount = 1000\ninputs = 101").contains("`count`"));
    }
}
