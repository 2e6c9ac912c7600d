//! Finds which of the numbers that a program prints are the pile, and which is its move.
//!
//! The pile is a number that falls in each round by more than the opponent took. The move is a
//! small number that comes once a round. Several may fit, and only playing shows which is right.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::screen::{Exchange, Mention, Place, Screen, Slot};
use crate::referee::PileRules;

/// A program that plays by other rules than the assignment's may take this many.
const LARGEST_TAKE: i64 = *PileRules::LARGEST_TAKES.end() as i64;
/// How alike a sentence about one chip has to be to a known one about several.
const ALIKE: f64 = 0.65;
/// A pile has to fall as it should this often, and in this share of its changes. The share is low,
/// since the program may have a bug, or may start another game.
const LEAST_FALLS: usize = 2;
const LEAST_PERCENT_OF_FALLS: usize = 40;
/// A sentence that comes in fewer games than this is not how the program says its move.
const LEAST_GAMES_WITH_A_MOVE: usize = 2;

/// What the numbers in one program's sentences mean.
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

/// For each slot, its values in the order of the games and their turns.
type Sightings<'a> = BTreeMap<&'a Slot, Vec<Sighting>>;

impl Numbers {
    /// Each possible pile with each possible move, the likeliest first. The last has neither.
    /// `echo` gives the first number that is typed for a move.
    pub fn candidates(
        games: &[&[Exchange]],
        has_pile: bool,
        echo: impl Fn(i64) -> Option<i64>,
    ) -> Vec<Self> {
        let sightings = sightings(games);
        let mut piles = Vec::new();
        if has_pile {
            piles = possible_piles(games, &sightings);
        }
        piles.push(Vec::new());
        let moves = possible_moves(games, &sightings, echo);

        let mut candidates = Vec::new();
        for pile in &piles {
            for announced in &moves {
                if !pile.contains(&announced.slot) {
                    candidates.push(Self::new(pile, Some(announced), &sightings));
                }
            }
            candidates.push(Self::new(pile, None, &sightings));
        }
        candidates
    }

    fn new(pile: &[Slot], announced: Option<&Announced>, sightings: &Sightings) -> Self {
        let mut numbers = Self {
            pile: pile.to_vec(),
            announced: announced.cloned(),
            others: Vec::new(),
        };
        for (&slot, seen) in sightings {
            // One that only ever held a 1 may be the singular of the pile or the move.
            let may_be_a_singular = seen.iter().all(|sighting| sighting.value == 1);
            if numbers.role(slot).is_none() && !slot.is_drawn() && !may_be_a_singular {
                numbers.others.push(slot.clone());
            }
        }
        numbers
    }

    pub fn shows_the_pile(&self) -> bool {
        !self.pile.is_empty()
    }

    /// The same, with each number of the opening in turn taken for the pile at the start, as in
    /// `We begin with 21 sticks`. Those come first, since a start that fits will be needed in a game
    /// that the opponent opens.
    pub fn with_each_start(&self, opening: &Screen) -> Vec<Self> {
        let mut all = Vec::new();
        for Mention { slot, value } in opening.mentions() {
            let is_more_than_a_take = *value > PileRules::GAME_OF_15.most.into();
            if is_more_than_a_take && !slot.is_drawn() && self.role(slot).is_none() {
                let mut numbers = self.clone();
                numbers.pile.push(slot.clone());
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

    /// Like `role`, but it also knows `Queda 1 ficha` for the singular of `Quedan 5 fichas`.
    pub fn likely_role(&self, mention: &Mention) -> Option<Role> {
        let slot = &mention.slot;
        if mention.value != 1 || slot.is_drawn() {
            return self.role(slot);
        }
        let announced = self.announced.iter().map(|announced| &announced.slot);
        let mut role = None;
        let mut best_likeness = ALIKE;
        for known in self.others.iter().chain(&self.pile).chain(announced) {
            let has_same_shape = known.place == slot.place
                && known.numbers_in_sentence() == slot.numbers_in_sentence();
            if !has_same_shape {
                continue;
            }
            let likeness = strsim::normalized_levenshtein(&known.pattern, &slot.pattern);
            if likeness >= best_likeness {
                best_likeness = likeness;
                role = self.role(known);
            }
        }
        role
    }
}

fn sightings<'a>(games: &[&'a [Exchange]]) -> Sightings<'a> {
    let mut all = Sightings::new();
    for (game, turns) in games.iter().enumerate() {
        for (turn, exchange) in turns.iter().enumerate() {
            let mut last_values = BTreeMap::new();
            for mention in exchange.reply.mentions() {
                last_values.insert(&mention.slot, mention.value);
            }
            for (slot, value) in last_values {
                let sighting = Sighting { game, turn, value };
                all.entry(slot).or_default().push(sighting);
            }
        }
    }
    all
}

/// Sets of slots that might all show the pile: all that fall, those of them that are written and not
/// drawn, and then each by itself.
fn possible_piles(games: &[&[Exchange]], sightings: &Sightings) -> Vec<Vec<Slot>> {
    let mut falling = Vec::new();
    for (&slot, seen) in sightings {
        if falls_like_a_pile(games, seen) {
            falling.push(slot.clone());
        }
    }
    let mut written = falling.clone();
    written.retain(|slot| !slot.is_drawn());
    let mut piles = vec![falling.clone(), written];
    piles.extend(falling.into_iter().map(|slot| vec![slot]));
    piles.retain(|pile| !pile.is_empty());
    piles.dedup();
    piles
}

/// From 12 to 9, after the opponent took 1, leaves 2 for the program. That is a fall that fits.
fn falls_like_a_pile(games: &[&[Exchange]], seen: &[Sighting]) -> bool {
    let (mut changes, mut falls) = (0, 0);
    for (earlier, later) in seen.iter().zip(&seen[1..]) {
        if earlier.game != later.game {
            continue;
        }
        let between = &games[earlier.game][earlier.turn + 1..=later.turn];
        let rounds = between.len() as i64;
        let by_opponent: i64 = between.iter().map(|exchange| exchange.choice).sum();
        let by_program = earlier.value - later.value - by_opponent;
        changes += 1;
        falls += usize::from((rounds..=rounds * LARGEST_TAKE).contains(&by_program));
    }
    falls >= LEAST_FALLS && 100 * falls >= LEAST_PERCENT_OF_FALLS * changes
}

/// The slots in which the program may say its move, the likeliest first.
fn possible_moves(
    games: &[&[Exchange]],
    sightings: &Sightings,
    echo: impl Fn(i64) -> Option<i64>,
) -> Vec<Announced> {
    let exchange_of = |sighting: &Sighting| &games[sighting.game][sighting.turn];
    let is_an_echo =
        |sighting: &Sighting| echo(exchange_of(sighting).choice) == Some(sighting.value);
    let mut found = Vec::new();
    for (&slot, seen) in sightings {
        let is_small = |sighting: &Sighting| (0..=LARGEST_TAKE).contains(&sighting.value);
        let in_games = BTreeSet::from_iter(seen.iter().map(|sighting| sighting.game));
        if slot.is_drawn() || in_games.len() < LEAST_GAMES_WITH_A_MOVE || !seen.iter().all(is_small)
        {
            continue;
        }
        let behaviour = if seen.iter().all(is_an_echo) {
            Behaviour::RepeatsTheOpponent
        } else if is_constant(seen) {
            Behaviour::IsConstant
        } else {
            Behaviour::Varies
        };
        // As in "take 1 to 3", which says what the opponent may do.
        let screen = &exchange_of(&seen[0]).reply;
        let mut question = screen.question().iter();
        let is_asked = question.any(|sentence| sentence.pattern == slot.pattern);
        let is_a_rule = (behaviour != Behaviour::Varies && is_beside_a_constant(slot, sightings))
            || (behaviour == Behaviour::IsConstant && is_asked);
        if !is_a_rule {
            let order = screen.mentions().position(|mention| mention.slot == *slot);
            let slot = slot.clone();
            found.push((order, Announced { slot, behaviour }));
        }
    }
    // The later in a reply the likelier, since the opponent's move is repeated before the program's.
    found.sort_by_key(|(order, announced)| (announced.behaviour, Reverse(*order)));
    found.into_iter().map(|(_, announced)| announced).collect()
}

fn is_constant(seen: &[Sighting]) -> bool {
    seen.iter().all(|sighting| sighting.value == seen[0].value)
}

/// Whether another number in its sentence never changes, as in "1 to 3".
fn is_beside_a_constant(slot: &Slot, sightings: &Sightings) -> bool {
    for index in 0..slot.numbers_in_sentence() {
        let other = Slot {
            pattern: slot.pattern.clone(),
            place: Place::Number(index),
        };
        if other != *slot && sightings.get(&other).is_some_and(|seen| is_constant(seen)) {
            return true;
        }
    }
    false
}
