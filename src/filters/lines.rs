//! Commands out of text as people save it, in constant memory.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

const MAX_LINE_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 1 << 15;

pub enum Line<'a> {
    /// Not empty, trimmed, in lower case, and without its comment.
    Command(&'a str),
    Unreadable(&'static str),
}

pub struct Lines<R> {
    input: R,
    /// Turns to UTF-16 at a byte-order mark, and never holds back a short first line to look for one.
    decoder: Decoder,
    decoded: String,
    position: usize,
    ended: bool,
    after_carriage_return: bool,
    number: u64,
    line: String,
    /// The rest of a line that was refused for its length is still arriving.
    discarding: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            position: 0,
            ended: false,
            after_carriage_return: false,
            number: 0,
            line: String::new(),
            discarding: false,
        }
    }

    /// The next line that says something, and its number. `before_waiting` runs before each read.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<(u64, Line<'_>)>> {
        self.line.clear();
        // The commonest line of all is in hand, and has nothing in it to clean.
        let rest = &self.decoded.as_bytes()[self.position..];
        let plain = rest
            .iter()
            .take_while(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
            .count();
        if plain > 0 && rest.get(plain) == Some(&b'\n') && !self.discarding {
            let start = self.position;
            (self.position, self.number, self.after_carriage_return) =
                (start + plain + 1, self.number + 1, false);
            return Ok(Some((
                self.number,
                Line::Command(&self.decoded[start..start + plain]),
            )));
        }
        let (mut length, mut in_comment, mut undecodable) = (0, false, false);
        loop {
            let character = match self.decoded[self.position..].chars().next() {
                Some(character) => character,
                None if !self.ended => {
                    before_waiting()?;
                    self.refill()?;
                    continue;
                }
                None if self.line.is_empty() => return Ok(None),
                None => '\n',
            };
            self.position = self.decoded.len().min(self.position + character.len_utf8());
            if std::mem::replace(&mut self.after_carriage_return, character == '\r')
                && character == '\n'
            {
                continue;
            }
            if matches!(character, '\n' | '\r') {
                self.number += 1;
                self.discarding = false;
                if undecodable {
                    let reason = "this is not UTF-8, or UTF-16 with a byte-order mark; save the file as UTF-8";
                    return Ok(Some((self.number, Line::Unreadable(reason))));
                }
                if !self.line.is_empty() {
                    return Ok(Some((
                        self.number,
                        Line::Command(self.line.trim_end_matches(' ')),
                    )));
                }
                (length, in_comment) = (0, false);
                continue;
            }
            if self.discarding {
                continue;
            }
            length += character.len_utf8();
            if length > MAX_LINE_BYTES {
                self.discarding = true;
                return Ok(Some((
                    self.number + 1,
                    Line::Unreadable("the line is longer than 1 MiB"),
                )));
            }
            in_comment |= character == '#';
            if !in_comment {
                undecodable |= matches!(character, '\0' | char::REPLACEMENT_CHARACTER);
                self.keep(character);
            }
        }
    }

    fn keep(&mut self, character: char) {
        match character {
            // Ctrl-Z closes a DOS file, and joined files have byte-order marks in the middle.
            '\u{1a}' | '\u{feff}' | '\u{200b}' => {}
            // Word processors make these out of a hyphen.
            '\u{2212}' | '\u{2013}' => self.line.push('-'),
            _ if !character.is_whitespace() => self.line.push(character.to_ascii_lowercase()),
            _ if self.line.is_empty() => {}
            _ => self.line.push(' '),
        }
    }

    /// Inlined, its buffer would have every line probe eight pages of stack.
    #[inline(never)]
    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = [0; CHUNK_BYTES];
        let count = match self.input.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.ended = count == 0;
        self.position = 0;
        self.decoded.clear();
        // A byte becomes at most three, and the decoder may have a few in hand.
        self.decoded.reserve(3 * count + 16);
        let _ = self
            .decoder
            .decode_to_string(&bytes[..count], &mut self.decoded, self.ended);
        Ok(())
    }
}
