//! One sign that is missing, wrong or left over, near the place of a syntax error.

use super::rejected::{Rejected, Repair, replace_token};
use crate::syntax::{Grammar, Token, insert, replace};
use crate::text::regex;

/// Of the lines around the error together.
const MOST_TOKENS: usize = 120;

/// What is often written, and what was meant.
const SLIPS: [(&str, &str); 23] = [
    (":", ";"),
    (",", ";"),
    (".", ";"),
    (";", ":"),
    (";", ","),
    (".", ","),
    (",", "."),
    ("=", "=="),
    ("=>", ">="),
    ("=<", "<="),
    ("=!", "!="),
    ("<>", "!="),
    ("]", ")"),
    ("}", ")"),
    (")", "]"),
    (")", "}"),
    ("&&", "and"),
    ("||", "or"),
    ("++", " += 1"),
    ("else if", "elif"),
    ("elseif", "elif"),
    ("elif", "else if"),
    ("elseif", "else if"),
];

/// The likeliest come first. The last ones try nearly anything, and the parser weeds them out.
pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let lines = suspect_lines(rejected);
    let mut repairs = Vec::from_iter(lines.iter().filter_map(|&line| end_line(rejected, line)));
    repairs.extend(semicolons_after_conditions(rejected));
    let mut tokens: Vec<&Token> = Vec::new();
    for &line in &lines {
        repairs.extend(slips(rejected, line));
        tokens.extend(
            rejected
                .file
                .tokens_in(rejected.bytes_of_line(line))
                .iter()
                .rev(),
        );
    }
    tokens.truncate(MOST_TOKENS);
    let added = |token: &Token, sign| vec![insert(token.end(), sign)];
    let dropped = |token: &&Token| vec![replace_token(token, "")];
    for sign in [")", "]", ",", ";", "(", "}"] {
        let places = tokens.iter().filter(|token| token.text != ";");
        repairs.extend(places.map(|token| added(token, sign)));
    }
    let signs = tokens
        .iter()
        .filter(|token| !token.is_word() && !token.is_literal);
    repairs.extend(signs.map(dropped));
    // `"Total: " n` → `"Total: " + n`
    let joiner = if rejected.file.grammar == Grammar::Cpp {
        " <<"
    } else {
        " +"
    };
    repairs.extend(tokens.iter().map(|token| added(token, joiner)));
    repairs.extend(tokens.iter().filter(|token| token.is_word()).map(dropped));
    repairs
}

/// `n = 1` → `n = 1;`, and in Python `if n` → `if n:`
fn end_line(rejected: &Rejected, line: usize) -> Option<Repair> {
    let last = rejected
        .file
        .tokens_in(rejected.bytes_of_line(line))
        .last()?;
    let ending = if rejected.file.is_python() { ":" } else { ";" };
    (!matches!(last.text, ";" | ":" | "{")).then(|| vec![insert(last.end(), ending)])
}

/// The compiler's line, the code before it, and the line at which the grammar gives up.
fn suspect_lines(rejected: &Rejected) -> Vec<usize> {
    let mut lines = Vec::from_iter(rejected.line);
    let before = rejected.file.tokens_in(0..rejected.named_line().start);
    lines.extend(
        before
            .last()
            .map(|token| rejected.file.line_at(token.start)),
    );
    if let Some(line) = rejected.file.first_error_line()
        && !lines.contains(&line)
    {
        lines.push(line);
    }
    lines
}

/// The grammar splits a sign such as `=<` in two, so this goes by the text.
fn slips(rejected: &Rejected, line: usize) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let tokens = rejected.file.tokens_in(rejected.bytes_of_line(line));
    for (written, meant) in SLIPS {
        for token in tokens.iter().rev().take(MOST_TOKENS) {
            if rejected.file.text[token.start..].starts_with(written) {
                repairs.push(vec![replace(
                    token.start..token.start + written.len(),
                    meant,
                )]);
            }
        }
    }
    repairs
}

/// `if (x);` is reported only at its `else`.
fn semicolons_after_conditions(rejected: &Rejected) -> Vec<Repair> {
    if !rejected.says("'else' without") {
        return Vec::new();
    }
    let above = &rejected.file.text[..rejected.named_line().end];
    let mut repairs = Vec::new();
    let if_with_a_semicolon = regex!(r"(?m)\bif *\(.*\) *(;)\s*(?:\{|$)");
    for found in if_with_a_semicolon.captures_iter(above) {
        let semicolon = found.get(1).map(|semicolon| replace(semicolon.range(), ""));
        repairs.insert(0, Vec::from_iter(semicolon));
    }
    repairs
}
