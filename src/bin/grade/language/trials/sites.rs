//! Where a change's switch goes: around the smallest part of the code that can be had in two
//! versions. That is a condition, an initial value, a statement or a block.

use std::ops::Range;

use crate::language::Toolchain;
use crate::language::harness::dialect::Spelling;
use crate::syntax::{Code, Edit, Node, Role, Tag, apply_edits};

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

/// The site for some edits, and its text with them made. `None` when they need a build to
/// themselves.
pub fn find(spelling: &Spelling, code: &Code, edits: &[Edit]) -> Option<(Site, String)> {
    let innermost = code.node_around(&span_without_space(code.text, edits));
    if let Some(site) = gap(innermost, edits).filter(|_| !spelling.has_block_values) {
        return Some((site, edits[0].replacement.clone()));
    }
    for node in innermost.outwards() {
        let text = text_with(code.text, node.range(), edits);
        let form = if can_be_in_braces(spelling, node, &text) {
            Form::Statements
        } else if let Some(front) = expression_front(spelling, node)
            && (spelling.can_switch_fields || node.enclosing(Role::Block).is_some())
            && is_one_expression(&text)
        {
            Form::Expression(front)
        } else {
            continue;
        };
        let range = node.range();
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

/// The bytes of the smallest statement that holds an edit, if that is the same for all of them. Edits
/// in several branches have none, though a whole `if` holds them all. A loop's heading is the loop's
/// own, and its body is not.
pub fn statement_around(toolchain: &Toolchain, text: &str, edits: &[Edit]) -> Option<Range<usize>> {
    let code = toolchain.parse(text)?;
    let mut statements = edits.iter().map(|edit| {
        let found = code
            .node_around(&edit.range)
            .outwards()
            .find(|node| node.has(Tag::Passage))?;
        (!found.has(Tag::PlainBlock)).then(|| found.range_with_comments())
    });
    let first = statements.next()??;
    let is_shared = statements.all(|other| other.as_ref() == Some(&first));
    is_shared.then_some(first)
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
fn gap(innermost: Node, edits: &[Edit]) -> Option<Site> {
    let [edit] = edits else { return None };
    let at = edit.range.start;
    let around = innermost
        .outwards()
        .find(|node| node.start() < at && at < node.end())?;
    let fits = edit.range.is_empty() && around.has(Tag::PlainBlock) && is_whole(&edit.replacement);
    fits.then_some(Site {
        range: at..at,
        form: Form::Statements,
    })
}

/// Whether a text means the same in braces as it does in the place of this node.
fn can_be_in_braces(spelling: &Spelling, node: Node, text: &str) -> bool {
    let (text, parent) = (text.trim(), node.parent());
    if node.has(Tag::PlainBlock) {
        let is_block = text.starts_with('{') && text.ends_with('}') && is_whole(text);
        // The labels in the body of a `switch` cannot be had twice.
        return is_block && !parent.has(Tag::Switch);
    }
    let may_be_value = spelling.has_block_values && parent.last() == Some(node);
    // A body with no braces is one statement and only that, so the parent has to be a block.
    node.has(Tag::Statement)
        && parent.is(Role::Block)
        && !may_be_value
        && (text.is_empty() || is_whole(text))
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

/// What goes in front of each version, if a node can be switched as a value.
fn expression_front(spelling: &Spelling, node: Node) -> Option<String> {
    let parent = node.parent();
    if is_test(node) && !node.is(Role::Declaration) && !node.has(Tag::BindingTest) {
        return Some(spelling.before_condition.to_owned());
    }
    let is_first_value =
        node.is_stored() && parent.has(Tag::Declarator) && !parent.has(Tag::Constant);
    if is_first_value && is_one_expression(node.text()) {
        return (spelling.before_value)(node);
    }
    None
}

/// Whether it is all that an `if` or a loop tests. The parentheses that an `if` needs have to stay.
fn is_test(node: Node) -> bool {
    let is_condition =
        |node: Node| node.field() == "condition" && node.parent().role().is_control();
    let parent = node.parent();
    if parent.is(Role::Parentheses) {
        return is_condition(parent);
    }
    is_condition(node) && (!node.is(Role::Parentheses) || parent.is(Role::For))
}
