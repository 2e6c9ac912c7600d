//! Two programs in one game, each one's moves typed into the other.

use answer_key::games::{GameOf15, Outcome, Player, TicTacToe};
use anyhow::Result;

use super::rules::Rules;
use super::seat::{Breach, Seat};
use crate::assignment::{Dialogue, GameName};
use crate::execute::{Conversation, Exit, Limit};

pub struct Duel {
    pub moves: Vec<u8>,
    pub outcome: Outcome,
    /// What the loser did to forfeit.
    pub forfeit: Option<String>,
}

/// The first of the programs moves first.
pub fn duel<'a>(dialogue: &'a Dialogue, programs: [Box<dyn Conversation + 'a>; 2]) -> Result<Duel> {
    match dialogue.game {
        GameName::GameOf15 => play::<GameOf15>(dialogue, programs),
        GameName::TicTacToe => play::<TicTacToe>(dialogue, programs),
    }
}

fn play<'a, G: Rules>(
    dialogue: &'a Dialogue,
    [first, second]: [Box<dyn Conversation + 'a>; 2],
) -> Result<Duel> {
    let mut seats = [
        Seat::<G>::new(second, dialogue, Player::Second),
        Seat::new(first, dialogue, Player::First),
    ];
    for seat in &mut seats {
        if let Err(breach) = seat.open()? {
            return Ok(forfeit(seat, &breach));
        }
    }
    loop {
        let [seat, other] = &mut seats;
        let played = seat.oppose(other.moves[other.moves.len() - 1])?;
        // Once the moves have decided the game, what the programs say about it changes nothing.
        match (seat.game.outcome(), played) {
            (Some(outcome), _) => {
                return Ok(Duel {
                    moves: seat.moves.clone(),
                    outcome,
                    forfeit: None,
                });
            }
            (None, Err(breach)) => return Ok(forfeit(seat, &breach)),
            (None, Ok(())) => seats.swap(0, 1),
        }
    }
}

fn forfeit<G>(seat: &Seat<G>, breach: &Breach) -> Duel {
    let what = match breach.ending.as_ref().map(|ending| ending.exit) {
        Some(Exit::Limit(Limit::Time)) => "runs out of time".into(),
        Some(Exit::Limit(limit)) => format!("goes past its limit on {limit:?}").to_lowercase(),
        Some(_) => {
            let errors = breach
                .ending
                .iter()
                .flat_map(|ending| ending.errors.lines());
            let said = errors
                .map(str::trim)
                .find(|line| !line.is_empty())
                .map(|line| format!(" ({})", crate::text::clip(line, 120)));
            format!("crashes{}", said.unwrap_or_default())
        }
        None => breach.what.into(),
    };
    Duel {
        moves: seat.moves.clone(),
        outcome: Outcome::Win(seat.side.other()),
        forfeit: Some(what),
    }
}
