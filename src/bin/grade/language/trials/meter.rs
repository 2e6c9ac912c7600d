//! Makes a program count its steps, so that a loop without end runs out of fuel at once, and at
//! the same place on every machine. A step is a call, or one turn of a loop.
//!
//! It can also mark the blocks that run. The runtime prints both on standard error.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::language::harness::dialect::Dialect;
use crate::syntax::{Code, Edit, Node, Role, Tag, apply_edits, insert, is_listed};
use crate::text::regex;

/// The text of a compiled language, with a meter in it. Every line keeps its number.
pub fn metered(dialect: &Dialect, text: &str, marks_blocks: bool) -> String {
    let Some(spelling) = &dialect.spelling else {
        return text.to_owned();
    };
    let Some(code) = dialect.parse(text) else {
        return spelling.declarations.to_owned() + text;
    };
    let prefix = spelling.prefix;
    let mut edits = Vec::new();
    for node in code.root().descendants_outside(is_run_by_the_compiler) {
        let (is_body, owner) = (node.field() == "body", node.parent());
        let mut calls = String::new();
        if marks_blocks && is_marked(node) {
            calls += &format!("{prefix}mark({});", node.line());
        }
        if is_body && (owner.repeats() || owner.is(Role::Function)) {
            calls += &format!("{prefix}step();");
        }
        if node.has(Tag::PlainBlock) {
            edits.push(insert(node.start() + 1, &calls));
        } else if is_body && owner.repeats() {
            edits.extend(node.surrounded(&format!("{{ {calls}"), "}"));
        }
        if is_length_of_a_pause(node, spelling.pauses) {
            let line_ends = "\n".repeat(node.text().matches('\n').count());
            edits.push(node.becomes(format!("(0{line_ends})")));
        }
        edits.extend((spelling.relax)(node));
    }
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    first_include(&code) + spelling.declarations + &apply_edits(text, &edits)
}

/// The line with which a file starts, if that includes a standard header. It goes before our
/// declarations too, since a header that was compiled in advance is of use only there.
fn first_include(code: &Code) -> String {
    let start = code.tokens.first().map_or(0, |token| token.start);
    let found = regex!(r"\A#include *<\w+>").find(&code.text[start..]);
    found.map_or(String::new(), |line| format!("{}\n", line.as_str()))
}

/// Whether it is the `(2)` of `sleep(2)`.
fn is_length_of_a_pause(node: Node, pauses: &str) -> bool {
    if node.field() != "arguments" || node.parts().len() != 1 {
        return false;
    }
    let called = node.code.tokens_in(0..node.start()).last();
    called.is_some_and(|name| is_listed(pauses, name.text))
}

/// Such a function cannot call the runtime.
fn is_run_by_the_compiler(node: Node) -> bool {
    if !node.is(Role::Function) {
        return false;
    }
    let heading = node.text().split('(').next().unwrap_or_default();
    heading.contains("constexpr") || heading.contains("const fn")
}

/// Nothing at the start of a `switch` ever runs.
fn is_marked(node: Node) -> bool {
    node.has(Tag::PlainBlock) && !node.parent().has(Tag::Switch)
}

/// Tells which block a change is in.
pub struct Blocks<'a> {
    file: Option<Code<'a>>,
}

impl<'a> Blocks<'a> {
    pub fn new(dialect: &Dialect, text: &'a str) -> Self {
        Self {
            file: dialect.parse(text),
        }
    }

    /// The lines of the smallest block that is strictly around some edits. A run that marked none
    /// of them would be the same with the edits. `None` when any run might differ.
    pub fn lines_around(&self, edits: &[Edit]) -> Option<Range<usize>> {
        let span = edits[0].range.start.saturating_sub(1)..edits[edits.len() - 1].range.end + 1;
        let code = self.file.as_ref()?;
        let block = code
            .node_around(&span)
            .outwards()
            .find(|node| is_marked(*node))?;
        Some(block.line()..code.line_at(block.range_with_comments().end) + 1)
    }
}

/// What the runtime said about one run.
#[derive(Clone, Default)]
pub struct Readings {
    /// Rounded down to a power of two.
    pub steps: u64,
    pub ran_out_of_fuel: bool,
    /// Of any of the program's files.
    pub marked_lines: BTreeSet<usize>,
}

impl Readings {
    /// What a runtime prints when the next test of a suite starts, if it was asked for readings.
    pub const NEXT_TEST: &str = "answer-key-test";

    pub fn read(standard_error: &str) -> Self {
        let mut readings = Self::default();
        for report in standard_error.split("answer-key-").skip(1) {
            let mut words = report.split_whitespace();
            let what = words.next();
            match (what, words.next().and_then(|word| word.parse().ok())) {
                (Some("line"), Some(line)) => drop(readings.marked_lines.insert(line)),
                (Some("steps"), Some(steps)) => readings.steps = readings.steps.max(steps as u64),
                (Some("out-of-fuel"), _) => readings.ran_out_of_fuel = true,
                _ => {}
            }
        }
        readings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Toolchain;

    fn dialect(language: &str) -> &'static Dialect {
        Dialect::of(&Toolchain::built_in()[language]).unwrap()
    }

    #[test]
    fn every_call_and_every_turn_of_a_loop_is_a_step() {
        let text = metered(dialect("c"), "int f() {\nfor (;;) while (1);\n}", true);
        let text = text.replace(dialect("c").spelling.as_ref().unwrap().declarations, "");
        let expected = "int f() {mark(1);step();\nfor (;;) { step();while (1){ step();;}}\n}";
        assert_eq!(text.replace("answer_key_", ""), expected);
    }

    #[test]
    fn only_a_header_that_comes_first_goes_before_our_declarations() {
        let comes_first = |text| metered(dialect("cpp"), text, false).starts_with("#include");
        assert!(comes_first("// Lab 1\n#include <iostream>\nint n;"));
        assert!(!comes_first("#define NDEBUG\n#include <cassert>\nint n;"));
    }

    #[test]
    fn java_is_left_with_no_unset_variable_and_no_missing_return() {
        let text = "class A { final int n; int f() { int a, b[]; return 1; } }";
        let expected = "class A {  int n; int f() { if (true) {AnswerKeyTrial.step(); int a = 0, \
                        b[]; return 1; } throw new java.lang.Error(); } }";
        assert_eq!(metered(dialect("java"), text, false), expected);
    }

    #[test]
    fn a_change_at_the_edge_of_a_block_belongs_to_the_block_around_it() {
        let text = "def f(x):\n    if x:\n        x = 1 + 2\n    return x\n";
        let blocks = Blocks::new(dialect("python"), text);
        let lines = |part: &str| blocks.lines_around(&[insert(text.find(part).unwrap(), "-")]);
        assert_eq!(lines("+ 2"), Some(3..4));
        assert_eq!(lines("x = 1"), Some(2..5));
        assert_eq!(lines("def"), None);
    }

    #[test]
    fn readings_are_found_among_a_programs_own_errors() {
        let errors = "answer-key-line 4\noopsanswer-key-steps 8\nanswer-key-out-of-fuel\n";
        let readings = Readings::read(errors);
        assert_eq!((readings.steps, readings.ran_out_of_fuel), (8, true));
        assert_eq!(readings.marked_lines, BTreeSet::from([4]));
    }
}
