//! A file of code: its tokens, its tree, and if it is asked for, its variables and types.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::tree::{Tree, tree_of};
use super::words::is_word_character;
use super::{Grammar, Node, Role, Table, Tag, Type, Variable};
use super::{interpolation, layout, types, variables};

/// Working out variables and types takes time in proportion to a node's depth. No program that a
/// person wrote is deeper.
const MOST_DEPTH: usize = 250;

pub struct Code<'a> {
    pub grammar: Grammar,
    pub text: &'a str,
    /// In the order of the text, without the comments.
    pub tokens: Vec<Token<'a>>,
    /// How its lines end.
    pub newline: &'static str,
    pub(super) tree: Rc<Tree>,
    /// Only `read` fills in the rest.
    pub variables: Vec<Variable>,
    /// For each node, the index of the variable that it names.
    pub(super) named: Vec<Option<usize>>,
    /// For each node.
    pub(super) types: Vec<Type>,
    /// Whether its author puts spaces around operators.
    pub(super) is_spaced: bool,
}

pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// A string or a character. It is one token, with its quotes.
    pub is_literal: bool,
    /// How many nodes enclose it.
    pub depth: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A name, a keyword or a number.
    pub fn is_word(&self) -> bool {
        !self.is_literal && self.text.chars().all(is_word_character)
    }
}

impl<'a> Code<'a> {
    /// The tokens and the tree, of any text. `None` when it is too much work to parse.
    pub fn parse(grammar: Grammar, text: &'a str) -> Option<Self> {
        let tree = tree_of(grammar, text)?;
        let tokens = tree.tokens.iter().map(|place| Token {
            text: &text[place.bytes.clone()],
            start: place.bytes.start,
            is_literal: place.is_literal,
            depth: place.depth,
        });
        Some(Self {
            grammar,
            text,
            tokens: tokens.collect(),
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
            tree,
            variables: Vec::new(),
            named: Vec::new(),
            types: Vec::new(),
            is_spaced: true,
        })
    }

    /// All that it takes to change a file: each name tied to its variable, rough types, and tokens
    /// for the code in f-strings. `None` when the file is too large or too deeply nested.
    pub fn read(grammar: Grammar, text: &'a str) -> Option<Self> {
        let mut code = Self::parse(grammar, text)?.with_strings_split()?;
        code.is_spaced = layout::is_spaced(&code);
        variables::resolve(&mut code);
        types::infer(&mut code);
        Some(code)
    }

    /// The same file, with the tokens that `read` would give it. `None` when it is too deeply
    /// nested.
    pub fn with_strings_split(mut self) -> Option<Self> {
        if self.tree.depth > MOST_DEPTH {
            return None;
        }
        self.tokens = interpolation::split_strings(&self);
        Some(self)
    }

    pub fn table(&self) -> &'static Table {
        self.grammar.table()
    }

    pub fn is_python(&self) -> bool {
        self.grammar == Grammar::Python
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, id: usize) -> Node<'_> {
        Node { code: self, id }
    }

    /// Each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants()
    }

    pub fn all(&self, role: Role) -> Vec<Node<'_>> {
        let mut found = Vec::new();
        for (id, item) in self.tree.items.iter().enumerate() {
            if item.role == role {
                found.push(self.node(id));
            }
        }
        found
    }

    pub fn tagged(&self, tag: Tag) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(move |node| node.has(tag))
    }

    /// The smallest node, other than a mark, that holds some bytes. Of two neighbours that both
    /// hold an empty range, it is in the first.
    pub fn node_around(&self, bytes: &Range<usize>) -> Node<'_> {
        let holds = |node: &Node| {
            node.start() <= bytes.start && bytes.end <= node.range_with_comments().end
        };
        let mut node = self.root();
        while let Some(part) = node.parts().into_iter().find(holds) {
            node = part;
        }
        node
    }

    pub fn comments(&self) -> &[Range<usize>] {
        &self.tree.comments
    }

    /// Where each string starts that stands by itself, and so is really a comment.
    pub fn docstring_starts(&self) -> HashSet<usize> {
        let docstrings = self.nodes().filter(|node| node.is_docstring());
        docstrings.map(Node::start).collect()
    }

    /// How many syntax errors the grammar finds.
    pub fn error_count(&self) -> usize {
        self.tree.errors.len().max(usize::from(self.tree.has_error))
    }

    pub fn has_error(&self) -> bool {
        self.tree.has_error
    }

    pub fn first_error_line(&self) -> Option<usize> {
        Some(self.line_at(*self.tree.errors.first()?))
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.tree.line_ends.partition_point(|&end| end < offset) + 1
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

    /// The text of the token with this index, or nothing past the end.
    pub fn token_text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The text of the token before the one with this index, or nothing at the start.
    pub fn token_text_before(&self, index: usize) -> &'a str {
        match index.checked_sub(1) {
            Some(previous) => self.token_text(previous),
            None => "",
        }
    }
}
