//! Cuts a suite's file down to some of its tests. Every line keeps its number.
//!
//! A test that is left out cannot be read by the program, and cannot stop the others from
//! compiling. Its comments and its data go with it. Whatever the remaining code names is kept.

use std::collections::BTreeSet;
use std::ops::Range;

use super::declared::{self, Class, Role};
use crate::language::syntax::{Edit, ParsedFile, apply_edits, words};

/// A test, a helper or a class of tests.
struct Part<'a> {
    name: &'a str,
    range: Range<usize>,
    is_test: bool,
}

/// The text with only these tests. `filler` is a statement to put in the place of each other part.
pub fn with_only(file: &ParsedFile, classes: &[Class], wanted: &[&str], filler: &str) -> String {
    let mut needed = Vec::new();
    for test in declared::tests(classes) {
        if wanted.contains(&test.id.as_str()) {
            needed.extend(test.places);
        }
    }
    let mut left_out = removable_parts(classes);
    left_out.retain(|part| !needed.iter().any(|place| part.range.contains(place)));
    add_their_support(file, classes, &mut left_out);
    while let Some(index) = first_in_use(file, classes, &left_out) {
        left_out.remove(index);
    }

    let mut cuts = Vec::from_iter(left_out.iter().map(|part| (part.range.clone(), filler)));
    // A comment between two tests may be about either.
    let methods = Vec::from_iter(classes.iter().flat_map(|class| &class.methods));
    for visit in file.walk() {
        let range = visit.node.byte_range();
        let is_in_method = methods.iter().any(|it| it.range.contains(&range.start));
        if visit.node.kind().ends_with("comment") && !is_in_method {
            cuts.push((range, ""));
        }
    }

    cuts.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let mut edits: Vec<Edit> = Vec::new();
    for (range, filler) in cuts {
        // What lies in a class that is left out has gone already.
        if edits
            .last()
            .is_none_or(|last| last.range.end <= range.start)
        {
            let line_ends = file.text[range.clone()].matches('\n').count();
            let replacement = filler.to_owned() + &"\n".repeat(line_ends);
            edits.push(Edit { range, replacement });
        }
    }
    apply_edits(file.text, &edits)
}

/// Adds the variables and functions that these parts name, and those that they name in turn.
fn add_their_support<'a>(file: &ParsedFile, classes: &'a [Class], left_out: &mut Vec<Part<'a>>) {
    // Python may call the methods of any other class with no word of them.
    let holders = classes
        .iter()
        .filter(|class| class.name.is_empty() || has_tests(class));
    let mut support = Vec::from_iter(holders.flat_map(|class| &class.methods));
    support.retain(|method| method.role == Role::Support);
    let mut next = 0;
    while let Some(part) = left_out.get(next) {
        let named = BTreeSet::from_iter(words(&file.text[part.range.clone()]));
        for method in support.extract_if(.., |method| named.contains(method.name.as_str())) {
            left_out.push(Part {
                name: &method.name,
                range: method.range.clone(),
                is_test: false,
            });
        }
        next += 1;
    }
}

fn has_tests(class: &Class) -> bool {
    class.methods.iter().any(|method| method.role == Role::Test)
}

fn removable_parts(classes: &[Class]) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    for class in classes {
        // Any other class may have its methods called from another file.
        if !has_tests(class) {
            continue;
        }
        if !class.name.is_empty() {
            parts.push(Part {
                name: class.simple_name(),
                range: class.range.clone(),
                is_test: false,
            });
        }
        for method in class
            .methods
            .iter()
            .filter(|method| !matches!(method.role, Role::Support | Role::Other))
        {
            parts.push(Part {
                name: &method.name,
                range: method.range.clone(),
                is_test: method.role != Role::Helper,
            });
        }
    }
    parts
}

/// The index of a part that the code outside all these parts names.
fn first_in_use(file: &ParsedFile, classes: &[Class], left_out: &[Part]) -> Option<usize> {
    for (index, token) in file.tokens.iter().enumerate() {
        // Strings are searched too, since an annotation can name a method in one.
        let named = |part: &Part| {
            words(token.text).any(|word| word == part.name)
                && (!part.is_test || is_own_member(file, index))
        };
        let Some(found) = left_out.iter().position(named) else {
            continue;
        };
        let is_left_out = left_out
            .iter()
            .any(|part| part.range.contains(&token.start));
        let mut methods = classes.iter().flat_map(|class| &class.methods);
        if !is_left_out && !methods.any(|method| method.name_start == token.start) {
            return Some(found);
        }
    }
    None
}

/// A test often has the name of the method that it tests, as `deposit` in `account.deposit(5)`.
fn is_own_member(file: &ParsedFile, index: usize) -> bool {
    if file.tokens[index].is_literal {
        return false;
    }
    if !matches!(file.token_text_before(index), "." | "::") {
        return true;
    }
    matches!(file.token_text_before(index - 1), "self" | "this" | "super")
}
