//! The game of 15, whose perfect play comes from a rule and needs no search.

use super::game::{Game, Outcome, Player};

/// From 15 chips, the players take 1, 2 or 3 in turn. Whoever takes the last one wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GameOf15 {
    taken: u8,
    turn: Player,
}

impl GameOf15 {
    /// How many chips are left.
    pub fn chips(&self) -> u8 {
        15 - self.taken
    }
}

impl Game for GameOf15 {
    const HIGHEST_MOVE: u8 = 3;

    fn turn(&self) -> Player {
        self.turn
    }

    fn play(&self, chips: u8) -> Option<Self> {
        if chips == 0 || chips > Self::HIGHEST_MOVE || chips > self.chips() {
            return None;
        }
        Some(Self {
            taken: self.taken + chips,
            turn: self.turn.other(),
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.chips() > 0 {
            return None;
        }
        let moved_last = self.turn.other();
        Some(Outcome::Win(moved_last))
    }

    /// Leaves a multiple of 4, since any move from there can be made up to 4 again.
    /// Facing one, it takes a single chip and waits for a slip.
    fn best_move(&self) -> Option<u8> {
        if self.chips() == 0 {
            return None;
        }
        match self.chips() % 4 {
            0 => Some(1),
            spare => Some(spare),
        }
    }
}
