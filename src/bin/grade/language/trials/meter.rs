//! Makes a program count its steps, so that a loop without end runs out of fuel at once, and at
//! the same place on every machine. A step is a call, or one turn of a loop.
//!
//! It can also mark the blocks that run. The runtime prints both on standard error.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::sites::{BLOCKS, path_to};
use crate::language::harness::dialect::Dialect;
use crate::syntax::{Edit, Grammar, ParsedFile, Visit, apply_edits, insert, named_children};

const LOOPS: [&str; 8] = [
    "do_statement",
    "enhanced_for_statement",
    "for_expression",
    "for_range_loop",
    "for_statement",
    "loop_expression",
    "while_expression",
    "while_statement",
];

const FUNCTIONS: [&str; 3] = ["function_definition", "function_item", "method_declaration"];

/// The text of a compiled language, with a meter in it. Every line keeps its number.
pub fn metered(dialect: &Dialect, text: &str, marks_blocks: bool) -> String {
    let Some(file) = dialect.parse(text) else {
        return dialect.declarations().to_owned() + text;
    };
    let prefix = dialect.prefix();
    let mut edits = Vec::new();
    // The compiler works these out itself, and cannot call the runtime.
    let mut constant_up_to = 0;
    for visit in file.walk() {
        let node = visit.node;
        if FUNCTIONS.contains(&node.kind()) && is_constant(file.text_of(node)) {
            constant_up_to = constant_up_to.max(node.end_byte());
        }
        if node.start_byte() < constant_up_to {
            continue;
        }
        let is_body = visit.field == "body";
        let repeats = LOOPS.contains(&visit.parent_kind) || FUNCTIONS.contains(&visit.parent_kind);
        let mut calls = String::new();
        if marks_blocks && is_marked(&visit) {
            calls += &format!("{prefix}mark({});", node.start_position().row + 1);
        }
        if is_body && repeats {
            calls += &format!("{prefix}step();");
        }
        if BLOCKS.contains(&node.kind()) {
            edits.push(insert(node.start_byte() + 1, &calls));
        } else if is_body && LOOPS.contains(&visit.parent_kind) {
            edits.push(insert(node.start_byte(), format!("{{ {calls}")));
            edits.push(insert(node.end_byte(), "}"));
        }
        if visit.field == "arguments" && dialect.grammar != Grammar::Rust && is_sleep(&file, node) {
            edits.push(Edit {
                range: node.byte_range(),
                replacement: format!(
                    "(0{})",
                    "\n".repeat(file.text_of(node).matches('\n').count())
                ),
            });
        }
        if dialect.grammar == Grammar::Java {
            relax_java(&file, node, &mut edits);
        }
    }
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    dialect.declarations().to_owned() + &apply_edits(text, &edits)
}

/// Whether these are the arguments of a pause, which would only slow the search.
fn is_sleep(file: &ParsedFile, arguments: Node) -> bool {
    let called = file.tokens_in(0..arguments.start_byte()).last();
    let has_one = arguments.named_child_count() == 1;
    has_one && called.is_some_and(|name| ["sleep", "usleep"].contains(&name.text))
}

fn is_constant(function: &str) -> bool {
    let heading = function.split('(').next().unwrap_or_default();
    heading.contains("constexpr") || heading.contains("const fn")
}

fn is_marked(visit: &Visit) -> bool {
    BLOCKS.contains(&visit.node.kind()) && visit.parent_kind != "switch_statement"
}

/// Java refuses a whole method when one version of one statement might leave a variable unset, or
/// might not return. With these edits it has no such complaint.
fn relax_java(file: &ParsedFile, node: Node, edits: &mut Vec<Edit>) {
    let Some(declared_type) = node.child_by_field_name("type") else {
        return;
    };
    if let Some(body) = node.child_by_field_name("body")
        && node.kind() == "method_declaration"
        && declared_type.kind() != "void_type"
    {
        edits.push(insert(body.start_byte(), "{ if (true) "));
        edits.push(insert(body.end_byte(), " throw new java.lang.Error(); }"));
    }
    let is_local = node.kind() == "local_variable_declaration";
    let mut unset = named_children(node);
    unset.retain(|it| it.kind() == "variable_declarator" && it.named_child_count() == 1);
    if unset.is_empty() || !(is_local || node.kind() == "field_declaration") {
        return;
    }
    let modifiers = file.tokens_in(node.start_byte()..declared_type.start_byte());
    for modifier in modifiers.iter().filter(|token| token.text == "final") {
        edits.push(Edit {
            range: modifier.start..modifier.end(),
            replacement: String::new(),
        });
    }
    let value = match declared_type.kind() {
        "integral_type" | "floating_point_type" => " = 0",
        "boolean_type" => " = false",
        _ => " = null",
    };
    for variable in unset.iter().filter(|_| is_local) {
        edits.push(insert(variable.end_byte(), value));
    }
}

/// Tells which block a change is in.
pub struct Blocks<'a> {
    file: Option<ParsedFile<'a>>,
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
        let path = path_to(self.file.as_ref()?.root(), &span);
        for pair in path.windows(2).rev() {
            let block = pair[1];
            if BLOCKS.contains(&block.kind()) && pair[0].kind() != "switch_statement" {
                return Some(block.start_position().row + 1..block.end_position().row + 2);
            }
        }
        None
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
        let text = text.replace(dialect("c").declarations(), "");
        let expected = "int f() {mark(1);step();\nfor (;;) { step();while (1){ step();;}}\n}";
        assert_eq!(text.replace("answer_key_", ""), expected);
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
