//! Each row of a table here is a program with one slip, written `«as it is¦as it should be»`.

mod any_text;
mod c_family;
mod conditions;
mod describing;
mod input;
mod java;
mod members;
mod python;

use super::*;
use crate::syntax::apply_edits;

fn toolchain(language: &str) -> Toolchain {
    Toolchain::built_in()[language].clone()
}

/// The program as it is, and as it should be.
fn versions(row: &str) -> (String, String) {
    let (mut wrong, mut right) = (String::new(), String::new());
    for part in row.split(['«', '»']) {
        let (old, new) = part.split_once('¦').unwrap_or((part, part));
        wrong += old;
        right += new;
    }
    (wrong, right)
}

/// The change that puts a row right, to the very byte.
fn mend(language: &str, row: &str, solution: &str) -> Option<Change> {
    let (wrong, right) = versions(row);
    let changes = small_changes(&toolchain(language), &wrong, &[solution]);
    changes
        .into_iter()
        .find(|change| apply_edits(&wrong, &change.edits) == right)
}

/// Each row is put in the place of the `@` in a frame, and is mended at that cost or less.
fn assert_mended(language: &str, frame: &str, solution: &str, rows: &[(u8, &str)]) {
    let mut failures = Vec::new();
    for (most, row) in rows {
        let cost = mend(language, &frame.replace('@', row), solution).map(|change| change.cost);
        if cost.is_none_or(|cost| cost > *most) {
            failures.push(format!("{cost:?} for {row}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn assert_not_offered(language: &str, frame: &str, solution: &str, rows: &[&str]) {
    for row in rows {
        assert_eq!(
            mend(language, &frame.replace('@', row), solution),
            None,
            "{row}"
        );
    }
}

#[test]
fn rust_is_mended_by_tokens() {
    let frame = "fn f(v: Vec<i32>, n: usize, m: usize) -> i32 { let mut t = 0; @ t }";
    let rows = [
        (1, "for i in 0«..¦..=»n { t += v[i]; }"),
        (1, "if n «<¦<=» m { t = 1; }"),
        (3, "t «+=¦-=» v[n];"),
        (4, "t += v[«n¦m»];"),
        (3, "«print¦println»!(\"{}\", t);"),
    ];
    assert_mended("rust", frame, "", &rows);
}

#[test]
fn a_language_without_a_grammar_has_no_changes() {
    let mut other = toolchain("c");
    (other.name, other.extensions) = ("go".to_owned(), vec!["go".to_owned()]);
    let text = "int f() { return 1; }";
    assert_eq!(small_changes(&other, text, &[text]), []);
    assert_eq!(member_changes(&other, "", &[text], None), []);
    assert_eq!(super::members(&other, text), []);
    assert_eq!(literals(&other, text), []);
}
