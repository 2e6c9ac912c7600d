//! Holds what a program prints to the rules of one game, turn by turn. It does no talking itself,
//! so it can follow a game that is being played, or one that was written down.

use answer_key::games::{Outcome, Player};

use super::board::Board;
use super::dialogue::Dialogue;
use super::endings::{self, Names};
use super::position::Position;
use super::questions::Question;
use super::reading::{Reading, Stage, read};
use super::screen::Screen;
use super::{GameResult, GameRule, Violation};
use crate::execute::Ending;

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
            prompt: screen
                .question()
                .first()
                .map(|it| it.text.clone())
                .unwrap_or_default(),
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
        let shows_the_start = screen.mentions().any(|it| Some(it.value) == start.chips());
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
        let was_refused = (shows_same_pile || self.moves_in(&reading).is_empty())
            && reading.result.is_none()
            && screen.ending.is_none()
            && reading
                .chips
                .is_none_or(|chips| Some(chips) == self.game.chips())
            && reading
                .board
                .is_none_or(|board| self.check_board(&board).is_ok());
        (!was_refused).then(|| Breach {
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
            (_, Some(board)) => (1..=3).contains(&board.iter().flatten().count()),
            // A new game would show its pile, as the first one did.
            _ if !self.dialogue.numbers.pile.is_empty() => false,
            _ => {
                let has_ended = self
                    .end
                    .as_ref()
                    .is_some_and(|end| !end.sentences.is_empty());
                has_ended && !reading.announced.is_empty()
            }
        };
        is_fresh && reading.asks_for_a_move && self.stated(screen, &reading).is_none()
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
            return Vec::from_iter(Some(chips - shown).filter(|&taken| taken > 0));
        }
        let marked = (1..).zip(reading.board.unwrap_or_default());
        let new =
            marked.filter(|&(square, mark)| mark.is_some() && self.game.taken_by(square).is_none());
        new.map(|(square, _)| square).collect()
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

/// The program's move, and the position that it shows.
impl Umpire<'_> {
    fn check_move(&mut self, said: &Said) -> Checked {
        let reading = &said.reading;
        let moves = self.moves_in(reading);
        if self.game.is_over() {
            if !moves.is_empty() && !may_open_a_new_game(reading) {
                return Err((GameRule::StopsAtTheEnd, Violation::PlaysOnAfterEnd));
            }
            return Ok(());
        }
        if self.game.turn() != self.side && !moves.is_empty() {
            return Err((said.turn_rule, Violation::MoveOutOfTurn));
        }
        let before_its_move = self.game;
        if let Some(&choice) = moves.first() {
            let illegal = (GameRule::MovesLegally, Violation::IllegalMove);
            let next = self.game.after(choice).ok_or(illegal)?;
            let is_next_game =
                next.is_over() && reading.asks_for_a_move && !reading.announced.is_empty();
            if moves.len() > 1 && !is_next_game {
                return Err((GameRule::MovesLegally, Violation::SeveralMoves));
            }
            self.advance(choice as u8);
        } else if self.game.turn() == self.side {
            return self.infer_last_move_or_fail(said);
        }
        if let Some(shown) = reading.chips {
            if ![before_its_move.chips(), self.game.chips()].contains(&Some(shown)) {
                return Err((said.turn_rule, Violation::WrongPosition));
            }
            self.agreements += usize::from(!reading.announced.is_empty());
        }
        Ok(())
    }

    fn infer_last_move_or_fail(&mut self, said: &Said) -> Checked {
        let reading = &said.reading;
        if let Some(Err(breach @ (_, Violation::IllegalMove))) =
            reading.board.map(|it| self.check_board(&it))
        {
            return Err(breach);
        }
        if self.has_stopped(said) && said.screen.crash().is_none() && self.moves.len() >= 2 {
            let choice = self.unshown_last_move(said);
            self.advance(choice.ok_or((GameRule::StopsAtTheEnd, Violation::EndsEarly))?);
            self.hides_last_move = true;
            return Ok(());
        }
        if reading.result.is_some() {
            return Err((GameRule::StopsAtTheEnd, Violation::EndsEarly));
        }
        let last = self.moves.last().map(|&square| usize::from(square) - 1);
        let is_unchanged = match (reading.board, last) {
            (Some(board), Some(square)) => board[square].is_none(),
            (None, Some(_)) => reading.chips.is_some() && reading.chips == said.before.chips(),
            _ => false,
        };
        if is_unchanged && said.screen.ending.is_none() {
            return Err((said.turn_rule, Violation::RefusesLegalMove));
        }
        Err((said.turn_rule, Violation::NoMove))
    }

    /// Many programs say "I win" and leave out the move that does it.
    fn unshown_last_move(&self, said: &Said) -> Option<u8> {
        let stated = self.stated(said.screen, &said.reading);
        let mut fitting = Vec::new();
        for choice in self.game.moves() {
            let Some(outcome) = self.game.play(choice).certain_outcome() else {
                continue;
            };
            let result = GameResult::of(outcome, self.side);
            // Giving up is no move, unless the last chip loses.
            let is_a_move = result != GameResult::OpponentWins || self.game.last_loses();
            let is_forced = self.game.last_loses() && self.game.moves().len() == 1;
            if is_a_move && (is_forced || stated.is_none_or(|it| it == result)) {
                fitting.push((result != GameResult::ProgramWins, choice));
            }
        }
        fitting.into_iter().min().map(|(_, choice)| choice)
    }

    /// Each player's squares have to hold that player's mark.
    fn check_board(&mut self, board: &Board) -> Checked {
        let mut is_missing = false;
        for (square, &mark) in (1..).zip(board) {
            let Some(owner) = self.game.taken_by(square) else {
                continue;
            };
            // A move that is announced may be drawn only later.
            let is_latest = owner == self.side && self.moves.last() == Some(&(square as u8));
            is_missing |= mark.is_none() && !is_latest;
            let Some(mark) = mark else {
                continue;
            };
            let (owners, others) = match owner == self.side {
                true => (&mut self.programs_mark, self.opponents_mark),
                false => (&mut self.opponents_mark, self.programs_mark),
            };
            if *owners.get_or_insert(mark) != mark || others == Some(mark) {
                return Err((GameRule::MovesLegally, Violation::IllegalMove));
            }
        }
        if is_missing {
            return Err((GameRule::MovesLegally, Violation::WrongPosition));
        }
        Ok(())
    }
}

/// Whether a move after the end may be a new game's first. The old position must not show it.
fn may_open_a_new_game(reading: &Reading) -> bool {
    let is_overdrawn = reading.chips.is_some_and(|it| it < 0);
    !reading.announced.is_empty() && !is_overdrawn && reading.asks_for_a_move
}

/// Whether it goes on or stops, and whom it names.
impl Umpire<'_> {
    fn check_what_follows(&mut self, said: &Said) -> Checked {
        let (screen, reading) = (said.screen, &said.reading);
        let stated = self.stated(screen, reading);
        if let Some(outcome) = self.game.outcome() {
            return self.check_end(said, outcome, stated);
        }
        if let Some(board) = &reading.board {
            self.check_board(board)?;
        }
        if screen.crash().is_some() || (screen.ending.is_some() && self.moves.len() < 2) {
            // It has not misjudged the end.
            return Err((said.turn_rule, Violation::EndsEarly));
        }
        if self.has_stopped(said) {
            return match self.game.certain_outcome() {
                Some(outcome)
                    if stated.is_none_or(|it| it == GameResult::of(outcome, self.side)) =>
                {
                    self.check_end(said, outcome, stated)
                }
                _ => Err((GameRule::StopsAtTheEnd, Violation::EndsEarly)),
            };
        }
        if reading.result.is_some() {
            return Err((GameRule::NamesTheWinner, Violation::ResultTooEarly));
        }
        Ok(())
    }

    /// A boast in the middle of a game states no result, since it goes on to ask for a move.
    fn has_stopped(&self, said: &Said) -> bool {
        let (screen, reading) = (said.screen, &said.reading);
        if screen.ending.is_some() || reading.starts_again {
            return true;
        }
        let is_in_a_game = self.moves.len() >= 2 && !reading.asks_for_a_move;
        is_in_a_game
            && (self.stated(screen, reading).is_some() || Question::read(screen, None).wants_a_word)
    }

    fn check_end(&mut self, said: &Said, outcome: Outcome, stated: Option<GameResult>) -> Checked {
        let has_patterns = self.dialogue.settings.program_wins.is_some();
        // With no prompt to look for, any wait without a result may be for a move.
        let knows_prompts =
            self.dialogue.settings.prompt.is_some() || !self.dialogue.prompts.is_empty();
        let may_ask = !knows_prompts && stated.is_none() && said.screen.ending.is_none();
        self.end = Some(End {
            outcome,
            sentences: self.last_sentences(said.screen),
            stated,
            asks_again: said.reading.asks_for_a_move || may_ask,
            hides_last_move: self.hides_last_move,
        });
        if said.screen.crash().is_some() {
            return Err((GameRule::StopsAtTheEnd, Violation::UncleanEnd));
        }
        let violation = match stated {
            Some(result) if result == GameResult::of(outcome, self.side) => return Ok(()),
            Some(GameResult::Draw) => Violation::CallsWinADraw,
            Some(_) => Violation::WrongWinner,
            None if has_patterns => Violation::NoResult,
            // All its games together will show whether these sentences name anyone.
            None => return Ok(()),
        };
        Err((GameRule::NamesTheWinner, violation))
    }

    fn stated(&self, screen: &Screen, reading: &Reading) -> Option<GameResult> {
        if self.dialogue.settings.program_wins.is_some() {
            return reading.result;
        }
        let names = Names {
            programs_mark: self.programs_mark,
            opponents_mark: self.opponents_mark,
            prompt: &self.prompt,
            announcement: (self.dialogue.numbers.announced.as_ref())
                .map_or("", |it| &it.slot.pattern),
        };
        let stated = endings::stated(&self.last_sentences(screen), &names);
        stated.filter(|&it| it != GameResult::Draw || self.game.chips().is_none())
    }

    fn last_sentences(&self, screen: &Screen) -> Vec<String> {
        let mut sentences = Vec::new();
        for sentence in &screen.sentences {
            let is_question = sentence.text.trim_end_matches([':', ' ']).ends_with('?')
                && !endings::speaks_of_winning(&sentence.text);
            if sentence.has_words()
                && !is_question
                && !self.dialogue.chatter.contains(&sentence.pattern)
            {
                sentences.push(sentence.text.clone());
            }
        }
        sentences
    }
}
