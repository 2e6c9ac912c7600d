//! What a program printed between two moves, cut into sentences and the numbers in them.
//!
//! A sentence's *pattern* is what stays the same from turn to turn: `There are 12 sticks.` and
//! `There is 1 stick.` both have the pattern `ther # stic`.

use std::collections::{BTreeMap, BTreeSet};

use crate::execute::{Ending, Exit, Limit};
use crate::text::{clip, regex};

/// No turn of a game prints this much, and a flood is slow to read.
const MOST_BYTES: usize = 16_384;
/// Words are cut to this length, which drops most endings for plurals in most languages.
const STEM_LETTERS: usize = 4;
/// Two prompts are the same one if they have this share of their words in common.
const SAME_PROMPT_SHARE: f64 = 0.75;

#[derive(Clone, Default)]
pub struct Screen {
    pub text: String,
    pub sentences: Vec<Sentence>,
    /// Present when the program has ended, and so waits for nothing.
    pub ending: Option<Ending>,
}

/// A move that was typed, and what came back.
#[derive(Clone)]
pub struct Exchange {
    pub choice: i64,
    pub reply: Screen,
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
        self.sentences
            .iter()
            .flat_map(|sentence| &sentence.mentions)
    }

    /// The last sentence with words in it, and the wordless ones after it, such as `(1-3):`.
    pub fn question(&self) -> &[Sentence] {
        let start = self.sentences.iter().rposition(Sentence::has_words);
        &self.sentences[start.unwrap_or(self.sentences.len())..]
    }

    /// The words of what it asks, by which the question is known again. There may be none.
    pub fn prompt(&self) -> String {
        let pattern = self.question().first().map_or("", |asked| &asked.pattern);
        Vec::from_iter(pattern.split(' ').filter(|&word| word != "#")).join(" ")
    }

    /// The numbers in what it asks, such as the 1 and the 9 of `Your move (1-9):`.
    pub fn offered_numbers(&self) -> Vec<i64> {
        match self.question() {
            [] => Vec::new(),
            // Any other line below the question may be a row of the board.
            [asked, next, ..] if next.text.starts_with(['(', '[']) => {
                [asked.numbers(), next.numbers()].concat()
            }
            [asked, ..] => asked.numbers(),
        }
    }

    pub fn patterns(&self) -> BTreeSet<&str> {
        self.sentences
            .iter()
            .map(|sentence| &*sentence.pattern)
            .collect()
    }

    /// Its ending, if it has crashed or met a limit.
    pub fn crash(&self) -> Option<&Ending> {
        let ending = self.ending.as_ref();
        ending.filter(|ending| ending.exit != Exit::CLEAN)
    }

    pub fn timed_out(&self) -> bool {
        let ending = self.ending.as_ref();
        ending.is_some_and(|ending| ending.exit == Exit::Limit(Limit::Time))
    }
}

impl Sentence {
    pub fn new(text: &str) -> Self {
        let lower = without_numbers_in_names(&text.to_lowercase());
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
            } else if token.chars().all(|sign| sign == first) {
                // A sign, or a run of one letter such as `IIII`, may be part of a drawn pile.
                *drawn.entry(first).or_default() += token.chars().count() as i64;
            } else if !["is", "are"].contains(&token) {
                words.push(token.chars().take(STEM_LETTERS).collect());
            }
        }

        let pattern = words.join(" ");
        let mut mentions = Vec::new();
        let mut add = |place, value| {
            let pattern = pattern.clone();
            let slot = Slot { pattern, place };
            mentions.push(Mention { slot, value });
        };
        for (index, number) in numbers.into_iter().enumerate() {
            add(Place::Number(index), number);
        }
        for (sign, count) in drawn {
            add(Place::Drawn(sign), count);
        }
        Self {
            text: text.to_owned(),
            pattern,
            mentions,
        }
    }

    /// A row of a board, such as `XOX`, has none.
    pub fn has_words(&self) -> bool {
        let mut signs = self.pattern.chars();
        signs.any(|sign| sign.is_alphabetic() && !"xo".contains(sign))
    }

    /// Those that are written, and not drawn.
    pub fn numbers(&self) -> Vec<i64> {
        let mut numbers = Vec::new();
        for mention in &self.mentions {
            if !mention.slot.is_drawn() {
                numbers.push(mention.value);
            }
        }
        numbers
    }
}

/// In `player 2` and `the last one`, the number is no count. The two players become two words.
fn without_numbers_in_names(text: &str) -> String {
    let player = regex!(r"\b(?:player|joueur|jugador|jogador|spieler) ?([12])\b");
    let as_a_word = |found: &regex::Captures| if &found[1] == "1" { "pa" } else { "pb" };
    let text = text.replace("last one", "last");
    player.replace_all(&text, as_a_word).into_owned()
}

impl Slot {
    pub fn is_drawn(&self) -> bool {
        matches!(self.place, Place::Drawn(_))
    }

    pub fn numbers_in_sentence(&self) -> usize {
        self.pattern.matches('#').count()
    }
}

/// A number in digits, or a small one in a word.
pub fn number(word: &str) -> Option<i64> {
    // An `i32` leaves room for any arithmetic on it.
    if let Ok(number) = word.parse::<i32>() {
        return Some(number.into());
    }
    Some(match &*word.to_lowercase() {
        "zero" => 0,
        "one" | "un" | "une" | "uno" | "una" | "um" | "uma" => 1,
        "ein" | "eine" | "einen" | "eins" => 1,
        "two" | "deux" | "dos" | "dois" | "duas" | "due" | "zwei" | "twee" => 2,
        "three" | "trois" | "tres" | "três" | "tre" | "drei" | "drie" => 3,
        "four" | "quatre" | "cuatro" | "quatro" | "quattro" | "vier" => 4,
        "five" | "cinq" | "cinco" | "cinque" | "fünf" | "vijf" => 5,
        _ => return None,
    })
}

/// Whether two prompts ask the same, as `Take 1, 2 or 3 sticks now` and `Take 1 stick now` do.
pub fn is_same_prompt(first: &str, second: &str) -> bool {
    let first = BTreeSet::from_iter(first.split(' '));
    let second = BTreeSet::from_iter(second.split(' '));
    let shared = first.intersection(&second).count() as f64;
    let mean_length = (first.len() + second.len()) as f64 / 2.0;
    shared >= SAME_PROMPT_SHARE * mean_length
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
            assert!(
                screen(text).mentions().any(|mention| mention.value == 5),
                "{text}"
            );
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
