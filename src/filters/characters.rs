//! A stream of bytes as characters, decoded a chunk at a time, with every line end as `\n`.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

const CHUNK_BYTES: usize = 1 << 15;

/// What to do before a read, which may wait for a person to type.
pub type BeforeWaiting<'a> = dyn FnMut() -> io::Result<()> + 'a;

pub struct Characters<R> {
    input: R,
    /// It turns to UTF-16 at a byte-order mark, and never holds back a short first line to look
    /// for one.
    decoder: Decoder,
    chunk: String,
    /// How much of the chunk has been given out, in bytes.
    position: usize,
    has_ended: bool,
    /// A `\r` ends its line at once, since to look for a `\n` after it might mean waiting.
    follows_carriage_return: bool,
}

impl<R: Read> Characters<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: UTF_8.new_decoder(),
            chunk: String::new(),
            position: 0,
            has_ended: false,
            follows_carriage_return: false,
        }
    }

    /// The next character, or `None` at the end of the input.
    pub fn next(&mut self, before_waiting: &mut BeforeWaiting) -> io::Result<Option<char>> {
        loop {
            let Some(character) = self.chunk[self.position..].chars().next() else {
                if self.has_ended {
                    return Ok(None);
                }
                before_waiting()?;
                self.read_chunk()?;
                continue;
            };
            self.position += character.len_utf8();
            let completes_crlf = self.follows_carriage_return && character == '\n';
            self.follows_carriage_return = character == '\r';
            if character == '\r' {
                return Ok(Some('\n'));
            }
            if !completes_crlf {
                return Ok(Some(character));
            }
        }
    }

    /// The text that has been read and not yet given out, with its line ends as they came.
    pub fn in_hand(&self) -> &[u8] {
        &self.chunk.as_bytes()[self.position..]
    }

    /// Gives out a whole line that is in hand: `length` bytes, and then a `\n`, which is dropped.
    pub fn take_line(&mut self, length: usize) -> &str {
        let start = self.position;
        self.position += length + 1;
        self.follows_carriage_return = false;
        &self.chunk[start..start + length]
    }

    /// If this were inlined, its buffer would make every line probe eight pages of stack.
    #[inline(never)]
    fn read_chunk(&mut self) -> io::Result<()> {
        let mut buffer = [0; CHUNK_BYTES];
        let bytes = match self.input.read(&mut buffer) {
            Ok(count) => &buffer[..count],
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(error),
        };
        self.has_ended = bytes.is_empty();
        self.position = 0;
        self.chunk.clear();
        // A byte becomes at most three, and the decoder may be holding a few from the last chunk.
        // With that much room it decodes everything, so its report says nothing that we need.
        self.chunk.reserve(3 * bytes.len() + 16);
        let _ = self
            .decoder
            .decode_to_string(bytes, &mut self.chunk, self.has_ended);
        Ok(())
    }
}
