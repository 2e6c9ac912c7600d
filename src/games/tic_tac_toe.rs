//! Tic-tac-toe, whose perfect play comes from searching every way in which the game can go on.

use super::game::{Game, Outcome, Player};

const LINES: [[u8; 3]; 8] = [
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
    [1, 4, 7],
    [2, 5, 8],
    [3, 6, 9],
    [1, 5, 9],
    [3, 5, 7],
];

/// Among equally good squares the centre and corners leave an opponent the most ways to go wrong.
const PREFERRED: [u8; 9] = [5, 1, 3, 7, 9, 2, 4, 6, 8];

/// Tic-tac-toe, with the squares numbered 1 to 9 from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    squares: [Option<Player>; 9],
    turn: Player,
}

/// The result of a search.
struct Best {
    /// `None` when the game is over, or when no move betters what the player was already sure of.
    square: Option<u8>,
    /// To the player to move: positive for a win, and larger for a quick one.
    worth: i8,
}

impl TicTacToe {
    /// Who has taken a square, if it exists and anyone has.
    pub fn owner(&self, square: u8) -> Option<Player> {
        match square {
            1..=9 => self.squares[usize::from(square) - 1],
            _ => None,
        }
    }

    /// Finds the best move, by minimax with alpha-beta pruning.
    ///
    /// The player to move is already sure of the worth `assured`, by another way of playing. The
    /// search stops at a move worth `enough`, since the opponent would not allow better.
    fn search(&self, assured: i8, enough: i8) -> Best {
        if let Some(outcome) = self.outcome() {
            let worth = match outcome {
                // The winner has just moved, so the player to move has lost.
                Outcome::Win(_) => -1 - self.free_squares(),
                Outcome::Draw => 0,
            };
            return Best {
                square: None,
                worth,
            };
        }
        let mut best = Best {
            square: None,
            worth: assured,
        };
        for square in PREFERRED {
            let Some(next) = self.play(square) else {
                continue;
            };
            // What is good for the opponent is just as bad for this player.
            let worth = -next.search(-enough, -best.worth).worth;
            if worth > best.worth {
                best = Best {
                    square: Some(square),
                    worth,
                };
            }
            if best.worth >= enough {
                break;
            }
        }
        best
    }

    fn free_squares(&self) -> i8 {
        self.squares.iter().filter(|owner| owner.is_none()).count() as i8
    }

    fn has_a_line(&self, player: Player) -> bool {
        let is_owned = |&square: &u8| self.owner(square) == Some(player);
        LINES.iter().any(|line| line.iter().all(is_owned))
    }
}

impl Game for TicTacToe {
    const HIGHEST_MOVE: u8 = 9;

    fn turn(&self) -> Player {
        self.turn
    }

    fn play(&self, square: u8) -> Option<Self> {
        if !(1..=9).contains(&square) || self.owner(square).is_some() || self.outcome().is_some() {
            return None;
        }
        let mut squares = self.squares;
        squares[usize::from(square) - 1] = Some(self.turn);
        Some(Self {
            squares,
            turn: self.turn.other(),
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        // The line comes first, since the move that fills the board can also win.
        let moved_last = self.turn.other();
        if self.has_a_line(moved_last) {
            Some(Outcome::Win(moved_last))
        } else if self.squares.contains(&None) {
            None
        } else {
            Some(Outcome::Draw)
        }
    }

    fn best_move(&self) -> Option<u8> {
        self.search(-i8::MAX, i8::MAX).square
    }
}
