//! The referee as a program's opponent: it starts the program, plays one game, and keeps a record.

use answer_key::games::{Outcome, Player};
use anyhow::Result;

use crate::model::Turn;
use crate::referee::game::position::{Illegal, Position};
use crate::referee::game::seat::{Side, with_seat};
use crate::referee::game::talk::Launcher;
use crate::referee::game::umpire::{Breach, End};

/// One game, up to its end or to the first broken rule.
#[derive(Clone)]
pub struct Record {
    pub side: Player,
    pub start: Position,
    /// Both players' moves, in order.
    pub moves: Vec<u8>,
    /// What the opponent did beside making legal moves.
    pub mischief: Option<Mischief>,
    pub transcript: Vec<Turn>,
    /// Absent when the game was not played to its end.
    pub end: Option<End>,
    pub breach: Option<Breach>,
}

/// Something that the opponent does once in a game, at the first chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mischief {
    Types(Illegal),
    EndsInputInTheGame,
    EndsInputAfterTheGame,
}

impl Record {
    /// The position before each of the moves.
    pub fn positions(&self) -> Vec<Position> {
        let mut positions = Vec::new();
        let mut game = self.start;
        for &choice in &self.moves {
            positions.push(game);
            game = game.play(choice);
        }
        positions
    }

    /// All the lines that the opponent typed.
    pub fn typed(&self) -> String {
        let mut typed = String::new();
        for turn in &self.transcript {
            if let Turn::Typed(line) = turn {
                typed += &format!("{line}\n");
            }
        }
        typed
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.end.as_ref().map(|end| end.outcome)
    }

    /// The outcome by the moves. A program that plays on after the last of them has still lost.
    pub fn true_outcome(&self) -> Option<Outcome> {
        if self.breach.is_none() || self.end.is_some() {
            return self.outcome();
        }
        let mut game = self.start;
        for &choice in &self.moves {
            game = game.play(choice);
        }
        game.outcome()
    }

    pub fn was_won_by(&self, side: Player) -> bool {
        self.true_outcome() == Some(Outcome::Win(side))
    }
}

pub struct Opponent<'a> {
    launcher: &'a mut dyn Launcher,
    pub side: &'a Side<'a>,
    /// The program's own time, over all the games so far.
    pub program_seconds: f64,
}

impl<'a> Opponent<'a> {
    pub fn new(launcher: &'a mut dyn Launcher, side: &'a Side<'a>) -> Self {
        Self {
            launcher,
            side,
            program_seconds: 0.0,
        }
    }

    /// Plays one game. `choose` gives a legal move, from the position and the moves so far.
    pub fn play(&mut self, choose: impl FnMut(&Position, &[u8]) -> u8) -> Result<Record> {
        self.play_with(choose, None)
    }

    /// Plays the opponent's moves of an earlier game again, as far as they are still legal.
    pub fn replay(&mut self, earlier: &Record, mischief: Option<Mischief>) -> Result<Record> {
        let choose = |game: &Position, moves: &[u8]| {
            planned_move(&earlier.moves, game, moves).unwrap_or_else(|| game.moves()[0])
        };
        self.play_with(choose, mischief)
    }

    fn play_with(
        &mut self,
        mut choose: impl FnMut(&Position, &[u8]) -> u8,
        mischief: Option<Mischief>,
    ) -> Result<Record> {
        with_seat(self.launcher, self.side, |mut seat| {
            let mut still_to_do = mischief;
            while seat.goes_on() {
                let game = seat.umpire.game;
                if let Some(Mischief::Types(kind)) = still_to_do
                    && let Some(choice) = game.illegal_move(kind)
                {
                    still_to_do = None;
                    seat.type_illegal_move(choice)?;
                } else if still_to_do == Some(Mischief::EndsInputInTheGame) {
                    still_to_do = None;
                    seat.end_input()?;
                } else {
                    seat.type_legal_move(choose(&game, &seat.umpire.moves))?;
                }
            }
            if still_to_do == Some(Mischief::EndsInputAfterTheGame) && seat.breach.is_none() {
                still_to_do = None;
                seat.end_input()?;
            }
            self.program_seconds += seat.talk.seconds();
            Ok(Record {
                side: seat.umpire.side,
                start: seat.umpire.start,
                moves: seat.umpire.moves,
                mischief: mischief.filter(|_| still_to_do.is_none()),
                transcript: seat.talk.transcript,
                end: seat.umpire.end,
                breach: seat.breach,
            })
        })
    }
}

/// The next move of a plan, which lists both players' moves, if it has one and that is legal.
pub fn planned_move(plan: &[u8], game: &Position, moves_so_far: &[u8]) -> Option<u8> {
    let choice = *plan.get(moves_so_far.len())?;
    game.after(choice.into()).map(|_| choice)
}
