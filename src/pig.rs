//! The expected score of one turn of Pig, by retrograde analysis.
//!
//! A player rolls a die until a 1 wipes out the turn total, or the total reaches the hold value.
//! With `e[t]` the score to expect from a total of `t`, `e[t] = t` once the player holds, and before
//! that `e[t] = (e[t+2] + e[t+3] + e[t+4] + e[t+5] + e[t+6]) / 6`.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::fraction::BigFraction;

/// The score to expect from a turn that holds at a total of `hold_at` or more.
pub fn expected_turn_score(hold_at: u32) -> BigFraction {
    let mut window = Window::at(hold_at);
    for _ in 0..hold_at {
        window.step_down();
    }
    window.score(0)
}

/// Each turn total with its expected score, from `hold_at + 5` down to 0.
pub fn retrograde_table(hold_at: u32) -> impl Iterator<Item = (u64, BigFraction)> {
    let mut window = Window::at(hold_at);
    let hold_at = u64::from(hold_at);
    (0..hold_at + 6).rev().map(move |total| {
        if total < hold_at {
            window.step_down();
        }
        (total, window.score(total.saturating_sub(hold_at) as usize))
    })
}

/// The hold values with the highest expected score, and that score.
pub fn best_holds() -> (Vec<u32>, BigFraction) {
    // Rolling once more from a total of t changes the expectation by (20 - t) / 6, so the
    // scores rise to one peak and then fall for good.
    let (mut holds, mut best) = (vec![0], expected_turn_score(0));
    for hold_at in 1.. {
        let score = expected_turn_score(hold_at);
        match score.cmp(&best) {
            std::cmp::Ordering::Greater => (holds, best) = (vec![hold_at], score),
            std::cmp::Ordering::Equal => holds.push(hold_at),
            std::cmp::Ordering::Less => break,
        }
    }
    (holds, best)
}

/// Six neighbouring entries of `e`, each a whole number over a power of 6.
/// Whole numbers spare the gcd that every addition of fractions would need.
struct Window([Sixths; 6]);

/// `numerator / 6^power`.
struct Sixths {
    numerator: BigUint,
    power: u32,
}

impl Window {
    fn at(hold_at: u32) -> Self {
        Self(std::array::from_fn(|above| Sixths {
            numerator: BigUint::from(hold_at) + above,
            power: 0,
        }))
    }

    /// Moves from `e[t+1..=t+6]` to `e[t..=t+5]`.
    fn step_down(&mut self) {
        // From the highest total to the lowest the powers only grow, so Horner's rule adds them up.
        let [_, nearer @ .., sum] = &mut self.0;
        for entry in nearer.iter().rev() {
            if entry.power > sum.power {
                sum.numerator *= 6u32.pow(entry.power - sum.power);
                sum.power = entry.power;
            }
            sum.numerator += &entry.numerator;
        }
        sum.power += 1;
        self.0.rotate_right(1);
    }

    /// An entry in lowest terms: only twos and threes can cancel.
    fn score(&self, index: usize) -> BigFraction {
        let Sixths { numerator, power } = &self.0[index];
        let twos = numerator
            .trailing_zeros()
            .unwrap_or(0)
            .min(u64::from(*power));
        let mut numerator = numerator >> twos;
        let mut threes_left = *power;
        while threes_left > 0 && (&numerator % 3u8).is_zero() {
            numerator /= 3u8;
            threes_left -= 1;
        }
        let denominator =
            (BigUint::one() << (u64::from(*power) - twos)) * BigUint::from(3u8).pow(threes_left);
        BigFraction::already_reduced(numerator.into(), denominator.into())
    }
}
