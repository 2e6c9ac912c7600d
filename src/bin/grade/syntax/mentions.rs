//! Each use of a name, with what it is a member of and whether it is called.
//!
//! That is read from the leaves on either side of the name. They look alike in every language,
//! and they are all that the grammar gives for the arguments of a Rust macro such as `println!`.

use std::collections::HashMap;

use super::{Code, Node, Role, Scopes, Tag, is_listed};

/// A longer chain of names is treated as any other expression.
const LONGEST_CHAIN: usize = 12;

/// A use of a name in code. Comments, strings, declarations, imports and annotations have none.
pub struct Mention<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    pub receiver: Receiver<'a>,
    pub usage: Usage,
    /// Those of a call, where the tree shows them.
    pub arguments: Option<Vec<Node<'a>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// A Java method reference counts as one.
    Call,
    /// It is handed to another function, as in `map(depth, children)`.
    Argument,
    Other,
}

/// What stands before the dot.
#[derive(PartialEq, Eq)]
pub enum Receiver<'a> {
    None,
    /// `java.util.Arrays`, or `self.left`. It is never empty.
    Names(Vec<&'a str>),
    /// `children[i]`
    ElementOf(&'a str),
    /// `getLeft()`
    ResultOf(&'a str),
    Other,
}

impl<'a> Code<'a> {
    /// In the order of the text.
    pub fn mentions(&'a self, scopes: &Scopes) -> Vec<Mention<'a>> {
        let leaves = Leaves::of(self);
        let mut mentions = Vec::new();
        for (index, &node) in leaves.nodes.iter().enumerate() {
            if node.has(Tag::Identifier) && !node.is_label() && !scopes.is_declaring(node) {
                mentions.push(Mention {
                    node,
                    name: node.text(),
                    receiver: leaves.receiver(index),
                    usage: leaves.usage(index),
                    arguments: leaves.arguments(index),
                });
            }
        }
        mentions
    }
}

struct Leaves<'a> {
    nodes: Vec<Node<'a>>,
    /// For the index of each closing bracket, that of its opening one.
    openers: HashMap<usize, usize>,
}

impl<'a> Leaves<'a> {
    fn of(code: &'a Code<'a>) -> Self {
        let is_never_run = |node: Node| {
            node.has(Tag::Import) || node.has(Tag::Heading) || node.has(Tag::Annotation)
        };
        let nodes = code.root().descendants_outside(is_never_run);
        let mut leaves = Self {
            nodes: nodes.filter(|node| node.is_leaf()).collect(),
            openers: HashMap::new(),
        };
        let mut open = Vec::new();
        for index in 0..leaves.nodes.len() {
            match leaves.mark(index) {
                "(" | "[" => open.push(index),
                ")" | "]" => leaves
                    .openers
                    .extend(open.pop().map(|opener| (index, opener))),
                _ => {}
            }
        }
        leaves
    }

    /// The text of a leaf that is punctuation or a keyword. It is empty for any other.
    fn mark(&self, index: usize) -> &'a str {
        let leaf = self.nodes.get(index).filter(|leaf| leaf.is(Role::Mark));
        leaf.map_or("", |leaf| leaf.text())
    }

    /// The text of a leaf that is a name, or a keyword that can stand before a dot.
    fn word(&self, index: usize) -> Option<&'a str> {
        let leaf = self.nodes[index];
        (leaf.has(Tag::Identifier) || leaf.has(Tag::Owner)).then(|| leaf.text())
    }

    /// The last leaf of what the name at an index is a member of.
    fn owner(&self, index: usize) -> Option<usize> {
        let owner = index.checked_sub(2)?;
        let separator = self.nodes[index - 1];
        let separators = separator.code.table().names.separators;
        // C++'s `::sort` is a member of nothing.
        let starts_its_parent = separator.parent().start() == separator.start();
        (is_listed(separators, self.mark(index - 1)) && !starts_its_parent).then_some(owner)
    }

    fn receiver(&self, index: usize) -> Receiver<'a> {
        let Some(last) = self.owner(index) else {
            return Receiver::None;
        };
        if let Some(&opener) = self.openers.get(&last) {
            let before = opener.checked_sub(1).and_then(|before| self.word(before));
            return match (before, self.mark(opener)) {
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
        let (name, next) = (self.nodes[index], self.mark(index + 1));
        let parent = name.parent();
        // `larger<int>(a, b)`, or Rust's `parse::<i32>()`.
        let has_type_arguments =
            parent.has(Tag::Instantiation) || (next == "::" && self.mark(index + 2) == "<");
        let is_method_reference = parent.has(Tag::MethodReference) && parent.end() == name.end();
        if next == "(" || has_type_arguments || is_method_reference {
            Usage::Call
        } else if parent.is(Role::Arguments)
            || (parent.has(Tag::NamedValue) && parent.parent().is(Role::Arguments))
        {
            Usage::Argument
        } else {
            Usage::Other
        }
    }

    fn arguments(&self, index: usize) -> Option<Vec<Node<'a>>> {
        let list = self.nodes.get(index + 1)?.parent();
        (self.mark(index + 1) == "(" && list.is(Role::Arguments)).then(|| list.parts())
    }
}
