//! Learns a program's dialogue from a few games that are played blind.
//!
//! In a rehearsal the referee types a fixed list of moves, and only writes down what comes back. It
//! then tries each way of reading that, and keeps the one by which the games were most nearly legal.
//! No move in a rehearsal is held against a program, since the referee may have guessed wrongly.

use answer_key::games::Player;
use anyhow::Result;

use super::board::Layout;
use super::dialogue::{Dialogue, Opening};
use super::numbers::{Behaviour, Numbers, Played};
use super::questions::Question;
use super::screen::{Screen, is_same_prompt};
use super::talk::{Launcher, Talk};
use super::umpire::Umpire;
use super::{GameRule, PileRules, Violation};
use crate::execute::{Ending, Exit, Limit};
use crate::model::Turn;

/// Each begins on an edge, which a program seldom takes, and together they tell the orientations of
/// a board apart. A square that turns out to be taken is refused, and the next one is typed.
const SQUARES: [[i64; 9]; 5] = [
    [8, 3, 4, 1, 9, 2, 6, 7, 5],
    [6, 7, 2, 9, 1, 4, 8, 3, 5],
    [4, 9, 2, 7, 3, 8, 6, 1, 5],
    [2, 6, 7, 8, 1, 9, 4, 3, 5],
    [8, 1, 6, 3, 7, 2, 4, 9, 5],
];
const GAMES_WITH_A_PILE: usize = 3;
/// A game has been followed once the program has made this many moves, or has finished it.
const MOVES_TO_FOLLOW: usize = 2;
const GAMES_TO_FOLLOW: usize = 2;
const LARGEST_OTHER_PILE: u8 = 60;

#[derive(Clone)]
pub struct Rehearsal {
    pub opening: Opening,
    /// Each move that was typed, with what came after it.
    pub turns: Vec<(i64, Screen)>,
    pub transcript: Vec<Turn>,
    halfway: Option<String>,
    pub seconds: f64,
}

/// A dialogue, and how well it explains some rehearsals.
pub struct Learned<'a> {
    pub dialogue: Dialogue<'a>,
    pub fit: Fit,
    /// The sides on which it was seen to play.
    pub sides: Vec<Player>,
}

/// The order of the fields is that of their weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    is_convincing: bool,
    pub games_followed: usize,
    /// The moves that a board showed, or that were both announced and shown by the pile.
    evidence: usize,
    /// The games that it finished just when the rules say.
    ended_in_time: usize,
    moves_followed: usize,
}

pub fn how_many(dialogue: &Dialogue) -> usize {
    match dialogue.rules {
        Some(_) => GAMES_WITH_A_PILE,
        None => SQUARES.len(),
    }
}

/// Plays the rehearsal with this number.
pub fn rehearse(
    launcher: &mut dyn Launcher,
    dialogue: &Dialogue,
    number: usize,
) -> Result<Rehearsal> {
    let mut talk = Talk::new(launcher.launch()?);
    let opening = dialogue.open(&mut talk)?;
    let mut turns: Vec<(i64, Screen)> = Vec::new();
    let mut halfway = None;
    for choice in moves_to_type(dialogue.rules, number) {
        let latest = turns.last().map_or(&opening.last, |(_, screen)| screen);
        let is_stuck = turns.len() >= 3
            && turns[turns.len() - 3..]
                .iter()
                .all(|it| it.1.text == latest.text);
        let asks_something_else = turns.len() >= 2
            && Question::read(latest, None).wants_a_word
            && !is_same_prompt(&latest.prompt(), &opening.last.prompt());
        let shows_progress = dialogue.rules.is_some()
            && latest.mentions().any(|it| !it.slot.is_drawn())
            && turns.len() < 12;
        if latest.ending.is_some() || asks_something_else || (is_stuck && !shows_progress) {
            break;
        }
        let typed_before = talk.transcript.len();
        turns.push((choice, dialogue.type_move(&mut talk, choice, true)?));
        // A move of two lines leaves typed, printed, typed, printed. The second asks for the column.
        if let [_, Turn::Printed(text), _, _, ..] = &talk.transcript[typed_before..] {
            halfway.get_or_insert_with(|| Screen::new(text, None).prompt());
        }
    }
    Ok(Rehearsal {
        opening,
        turns,
        halfway,
        seconds: talk.seconds(),
        transcript: talk.transcript,
    })
}

/// With a pile they start in different ways, and then take one chip, which is always legal.
fn moves_to_type(rules: Option<PileRules>, number: usize) -> Vec<i64> {
    let Some(rules) = rules else {
        return SQUARES[number].to_vec();
    };
    let mut moves = match number {
        0 => vec![1, 2],
        1 => vec![2, 1, 2],
        _ => vec![rules.most.into(), 1],
    };
    // That is enough for any pile that a person would play with, or for two games with a small one.
    moves.resize(
        usize::from(rules.pile.map_or(50, |pile| pile.max(30) / 2 + 1)),
        1,
    );
    moves
}

impl Rehearsal {
    /// Whether the moves seem to have been taken. A wrong way of typing is refused every time.
    pub fn is_promising(&self) -> bool {
        let [(_, first), (_, second), ..] = &self.turns[..] else {
            return false;
        };
        first.text != second.text || self.turns.len() > 3
    }

    /// Its ending, if it has crashed or met a limit.
    pub fn crash(&self) -> Option<&Ending> {
        let last = self
            .turns
            .last()
            .map_or(&self.opening.last, |(_, screen)| screen);
        last.crash()
    }

    pub fn timed_out(&self) -> bool {
        self.crash()
            .is_some_and(|it| it.exit == Exit::Limit(Limit::Time))
    }

    /// Whether the question that the first move answered came again, as a request for a move would.
    pub fn asks_again(&self) -> bool {
        let prompt = self.opening.last.prompt();
        let mut early = self.turns.iter().take(2);
        early.any(|(_, screen)| is_same_prompt(&screen.prompt(), &prompt))
    }

    fn played(&self) -> Played<'_> {
        Played {
            opening: &self.opening.whole,
            turns: &self.turns,
        }
    }
}

impl Fit {
    pub fn is_convincing(&self) -> bool {
        self.is_convincing
    }
}

/// The best way to read some rehearsals, which were played with this dialogue.
pub fn learn<'a>(played_with: &Dialogue<'a>, rehearsals: &[Rehearsal]) -> Learned<'a> {
    let mut blank = played_with.clone();
    blank.halfway = rehearsals.iter().find_map(|it| it.halfway.clone());
    for rehearsal in rehearsals.iter().filter(|it| it.turns.len() > 1) {
        blank.prompts.insert(rehearsal.opening.last.prompt());
        blank.prompts.insert(rehearsal.turns[0].1.prompt());
        blank.chatter.extend(
            rehearsal
                .opening
                .whole
                .patterns()
                .into_iter()
                .map(str::to_owned),
        );
    }
    let mut best = best_of(readers(&blank, rehearsals), rehearsals);
    if let Some(rules) = blank.rules.filter(|rules| rules.pile.is_some())
        && best.fit.ended_in_time < rehearsals.len()
        && let Some(other) = with_another_pile(&blank, rules, &best, rehearsals)
    {
        best = other;
    }
    // Whatever it says in a game that goes on is no ending, and whatever it then asks for is a move.
    for rehearsal in rehearsals {
        let going_on = follow(&best.dialogue, rehearsal).turns_going_on;
        for (_, screen) in &rehearsal.turns[..going_on] {
            best.dialogue.prompts.insert(screen.prompt());
            best.dialogue
                .chatter
                .extend(screen.patterns().into_iter().map(str::to_owned));
        }
    }
    best
}

/// The dialogue with each way of reading a move, the likeliest first.
fn readers<'a>(blank: &Dialogue<'a>, rehearsals: &[Rehearsal]) -> Vec<Dialogue<'a>> {
    let settings = blank.settings;
    let is_given = settings.announces.is_some() || settings.board_row.is_some();
    let mut readers = Vec::new();
    if blank.rules.is_none() {
        if is_given {
            return vec![blank.clone()];
        }
        let screens = rehearsals
            .iter()
            .map(|it| it.turns.iter().map(|turn| &turn.1).collect());
        for layout in Layout::candidates(&Vec::from_iter(screens)) {
            let layout = Some(layout);
            readers.push(Dialogue {
                layout,
                ..blank.clone()
            });
        }
    }
    let games = Vec::from_iter(rehearsals.iter().map(Rehearsal::played));
    let echo = |choice: i64| {
        let typed = Screen::new(&blank.typing.lines(choice)[0], None);
        typed.sentences.first()?.numbers().first().copied()
    };
    for numbers in Numbers::candidates(&games, blank.rules.is_some(), echo) {
        if is_given && numbers.announced.is_some() {
            continue;
        }
        let variants = match blank.rules {
            Some(PileRules { pile: None, .. }) => numbers.with_each_start(games[0].opening),
            _ => vec![numbers],
        };
        readers.extend(variants.into_iter().map(|numbers| Dialogue {
            numbers,
            ..blank.clone()
        }));
    }
    readers
}

fn best_of<'a>(readers: Vec<Dialogue<'a>>, rehearsals: &[Rehearsal]) -> Learned<'a> {
    let all = readers
        .into_iter()
        .map(|dialogue| assess(dialogue, rehearsals));
    // Of equals, `max_by_key` gives the last.
    let best = all.rev().max_by_key(|learned| learned.fit);
    best.expect("reading no numbers at all is always a candidate")
}

/// The program may start with another pile than the assignment's. It takes more to show that.
fn with_another_pile<'a>(
    blank: &Dialogue<'a>,
    rules: PileRules,
    best: &Learned,
    rehearsals: &[Rehearsal],
) -> Option<Learned<'a>> {
    // A pile that is shown and fits is the right one, however the games end.
    let has_shown_pile = best.fit.is_convincing && !best.dialogue.numbers.pile.is_empty();
    if has_shown_pile || !rehearsals.iter().all(Rehearsal::asks_again) {
        return None;
    }
    let with_pile = |dialogue: &Dialogue<'a>, pile| Dialogue {
        rules: Some(PileRules { pile, ..rules }),
        ..dialogue.clone()
    };
    let mut candidates = Vec::new();
    for reader in readers(blank, rehearsals) {
        // An end that comes too early may be a bug, so a smaller pile has to be shown.
        let smallest = match rules.pile {
            Some(pile) if reader.numbers.pile.is_empty() => pile + 1,
            _ => 2 * rules.most + 1,
        };
        candidates
            .extend((smallest..=LARGEST_OTHER_PILE).map(|pile| with_pile(&reader, Some(pile))));
    }
    // What the opening shows is the better evidence, so it comes first and wins a tie.
    candidates.splice(..0, readers(&with_pile(blank, None), rehearsals));
    let mut other = best_of(candidates, rehearsals);
    let starts = rehearsals
        .iter()
        .map(|it| follow(&other.dialogue, it).start);
    let mut starts = Vec::from_iter(starts.map(|chips| chips.and_then(|it| u8::try_from(it).ok())));
    starts.dedup();
    if let [pile] = starts[..] {
        other.dialogue = with_pile(&other.dialogue, pile);
    }
    let is_shown = !other.dialogue.numbers.pile.is_empty();
    let is_sure = other.fit.games_followed == rehearsals.len()
        && (is_shown || other.fit.ended_in_time == rehearsals.len());
    (is_sure && other.fit > best.fit).then_some(other)
}

fn assess<'a>(dialogue: Dialogue<'a>, rehearsals: &[Rehearsal]) -> Learned<'a> {
    let mut fit = Fit::default();
    let mut sides = Vec::new();
    let mut shows_another_pile = false;
    for rehearsal in rehearsals {
        let followed = follow(&dialogue, rehearsal);
        if followed.ended_in_time || followed.programs_moves >= MOVES_TO_FOLLOW {
            fit.games_followed += 1;
            sides.push(followed.side);
        }
        fit.evidence += followed.agreements;
        fit.ended_in_time += usize::from(followed.ended_in_time);
        fit.moves_followed += followed.programs_moves;
        shows_another_pile |= followed.violation == Some(Violation::WrongPosition);
    }
    // A constant, or the opponent's own move, passes for the program's move until something differs.
    let behaviour = dialogue.numbers.announced.as_ref().map(|it| it.behaviour);
    let may_not_be_its_move = behaviour.is_some_and(|it| it != Behaviour::Varies);
    let is_borne_out = match dialogue.numbers.pile.is_empty() {
        true => fit.ended_in_time >= GAMES_TO_FOLLOW,
        false => !shows_another_pile,
    };
    if behaviour == Some(Behaviour::RepeatsTheOpponent) {
        fit.evidence = 0;
    }
    // A board is better evidence than any sentence.
    if dialogue.layout.is_some() {
        fit.evidence = fit.moves_followed;
    }
    fit.is_convincing =
        fit.games_followed >= GAMES_TO_FOLLOW && (!may_not_be_its_move || is_borne_out);
    Learned {
        dialogue,
        fit,
        sides,
    }
}

/// How far an umpire gets with one rehearsal.
struct Followed {
    side: Player,
    start: Option<i64>,
    /// Those in reply to a move. One in the opening does not show that ours are understood.
    programs_moves: usize,
    agreements: usize,
    /// After this many turns the game was still going on, and no rule had been broken.
    turns_going_on: usize,
    ended_in_time: bool,
    violation: Option<Violation>,
}

fn follow(dialogue: &Dialogue, rehearsal: &Rehearsal) -> Followed {
    let (mut umpire, mut breach) = Umpire::open(dialogue, &rehearsal.opening.whole, None);
    let (mut programs_moves, mut turns_going_on) = (0, 0);
    for (choice, screen) in &rehearsal.turns {
        if breach.is_some() || umpire.end.is_some() {
            break;
        }
        let moves_before = umpire.moves.len();
        breach = match umpire.game.after(*choice) {
            Some(_) => umpire.after_legal_move(*choice as u8, screen),
            None => umpire.after_illegal_move(screen),
        };
        // Naming the wrong winner takes nothing away from having been followed.
        breach.take_if(|it| it.rule == GameRule::NamesTheWinner && umpire.end.is_some());
        if breach.is_none() {
            programs_moves += usize::from(umpire.moves.len() == moves_before + 2);
            turns_going_on += usize::from(umpire.game.certain_outcome().is_none());
        }
    }
    // A program that starts again at once shows its end only by what it says.
    let has_stopped = |end: &super::umpire::End| !end.asks_again || end.stated.is_some();
    Followed {
        side: umpire.side,
        start: umpire.start.chips(),
        programs_moves,
        agreements: umpire.agreements,
        turns_going_on,
        ended_in_time: breach.is_none()
            && programs_moves > 0
            && umpire.end.as_ref().is_some_and(has_stopped),
        violation: breach.map(|it| it.violation),
    }
}

/// Learns from any text, as if each of its paragraphs were a turn.
#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz(settings: &crate::referee::RefereeSettings, text: &str) {
    let dialogue = Dialogue::new(settings, Vec::new());
    let mut screens = text.split("\n\n").map(|it| Screen::new(it, None));
    let mut rehearsals = Vec::new();
    for number in 0..2 {
        let last = screens.next().unwrap_or_default();
        Question::read(&last, dialogue.rules);
        let moves = moves_to_type(dialogue.rules, number).into_iter().take(4);
        rehearsals.push(Rehearsal {
            opening: Opening {
                whole: last.clone(),
                last,
            },
            turns: moves.zip(&mut screens).collect(),
            transcript: Vec::new(),
            halfway: None,
            seconds: 0.0,
        });
    }
    assert!(learn(&dialogue, &rehearsals).fit.games_followed <= rehearsals.len());
}
