//! Parses a text with tree-sitter, and keeps what it found in a form of our own.
//!
//! A file with syntax errors still has a tree, in which the tokens are more reliable than the
//! nodes above them. Students' files can be nested to any depth, so nothing here is recursive.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Parser, TreeCursor};

use super::tables::{Kind, Table};
use super::{Grammar, Role, Tag};

/// The parser reports after every hundred steps. This allows about ten thousand lines of code,
/// and keeps a tree to some tens of megabytes. It is the same on every machine.
const MOST_PROGRESS_REPORTS: usize = 3_000;

/// Recovering from errors can make single steps slow. No real program comes near this.
const MOST_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Tree {
    /// Each before its children, and the root first. Comments and missing tokens have none.
    pub items: Vec<Item>,
    pub tokens: Vec<TokenPlace>,
    pub comments: Vec<Range<usize>>,
    /// Where the grammar gave up, or made up a token that is missing.
    pub errors: Vec<usize>,
    /// A missing token that the grammar hides, such as a line end, is not among those.
    pub has_error: bool,
    pub depth: usize,
    pub line_ends: Vec<usize>,
}

pub struct Item {
    pub kind_name: &'static str,
    pub kind: &'static Kind,
    pub field: &'static str,
    pub role: Role,
    /// Up to its last token.
    pub range: Range<usize>,
    /// A block of Python's goes on through the comments that trail it.
    pub end_with_comments: usize,
    pub parent: Option<usize>,
    /// The children that are more than a keyword or a mark.
    pub parts: Vec<usize>,
    /// The other children.
    pub marks: Vec<usize>,
    /// The index after that of its last descendant.
    pub end: usize,
    /// The nearest function, closure or class around it, or else the root.
    pub frame: usize,
    /// The same, or a nearer block that has declarations to itself.
    pub scope: usize,
}

pub struct TokenPlace {
    pub bytes: Range<usize>,
    pub is_literal: bool,
    pub depth: usize,
}

/// A search for fixes reads the same few files again and again, so the latest trees are kept.
pub fn tree_of(grammar: Grammar, text: &str) -> Option<Rc<Tree>> {
    const MOST_TREES: usize = 40;
    const LONGEST_TEXT: usize = 10_000;
    thread_local! {
        /// The one that was used last comes last.
        static RECENT: RefCell<Vec<(Grammar, String, Rc<Tree>)>> = const { RefCell::new(Vec::new()) };
    }
    if text.len() > LONGEST_TEXT {
        return Tree::parse(grammar.table(), text).map(Rc::new);
    }
    RECENT.with_borrow_mut(|recent| {
        let known = recent
            .iter()
            .position(|(its_grammar, its_text, _)| *its_grammar == grammar && its_text == text);
        let tree = match known {
            Some(index) => recent.remove(index).2,
            None => Rc::new(Tree::parse(grammar.table(), text)?),
        };
        if recent.len() == MOST_TREES {
            recent.remove(0);
        }
        recent.push((grammar, text.to_owned(), Rc::clone(&tree)));
        Some(tree)
    })
}

fn parse_within_limits(table: &Table, text: &str) -> Option<tree_sitter::Tree> {
    let mut parser = Parser::new();
    parser
        .set_language(&(table.language)())
        .expect("the grammars suit this version of tree-sitter");
    let started = Instant::now();
    let mut reports = 0;
    let mut check_progress = |_: &ParseState| {
        reports += 1;
        if reports > MOST_PROGRESS_REPORTS || started.elapsed() > MOST_TIME {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut check_progress);
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

/// Goes on to the next node in the order of the text, and keeps count of its depth.
fn advance(cursor: &mut TreeCursor, depth: &mut usize) -> bool {
    if cursor.goto_first_child() {
        *depth += 1;
        return true;
    }
    while !cursor.goto_next_sibling() {
        if !cursor.goto_parent() {
            return false;
        }
        *depth -= 1;
    }
    true
}

impl Tree {
    fn parse(table: &'static Table, text: &str) -> Option<Self> {
        let parsed = parse_within_limits(table, text)?;
        let mut tree = Self {
            has_error: parsed.root_node().has_error(),
            line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(),
            ..Self::default()
        };
        let (mut cursor, mut depth) = (parsed.walk(), 0);
        // The items around the node. There are fewer than its depth inside what is left out.
        let mut ancestors = Vec::new();
        // Comments and literals have nodes inside them, which are no tokens.
        let mut tokens_end = 0;
        loop {
            let node = cursor.node();
            let (kind, name, bytes) = (table.kind_of(node), node.kind(), node.byte_range());
            let is_comment = name.ends_with("comment");
            let is_literal = kind.tags.has(Tag::Literal);
            let written = text.get(bytes.clone()).unwrap_or_default();
            if node.is_error() || node.is_missing() {
                tree.errors.push(bytes.start);
            }
            let is_whole = is_comment || is_literal || node.child_count() == 0;
            if is_whole && bytes.start >= tokens_end && !bytes.is_empty() {
                tokens_end = bytes.end;
                let bytes = bytes.clone();
                if is_comment {
                    tree.comments.push(bytes);
                } else if !written.trim().is_empty() {
                    tree.tokens.push(TokenPlace {
                        bytes,
                        is_literal,
                        depth,
                    });
                }
            }
            ancestors.truncate(depth);
            let is_code = !is_comment && name != "line_continuation" && !written.is_empty();
            if depth == 0 || (is_code && ancestors.len() == depth) {
                let field = cursor.field_name().unwrap_or_default();
                tree.add_item(name, kind, field, bytes, ancestors.last().copied());
                ancestors.push(tree.items.len() - 1);
            }
            tree.depth = tree.depth.max(depth);
            if !advance(&mut cursor, &mut depth) {
                break;
            }
        }
        tree.close_items();
        Some(tree)
    }

    fn add_item(
        &mut self,
        kind_name: &'static str,
        kind: &'static Kind,
        field: &'static str,
        range: Range<usize>,
        parent: Option<usize>,
    ) {
        let index = self.items.len();
        // Java's empty statement is a bare `;`.
        let is_statement = matches!(field, "body" | "consequence" | "alternative");
        let role = match kind.role {
            Role::Mark if is_statement => Role::Other,
            role => role,
        };
        let (mut frame, mut scope) = (0, 0);
        if let Some(parent) = parent {
            let outer = &mut self.items[parent];
            match role {
                Role::Mark => outer.marks.push(index),
                _ => outer.parts.push(index),
            }
            let tags = outer.kind.tags;
            let is_frame =
                matches!(outer.role, Role::Function | Role::Class) || tags.has(Tag::Closure);
            let is_scope = is_frame || tags.has(Tag::Scope) || tags.has(Tag::Members);
            frame = if is_frame { parent } else { outer.frame };
            scope = if is_scope { parent } else { outer.scope };
        }
        self.items.push(Item {
            kind_name,
            kind,
            field,
            role,
            end_with_comments: range.end,
            range,
            parent,
            parts: Vec::new(),
            marks: Vec::new(),
            end: index + 1,
            frame,
            scope,
        });
    }

    /// Ends each item with its last child, so that no comment trails a block.
    fn close_items(&mut self) {
        let items = &mut self.items;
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
}
