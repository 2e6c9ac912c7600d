//! The true state of a game, whatever a program believes.
//!
//! A legal move is a `u8`, as in the library. A move that may be illegal is an `i64`.

use answer_key::games::{Game, Outcome, Player, TicTacToe};

use crate::referee::PileRules;

/// One by each player.
pub const MOVES_IN_A_ROUND: usize = 2;
/// With more moves left than this, no result is certain yet in either game.
const MOST_MOVES_WHEN_CERTAIN: usize = 3;

/// The library's game of 15 has fixed rules, so the referee has a pile of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Pile {
        rules: PileRules,
        chips: i64,
        turn: Player,
    },
    Board(TicTacToe),
}

/// A kind of illegal move. A program may refuse one kind and take another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    NoChips,
    OverTheLargestTake,
    Negative,
    MoreThanAreLeft,
    ProgramsSquare,
    OpponentsSquare,
    BeforeTheBoard,
    PastTheBoard,
}

impl Illegal {
    pub const ALL: [Self; 8] = [
        Self::NoChips,
        Self::OverTheLargestTake,
        Self::Negative,
        Self::MoreThanAreLeft,
        Self::ProgramsSquare,
        Self::OpponentsSquare,
        Self::BeforeTheBoard,
        Self::PastTheBoard,
    ];
}

impl Position {
    /// With no rules for a pile, it is an empty board. `shown` is the pile that the program showed.
    pub fn start(rules: Option<PileRules>, shown: Option<i64>) -> Self {
        let Some(rules) = rules else {
            return Self::Board(TicTacToe::default());
        };
        let shown = shown.and_then(|chips| u8::try_from(chips).ok());
        let chips = rules.pile.or(shown.filter(|&chips| chips > rules.most));
        Self::Pile {
            rules,
            chips: chips.unwrap_or(PileRules::USUAL_PILE).into(),
            turn: Player::First,
        }
    }

    pub fn turn(&self) -> Player {
        match self {
            Self::Pile { turn, .. } => *turn,
            Self::Board(board) => board.turn(),
        }
    }

    pub fn chips(&self) -> Option<i64> {
        match self {
            Self::Pile { chips, .. } => Some(*chips),
            Self::Board(_) => None,
        }
    }

    pub fn last_loses(&self) -> bool {
        matches!(self, Self::Pile { rules, .. } if rules.last_loses)
    }

    pub fn taken_by(&self, square: i64) -> Option<Player> {
        match self {
            Self::Pile { .. } => None,
            Self::Board(board) => board.owner(u8::try_from(square).ok()?),
        }
    }

    /// The position after a move, or `None` when the move is illegal.
    pub fn after(&self, choice: i64) -> Option<Self> {
        match *self {
            Self::Pile { rules, chips, turn } => {
                let is_legal = (1..=chips.min(rules.most.into())).contains(&choice);
                is_legal.then(|| Self::Pile {
                    rules,
                    chips: chips - choice,
                    turn: turn.other(),
                })
            }
            Self::Board(board) => board.play(u8::try_from(choice).ok()?).map(Self::Board),
        }
    }

    /// The move has to be legal.
    pub fn play(&self, choice: u8) -> Self {
        self.after(choice.into()).expect("the move is legal")
    }

    /// The legal moves, lowest first.
    pub fn moves(&self) -> Vec<u8> {
        let highest = match self {
            Self::Pile { rules, .. } => rules.most,
            Self::Board(_) => TicTacToe::HIGHEST_MOVE,
        };
        let all = 1..=highest;
        all.filter(|&choice| self.after(choice.into()).is_some())
            .collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match *self {
            Self::Pile { chips: 1.., .. } => None,
            Self::Pile { rules, turn, .. } if rules.last_loses => Some(Outcome::Win(turn)),
            Self::Pile { turn, .. } => Some(Outcome::Win(turn.other())),
            Self::Board(board) => board.outcome(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The result, if it is the same however both sides play on. A program may stop there.
    pub fn certain_outcome(&self) -> Option<Outcome> {
        let moves = self.moves();
        if moves.is_empty() || moves.len() > MOST_MOVES_WHEN_CERTAIN || self.chips() > Some(1) {
            return self.outcome();
        }
        let mut outcomes = moves
            .iter()
            .map(|&choice| self.play(choice).certain_outcome());
        let first = outcomes.next()??;
        outcomes
            .all(|outcome| outcome == Some(first))
            .then_some(first)
    }

    /// A move that no other betters against perfect play, or `None` when the game is over.
    pub fn best_move(&self) -> Option<u8> {
        match *self {
            Self::Pile { chips: ..=0, .. } => None,
            Self::Pile { rules, chips, .. } => {
                // It leaves a number of whole rounds, and the last chip if that one loses.
                let round = i64::from(rules.most) + 1;
                let spare = (chips - i64::from(rules.last_loses)) % round;
                u8::try_from(spare.max(1)).ok()
            }
            Self::Board(board) => board.best_move(),
        }
    }

    /// The opponent's move of this kind, if there is one here.
    pub fn illegal_move(&self, kind: Illegal) -> Option<i64> {
        let last_square = i64::from(TicTacToe::HIGHEST_MOVE);
        let square_of =
            |player| (1..=last_square).find(|&square| self.taken_by(square) == Some(player));
        match (*self, kind) {
            (Self::Pile { .. }, Illegal::NoChips) => Some(0),
            (Self::Pile { .. }, Illegal::Negative) => Some(-1),
            (Self::Pile { rules, .. }, Illegal::OverTheLargestTake) => {
                Some(i64::from(rules.most) + 1)
            }
            (Self::Pile { rules, chips, .. }, Illegal::MoreThanAreLeft) => {
                (chips < rules.most.into()).then_some(chips + 1)
            }
            (Self::Board(_), Illegal::ProgramsSquare) => square_of(self.turn().other()),
            (Self::Board(_), Illegal::OpponentsSquare) => square_of(self.turn()),
            (Self::Board(_), Illegal::BeforeTheBoard) => Some(0),
            (Self::Board(_), Illegal::PastTheBoard) => Some(last_square + 1),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use answer_key::games::GameOf15;

    use super::*;

    fn after(rules: Option<PileRules>, moves: &[u8]) -> Position {
        let start = Position::start(rules, None);
        moves.iter().fold(start, |game, &choice| game.play(choice))
    }

    #[test]
    fn the_usual_pile_is_the_librarys_game() {
        let (mut ours, mut theirs) = (after(Some(PileRules::GAME_OF_15), &[]), GameOf15::default());
        while let Some(best) = theirs.best_move() {
            assert_eq!(ours.best_move(), Some(best));
            assert_eq!(ours.moves(), Vec::from_iter(theirs.moves()));
            (ours, theirs) = (ours.play(1), theirs.play(1).unwrap());
        }
        assert_eq!(ours.outcome(), theirs.outcome());
    }

    #[test]
    fn the_best_move_wins_whenever_a_search_finds_a_win() {
        fn wins(game: Position) -> bool {
            match game.outcome() {
                Some(outcome) => outcome == Outcome::Win(game.turn()),
                None => game
                    .moves()
                    .into_iter()
                    .any(|choice| !wins(game.play(choice))),
            }
        }
        for (most, last_loses) in [(2, false), (2, true), (3, true), (4, false)] {
            for pile in 1..=14 {
                let pile = Some(pile);
                let game = after(
                    Some(PileRules {
                        pile,
                        most,
                        last_loses,
                    }),
                    &[],
                );
                assert_eq!(wins(game), !wins(game.play(game.best_move().unwrap())));
            }
        }
    }

    #[test]
    fn a_draw_is_certain_once_no_line_can_be_made() {
        assert_eq!(after(None, &[5, 1, 2, 8, 7, 3, 4]).certain_outcome(), None);
        let blocked = after(None, &[5, 1, 2, 8, 7, 3, 4, 6]);
        assert_eq!(blocked.certain_outcome(), Some(Outcome::Draw));
    }

    #[test]
    fn an_illegal_move_exists_only_where_it_is_illegal() {
        let pile = |moves| after(Some(PileRules::GAME_OF_15), moves);
        assert_eq!(
            pile(&[3, 3, 3, 3]).illegal_move(Illegal::MoreThanAreLeft),
            None
        );
        assert_eq!(
            pile(&[3, 3, 3, 3, 1]).illegal_move(Illegal::MoreThanAreLeft),
            Some(3)
        );
        let board = after(None, &[5, 2, 3]);
        let moves = Illegal::ALL
            .iter()
            .filter_map(|&kind| board.illegal_move(kind));
        assert_eq!(Vec::from_iter(moves), [3, 2, 0, 10]);
    }
}
