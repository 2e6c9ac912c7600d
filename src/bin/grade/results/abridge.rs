//! Cuts the evidence from a large case down to what a report shows.
//!
//! The case itself lies in the assignment's folder. Without this, results and the cache would hold
//! it again for each submission that fails it.

use super::mistake::{Evidence, Omitted};
use crate::text::clip;

/// A text up to this size is kept whole.
const MOST_BYTES: usize = 16 << 10;
/// How much is kept before the first difference of a longer one.
const CONTEXT_BYTES: usize = 2_000;

impl Evidence {
    pub fn abridge(&mut self) {
        self.input = clip(&self.input, MOST_BYTES);
        if let Some(calls) = &mut self.calls {
            *calls = clip(calls, MOST_BYTES);
        }
        if let Some(at) = &mut self.difference {
            cut_start(&mut self.expected, &mut at.expected);
            self.omitted = cut_start(&mut self.actual, &mut at.actual);
        }
        // Where only parts are compared, those are what is shown.
        if let Some(parts) = &mut self.compared {
            cut_start(&mut parts.expected, &mut parts.difference.expected);
            self.omitted = cut_start(&mut parts.actual, &mut parts.difference.actual);
        }
        self.expected = clip(&self.expected, 2 * MOST_BYTES);
        self.actual = clip(&self.actual, 2 * MOST_BYTES);
    }
}

/// Keeps the line before the difference, if it is short, and moves the offset to match.
fn cut_start(text: &mut String, difference: &mut usize) -> Option<Omitted> {
    let before = text
        .get(..*difference)
        .filter(|before| before.len() > MOST_BYTES)?;
    let previous_line = before
        .rmatch_indices('\n')
        .nth(1)
        .map_or(0, |(end, _)| end + 1);
    let mut start = previous_line.max(before.len() - CONTEXT_BYTES);
    while !text.is_char_boundary(start) {
        start += 1;
    }
    let dropped = &text[..start];
    let omitted = Omitted {
        lines: dropped.matches('\n').count(),
        characters: dropped
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .count(),
    };
    *text = text[start..].to_owned();
    *difference -= start;
    Some(omitted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_cut_is_counted() {
        let mut lines = "é\n".repeat(10_000) + "wrong";
        let mut at = lines.len() - 5;
        let omitted = cut_start(&mut lines, &mut at).unwrap();
        assert_eq!((lines.as_str(), at), ("é\nwrong", 3));
        assert_eq!((omitted.lines, omitted.characters), (9_999, 0));

        let mut line = "a\n".to_owned() + &"é".repeat(10_000);
        let mut at = line.len();
        let omitted = cut_start(&mut line, &mut at).unwrap();
        assert_eq!((omitted.lines, omitted.characters, at), (1, 9_000, 2_000));
        assert_eq!(cut_start(&mut line, &mut at), None);
    }
}
