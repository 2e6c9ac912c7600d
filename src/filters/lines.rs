//! Commands out of text as people save it, in constant memory.
//!
//! A line is cleaned one character at a time: its comment and padding go, and its letters become
//! lower case. Most lines have nothing to clean, and those are handed on without being copied.

use std::io::{self, Read};

use super::characters::{BeforeWaiting, Characters};

const MAX_LINE_BYTES: usize = 1 << 20;

pub struct Line<'a> {
    /// Counted from 1, with the blank lines.
    pub number: u64,
    /// The command is not empty, trimmed, in lower case, and without its comment.
    pub command: Result<&'a str, Unreadable>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this is not UTF-8, or UTF-16 with a byte-order mark; save the file as UTF-8")]
    NotText,
    #[error("the line is longer than 1 MiB")]
    TooLong,
}

/// What stopped the reading of a line.
#[derive(PartialEq)]
enum Stop {
    LineEnd,
    InputEnd,
    TooLong,
}

pub struct Lines<R> {
    characters: Characters<R>,
    /// The number of the line that was begun last.
    number: u64,
    cleaned: String,
    /// A line is refused as soon as it is too long, so the rest of it may still be to come.
    is_inside_long_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            characters: Characters::new(input),
            number: 0,
            cleaned: String::new(),
            is_inside_long_line: false,
        }
    }

    /// The next line that has more than padding and a comment, or `None` at the end of the input.
    pub fn next(&mut self, before_waiting: &mut BeforeWaiting) -> io::Result<Option<Line<'_>>> {
        if self.is_inside_long_line {
            self.skip_rest_of_line(before_waiting)?;
            self.is_inside_long_line = false;
        }
        let command = loop {
            self.number += 1;
            if let Some(length) = plain_line_length(self.characters.in_hand()) {
                break Ok(self.characters.take_line(length));
            }
            let stop = self.read_and_clean_line(before_waiting)?;
            if stop == Stop::TooLong {
                self.is_inside_long_line = true;
                break Err(Unreadable::TooLong);
            }
            // The decoder marks bytes that are no text, and UTF-16 with no mark is full of zeros.
            if self.cleaned.contains([char::REPLACEMENT_CHARACTER, '\0']) {
                break Err(Unreadable::NotText);
            }
            if !self.cleaned.is_empty() {
                break Ok(self.cleaned.trim_end_matches(' '));
            }
            if stop == Stop::InputEnd {
                return Ok(None);
            }
        };
        let number = self.number;
        Ok(Some(Line { number, command }))
    }

    fn read_and_clean_line(&mut self, before_waiting: &mut BeforeWaiting) -> io::Result<Stop> {
        self.cleaned.clear();
        let mut length = 0;
        let mut is_in_comment = false;
        while let Some(character) = self.characters.next(before_waiting)? {
            if character == '\n' {
                return Ok(Stop::LineEnd);
            }
            length += character.len_utf8();
            if length > MAX_LINE_BYTES {
                return Ok(Stop::TooLong);
            }
            if character == '#' {
                is_in_comment = true;
            }
            if !is_in_comment {
                push_cleaned(&mut self.cleaned, character);
            }
        }
        Ok(Stop::InputEnd)
    }

    fn skip_rest_of_line(&mut self, before_waiting: &mut BeforeWaiting) -> io::Result<()> {
        while let Some(character) = self.characters.next(before_waiting)? {
            if character == '\n' {
                break;
            }
        }
        Ok(())
    }
}

/// The length of the first line of `text`, if it is whole and has only lower-case letters and
/// digits.
fn plain_line_length(text: &[u8]) -> Option<usize> {
    let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let length = text.iter().position(|byte| !is_plain(byte))?;
    if length > 0 && text[length] == b'\n' {
        Some(length)
    } else {
        None
    }
}

fn push_cleaned(line: &mut String, character: char) {
    match character {
        // Ctrl-Z closes a DOS file, joined files have byte-order marks in the middle, and text from
        // a web page may have zero-width spaces.
        '\u{1a}' | '\u{feff}' | '\u{200b}' => {}
        // Word processors turn a hyphen into a minus sign or a dash.
        '\u{2212}' | '\u{2013}' => line.push('-'),
        _ if character.is_whitespace() => {
            if !line.is_empty() {
                line.push(' ');
            }
        }
        _ => line.push(character.to_ascii_lowercase()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at each read, so that every character and line end is cut in two.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read_all(input: impl Read) -> Vec<String> {
        let mut lines = Lines::new(input);
        let mut found = Vec::new();
        while let Some(line) = lines.next(&mut || Ok(())).unwrap() {
            found.push(match line.command {
                Ok(command) => format!("{}: {command}", line.number),
                Err(unreadable) => format!("{}: {unreadable:?}", line.number),
            });
        }
        found
    }

    #[test]
    fn lines_are_cleaned_and_numbered_however_the_bytes_arrive() {
        let text = "\u{feff}a\r\n\r\n \tB \u{2212}1 # note\rc\n\n# note\nd";
        let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = ["1: a", "3: b -1", "4: c", "7: d"];
        for bytes in [text.as_bytes(), &utf_16] {
            assert_eq!(read_all(bytes), expected);
            assert_eq!(read_all(Trickle(bytes)), expected);
        }
    }

    #[test]
    fn bytes_that_are_no_text_matter_only_outside_a_comment() {
        let found = read_all(&b"a # \xe9\n\xe9\nb\0\nc\n"[..]);
        assert_eq!(found, ["1: a", "2: NotText", "3: NotText", "4: c"]);
    }

    #[test]
    fn a_line_that_is_too_long_is_refused_once() {
        let input = "a".repeat(MAX_LINE_BYTES + 9) + "\r\nb\n";
        assert_eq!(read_all(input.as_bytes()), ["1: TooLong", "2: b"]);
    }
}
