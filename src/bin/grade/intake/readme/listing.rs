//! Which of a README's names stand in a list, and which among other words.
//!
//! A list has only names, ids and labels, so it can mean nothing but the team. Any other word may
//! say that the student took no part. Nothing here tries to understand such a word.

use std::collections::{BTreeMap, BTreeSet};

use super::select::Mention;
use super::sentence::{Item, Sentence};

/// What stands on one line, beside the team's names and ids.
#[derive(Default)]
struct Line<'a> {
    mentions: Vec<&'a Item>,
    other_words: BTreeSet<String>,
    introduces: bool,
}

/// The names and ids that do not stand in a list.
pub fn in_prose<'a>(sentences: &[Sentence], mentions: &'a [Mention]) -> Vec<&'a Item> {
    let mut lines: BTreeMap<usize, Line> = BTreeMap::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let own = mentions.iter().filter(|one| one.sentence == number);
        let own = Vec::from_iter(own.map(|mention| &mention.item));
        // A sentence that was wrapped counts as one line.
        let above = sentence.line.saturating_sub(1);
        let is_wrapped =
            sentence.continues && own.is_empty() && !lines.contains_key(&sentence.line);
        let line = match lines.get_mut(&above) {
            Some(line) if is_wrapped => line,
            _ => lines.entry(sentence.line).or_default(),
        };
        // `We, Ada and Bob, pledge that ...` is signed by them, unless the team is named elsewhere.
        let is_signed = sentence.starts_with_its_items && own.len() == mentions.len();
        if !(sentence.is_pledge && (own.is_empty() || is_signed)) {
            line.other_words.extend(sentence.words_beside(&own));
        }
        line.mentions.extend(own);
        line.introduces = sentence.introduces;
    }

    // The same words on each student's line are the labels of a form, in whatever language.
    let is_name = |item: &&Item| !item.is_id();
    let naming = Vec::from_iter(
        lines
            .values()
            .filter(|line| line.mentions.iter().any(is_name)),
    );
    let is_form = naming.len() > 1
        && naming
            .iter()
            .all(|line| line.other_words == naming[0].other_words);

    let mut found = Vec::new();
    let mut has_named_someone = false;
    let mut is_under_other_heading = false;
    for line in lines.values() {
        let has_other_words = !line.other_words.is_empty();
        if line.mentions.is_empty() {
            is_under_other_heading = has_named_someone && has_other_words && line.introduces;
            continue;
        }
        has_named_someone = true;
        if is_under_other_heading || (has_other_words && !is_form) {
            found.extend(&line.mentions);
        }
    }
    found
}
