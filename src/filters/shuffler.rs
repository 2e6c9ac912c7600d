//! `perfect-shuffler`. Nearly all its time goes to printing, so each card is formatted only once.

use std::io::{self, Write};

use super::filter::{AfterStart, Failure, Filter, IntoFilter, quote};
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

/// A card as it is printed, with its comma and space. The last byte is the length of that text.
/// Shuffling labels leaves nothing to format, and a copy of fixed size is one instruction.
type Label = [u8; LABEL_BYTES];
const LABEL_BYTES: usize = 8;

fn label(card: u32) -> Label {
    let text = format!("{card}, ");
    let mut label = [0; LABEL_BYTES];
    label[..text.len()].copy_from_slice(text.as_bytes());
    label[LABEL_BYTES - 1] = text.len() as u8;
    label
}

fn text_length(label: &Label) -> usize {
    usize::from(label[LABEL_BYTES - 1])
}

fn deck(size: &str) -> Result<Deck<Label>, String> {
    let wrong_size = || format!("a deck has an even number of cards, from 2 to {MAX_CARDS}");
    let Ok(size @ 2..=MAX_CARDS) = size.parse() else {
        return Err(wrong_size());
    };
    Deck::new((0..size).map(label).collect()).ok_or_else(wrong_size)
}

impl IntoFilter for Options {
    fn into_filter(self) -> Box<dyn Filter> {
        Box::new(Shuffler {
            line: vec![0; self.cards.cards().len() * LABEL_BYTES],
            deck: self.cards,
        })
    }
}

struct Shuffler {
    deck: Deck<Label>,
    /// Where the printed deck is put together.
    line: Vec<u8>,
}

impl Shuffler {
    /// `letter` is `i` or `o`.
    fn shuffle_and_print(&mut self, letter: u8, out: &mut dyn Write) -> io::Result<()> {
        if letter == b'i' {
            self.deck.in_shuffle();
        } else {
            self.deck.out_shuffle();
        }
        self.print(out)
    }

    /// Copies each label whole, and lets the next one overwrite what is not its text.
    fn print(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let line = self.line.as_mut_slice();
        let mut end = 0;
        // Taking two labels at a time leaves one bounds check for the pair. The `%` changes no
        // length, but shows the compiler that the second label fits.
        let (pairs, _) = self.deck.cards().as_chunks();
        for [first, second] in pairs {
            let room = &mut line[end..end + 2 * LABEL_BYTES];
            let second_start = text_length(first) % LABEL_BYTES;
            room[..LABEL_BYTES].copy_from_slice(first);
            room[second_start..second_start + LABEL_BYTES].copy_from_slice(second);
            end += second_start + text_length(second);
        }
        // A line end takes the place of the last comma and space.
        line[end - 2] = b'\n';
        out.write_all(&line[..end - 1])
    }
}

/// The shuffles of a command, as the letters `i` and `o`.
fn letters(command: &str) -> Result<String, String> {
    let mut letters = String::new();
    for word in command.split([' ', ',']) {
        match word {
            "in" => letters.push('i'),
            "out" => letters.push('o'),
            _ if word.chars().all(|letter| matches!(letter, 'i' | 'o')) => letters.push_str(word),
            _ => return Err(format!("{} is not a shuffle: type i or o", quote(word))),
        }
    }
    Ok(letters)
}

impl Filter for Shuffler {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<AfterStart> {
        self.print(out)?;
        Ok(AfterStart::ReadInput)
    }

    fn answer(&mut self, command: &str, out: &mut dyn Write) -> Result<(), Failure> {
        // Nearly every line is one letter, and needs no taking apart.
        if let [letter @ (b'i' | b'o')] = command.as_bytes() {
            self.shuffle_and_print(*letter, out)?;
            return Ok(());
        }
        for letter in letters(command)?.bytes() {
            self.shuffle_and_print(letter, out)?;
        }
        Ok(())
    }
}
