//! Exact fractions of any size, and their decimal forms as Java's `BigDecimal` rounds them.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

/// An immutable fraction in lowest terms, with a positive denominator.
///
/// ```
/// use answer_key::fraction::{BigFraction, Rounding};
///
/// let sum = &BigFraction::new(1, 2).unwrap() + &BigFraction::new(2, -12).unwrap();
/// assert_eq!(sum.to_string(), "1/3");
/// assert_eq!(sum.to_decimal(4, Rounding::Up).unwrap(), "0.3334");
/// ```
#[derive(Clone, Debug)]
pub struct BigFraction(BigRational);

/// Java's rounding modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Away from zero.
    Up,
    /// Toward zero.
    Down,
    /// Toward positive infinity.
    Ceiling,
    /// Toward negative infinity.
    Floor,
    /// To the nearer neighbour; a tie goes away from zero.
    HalfUp,
    /// To the nearer neighbour; a tie goes toward zero.
    HalfDown,
    /// To the nearer neighbour; a tie goes to the even one.
    HalfEven,
    /// Not at all: the value has to be exact.
    Unnecessary,
}

impl BigFraction {
    /// The simplified fraction, or `None` when the denominator is zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Option<Self> {
        let denominator = denominator.into();
        if denominator.is_zero() {
            return None;
        }
        Some(Self(BigRational::new(numerator.into(), denominator)))
    }

    /// For a caller that has a quicker way to lowest terms than a general gcd.
    pub(crate) fn already_reduced(numerator: BigInt, denominator: BigInt) -> Self {
        Self(BigRational::new_raw(numerator, denominator))
    }

    /// The numerator, which carries the sign.
    pub fn numerator(&self) -> &BigInt {
        self.0.numer()
    }

    /// The denominator, always positive.
    pub fn denominator(&self) -> &BigInt {
        self.0.denom()
    }

    /// The quotient, or `None` when the divisor is zero.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        if divisor.0.is_zero() {
            return None;
        }
        Some(Self(&self.0 / &divisor.0))
    }

    /// The value with `scale` digits after the point, as `BigDecimal.toPlainString` writes it.
    /// A negative scale rounds to tens, hundreds and so on.
    ///
    /// `None` when rounding is needed but said to be [`Rounding::Unnecessary`].
    pub fn to_decimal(&self, scale: i16, rounding: Rounding) -> Option<String> {
        let power = BigInt::from(10).pow(scale.unsigned_abs().into());
        if scale <= 0 {
            let units = divide(self.numerator(), &(self.denominator() * &power), rounding)?;
            return Some((units * power).to_string());
        }
        let units = divide(&(self.numerator() * power), self.denominator(), rounding)?;
        let places = usize::from(scale.unsigned_abs());
        // Leading zeros make sure that there is a digit before the point.
        let digits = format!("{:0>width$}", units.abs().to_string(), width = places + 1);
        let (whole, decimals) = digits.split_at(digits.len() - places);
        let sign = if units.is_negative() { "-" } else { "" };
        Some(format!("{sign}{whole}.{decimals}"))
    }
}

/// Divides by a positive divisor and rounds to a whole number.
fn divide(dividend: &BigInt, divisor: &BigInt, rounding: Rounding) -> Option<BigInt> {
    let toward_zero = dividend / divisor;
    let remainder = (dividend - &toward_zero * divisor).abs();
    if remainder.is_zero() {
        return Some(toward_zero);
    }
    let against_half = (remainder * 2u8).cmp(divisor);
    let is_odd = toward_zero.bit(0);
    let rounds_away = match rounding {
        Rounding::Up => true,
        Rounding::Down => false,
        Rounding::Ceiling => dividend.is_positive(),
        Rounding::Floor => dividend.is_negative(),
        Rounding::HalfUp => against_half.is_ge(),
        Rounding::HalfDown => against_half.is_gt(),
        Rounding::HalfEven => against_half.is_gt() || (against_half.is_eq() && is_odd),
        Rounding::Unnecessary => return None,
    };
    if rounds_away {
        Some(toward_zero + dividend.signum())
    } else {
        Some(toward_zero)
    }
}

impl From<i64> for BigFraction {
    fn from(whole: i64) -> Self {
        Self(BigRational::from_integer(whole.into()))
    }
}

/// Always `n/d`, also when the denominator is 1.
impl fmt::Display for BigFraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.numerator(), self.denominator())
    }
}

// `BigRational`'s own comparisons recurse, and overflow the stack on long numbers.
impl Ord for BigFraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.numerator() * other.denominator()).cmp(&(other.numerator() * self.denominator()))
    }
}

impl PartialOrd for BigFraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for BigFraction {
    fn eq(&self, other: &Self) -> bool {
        self.numerator() == other.numerator() && self.denominator() == other.denominator()
    }
}

impl Eq for BigFraction {}

impl Add for &BigFraction {
    type Output = BigFraction;
    fn add(self, other: Self) -> BigFraction {
        BigFraction(&self.0 + &other.0)
    }
}

impl Sub for &BigFraction {
    type Output = BigFraction;
    fn sub(self, other: Self) -> BigFraction {
        BigFraction(&self.0 - &other.0)
    }
}

impl Mul for &BigFraction {
    type Output = BigFraction;
    fn mul(self, other: Self) -> BigFraction {
        BigFraction(&self.0 * &other.0)
    }
}

impl Neg for &BigFraction {
    type Output = BigFraction;
    fn neg(self) -> BigFraction {
        BigFraction(-&self.0)
    }
}
