//! One running program in one game: it is typed to in its own dialogue, and an umpire follows.

use answer_key::games::Player;
use anyhow::Result;

use super::dialogue::Dialogue;
use super::position::MOVES_IN_A_ROUND;
use super::talk::{Launcher, Talk};
use super::umpire::{Breach, Umpire};
use crate::execute::{Ending, Exit};
use crate::referee::output::questions::is_way_out;
use crate::referee::{EndOfInput, GameRule, Violation};

/// How often a program that draws lots is started, to get it on one side.
const MOST_LOTS: usize = 24;
/// How often an illegal move is typed. An `if` in place of a `while` refuses only the first, and a
/// program that swallows the line after a refusal would get away with any even number.
const ILLEGAL_REPEATS: usize = 3;

/// One side of the game, and how to play against a program on it.
#[derive(Clone)]
pub struct Side<'a> {
    pub player: Player,
    pub dialogue: Dialogue<'a>,
    /// Whether a program that starts on the other side is worth starting again.
    pub may_be_by_lot: bool,
}

pub struct Seat<'a> {
    pub talk: Talk<'a>,
    pub umpire: Umpire<'a>,
    /// The first rule that the program has broken. The game cannot go on after that.
    pub breach: Option<Breach>,
    /// Nothing more can be learned from this game, and nothing is wrong with it.
    pub is_abandoned: bool,
    dialogue: &'a Dialogue<'a>,
    opening: String,
}

/// Starts the program on a side, and lets `play` have it once it has opened the game.
pub fn with_seat<T>(
    launcher: &mut dyn Launcher,
    side: &Side,
    play: impl FnOnce(Seat) -> Result<T>,
) -> Result<T> {
    let draws_lots = side.may_be_by_lot && launcher.may_draw_lots();
    let mut lots_left = if draws_lots { MOST_LOTS } else { 0 };
    loop {
        let dialogue = &side.dialogue;
        let mut talk = Talk::new(launcher.launch()?);
        let opening = dialogue.open(&mut talk)?.whole;
        let (seen, _) = Umpire::open(dialogue, &opening, None);
        if seen.side == side.player || opening.ending.is_some() || lots_left == 0 {
            let (umpire, breach) = Umpire::open(dialogue, &opening, Some(side.player));
            return play(Seat {
                talk,
                umpire,
                breach,
                is_abandoned: false,
                dialogue,
                opening: opening.text,
            });
        }
        lots_left -= 1;
    }
}

impl Seat<'_> {
    pub fn goes_on(&self) -> bool {
        self.breach.is_none() && self.umpire.end.is_none() && !self.is_abandoned
    }

    /// Types the opponent's move, which has to be legal, and takes the program's reply.
    pub fn type_legal_move(&mut self, choice: u8) -> Result<()> {
        let game = self.umpire.game;
        let screen = self
            .dialogue
            .type_move(&mut self.talk, choice.into(), true)?;
        self.breach = self.umpire.after_legal_move(choice, &screen);

        let Some(end) = &self.umpire.end else {
            return Ok(());
        };
        // Where the last chip loses, a program may well insist that one is left.
        let gives_up = game.last_loses() && choice > 1 && game.play(choice).is_over();
        if gives_up && end.stated.is_none() && screen.ending.is_none() {
            self.is_abandoned = true;
            self.umpire.end = None;
            self.breach = None;
        } else if end.asks_again && !self.begins_a_new_game()? {
            self.breach = Some(Breach::new(
                GameRule::StopsAtTheEnd,
                Violation::PlaysOnAfterEnd,
            ));
        }
        Ok(())
    }

    /// Types a move that only a new game could take. In that, the program may have moved first and
    /// taken the same square, so there is a second try.
    fn begins_a_new_game(&mut self) -> Result<bool> {
        let choices = match self.umpire.game.chips() {
            Some(_) => vec![1],
            None => self.umpire.moves[..MOVES_IN_A_ROUND].to_vec(),
        };
        let shown = self.talk.transcript.len();
        for choice in choices {
            let screen = self
                .dialogue
                .type_move(&mut self.talk, choice.into(), true)?;
            if self.umpire.is_new_game(&screen) {
                return Ok(true);
            }
        }
        // The request for one more move is the evidence. What came of our tries would only confuse.
        self.talk.transcript.truncate(shown);
        Ok(false)
    }

    /// A move that the program offers as a way to quit, such as `0`, is not typed.
    pub fn type_illegal_move(&mut self, choice: i64) -> Result<()> {
        if is_way_out(&self.opening, &self.dialogue.typing.lines(choice)[0]) {
            self.is_abandoned = true;
        }
        for _ in 0..ILLEGAL_REPEATS {
            if self.goes_on() {
                let screen = self.dialogue.type_move(&mut self.talk, choice, false)?;
                self.breach = self.umpire.after_illegal_move(&screen);
            }
        }
        Ok(())
    }

    pub fn end_input(&mut self) -> Result<()> {
        self.is_abandoned = true;
        if self.talk.ending.is_some() {
            return Ok(());
        }
        let ending = self.talk.end_input()?.ending.unwrap_or(Ending::CLEAN);
        let violation = match (ending.exit, self.dialogue.settings.end_of_input) {
            (Exit::Limit(_), _) => Violation::IgnoresEndOfInput,
            (Exit::CLEAN, _) | (_, EndOfInput::Anything | EndOfInput::Stops) => return Ok(()),
            (_, EndOfInput::StopsCleanly) => Violation::CrashesAtEndOfInput,
        };
        self.breach = Some(Breach {
            rule: GameRule::StopsAtEndOfInput,
            violation,
            ending: Some(ending),
        });
        Ok(())
    }
}
