//! Cuts out of a sentence the words that credit someone who is no partner.
//!
//! One line may name the team and its professor, so only the clause with the credit is cut. How far
//! that reaches depends on its word: `Professor` is about the name after it, `helped` is about the
//! name before it, and `Thanks to` may begin a whole list.

use std::ops::Range;

use super::sentence::{Commas, Item, Sentence};
use crate::text::regex;

/// Reads a sentence without its credits. `None` when they are all that it has to say.
pub fn read_without_credits(text: &str, vocabulary: &[String]) -> Option<Sentence> {
    let credits = credits(text);
    if credits.is_empty() {
        return Some(Sentence::read(text, vocabulary));
    }
    let mut kept = String::new();
    let mut position = 0;
    for credit in credits {
        if credit.start > position {
            kept += &text[position..credit.start];
            kept += ";";
        }
        position = position.max(credit.end);
    }
    kept += &text[position..];

    // What is left may still be about the helper, unless it is plainly a name with an id.
    let sentence = Sentence::read(&kept, vocabulary);
    let items = sentence.items(Commas::FamilyNameFirst);
    if items.iter().any(Item::is_full_name) && items.iter().any(Item::is_long_id) {
        Some(sentence)
    } else {
        None
    }
}

/// The parts of a sentence that give credit, in the order of their starts. They may overlap.
fn credits(text: &str) -> Vec<Range<usize>> {
    /// Each is looked at with all the text before it, which would be slow in an endless sentence.
    const MOST_CREDITS: usize = 20;
    let credit_word = regex!(
        r"(?xi) \b(?:
            (?<sign_off> thanks,|thank\ you, )
            | (?<before_list> (?:thanks?|help\ from|helped\ by|discussed|consulted|adapted
                |based\ on|textbook|(?-i:TAs))\b )
            | (?<role> (?:professor|prof|instructor|teacher|lecturer|tutor|dr|(?-i:TA))\b )
            | (?:helped|assisted|advised|explained|tutored)\b
        )"
    );
    let mut credits = Vec::new();
    for (count, found) in credit_word.captures_iter(text).enumerate() {
        let word = found.get_match().range();
        if count == MOST_CREDITS {
            credits.push(word.start..text.len());
            break;
        }
        let before = &text[..word.start];
        let after = &text[word.end..];
        if after.starts_with(" each other") {
            continue;
        }
        let is_role = found.name("role").is_some();
        if is_role && is_part_of_a_name(before, &text[word.clone()], after) {
            continue;
        }
        let rest_of_clause = rest_of_clause(after);
        let end_of_clause = word.end + rest_of_clause.len();
        if found.name("sign_off").is_some() {
            credits.push(start_after_last_id(before)..word.end);
        } else if found.name("before_list").is_some() {
            credits.push(start_after_last_id(before)..word.end + rest_of_list(before, after).len());
        } else if is_role && rest_of_clause.contains(char::is_alphabetic) {
            credits.push(start_after_last_id(before)..end_of_clause);
        } else {
            credits.push(start_of_subject(before)..end_of_clause);
        }
    }
    credits.sort_by_key(|credit| credit.start);
    credits
}

/// Whether a word such as `TA` or `Tutor` is someone's family name, as in `MINH TA 4023`.
fn is_part_of_a_name(before: &str, role: &str, after: &str) -> bool {
    if regex!(r"(?i)\b(our|my|the|head|lab|course|section) $").is_match(before) {
        return false;
    }
    let follows_name = regex!(r"\b\p{Lu}\p{L}+ $").is_match(before);
    let precedes_id = regex!(r"(?i)^\W+(student )?(id\W*)?\p{L}?\d{4}").is_match(after);
    let follows_capitals = regex!(r"\b\p{Lu}{2,} $").is_match(before);
    let precedes_capitals_and_id = regex!(r"^( \p{Lu}{2,})+\W+\p{L}?\d{4}").is_match(after);
    (follows_name && precedes_id)
        || (role == "TA" && (follows_capitals || precedes_capitals_and_id))
}

fn clause_breaks() -> &'static regex::Regex {
    regex!(r"[,;()|\t]| [-–—] |  ")
}

/// Where the last clause of a text starts.
fn start_of_clause(before: &str) -> usize {
    let last_break = clause_breaks().find_iter(before).last();
    last_break.map_or(0, |found| found.end())
}

/// The same, but an id in that clause stays out of it: `Cy Mock 4024 with help from Ed`.
fn start_after_last_id(before: &str) -> usize {
    let last_id = regex!(r"\d{3}\w*").find_iter(before).last();
    start_of_clause(before).max(last_id.map_or(0, |found| found.end()))
}

/// Where the name starts that a credit follows. In `Cy Other (4023), our TA` it is two clauses
/// back.
fn start_of_subject(before: &str) -> usize {
    let names_nobody = regex!(r"(?i)^(\W|\d|\b(is|was|who|also|our|my|the|a|id|ta)\b)*$");
    let mut starts = vec![0];
    starts.extend(clause_breaks().find_iter(before).map(|found| found.end()));
    let last_clause = &before[start_of_clause(before)..];
    let only_linking_words = regex!(r"^\s*((also|who|has|\w+ly)\s+)*$");
    if only_linking_words.is_match(last_clause) {
        // The verb stands alone, so what lies between it and the last name only describes that.
        let name = regex!(r"\p{Lu}\w+ \p{Lu}\w+").find_iter(before).last();
        if let Some(name) = name {
            return start_of_clause(&before[..name.start()]);
        }
    }
    let mut end = before.len();
    for &start in starts.iter().rev() {
        if !names_nobody.is_match(&before[start..end]) {
            return start;
        }
        end = start;
    }
    0
}

/// The dash in `TA - Cy Other` joins the two, and ends no clause.
fn rest_of_clause(after: &str) -> &str {
    let joint = after.len()
        - after
            .trim_start_matches([' ', '\t', ':', '-', '–', '—'])
            .len();
    match clause_breaks().find_at(after, joint) {
        Some(found) => &after[..found.start()],
        None => after,
    }
}

/// A list runs to the end of the sentence, or of the brackets in which it began.
fn rest_of_list<'a>(before: &str, after: &'a str) -> &'a str {
    let is_in_brackets = before.rfind('(') > before.rfind(')');
    match after.split_once(')') {
        Some((inside, _)) if is_in_brackets => inside,
        _ => after,
    }
}
