//! The expected score of one turn of Pig, by retrograde analysis.
//!
//! A player rolls a die until a 1 wipes out the turn total, or the total reaches the hold value.
//! With `e[t]` the score to expect from a total of `t`, `e[t] = t` once the player holds, and
//! before that `e[t] = (e[t+2] + e[t+3] + e[t+4] + e[t+5] + e[t+6]) / 6`.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::fraction::BigFraction;

/// The score to expect from a turn that holds at a total of `hold_at` or more.
pub fn expected_turn_score(hold_at: u32) -> BigFraction {
    let mut window = Window::at(hold_at);
    for _ in 0..hold_at {
        window.step_down();
    }
    window.entries[0].to_fraction()
}

/// Each turn total with its expected score, from `hold_at + 5` down to 0.
pub fn retrograde_table(hold_at: u32) -> impl Iterator<Item = (u64, BigFraction)> {
    let mut window = Window::at(hold_at);
    let hold_at = u64::from(hold_at);
    (0..hold_at + 6).rev().map(move |total| {
        if total >= hold_at {
            let above_hold = (total - hold_at) as usize;
            return (total, window.entries[above_hold].to_fraction());
        }
        window.step_down();
        (total, window.entries[0].to_fraction())
    })
}

/// The hold values with the highest expected score, and that score.
pub fn best_holds() -> (Vec<u32>, BigFraction) {
    // Rolling once more from a total of t changes the expectation by (20 - t) / 6, so the
    // scores rise to one peak and then fall for good.
    let mut holds = vec![0];
    let mut best = expected_turn_score(0);
    for hold_at in 1.. {
        let score = expected_turn_score(hold_at);
        if score < best {
            break;
        }
        if score > best {
            best = score;
            holds.clear();
        }
        holds.push(hold_at);
    }
    (holds, best)
}

/// Six neighbouring entries of `e`, which is all that the next entry needs.
struct Window {
    /// From the lowest total to the highest.
    entries: [Sixths; 6],
}

impl Window {
    /// The entries from `e[hold_at]` to `e[hold_at + 5]`, where the player holds.
    fn at(hold_at: u32) -> Self {
        let entries = std::array::from_fn(|above_hold| Sixths {
            numerator: BigUint::from(hold_at) + above_hold,
            power: 0,
        });
        Self { entries }
    }

    /// Moves from `e[t+1..=t+6]` to `e[t..=t+5]`.
    fn step_down(&mut self) {
        // `e[t+6]` is about to leave the window, so the sum is made in its place. `e[t+1]` has no
        // part in it, since rolling a 1 scores nothing.
        let [_, two_to_five @ .., sum] = &mut self.entries;
        for entry in two_to_five.iter().rev() {
            sum.add(entry);
        }
        sum.divide_by_six();
        self.entries.rotate_right(1);
    }
}

/// `numerator / 6^power`. Adding these needs no gcd, as adding fractions in lowest terms would.
struct Sixths {
    numerator: BigUint,
    power: u32,
}

impl Sixths {
    /// The power of `other` must not be the smaller. It only grows from a high total to a low one.
    fn add(&mut self, other: &Self) {
        if other.power > self.power {
            self.numerator *= 6u32.pow(other.power - self.power);
            self.power = other.power;
        }
        self.numerator += &other.numerator;
    }

    fn divide_by_six(&mut self) {
        self.power += 1;
    }

    /// The value in lowest terms. Only twos and threes can cancel.
    fn to_fraction(&self) -> BigFraction {
        let twos_in_numerator = self.numerator.trailing_zeros().unwrap_or(0);
        let cancelled_twos = twos_in_numerator.min(u64::from(self.power));
        let twos_left = u64::from(self.power) - cancelled_twos;
        let mut numerator = &self.numerator >> cancelled_twos;

        let mut threes_left = self.power;
        while threes_left > 0 && (&numerator % 3u8).is_zero() {
            numerator /= 3u8;
            threes_left -= 1;
        }

        let denominator = (BigUint::one() << twos_left) * BigUint::from(3u8).pow(threes_left);
        BigFraction::already_reduced(numerator.into(), denominator.into())
    }
}
