//! Gathers changes: narrows their edits, adds the versions that mend a slip wherever it is
//! repeated, drops duplicates, and puts them in order.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use super::cost::{CLASSIC, DOUBT, LAST_RESORT, LIKELY, POSSIBLE, UNLIKELY};
use super::tidy::{keep_apart, narrow};
use super::{Change, ChangeKind};
use crate::syntax::{Code, Edit, Node, Role, apply_edits, requote};

/// Nobody could try more than this. It bounds the memory that a huge file takes.
const MOST_CHANGES: usize = 20_000;

/// The places that one slip can be repeated in.
const MOST_REPEATS: usize = 24;

pub struct Offers<'a> {
    code: &'a Code<'a>,
    changes: Vec<Change>,
    /// The indexes of changes that do the same thing in the same kind of place.
    alike: BTreeMap<Likeness, Vec<usize>>,
}

/// What the changes have in common that may be one slip, made several times.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// The node that they are all in: a statement, a block or the file.
    within: usize,
    /// What it costs to make them all, on top of the cost of one.
    extra_cost: u8,
    /// The kind of place that they are in.
    place: Role,
    /// The text of the expression that they are in, where that has to be the same too.
    expression: String,
    /// The old and the new text of each edit.
    edits: Vec<(String, String)>,
}

impl<'a> Offers<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        Self {
            code,
            changes: Vec::new(),
            alike: BTreeMap::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.changes.len() >= MOST_CHANGES
    }

    /// Nothing is added if the edits overlap or change nothing.
    pub fn add(&mut self, kind: ChangeKind, cost: u8, edits: Vec<Edit>) {
        let text = self.code.text;
        let mut edits: Vec<Edit> = edits
            .into_iter()
            .filter_map(|edit| narrow(text, edit))
            .collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let overlap = |pair: &[Edit]| pair[0].range.end > pair[1].range.start;
        if edits.is_empty() || edits.windows(2).any(overlap) || self.is_full() {
            return;
        }
        for edit in &mut edits {
            requote(self.code, edit);
            keep_apart(text, edit);
        }
        let cost = cost.clamp(CLASSIC, LAST_RESORT);
        self.changes.push(Change { edits, kind, cost });
    }

    pub fn token(&mut self, cost: u8, edits: Vec<Edit>) {
        self.add(ChangeKind::Token, cost, edits);
    }

    pub fn statement(&mut self, cost: u8, edits: Vec<Edit>) {
        self.add(ChangeKind::Statement, cost, edits);
    }

    /// A slip of a token or two, which its author may have made in other places like this one.
    pub fn slip(&mut self, place: Node, cost: u8, edits: Vec<Edit>) {
        self.repeatable(ChangeKind::Token, place, cost, edits);
    }

    /// A slip that is mended by other text for one node.
    pub fn rewrite(&mut self, node: Node, cost: u8, text: impl Into<String>) {
        self.slip(node, cost, vec![node.becomes(text)]);
    }

    /// Adds a change, and notes where else the same slip would count as a repeat of it. The
    /// likelier it is, the further afield that is.
    pub fn repeatable(&mut self, kind: ChangeKind, place: Node, cost: u8, edits: Vec<Edit>) {
        let index = self.changes.len();
        let is_text = kind == ChangeKind::Text;
        self.add(kind, cost, edits);
        let Some(change) = self.changes.get(index).filter(|_| cost <= UNLIKELY) else {
            return;
        };
        let texts = |edit: &Edit| {
            (
                self.code.text[edit.range.clone()].to_owned(),
                edit.replacement.clone(),
            )
        };
        let edits = Vec::from_iter(change.edits.iter().map(texts));
        let is_added = change.edits[0].range.is_empty();
        let mut note = |within: Node, place, extra_cost, expression: &str| {
            let likeness = Likeness {
                within: within.id,
                extra_cost,
                place,
                expression: expression.to_owned(),
                edits: edits.clone(),
            };
            self.alike.entry(likeness).or_default().push(index);
        };
        // In its statement. One more in an index is not the same slip as one more in the value.
        let statement = place.statement();
        note(
            statement,
            if is_added {
                place.user().role()
            } else {
                Role::Other
            },
            0,
            "",
        );
        // In all the file's statements of that kind. Every kind of loop counts as one.
        if cost <= LIKELY || is_text {
            let role = statement.role();
            note(
                place.code.root(),
                if role.is_loop() { Role::For } else { role },
                DOUBT,
                "",
            );
        }
        // A wrong name, throughout its block.
        if place.is(Role::Name) && !is_added && cost <= POSSIBLE {
            note(statement.parent(), Role::Name, 2 * DOUBT, "");
        }
        // In each copy of its expression, such as `j < n`.
        let expression = if place.is_leaf() {
            place.parent()
        } else {
            place
        };
        if matches!(expression.role(), Role::Binary | Role::Index) {
            note(place.code.root(), place.role(), DOUBT, expression.text());
        }
    }

    /// Cheapest first, and then by position.
    pub fn finish(mut self) -> Vec<Change> {
        for (likeness, indexes) in std::mem::take(&mut self.alike) {
            if (2..=MOST_REPEATS).contains(&indexes.len()) {
                self.add_together(&indexes, likeness.extra_cost);
            }
            // Of three in one statement, the first or the last may be right.
            if indexes.len() == 3 && likeness.extra_cost == 0 {
                self.add_together(&indexes[1..], 2 * DOUBT);
                self.add_together(&indexes[..2], 2 * DOUBT);
            }
        }
        let mut changes = self.changes;
        changes.sort_by_key(|change| (change.cost, change.edits[0].range.start));
        let text = self.code.text;
        let no_difference = (text.len(), 0, Vec::new());
        let mut changes = without_repeats(changes, |change| effect(self.code, change));
        changes.retain(|change| difference(text, change) != no_difference);
        without_repeats(changes, |change| difference(text, change))
    }

    fn add_together(&mut self, indexes: &[usize], extra_cost: u8) {
        let mut edits: Vec<Edit> = Vec::new();
        let mut cost = 0;
        for &index in indexes {
            let change = &self.changes[index];
            cost = cost.max(change.cost);
            if !edits.contains(&change.edits[0]) {
                edits.extend(change.edits.iter().cloned());
            }
        }
        self.add(
            self.changes[indexes[0]].kind.clone(),
            cost + extra_cost,
            edits,
        );
    }
}

/// It is the same for two changes that differ only in spaces that mean nothing.
fn effect(code: &Code, change: &Change) -> Vec<(usize, usize, String)> {
    let mut effect = Vec::new();
    for Edit { range, replacement } in &change.edits {
        let is_layout = replacement.contains('\n') || replacement.trim().is_empty();
        if replacement.contains(['"', '\'']) || (code.is_python() && is_layout) {
            effect.push((range.start, range.end, replacement.clone()));
        } else {
            let start = code.text[..range.start].trim_end().len();
            let end = code.text[..range.end].trim_end().len();
            effect.push((start, end, replacement.split_whitespace().collect()));
        }
    }
    effect
}

/// It is the same for two changes that lead to one text: how many bytes stay at the start and at
/// the end, and what is between them.
fn difference(text: &str, change: &Change) -> (usize, usize, Vec<u8>) {
    let changed = apply_edits(text, &change.edits);
    let (old, new) = (text.as_bytes(), changed.as_bytes());
    let shorter = old.len().min(new.len());
    let mut head = change.edits[0].range.start;
    while head < shorter && old[head] == new[head] {
        head += 1;
    }
    let end = change.edits.last().map_or(0, |edit| edit.range.end);
    let mut tail = (old.len() - end).min(shorter - head);
    while head + tail < shorter && old[old.len() - 1 - tail] == new[new.len() - 1 - tail] {
        tail += 1;
    }
    (head, tail, new[head..new.len() - tail].to_vec())
}

/// Keeps the first of the changes that do the same. What the student's own code gives is not borrowed,
/// even where a solution has it too.
fn without_repeats<Key: Eq + Hash>(
    changes: Vec<Change>,
    key: impl Fn(&Change) -> Key,
) -> Vec<Change> {
    let mut kept: Vec<Change> = Vec::new();
    let mut places = HashMap::new();
    for change in changes {
        let place = *places.entry(key(&change)).or_insert(kept.len());
        match kept.get_mut(place) {
            None => kept.push(change),
            Some(first)
                if first.kind == ChangeKind::Borrowed && change.kind == ChangeKind::Token =>
            {
                first.kind = ChangeKind::Token;
            }
            Some(_) => {}
        }
    }
    kept
}
