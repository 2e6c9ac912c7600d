//! What was tried on a program, which is all there is to show if no game could be followed.

use super::fit::Fit;
use super::rehearsal::Rehearsal;
use crate::execute::Ending;
use crate::model::Turn;
use crate::referee::game::dialogue::Opening;
use crate::referee::game::typing::Typing;

/// It is legal in both games, and its row and column differ.
const EXAMPLE_MOVE: i64 = 2;

#[derive(Default)]
pub struct Attempts {
    /// To the questions before the game.
    pub answers: Vec<String>,
    /// One move, in each way in which it was typed.
    pub moves: Vec<String>,
    /// Of the attempt that is most worth reading.
    pub transcript: Vec<Turn>,
    /// Present when the program crashed or met a limit in that attempt.
    pub ending: Option<Ending>,
}

/// Gathers the [`Attempts`] while a discovery goes on.
#[derive(Default)]
pub struct Notes {
    attempts: Attempts,
    /// Of the attempt whose transcript is kept.
    best: Option<Nearness>,
    /// The ways of typing in which it seemed to take moves.
    taken: Vec<Typing>,
    crashes: Vec<Crashed>,
}

/// How near an attempt came to being followed. The first field weighs more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Nearness {
    fit: Fit,
    is_promising: bool,
}

struct Crashed {
    typing: Typing,
    rehearsal: Rehearsal,
}

impl Notes {
    pub fn add_answer(&mut self, answer: &String) {
        if !self.attempts.answers.contains(answer) {
            self.attempts.answers.push(answer.clone());
        }
    }

    /// The first is kept, in case no move is ever typed.
    pub fn add_opening(&mut self, opening: &Opening, transcript: Vec<Turn>) {
        if self.attempts.transcript.is_empty() {
            self.attempts.transcript = transcript;
            self.attempts.ending = opening.last.crash().cloned();
        }
    }

    pub fn add_rehearsals(&mut self, typing: &Typing, rehearsals: &[Rehearsal]) {
        let example = typing.lines(EXAMPLE_MOVE).join("\n");
        if !self.attempts.moves.contains(&example) {
            self.attempts.moves.push(example);
        }
        if rehearsals.iter().any(Rehearsal::is_promising) {
            self.taken.push(typing.clone());
        }
        // If its prompt asks for other numbers than we typed, a crash is our own doing.
        let offered = rehearsals[0].opening.last.offered_numbers();
        if let Some(rehearsal) = rehearsals.iter().find(|game| game.crash().is_some())
            && !typing.contradicts(&offered)
        {
            self.crashes.push(Crashed {
                typing: typing.clone(),
                rehearsal: rehearsal.clone(),
            });
        }
    }

    /// A game that could not be followed is kept if it came nearer than any before it.
    pub fn add_failure(&mut self, fit: Fit, rehearsal: Rehearsal) {
        let is_promising = rehearsal.is_promising();
        let nearness = Some(Nearness { fit, is_promising });
        if nearness > self.best {
            self.best = nearness;
            self.attempts.show(rehearsal);
        }
    }

    /// A crash on a move in a form that the program takes is likely to be why it was not followed.
    pub fn into_attempts(mut self) -> Attempts {
        for Crashed { typing, rehearsal } in self.crashes {
            if self.taken.iter().any(|taken| taken.has_form_of(&typing)) {
                self.attempts.show(rehearsal);
                break;
            }
        }
        self.attempts
    }
}

impl Attempts {
    fn show(&mut self, rehearsal: Rehearsal) {
        self.ending = rehearsal.crash().cloned();
        self.transcript = rehearsal.transcript;
    }
}
