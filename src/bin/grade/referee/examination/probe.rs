//! Finds out whether a program refuses illegal moves, and whether it stops when its input ends.
//!
//! A probe is a game that was played before, played again with one piece of mischief in it. Each
//! kind gets one probe, and the probing of a rule stops at the first that goes wrong.

use anyhow::Result;

use super::opponent::{Mischief, Opponent, Record};
use crate::referee::game::position::{Illegal, MOVES_IN_A_ROUND};
use crate::referee::game::umpire::Breach;
use crate::referee::{EndOfInput, GameRule, Violation};

/// A program that plays at random may not give the same chance again.
const MOST_TRIES: usize = 12;

/// Probes the program in some of the `games` that it has played.
pub fn probe(opponent: &mut Opponent, games: &[Record], is_random: bool) -> Result<Vec<Record>> {
    let mut for_each_rule = vec![Illegal::ALL.map(Mischief::Types).to_vec()];
    if opponent.side.dialogue.settings.end_of_input != EndOfInput::Anything {
        for_each_rule.push(vec![
            Mischief::EndsInputInTheGame,
            Mischief::EndsInputAfterTheGame,
        ]);
    }
    let mut probes = Vec::new();
    for kinds in for_each_rule {
        for mischief in kinds {
            let Some(probe) = probe_once(opponent, games, mischief, is_random)? else {
                continue;
            };
            let went_wrong = probe.breach.is_some();
            probes.push(probe);
            if went_wrong {
                break;
            }
        }
    }
    Ok(probes)
}

/// `None` when no game gives a chance for this mischief.
fn probe_once(
    opponent: &mut Opponent,
    games: &[Record],
    mischief: Mischief,
    is_random: bool,
) -> Result<Option<Record>> {
    let mut suitable = Vec::from_iter(games.iter().filter(|game| gives_a_chance(game, mischief)));
    suitable.sort_by_key(|game| game.breach.is_some());
    let tries = if is_random { MOST_TRIES } else { 1 };
    for original in suitable.into_iter().cycle().take(tries) {
        let mut probe = opponent.replay(original, Some(mischief))?;
        if probe.mischief.is_some() {
            // A program that plays at random cannot be made to play the same game.
            let is_to_blame = if is_random {
                games.iter().all(|game| game.breach.is_none())
            } else {
                went_well_before(original, &probe)
            };
            blame_or_clear_the_mischief(&mut probe, is_to_blame);
            return Ok(Some(probe));
        }
    }
    Ok(None)
}

fn gives_a_chance(game: &Record, mischief: Mischief) -> bool {
    let positions = game.positions().into_iter();
    let mut turns = positions.filter(|position| position.turn() != game.side);
    match mischief {
        Mischief::Types(kind) => turns.any(|position| position.illegal_move(kind).is_some()),
        Mischief::EndsInputInTheGame => turns.next().is_some(),
        Mischief::EndsInputAfterTheGame => game.end.is_some() && game.breach.is_none(),
    }
}

/// Settles a probe that broke some other rule than the one that it tests.
///
/// An illegal move is to blame only if the game went well without it. Otherwise the probe shows
/// nothing, and its breach is dropped.
fn blame_or_clear_the_mischief(probe: &mut Record, is_to_blame: bool) {
    let tested = [GameRule::RefusesIllegalMoves, GameRule::StopsAtEndOfInput];
    let other_breach = probe
        .breach
        .take_if(|breach| !tested.contains(&breach.rule));
    if other_breach.is_some() && is_to_blame {
        probe.breach = Some(Breach::new(
            GameRule::RefusesIllegalMoves,
            Violation::IllegalMoveChangesGame,
        ));
    }
}

/// Whether the original game went well, at least until well past the point where the probe failed.
fn went_well_before(original: &Record, probe: &Record) -> bool {
    // If both games went wrong within a round of each other, one fault may be behind both.
    let went_a_round_further = original.moves.len() > probe.moves.len() + MOVES_IN_A_ROUND;
    original.breach.is_none() || (went_a_round_further && original.moves.starts_with(&probe.moves))
}
