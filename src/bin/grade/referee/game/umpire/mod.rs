//! Holds what a program prints to the rules of one game, turn by turn. It does no talking itself,
//! so it can follow a game that is being played, or one that was written down.
//!
//! In each turn it checks the program's move, in `moves`, and then whether the program rightly goes
//! on or stops, in `end`.

mod end;
mod moves;

use answer_key::games::{Outcome, Player};

use super::dialogue::Dialogue;
use super::position::{MOVES_IN_A_ROUND, Position};
use super::reading::{Reading, Stage, read};
use crate::execute::Ending;
use crate::referee::output::board::count_marks;
use crate::referee::output::screen::Screen;
use crate::referee::{GameResult, GameRule, Violation};

/// A new game's board after one move of ours: the program may have moved before it, and after it.
const MOST_MARKS_IN_A_NEW_GAME: usize = 3;

/// A rule that was broken in one game, and how.
#[derive(Clone, Debug)]
pub struct Breach {
    pub rule: GameRule,
    pub violation: Violation,
    /// Present when the program crashed or met a limit.
    pub ending: Option<Ending>,
}

impl Breach {
    /// A breach with no crash.
    pub fn new(rule: GameRule, violation: Violation) -> Self {
        Self {
            rule,
            violation,
            ending: None,
        }
    }

    /// Whether the program may have done the right thing, in words that the referee does not know.
    pub fn may_be_misread(&self) -> bool {
        use Violation::*;
        let is_unseen = matches!(
            self.violation,
            NoMove | NoResult | WrongPosition | RefusesLegalMove
        );
        is_unseen && self.ending.is_none()
    }
}

/// How a game ended, and what the program said of it.
#[derive(Clone)]
pub struct End {
    pub outcome: Outcome,
    /// What it said then that it says at no other time.
    pub sentences: Vec<String>,
    /// The result that those state, right or wrong.
    pub stated: Option<GameResult>,
    /// It wants another move. That may be for a new game, and only typing one will tell.
    pub asks_again: bool,
    /// The program did not show its last move, which was taken to be a legal one.
    pub hides_last_move: bool,
}

/// Each step gives the rule that the program broke in it, if any. The game cannot go on after that.
pub struct Umpire<'a> {
    dialogue: &'a Dialogue<'a>,
    /// The program's side.
    pub side: Player,
    pub start: Position,
    pub game: Position,
    /// Both players' moves, in order.
    pub moves: Vec<u8>,
    pub end: Option<End>,
    /// In how many turns it both announced its move and showed a pile that fits.
    pub agreements: usize,
    /// These are known once a board has shown them.
    programs_mark: Option<char>,
    opponents_mark: Option<char>,
    /// This game's first request for a move, which may give the opponent a name.
    prompt: String,
    hides_last_move: bool,
}

/// What is being checked.
struct Said<'s> {
    screen: &'s Screen,
    reading: Reading,
    /// The position before the opponent's move.
    before: Position,
    /// The rule that it breaks by not playing its part, which differs in the opening.
    turn_rule: GameRule,
}

type Checked = Result<(), (GameRule, Violation)>;

impl<'a> Umpire<'a> {
    /// Takes the program's move if it goes first. With no `side`, the opening shows which it has.
    pub fn open(
        dialogue: &'a Dialogue,
        screen: &Screen,
        side: Option<Player>,
    ) -> (Self, Option<Breach>) {
        let reading = read(dialogue, screen, Stage::Opening);
        let start = Position::start(dialogue.rules, reading.chips_at_first);
        let question = screen.question().first();
        let mut umpire = Self {
            dialogue,
            side: Player::Second,
            start,
            game: start,
            moves: Vec::new(),
            end: None,
            agreements: 0,
            programs_mark: None,
            opponents_mark: None,
            prompt: question.map_or(String::new(), |asked| asked.text.clone()),
            hides_last_move: false,
        };
        if !umpire.moves_in(&reading).is_empty() {
            umpire.side = Player::First;
        }
        umpire.side = side.unwrap_or(umpire.side);
        let turn_rule = match umpire.side {
            Player::First => GameRule::PlaysFirst,
            Player::Second => GameRule::PlaysSecond,
        };
        // A smaller pile at the start looks just like a move that was not announced.
        let is_unannounced = reading.announced.is_empty() && dialogue.numbers.announced.is_some();
        let shows_the_start = screen
            .mentions()
            .any(|mention| Some(mention.value) == start.chips());
        if is_unannounced && reading.chips.is_some() && !shows_the_start {
            return (
                umpire,
                Some(Breach::new(turn_rule, Violation::WrongPosition)),
            );
        }
        let breach = umpire.check(&Said {
            screen,
            reading,
            before: start,
            turn_rule,
        });
        (umpire, breach)
    }

    /// Takes the opponent's move, which has to be legal, and the program's reply to it.
    pub fn after_legal_move(&mut self, choice: u8, screen: &Screen) -> Option<Breach> {
        let before = self.game;
        self.advance(choice);
        self.check(&Said {
            screen,
            reading: read(self.dialogue, screen, Stage::Turn(before.chips())),
            before,
            turn_rule: GameRule::MovesLegally,
        })
    }

    /// After an illegal move, the program has to be waiting as before.
    pub fn after_illegal_move(&mut self, screen: &Screen) -> Option<Breach> {
        let reading = read(self.dialogue, screen, Stage::Refusal);
        // Above an unchanged pile, an announcement may only repeat its last move.
        let shows_same_pile = reading.chips.is_some() && reading.chips == self.game.chips();
        let has_moved = !shows_same_pile && !self.moves_in(&reading).is_empty();
        let has_stopped = reading.result.is_some() || screen.ending.is_some();
        let shows_another_pile = reading.chips.is_some() && !shows_same_pile;
        let was_accepted = has_moved
            || has_stopped
            || shows_another_pile
            || reading
                .board
                .is_some_and(|board| self.check_board(&board).is_err());
        was_accepted.then(|| Breach {
            rule: GameRule::RefusesIllegalMoves,
            violation: Violation::AcceptsIllegalMove,
            ending: screen.crash().cloned(),
        })
    }

    /// Whether a move that was typed after the end was taken for the first move of a new game.
    pub fn is_new_game(&self, screen: &Screen) -> bool {
        let reading = read(self.dialogue, screen, Stage::Turn(None));
        let is_fresh = match (reading.chips, reading.board) {
            (Some(chips), _) => chips > 0,
            (_, Some(board)) => (1..=MOST_MARKS_IN_A_NEW_GAME).contains(&count_marks(&board)),
            // A new game would show its pile, as the first one did.
            _ if self.dialogue.numbers.shows_the_pile() => false,
            _ => {
                let end = self.end.as_ref();
                let has_said_goodbye = end.is_some_and(|end| !end.sentences.is_empty());
                has_said_goodbye && !reading.announced.is_empty()
            }
        };
        is_fresh && reading.asks_for_a_move && self.stated(screen, &reading).is_none()
    }

    fn both_have_moved(&self) -> bool {
        self.moves.len() >= MOVES_IN_A_ROUND
    }

    fn advance(&mut self, choice: u8) {
        self.game = self.game.play(choice);
        self.moves.push(choice);
    }

    /// The moves that it announces, or else those that the position shows.
    fn moves_in(&self, reading: &Reading) -> Vec<i64> {
        if !reading.announced.is_empty() {
            return reading.announced.clone();
        }
        if let (Some(chips), Some(shown)) = (self.game.chips(), reading.chips) {
            let taken = chips - shown;
            return if taken > 0 { vec![taken] } else { Vec::new() };
        }
        let mut newly_marked = Vec::new();
        for (square, mark) in (1..).zip(reading.board.unwrap_or_default()) {
            if mark.is_some() && self.game.taken_by(square).is_none() {
                newly_marked.push(square);
            }
        }
        newly_marked
    }

    fn check(&mut self, said: &Said) -> Option<Breach> {
        let checked = self
            .check_move(said)
            .and_then(|()| self.check_what_follows(said));
        let (rule, violation) = checked.err()?;
        Some(Breach {
            rule,
            violation,
            ending: said.screen.crash().cloned(),
        })
    }
}
