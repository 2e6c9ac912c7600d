//! How well a program plays.

use answer_key::games::{Outcome, Player};

use super::rules::Rules;
use super::walk::{Coverage, Record, Walk};
use crate::text::count;

/// One sentence about one side.
pub fn describe(walk: &Walk) -> String {
    let order = if walk.side == Player::First {
        "first"
    } else {
        "second"
    };
    let finished: Vec<&Record> = walk
        .games
        .iter()
        .filter(|game| game.outcome.is_some())
        .collect();
    let lost = |game: &&&Record| game.outcome == Some(Outcome::Win(walk.side.other()));
    let is_whole = walk.coverage == Coverage::EveryLine && finished.len() == walk.games.len();
    let scope = match walk.coverage {
        _ if is_whole => format!("all {} of play", count(finished.len(), "line")),
        Coverage::Random => format!(
            "a sample of {}, since it plays at random",
            count(finished.len(), "game")
        ),
        Coverage::EveryLine => format!("the {} that it finished", count(finished.len(), "game")),
        Coverage::CutShort => {
            format!(
                "a sample of {}, since it is too slow for them all",
                count(finished.len(), "game")
            )
        }
    };
    let always_wins = finished
        .iter()
        .all(|game| game.outcome == Some(Outcome::Win(walk.side)));
    match finished
        .iter()
        .filter(lost)
        .min_by_key(|game| (game.moves.len(), &game.moves))
    {
        _ if finished.is_empty() => format!("Playing {order}, it finished no game."),
        Some(shortest) => format!(
            "Playing {order}, it loses {} of {scope}. The shortest: {}.",
            finished.iter().filter(lost).count(),
            narrate(&shortest.moves, walk.side)
        ),
        None if is_whole && always_wins => format!("Playing {order}, it always wins ({scope})."),
        None if is_whole => format!("Playing {order}, it never loses ({scope})."),
        None => format!("Playing {order}, it was not beaten in {scope}."),
    }
}

fn narrate(moves: &[u8], side: Player) -> String {
    let who = |ply: usize| {
        if ply.is_multiple_of(2) == (side == Player::First) {
            "program"
        } else {
            "opponent"
        }
    };
    moves
        .iter()
        .enumerate()
        .map(|(ply, choice)| format!("{} {choice}", who(ply)))
        .collect::<Vec<String>>()
        .join(", ")
}

/// The shortest game that ends worse for the program than perfect play would have secured. In a game
/// that can be drawn that means a loss; in one that cannot, a loss from a position that was won.
pub fn weakest<G: Rules>(walk: &Walk) -> Option<&Record> {
    let lost_by_force = |mut game: G| {
        while let Some(next) = game.best_move().and_then(|choice| game.play(choice)) {
            game = next;
        }
        game.outcome() == Some(Outcome::Win(walk.side.other()))
    };
    let was_avoidable = |record: &&Record| {
        let positions = record.moves.iter().scan(G::default(), |game, &choice| {
            Some(std::mem::replace(game, game.play(choice)?))
        });
        positions
            .filter(|game| game.turn() == walk.side)
            .any(|game| !lost_by_force(game))
    };
    let mut lost: Vec<&Record> = walk
        .games
        .iter()
        .filter(|it| it.outcome == Some(Outcome::Win(walk.side.other())))
        .collect();
    lost.sort_by_key(|record| record.moves.len());
    lost.into_iter().find(was_avoidable)
}
