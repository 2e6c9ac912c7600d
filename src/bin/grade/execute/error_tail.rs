//! The end of a program's standard error, which is where a crash explains itself.

use super::units::megabytes;
use crate::text::decode_output;

/// This leaves room for Java's longest stack trace.
const KEPT_BYTES: usize = 256 * 1024;

/// Debugging output is harmless, so the limit is generous.
const MOST_BYTES: u64 = megabytes(32);

#[derive(Default)]
pub struct ErrorTail {
    kept: Vec<u8>,
    total_bytes: u64,
}

impl ErrorTail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total_bytes += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        // Dropping the front moves all the rest, so it is done seldom.
        if self.kept.len() > 2 * KEPT_BYTES {
            self.kept.drain(..self.kept.len() - KEPT_BYTES);
        }
    }

    pub fn is_past_limit(&self) -> bool {
        self.total_bytes > MOST_BYTES
    }

    pub fn text(&self) -> String {
        let start = self.kept.len().saturating_sub(KEPT_BYTES);
        decode_output(&self.kept[start..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_may_arrive_in_two_pieces() {
        let mut tail = ErrorTail::default();
        tail.push(b"caf\xc3");
        tail.push(b"\xa9\n");
        assert_eq!(tail.text(), "café\n");
    }

    #[test]
    fn only_the_end_is_kept() {
        let mut tail = ErrorTail::default();
        tail.push(&vec![b'.'; 3 * KEPT_BYTES]);
        tail.push(b"the crash");
        assert_eq!(tail.text().len(), KEPT_BYTES);
        assert!(tail.text().ends_with(".the crash"));
    }

    #[test]
    fn the_limit_counts_what_was_dropped_too() {
        let mut tail = ErrorTail::default();
        let megabyte = vec![b'.'; 1024 * 1024];
        for _ in 0..32 {
            tail.push(&megabyte);
        }
        assert!(!tail.is_past_limit());
        tail.push(b".");
        assert!(tail.is_past_limit());
    }
}
