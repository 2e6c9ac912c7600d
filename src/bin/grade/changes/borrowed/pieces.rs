//! The pieces of a file that can be borrowed or replaced, and whether one suits a place.

use crate::changes::alignment::item;
use crate::syntax::{Base, Code, Grammar, Node, Role, Type, lexemes};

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

/// A node's tokens without its variables' names, its strings' words or its brackets.
pub fn outline(node: Node) -> Vec<u8> {
    let names: Vec<usize> = node
        .descendants()
        .filter(|it| it.variable().is_some())
        .map(Node::start)
        .collect();
    let mut outline = Vec::new();
    for token in node.tokens() {
        match token.text {
            "(" | ")" | "{" | "}" | ";" => {}
            _ if names.binary_search(&token.start).is_ok() => outline.push(b'_'),
            text if text.ends_with('"') => outline.push(b'"'),
            // The words between the expressions of an f-string.
            text if token.is_literal && text.contains(['{', '}']) => outline.push(b'"'),
            text => outline.push(item(text)),
        }
    }
    outline
}

pub fn pieces<'a>(code: &'a Code) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for node in code.nodes().filter(|it| !it.is(Role::Mark)) {
        let Some(sort) = sort_of(node).filter(|_| pieces.len() < MOST_COMPARED) else {
            continue;
        };
        let nodes = match sort {
            Sort::Header => header_of(node),
            Sort::Guard => node
                .child("condition")
                .into_iter()
                .chain(node.body())
                .collect(),
            _ => vec![node],
        };
        let outline = nodes.iter().flat_map(|it| outline(*it)).collect();
        if !nodes.is_empty() {
            let nodes = if sort == Sort::Guard {
                vec![node]
            } else {
                nodes
            };
            pieces.push(Piece {
                sort,
                nodes,
                outline,
            });
        }
    }
    pieces
}

fn sort_of(node: Node) -> Option<Sort> {
    let parent = node.parent();
    let is_simple = |it: &Node| {
        matches!(it.role(), Role::Simple | Role::Return | Role::Jump)
            && it.first().is_none_or(|it| !it.role().is_control())
            && !(it.is(Role::Simple) && it.first().is_none_or(|it| it.is(Role::Text)))
    };
    let is_argument = parent.is(Role::Arguments) && !node.is(Role::Text) && node.operator() != "&";
    if node.is(Role::Parentheses) && !node.is_stored() && !parent.is(Role::Return)
        || node.kind().contains("initializer")
    {
        None
    } else if node.is_condition() || node.user().is_logic() && node.power() != node.user().power() {
        Some(Sort::Test)
    } else if parent.is(Role::ForEach) && matches!(node.field(), "right" | "value") {
        Some(Sort::Sequence)
    } else if node.is_stored()
        || parent.is(Role::Return)
        || is_argument
        || node.is_subscript()
        || node.is_interpolated()
    {
        let is_step = parent.field() == "update" || node.kind() == "keyword_argument";
        (!is_step).then_some(Sort::Value)
    } else if node.is(Role::For) {
        Some(Sort::Header)
    } else if node.is(Role::If) {
        let inside = node.body()?.statements();
        let is_small = (1..=2).contains(&inside.len()) && inside.iter().all(is_simple);
        (is_small && node.is_statement()).then_some(Sort::Guard)
    } else {
        (node.is_statement() && is_simple(&node)).then_some(Sort::Statement)
    }
}

/// The test, the start and the step, or nothing if one is missing.
fn header_of(header: Node) -> Vec<Node> {
    let first = header.first().filter(|it| it.field().starts_with("init"));
    let start = first.and_then(|it| it.descendants().find(|it| it.is_stored()));
    let parts = [header.child("condition"), start, header.child("update")];
    parts.into_iter().collect::<Option<_>>().unwrap_or_default()
}

pub fn tokens_of(text: &str) -> Vec<u8> {
    let tokens = lexemes(text).into_iter().map(|range| &text[range]);
    tokens
        .filter(|it| !matches!(*it, "(" | ")" | ";"))
        .map(item)
        .collect()
}

pub fn can_stand_for(value: Node, wanted: Type) -> bool {
    let found = value.value_type();
    let is_lossy = found.is(Base::Real) && !wanted.is(Base::Real);
    match value.code.grammar {
        Grammar::Python => found.fits(wanted) || found.is_number() && wanted.is_number(),
        Grammar::Java if is_lossy => false,
        _ => found == wanted || found.is_number() && wanted.is_number(),
    }
}

/// Whether whatever a statement returns can be returned from a place.
pub fn returns_suit(statement: Node, place: Node) -> bool {
    let function = place.enclosing(Role::Function);
    let mut returns = statement.descendants().filter(|it| it.is(Role::Return));
    returns.all(|it| match (it.first(), function.map(Node::result_type)) {
        (_, None) => false,
        _ if place.code.is_python() => true,
        (Some(_), Some(result)) if result.is(Base::Nothing) => false,
        (Some(value), Some(result)) => {
            value.value_type() == Type::UNKNOWN || can_stand_for(value, result)
        }
        (None, Some(result)) => result.is(Base::Nothing),
    })
}
