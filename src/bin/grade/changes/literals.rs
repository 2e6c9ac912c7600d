//! The numbers, strings and characters that a file spells out.

use crate::language::Toolchain;

/// Each with its byte offset: numbers as they are written, and strings and characters without
/// their quotes and escapes. A docstring is a comment, and is left out.
pub fn literals(toolchain: &Toolchain, text: &str) -> Vec<(usize, String)> {
    let Some(file) = toolchain.parse(text) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    let docstrings = file.docstring_starts();
    for token in &file.tokens {
        if docstrings.contains(&token.start) {
            continue;
        }
        let digits = token.text.trim_start_matches(['-', '+', '.']);
        if token.is_literal && !token.text.starts_with('<') {
            found.push((token.start, value_of(token.text)));
        } else if digits.starts_with(|first: char| first.is_ascii_digit()) {
            found.push((token.start, token.text.trim().to_owned()));
        }
    }
    found
}

/// A literal in three parts: its prefix and opening quotes, what they hold, and its closing quotes.
pub fn split_quotes(literal: &str) -> (&str, &str, &str) {
    let Some(start) = literal.find(['"', '\'']) else {
        return ("", literal, "");
    };
    let rest = &literal[start..];
    let is_triple = rest.len() >= 6 && (rest.starts_with("\"\"\"") || rest.starts_with("'''"));
    let quotes = &rest[..if is_triple { 3 } else { 1 }];
    let (opening, rest) = literal.split_at(start + quotes.len());
    let (inside, closing) = rest.split_at(rest.rfind(quotes).unwrap_or(rest.len()));
    (opening, inside, closing)
}

fn value_of(literal: &str) -> String {
    let (opening, inside, _) = split_quotes(literal);
    if opening.contains(['r', 'R']) {
        return inside.to_owned();
    }
    let mut value = String::new();
    let mut rest = inside;
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let (character, length) = unescape(escape);
        value.extend(character);
        rest = &escape[length..];
    }
    value + rest
}

/// What follows a backslash: the character that it stands for, and its length.
fn unescape(escape: &str) -> (Option<char>, usize) {
    let by_code = |skipped: usize, most: usize, radix: u32| {
        let digits = escape[skipped..].chars().take(most);
        let end = skipped + digits.take_while(|digit| digit.is_digit(radix)).count();
        let code = u32::from_str_radix(&escape[skipped..end], radix).ok();
        (code.and_then(char::from_u32), end)
    };
    match escape.chars().next() {
        Some('n') => (Some('\n'), 1),
        Some('t') => (Some('\t'), 1),
        Some('r') => (Some('\r'), 1),
        Some('x') => by_code(1, 2, 16),
        Some('u') => by_code(1, 4, 16),
        Some('0'..='7') => by_code(0, 3, 8),
        Some('\n') => (None, 1),
        other => (other, other.map_or(0, char::len_utf8)),
    }
}
