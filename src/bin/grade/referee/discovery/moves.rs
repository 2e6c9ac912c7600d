//! Finds how a move is typed, by rehearsing with each way until one gives games that can be followed.

use anyhow::Result;

use super::fit::Learned;
use super::learning::learn;
use super::rehearsal::{self, Rehearsal, rehearse};
use super::{Explorer, Route};
use crate::referee::PileRules;
use crate::referee::game::dialogue::{Dialogue, Step};
use crate::referee::game::typing::Typing;

/// A way of typing is given up when this many rehearsals show no promise.
const MOST_REHEARSALS_IN_VAIN: usize = 2;

impl<'a> Explorer<'_, 'a> {
    /// Takes what comes after these steps for a game, and tries each way of typing a move.
    pub(super) fn try_to_play(&mut self, setup: &[Step]) -> Result<Option<Route<'a>>> {
        let is_given = self.settings.gives_whole_dialogue();
        let mut best: Option<Route> = None;
        for typing in self.typings.clone() {
            let is_settled = best.as_ref().is_some_and(|best| rules_out(best, &typing));
            if is_settled || (self.is_spent() && !is_given) {
                break;
            }
            let Some(route) = self.try_typing(setup, typing)? else {
                continue;
            };
            let fit = route.learned.fit;
            if best.as_ref().is_none_or(|best| fit > best.learned.fit) {
                best = Some(route);
            }
        }
        // It types its moves in the same way on the other side.
        if let Some(route) = &best {
            self.typings = vec![route.learned.dialogue.typing.clone()];
        }
        Ok(best)
    }

    fn try_typing(&mut self, setup: &[Step], typing: Typing) -> Result<Option<Route<'a>>> {
        let mut dialogue = Dialogue::new(self.settings, setup.to_vec());
        dialogue.typing = typing;
        let mut rehearsals = self.rehearsals(&dialogue)?;
        self.notes.add_rehearsals(&dialogue.typing, &rehearsals);
        let learned = match self.with_offered_take(&dialogue, &rehearsals[0])? {
            Some(learned) => learned,
            None => learn(&dialogue, &rehearsals),
        };
        // The first question may have been another, which happened to take a number.
        let is_a_game = rehearsals.iter().any(Rehearsal::asks_again)
            || learned.fit.games_followed == rehearsals.len();
        let is_sure = rehearsals.iter().all(Rehearsal::asks_again);
        let promising = rehearsals.iter().position(Rehearsal::is_promising);
        let rehearsal = rehearsals.swap_remove(promising.unwrap_or(0));
        if self.settings.gives_whole_dialogue() || (learned.fit.is_convincing && is_a_game) {
            return Ok(Some(Route {
                learned,
                questions: Vec::new(),
                rehearsal,
                is_sure,
            }));
        }
        self.notes.add_failure(learned.fit, rehearsal);
        Ok(None)
    }

    /// There is always at least one.
    fn rehearsals(&mut self, dialogue: &Dialogue) -> Result<Vec<Rehearsal>> {
        let mut rehearsals: Vec<Rehearsal> = Vec::new();
        for number in 0..rehearsal::how_many(dialogue) {
            let has_promise = rehearsals.iter().any(Rehearsal::is_promising);
            let timeouts = rehearsals.iter().filter(|game| game.timed_out()).count();
            // A program that takes the moves may still hang in one game, by a mistake of its own.
            let allowed_timeouts = if has_promise { 1 } else { 0 };
            if timeouts > allowed_timeouts || (number >= MOST_REHEARSALS_IN_VAIN && !has_promise) {
                break;
            }
            let rehearsal = rehearse(self.launcher, dialogue, number)?;
            self.starts += 1;
            self.seconds += rehearsal.seconds;
            self.timeouts += usize::from(rehearsal.timed_out());
            rehearsals.push(rehearsal);
        }
        Ok(rehearsals)
    }

    /// A prompt such as "take 1 to 4" may show that the program has another largest take. That is
    /// believed only if every rehearsal by that rule can be followed.
    fn with_offered_take(
        &mut self,
        dialogue: &Dialogue<'a>,
        first: &Rehearsal,
    ) -> Result<Option<Learned<'a>>> {
        let offered = largest_take(&first.opening.last.offered_numbers());
        let (Some(rules), Some(most)) = (dialogue.rules, offered) else {
            return Ok(None);
        };
        if most == rules.most || !first.asks_again() {
            return Ok(None);
        }
        let mut other = dialogue.clone();
        other.rules = Some(PileRules { most, ..rules });
        let rehearsals = self.rehearsals(&other)?;
        let learned = learn(&other, &rehearsals);
        let is_sure = learned.fit.is_convincing && learned.fit.games_followed == rehearsals.len();
        Ok(is_sure.then_some(learned))
    }
}

/// Whether a route that works makes it needless to try this way of typing, and those after it.
///
/// Without a board, a game may seem to go well though every square is off by one. So the same form
/// is then tried with its other numbering.
fn rules_out(route: &Route, typing: &Typing) -> bool {
    let dialogue = &route.learned.dialogue;
    dialogue.layout.is_some() || !typing.has_form_of(&dialogue.typing)
}

/// It is 4 for a prompt that offers `1-4`, or `1, 2, 3 or 4`.
fn largest_take(offered: &[i64]) -> Option<u8> {
    let &[1, ref between @ .., last] = offered else {
        return None;
    };
    let most = u8::try_from(last).ok()?;
    let is_a_range = between.is_empty() || offered.iter().copied().eq(1..=last);
    (is_a_range && PileRules::LARGEST_TAKES.contains(&most)).then_some(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_range_from_one_gives_a_largest_take() {
        assert_eq!(largest_take(&[1, 4]), Some(4));
        assert_eq!(largest_take(&[1, 2, 3]), Some(3));
        for offered in [&[1][..], &[2, 4], &[1, 3, 5], &[1, 100]] {
            assert_eq!(largest_take(offered), None, "{offered:?}");
        }
    }
}
