//! The expressions inside Python's f-strings, which are code like any other.

use std::ops::Range;

use super::{Code, Edit, Node, Role, Tag, Token};

impl Node<'_> {
    /// Whether it is the expression between the braces of an f-string.
    pub fn is_interpolated(self) -> bool {
        self.field() == "expression" && self.parent().has(Tag::Interpolation)
    }
}

/// The file's tokens, with each f-string split into its expressions' tokens and the text between.
pub fn split_strings<'a>(code: &Code<'a>) -> Vec<Token<'a>> {
    let mut inner: Vec<(Range<usize>, bool)> = Vec::new();
    for expression in code.nodes().filter(|node| node.is_interpolated()) {
        for node in expression.descendants() {
            let is_leaf = node.is(Role::Text) || node.is_leaf();
            if is_leaf
                && inner
                    .last()
                    .is_none_or(|(last, _)| last.end <= node.start())
            {
                inner.push((node.range(), node.is(Role::Text)));
            }
        }
    }
    let mut inner = inner.into_iter().peekable();
    let mut tokens = Vec::new();
    for token in &code.tokens {
        let mut add = |range: Range<usize>, is_literal| {
            if !code.text[range.clone()].trim().is_empty() {
                tokens.push(Token {
                    start: range.start,
                    text: &code.text[range],
                    is_literal,
                    depth: token.depth,
                });
            }
        };
        let mut next = token.start;
        while let Some((range, is_literal)) = inner.next_if(|(range, _)| range.end <= token.end()) {
            if range.start >= next {
                add(next..range.start, true);
                next = range.end;
                add(range, is_literal);
            }
        }
        add(next..token.end(), token.is_literal);
    }
    tokens
}

/// Before Python 3.12, an f-string's expressions cannot hold the quotes that it is written in.
pub fn requote(code: &Code, edit: &mut Edit) {
    if !code.is_python() || !edit.replacement.contains(['"', '\'']) {
        return;
    }
    let holds = |node: &Node| node.start() <= edit.range.start && edit.range.end <= node.end();
    let expression = code
        .nodes()
        .find(|node| node.is_interpolated() && holds(node));
    let string = expression.and_then(|expression| expression.enclosing(Role::Text));
    match string.and_then(|string| string.text().chars().last()) {
        Some('"') if !edit.replacement.contains('\'') => {
            edit.replacement = edit.replacement.replace('"', "'");
        }
        Some('\'') if !edit.replacement.contains('"') => {
            edit.replacement = edit.replacement.replace('\'', "\"");
        }
        _ => {}
    }
}
