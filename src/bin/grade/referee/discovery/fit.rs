//! How well one way of reading a program explains its rehearsals. An umpire follows each of them as
//! it was written down, and the further that gets, the better.

use answer_key::games::Player;

use super::rehearsal::Rehearsal;
use crate::referee::game::dialogue::Dialogue;
use crate::referee::game::position::MOVES_IN_A_ROUND;
use crate::referee::game::umpire::{End, Umpire};
use crate::referee::output::numbers::Behaviour;
use crate::referee::output::screen::Exchange;
use crate::referee::{GameRule, Violation};

/// A game has been followed once the program has made this many moves, or has finished it.
const MOVES_TO_FOLLOW: usize = 2;
const GAMES_TO_FOLLOW: usize = 2;

/// A dialogue, and how well it explains some rehearsals.
pub struct Learned<'a> {
    pub dialogue: Dialogue<'a>,
    pub fit: Fit,
    /// The side on which it played, in each game that was followed.
    pub sides: Vec<Player>,
}

/// The order of the fields is that of their weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    pub is_convincing: bool,
    pub games_followed: usize,
    /// The moves that a board showed, or that were both announced and shown by the pile.
    evidence: usize,
    /// The games that it finished just when the rules say.
    pub ended_in_time: usize,
    moves_followed: usize,
}

/// How far an umpire gets with one rehearsal.
pub struct Followed {
    side: Player,
    pub chips_at_start: Option<i64>,
    /// Those in reply to a move. One in the opening does not show that ours are understood.
    programs_moves: usize,
    agreements: usize,
    /// After this many turns the game was still going on, and no rule had been broken.
    pub turns_going_on: usize,
    ended_in_time: bool,
    violation: Option<Violation>,
}

pub fn assess<'a>(dialogue: Dialogue<'a>, rehearsals: &[Rehearsal]) -> Learned<'a> {
    let mut fit = Fit::default();
    let mut sides = Vec::new();
    let mut shows_another_pile = false;
    for rehearsal in rehearsals {
        let followed = follow(&dialogue, rehearsal);
        if followed.ended_in_time || followed.programs_moves >= MOVES_TO_FOLLOW {
            fit.games_followed += 1;
            sides.push(followed.side);
        }
        fit.evidence += followed.agreements;
        fit.ended_in_time += usize::from(followed.ended_in_time);
        fit.moves_followed += followed.programs_moves;
        shows_another_pile |= followed.violation == Some(Violation::WrongPosition);
    }
    let announced = dialogue.numbers.announced.as_ref();
    let behaviour = announced.map(|announced| announced.behaviour);
    if behaviour == Some(Behaviour::RepeatsTheOpponent) {
        fit.evidence = 0;
    }
    // A board is better evidence than any sentence.
    if dialogue.layout.is_some() {
        fit.evidence = fit.moves_followed;
    }
    // A constant, or the opponent's own move, passes for the program's move until something differs.
    // So the pile has to bear it out, or else the moment at which the games end.
    let is_borne_out = match behaviour {
        None | Some(Behaviour::Varies) => true,
        Some(_) if dialogue.numbers.shows_the_pile() => !shows_another_pile,
        Some(_) => fit.ended_in_time >= GAMES_TO_FOLLOW,
    };
    fit.is_convincing = fit.games_followed >= GAMES_TO_FOLLOW && is_borne_out;
    Learned {
        dialogue,
        fit,
        sides,
    }
}

pub fn follow(dialogue: &Dialogue, rehearsal: &Rehearsal) -> Followed {
    let (mut umpire, mut breach) = Umpire::open(dialogue, &rehearsal.opening.whole, None);
    let (mut programs_moves, mut turns_going_on) = (0, 0);
    for Exchange { choice, reply } in &rehearsal.turns {
        if breach.is_some() || umpire.end.is_some() {
            break;
        }
        let moves_before = umpire.moves.len();
        breach = match umpire.game.after(*choice) {
            Some(_) => umpire.after_legal_move(*choice as u8, reply),
            None => umpire.after_illegal_move(reply),
        };
        // Naming the wrong winner takes nothing away from having been followed.
        breach.take_if(|breach| breach.rule == GameRule::NamesTheWinner && umpire.end.is_some());
        if breach.is_none() {
            programs_moves += usize::from(umpire.moves.len() == moves_before + MOVES_IN_A_ROUND);
            turns_going_on += usize::from(umpire.game.certain_outcome().is_none());
        }
    }
    // A program that starts again at once shows its end only by what it says.
    let shows_the_end = |end: &End| !end.asks_again || end.stated.is_some();
    let has_stopped = umpire.end.as_ref().is_some_and(shows_the_end);
    Followed {
        side: umpire.side,
        chips_at_start: umpire.start.chips(),
        programs_moves,
        agreements: umpire.agreements,
        turns_going_on,
        ended_in_time: breach.is_none() && programs_moves > 0 && has_stopped,
        violation: breach.map(|breach| breach.violation),
    }
}
