//! Checks that the program stops just when the game is over, and that it names the right winner.

use answer_key::games::Outcome;

use super::{Checked, End, Said, Umpire};
use crate::referee::game::reading::Reading;
use crate::referee::output::endings::{self, Names};
use crate::referee::output::questions::Question;
use crate::referee::output::screen::Screen;
use crate::referee::{GameResult, GameRule, Violation};

impl Umpire<'_> {
    pub(super) fn check_what_follows(&mut self, said: &Said) -> Checked {
        let (screen, reading) = (said.screen, &said.reading);
        let stated = self.stated(screen, reading);
        if let Some(outcome) = self.game.outcome() {
            return self.check_end(said, outcome, stated);
        }
        if let Some(board) = &reading.board {
            self.check_board(board)?;
        }
        if screen.crash().is_some() || (screen.ending.is_some() && !self.both_have_moved()) {
            // It has not misjudged the end.
            return Err((said.turn_rule, Violation::EndsEarly));
        }
        if self.has_stopped(said) {
            // It may stop once no move can change the result, as on a board with no line left.
            if let Some(outcome) = self.game.certain_outcome()
                && stated.is_none_or(|stated| stated == GameResult::of(outcome, self.side))
            {
                return self.check_end(said, outcome, stated);
            }
            return Err((GameRule::StopsAtTheEnd, Violation::EndsEarly));
        }
        if reading.result.is_some() {
            return Err((GameRule::NamesTheWinner, Violation::ResultTooEarly));
        }
        Ok(())
    }

    /// A boast in the middle of a game states no result, since it goes on to ask for a move.
    pub(super) fn has_stopped(&self, said: &Said) -> bool {
        let (screen, reading) = (said.screen, &said.reading);
        if screen.ending.is_some() || reading.starts_again {
            return true;
        }
        let is_in_a_game = self.both_have_moved() && !reading.asks_for_a_move;
        is_in_a_game
            && (self.stated(screen, reading).is_some() || Question::read(screen, None).wants_a_word)
    }

    fn check_end(&mut self, said: &Said, outcome: Outcome, stated: Option<GameResult>) -> Checked {
        let has_patterns = self.dialogue.settings.gives_endings();
        self.end = Some(End {
            outcome,
            sentences: self.last_sentences(said.screen),
            stated,
            asks_again: said.reading.asks_for_a_move && !self.is_back_at_its_menu(said.screen),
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

    /// A menu may have the same prompt as a move. It is known by offering what was chosen there before.
    fn is_back_at_its_menu(&self, screen: &Screen) -> bool {
        let (prompt, options) = (screen.prompt(), Question::read(screen, None).options);
        let mut steps = self.dialogue.setup.iter();
        steps.any(|step| step.answers(&prompt) && options.contains(&step.answer))
    }

    /// The result that the program states on this screen, right or wrong.
    pub(super) fn stated(&self, screen: &Screen, reading: &Reading) -> Option<GameResult> {
        if self.dialogue.settings.gives_endings() {
            return reading.result;
        }
        let announced = self.dialogue.numbers.announced.as_ref();
        let names = Names {
            programs_mark: self.programs_mark,
            opponents_mark: self.opponents_mark,
            prompt: &self.prompt,
            announcement: announced.map_or("", |announced| &announced.slot.pattern),
        };
        let stated = endings::stated(&self.last_sentences(screen), &names);
        // A game with a pile has no draw, so there the word means something else, as in "I draw".
        stated.filter(|&result| result != GameResult::Draw || self.game.chips().is_none())
    }

    /// What it says here that it does not say during a game. `Play again?` is left out.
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
