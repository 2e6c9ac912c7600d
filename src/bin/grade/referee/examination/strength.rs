//! How well a program played the games of a walk.

use answer_key::games::{Outcome, Player};

use super::opponent::Record;
use super::walk::Walk;
use crate::referee::Strength;
use crate::referee::game::position::Position;

pub fn measure(walk: &Walk) -> Strength {
    let finished = walk
        .games
        .iter()
        .filter(|game| game.true_outcome().is_some());
    let won = walk.games.iter().filter(|game| game.was_won_by(walk.side));
    let losses = losses(walk);
    let shortest_loss = losses
        .iter()
        .min_by_key(|game| (game.moves.len(), &game.moves))
        .map(|game| game.moves.clone());
    let as_typed = shortest_loss
        .as_ref()
        .and_then(|moves| as_typed(walk, moves));
    Strength {
        goes_first: walk.side == Player::First,
        coverage: walk.coverage,
        started: walk.games.len(),
        finished: finished.count(),
        won: won.count(),
        lost: losses.len(),
        shortest_loss,
        shortest_loss_as_typed: as_typed,
    }
}

/// `None` where the program numbers its moves as the referee does.
fn as_typed(walk: &Walk, moves: &[u8]) -> Option<Vec<String>> {
    let mut typed = Vec::new();
    for &choice in moves {
        typed.push(walk.typing.lines(choice.into()).join(" "));
    }
    let numbers = Vec::from_iter(moves.iter().map(u8::to_string));
    (typed != numbers).then_some(typed)
}

/// The shortest game that the program lost, though at one of its turns perfect play would have
/// secured a win or a draw.
pub fn shortest_avoidable_loss(walk: &Walk) -> Option<&Record> {
    let mut losses = losses(walk);
    losses.sort_by_key(|game| game.moves.len());
    for game in losses {
        for position in game.positions() {
            if position.turn() == walk.side && !is_lost_for(walk.side, position) {
                return Some(game);
            }
        }
    }
    None
}

fn losses(walk: &Walk) -> Vec<&Record> {
    let opponent = walk.side.other();
    let games = walk.games.iter();
    games.filter(|game| game.was_won_by(opponent)).collect()
}

/// Whether this side loses when both play perfectly from here.
fn is_lost_for(side: Player, mut game: Position) -> bool {
    while let Some(choice) = game.best_move() {
        game = game.play(choice);
    }
    game.outcome() == Some(Outcome::Win(side.other()))
}
