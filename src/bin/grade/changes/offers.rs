//! Gathers changes: narrows their edits, adds the versions that mend a slip wherever it is
//! repeated, drops duplicates, and puts them in order.

use std::collections::{BTreeMap, HashSet};

use super::{Change, ChangeKind};
use crate::syntax::{Code, Edit, Node, Role, apply_edits, lexemes, replace, requote};

/// Nobody could try more than this. It bounds the memory that a huge file takes.
const MOST_CHANGES: usize = 20_000;

/// The places that one slip can be repeated in.
const MOST_REPEATS: usize = 24;

const PUNCTUATION: [char; 6] = ['.', ',', '(', ')', '[', ']'];

pub struct Offers<'a> {
    code: &'a Code<'a>,
    changes: Vec<Change>,
    /// The indexes of changes that do the same thing in the same kind of place.
    alike: BTreeMap<Likeness, Vec<usize>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// The node that they are all in: a statement, a block or the file.
    within: usize,
    extra_cost: u8,
    place: Role,
    edits: String,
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
            .filter_map(|it| narrow(text, it))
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
        let cost = cost.clamp(1, 9);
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

    pub fn repeatable(&mut self, kind: ChangeKind, place: Node, cost: u8, edits: Vec<Edit>) {
        let index = self.changes.len();
        let is_text = kind == ChangeKind::Text;
        self.add(kind, cost, edits);
        let Some(change) = self.changes.get(index).filter(|_| cost <= 6) else {
            return;
        };
        let mut edits = String::new();
        for edit in &change.edits {
            edits.extend([
                &self.code.text[edit.range.clone()],
                "\0",
                &edit.replacement,
                "\0",
            ]);
        }
        let statement = place.statement();
        // One more in an index is not the same slip as one more in the value.
        let is_added = change.edits[0].range.is_empty();
        let role = if is_added {
            place.user().role()
        } else {
            Role::Other
        };
        let mut groups = vec![(statement.id, role, 0)];
        if cost <= 3 || is_text {
            let role = if statement.role().is_loop() {
                Role::For
            } else {
                statement.role()
            };
            groups.push((0, role, 1));
        }
        if place.is(Role::Name) && !is_added && cost <= 5 {
            groups.push((statement.parent().id, Role::Name, 2));
        }
        for (within, place, extra_cost) in groups {
            let edits = edits.clone();
            let likeness = Likeness {
                within,
                extra_cost,
                place,
                edits,
            };
            self.alike.entry(likeness).or_default().push(index);
        }
    }

    /// Cheapest first, and then by position.
    pub fn finish(mut self) -> Vec<Change> {
        for (likeness, indexes) in std::mem::take(&mut self.alike) {
            if (2..=MOST_REPEATS).contains(&indexes.len()) {
                self.add_together(&indexes, likeness.extra_cost);
            }
            if indexes.len() == 3 && likeness.extra_cost == 0 {
                self.add_together(&indexes[1..], 2);
                self.add_together(&indexes[..2], 2);
            }
        }
        let mut changes = self.changes;
        changes.sort_by_key(|change| (change.cost, change.edits[0].range.start));
        let mut seen = HashSet::new();
        changes.retain(|change| seen.insert(effect(self.code, change)));
        let mut seen = HashSet::from([(self.code.text.len(), 0, Vec::new())]);
        changes.retain(|change| seen.insert(difference(self.code.text, change)));
        changes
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

/// Leaves out the tokens at either end that stay as they are. `None` when all of them do.
fn narrow(text: &str, edit: Edit) -> Option<Edit> {
    let (old, new) = (&text[edit.range.clone()], edit.replacement.as_str());
    if old == new {
        return None;
    } else if old.len() < 3 || new.is_empty() || old.contains('\n') || new.contains('\n') {
        return Some(edit);
    }
    let (before, after) = (lexemes(old), lexemes(new));
    let same = |left: usize, right: usize| old[before[left].clone()] == new[after[right].clone()];
    let shorter = before.len().min(after.len());
    let mut head = 0;
    while head < shorter && same(head, head) {
        head += 1;
    }
    if head == before.len() && head == after.len() {
        // Only an edit of indentation has no tokens.
        return (head == 0).then_some(edit);
    }
    let mut tail = 0;
    while head + tail < shorter && same(before.len() - 1 - tail, after.len() - 1 - tail) {
        tail += 1;
    }
    let is_exchange = head + tail < shorter;
    let middle = |all: &[std::ops::Range<usize>], length: usize| {
        let last = all.len() - tail;
        match (is_exchange, head) {
            (true, 0) if tail == 0 => 0..length,
            (true, _) => all[head].start..all[last - 1].end,
            (false, 0) => 0..all.get(last).map_or(length, |next| next.start),
            (false, _) => all[head - 1].end..all[last - 1].end,
        }
    };
    let (mut gone, mut come) = (middle(&before, old.len()), middle(&after, new.len()));
    // The spaces around an operator are the author's, but those around punctuation go with it.
    let texts = [&old[gone.clone()], &new[come.clone()]];
    if is_exchange && head > 0 && texts.iter().any(|it| it.starts_with(PUNCTUATION)) {
        let (own, theirs) = (before[head - 1].end, after[head - 1].end);
        if old[own..gone.start] != new[theirs..come.start] {
            (gone.start, come.start) = (own, theirs);
        }
    }
    if tail > 0 && texts.iter().any(|it| it.ends_with(PUNCTUATION)) {
        let own = before[before.len() - tail].start;
        let theirs = after[after.len() - tail].start;
        if old[gone.end..own] != new[come.end..theirs] {
            (gone.end, come.end) = (own, theirs);
        }
    }
    let start = edit.range.start;
    Some(replace(start + gone.start..start + gone.end, &new[come]))
}

/// Keeps new text from running into its neighbours, as in `a--1` or `returnx`.
fn keep_apart(text: &str, edit: &mut Edit) {
    let joins = |left: Option<&u8>, right: Option<&u8>| match (left, right) {
        (Some(left @ (b'+' | b'-')), Some(right)) => left == right,
        (Some(b'/'), Some(b'*')) => true,
        (Some(left), Some(right)) => left.is_ascii_alphanumeric() && right.is_ascii_alphanumeric(),
        _ => false,
    };
    let before = text.as_bytes()[..edit.range.start].last();
    let after = text.as_bytes().get(edit.range.end);
    if joins(before, edit.replacement.as_bytes().first().or(after)) {
        edit.replacement.insert(0, ' ');
    }
    if joins(edit.replacement.as_bytes().last(), after) {
        edit.replacement.push(' ');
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
