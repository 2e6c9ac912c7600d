//! What a program printed between two moves, cut into sentences and the numbers in them.
//!
//! A sentence's *pattern* is what stays the same from turn to turn: `There are 12 sticks.` and
//! `There is 1 stick.` both have the pattern `ther # stic`.

use std::collections::{BTreeMap, BTreeSet};

use crate::execute::{Ending, Exit};
use crate::text::{clip, regex};

/// No turn of a game prints this much, and a flood is slow to read.
const MOST_BYTES: usize = 16_384;
/// Words are cut to this length, which drops most endings for plurals in most languages.
const STEM_LETTERS: usize = 4;

/// The words for 1, 2, 3 and so on.
const NUMBER_WORDS: [&str; 5] = [
    "one un une uno una um uma ein eine einen eins",
    "two deux dos dois duas due zwei twee",
    "three trois tres três tre drei drie",
    "four quatre cuatro quatro quattro vier",
    "five cinq cinco cinque fünf vijf",
];

#[derive(Clone, Default)]
pub struct Screen {
    pub text: String,
    pub sentences: Vec<Sentence>,
    /// Present when the program has ended, and so waits for nothing.
    pub ending: Option<Ending>,
}

#[derive(Clone)]
pub struct Sentence {
    pub text: String,
    pub pattern: String,
    pub mentions: Vec<Mention>,
}

/// A number that a sentence gives.
#[derive(Clone)]
pub struct Mention {
    pub slot: Slot,
    pub value: i64,
}

/// Where a number stands. It means the same each time that it stands there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub pattern: String,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Which of the sentence's numbers it is, from 0.
    Number(usize),
    /// The number is how often this sign is drawn, as in `| | | |`.
    Drawn(char),
}

impl Screen {
    pub fn new(text: &str, ending: Option<Ending>) -> Self {
        let text = clip(text, MOST_BYTES);
        let mut sentences = Vec::new();
        for line in text.lines() {
            for found in regex!(r".+?(?:[.!?。！？]+\s+|$)").find_iter(line) {
                if !found.as_str().trim().is_empty() {
                    sentences.push(Sentence::new(found.as_str().trim()));
                }
            }
        }
        Self {
            text,
            sentences,
            ending,
        }
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.sentences.iter().flat_map(|it| &it.mentions)
    }

    /// The last sentence with words in it, and the wordless ones after it, such as `(1-3):`.
    pub fn question(&self) -> &[Sentence] {
        let start = self.sentences.iter().rposition(Sentence::has_words);
        &self.sentences[start.unwrap_or(self.sentences.len())..]
    }

    /// The words of what it asks, by which the question is known again. There may be none.
    pub fn prompt(&self) -> String {
        let pattern = self.question().first().map_or("", |it| &it.pattern);
        Vec::from_iter(pattern.split(' ').filter(|&word| word != "#")).join(" ")
    }

    /// The numbers in what it asks, such as the 1 and the 9 of `Your move (1-9):`.
    pub fn offered_numbers(&self) -> Vec<i64> {
        // The rest may be a board that is drawn below the question.
        let sentences = self.question().iter().take(2);
        let offering = sentences.filter(|it| it.has_words() || it.text.starts_with(['(', '[']));
        offering.flat_map(Sentence::numbers).collect()
    }

    pub fn patterns(&self) -> BTreeSet<&str> {
        self.sentences.iter().map(|it| &*it.pattern).collect()
    }

    /// Its ending, if it has crashed or met a limit.
    pub fn crash(&self) -> Option<&Ending> {
        self.ending.as_ref().filter(|it| it.exit != Exit::CLEAN)
    }
}

impl Sentence {
    pub fn new(text: &str) -> Self {
        // In these, the number is part of a name, and no count.
        let lower = text.to_lowercase().replace("last one", "last");
        let named = regex!(r"\b(?:player|joueur|jugador|jogador|spieler) ?([12])\b");
        let lower = named.replace_all(&lower, |it: &regex::Captures| match &it[1] {
            "1" => "pa",
            _ => "pb",
        });

        let mut words = Vec::new();
        let mut numbers = Vec::new();
        let mut drawn: BTreeMap<char, i64> = BTreeMap::new();
        // The dash in `1-3` is no minus sign.
        for token in regex!(r"\B-[0-9]+|[0-9]+|\p{L}+|\S").find_iter(&lower) {
            let token = token.as_str();
            let first = token.chars().next().expect("a token is not empty");
            if let Some(number) = number(token) {
                words.push("#".to_owned());
                numbers.push(number);
            } else if token.chars().all(|it| it == first) {
                *drawn.entry(first).or_default() += token.chars().count() as i64;
            } else if !["is", "are"].contains(&token) {
                words.push(token.chars().take(STEM_LETTERS).collect());
            }
        }

        let pattern = words.join(" ");
        let counted = numbers.into_iter().enumerate();
        let places = counted.map(|(index, value)| (Place::Number(index), value));
        let signs = drawn.into_iter().map(|(sign, n)| (Place::Drawn(sign), n));
        let mut mentions = Vec::new();
        for (place, value) in places.chain(signs) {
            let pattern = pattern.clone();
            let slot = Slot { pattern, place };
            mentions.push(Mention { slot, value });
        }
        Self {
            text: text.to_owned(),
            pattern,
            mentions,
        }
    }

    /// A row of a board, such as `XOX`, has none.
    pub fn has_words(&self) -> bool {
        (self.pattern.chars()).any(|it| it.is_alphabetic() && !"xo".contains(it))
    }

    pub fn numbers(&self) -> Vec<i64> {
        let written = self.mentions.iter().filter(|it| !it.slot.is_drawn());
        written.map(|mention| mention.value).collect()
    }
}

impl Slot {
    pub fn is_drawn(&self) -> bool {
        matches!(self.place, Place::Drawn(_))
    }
}

/// A number in digits, or a small one in a word.
pub fn number(word: &str) -> Option<i64> {
    // An `i32` leaves room for any arithmetic on it.
    if let Ok(number) = word.parse::<i32>() {
        return Some(number.into());
    }
    let word = word.to_lowercase();
    let is_it = |words: &&str| words.split(' ').any(|it| it == word);
    let named = NUMBER_WORDS.iter().position(is_it).map(|it| it as i64 + 1);
    named.or((word == "zero").then_some(0))
}

/// Whether two prompts share three quarters of their words, on average.
pub fn is_same_prompt(first: &str, second: &str) -> bool {
    let first = BTreeSet::from_iter(first.split(' '));
    let second = BTreeSet::from_iter(second.split(' '));
    let shared = first.intersection(&second).count();
    8 * shared >= 3 * (first.len() + second.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(text: &str) -> Screen {
        Screen::new(text, None)
    }

    #[test]
    fn a_sentence_keeps_its_pattern_when_its_number_changes() {
        let both = screen("There are 12 sticks. There is one stick!");
        assert_eq!(Vec::from_iter(both.patterns()), ["ther # stic"]);
        assert_eq!(both.sentences[1].numbers(), [1]);
    }

    #[test]
    fn a_range_has_no_minus_and_a_players_number_is_no_count() {
        let numbers = |text| screen(text).sentences[0].numbers();
        assert_eq!(numbers("Player 2, take 1-3 of -4:"), [1, 3, -4]);
    }

    #[test]
    fn a_drawn_pile_is_counted() {
        for text in ["||| ||", "o o o o o", "Sticks: IIIII"] {
            assert!(screen(text).mentions().any(|it| it.value == 5), "{text}");
        }
    }

    #[test]
    fn the_prompt_is_the_last_sentence_with_words() {
        let asking = screen("I take 2.\nHow many? (1-3)\n> ");
        assert_eq!(asking.prompt(), "how many");
        assert_eq!(asking.offered_numbers(), [1, 3]);
        assert!(is_same_prompt("take or stic now", "take stic now"));
        assert!(!is_same_prompt(
            "do you want to play agai",
            "how many do you want to take"
        ));
    }
}
