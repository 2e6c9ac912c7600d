//! Gives each id to a name: in order when there are as many of each, and else to its neighbour.

use super::select::{Mention, has_an_id_for_each_name};
use super::sentence::Item;
use crate::results::Student;

pub fn students(mentions: &[Mention]) -> Vec<Student> {
    let has_own_line = (0..mentions.len()).any(|index| starts_own_line(mentions, index));
    if has_an_id_for_each_name(mentions) && !has_own_line {
        in_order(mentions)
    } else {
        by_neighbour(mentions)
    }
}

/// Whether this mention and the next are a name and an id that have a sentence to themselves.
/// Those belong together whatever the counts.
fn starts_own_line(mentions: &[Mention], index: usize) -> bool {
    let Some([first, second]) = mentions.get(index..index + 2) else {
        return false;
    };
    let in_sentence = mentions
        .iter()
        .filter(|mention| mention.sentence == first.sentence);
    first.sentence == second.sentence
        && first.item.is_id() != second.item.is_id()
        && in_sentence.count() == 2
}

fn in_order(mentions: &[Mention]) -> Vec<Student> {
    let mut names = Vec::new();
    let mut ids = Vec::new();
    for mention in mentions {
        match &mention.item {
            Item::Name(name) => names.push(name),
            Item::Id(id) => ids.push(id),
        }
    }
    names
        .into_iter()
        .zip(ids)
        .map(|(name, id)| student(name, Some(id)))
        .collect()
}

fn by_neighbour(mentions: &[Mention]) -> Vec<Student> {
    let mut students = Vec::new();
    let mut index = 0;
    while let Some(mention) = mentions.get(index) {
        let next = mentions.get(index + 1);
        let shares_sentence = next.is_some_and(|next| next.sentence == mention.sentence);
        match (&mention.item, next.map(|next| &next.item)) {
            (Item::Name(name), Some(Item::Id(id))) if !starts_own_line(mentions, index + 1) => {
                students.push(student(name, Some(id)));
                index += 1;
            }
            (Item::Id(id), Some(Item::Name(name))) if shares_sentence => {
                students.push(student(name, Some(id)));
                index += 1;
            }
            (Item::Name(name), _) => students.push(student(name, None)),
            (Item::Id(id), _) => students.push(student("", Some(id))),
        }
        index += 1;
    }
    students
}

fn student(name: &str, id: Option<&str>) -> Student {
    Student {
        name: name.trim_end_matches('.').to_owned(),
        id: id.map(str::to_owned),
        ..Student::default()
    }
}
