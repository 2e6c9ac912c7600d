//! A parsed file: its syntax tree and its tokens, in any language that has a grammar.
//!
//! A file with syntax errors still has a tree, in which the tokens are more reliable than the
//! nodes above them. Students' files can be nested to any depth, so nothing here is recursive.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree, TreeCursor};

/// The parser reports after every hundred steps. This allows about ten thousand lines of code,
/// and keeps a tree to some tens of megabytes. It is the same on every machine.
const MOST_PROGRESS_REPORTS: usize = 3_000;

/// Recovering from errors can make single steps slow. No real program comes near this.
const MOST_TIME: Duration = Duration::from_secs(10);

/// The nodes of all the grammars that are a string or a character, or a loose piece of one.
const LITERALS: [&str; 10] = [
    "char_literal",
    "character_literal",
    "multiline_string_fragment",
    "raw_string_literal",
    "string",
    "string_content",
    "string_fragment",
    "string_literal",
    "system_lib_string",
    "escape_sequence",
];

pub struct ParsedFile<'a> {
    pub text: &'a str,
    /// In the order of the text, without the comments.
    pub tokens: Vec<Token<'a>>,
    tree: Tree,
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

impl<'a> ParsedFile<'a> {
    /// `None` when the file is too much work to parse.
    pub fn parse(text: &'a str, grammar: &tree_sitter::Language) -> Option<Self> {
        let parse = recent_or_new_parse(text, grammar)?;
        let tokens = parse.tokens.iter().map(|place| Token {
            text: &text[place.bytes.clone()],
            start: place.bytes.start,
            is_literal: place.is_literal,
            depth: place.depth,
        });
        Some(Self {
            text,
            tokens: tokens.collect(),
            tree: parse.tree.clone(),
        })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Every node, each before its children.
    pub fn walk(&self) -> Walk<'_> {
        Walk::new(&self.tree)
    }

    pub fn text_of(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The tokens that start within some bytes of the text.
    pub fn tokens_in(&self, bytes: Range<usize>) -> &[Token<'a>] {
        let first = self
            .tokens
            .partition_point(|token| token.start < bytes.start);
        let end = self.tokens.partition_point(|token| token.start < bytes.end);
        &self.tokens[first..end.max(first)]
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

/// All of a `ParsedFile` that does not borrow its text.
struct Parse {
    tree: Tree,
    tokens: Vec<TokenPlace>,
}

struct TokenPlace {
    bytes: Range<usize>,
    is_literal: bool,
    depth: usize,
}

/// A search for fixes reads the same few files again and again.
fn recent_or_new_parse(text: &str, grammar: &tree_sitter::Language) -> Option<Rc<Parse>> {
    const MOST_PARSES: usize = 40;
    const LONGEST_TEXT: usize = 10_000;
    thread_local! {
        /// The one that was used last comes last.
        static RECENT: RefCell<Vec<(String, Rc<Parse>)>> = const { RefCell::new(Vec::new()) };
    }
    if text.len() > LONGEST_TEXT {
        return parse_within_limits(text, grammar);
    }
    RECENT.with_borrow_mut(|recent| {
        let is_it = |(known, parse): &(String, Rc<Parse>)| {
            known == text && *parse.tree.language() == *grammar
        };
        let parse = match recent.iter().position(is_it) {
            Some(index) => recent.remove(index).1,
            None => parse_within_limits(text, grammar)?,
        };
        if recent.len() == MOST_PARSES {
            recent.remove(0);
        }
        recent.push((text.to_owned(), Rc::clone(&parse)));
        Some(parse)
    })
}

fn parse_within_limits(text: &str, grammar: &tree_sitter::Language) -> Option<Rc<Parse>> {
    let mut parser = Parser::new();
    parser
        .set_language(grammar)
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
    let tree = parser.parse_with_options(&mut read, None, Some(options))?;
    let tokens = tokens(text, &tree);
    Some(Rc::new(Parse { tree, tokens }))
}

fn tokens(text: &str, tree: &Tree) -> Vec<TokenPlace> {
    let mut tokens = Vec::new();
    // Comments and literals have nodes inside them, which are passed over.
    let mut read_up_to = 0;
    for Visit { node, depth, .. } in Walk::new(tree) {
        let range = node.byte_range();
        if range.start < read_up_to || range.is_empty() {
            continue;
        }
        let kind = node.kind();
        let is_comment = kind.ends_with("comment");
        let is_literal = node.is_named() && LITERALS.contains(&kind);
        if !is_comment && !is_literal && node.child_count() > 0 {
            continue;
        }
        read_up_to = range.end;
        let token_text = text.get(range.clone()).unwrap_or_default();
        if !is_comment && !token_text.trim().is_empty() {
            tokens.push(TokenPlace {
                bytes: range,
                is_literal,
                depth,
            });
        }
    }
    tokens
}

/// A node, and where it stands in its tree.
pub struct Visit<'tree> {
    pub node: Node<'tree>,
    /// Empty for the root.
    pub parent_kind: &'static str,
    /// What the node is to its parent, such as `name` or `body`. It may be empty.
    pub field: &'static str,
    pub depth: usize,
}

pub struct Walk<'tree> {
    cursor: TreeCursor<'tree>,
    /// Asking a node for its parent takes time in proportion to its depth, so they are kept here.
    ancestor_kinds: Vec<&'static str>,
    is_finished: bool,
}

impl<'tree> Walk<'tree> {
    fn new(tree: &'tree Tree) -> Self {
        Self {
            cursor: tree.walk(),
            ancestor_kinds: Vec::new(),
            is_finished: false,
        }
    }

    fn advance(&mut self) {
        let kind = self.cursor.node().kind();
        if self.cursor.goto_first_child() {
            self.ancestor_kinds.push(kind);
            return;
        }
        while !self.cursor.goto_next_sibling() {
            if !self.cursor.goto_parent() {
                self.is_finished = true;
                return;
            }
            self.ancestor_kinds.pop();
        }
    }
}

impl<'tree> Iterator for Walk<'tree> {
    type Item = Visit<'tree>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        let visit = Visit {
            node: self.cursor.node(),
            parent_kind: self.ancestor_kinds.last().copied().unwrap_or_default(),
            field: self.cursor.field_name().unwrap_or_default(),
            depth: self.ancestor_kinds.len(),
        };
        self.advance();
        Some(visit)
    }
}

pub fn named_children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$') || !character.is_ascii()
}

/// The runs of letters and digits in any text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character))
        .filter(|word| !word.is_empty())
}

/// Spaces in place of a text, with its length in bytes and its line ends.
pub fn blank(text: &str) -> String {
    text.bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
        .collect()
}

/// New text for some bytes of a file. An empty range inserts it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
}

pub fn replace(range: Range<usize>, replacement: impl Into<String>) -> Edit {
    let replacement = replacement.into();
    Edit { range, replacement }
}

pub fn insert(offset: usize, text: impl Into<String>) -> Edit {
    replace(offset..offset, text)
}

/// The edits are in the order of the text. One that overlaps an earlier one is left out.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::new();
    let mut copied_up_to = 0;
    for edit in edits {
        if edit.range.start < copied_up_to {
            continue;
        }
        edited.push_str(&text[copied_up_to..edit.range.start]);
        edited.push_str(&edit.replacement);
        copied_up_to = edit.range.end;
    }
    edited + &text[copied_up_to..]
}
