//! Learns a program's dialogue from its rehearsals. It tries each way of reading them, and keeps the
//! one by which the games were most nearly legal.

use super::fit::{Learned, assess, follow};
use super::rehearsal::Rehearsal;
use crate::referee::PileRules;
use crate::referee::game::dialogue::Dialogue;
use crate::referee::output::board::Layout;
use crate::referee::output::numbers::Numbers;
use crate::referee::output::screen::Screen;

const LARGEST_OTHER_PILE: u8 = 60;

/// The best way to read some rehearsals, which were played with this dialogue.
pub fn learn<'a>(played_with: &Dialogue<'a>, rehearsals: &[Rehearsal]) -> Learned<'a> {
    let blank = with_first_prompts(played_with, rehearsals);
    let mut best = best_of(readers(&blank, rehearsals), rehearsals);
    if let Some(other) = with_another_pile(&blank, &best, rehearsals) {
        best = other;
    }
    // Whatever it says in a game that goes on is no ending, and whatever it then asks for is a move.
    for rehearsal in rehearsals {
        let going_on = follow(&best.dialogue, rehearsal).turns_going_on;
        for turn in &rehearsal.turns[..going_on] {
            best.dialogue.prompts.insert(turn.reply.prompt());
            best.dialogue.add_chatter(&turn.reply);
        }
    }
    best
}

/// The dialogue with what holds however the moves are read, since no game ends in its first turn.
fn with_first_prompts<'a>(played_with: &Dialogue<'a>, rehearsals: &[Rehearsal]) -> Dialogue<'a> {
    let mut dialogue = played_with.clone();
    dialogue.halfway = rehearsals.iter().find_map(|game| game.halfway.clone());
    for rehearsal in rehearsals {
        if let [first, _, ..] = &rehearsal.turns[..] {
            dialogue.prompts.insert(rehearsal.opening.last.prompt());
            dialogue.prompts.insert(first.reply.prompt());
            dialogue.add_chatter(&rehearsal.opening.whole);
        }
    }
    dialogue
}

/// The dialogue with each way of reading a move, the likeliest first: from a board, and then from
/// the numbers in its sentences.
fn readers<'a>(blank: &Dialogue<'a>, rehearsals: &[Rehearsal]) -> Vec<Dialogue<'a>> {
    let has_pile = blank.rules.is_some();
    let is_given = blank.settings.reads_moves();
    if is_given && !has_pile {
        return vec![blank.clone()];
    }
    let games = Vec::from_iter(rehearsals.iter().map(|rehearsal| &rehearsal.turns[..]));
    let mut readers = Vec::new();
    if !has_pile {
        for layout in Layout::candidates(&games) {
            readers.push(Dialogue {
                layout: Some(layout),
                ..blank.clone()
            });
        }
    }
    let first_number_typed = |choice: i64| {
        let typed = Screen::new(&blank.typing.lines(choice)[0], None);
        typed.sentences.first()?.numbers().first().copied()
    };
    for numbers in Numbers::candidates(&games, has_pile, first_number_typed) {
        // The assignment's pattern gives the move, so only the pile is left to find.
        if is_given && numbers.announced.is_some() {
            continue;
        }
        let variants = match blank.rules {
            Some(PileRules { pile: None, .. }) => {
                numbers.with_each_start(&rehearsals[0].opening.whole)
            }
            _ => vec![numbers],
        };
        for numbers in variants {
            readers.push(Dialogue {
                numbers,
                ..blank.clone()
            });
        }
    }
    readers
}

/// Of those that fit equally well, the first.
fn best_of<'a>(readers: Vec<Dialogue<'a>>, rehearsals: &[Rehearsal]) -> Learned<'a> {
    let mut best: Option<Learned> = None;
    for dialogue in readers {
        let learned = assess(dialogue, rehearsals);
        if best.as_ref().is_none_or(|best| learned.fit > best.fit) {
            best = Some(learned);
        }
    }
    best.expect("reading no numbers at all is always a candidate")
}

/// The program may start with another pile than the assignment's, such as 21. It takes more to show
/// that: every game has to be followed, and either show the pile or end just in time.
fn with_another_pile<'a>(
    blank: &Dialogue<'a>,
    best: &Learned,
    rehearsals: &[Rehearsal],
) -> Option<Learned<'a>> {
    let rules = blank.rules?;
    let asked_for = rules.pile?;
    // A pile that is shown and fits is the right one, however the games end.
    let is_settled = best.fit.ended_in_time == rehearsals.len()
        || (best.fit.is_convincing && best.dialogue.numbers.shows_the_pile());
    if is_settled || !rehearsals.iter().all(Rehearsal::asks_again) {
        return None;
    }
    let with_pile = |dialogue: &Dialogue<'a>, pile| Dialogue {
        rules: Some(PileRules { pile, ..rules }),
        ..dialogue.clone()
    };
    // What the opening shows is the better evidence, so it comes first and wins a tie.
    let mut candidates = readers(&with_pile(blank, None), rehearsals);
    for reader in readers(blank, rehearsals) {
        // An end that comes too early may be a bug, so a smaller pile has to be shown.
        let smallest = if reader.numbers.shows_the_pile() {
            rules.smallest_pile()
        } else {
            asked_for + 1
        };
        for pile in smallest..=LARGEST_OTHER_PILE {
            candidates.push(with_pile(&reader, Some(pile)));
        }
    }
    let mut other = best_of(candidates, rehearsals);

    // A pile that is the same in every game is a rule of the program's, and is reported as one.
    let mut piles = Vec::new();
    for rehearsal in rehearsals {
        let chips = follow(&other.dialogue, rehearsal).chips_at_start;
        piles.push(chips.and_then(|chips| u8::try_from(chips).ok()));
    }
    piles.dedup();
    if let [pile] = piles[..] {
        other.dialogue = with_pile(&other.dialogue, pile);
    }
    let is_sure = other.fit.games_followed == rehearsals.len()
        && (other.dialogue.numbers.shows_the_pile() || other.fit.ended_in_time == rehearsals.len());
    (is_sure && other.fit > best.fit).then_some(other)
}

/// Learns from any text, as if each of its paragraphs were a turn.
#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz(settings: &crate::referee::RefereeSettings, text: &str) {
    use super::rehearsal::moves_to_type;
    use crate::referee::game::dialogue::Opening;
    use crate::referee::output::questions::Question;
    use crate::referee::output::screen::Exchange;

    const GAMES: usize = 2;
    const TURNS: usize = 4;

    let dialogue = Dialogue::new(settings, Vec::new());
    let mut screens = text.split("\n\n").map(|turn| Screen::new(turn, None));
    let mut rehearsals = Vec::new();
    for number in 0..GAMES {
        let last = screens.next().unwrap_or_default();
        Question::read(&last, dialogue.rules);
        let whole = last.clone();
        let mut rehearsal = Rehearsal::new(Opening { whole, last });
        let moves = moves_to_type(dialogue.rules, number);
        for (choice, reply) in moves.into_iter().take(TURNS).zip(&mut screens) {
            rehearsal.turns.push(Exchange { choice, reply });
        }
        rehearsals.push(rehearsal);
    }
    assert!(learn(&dialogue, &rehearsals).fit.games_followed <= rehearsals.len());
}
