//! Whether a program asks for random numbers or for the time.

use crate::intake::Unit;
use crate::language::{CLOCK_WORDS, SIGNS_OF_CHANCE};

pub fn may_vary(unit: &Unit) -> bool {
    asks_for_chance(unit)
        || unit
            .sources
            .iter()
            .any(|source| source.mentions_any(&CLOCK_WORDS))
}

pub fn asks_for_chance(unit: &Unit) -> bool {
    for source in &unit.sources {
        for sign in SIGNS_OF_CHANCE {
            if sign.iter().all(|&word| source.mentions_any(&[word])) {
                return true;
            }
        }
    }
    false
}
