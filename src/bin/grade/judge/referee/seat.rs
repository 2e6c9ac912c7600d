//! One running program in one game, held to the rules.
//!
//! The seat keeps the true position. Each step types a line, reads until the program waits or
//! ends, and checks what it printed against that position.

use answer_key::games::{Outcome, Player};
use anyhow::Result;

use super::position::Position;
use super::reading::{self, Board, Claim, Reading};
use crate::assignment::Dialogue;
use crate::execute::{Conversation, Ending, Event, Exit};
use crate::model::{GameRule, Turn, Violation};
use crate::text::decode_output;

/// How many questions such as "press Enter" are answered in one step, so that a loop of them ends.
const MOST_REPLIES: usize = 10;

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
        let is_missing = matches!(self.violation, Violation::NoMove | Violation::NoResult);
        is_missing && self.ending.is_none()
    }
}

/// What the referee expects the program to print next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaiting {
    /// Until one comes, a program that is merely silent is taken to be thinking.
    MoveOrResult,
    Nothing,
}

/// Each step gives the rule that the program broke in it, if any. The game cannot go on after that.
pub struct Seat<'a, G> {
    program: Box<dyn Conversation + 'a>,
    dialogue: &'a Dialogue,
    /// The program's side.
    pub side: Player,
    pub game: G,
    pub transcript: Vec<Turn>,
    /// Both players' moves, in order.
    pub moves: Vec<u8>,
    last_board: Option<Board>,
    /// Present once the program has ended.
    ending: Option<Ending>,
}

impl<'a, G: Position> Seat<'a, G> {
    pub fn new(program: Box<dyn Conversation + 'a>, dialogue: &'a Dialogue, side: Player) -> Self {
        Self {
            program,
            dialogue,
            side,
            game: G::default(),
            transcript: Vec::new(),
            moves: Vec::new(),
            last_board: None,
            ending: None,
        }
    }

    /// The program's own time so far.
    pub fn seconds(&self) -> f64 {
        self.program.seconds()
    }

    /// Answers the set-up questions, and takes the program's move if it goes first.
    pub fn open_game(&mut self) -> Result<Option<Breach>> {
        for answer in self.dialogue.setup(self.side).unwrap_or_default() {
            self.listen(Awaiting::Nothing)?;
            self.type_line(answer);
        }
        let (awaiting, rule) = match self.side {
            Player::First => (Awaiting::MoveOrResult, GameRule::PlaysFirst),
            Player::Second => (Awaiting::Nothing, GameRule::PlaysSecond),
        };
        let reading = self.listen(awaiting)?;
        Ok(self.check_turn(&reading, rule).err())
    }

    /// Types the opponent's move, which has to be legal, and takes the program's reply.
    pub fn type_legal_move(&mut self, choice: u8) -> Result<Option<Breach>> {
        self.advance(choice);
        self.type_line(&reading::line_for_move(self.dialogue, choice.into()));
        let reading = self.listen(Awaiting::MoveOrResult)?;
        Ok(self.check_turn(&reading, GameRule::MovesLegally).err())
    }

    /// Types an illegal move, after which the program has to be waiting as before.
    pub fn type_illegal_move(&mut self, choice: i64) -> Result<Option<Breach>> {
        self.type_line(&reading::line_for_move(self.dialogue, choice));
        let reading = self.listen(Awaiting::Nothing)?;
        let was_refused = reading.moves.is_empty()
            && reading.claim.is_none()
            && !reading.overwrites_a_square
            && !self.has_ended();
        if was_refused {
            return Ok(None);
        }
        let breach = self.breach(GameRule::RefusesIllegalMoves, Violation::AcceptsIllegalMove);
        Ok(Some(breach))
    }

    fn advance(&mut self, choice: u8) {
        self.game = self.game.play(choice).expect("the move was checked");
        self.moves.push(choice);
    }

    fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// The program's ending, if it has crashed or met a limit.
    fn bad_ending(&self) -> Option<&Ending> {
        let ending = self.ending.as_ref();
        ending.filter(|ending| ending.exit != Exit::CLEAN)
    }

    fn breach(&self, rule: GameRule, violation: Violation) -> Breach {
        Breach {
            rule,
            violation,
            ending: self.bad_ending().cloned(),
        }
    }
}

/// Talking with the program.
impl<G: Position> Seat<'_, G> {
    fn type_line(&mut self, line: &str) {
        if !self.has_ended() {
            self.program.send(&format!("{line}\n"));
            self.transcript.push(Turn::Typed(line.to_owned()));
        }
    }

    /// Reads until the program waits or ends, and answers questions such as "press Enter".
    fn listen(&mut self, awaiting: Awaiting) -> Result<Reading> {
        let dialogue = self.dialogue;
        let mut output = Vec::new();
        let mut replies_typed = 0;
        loop {
            let start = output.len();
            let reading = self.read_until_waiting(&mut output, awaiting)?;
            let latest = decode_output(&output[start..]);
            let reply = dialogue.reply_to(&latest);
            self.transcript.push(Turn::Printed(latest));

            let may_reply =
                !self.has_ended() && reading.claim.is_none() && replies_typed < MOST_REPLIES;
            if may_reply && let Some(reply) = reply {
                self.type_line(reply);
                replies_typed += 1;
                continue;
            }
            if reading.board.is_some() {
                self.last_board = reading.board;
            }
            return Ok(reading);
        }
    }

    /// Adds to `output` until the program waits or ends, and says what all of `output` means.
    fn read_until_waiting(&mut self, output: &mut Vec<u8>, awaiting: Awaiting) -> Result<Reading> {
        while !self.has_ended() {
            match self.program.next_event()? {
                Event::Output(bytes) => output.extend(bytes),
                Event::Ended(ending) => self.ending = Some(ending),
                Event::WantsInput { sure } => {
                    let reading = self.interpret(output);
                    if sure || awaiting == Awaiting::Nothing || self.completes_a_turn(&reading) {
                        return Ok(reading);
                    }
                }
            }
        }
        Ok(self.interpret(output))
    }

    fn interpret(&self, output: &[u8]) -> Reading {
        let text = decode_output(output);
        let is_opening = self.moves.is_empty();
        reading::read(
            self.dialogue,
            &text,
            &self.game,
            self.last_board,
            is_opening,
        )
    }

    /// Whether the program has said all that it needs to. After a move that ends the game, the
    /// result is still to come.
    fn completes_a_turn(&self, reading: &Reading) -> bool {
        if reading.claim.is_some() || reading.asks_for_a_move {
            return true;
        }
        let ends_the_game =
            |&choice: &i64| self.game.after(choice).is_some_and(|next| next.is_over());
        !reading.moves.iter().all(ends_the_game)
    }
}

/// Checking what the program printed. `turn_rule` is the rule that it breaks by not playing its
/// part in this turn, which differs between the opening and the later turns.
impl<G: Position> Seat<'_, G> {
    fn check_turn(&mut self, reading: &Reading, turn_rule: GameRule) -> Result<(), Breach> {
        if let Some(choice) = self.check_move(reading, turn_rule)? {
            self.advance(choice);
        }
        match self.game.outcome() {
            None => self.check_that_it_goes_on(reading, turn_rule),
            Some(outcome) => {
                self.check_that_it_stops(reading)?;
                self.check_claim(reading.claim, outcome)
            }
        }
    }

    /// Gives the program's one legal move, or `None` when it rightly made no move.
    fn check_move(&self, reading: &Reading, turn_rule: GameRule) -> Result<Option<u8>, Breach> {
        let must_move = self.game.turn() == self.side && !self.game.is_over();
        if !must_move {
            if reading.moves.is_empty() {
                return Ok(None);
            }
            if self.game.is_over() {
                return Err(self.breach(GameRule::StopsAtTheEnd, Violation::PlaysOnAfterEnd));
            }
            return Err(self.breach(turn_rule, Violation::MoveOutOfTurn));
        }
        if reading.overwrites_a_square {
            return Err(self.breach(GameRule::MovesLegally, Violation::IllegalMove));
        }
        match reading.moves[..] {
            [] if reading.claim.is_some() => {
                Err(self.breach(GameRule::StopsAtTheEnd, Violation::EndsEarly))
            }
            [] => Err(self.breach(turn_rule, Violation::NoMove)),
            [choice] => match self.game.moves().find(|&legal| i64::from(legal) == choice) {
                Some(legal) => Ok(Some(legal)),
                None => Err(self.breach(GameRule::MovesLegally, Violation::IllegalMove)),
            },
            _ => Err(self.breach(GameRule::MovesLegally, Violation::SeveralMoves)),
        }
    }

    fn check_that_it_goes_on(&self, reading: &Reading, turn_rule: GameRule) -> Result<(), Breach> {
        if reading.claim.is_some() && !reading.asks_for_a_move {
            return Err(self.breach(GameRule::StopsAtTheEnd, Violation::EndsEarly));
        }
        if self.has_ended() {
            // A program that crashes, or quits before both have moved, has not misjudged the end.
            let rule = if self.bad_ending().is_some() || self.moves.len() < 2 {
                turn_rule
            } else {
                GameRule::StopsAtTheEnd
            };
            return Err(self.breach(rule, Violation::EndsEarly));
        }
        if reading.claim.is_some() {
            return Err(self.breach(GameRule::NamesTheWinner, Violation::ResultTooEarly));
        }
        Ok(())
    }

    fn check_that_it_stops(&self, reading: &Reading) -> Result<(), Breach> {
        if self.waits_for_another_move(reading) {
            return Err(self.breach(GameRule::StopsAtTheEnd, Violation::PlaysOnAfterEnd));
        }
        if self.bad_ending().is_some() {
            return Err(self.breach(GameRule::StopsAtTheEnd, Violation::UncleanEnd));
        }
        Ok(())
    }

    /// Whether the program wants another move in a game that is over.
    fn waits_for_another_move(&self, reading: &Reading) -> bool {
        if self.has_ended() {
            return false;
        }
        if reading.claim.is_none() {
            // When the dialogue has no prompt to look for, any wait counts.
            return reading.asks_for_a_move || self.dialogue.prompt.is_none();
        }
        // With no question before a game, a request for a move may belong to the next game.
        let starts_without_a_question = matches!(self.dialogue.setup(self.side), Some([]));
        reading.asks_for_a_move && !starts_without_a_question
    }

    fn check_claim(&self, claim: Option<Claim>, outcome: Outcome) -> Result<(), Breach> {
        let truth = match outcome {
            Outcome::Draw => Claim::Draw,
            Outcome::Win(winner) if winner == self.side => Claim::ProgramWins,
            Outcome::Win(_) => Claim::OpponentWins,
        };
        let violation = match claim {
            Some(claim) if claim == truth => return Ok(()),
            Some(Claim::Draw) => Violation::CallsWinADraw,
            Some(_) => Violation::WrongWinner,
            None => Violation::NoResult,
        };
        Err(self.breach(GameRule::NamesTheWinner, violation))
    }
}

#[cfg(test)]
mod tests {
    use answer_key::games::{Game, GameOf15};

    use super::super::scripted::{Recording, dialogue};
    use super::*;

    fn printed(text: &str) -> Event {
        Event::Output(text.into())
    }

    fn silence() -> Event {
        Event::WantsInput { sure: false }
    }

    fn wait() -> Event {
        Event::WantsInput { sure: true }
    }

    fn exit(code: i32) -> Event {
        Event::Ended(Ending {
            exit: Exit::Code(code),
            errors: String::new(),
        })
    }

    /// Seats a program with `chips` left, takes one chip, and checks the program's reply.
    fn reply(chips: u8, events: Vec<Event>) -> Option<(GameRule, Violation)> {
        let dialogue = dialogue("");
        let program = Box::new(Recording(events.into()));
        let mut seat = Seat::<GameOf15>::new(program, &dialogue, Player::Second);
        while seat.game.chips() > chips {
            seat.advance(1);
        }
        seat.side = seat.game.turn().other();
        let breach = seat.type_legal_move(1).unwrap()?;
        Some((breach.rule, breach.violation))
    }

    #[test]
    fn each_wrong_reply_breaks_its_rule() {
        use GameRule::*;
        use Violation::*;
        let replies = [
            (9, "Your move:", MovesLegally, NoMove),
            (9, "I take 4.", MovesLegally, IllegalMove),
            (9, "I take 257.", MovesLegally, IllegalMove),
            (9, "I take 1. I take 1.", MovesLegally, SeveralMoves),
            (9, "You win.", StopsAtTheEnd, EndsEarly),
            (9, "I take 1. I win.", StopsAtTheEnd, EndsEarly),
            (
                9,
                "I take 1. I win. Your move:",
                NamesTheWinner,
                ResultTooEarly,
            ),
            (1, "I take 1.", StopsAtTheEnd, PlaysOnAfterEnd),
            (2, "I take 1. Your move:", StopsAtTheEnd, PlaysOnAfterEnd),
            (2, "I take 1. You win.", NamesTheWinner, WrongWinner),
            (2, "I take 1. Draw.", NamesTheWinner, CallsWinADraw),
            (2, "I take 1. Again?", NamesTheWinner, NoResult),
        ];
        for (chips, text, rule, violation) in replies {
            let found = reply(chips, vec![printed(text), wait()]);
            assert_eq!(found, Some((rule, violation)), "{text}");
        }
    }

    #[test]
    fn a_crash_in_mid_game_is_not_a_misjudged_end() {
        let after_a_move = |ending| reply(9, vec![printed("I take 1."), ending]);
        let early = Violation::EndsEarly;
        assert_eq!(after_a_move(exit(1)), Some((GameRule::MovesLegally, early)));
        assert_eq!(
            after_a_move(exit(0)),
            Some((GameRule::StopsAtTheEnd, early))
        );
    }

    #[test]
    fn after_the_result_a_program_may_end_or_ask_but_not_crash() {
        let after_the_result = |last| reply(1, vec![printed("You win. Again?"), last]);
        assert_eq!(after_the_result(exit(0)), None);
        assert_eq!(after_the_result(wait()), None);
        assert_eq!(
            after_the_result(exit(1)),
            Some((GameRule::StopsAtTheEnd, Violation::UncleanEnd))
        );
    }

    #[test]
    fn silence_is_thinking_until_the_move_and_the_result_have_come() {
        let slow_win = vec![
            silence(),
            printed("I take 1."),
            silence(),
            printed("I win."),
            silence(),
        ];
        assert_eq!(reply(2, slow_win), None);
    }

    #[test]
    fn questions_on_the_way_are_answered_but_not_for_ever() {
        let mut once = vec![printed("Press Enter."), wait()];
        once.extend([printed("I take 1."), wait()]);
        assert_eq!(reply(9, once), None);

        let mut again_and_again = Vec::new();
        for _ in 0..=MOST_REPLIES {
            again_and_again.extend([printed("Press Enter."), wait()]);
        }
        assert_eq!(
            reply(9, again_and_again),
            Some((GameRule::MovesLegally, Violation::NoMove))
        );
    }
}
