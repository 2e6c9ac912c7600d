use std::io::{self, Write};

use super::{Failure, Filter, IntoFilter, quote};
use crate::shuffle::Deck;

const MAX_CARDS: u32 = 100_000;

/// Prints a deck, and prints it again after each perfect in-shuffle (i) or out-shuffle (o)
#[derive(clap::Args)]
#[command(after_help = "\
A line may hold several letters (o i, o,i or oi), or the words in and out.

Example:
  echo 'o i' | perfect-shuffler --cards 8")]
pub struct Options {
    /// The size of the deck: an even number from 2 to 100000
    #[arg(long, value_name = "N", default_value = "52", value_parser = deck)]
    cards: Deck<Label>,
}

/// A card as it is printed, with its comma and space; the last byte is the length.
/// Shuffling labels leaves nothing to format, and a copy of fixed size is one instruction.
type Label = [u8; 8];

fn deck(size: &str) -> Result<Deck<Label>, String> {
    let label = |card: u32| {
        let text = format!("{card}, ");
        let mut label = [text.len() as u8; 8];
        label[..text.len()].copy_from_slice(text.as_bytes());
        label
    };
    size.parse()
        .ok()
        .filter(|size| (2..=MAX_CARDS).contains(size))
        .and_then(|size| Deck::new((0..size).map(label).collect()))
        .ok_or_else(|| format!("a deck has an even number of cards, from 2 to {MAX_CARDS}"))
}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        Box::new(Shuffler {
            text: vec![0; size_of_val(self.cards.cards())],
            deck: self.cards,
        })
    }
}

struct Shuffler {
    deck: Deck<Label>,
    text: Vec<u8>,
}

impl Shuffler {
    fn shuffle(&mut self, letter: u8, out: &mut dyn Write) -> io::Result<()> {
        match letter {
            b'i' => self.deck.in_shuffle(),
            _ => self.deck.out_shuffle(),
        }
        self.print(out)
    }

    fn print(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let text = self.text.as_mut_slice();
        let mut end = 0;
        // Two at a time, with lengths that visibly fit, leaves one bounds check for the pair.
        for [first, second] in self.deck.cards().as_chunks().0 {
            let (room, length) = (&mut text[end..end + 16], usize::from(first[7] & 7));
            room[..8].copy_from_slice(first);
            room[length..length + 8].copy_from_slice(second);
            end += length + usize::from(second[7]);
        }
        text[end - 2] = b'\n';
        out.write_all(&text[..end - 1])
    }
}

/// The shuffles that each word stands for, as letters.
fn words(command: &str) -> impl Iterator<Item = &[u8]> {
    command
        .as_bytes()
        .split(|byte| matches!(byte, b' ' | b','))
        .map(|word| match word {
            b"in" | b"out" => &word[..1],
            _ => word,
        })
}

impl Filter for Shuffler {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<bool> {
        self.print(out).map(|()| true)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        // Nearly every line is one letter, and needs no taking apart.
        if let [letter @ (b'i' | b'o')] = command.as_bytes() {
            return Ok(self.shuffle(*letter, out)?);
        }
        if let Some(word) =
            words(command).find(|word| word.iter().any(|letter| !matches!(letter, b'i' | b'o')))
        {
            return Err(format!(
                "{} is not a shuffle: type i or o",
                quote(&String::from_utf8_lossy(word))
            )
            .into());
        }
        Ok(words(command)
            .flatten()
            .try_for_each(|&letter| self.shuffle(letter, out))?)
    }
}
