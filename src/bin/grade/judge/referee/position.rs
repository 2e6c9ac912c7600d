//! What the referee needs to know about each game, beyond the library's rules.
//!
//! A legal move is a `u8`, as in the library. A move that may be illegal is an `i64`.

use answer_key::games::{Game, GameOf15, Player, TicTacToe};

pub trait Position: Game {
    /// The illegal moves that are worth trying here, one of each kind.
    fn illegal_moves(&self) -> Vec<i64>;

    /// Who has taken a square of the board. Nobody has in a game without one.
    fn taken_by(&self, _square: i64) -> Option<Player> {
        None
    }

    /// The position after a move, or `None` when the move is illegal.
    fn after(&self, choice: i64) -> Option<Self> {
        self.play(u8::try_from(choice).ok()?)
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }
}

impl Position for GameOf15 {
    fn illegal_moves(&self) -> Vec<i64> {
        if self.chips() < 3 {
            let more_than_are_left = i64::from(self.chips()) + 1;
            vec![more_than_are_left]
        } else {
            vec![0, 4, -1]
        }
    }
}

impl Position for TicTacToe {
    /// One of each player's squares, and one off each end of the board.
    fn illegal_moves(&self) -> Vec<i64> {
        let mut moves = Vec::new();
        for player in [self.turn().other(), self.turn()] {
            if let Some(square) = (1..=9).find(|&square| self.taken_by(square) == Some(player)) {
                moves.push(square);
            }
        }
        moves.extend([0, 10]);
        moves
    }

    fn taken_by(&self, square: i64) -> Option<Player> {
        self.owner(u8::try_from(square).ok()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after<G: Position>(moves: &[i64]) -> G {
        let mut game = G::default();
        for &choice in moves {
            game = game.after(choice).unwrap();
        }
        game
    }

    #[test]
    fn near_the_end_the_illegal_move_takes_more_chips_than_are_left() {
        assert_eq!(after::<GameOf15>(&[3, 3, 3, 3]).illegal_moves(), [0, 4, -1]);
        assert_eq!(after::<GameOf15>(&[3, 3, 3, 3, 1]).illegal_moves(), [3]);
    }

    #[test]
    fn on_a_board_one_square_of_each_player_is_tried() {
        assert_eq!(after::<TicTacToe>(&[]).illegal_moves(), [0, 10]);
        let game = after::<TicTacToe>(&[5, 2, 3]);
        assert_eq!(game.illegal_moves(), [3, 2, 0, 10]);
    }
}
