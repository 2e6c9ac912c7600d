//! Quotes that are missing, and the signs that a word processor puts in place of plain ones.

use super::rejected::{Rejected, Repair};
use crate::syntax::{insert, replace};

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = plain_signs(rejected);
    repairs.extend(missing_quotes(rejected));
    repairs
}

fn plain_sign(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '″' => "\"",
        '‘' | '’' | '′' => "'",
        '–' | '−' => "-",
        '\u{a0}' | '\u{3000}' => " ",
        '\u{200b}' => "",
        '；' | '\u{37e}' => ";",
        '，' => ",",
        '：' => ":",
        '（' => "(",
        '）' => ")",
        _ => return None,
    })
}

/// First only those outside strings, since a string may have them on purpose.
fn plain_signs(rejected: &Rejected) -> Vec<Repair> {
    let text = rejected.file.text;
    if !text[rejected.named_line()].contains(|character| plain_sign(character).is_some()) {
        return Vec::new();
    }
    let mut outside_strings = Vec::new();
    let mut all = Vec::new();
    let mut is_in_string = false;
    for (offset, character) in text.char_indices() {
        if let Some(plain) = plain_sign(character) {
            let edit = replace(offset..offset + character.len_utf8(), plain);
            if !is_in_string {
                outside_strings.push(edit.clone());
            }
            all.push(edit);
        }
        is_in_string = (is_in_string != (character == '"')) && character != '\n';
    }
    vec![outside_strings, all]
}

/// The tokens of such a line mean nothing, so this goes by its characters.
fn missing_quotes(rejected: &Rejected) -> Vec<Repair> {
    let bytes = rejected.named_line();
    let line = rejected.file.text[bytes.clone()].trim_end();
    let mut repairs = Vec::new();
    for (quote, other) in [("\"", '\''), ("'", '"')] {
        let quotes = line.matches(quote).count() - line.matches(&format!("\\{quote}")).count();
        if quotes.is_multiple_of(2) {
            continue;
        }
        for (offset, _) in line.match_indices(other) {
            let start = bytes.start + offset;
            repairs.push(vec![replace(start..start + 1, quote)]);
        }
        for (offset, _) in line.rmatch_indices([')', ',', ';', '+']) {
            repairs.push(vec![insert(bytes.start + offset, quote)]);
        }
        for (offset, _) in line.match_indices(" <<").chain(line.match_indices(" +")) {
            repairs.push(vec![insert(bytes.start + offset, quote)]);
        }
        repairs.push(vec![insert(bytes.start + line.len(), quote)]);
        for (offset, _) in line.match_indices('(') {
            repairs.push(vec![insert(bytes.start + offset + 1, quote)]);
        }
    }
    repairs
}
