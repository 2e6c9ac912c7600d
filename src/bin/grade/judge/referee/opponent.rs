//! The referee as a program's opponent: it starts the program, plays one game, and keeps a record.

use answer_key::games::{Outcome, Player};
use anyhow::Result;

use super::position::Position;
use super::seat::{Breach, Seat};
use crate::assignment::Dialogue;
use crate::execute::Conversation;
use crate::model::Turn;

/// Starts the program under test afresh, once for each game.
pub trait Launcher {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>>;
}

/// One game, up to its end or to the first broken rule.
pub struct Record {
    /// Both players' moves, in order.
    pub moves: Vec<u8>,
    pub transcript: Vec<Turn>,
    /// Absent when the game was not played to its end.
    pub outcome: Option<Outcome>,
    pub breach: Option<Breach>,
}

impl Record {
    /// The position before each of the moves.
    pub fn positions<G: Position>(&self) -> Vec<G> {
        let mut positions = Vec::new();
        let mut game = G::default();
        for &choice in &self.moves {
            positions.push(game);
            game = game.play(choice).expect("only legal moves are recorded");
        }
        positions
    }

    pub fn was_won_by(&self, side: Player) -> bool {
        self.outcome == Some(Outcome::Win(side))
    }
}

/// An illegal move to type in the course of a game.
#[derive(Clone, Copy)]
pub struct IllegalMove {
    /// How many legal moves come before it.
    pub after_moves: usize,
    pub choice: i64,
}

pub struct Opponent<'a> {
    launcher: &'a mut dyn Launcher,
    pub dialogue: &'a Dialogue,
    pub program_side: Player,
    /// The program's own time, over all the games so far.
    pub program_seconds: f64,
}

impl<'a> Opponent<'a> {
    pub fn new(
        launcher: &'a mut dyn Launcher,
        dialogue: &'a Dialogue,
        program_side: Player,
    ) -> Self {
        Self {
            launcher,
            dialogue,
            program_side,
            program_seconds: 0.0,
        }
    }

    /// Plays one game. `choose` gives a legal move, from the position and the moves so far.
    pub fn play<G: Position>(&mut self, choose: impl FnMut(&G, &[u8]) -> u8) -> Result<Record> {
        self.play_with(choose, None)
    }

    /// Plays the opponent's moves of an earlier game again, as far as they are still legal.
    pub fn replay<G: Position>(
        &mut self,
        earlier: &Record,
        illegal: Option<IllegalMove>,
    ) -> Result<Record> {
        let choose = |game: &G, moves: &[u8]| {
            planned_move(&earlier.moves, game, moves).unwrap_or_else(|| lowest_move(game))
        };
        self.play_with(choose, illegal)
    }

    fn play_with<G: Position>(
        &mut self,
        mut choose: impl FnMut(&G, &[u8]) -> u8,
        illegal: Option<IllegalMove>,
    ) -> Result<Record> {
        let program = self.launcher.launch()?;
        let mut seat = Seat::<G>::new(program, self.dialogue, self.program_side);
        let mut breach = seat.open_game()?;
        while breach.is_none() && !seat.game.is_over() {
            // The move is checked again, since a program that plays at random may have made it
            // legal.
            if let Some(illegal) = illegal
                && illegal.after_moves == seat.moves.len()
                && seat.game.after(illegal.choice).is_none()
            {
                breach = seat.type_illegal_move(illegal.choice)?;
                if breach.is_some() {
                    break;
                }
            }
            let choice = choose(&seat.game, &seat.moves);
            breach = seat.type_legal_move(choice)?;
        }
        self.program_seconds += seat.seconds();
        Ok(Record {
            outcome: seat.game.outcome(),
            moves: seat.moves,
            transcript: seat.transcript,
            breach,
        })
    }
}

/// The next move of a plan, which lists both players' moves, if it has one and that is legal.
pub fn planned_move(plan: &[u8], game: &impl Position, moves_so_far: &[u8]) -> Option<u8> {
    let choice = *plan.get(moves_so_far.len())?;
    game.play(choice)?;
    Some(choice)
}

pub fn lowest_move(game: &impl Position) -> u8 {
    game.moves().next().expect("a game under way has a move")
}
