//! A game that is played blind: the referee types a fixed list of moves, and only writes down what
//! comes back. No move in it is held against a program, since the referee may have guessed wrongly.

use anyhow::Result;

use crate::execute::Ending;
use crate::model::Turn;
use crate::referee::PileRules;
use crate::referee::game::dialogue::{Dialogue, Opening};
use crate::referee::game::talk::{Launcher, Talk};
use crate::referee::output::questions::Question;
use crate::referee::output::screen::{Exchange, Screen, is_same_prompt};

/// Each begins on an edge, which a program seldom takes, and together they tell the orientations of
/// a board apart. A square that turns out to be taken is refused, and the next one is typed.
const SQUARES: [[i64; 9]; 5] = [
    [8, 3, 4, 1, 9, 2, 6, 7, 5],
    [6, 7, 2, 9, 1, 4, 8, 3, 5],
    [4, 9, 2, 7, 3, 8, 6, 1, 5],
    [2, 6, 7, 8, 1, 9, 4, 3, 5],
    [8, 1, 6, 3, 7, 2, 4, 9, 5],
];
const GAMES_WITH_A_PILE: usize = 3;
/// There are moves enough for this pile at least, which is two games with the usual one.
const LEAST_CHIPS_PLAYED: u8 = 30;
/// Enough for any pile that a person would play with.
const MOVES_FOR_AN_UNKNOWN_PILE: u8 = 50;
/// A program that gives the same reply so many times in a row is refusing the moves.
const SAME_REPLIES_WHEN_STUCK: usize = 3;
/// It may instead be saying `I take 1` each time, so a reply with a number gets this many turns.
const TURNS_FOR_A_STEADY_PLAYER: usize = 12;
/// By now the request for a move has come again, so another question means that the game is over.
const OPENING_TURNS: usize = 2;

#[derive(Clone)]
pub struct Rehearsal {
    pub opening: Opening,
    pub turns: Vec<Exchange>,
    pub transcript: Vec<Turn>,
    /// What it asks between the two lines of a move.
    pub halfway: Option<String>,
    pub seconds: f64,
}

pub fn how_many(dialogue: &Dialogue) -> usize {
    match dialogue.rules {
        Some(_) => GAMES_WITH_A_PILE,
        None => SQUARES.len(),
    }
}

/// Plays the rehearsal with this number.
pub fn rehearse(
    launcher: &mut dyn Launcher,
    dialogue: &Dialogue,
    number: usize,
) -> Result<Rehearsal> {
    let mut talk = Talk::new(launcher.launch()?);
    let mut rehearsal = Rehearsal::new(dialogue.open(&mut talk)?);
    for choice in moves_to_type(dialogue.rules, number) {
        if rehearsal.is_over() || rehearsal.is_stuck(dialogue) {
            break;
        }
        let typed_before = talk.transcript.len();
        let reply = dialogue.type_move(&mut talk, choice, true)?;
        rehearsal.turns.push(Exchange { choice, reply });
        // A move of two lines leaves typed, printed, typed, printed. The second asks for the column.
        if let [_, Turn::Printed(text), _, _, ..] = &talk.transcript[typed_before..] {
            let prompt = || Screen::new(text, None).prompt();
            rehearsal.halfway.get_or_insert_with(prompt);
        }
    }
    rehearsal.seconds = talk.seconds();
    rehearsal.transcript = talk.transcript;
    Ok(rehearsal)
}

/// With a pile they start in different ways, and then take one chip, which is always legal.
pub fn moves_to_type(rules: Option<PileRules>, number: usize) -> Vec<i64> {
    let Some(rules) = rules else {
        return SQUARES[number].to_vec();
    };
    let mut moves = match number {
        0 => vec![1, 2],
        1 => vec![2, 1, 2],
        _ => vec![rules.most.into(), 1],
    };
    let length = match rules.pile {
        // Each round takes two chips at least.
        Some(pile) => pile.max(LEAST_CHIPS_PLAYED) / 2 + 1,
        None => MOVES_FOR_AN_UNKNOWN_PILE,
    };
    moves.resize(length.into(), 1);
    moves
}

impl Rehearsal {
    pub fn new(opening: Opening) -> Self {
        Self {
            opening,
            turns: Vec::new(),
            transcript: Vec::new(),
            halfway: None,
            seconds: 0.0,
        }
    }

    fn latest(&self) -> &Screen {
        match self.turns.last() {
            Some(turn) => &turn.reply,
            None => &self.opening.last,
        }
    }

    /// Whether the program has ended, or asks something like `Play again? (y/n)`.
    fn is_over(&self) -> bool {
        let latest = self.latest();
        let asks_something_else = self.turns.len() >= OPENING_TURNS
            && Question::read(latest, None).wants_a_word
            && !is_same_prompt(&latest.prompt(), &self.opening.last.prompt());
        latest.ending.is_some() || asks_something_else
    }

    fn is_stuck(&self, dialogue: &Dialogue) -> bool {
        let Some(last_turns) = self.turns.last_chunk::<SAME_REPLIES_WHEN_STUCK>() else {
            return false;
        };
        let latest = self.latest();
        let may_play_steadily = dialogue.rules.is_some()
            && latest.mentions().any(|mention| !mention.slot.is_drawn())
            && self.turns.len() < TURNS_FOR_A_STEADY_PLAYER;
        !may_play_steadily && last_turns.iter().all(|turn| turn.reply.text == latest.text)
    }

    /// Whether the moves seem to have been taken. A wrong way of typing is refused every time.
    pub fn is_promising(&self) -> bool {
        let [first, second, ..] = &self.turns[..] else {
            return false;
        };
        first.reply.text != second.reply.text || self.turns.len() > SAME_REPLIES_WHEN_STUCK
    }

    /// Its ending, if it has crashed or met a limit.
    pub fn crash(&self) -> Option<&Ending> {
        self.latest().crash()
    }

    pub fn timed_out(&self) -> bool {
        self.latest().timed_out()
    }

    /// Whether the question that the first move answered came again, as a request for a move would.
    pub fn asks_again(&self) -> bool {
        let prompt = self.opening.last.prompt();
        let mut early = self.turns.iter().take(OPENING_TURNS);
        early.any(|turn| is_same_prompt(&turn.reply.prompt(), &prompt))
    }
}
