//! What the referee knows about each game, beyond the library's rules.

use answer_key::games::{Game, GameOf15, TicTacToe};

pub trait Rules: Game + 'static {
    /// Moves to try that are illegal here.
    fn illegal_moves(&self) -> Vec<i64>;

    /// Whether a square of the board is taken. False for a game without one.
    fn is_taken(&self, _square: u8) -> bool {
        false
    }
}

impl Rules for GameOf15 {
    fn illegal_moves(&self) -> Vec<i64> {
        if self.chips() < 3 {
            vec![i64::from(self.chips()) + 1]
        } else {
            vec![0, 4, -1]
        }
    }
}

impl Rules for TicTacToe {
    fn illegal_moves(&self) -> Vec<i64> {
        let mut taken: Vec<u8> = (1..=9).filter(|&square| self.is_taken(square)).collect();
        // One of each player's squares, and one off each end of the board.
        taken.sort_by_key(|&square| self.owner(square) == Some(self.turn()));
        taken.dedup_by_key(|square| self.owner(*square));
        taken.into_iter().map(i64::from).chain([0, 10]).collect()
    }

    fn is_taken(&self, square: u8) -> bool {
        self.owner(square).is_some()
    }
}
