//! What is wrong with an output, apart from the input that showed it. Students whose outputs are
//! wrong in the same way get the same signature, and so are reviewed together.
//!
//! Fingerprints are made of signatures, and stored decisions name those, so they must not change.

use std::collections::BTreeSet;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::output::with_final_newline;
use crate::language::without_addresses;
use crate::text::{clip, regex};

const COMPARED_BYTES: usize = 2_000;

/// The set of edits that turn the expected output into the actual one.
pub fn of_output(expected: &str, actual: &str) -> String {
    let expected = clip(&with_final_newline(expected), COMPARED_BYTES);
    let actual = clip(
        &with_final_newline(&without_addresses(actual)),
        COMPARED_BYTES,
    );
    let expected_tokens = tokens(&expected);
    let actual_tokens = tokens(&actual);
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(60))
        .diff_slices(&expected_tokens, &actual_tokens);
    let mut edits = BTreeSet::new();
    for operation in diff.ops() {
        let mut deleted = String::new();
        let mut inserted = String::new();
        for change in diff.iter_changes(operation) {
            match change.tag() {
                ChangeTag::Delete => deleted += change.value(),
                ChangeTag::Insert => inserted += change.value(),
                ChangeTag::Equal => {}
            }
        }
        edits.insert((deleted, inserted));
    }
    format!("{edits:?}")
}

fn tokens(text: &str) -> Vec<&str> {
    regex!(r"\w+|(?s:.)")
        .find_iter(text)
        .map(|token| token.as_str())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slip_has_one_signature_whatever_the_input() {
        let once = of_output("Total: 1\n", "Sum: 1\n");
        assert_eq!(once, of_output("Total: 5\nTotal: 12\n", "Sum: 5\nSum: 12"));
        assert_ne!(once, of_output("Total: 1\n", "total: 1\n"));
    }
}
