//! Finds which of the numbers that a program prints are the pile, and which is its move.
//!
//! The pile is a number that falls in each round by more than the opponent took. The move is a
//! small number that comes once a round. Several may fit, and only playing shows which is right.

use std::collections::{BTreeMap, BTreeSet};

use super::screen::{Mention, Place, Screen, Slot};

/// A program that plays by other rules than the assignment's may take this many.
const LARGEST_TAKE: i64 = 10;
/// How alike a sentence about one chip has to be to a known one about several.
const ALIKE: f64 = 0.65;

/// One game: the opening, and then each move that was typed, with what came after it.
pub struct Played<'a> {
    pub opening: &'a Screen,
    pub turns: &'a [(i64, Screen)],
}

#[derive(Clone, Default)]
pub struct Numbers {
    pub pile: Vec<Slot>,
    /// The move, or its row with the column next to it.
    pub announced: Option<Announced>,
    /// The slots that are known to be something else.
    others: Vec<Slot>,
}

#[derive(Clone)]
pub struct Announced {
    pub slot: Slot,
    pub behaviour: Behaviour,
}

/// How a small number behaved. Unless it varied by itself, it may only look like a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Behaviour {
    Varies,
    IsConstant,
    RepeatsTheOpponent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Pile,
    Move,
}

/// The last value in a slot after one of the opponent's moves.
struct Sighting {
    game: usize,
    turn: usize,
    value: i64,
}

impl Numbers {
    /// The likeliest first. `echo` gives the first number that is typed for a move.
    pub fn candidates(
        games: &[Played],
        has_pile: bool,
        echo: impl Fn(i64) -> Option<i64>,
    ) -> Vec<Self> {
        let sightings = sightings(games);
        let mut piles = vec![Vec::new()];
        if has_pile {
            piles.splice(..0, possible_piles(games, &sightings));
        }
        let mut announcements = Vec::from_iter(possible_moves(games, &sightings, echo).map(Some));
        announcements.push(None);

        let mut candidates = Vec::new();
        for pile in &piles {
            for announced in &announcements {
                let slot = announced.as_ref().map(|it| &it.slot);
                if slot.is_some_and(|it| pile.contains(it)) {
                    continue;
                }
                // One that only ever held a 1 may be the singular of the pile or the move.
                let others = sightings.iter().filter(|(other, seen)| {
                    let is_chosen = pile.contains(other) || slot == Some(other);
                    !is_chosen && !other.is_drawn() && seen.iter().any(|it| it.value != 1)
                });
                candidates.push(Self {
                    pile: pile.clone(),
                    announced: announced.clone(),
                    others: others.map(|(slot, _)| (*slot).clone()).collect(),
                });
            }
        }
        candidates
    }

    /// The same, with each number of the opening in turn taken for the pile at the start. Those
    /// come first, since a start that fits will be needed in a game that the opponent opens.
    pub fn with_each_start(&self, opening: &Screen) -> Vec<Self> {
        let mut all = Vec::new();
        for mention in opening.mentions() {
            if mention.value > 3 && !mention.slot.is_drawn() && self.role(&mention.slot).is_none() {
                let mut numbers = self.clone();
                numbers.pile.push(mention.slot.clone());
                all.push(numbers);
            }
        }
        all.push(self.clone());
        all
    }

    pub fn role(&self, slot: &Slot) -> Option<Role> {
        if self.pile.contains(slot) {
            return Some(Role::Pile);
        }
        let announced = self.announced.as_ref()?;
        (announced.slot == *slot).then_some(Role::Move)
    }

    /// Like `role`, but it also knows a sentence again in the singular.
    pub fn likely_role(&self, mention: &Mention) -> Option<Role> {
        let slot = &mention.slot;
        if mention.value != 1 || slot.is_drawn() {
            return self.role(slot);
        }
        let announced = self.announced.iter().map(|it| &it.slot);
        let known = self.others.iter().chain(&self.pile).chain(announced);
        let numbers_in = |slot: &Slot| slot.pattern.matches('#').count();
        let fitting =
            known.filter(|it| it.place == slot.place && numbers_in(it) == numbers_in(slot));
        let likeness = |it: &Slot| strsim::normalized_levenshtein(&it.pattern, &slot.pattern);
        let nearest = fitting.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))?;
        self.role(nearest).filter(|_| likeness(nearest) >= ALIKE)
    }
}

fn sightings<'a>(games: &[Played<'a>]) -> BTreeMap<&'a Slot, Vec<Sighting>> {
    let mut all: BTreeMap<&Slot, Vec<Sighting>> = BTreeMap::new();
    for (game, played) in games.iter().enumerate() {
        for (turn, (_, screen)) in played.turns.iter().enumerate() {
            let last = BTreeMap::from_iter(screen.mentions().map(|it| (&it.slot, it.value)));
            for (slot, value) in last {
                all.entry(slot)
                    .or_default()
                    .push(Sighting { game, turn, value });
            }
        }
    }
    all
}

/// Sets of slots that might all show the pile, the largest first.
fn possible_piles(games: &[Played], sightings: &BTreeMap<&Slot, Vec<Sighting>>) -> Vec<Vec<Slot>> {
    let falling = sightings.iter().filter(|(_, seen)| falls(games, seen));
    let falling = Vec::from_iter(falling.map(|(slot, _)| (*slot).clone()));
    let mut written = falling.clone();
    written.retain(|slot| !slot.is_drawn());
    let mut piles = vec![falling.clone(), written];
    piles.extend(falling.into_iter().map(|slot| vec![slot]));
    piles.retain(|pile| !pile.is_empty());
    piles.dedup();
    piles
}

/// Two times in five are enough, since the program may have a bug, or may start another game.
fn falls(games: &[Played], seen: &[Sighting]) -> bool {
    let (mut pairs, mut fitting) = (0, 0);
    for pair in seen.windows(2).filter(|it| it[0].game == it[1].game) {
        let turns = &games[pair[0].game].turns[pair[0].turn + 1..=pair[1].turn];
        let rounds = turns.len() as i64;
        let by_opponent: i64 = turns.iter().map(|(choice, _)| choice).sum();
        let by_program = pair[0].value - pair[1].value - by_opponent;
        pairs += 1;
        fitting += usize::from((rounds..=rounds * LARGEST_TAKE).contains(&by_program));
    }
    fitting >= 2 && 5 * fitting >= 2 * pairs
}

fn possible_moves(
    games: &[Played],
    sightings: &BTreeMap<&Slot, Vec<Sighting>>,
    echo: impl Fn(i64) -> Option<i64>,
) -> impl Iterator<Item = Announced> {
    let values = |slot: &Slot| {
        let seen = sightings.get(slot).into_iter().flatten();
        BTreeSet::from_iter(seen.map(|it| it.value))
    };
    let mut found = Vec::new();
    for (&slot, seen) in sightings {
        let small = seen
            .iter()
            .filter(|it| (0..=LARGEST_TAKE).contains(&it.value));
        let in_games = BTreeSet::from_iter(seen.iter().map(|it| it.game));
        if slot.is_drawn() || in_games.len() < 2 || small.count() < seen.len() {
            continue;
        }
        let turn_of = |it: &Sighting| &games[it.game].turns[it.turn];
        let behaviour = if seen.iter().all(|it| Some(it.value) == echo(turn_of(it).0)) {
            Behaviour::RepeatsTheOpponent
        } else if values(slot).len() == 1 {
            Behaviour::IsConstant
        } else {
            Behaviour::Varies
        };
        // As in "take 1 to 3", which says what the opponent may do.
        let screen = &turn_of(&seen[0]).1;
        let is_asked = screen
            .question()
            .iter()
            .any(|it| it.pattern == slot.pattern);
        // In "1 to 3", each number stands beside another that never changes either.
        let is_in_a_range = (0..slot.pattern.matches('#').count()).any(|index| {
            let (pattern, place) = (slot.pattern.clone(), Place::Number(index));
            let beside = values(&Slot { pattern, place });
            place != slot.place && beside.len() == 1 && behaviour != Behaviour::Varies
        });
        if is_in_a_range || (is_asked && behaviour == Behaviour::IsConstant) {
            continue;
        }
        // The opponent's move is repeated before the program's own is announced.
        let order = screen.mentions().position(|it| it.slot == *slot);
        let slot = slot.clone();
        found.push((std::cmp::Reverse(order), Announced { slot, behaviour }));
    }
    found.sort_by_key(|(order, announced)| (announced.behaviour, *order));
    found.into_iter().map(|(_, announced)| announced)
}
