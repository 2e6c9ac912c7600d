//! Changes to a text, by the offsets of its bytes.

use std::ops::Range;

/// Spaces in place of a text, with its length in bytes and its line ends.
pub fn blank(text: &str) -> String {
    text.bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
        .collect()
}

/// New text for some bytes of a file. An empty range inserts it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
}

pub fn replace(range: Range<usize>, replacement: impl Into<String>) -> Edit {
    let replacement = replacement.into();
    Edit { range, replacement }
}

pub fn insert(offset: usize, text: impl Into<String>) -> Edit {
    replace(offset..offset, text)
}

/// The edits are in the order of the text. One that overlaps an earlier one is left out.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::new();
    let mut copied_up_to = 0;
    for edit in edits {
        if edit.range.start < copied_up_to {
            continue;
        }
        edited.push_str(&text[copied_up_to..edit.range.start]);
        edited.push_str(&edit.replacement);
        copied_up_to = edit.range.end;
    }
    edited + &text[copied_up_to..]
}
