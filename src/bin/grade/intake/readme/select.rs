//! Which of a README's names and ids are the team's.
//!
//! Headings look like names, and results look like ids. The team is told from them by where it
//! stands: together, after the pledge or a label, with each name beside an id.

use super::sentence::{Commas, Item, Sentence};

/// A name or an id, with the number of its sentence.
pub struct Mention {
    pub sentence: usize,
    pub item: Item,
}

/// `Example, Ada` is one person, unless only reading it as two gives every name an id.
pub fn team_mentions(sentences: &[Sentence]) -> Vec<Mention> {
    let joined = likely_mentions(sentences, Commas::FamilyNameFirst);
    let apart = likely_mentions(sentences, Commas::BetweenPeople);
    if has_an_id_for_each_name(&apart) && !has_an_id_for_each_name(&joined) {
        apart
    } else {
        joined
    }
}

pub fn has_an_id_for_each_name(mentions: &[Mention]) -> bool {
    let ids = mentions
        .iter()
        .filter(|mention| mention.item.is_id())
        .count();
    2 * ids == mentions.len()
}

fn likely_mentions(sentences: &[Sentence], commas: Commas) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut in_pledge = Vec::new();
    let mut expects_team = false;
    for (number, sentence) in sentences.iter().enumerate() {
        let next = sentences.get(number + 1);
        let setting = Setting {
            sentence,
            expects_team,
            is_above_id: next.is_some_and(|next| next.has_id() && !next.is_prose()),
        };
        let items = sentence.items(commas);
        let mut names_team = false;
        for (index, item) in items.iter().enumerate() {
            let nearby = &items[index.saturating_sub(1)..items.len().min(index + 2)];
            let mention = Mention {
                sentence: number,
                item: item.clone(),
            };
            if setting.is_likely(item, nearby) {
                found.push(mention);
                names_team = true;
            } else if sentence.is_pledge && item.is_full_name() {
                in_pledge.push(mention);
            }
        }
        let is_only_labels = items.is_empty() && !sentence.is_prose();
        expects_team = names_team
            || sentence.is_pledge
            || (is_only_labels && (expects_team || sentence.has_label));
    }
    // `I, Ada Example, pledge ...` counts only when nobody is named anywhere else.
    if found.iter().all(|mention| mention.item.is_id()) {
        in_pledge.extend(found);
        return in_pledge;
    }
    found
}

/// A sentence, and what the sentences around it suggest.
struct Setting<'a> {
    sentence: &'a Sentence,
    /// It comes after the pledge, a label or a member of the team.
    expects_team: bool,
    is_above_id: bool,
}

impl Setting<'_> {
    /// `nearby` has the item and those on either side of it.
    fn is_likely(&self, item: &Item, nearby: &[Item]) -> bool {
        let is_near_id = nearby.iter().any(Item::is_long_id);
        let is_near_name = nearby.iter().any(Item::is_full_name);
        if self.sentence.is_prose() {
            return (item.is_full_name() && is_near_id) || (item.is_long_id() && is_near_name);
        }
        let has_label = self.sentence.has_label;
        match item {
            Item::Id(_) => item.is_long_id() || is_near_name || has_label || self.expects_team,
            Item::Name(_) if self.sentence.has_id() => item.is_full_name() || is_near_id,
            Item::Name(name) => {
                let is_expected = self.expects_team && !name.starts_with(char::is_lowercase);
                has_label || (item.is_full_name() && (self.is_above_id || is_expected))
            }
        }
    }
}
