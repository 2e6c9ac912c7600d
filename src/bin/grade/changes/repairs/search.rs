//! Puts the repairs in order, and drops those that are not worth a build.

use std::collections::BTreeSet;

use super::rejected::{Rejected, Repair};
use super::{braces, complaints, declarations, imports, indentation, names, punctuation, quotes};
use crate::language::Toolchain;
use crate::syntax::apply_edits;
use crate::text::regex;

/// Of all the repaired texts together. It allows over a thousand for an ordinary program.
const MOST_BYTES_PARSED: usize = 4 << 20;
/// A longer file is no first-year student's own typing.
const MOST_FILE_BYTES: usize = 100_000;

/// At most `most` versions of a file, each with one small change, the likeliest first. `name` is
/// what the compiler's `message` calls the file.
pub fn repaired_texts(
    toolchain: &Toolchain,
    name: &str,
    text: &str,
    message: &str,
    most: usize,
) -> Vec<String> {
    let grammar = toolchain
        .grammar()
        .filter(|_| text.len() <= MOST_FILE_BYTES);
    let Some(rejected) = grammar.and_then(|grammar| Rejected::new(grammar, text, name, message))
    else {
        return Vec::new();
    };
    let errors_before = rejected.file.error_count();
    let mut seen = BTreeSet::from([text.to_owned()]);
    let mut clean = Vec::new();
    // A macro or a new feature may be an error to the grammar in every version.
    let mut no_worse = Vec::new();
    let most_parsed = MOST_BYTES_PARSED / text.len().max(1);
    for repair in repairs(&rejected).iter().take(most_parsed) {
        let repaired = apply_edits(text, repair);
        if !seen.insert(repaired.clone()) {
            continue;
        }
        let parsed = toolchain.parse(&repaired);
        match parsed.map(|file| file.error_count()) {
            Some(0) => clean.push(repaired),
            Some(errors) if errors <= errors_before => no_worse.push((errors, repaired)),
            _ => {}
        }
        if clean.len() == most {
            break;
        }
    }
    if !clean.is_empty() {
        return clean;
    }
    no_worse.sort_by_key(|(errors, _)| *errors);
    let texts = no_worse.into_iter().map(|(_, text)| text);
    texts.take(most).collect()
}

fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = quotes::repairs(rejected);
    repairs.extend(indentation::repairs(rejected));
    repairs.extend(imports::repairs(rejected));
    repairs.extend(names::repairs(rejected));
    repairs.extend(declarations::repairs(rejected));
    repairs.extend(complaints::repairs(rejected));
    let speaks_of_syntax =
        regex!(r"expected|SyntaxError|illegal|directive|stray|not a statement|without");
    if rejected.file.has_error() || speaks_of_syntax.is_match(&rejected.message) {
        repairs.extend(names::keywords(rejected));
        repairs.extend(braces::repairs(rejected));
        repairs.extend(punctuation::repairs(rejected));
    }
    repairs
}
