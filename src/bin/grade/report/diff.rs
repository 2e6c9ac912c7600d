//! Expected against actual, with nothing left invisible.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::model::Difference;
use crate::text::{clip, visible};

const MOST_ROWS: usize = 24;
const ROW_BYTES: usize = 400;
/// Characters shown before and after the first difference.
const WINDOW: (usize, usize) = (24, 36);

pub struct Diff {
    pub rows: Vec<Row>,
    /// Of the first difference in the actual output, counted from 1.
    pub line: usize,
    pub column: usize,
    pub expected: Excerpt,
    pub actual: Excerpt,
}

pub struct Row {
    /// `-` for an expected line, `+` for an actual one, and a space for one that is both.
    pub sign: char,
    pub text: String,
}

/// A line around the place where it first differs.
pub struct Excerpt {
    pub before: String,
    pub differing: String,
    pub after: String,
}

impl Diff {
    pub fn new(expected: &str, actual: &str, at: Difference) -> Self {
        let (expected_lines, actual_lines): (Vec<&str>, Vec<&str>) = (
            expected.split_terminator('\n').collect(),
            actual.split_terminator('\n').collect(),
        );
        let diff = TextDiff::configure()
            .timeout(Duration::from_secs(5))
            .diff_slices(&expected_lines, &actual_lines);
        let mut rows = Vec::new();
        for group in diff.grouped_ops(1) {
            rows.extend((!rows.is_empty()).then(|| Row {
                sign: ' ',
                text: "…".into(),
            }));
            for op in &group {
                // Both sides of a long change get their share of the rows.
                let mut shown = [0; 3];
                for change in diff.iter_changes(op) {
                    let (sign, count) = match change.tag() {
                        ChangeTag::Equal => (' ', &mut shown[0]),
                        ChangeTag::Delete => ('-', &mut shown[1]),
                        ChangeTag::Insert => ('+', &mut shown[2]),
                    };
                    *count += 1;
                    let text = if *count > MOST_ROWS / 4 {
                        "…".into()
                    } else {
                        line(&clip(change.value(), ROW_BYTES))
                    };
                    rows.extend((*count <= MOST_ROWS / 4 + 1).then_some(Row { sign, text }));
                }
            }
        }
        if rows.len() > MOST_ROWS {
            rows.truncate(MOST_ROWS);
            rows.push(Row {
                sign: ' ',
                text: "…".into(),
            });
        }
        let before = actual.get(..at.actual).unwrap_or(actual);
        Self {
            rows,
            line: before.matches('\n').count() + 1,
            column: before
                .rsplit('\n')
                .next()
                .unwrap_or_default()
                .chars()
                .count()
                + 1,
            expected: Excerpt::new(expected, at.expected),
            actual: Excerpt::new(actual, at.actual),
        }
    }
}

/// A line with its trailing spaces shown as dots.
pub fn line(text: &str) -> String {
    let kept = text.trim_end_matches(' ');
    if text.is_empty() {
        "<empty line>".into()
    } else {
        visible(kept) + &"·".repeat(text.len() - kept.len())
    }
}

impl Excerpt {
    fn new(text: &str, at: usize) -> Self {
        let (before, after) = text.split_at_checked(at).unwrap_or((text, ""));
        let before: Vec<char> = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .collect();
        let skipped = before.len().saturating_sub(WINDOW.0);
        let rest = after.split('\n').next().unwrap_or_default();
        let mut characters = rest.chars();
        let differing = match characters.next() {
            Some(' ') => "·".into(),
            // A look-alike from another alphabet differs as invisibly as a space does.
            Some(first) if !first.is_ascii() && visible(&first.to_string()).starts_with(first) => {
                format!("{first}<U+{:04X}>", u32::from(first))
            }
            Some(first) => visible(&first.to_string()),
            None if after.is_empty() => "<end of output>".into(),
            None => "<end of line>".into(),
        };
        let after = characters.as_str();
        Self {
            before: if skipped > 0 { "…" } else { "" }.to_owned()
                + &visible(&String::from_iter(&before[skipped..])),
            differing,
            after: if after.is_empty() {
                String::new()
            } else {
                line(&clip(after, WINDOW.1))
            },
        }
    }
}
