//! From all the breaches in all the games to the few that are mistakes of their own.

use answer_key::games::Outcome;

use super::seat::{Breach, ILLEGAL_MOVE, MISSES_A_WIN, NAMES_NOBODY, Rule};
use super::walk::{Record, Walk};

pub struct Causes<'a> {
    /// One for each broken rule: the shortest game that shows it.
    pub breaches: Vec<(&'a Record, Breach)>,
    pub doubt: Option<&'static str>,
}

/// Whether any game breaks a rule, charged or not.
pub fn breaks(walks: &[Walk], rule: Rule) -> bool {
    walks
        .iter()
        .flat_map(Walk::breaches)
        .any(|(_, breach)| breach.rule == rule)
}

pub fn of<'a>(walks: &'a [Walk], more: impl Iterator<Item = (&'a Record, Breach)>) -> Causes<'a> {
    let all = || {
        walks.iter().flat_map(|walk| {
            walk.breaches()
                .map(move |(record, breach)| (walk, record, breach))
        })
    };
    let misjudges_the_end = breaks(walks, Rule::StopsAtTheEnd);
    // A program that misjudges some endings also misnames their winners, and names the others well.
    let follows = |walk: &Walk, record: &Record, breach: &Breach| {
        let is_right_elsewhere = || {
            let alike = walks
                .iter()
                .filter(|it| it.side == walk.side || record.outcome == Some(Outcome::Draw));
            alike
                .flat_map(|it| &it.games)
                .any(|it| it.outcome == record.outcome && it.breach.is_none())
        };
        breach.rule == Rule::NamesTheWinner
            && ([MISSES_A_WIN, NAMES_NOBODY].contains(&breach.what) || is_right_elsewhere())
    };
    let own = all()
        .filter(|(walk, record, breach)| !(misjudges_the_end && follows(walk, record, breach)));
    let mut breaches: Vec<(&Record, Breach)> = own
        .map(|(_, record, breach)| (record, breach.clone()))
        .chain(more)
        .collect();
    breaches.sort_by_key(|(record, breach)| (breach.rule, breach.unreadable, record.turns.len()));
    breaches.dedup_by_key(|(_, breach)| breach.rule);

    // With another position in mind than the referee's, it breaks every rule that depends on the position.
    let is_lost = misjudges_the_end && all().any(|(.., breach)| breach.what == ILLEGAL_MOVE);
    let doubt = if is_lost && breaks(walks, Rule::RefusesIllegalMoves) {
        breaches.retain(|(_, breach)| {
            ![Rule::RefusesIllegalMoves, Rule::StopsAtTheEnd].contains(&breach.rule)
        });
        Some(
            "It seems to lose track of the position, and what follows from that was counted as one error.",
        )
    } else {
        is_lost.then_some(
            "It may have lost track of the position, and then these errors have one cause.",
        )
    };
    Causes { breaches, doubt }
}
