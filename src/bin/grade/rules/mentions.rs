//! Finds each use of a name, with what it is a member of and whether it is called.
//!
//! That is read from the leaves on either side of the name. They look alike in every language,
//! and they are all that the grammar gives for the arguments of a Rust macro such as `println!`.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::facts::{Argument, Mention, Part, Receiver, Site, Usage};
use super::variables::type_of_value;
use crate::syntax::{Grammar, ParsedFile, named_children};

/// A longer chain of names is treated as any other expression.
const LONGEST_CHAIN: usize = 12;

/// A node with no children, other than a comment.
pub struct Leaf<'a, 'tree> {
    pub node: Node<'tree>,
    pub parent: Node<'tree>,
    /// What the node is to its parent.
    pub field: &'static str,
    pub part: Part,
    pub class: Option<&'a str>,
}

/// `declared` has the start of each name that is being declared, and so is not being used.
pub fn mentions<'a>(
    file: &ParsedFile<'a>,
    grammar: Grammar,
    leaves: &[Leaf<'a, '_>],
    declared: &HashSet<usize>,
) -> Vec<Mention<'a>> {
    let reader = MentionReader {
        file,
        grammar,
        leaves,
        openers: openers(leaves),
    };
    let mut mentions = Vec::new();
    for (index, leaf) in leaves.iter().enumerate() {
        let start = leaf.node.start_byte();
        if !is_name(leaf) || is_label(leaf) || declared.contains(&start) {
            continue;
        }
        let line = leaf.node.start_position().row + 1;
        mentions.push(Mention {
            name: file.text_of(leaf.node),
            receiver: reader.receiver(index),
            usage: reader.usage(index),
            arguments: reader.arguments(index),
            start,
            class: leaf.class,
            site: Site {
                line,
                part: leaf.part,
            },
        });
    }
    mentions
}

fn is_name(leaf: &Leaf) -> bool {
    matches!(
        leaf.node.kind(),
        "identifier" | "field_identifier" | "type_identifier" | "namespace_identifier"
    )
}

/// Whether a name only labels an argument, a field's value or a statement.
fn is_label(leaf: &Leaf) -> bool {
    match leaf.parent.kind() {
        "keyword_argument" => leaf.field == "name",
        "field_initializer" => leaf.node.kind() == "field_identifier",
        "labeled_statement" | "break_statement" | "continue_statement" | "label"
        | "field_designator" | "preproc_params" => true,
        _ => false,
    }
}

/// For the index of each closing bracket, that of its opening one.
fn openers(leaves: &[Leaf]) -> HashMap<usize, usize> {
    let mut openers = HashMap::new();
    let mut open = Vec::new();
    for (index, leaf) in leaves.iter().enumerate() {
        if matches!(leaf.node.kind(), "(" | "[") {
            open.push(index);
        } else if matches!(leaf.node.kind(), ")" | "]")
            && let Some(opener) = open.pop()
        {
            openers.insert(index, opener);
        }
    }
    openers
}

struct MentionReader<'a, 'file> {
    file: &'file ParsedFile<'a>,
    grammar: Grammar,
    leaves: &'file [Leaf<'a, 'file>],
    openers: HashMap<usize, usize>,
}

impl<'a> MentionReader<'a, '_> {
    fn kind(&self, index: usize) -> &'static str {
        self.leaves.get(index).map_or("", |leaf| leaf.node.kind())
    }

    /// The text of a leaf that is a name, or a keyword that can stand before a dot.
    fn word(&self, index: usize) -> Option<&'a str> {
        let leaf = &self.leaves[index];
        let is_keyword = matches!(
            leaf.node.kind(),
            "this" | "self" | "super" | "crate" | "primitive_type"
        );
        (is_name(leaf) || is_keyword).then(|| self.file.text_of(leaf.node))
    }

    /// The last leaf of what the name at an index is a member of.
    fn owner(&self, index: usize) -> Option<usize> {
        let owner = index.checked_sub(2)?;
        if !self.grammar.is_separator(self.kind(index - 1)) {
            return None;
        }
        // C++'s `::sort` is a member of nothing.
        let separator = &self.leaves[index - 1];
        let starts_its_parent = separator.parent.start_byte() == separator.node.start_byte();
        (!starts_its_parent).then_some(owner)
    }

    fn receiver(&self, index: usize) -> Receiver<'a> {
        let Some(last) = self.owner(index) else {
            return Receiver::None;
        };
        if let Some(&opener) = self.openers.get(&last) {
            let before = opener.checked_sub(1).and_then(|before| self.word(before));
            return match (before, self.kind(opener)) {
                (Some(name), "[") => Receiver::ElementOf(name),
                (Some(name), _) => Receiver::ResultOf(name),
                (None, _) => Receiver::Other,
            };
        }
        let mut names = Vec::new();
        let mut next = Some(last);
        while let Some(current) = next
            && let Some(name) = self.word(current)
            && names.len() < LONGEST_CHAIN
        {
            names.insert(0, name);
            next = self.owner(current);
        }
        if names.is_empty() {
            return Receiver::Other;
        }
        Receiver::Names(names)
    }

    fn usage(&self, index: usize) -> Usage {
        let leaf = &self.leaves[index];
        let next = self.kind(index + 1);
        let has_type_arguments = match self.grammar {
            Grammar::Rust => next == "::" && self.kind(index + 2) == "<",
            _ => matches!(leaf.parent.kind(), "template_function" | "template_method"),
        };
        let is_method_reference = leaf.parent.kind() == "method_reference"
            && leaf.parent.end_byte() == leaf.node.end_byte();
        if next == "(" || has_type_arguments || is_method_reference {
            return Usage::Call;
        }
        let is_in_arguments = matches!(
            leaf.parent.kind(),
            "argument_list" | "arguments" | "keyword_argument"
        );
        if is_in_arguments {
            Usage::Argument
        } else {
            Usage::Other
        }
    }

    fn arguments(&self, index: usize) -> Option<Vec<Argument<'a>>> {
        let opener = self.leaves.get(index + 1)?;
        if opener.node.kind() != "(" || opener.parent.kind() != "argument_list" {
            return None;
        }
        let mut arguments = Vec::new();
        for node in named_children(opener.parent) {
            if node.is_extra() {
                continue;
            }
            arguments.push(match (node.kind(), type_of_value(self.file, node)) {
                ("identifier", _) => Argument::Variable(self.file.text_of(node)),
                (_, "") => Argument::Other,
                (_, type_name) => Argument::Typed(type_name),
            });
        }
        Some(arguments)
    }
}
