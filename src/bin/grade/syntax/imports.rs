//! Imports, includes and `use` declarations. Each table reads its own language's.

use super::{Code, Node, Tag};

pub struct Import<'a> {
    /// The whole statement, which may have several imports.
    pub statement: Node<'a>,
    /// An `#include` has one part, which is the name of the header. It is never empty.
    pub path: Vec<&'a str>,
    pub binding: Binding<'a>,
}

/// The names that an import brings into its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding<'a> {
    /// This name stands for the whole path.
    Name(&'a str),
    /// The first part of the path stands for itself, as in Python's `import os.path`.
    Root,
    /// Everything inside the path.
    Wildcard,
    Header,
}

impl<'a> Import<'a> {
    pub(super) fn new(statement: Node<'a>, path: Vec<&'a str>, binding: Binding<'a>) -> Self {
        Self {
            statement,
            path,
            binding,
        }
    }

    /// One that is known by the last part of its path.
    pub(super) fn by_last_name(statement: Node<'a>, path: Vec<&'a str>) -> Self {
        let last = path.last().copied().unwrap_or_default();
        Self::new(statement, path, Binding::Name(last))
    }
}

impl Code<'_> {
    pub fn imports(&self) -> Vec<Import<'_>> {
        let statements = self.tagged(Tag::Import);
        let mut imports = Vec::from_iter(statements.flat_map(self.table().read_import));
        imports.retain(|import| !import.path.is_empty());
        imports
    }
}
