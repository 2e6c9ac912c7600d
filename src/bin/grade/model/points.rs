//! Points, counted exactly.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

/// Points in hundredths, so that sums are exact. Never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);

    pub const fn whole(points: u64) -> Self {
        Self(points * 100)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub fn times(self, count: usize) -> Self {
        Self(self.0 * count as u64)
    }

    /// So many of `all` equal shares, to the nearest hundredth.
    pub fn shares(self, shares: usize, all: usize) -> Self {
        self.rescale(Self(all as u64), Self(shares as u64))
    }

    /// A share from 0 to 1, to the nearest hundredth.
    pub fn part(self, share: f64) -> Self {
        Self((self.0 as f64 * share).round() as u64)
    }

    /// Rounded down to a whole or a half.
    pub fn down_to_half(self) -> Self {
        let half = Self::whole(1).half().0;
        Self(self.0 / half * half)
    }

    pub fn half(self) -> Self {
        Self(self.0.div_ceil(2))
    }

    /// This many points out of `from`, as points out of `to`.
    pub fn rescale(self, from: Self, to: Self) -> Self {
        Self((self.0 * to.0 + from.0 / 2) / from.0.max(1))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        let hundredths = points * 100.0;
        if (0.0..=1e6).contains(&points) && (hundredths - hundredths.round()).abs() < 1e-6 {
            Ok(Self(hundredths.round() as u64))
        } else {
            Err(format!(
                "{points} is not a number of points: use 0 to 1000000, with at most two decimals"
            ))
        }
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.trim()
            .parse::<f64>()
            .map_err(|_| format!("`{text}` is not a number such as 2 or 0.5"))?
            .try_into()
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(formatter)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(text: &str) -> Points {
        text.parse().unwrap()
    }

    #[test]
    fn sums_are_exact_and_never_negative() {
        let sum: Points = [points("0.1"), points("0.2")].into_iter().sum();
        assert_eq!(sum.to_string(), "0.3");
        assert_eq!(points("1").minus(points("2.5")), Points::ZERO);
    }

    #[test]
    fn rescaling_rounds_to_the_nearest_hundredth() {
        assert_eq!(
            points("2").rescale(points("3"), points("10")),
            points("6.67")
        );
    }

    #[test]
    fn only_hundredths_from_zero_up_are_points() {
        for text in ["-1", "0.125", "NaN", "two"] {
            assert!(text.parse::<Points>().is_err(), "{text}");
        }
    }
}
