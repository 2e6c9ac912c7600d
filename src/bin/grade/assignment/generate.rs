//! Generated inputs. A template such as `{0..1e30}/{1..9} {+|-} 1` says which lines are inside the
//! assignment's specification, so it serves both to make inputs and to keep shrunk ones valid.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, Zero};
use serde::Deserialize;

use crate::text::{digest, regex};

const MAX_COUNT: usize = 100_000;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    pub lines: Vec<Template>,
    /// How many of them make one input.
    #[serde(default = "one")]
    pub count: usize,
    #[serde(default = "one")]
    pub inputs: usize,
}

fn one() -> usize {
    1
}

impl Generator {
    pub fn validate(&self) -> Result<(), String> {
        let sensible = !self.lines.is_empty()
            && (1..=MAX_COUNT).contains(&self.count.saturating_mul(self.inputs));
        sensible.then_some(()).ok_or(format!(
            "give at least one of `lines`; `count` times `inputs` is 1 to {MAX_COUNT}"
        ))
    }

    /// An input that depends on its name alone, so it is the same for a whole class, on any machine.
    pub fn input(&self, name: &str) -> String {
        let mut random = fastrand::Rng::with_seed(
            u64::from_str_radix(&digest([name])[..16], 16).unwrap_or_default(),
        );
        let mut input = String::new();
        for _ in 0..self.count {
            for part in &self.lines[pick(&mut random, self.lines.len())].0 {
                match part {
                    Part::Choice(choices) => input += &choices[pick(&mut random, choices.len())],
                    Part::Number(range) => input += &range.sample(&mut random).to_string(),
                }
            }
            input.push('\n');
        }
        input
    }
}

fn pick(random: &mut fastrand::Rng, choices: usize) -> usize {
    random.u64(..choices as u64) as usize
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    /// Fixed text is a choice of one.
    Choice(Vec<String>),
    Number(Range),
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub struct Range {
    low: BigInt,
    high: BigInt,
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
        let part = |piece: &str| match piece
            .strip_prefix('{')
            .and_then(|piece| piece.strip_suffix('}'))
        {
            _ if piece == "{{" || piece == "}}" => Ok(Part::Choice(vec![piece[1..].to_owned()])),
            None if piece.contains(['{', '}']) => {
                Err("a brace has no partner; write {{ or }} for a brace".to_owned())
            }
            None => Ok(Part::Choice(vec![piece.to_owned()])),
            Some(hole) if hole.contains('|') => {
                Ok(Part::Choice(hole.split('|').map(str::to_owned).collect()))
            }
            Some(hole) => Range::parse(hole).map(Part::Number).ok_or_else(|| {
                format!(
                    "{piece} is neither a range such as {{1..1e9}} nor a choice such as {{a|b}}"
                )
            }),
        };
        let pieces = regex!(r"\{\{|\}\}|\{[^{}]*\}|[^{}]+|.").find_iter(&text);
        pieces
            .map(|piece| part(piece.as_str()))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Template {
    pub fn is_one_line(&self) -> bool {
        !self.0.iter().any(|part| matches!(part, Part::Choice(choices) if choices.iter().any(|it| it.contains('\n'))))
    }

    /// The pieces of the line or lines at the start of `input`, and the rest, when they fit.
    pub fn read<'a>(&'a self, mut input: &'a str) -> Option<(Vec<Piece<'a>>, &'a str)> {
        let mut pieces = Vec::new();
        for part in &self.0 {
            let (piece, length) = match part {
                Part::Choice(choices) => {
                    let choice = choices
                        .iter()
                        .filter(|it| input.starts_with(*it))
                        .max_by_key(|it| it.len())?;
                    (Piece::Text(choice), choice.len())
                }
                Part::Number(range) => {
                    let digits = regex!("^(?:0|-?[1-9][0-9]{0,999})").find(input)?.as_str();
                    (
                        Piece::Number(digits.parse().ok().filter(|it| range.contains(it))?, range),
                        digits.len(),
                    )
                }
            };
            pieces.push(piece);
            input = &input[length..];
        }
        Some((pieces, input.strip_prefix('\n')?))
    }
}

impl Range {
    fn parse(text: &str) -> Option<Self> {
        let end = |text: &str| -> Option<BigInt> {
            let parts = regex!("^(-?[0-9]{1,300})(?:e([0-9]{1,2}))?$").captures(text.trim())?;
            let zeros = parts
                .get(2)
                .map_or(Some(0), |zeros| zeros.as_str().parse().ok())?;
            Some(parts[1].parse::<BigInt>().ok()? * BigInt::from(10).pow(zeros))
        };
        let (low, high) = text.split_once("..")?;
        Some(Self {
            low: end(low)?,
            high: end(high)?,
        })
        .filter(|range| range.low <= range.high)
    }

    pub fn contains(&self, number: &BigInt) -> bool {
        (&self.low..=&self.high).contains(&number)
    }

    /// The member that is nearest to zero.
    pub fn smallest(&self) -> BigInt {
        BigInt::zero().clamp(self.low.clone(), self.high.clone())
    }

    /// Half are spread evenly over the range, and half over its lengths in bits, so small numbers occur too.
    fn sample(&self, random: &mut fastrand::Rng) -> BigInt {
        let span: BigInt = &self.high - &self.low + 1;
        let bytes: Vec<u8> = (0..span.bits() / 8 + 8).map(|_| random.u8(..)).collect();
        let even = &self.low + BigInt::from_bytes_le(Sign::Plus, &bytes) % span;
        let offset = even - self.smallest();
        let shift = if random.bool() {
            0
        } else {
            random.u64(..=offset.bits())
        };
        self.smallest() + offset.signum() * (offset.abs() >> shift)
    }
}
