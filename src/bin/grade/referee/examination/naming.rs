//! Settles the endings that could not be read by themselves, by comparing all of a program's games.
//!
//! A sentence that comes with every result names no winner, in any language. One that comes with
//! only one result may well name it, and a person is asked whether it does.

use std::collections::{BTreeMap, BTreeSet};

use super::opponent::Record;
use super::walk::Walk;
use crate::referee::game::umpire::Breach;
use crate::referee::output::endings;
use crate::referee::{GameResult, GameRule, UnreadEnding, Violation};
use crate::text::{clip, regex};

/// A program may choose among several sentences. This many for each result are asked about.
const MOST_FOR_A_RESULT: usize = 3;
const MOST_SENTENCE_BYTES: usize = 200;

/// Marks the games in which nobody is named, and gives the endings to ask about.
pub fn settle(walks: &mut [Walk]) -> Vec<UnreadEnding> {
    let shared = said_of_different_results(walks);
    let mut unread = BTreeSet::new();
    for game in walks.iter_mut().flat_map(|walk| &mut walk.games) {
        let Some((result, sentences)) = ending_of(game) else {
            continue;
        };
        if game.breach.is_some() || game.end.as_ref().is_some_and(|end| end.stated.is_some()) {
            continue;
        }
        let mut own = sentences.clone();
        own.retain(|sentence| !shared.contains(sentence));
        // In "The winner is:", the name may follow in a line that the game has had before.
        let leads_to_a_name =
            |sentence: &String| sentence.ends_with(':') && endings::speaks_of_winning(sentence);
        if own.is_empty() && sentences.iter().any(leads_to_a_name) {
            own = sentences;
        }
        if own.is_empty() {
            game.breach = Some(Breach::new(
                GameRule::NamesTheWinner,
                Violation::NamesNobody,
            ));
        } else if endings::suggested(&own) != Some(result) {
            unread.insert((result, clip(&own.join(" "), MOST_SENTENCE_BYTES)));
        }
    }
    let mut asked: Vec<UnreadEnding> = Vec::new();
    for (result, sentence) in unread {
        if asked
            .iter()
            .filter(|ending| ending.result == result)
            .count()
            < MOST_FOR_A_RESULT
        {
            asked.push(UnreadEnding { result, sentence });
        }
    }
    asked
}

/// The true result, and the sentences without their counts, which differ from game to game.
fn ending_of(game: &Record) -> Option<(GameResult, Vec<String>)> {
    let end = game.end.as_ref()?;
    // A 1 or a 2 may be a player's name.
    let count = regex!(r"\b([3-9]|\d\d+)\b");
    let mut sentences = Vec::new();
    for sentence in &end.sentences {
        sentences.push(count.replace_all(sentence, "N").into_owned());
    }
    Some((GameResult::of(end.outcome, game.side), sentences))
}

/// Only games on one side are compared, since "the first player wins" is true of either result.
fn said_of_different_results(walks: &[Walk]) -> BTreeSet<String> {
    let mut shared = BTreeSet::new();
    for walk in walks {
        let mut results = BTreeMap::new();
        let sound = walk.games.iter().filter(|game| game.breach.is_none());
        for (result, sentences) in sound.filter_map(ending_of) {
            for sentence in sentences {
                if *results.entry(sentence.clone()).or_insert(result) != result {
                    shared.insert(sentence);
                }
            }
        }
    }
    shared
}
