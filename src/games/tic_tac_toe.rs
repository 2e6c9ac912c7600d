use super::{Game, Outcome, Player};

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

impl TicTacToe {
    /// Who has taken a square, if it exists and anyone has.
    pub fn owner(&self, square: u8) -> Option<Player> {
        *self.squares.get(usize::from(square).checked_sub(1)?)?
    }

    /// The best move and its worth to the player to move: positive for a win, and more for a quick
    /// one. The search stops at a move worth `enough`, since the opponent would not allow better.
    fn search(&self, mut assured: i8, enough: i8) -> (Option<u8>, i8) {
        let free = self
            .squares
            .iter()
            .filter(|square| square.is_none())
            .count() as i8;
        match self.outcome() {
            Some(Outcome::Win(_)) => return (None, -1 - free),
            Some(Outcome::Draw) => return (None, 0),
            None => {}
        }
        let mut best = None;
        for square in PREFERRED {
            let Some(next) = self.play(square) else {
                continue;
            };
            let worth = -next.search(-enough, -assured).1;
            if worth > assured {
                (best, assured) = (Some(square), worth);
            }
            if assured >= enough {
                break;
            }
        }
        (best, assured)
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
        let last = self.turn.other();
        if LINES
            .iter()
            .any(|line| line.iter().all(|&square| self.owner(square) == Some(last)))
        {
            return Some(Outcome::Win(last));
        }
        self.squares
            .iter()
            .all(Option::is_some)
            .then_some(Outcome::Draw)
    }

    fn best_move(&self) -> Option<u8> {
        self.search(-i8::MAX, i8::MAX).0
    }
}
