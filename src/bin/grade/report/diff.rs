//! Expected output against actual output, with nothing left invisible.
//!
//! A `Diff` has two views: the lines that differ, and a close look at the first difference. Both
//! are kept short, however long the outputs are.

use std::time::Duration;

use similar::{DiffTag, TextDiff};

use crate::results::Difference;
use crate::text::{clip, visible};

const MOST_ROWS: usize = 24;
/// The most lines that are shown from each side of one change, so that both sides get their share.
const MOST_ROWS_IN_A_RUN: usize = 6;
const CONTEXT_LINES: usize = 1;
const ROW_BYTES: usize = 400;
/// How much of a line is shown around the first difference.
const CHARACTERS_BEFORE: usize = 24;
const BYTES_AFTER: usize = 36;
/// After this long, the comparison settles for a rougher answer.
const TIME_LIMIT: Duration = Duration::from_secs(5);

pub struct Diff {
    pub rows: Vec<Row>,
    /// Which difference is pointed at.
    pub label: &'static str,
    /// Where that is in the actual output, counted from 1.
    pub line: usize,
    pub column: usize,
    pub expected: Excerpt,
    pub actual: Excerpt,
}

pub struct Row {
    /// `-` for a line of the first text, `+` for one of the second, and otherwise a space.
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
        let before = actual.get(..at.actual).unwrap_or(actual);
        Self {
            rows: rows(expected, actual),
            label: "First difference",
            line: before.matches('\n').count() + 1,
            column: last_line(before).chars().count() + 1,
            expected: Excerpt::new(expected, at.expected),
            actual: Excerpt::new(actual, at.actual),
        }
    }
}

fn rows(expected: &str, actual: &str) -> Vec<Row> {
    let expected_lines: Vec<&str> = expected.split_terminator('\n').collect();
    let actual_lines: Vec<&str> = actual.split_terminator('\n').collect();
    let diff = TextDiff::configure()
        .timeout(TIME_LIMIT)
        .diff_slices(&expected_lines, &actual_lines);

    let mut rows = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        if !rows.is_empty() {
            rows.push(Row::ellipsis(' '));
        }
        for operation in &group {
            let (tag, expected_range, actual_range) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                push_run(&mut rows, ' ', &expected_lines[expected_range]);
            } else {
                push_run(&mut rows, '-', &expected_lines[expected_range]);
                push_run(&mut rows, '+', &actual_lines[actual_range]);
            }
        }
    }
    if rows.len() > MOST_ROWS {
        rows.truncate(MOST_ROWS);
        rows.push(Row::ellipsis(' '));
    }
    rows
}

/// Adds the first few of some neighbouring lines that have the same sign.
fn push_run(rows: &mut Vec<Row>, sign: char, lines: &[&str]) {
    for text in lines.iter().take(MOST_ROWS_IN_A_RUN) {
        let text = line(&clip(text, ROW_BYTES));
        rows.push(Row { sign, text });
    }
    if lines.len() > MOST_ROWS_IN_A_RUN {
        rows.push(Row::ellipsis(sign));
    }
}

impl Row {
    /// Stands for lines that are left out.
    fn ellipsis(sign: char) -> Self {
        let text = "…".into();
        Self { sign, text }
    }
}

/// A line with its trailing spaces shown as dots.
pub fn line(text: &str) -> String {
    if text.is_empty() {
        return "<empty line>".into();
    }
    let trimmed = text.trim_end_matches(' ');
    let trailing_spaces = text.len() - trimmed.len();
    visible(trimmed) + &"·".repeat(trailing_spaces)
}

impl Excerpt {
    /// `at` is the byte offset of the first difference.
    fn new(text: &str, at: usize) -> Self {
        let (before, from_difference) = text.split_at_checked(at).unwrap_or((text, ""));
        let mut rest_of_line = first_line(from_difference).chars();
        let differing = match rest_of_line.next() {
            Some(character) => unmistakable(character),
            None if from_difference.is_empty() => "<end of output>".into(),
            None => "<end of line>".into(),
        };
        let after = match rest_of_line.as_str() {
            "" => String::new(),
            rest => line(&clip(rest, BYTES_AFTER)),
        };
        Self {
            before: visible(&keep_the_end(last_line(before))),
            differing,
            after,
        }
    }
}

/// A character in a form that cannot be overlooked or taken for another.
fn unmistakable(character: char) -> String {
    if character == ' ' {
        return "·".into();
    }
    let shown = visible(&character.to_string());
    // A look-alike from another alphabet differs as invisibly as a space does.
    if !character.is_ascii() && shown.starts_with(character) {
        return format!("{character}<U+{:04X}>", u32::from(character));
    }
    shown
}

fn keep_the_end(text: &str) -> String {
    let length = text.chars().count();
    if length <= CHARACTERS_BEFORE {
        return text.to_owned();
    }
    let end: String = text.chars().skip(length - CHARACTERS_BEFORE).collect();
    format!("…{end}")
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diff_at(expected: &str, actual: &str, offset: usize) -> Diff {
        let at = Difference {
            expected: offset,
            actual: offset,
        };
        Diff::new(expected, actual, at)
    }

    fn signed_rows(expected: &str, actual: &str) -> Vec<String> {
        let rows = rows(expected, actual);
        rows.iter()
            .map(|row| format!("{}{}", row.sign, row.text))
            .collect()
    }

    #[test]
    fn each_change_has_one_line_around_it() {
        let rows = signed_rows("a\nb\nc\nd\ne\nf\n", "a\nb \nc\nd\ne\nf\n\n");
        assert_eq!(rows, [" a", "-b", "+b·", " c", " …", " f", "+<empty line>"]);
    }

    #[test]
    fn both_sides_of_a_long_change_are_shown() {
        let rows = signed_rows(&"a\n".repeat(99), &"b\n".repeat(99));
        assert_eq!(rows.concat(), "-a-a-a-a-a-a-…+b+b+b+b+b+b+…");
    }

    #[test]
    fn many_changes_are_cut_off() {
        let numbered = |word: &str| {
            (0..50)
                .map(|n| format!("{n}\n{word}\n"))
                .collect::<String>()
        };
        let rows = signed_rows(&numbered("yes"), &numbered("no"));
        assert_eq!(rows.len(), MOST_ROWS + 1);
        assert_eq!(rows[MOST_ROWS], " …");
    }

    #[test]
    fn the_column_counts_characters() {
        let diff = diff_at("1\né=2!\n", "1\né=3!\n", 5);
        assert_eq!((diff.line, diff.column), (2, 3));
        let Excerpt {
            before,
            differing,
            after,
        } = diff.actual;
        assert_eq!([before, differing, after], ["é=", "3", "!"]);
    }

    #[test]
    fn a_difference_that_is_hard_to_see_is_spelled_out() {
        let differences = [
            ("a b", "·"),
            ("a\tb", "<TAB>"),
            ("a\u{43e}", "\u{43e}<U+043E>"),
            ("a\u{a0}", "<U+00A0>"),
            ("a\n", "<end of line>"),
            ("a", "<end of output>"),
        ];
        for (actual, shown) in differences {
            assert_eq!(diff_at("ao", actual, 1).actual.differing, shown);
        }
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides_of_the_difference() {
        let excerpt = Excerpt::new(&"x".repeat(200), 100);
        assert_eq!(excerpt.before, format!("…{}", "x".repeat(24)));
        assert_eq!(excerpt.after, format!("{}…", "x".repeat(36)));
    }
}
