//! Makes an edit as small as it can be, and keeps it from running into its neighbours.

use std::ops::Range;

use crate::syntax::{Edit, lexemes, replace};

const PUNCTUATION: [char; 6] = ['.', ',', '(', ')', '[', ']'];

/// The old or the new text of an edit.
struct Side<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
}

/// How many tokens at the start and at the end of an edit stay as they are.
#[derive(Clone, Copy)]
struct Kept {
    head: usize,
    tail: usize,
}

impl<'a> Side<'a> {
    fn of(text: &'a str) -> Self {
        let tokens = lexemes(text);
        Self { text, tokens }
    }

    fn texts(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.tokens.iter().map(|token| &self.text[token.clone()])
    }

    /// The bytes between the tokens that stay. An *exchange* has tokens there on both sides, and
    /// leaves the spaces around them alone. Tokens that are only added or taken out take one gap
    /// with them.
    fn middle(&self, Kept { head, tail }: Kept, is_exchange: bool) -> Range<usize> {
        let (tokens, first_of_tail) = (&self.tokens, self.tokens.len() - tail);
        match (is_exchange, head) {
            (true, 0) if tail == 0 => 0..self.text.len(),
            (true, _) => tokens[head].start..tokens[first_of_tail - 1].end,
            (false, 0) => {
                0..tokens
                    .get(first_of_tail)
                    .map_or(self.text.len(), |next| next.start)
            }
            (false, _) => tokens[head - 1].end..tokens[first_of_tail - 1].end,
        }
    }
}

/// Leaves out the tokens at either end that stay as they are, so that `a + b` → `a - b` is only
/// `+` → `-`. `None` when all of them stay.
pub fn narrow(text: &str, edit: Edit) -> Option<Edit> {
    let (old, new) = (&text[edit.range.clone()], edit.replacement.as_str());
    if old == new {
        return None;
    } else if old.len() < 3 || new.is_empty() || old.contains('\n') || new.contains('\n') {
        return Some(edit);
    }
    let (old, new) = (Side::of(old), Side::of(new));
    let shorter = old.tokens.len().min(new.tokens.len());
    let is_same = |(one, other): &(&str, &str)| one == other;
    let head = old.texts().zip(new.texts()).take_while(is_same).count();
    if head == old.tokens.len() && head == new.tokens.len() {
        // Only an edit of indentation has no tokens.
        return (head == 0).then_some(edit);
    }
    let from_end = old.texts().rev().zip(new.texts().rev());
    let tail = from_end.take(shorter - head).take_while(is_same).count();
    let (kept, is_exchange) = (Kept { head, tail }, head + tail < shorter);
    let (mut gone, mut come) = (old.middle(kept, is_exchange), new.middle(kept, is_exchange));

    // The spaces around an operator are the author's, but those around punctuation go with it.
    let changed = [&old.text[gone.clone()], &new.text[come.clone()]];
    if is_exchange && head > 0 && changed.iter().any(|text| text.starts_with(PUNCTUATION)) {
        let (old_end, new_end) = (old.tokens[head - 1].end, new.tokens[head - 1].end);
        if old.text[old_end..gone.start] != new.text[new_end..come.start] {
            (gone.start, come.start) = (old_end, new_end);
        }
    }
    if tail > 0 && changed.iter().any(|text| text.ends_with(PUNCTUATION)) {
        let [old_start, new_start] =
            [&old, &new].map(|side| side.tokens[side.tokens.len() - tail].start);
        if old.text[gone.end..old_start] != new.text[come.end..new_start] {
            (gone.end, come.end) = (old_start, new_start);
        }
    }
    let start = edit.range.start;
    Some(replace(
        start + gone.start..start + gone.end,
        &new.text[come],
    ))
}

/// Keeps new text from running into its neighbours, as in `a--1` or `returnx`.
pub fn keep_apart(text: &str, edit: &mut Edit) {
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
