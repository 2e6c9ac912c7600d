//! One program in one game, held to the rules.

use answer_key::games::{Outcome, Player};
use anyhow::Result;

use super::reading::{self, Claim, Reading};
use super::rules::Rules;
use crate::assignment::Dialogue;
use crate::execute::{Conversation, Ending, Event, Exit};
use crate::model::Turn;

/// Questions on the way that are answered before one move, so that a loop of them ends.
const MOST_REPLIES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    PlaysFirst,
    PlaysSecond,
    MovesLegally,
    RefusesIllegalMoves,
    StopsAtTheEnd,
    NamesTheWinner,
    PlaysPerfectly,
}

#[derive(Clone)]
pub struct Breach {
    pub rule: Rule,
    /// Follows "It". It names no particular move, so that it is the same for the same mistake.
    pub what: &'static str,
    /// When the program crashed or met a limit.
    pub ending: Option<Ending>,
    /// The referee may simply not have understood.
    pub unreadable: bool,
}

impl Breach {
    pub fn new(rule: Rule, what: &'static str) -> Self {
        Self {
            rule,
            what,
            ending: None,
            unreadable: false,
        }
    }
}

pub struct Seat<'a, G> {
    program: Box<dyn Conversation + 'a>,
    dialogue: &'a Dialogue,
    pub side: Player,
    pub game: G,
    pub turns: Vec<Turn>,
    /// Both players' moves, in order.
    pub moves: Vec<u8>,
    board: Option<[Option<char>; 9]>,
    ending: Option<Ending>,
}

/// The outer result is the grader's, and the inner one the program's.
pub type Played = Result<Result<(), Breach>>;

impl<'a, G: Rules> Seat<'a, G> {
    pub fn new(program: Box<dyn Conversation + 'a>, dialogue: &'a Dialogue, side: Player) -> Self {
        Self {
            program,
            dialogue,
            side,
            game: G::default(),
            turns: Vec::new(),
            moves: Vec::new(),
            board: None,
            ending: None,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.program.seconds()
    }

    /// Answers the set-up questions, and takes the program's first move if it has one.
    pub fn open(&mut self) -> Played {
        let rule = if self.side == Player::First {
            Rule::PlaysFirst
        } else {
            Rule::PlaysSecond
        };
        for answer in self.dialogue.setup(self.side).unwrap_or_default() {
            self.listen(false)?;
            self.type_line(answer);
        }
        let reading = self.listen(self.side == Player::First)?;
        Ok(self.judge(&reading, rule))
    }

    /// Types the opponent's move, which is legal, and takes the program's reply.
    pub fn oppose(&mut self, choice: u8) -> Played {
        self.advance(choice);
        self.type_line(&reading::typed(self.dialogue, choice.into()));
        let reading = self.listen(true)?;
        Ok(self.judge(&reading, Rule::MovesLegally))
    }

    /// Types an illegal move, after which the program has to be waiting as before.
    pub fn provoke(&mut self, choice: i64) -> Played {
        self.type_line(&reading::typed(self.dialogue, choice));
        let reading = self.listen(false)?;
        let refused = reading.moves.is_empty()
            && reading.claim.is_none()
            && !reading.overwrites
            && self.ending.is_none();
        Ok(if refused {
            Ok(())
        } else {
            Err(self.breach(
                Rule::RefusesIllegalMoves,
                "does not refuse an illegal move and ask again",
            ))
        })
    }

    fn advance(&mut self, choice: u8) {
        self.game = self.game.play(choice).expect("the move was checked");
        self.moves.push(choice);
    }

    fn type_line(&mut self, line: &str) {
        if self.ending.is_none() {
            self.program.send(&format!("{line}\n"));
            self.turns.push(Turn::Typed(line.to_owned()));
        }
    }

    /// Reads until the program waits or ends. While a move or an ending is `due`, mere silence is no wait.
    fn listen(&mut self, due: bool) -> Result<Reading> {
        let (mut bytes, mut shown, mut replies) = (Vec::new(), 0, 0);
        loop {
            let sure = match self
                .ending
                .is_none()
                .then(|| self.program.next_event())
                .transpose()?
            {
                Some(Event::Output(more)) => {
                    bytes.extend(more);
                    continue;
                }
                Some(Event::WantsInput { sure }) => sure,
                Some(Event::Ended(ending)) => {
                    self.ending = Some(ending);
                    true
                }
                None => true,
            };
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
            let reading = reading::read(
                self.dialogue,
                &text(&bytes),
                &self.game,
                self.board,
                self.moves.is_empty(),
            );
            let goes_on = |&choice: &i64| {
                self.after(choice)
                    .is_none_or(|next| next.outcome().is_none())
            };
            if !sure
                && due
                && reading.claim.is_none()
                && !reading.prompts
                && !reading.moves.iter().any(goes_on)
            {
                continue;
            }
            let latest = text(&bytes[shown..]);
            shown = bytes.len();
            let reply = self
                .dialogue
                .replies
                .iter()
                .find(|reply| reply.when.is_match(&latest));
            self.turns.push(Turn::Printed(latest));
            match reply.filter(|_| {
                self.ending.is_none() && reading.claim.is_none() && replies < MOST_REPLIES
            }) {
                Some(reply) => self.type_line(&reply.answer),
                None => {
                    self.board = reading.board.or(self.board);
                    return Ok(reading);
                }
            }
            replies += 1;
        }
    }

    fn after(&self, choice: i64) -> Option<G> {
        self.game.play(choice.try_into().ok()?)
    }

    fn breach(&self, rule: Rule, what: &'static str) -> Breach {
        Breach {
            ending: self
                .ending
                .clone()
                .filter(|ending| ending.exit != Exit::CLEAN),
            ..Breach::new(rule, what)
        }
    }

    /// Holds what the program has just said against the position. `rule` is the one that a missing move breaks.
    fn judge(&mut self, reading: &Reading, rule: Rule) -> Result<(), Breach> {
        let is_own_turn = self.game.turn() == self.side && self.game.outcome().is_none();
        match reading.moves[..] {
            _ if reading.overwrites && is_own_turn => {
                return Err(self.breach(Rule::MovesLegally, ILLEGAL_MOVE));
            }
            [] if !is_own_turn => {}
            [] if reading.claim.is_some() => {
                return Err(self.breach(Rule::StopsAtTheEnd, "ends a game that is not over"));
            }
            [] => {
                let breach = self.breach(rule, "makes no move when it is its turn");
                return Err(Breach {
                    unreadable: breach.ending.is_none(),
                    ..breach
                });
            }
            _ if self.game.outcome().is_some() => {
                return Err(self.breach(Rule::StopsAtTheEnd, "plays on after the game is over"));
            }
            _ if !is_own_turn => {
                return Err(self.breach(rule, "moves first when its opponent should"));
            }
            [choice] if self.after(choice).is_some() => self.advance(choice as u8),
            [_] => return Err(self.breach(Rule::MovesLegally, ILLEGAL_MOVE)),
            _ => return Err(self.breach(Rule::MovesLegally, "makes more than one move in a turn")),
        }
        let due = match self.game.outcome() {
            None if reading.claim.is_some() && !reading.prompts => {
                return Err(self.breach(Rule::StopsAtTheEnd, "ends a game that is not over"));
            }
            None if self.ending.is_some() => {
                let is_crash = self
                    .ending
                    .as_ref()
                    .is_some_and(|ending| ending.exit != Exit::CLEAN);
                let rule = if is_crash || self.moves.len() < 2 {
                    rule
                } else {
                    Rule::StopsAtTheEnd
                };
                return Err(self.breach(rule, "ends a game that is not over"));
            }
            None if reading.claim.is_some() => {
                return Err(self.breach(Rule::NamesTheWinner, "names a result too early"));
            }
            None => return Ok(()),
            Some(Outcome::Draw) => Claim::Draw,
            Some(Outcome::Win(winner)) if winner == self.side => Claim::ProgramWins,
            Some(Outcome::Win(_)) => Claim::OpponentWins,
        };
        // With no question before a game, a request for a move may belong to the next one.
        let restarts_at_once = reading.claim.is_some()
            && self
                .dialogue
                .setup(self.side)
                .is_some_and(<[String]>::is_empty);
        let waits = self.ending.is_none()
            && if reading.claim.is_none() && self.dialogue.prompt.is_none() {
                true
            } else {
                reading.prompts
            };
        match reading.claim {
            _ if waits && !restarts_at_once => {
                Err(self.breach(Rule::StopsAtTheEnd, "plays on after the game is over"))
            }
            _ if self
                .ending
                .as_ref()
                .is_some_and(|it| it.exit != Exit::CLEAN) =>
            {
                Err(self.breach(Rule::StopsAtTheEnd, "does not end the game cleanly"))
            }
            Some(claim) if claim == due => Ok(()),
            Some(Claim::Draw) => Err(self.breach(Rule::NamesTheWinner, MISSES_A_WIN)),
            Some(_) => Err(self.breach(Rule::NamesTheWinner, "names the wrong winner")),
            None => Err(Breach {
                unreadable: true,
                ..self.breach(Rule::NamesTheWinner, NAMES_NOBODY)
            }),
        }
    }
}

pub const ILLEGAL_MOVE: &str = "makes an illegal move";
/// A program that does not see a game end shows these two as well.
pub const MISSES_A_WIN: &str = "calls a won game a draw";
pub const NAMES_NOBODY: &str = "does not say who won";
