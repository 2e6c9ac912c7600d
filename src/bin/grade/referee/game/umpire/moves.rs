//! Checks the program's move, and the position that it shows.

use super::{Checked, Said, Umpire};
use crate::referee::game::reading::Reading;
use crate::referee::output::board::Board;
use crate::referee::{GameResult, GameRule, Violation};

impl Umpire<'_> {
    /// A legal move is made in the umpire's own game too.
    pub(super) fn check_move(&mut self, said: &Said) -> Checked {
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
            // After its winning move, it may start again and announce a new game's first.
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
            // It may show the pile before its move, or after it.
            if ![before_its_move.chips(), self.game.chips()].contains(&Some(shown)) {
                return Err((said.turn_rule, Violation::WrongPosition));
            }
            self.agreements += usize::from(!reading.announced.is_empty());
        }
        Ok(())
    }

    /// It is the program's turn, and no move of its own can be seen. That is right only where it has
    /// stopped, and one more move would have ended the game.
    fn infer_last_move_or_fail(&mut self, said: &Said) -> Checked {
        let reading = &said.reading;
        // A move onto a square that was taken marks no new square.
        if let Some(board) = &reading.board
            && let Err(breach @ (_, Violation::IllegalMove)) = self.check_board(board)
        {
            return Err(breach);
        }
        if self.has_stopped(said) && said.screen.crash().is_none() && self.both_have_moved() {
            let choice = self.unshown_last_move(said);
            self.advance(choice.ok_or((GameRule::StopsAtTheEnd, Violation::EndsEarly))?);
            self.hides_last_move = true;
            return Ok(());
        }
        if reading.result.is_some() {
            return Err((GameRule::StopsAtTheEnd, Violation::EndsEarly));
        }
        // If the opponent's move is not to be seen either, the program has not taken it.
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

    /// Many programs say "I win" and leave out the move that does it. A winning move is the likeliest.
    fn unshown_last_move(&self, said: &Said) -> Option<u8> {
        let stated = self.stated(said.screen, &said.reading);
        let mut first_that_fits = None;
        for choice in self.game.moves() {
            let Some(outcome) = self.game.play(choice).certain_outcome() else {
                continue;
            };
            let result = GameResult::of(outcome, self.side);
            // Giving up is no move, unless the last chip loses.
            let is_a_move = result != GameResult::OpponentWins || self.game.last_loses();
            let is_as_stated = stated.is_none_or(|stated| stated == result);
            if !is_a_move || !is_as_stated {
                continue;
            }
            if result == GameResult::ProgramWins {
                return Some(choice);
            }
            first_that_fits.get_or_insert(choice);
        }
        first_that_fits
    }

    /// Each player's squares have to hold that player's mark.
    pub(super) fn check_board(&mut self, board: &Board) -> Checked {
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
            let (owners, others) = if owner == self.side {
                (&mut self.programs_mark, self.opponents_mark)
            } else {
                (&mut self.opponents_mark, self.programs_mark)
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
    let is_overdrawn = reading.chips.is_some_and(|chips| chips < 0);
    !reading.announced.is_empty() && !is_overdrawn && reading.asks_for_a_move
}
