//! Points that a review adds to a total, or takes off it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::Points;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub enum Adjustment {
    Plus(Points),
    Minus(Points),
}

impl Adjustment {
    /// The points with all these adjustments, from 0 to `most`. Their order makes no difference.
    pub fn apply_all(all: impl IntoIterator<Item = Self>, points: Points, most: Points) -> Points {
        let (mut gains, mut losses) = (vec![points], Vec::new());
        for adjustment in all {
            match adjustment {
                Self::Plus(points) => gains.push(points),
                Self::Minus(points) => losses.push(points),
            }
        }
        let gains: Points = gains.into_iter().sum();
        gains.minus(losses.into_iter().sum()).min(most.max(points))
    }

    pub fn size(self) -> Points {
        let (Self::Plus(points) | Self::Minus(points)) = self;
        points
    }
}

impl TryFrom<f64> for Adjustment {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let points = number.abs().try_into()?;
        Ok(if number < 0.0 {
            Self::Minus(points)
        } else {
            Self::Plus(points)
        })
    }
}

impl From<Adjustment> for f64 {
    fn from(adjustment: Adjustment) -> Self {
        match adjustment {
            Adjustment::Plus(points) => points.as_f64(),
            Adjustment::Minus(points) => -points.as_f64(),
        }
    }
}

impl FromStr for Adjustment {
    type Err = String;

    /// The sign is needed, since `2` could as well be meant as a cost.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        match text.parse::<f64>() {
            Ok(number) if text.starts_with(['+', '-']) && number != 0.0 => number.try_into(),
            _ => Err(format!("`{text}` is not an adjustment such as +2 or -0.5")),
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:+}", f64::from(*self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjustments_are_added_up_before_the_total_is_kept_within_its_limits() {
        let adjusted = |all: &[&str]| {
            let all = all.iter().map(|text| text.parse().unwrap());
            Adjustment::apply_all(all, Points::whole(9), Points::whole(10)).to_string()
        };
        assert_eq!(adjusted(&["+3", "-2.5"]), "9.5");
        assert_eq!(adjusted(&["+3"]), "10");
        assert_eq!(adjusted(&["-10"]), "0");
    }

    #[test]
    fn an_adjustment_has_a_sign_and_a_size() {
        assert_eq!("-0.50".parse::<Adjustment>().unwrap().to_string(), "-0.5");
        for text in ["2", "+0", "--1", "+0.125", "+inf", "more"] {
            assert!(text.parse::<Adjustment>().is_err(), "{text}");
        }
    }
}
