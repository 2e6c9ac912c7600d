//! Finds out whether a program refuses illegal moves.
//!
//! A probe is a game that was played before, played again with one illegal move typed in. Each kind
//! of illegal move gets one probe, and the probing stops at the first that goes wrong.

use answer_key::games::Player;
use anyhow::Result;

use super::opponent::{IllegalMove, Opponent, Record};
use super::position::Position;
use super::seat::Breach;
use crate::model::{Coverage, GameRule, Violation};

/// One by each player.
const MOVES_IN_A_ROUND: usize = 2;

#[derive(PartialEq)]
enum Kind {
    /// Any square that this player has taken.
    TakenSquare(Player),
    OutOfRange(i64),
}

struct Plan<'a> {
    game: &'a Record,
    illegal: IllegalMove,
}

/// Probes the program in some of the `games` that it has played.
pub fn probe<G: Position>(
    opponent: &mut Opponent,
    games: &[Record],
    coverage: Coverage,
) -> Result<Vec<Record>> {
    let mut probes = Vec::new();
    for plan in plans::<G>(games, opponent.program_side) {
        let mut probe = opponent.replay::<G>(plan.game, Some(plan.illegal))?;
        blame_or_clear_the_illegal_move(&mut probe, plan.game, coverage);
        let went_wrong = probe.breach.is_some();
        probes.push(probe);
        if went_wrong {
            break;
        }
    }
    Ok(probes)
}

/// Settles a probe that broke some other rule than the one to refuse illegal moves.
///
/// The illegal move is to blame only if the same game went well without it. Otherwise the probe
/// shows nothing, and its breach is dropped.
fn blame_or_clear_the_illegal_move(probe: &mut Record, original: &Record, coverage: Coverage) {
    let Some(breach) = &probe.breach else {
        return;
    };
    if breach.rule == GameRule::RefusesIllegalMoves {
        return;
    }
    // A program that plays at random cannot be made to play the same game.
    if coverage != Coverage::RandomSample && went_well_before(original, probe) {
        probe.breach = Some(Breach::new(
            GameRule::RefusesIllegalMoves,
            Violation::IllegalMoveChangesGame,
        ));
    } else {
        probe.breach = None;
    }
}

/// The first chance to try each kind of illegal move, in a game that went well if there is one.
fn plans<G: Position>(games: &[Record], program_side: Player) -> Vec<Plan<'_>> {
    let mut games: Vec<&Record> = games.iter().collect();
    games.sort_by_key(|game| game.breach.is_some());

    let mut plans = Vec::new();
    let mut planned_kinds = Vec::new();
    for game in games {
        for (after_moves, position) in game.positions::<G>().iter().enumerate() {
            if position.turn() == program_side {
                continue;
            }
            for choice in position.illegal_moves() {
                let kind = match position.taken_by(choice) {
                    Some(player) => Kind::TakenSquare(player),
                    None => Kind::OutOfRange(choice),
                };
                if !planned_kinds.contains(&kind) {
                    planned_kinds.push(kind);
                    let illegal = IllegalMove {
                        after_moves,
                        choice,
                    };
                    plans.push(Plan { game, illegal });
                }
            }
        }
    }
    plans
}

/// Whether the original game had the probe's moves, and got well past the point where it failed.
fn went_well_before(original: &Record, probe: &Record) -> bool {
    // If both games went wrong within a round of each other, one fault may be behind both.
    let went_a_round_further = original.moves.len() > probe.moves.len() + MOVES_IN_A_ROUND;
    original.moves.starts_with(&probe.moves) && (original.breach.is_none() || went_a_round_further)
}
