//! Splits a scrap of code, which has no tree, into pieces much like tokens.
//!
//! A scrap is the new text of an edit, such as `) >= 0 &&`. A parser would guess at what is around
//! it, and the ids of mistakes rest on these pieces.

use std::ops::Range;

const PAIRS: [&str; 20] = [
    "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "->", "<<", ">>",
    "**", "//", "::", "..",
];

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || byte >= 0x80
}

pub fn is_name(text: &str) -> bool {
    text.bytes().all(is_in_word)
        && text
            .bytes()
            .next()
            .is_some_and(|first| !first.is_ascii_digit())
}

/// Where the words, numbers, strings and operators are.
pub fn lexemes(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        let first = bytes[start];
        let mut end = start + 1;
        if is_in_word(first) {
            let is_number = first.is_ascii_digit();
            while end < bytes.len() && (is_in_word(bytes[end]) || is_number && bytes[end] == b'.') {
                end += 1;
            }
        } else if first == b'"' || first == b'\'' {
            while end < bytes.len() && bytes[end] != first {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            end = bytes.len().min(end + 1);
        } else if first.is_ascii_whitespace() {
            start = end;
            continue;
        } else if text
            .get(start..end + 1)
            .is_some_and(|pair| PAIRS.contains(&pair))
        {
            end += 1;
        }
        found.push(start..end);
        start = end;
    }
    found
}
