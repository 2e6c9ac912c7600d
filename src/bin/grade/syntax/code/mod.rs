//! A file as the changes see it: one kind of tree for every language, with rough types, and with
//! each name tied to its variable.

mod flow;
mod interpolation;
mod layout;
mod lexemes;
mod node;
mod roles;
mod types;
mod variables;

use std::ops::Range;

use super::{Grammar, Token, Visit};
pub use super::{insert, replace};
pub use flow::{jumps_out, leaves, neighbour};
pub use interpolation::requote;
pub use lexemes::{is_name, lexemes};
pub use node::Node;
pub use roles::{Role, binding_power, power};
pub use types::{Base, Type};
pub use variables::{Origin, Variable};

/// Much here takes time in proportion to a node's depth. No program that a person wrote is deeper.
const MOST_DEPTH: usize = 250;

pub struct Code<'a> {
    pub grammar: Grammar,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub variables: Vec<Variable>,
    /// How its lines end.
    pub newline: &'static str,
    /// Each before its children.
    items: Vec<Item>,
    /// Whether its author puts spaces around operators.
    is_spaced: bool,
}

struct Item {
    kind: &'static str,
    field: &'static str,
    role: Role,
    range: Range<usize>,
    parent: Option<usize>,
    /// The children that are more than a keyword or a mark.
    parts: Vec<usize>,
    /// The other children.
    marks: Vec<usize>,
    /// The index after that of its last descendant.
    end: usize,
    value_type: Type,
    variable: Option<usize>,
}

impl<'a> Code<'a> {
    /// `None` when the file is too large or too deeply nested.
    pub fn read(grammar: Grammar, text: &'a str) -> Option<Self> {
        let file = grammar.parse(text)?;
        let mut items: Vec<Item> = Vec::new();
        let mut ancestors: Vec<usize> = Vec::new();
        let mut passing_over_below = usize::MAX;
        for visit in file.walk() {
            let Visit { node, depth, .. } = visit;
            if depth > MOST_DEPTH {
                return None;
            } else if depth > passing_over_below {
                continue;
            }
            let (kind, range) = (node.kind(), node.byte_range());
            let is_code = !kind.ends_with("comment") && kind != "line_continuation";
            if !is_code || text.get(range.clone()).is_none_or(str::is_empty) {
                passing_over_below = depth;
                continue;
            }
            passing_over_below = usize::MAX;
            ancestors.truncate(depth);
            let (index, parent) = (items.len(), ancestors.last().copied());
            let mut role = Role::Mark;
            if node.is_named() {
                role = Role::of(kind, grammar);
            } else if matches!(visit.field, "body" | "consequence" | "alternative") {
                // Java's empty statement.
                role = Role::Other;
            }
            match parent {
                Some(parent) if role == Role::Mark => items[parent].marks.push(index),
                Some(parent) => items[parent].parts.push(index),
                None => {}
            }
            items.push(Item {
                kind,
                field: visit.field,
                role,
                range,
                parent,
                parts: Vec::new(),
                marks: Vec::new(),
                end: index + 1,
                value_type: Type::UNKNOWN,
                variable: None,
            });
            ancestors.push(index);
        }
        close_items(&mut items);
        let mut code = Self {
            grammar,
            text,
            tokens: file.tokens,
            variables: Vec::new(),
            items,
            is_spaced: true,
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
        };
        if code.is_python() {
            code.tokens = interpolation::split_strings(&code);
        }
        code.is_spaced = layout::is_spaced(&code);
        variables::resolve(&mut code);
        types::infer(&mut code);
        Some(code)
    }

    pub fn node(&self, id: usize) -> Node<'_> {
        Node { code: self, id }
    }

    /// Each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.items.len()).map(|id| self.node(id))
    }

    pub fn all(&self, role: Role) -> Vec<Node<'_>> {
        let mut found = Vec::new();
        for (id, item) in self.items.iter().enumerate() {
            if item.role == role {
                found.push(self.node(id));
            }
        }
        found
    }

    /// The tokens that start within some bytes of the text.
    pub fn tokens_in(&self, bytes: Range<usize>) -> &[Token<'a>] {
        let before = |offset| self.tokens.partition_point(|token| token.start < offset);
        let first = before(bytes.start);
        &self.tokens[first..before(bytes.end).max(first)]
    }

    pub fn has_token(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| token.text == text)
    }

    pub fn is_python(&self) -> bool {
        self.grammar == Grammar::Python
    }
}

/// Ends each item with its last child, so that no comment trails a block.
fn close_items(items: &mut [Item]) {
    for index in (0..items.len()).rev() {
        let item = &items[index];
        if let Some(&last) = item.parts.last().max(item.marks.last()) {
            items[index].end = items[last].end;
            if items[index].role != Role::Text {
                items[index].range.end = items[last].range.end;
            }
        }
    }
}
