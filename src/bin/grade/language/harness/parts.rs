//! The parts of a suite's file that can be taken out: its classes, members and imports.

use std::ops::Range;

use crate::model::SourceFile;
use crate::syntax::{Code, Edit, Grammar, Role, Tag, apply_edits};
use crate::text::file_name;

/// A framework's message has room for the values, so more of a statement would be no help.
const MOST_STATEMENT_LINES: usize = 8;

pub struct Outline<'a> {
    pub source: &'a SourceFile,
    /// The scope of its keys.
    pub scope: String,
    /// A class comes before its members.
    pub parts: Vec<Part>,
}

pub struct Part {
    /// The names of the classes around it, each with a dot after it.
    pub owner: String,
    pub name: String,
    pub name_start: usize,
    /// With its decorators or annotations.
    pub range: Range<usize>,
    /// Of a Java method or constructor, with its braces.
    pub body: Option<Range<usize>>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Class,
    /// It is of use only to code that names it, unless the framework says that it is a test.
    Support,
    /// The framework may use it with no word of it in any test, as it does a test's set-up.
    Other,
}

impl Outline<'_> {
    pub fn keys_of_everything(&self) -> Vec<String> {
        if !is_java(self.source) {
            return vec![format!("{}::*", self.scope)];
        }
        let classes = self.top_level_classes();
        (classes.map(|class| format!("{}::{class}.*", self.scope))).collect()
    }

    pub fn top_level_classes(&self) -> impl Iterator<Item = &str> {
        let parts = self.parts.iter();
        let classes = parts.filter(|part| part.kind == Kind::Class && part.owner.is_empty());
        classes.map(|class| class.name.as_str())
    }

    /// The parts with this key. Java's may be several, that differ in their parameters.
    pub fn parts_at(&self, key: &str) -> impl Iterator<Item = &Part> {
        let name = self.name_in(key).unwrap_or_default();
        let is_it = move |part: &&Part| name.strip_prefix(&part.owner) == Some(&part.name);
        self.parts.iter().filter(is_it)
    }

    /// The class in which the test with this key is run, if that is in this file.
    pub fn class_of(&self, key: &str) -> Option<&Part> {
        let (class, _) = key
            .rsplit_once('.')
            .filter(|(class, _)| class.contains("::"))?;
        self.parts_at(class).find(|part| part.kind == Kind::Class)
    }

    /// Whether the framework finds the test with this key in this file.
    pub fn runs(&self, key: &str) -> bool {
        self.name_in(key).is_some() && (!is_java(self.source) || self.class_of(key).is_some())
    }

    fn name_in<'k>(&self, key: &'k str) -> Option<&'k str> {
        key.strip_prefix(&self.scope)?.strip_prefix("::")
    }

    /// What stands in place of a part that is taken out.
    pub fn filler(&self) -> &'static str {
        if is_java(self.source) { "" } else { "pass" }
    }
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_java(source: &SourceFile) -> bool {
    source.path.ends_with(".java")
}

pub fn parsed(source: &SourceFile) -> Option<Code<'_>> {
    let grammar = if is_java(source) {
        Grammar::Java
    } else {
        Grammar::Python
    };
    Code::parse(grammar, &source.text)
}

/// The text with others in place of some ranges. Every line keeps its number.
pub fn replaced(text: &str, mut replacements: Vec<(Range<usize>, String)>) -> String {
    replacements.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let mut edits: Vec<Edit> = Vec::new();
    for (range, new) in replacements {
        // What lies in a class that is replaced has gone already.
        if edits
            .last()
            .is_none_or(|last| last.range.end <= range.start)
        {
            let line_ends = text[range.clone()].matches('\n').count();
            let replacement = new + &"\n".repeat(line_ends);
            edits.push(Edit { range, replacement });
        }
    }
    apply_edits(text, &edits)
}

/// The lines of the innermost statement on a line of the source with this name, without the
/// indentation that they share. It is empty if there is no such source.
pub fn statement_at(sources: &[SourceFile], path: &str, line: usize) -> Vec<String> {
    let has_path = |source: &&SourceFile| match path.strip_suffix(".java") {
        // Java's traces have no folders.
        Some(class) => stem(&source.path) == class,
        None => source.path == path,
    };
    let source = sources.iter().find(has_path);
    let (Some(file), Some(row)) = (source.and_then(parsed), line.checked_sub(1)) else {
        return Vec::new();
    };
    let mut rows = row..=row;
    // A statement comes after those that enclose it.
    for node in file.nodes() {
        let is_statement = (node.has(Tag::Statement) && !node.has(Tag::Switch))
            || (node.is(Role::Declaration) && !node.has(Tag::Field));
        let its_rows = node.line() - 1..=file.line_at(node.end()) - 1;
        if is_statement && its_rows.contains(&row) {
            rows = its_rows;
        }
    }
    let count = rows.clone().count().min(MOST_STATEMENT_LINES);
    let lines = Vec::from_iter(file.text.lines().skip(*rows.start()).take(count));
    let indentation = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let with_text = lines.iter().filter(|line| !line.trim().is_empty());
    let shared = with_text.map(indentation).min().unwrap_or_default();
    let unindented = lines
        .iter()
        .map(|line| line.get(shared..).unwrap_or_default());
    unindented.map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_keeps_its_shape() {
        let sources = [SourceFile {
            path: "t/test_a.py".into(),
            text: "def test_a():\n    for n in range(2):\n        check(1,\n          2)\n".into(),
        }];
        let at = |path, line| statement_at(&sources, path, line);
        assert_eq!(at("t/test_a.py", 4), ["check(1,", "  2)"]);
        assert!(at("t/test_a.py", 9).is_empty() && at("t/test_b.py", 4).is_empty());
    }
}
