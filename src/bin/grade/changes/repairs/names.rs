//! A name or a keyword that is misspelt, or has the wrong capitals.

use std::collections::BTreeSet;

use super::rejected::{Rejected, Repair, replace_token};
use crate::text::regex;

const MOST_SPELLINGS: usize = 4;

/// `Total` → `total`, for the name that the compiler does not know.
pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let Some(unknown) = rejected.unknown_name() else {
        return Vec::new();
    };
    let mut known = BTreeSet::new();
    known.extend(rejected.file.table().words.keywords.split_whitespace());
    known.extend(
        rejected
            .file
            .table()
            .library
            .common_names
            .split_whitespace(),
    );
    let words = rejected.file.tokens.iter().filter(|token| token.is_word());
    known.extend(words.map(|token| token.text));
    known.extend(rejected.named_by(regex!(r"did you mean '(\w+)'")));
    let mut repairs = Vec::new();
    for near in nearest(unknown, known) {
        repairs.push(renamed(rejected, unknown, near));
        // It may be right elsewhere, or the slip may be in its declaration.
        let mut on_line = renamed(rejected, unknown, near);
        on_line.retain(|edit| rejected.named_line().contains(&edit.range.start));
        repairs.push(on_line);
        if rejected.find(near).len() == 1 {
            repairs.push(renamed(rejected, near, unknown));
        }
    }
    repairs
}

/// `retrun` → `return`, for a syntax error, on its line or just before it.
pub fn keywords(rejected: &Rejected) -> Vec<Repair> {
    let keywords = BTreeSet::from_iter(rejected.file.table().words.keywords.split_whitespace());
    let start = rejected.bytes_of_line(rejected.line.unwrap_or(1).saturating_sub(1).max(1));
    let mut repairs = Vec::new();
    for token in rejected
        .file
        .tokens_in(start.start..rejected.named_line().end)
    {
        // A name that is used again is no slip of the fingers, though its capitals may be a habit.
        let is_used_once = rejected.find(token.text).len() == 1;
        if keywords.contains(token.text) || token.is_literal {
            continue;
        }
        for keyword in nearest(token.text, keywords.clone()) {
            if is_used_once || keyword.eq_ignore_ascii_case(token.text) {
                repairs.push(renamed(rejected, token.text, keyword));
            }
        }
    }
    repairs
}

/// The known names that are within a slip of this one, the nearest first.
fn nearest<'a>(written: &str, known: BTreeSet<&'a str>) -> Vec<&'a str> {
    let most_slips = match written.chars().count() {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    let mut near = Vec::new();
    for name in known {
        let slips = strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase());
        if name != written && slips <= most_slips {
            near.push((slips, name));
        }
    }
    near.sort();
    let names = near.into_iter().map(|(_, name)| name);
    names.take(MOST_SPELLINGS).collect()
}

fn renamed(rejected: &Rejected, written: &str, meant: &str) -> Repair {
    let uses = rejected.find(written).into_iter();
    uses.map(|(_, token)| replace_token(token, meant)).collect()
}
