//! The pieces of a file that can be borrowed or replaced, and whether one suits a place.

use crate::changes::alignment::item;
use crate::syntax::{Base, Code, Grammar, Node, Role, Tag, Type, lexemes};

/// To borrow anything longer would be supplying the solution.
pub const MOST_TOKENS: usize = 40;
/// Of a very long file, only this many pieces are compared.
pub const MOST_COMPARED: usize = 400;

/// One piece can take the place of another of its sort.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Test,
    Value,
    /// What a loop goes through.
    Sequence,
    /// The start, the test and the step of a `for` loop.
    Header,
    Statement,
    /// An `if` around a statement or two. It is only ever added.
    Guard,
}

pub struct Piece<'a> {
    pub sort: Sort,
    /// Only a header has more than one.
    pub nodes: Vec<Node<'a>>,
    pub outline: Vec<u8>,
}

impl<'a> Piece<'a> {
    fn of(node: Node<'a>) -> Option<Self> {
        let sort = sort_of(node)?;
        let (nodes, outlined) = match sort {
            Sort::Header => (header_of(node)?, header_of(node)?),
            Sort::Guard => (
                vec![node],
                Vec::from_iter(node.child("condition").into_iter().chain(node.body())),
            ),
            _ => (vec![node], vec![node]),
        };
        let outline = outlined.into_iter().flat_map(outline).collect();
        Some(Self {
            sort,
            nodes,
            outline,
        })
    }

    /// Its node, if it is a condition, a side of an `and` or an `or`, or a truth that is stored or
    /// returned.
    pub fn as_test(&self) -> Option<Node<'a>> {
        let node = self.nodes[0].bare();
        let is_truth = node.is_comparison() || node.is_logic();
        (self.sort == Sort::Test || (self.sort == Sort::Value && is_truth)).then_some(node)
    }
}

pub fn pieces<'a>(code: &'a Code) -> Vec<Piece<'a>> {
    let nodes = code.nodes().filter(|node| !node.is(Role::Mark));
    nodes.filter_map(Piece::of).take(MOST_COMPARED).collect()
}

/// A node's tokens without its variables' names, its strings' words or its brackets: `_ += _ % 10`.
pub fn outline(node: Node) -> Vec<u8> {
    let names = node.descendants().filter(|name| name.variable().is_some());
    let name_starts = Vec::from_iter(names.map(Node::start));
    let mut outline = Vec::new();
    for token in node.tokens() {
        match token.text {
            "(" | ")" | "{" | "}" | ";" => {}
            _ if name_starts.binary_search(&token.start).is_ok() => outline.push(b'_'),
            text if text.ends_with('"') => outline.push(b'"'),
            // The words between the expressions of an f-string.
            text if token.is_literal && text.contains(['{', '}']) => outline.push(b'"'),
            text => outline.push(item(text)),
        }
    }
    outline
}

fn sort_of(node: Node) -> Option<Sort> {
    let parent = node.parent();
    let is_result = node.is_stored() || parent.is(Role::Return);
    if (node.is(Role::Parentheses) && !is_result) || node.has(Tag::Initializer) {
        return None;
    }
    let is_side_of_logic = node.user().is_logic() && node.power() != node.user().power();
    if node.is_condition() || is_side_of_logic {
        return Some(Sort::Test);
    }
    if parent.is(Role::ForEach) && node.is_gone_through() {
        return Some(Sort::Sequence);
    }
    let is_argument = parent.is(Role::Arguments) && !node.is(Role::Text) && node.operator() != "&";
    if is_result || is_argument || node.is_subscript() || node.is_interpolated() {
        // A loop's step is a part of its header.
        return (parent.field() != "update" && !node.has(Tag::NamedValue)).then_some(Sort::Value);
    }
    match node.role() {
        Role::For => Some(Sort::Header),
        Role::If => {
            let inside = node.inner_statements();
            let is_small = matches!(inside.len(), 1 | 2) && inside.into_iter().all(is_simple);
            (is_small && node.is_statement()).then_some(Sort::Guard)
        }
        _ => (node.is_statement() && is_simple(node)).then_some(Sort::Statement),
    }
}

/// Whether a statement does something, and has no others in it.
fn is_simple(statement: Node) -> bool {
    match (statement.role(), statement.first()) {
        // Rust's `if` and its loops are expressions.
        (_, Some(value)) if value.role().is_control() => false,
        (Role::Simple, value) => value.is_some_and(|value| !value.is(Role::Text)),
        (role, _) => matches!(role, Role::Return | Role::Jump),
    }
}

/// The test, the start and the step.
fn header_of(repeat: Node) -> Option<Vec<Node>> {
    let initializer = repeat
        .first()
        .filter(|first| first.field().starts_with("init"))?;
    let start = initializer.descendants().find(|node| node.is_stored())?;
    Some(vec![
        repeat.child("condition")?,
        start,
        repeat.child("update")?,
    ])
}

/// Like an outline, of a text that has its final names.
pub fn tokens_of(text: &str) -> Vec<u8> {
    let tokens = lexemes(text).into_iter().map(|range| &text[range]);
    tokens
        .filter(|token| !matches!(*token, "(" | ")" | ";"))
        .map(item)
        .collect()
}

/// Whether the language lets a value stand where one of some type is wanted.
pub fn can_stand_for(value: Node, wanted: Type) -> bool {
    let found = value.value_type();
    let are_numbers = found.is_number() && wanted.is_number();
    let is_lossy = found.is(Base::Real) && !wanted.is(Base::Real);
    match value.code.grammar {
        Grammar::Python => found.fits(wanted) || are_numbers,
        Grammar::Java if is_lossy => false,
        _ => found == wanted || are_numbers,
    }
}

/// Whether whatever a statement returns can be returned from a place.
pub fn returns_suit(statement: Node, place: Node) -> bool {
    let result = place.enclosing(Role::Function).map(Node::result_type);
    let mut returns = statement.descendants().filter(|node| node.is(Role::Return));
    returns.all(|returning| match (returning.first(), result) {
        (_, None) => false,
        _ if place.code.is_python() => true,
        (Some(_), Some(result)) if result.is(Base::Nothing) => false,
        (Some(value), Some(result)) => {
            value.value_type() == Type::UNKNOWN || can_stand_for(value, result)
        }
        (None, Some(result)) => result.is(Base::Nothing),
    })
}
