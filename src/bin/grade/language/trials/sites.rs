//! Where a change's switch goes: around the smallest part of the code that can be had in two
//! versions. That is a condition, an initial value, a statement or a block.

use std::ops::Range;

use tree_sitter::Node;

use crate::language::Toolchain;
use crate::language::harness::dialect::Dialect;
use crate::syntax::{Edit, Grammar, ParsedFile, apply_edits, named_children};

pub const BLOCKS: [&str; 2] = ["block", "compound_statement"];

/// Their children are statements, one after another.
const SEQUENCES: [&str; 5] = [
    "block",
    "case_statement",
    "compound_statement",
    "constructor_body",
    "switch_block_statement_group",
];

const JAVA_NUMBERS: [&str; 2] = ["integral_type", "floating_point_type"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// It is empty for a place between two statements.
    pub range: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Statements,
    /// Each version gets this in front, so that all of them have one type.
    Expression(String),
}

/// The site for some edits, and its text with them made. `None` when they need a build to themselves.
pub fn find(dialect: &Dialect, file: &ParsedFile, edits: &[Edit]) -> Option<(Site, String)> {
    let span = span_without_space(file.text, edits);
    let path = path_to(file.root(), &span);
    let is_in_block = |depth: usize| {
        let mut above = path[..depth].iter();
        above.any(|node| SEQUENCES.contains(&node.kind()))
    };
    if let Some(site) = gap(dialect, &path, edits) {
        return Some((site, edits[0].replacement.clone()));
    }
    for depth in (1..path.len()).rev() {
        let node = path[depth];
        let text = text_with(file.text, node.byte_range(), edits);
        let is_statement = is_statement(dialect, node, path[depth - 1]);
        let form = if is_statement && can_stand_in(&text, node, path[depth - 1]) {
            Form::Statements
        } else if let Some(front) = expression_front(dialect, file, &path[..=depth])
            && (is_in_block(depth) || dialect.grammar == Grammar::Java)
            && is_one_expression(&text)
        {
            Form::Expression(front)
        } else {
            continue;
        };
        let range = node.byte_range();
        return Some((Site { range, form }, text));
    }
    None
}

/// From the first edit to the last. A deleted line's indentation and line end are no part of it.
fn span_without_space(text: &str, edits: &[Edit]) -> Range<usize> {
    let whole = edits[0].range.start..edits[edits.len() - 1].range.end;
    let old = &text[whole.clone()];
    if old.trim().is_empty() || edits.len() > 1 {
        return whole;
    }
    let start = whole.end - old.trim_start().len();
    start..start + old.trim().len()
}

/// The nodes that hold a span, from the root down.
pub fn path_to<'tree>(root: Node<'tree>, span: &Range<usize>) -> Vec<Node<'tree>> {
    let mut path = vec![root];
    let holds = |node: &Node| node.start_byte() <= span.start && span.end <= node.end_byte();
    while let Some(child) = named_children(path[path.len() - 1]).into_iter().find(holds) {
        path.push(child);
    }
    path
}

/// The bytes of the smallest statement that holds a span. A loop's heading is the loop's own, and
/// its body is not.
pub fn statement_around(
    toolchain: &Toolchain,
    text: &str,
    span: &Range<usize>,
) -> Option<Range<usize>> {
    let file = toolchain.grammar()?.parse(text)?;
    let endings = ["statement", "declaration", "_clause", "block"];
    let mut path = path_to(file.root(), span).into_iter().rev();
    let is_part = |node: &Node| matches!(node.kind(), "condition_clause" | "for_in_clause");
    let found =
        path.find(|it| endings.iter().any(|end| it.kind().ends_with(end)) && !is_part(it))?;
    (!BLOCKS.contains(&found.kind())).then(|| found.byte_range())
}

fn text_with(text: &str, range: Range<usize>, edits: &[Edit]) -> String {
    let start = range.start.min(edits[0].range.start);
    let end = range.end.max(edits[edits.len() - 1].range.end);
    let mut shifted = edits.to_vec();
    for edit in &mut shifted {
        edit.range = edit.range.start - start..edit.range.end - start;
    }
    apply_edits(&text[start..end], &shifted)
}

/// The place between two statements, if the edits only put whole statements there.
fn gap(dialect: &Dialect, path: &[Node], edits: &[Edit]) -> Option<Site> {
    let [edit] = edits else { return None };
    let at = edit.range.start;
    let is_inside = |node: &&Node| node.start_byte() < at && at < node.end_byte();
    let innermost = path.iter().rev().find(is_inside)?;
    let is_between = edit.range.is_empty() && BLOCKS.contains(&innermost.kind());
    let fits = is_between && dialect.grammar != Grammar::Rust && is_whole(&edit.replacement);
    fits.then_some(Site {
        range: at..at,
        form: Form::Statements,
    })
}

fn is_statement(dialect: &Dialect, node: Node, parent: Node) -> bool {
    let kind = node.kind();
    if BLOCKS.contains(&kind) {
        // The labels in the body of a `switch` cannot be had twice.
        return parent.kind() != "switch_statement";
    }
    if dialect.grammar == Grammar::Rust {
        return kind == "expression_statement" && node.next_named_sibling().is_some();
    }
    if kind == "switch_expression" {
        return SEQUENCES.contains(&parent.kind());
    }
    let has_label = matches!(kind, "case_statement" | "labeled_statement");
    let is_tied_down = matches!(parent.kind(), "init_statement" | "labeled_statement");
    (kind.ends_with("_statement") || kind == "for_range_loop")
        && !has_label
        && !is_tied_down
        && parent.kind() != "switch_rule"
}

/// Whether a text means the same in braces as it does in the place of this statement.
fn can_stand_in(text: &str, node: Node, parent: Node) -> bool {
    let text = text.trim();
    if BLOCKS.contains(&node.kind()) {
        return text.starts_with('{') && text.ends_with('}') && is_whole(text);
    }
    // A body with no braces is one statement, and only that.
    SEQUENCES.contains(&parent.kind()) && (text.is_empty() || is_whole(text))
}

fn is_whole(statements: &str) -> bool {
    let text = statements.trim();
    let continues = ["else", "case ", "default", "}", ";"];
    text.ends_with([';', '}'])
        && !continues.iter().any(|start| text.starts_with(start))
        && text.matches('{').count() == text.matches('}').count()
}

fn is_one_expression(text: &str) -> bool {
    !text.trim().is_empty()
        && !text.contains([';', '{', '}'])
        && !text.contains("instanceof")
        && text.matches('(').count() == text.matches(')').count()
}

/// What goes in front of each version, if the last node of the path can be switched as a value.
fn expression_front(dialect: &Dialect, file: &ParsedFile, path: &[Node]) -> Option<String> {
    let [.., grandparent, parent, node] = *path else {
        return None;
    };
    let is_field =
        |owner: Node, field: &str, child| owner.child_by_field_name(field) == Some(child);
    let is_bracket = matches!(
        parent.kind(),
        "parenthesized_expression" | "condition_clause"
    );
    let tests = |owner: Node| {
        let kind = owner.kind();
        let starts = ["if_", "while_", "do_", "for_"];
        starts.iter().any(|start| kind.starts_with(start))
    };
    let is_condition = if is_bracket {
        tests(grandparent) && is_field(grandparent, "condition", parent)
    } else {
        let has_brackets = dialect.grammar != Grammar::Rust && parent.kind() != "for_statement";
        tests(parent) && is_field(parent, "condition", node) && !has_brackets
    };
    if is_condition && !node.kind().contains("declaration") && !node.kind().starts_with("let_") {
        let needs_truth = dialect.grammar.is_c_family();
        return Some(if needs_truth { "!!" } else { "" }.to_owned());
    }

    let declares = matches!(
        parent.kind(),
        "init_declarator" | "variable_declarator" | "let_declaration"
    );
    if !declares || !is_field(parent, "value", node) || !is_one_expression(file.text_of(node)) {
        return None;
    }
    let declaration = &file.text[grandparent.start_byte()..node.start_byte()];
    let declared_type = grandparent.child_by_field_name("type");
    match dialect.grammar {
        Grammar::Java => Some(match declared_type {
            Some(number) if JAVA_NUMBERS.contains(&number.kind()) && !declaration.contains('[') => {
                format!("({})", file.text_of(number))
            }
            _ => String::new(),
        }),
        Grammar::Rust => Some(String::new()),
        // The value of an array or of a constant has to be known to the compiler.
        _ if ["[", "static", "const"]
            .iter()
            .any(|it| declaration.contains(it)) =>
        {
            None
        }
        _ if node.kind() == "argument_list" => None,
        _ => Some(String::new()),
    }
}
