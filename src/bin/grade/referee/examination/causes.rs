//! From all the broken rules in all the games to the few that are mistakes of their own.
//!
//! A rule is charged once, however many games break it. It is not charged at all when breaking it
//! only follows from another mistake.

use answer_key::games::Outcome;

use super::opponent::Record;
use super::walk::{BrokenGame, Walk, any_game_breaks};
use crate::referee::game::umpire::Breach;
use crate::referee::{GameDoubt, GameRule, Violation};

/// A broken rule that counts as a mistake, with the game that shows it best.
#[derive(Clone)]
pub struct Charge {
    pub breach: Breach,
    pub game: Record,
}

pub struct Causes {
    /// At most one for each rule, in the order of the rules.
    pub charges: Vec<Charge>,
    pub doubts: Vec<GameDoubt>,
}

/// `avoidable_losses` are the games that break the rule to play perfectly.
pub fn find<'a>(walks: &'a [Walk], avoidable_losses: Vec<BrokenGame<'a>>) -> Causes {
    let misjudges_the_end = any_game_breaks(walks, GameRule::StopsAtTheEnd);
    let mut makes_illegal_moves = false;
    let mut charged = avoidable_losses;
    for walk in walks {
        for game in walk.broken_games() {
            makes_illegal_moves |= game.breach.violation == Violation::IllegalMove;
            if !(misjudges_the_end && follows_from_misjudging_the_end(&game, walk, walks)) {
                charged.push(game);
            }
        }
    }
    keep_the_best_game_for_each_rule(&mut charged);

    // A program with another position in mind than the referee's breaks every rule that depends on
    // the position.
    let mut doubts = Vec::new();
    if misjudges_the_end && makes_illegal_moves {
        if any_game_breaks(walks, GameRule::RefusesIllegalMoves) {
            let consequences = [GameRule::RefusesIllegalMoves, GameRule::StopsAtTheEnd];
            charged.retain(|game| !consequences.contains(&game.breach.rule));
            doubts.push(GameDoubt::LostPositionChargedOnce);
        } else {
            doubts.push(GameDoubt::MayHaveLostPosition);
        }
    }
    if charged.iter().any(|game| game.breach.may_be_misread()) {
        doubts.push(GameDoubt::DialogueNotUnderstood);
    }
    let charges = charged.into_iter().map(charge).collect();
    Causes { charges, doubts }
}

/// Whether a wrong result is only a consequence of not seeing that the game was over.
///
/// It is, if the program announces the same outcome correctly in some other game. Its code for
/// announcing results then works, and the fault is in noticing the end.
fn follows_from_misjudging_the_end(game: &BrokenGame, walk: &Walk, walks: &[Walk]) -> bool {
    if game.breach.rule != GameRule::NamesTheWinner {
        return false;
    }
    // These are just what a program says when it has not seen the game end.
    let violation = game.breach.violation;
    if matches!(
        violation,
        Violation::CallsWinADraw | Violation::NoResult | Violation::NamesNobody
    ) {
        return true;
    }
    // A program has one message for a draw, whichever side it plays, so any walk can show that it
    // works. A win by the first player is "I win" on one side and "You win" on the other, so only
    // games in which the program played the same side count.
    let outcome = game.record.outcome();
    let announces_it_correctly =
        |other: &Record| other.outcome() == outcome && other.breach.is_none();
    if outcome == Some(Outcome::Draw) {
        walks
            .iter()
            .flat_map(|walk| &walk.games)
            .any(announces_it_correctly)
    } else {
        walk.games.iter().any(announces_it_correctly)
    }
}

/// The best is one that the referee surely understood, and then the shortest.
fn keep_the_best_game_for_each_rule(games: &mut Vec<BrokenGame>) {
    games.sort_by_key(|game| {
        let length = game.record.transcript.len();
        (game.breach.rule, game.breach.may_be_misread(), length)
    });
    games.dedup_by_key(|game| game.breach.rule);
}

fn charge(game: BrokenGame) -> Charge {
    Charge {
        breach: game.breach,
        game: game.record.clone(),
    }
}
