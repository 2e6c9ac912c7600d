//! All that differs between the languages' syntax, with a file for each.
//!
//! A list is one string, with spaces between its items. In a list of a grammar's kinds of node,
//! `*_statement` is every kind with that ending, and `!case_statement` takes one of them out again.

pub mod c;
pub mod java;
pub mod python;
pub mod rust;

use std::sync::OnceLock;

use super::tags::Tags;
use super::{Import, Node, Role, Sort, Tag};

pub struct Table {
    pub(super) language: fn() -> tree_sitter::Language,
    /// Any other kind has `Role::Other`.
    pub(super) roles: &'static [(Role, &'static str)],
    pub(super) tags: &'static [(Tag, &'static str)],
    /// Where names are declared, apart from those of functions and classes. `for_statement.left` is
    /// the part of a `for_statement` with that field or of that kind, and `parameters.*` is each
    /// part.
    pub(super) declarations: &'static [(Sort, &'static str)],
    /// The type that a value has by its kind alone, as a program would write it.
    pub(super) shown_types: &'static [(&'static str, &'static str)],
    pub(super) read_import: for<'a> fn(Node<'a>) -> Vec<Import<'a>>,
    pub names: Names,
    pub library: Library,
    pub words: Words,
    /// Those rows by the grammar's number for each kind. It is filled in when it is first needed.
    kinds: OnceLock<Vec<Kind>>,
}

/// How the language looks names up.
pub struct Names {
    /// The tokens that join a name to what it is a member of.
    pub separators: &'static str,
    /// Whether a local variable is known only from its declaration on.
    pub are_declared_in_order: bool,
    /// Whether the arguments choose among functions of one name.
    pub has_overloads: bool,
    /// Whether a method can name the other members of its class without `this` or `self`.
    pub has_implicit_this: bool,
    /// Whether every function is a method, and is named only to call it. A variable may then have
    /// the same name: `int sum = sum(1, 2)`.
    pub has_only_methods: bool,
    /// Whether a file is a module, by which others name its functions.
    pub has_file_modules: bool,
    /// Whether every file's functions and global variables are known in the others.
    pub are_linked: bool,
    /// The keywords that name one of the program's own modules.
    pub own_modules: &'static str,
    /// Absent where a constructor is the function with no result type. It is empty if there are
    /// none.
    pub constructor: Option<&'static str>,
}

/// What is known of the language's own library.
pub struct Library {
    /// The part whose names a program may use without importing them.
    pub prelude: &'static [&'static str],
    /// Of its strings and collections. A call of one on a value of unknown type may be theirs, even
    /// when the student has such a method too.
    pub methods: &'static str,
    /// The functions and methods that read input.
    pub input: &'static str,
    /// These find or run code by a name that is only known then.
    pub reflection: &'static str,
    /// The functions and macros that do the work of an `assert` statement.
    pub assertions: &'static str,
    /// The names that a first course uses most, and so misspells.
    pub common_names: &'static str,
}

/// How to write some things, for the changes that do.
pub struct Words {
    pub and: &'static str,
    pub or: &'static str,
    /// With any space that it needs before a name.
    pub not: &'static str,
    pub else_if: &'static str,
    /// What ends a simple statement.
    pub terminator: &'static str,
    /// What goes before a field to say that it is this object's.
    pub own_field: &'static str,
    /// The statement that prints the end of a line.
    pub end_of_line: &'static str,
    /// The functions for a value without its sign, and for a whole power, where there are such.
    pub absolute: Option<&'static str>,
    pub power: Option<&'static str>,
    /// The widest whole type, where a cast is written in front of a value.
    pub widest: Option<&'static str>,
    /// The greatest number and the least.
    pub extremes: [&'static str; 2],
    /// What may go before `x = 1` to declare `x`, the likeliest first.
    pub declaring: &'static [&'static str],
    /// Those that a first course uses.
    pub keywords: &'static str,
}

/// What a table says of one kind of node.
pub(super) struct Kind {
    pub role: Role,
    pub tags: Tags,
    /// The parts of it that declare names, each as a field, a kind or `*`.
    pub declaring_parts: Vec<(&'static str, Sort)>,
}

impl Table {
    pub(super) fn kind_of(&self, node: tree_sitter::Node) -> &Kind {
        let kinds = self.kinds.get_or_init(|| {
            let language = (self.language)();
            let ids = 0..language.node_kind_count() as u16;
            let names = ids.map(|id| match language.node_kind_for_id(id) {
                Some(name) if language.node_kind_is_named(id) => name,
                _ => "",
            });
            // An error's number is beyond all the others.
            let all = names.chain(["ERROR"]);
            all.map(|name| self.describe(name)).collect()
        });
        &kinds[usize::from(node.kind_id()).min(kinds.len() - 1)]
    }

    /// A keyword, an operator or punctuation has an empty name.
    fn describe(&self, name: &str) -> Kind {
        let mut kind = Kind {
            role: if name.is_empty() {
                Role::Mark
            } else {
                Role::Other
            },
            tags: Tags::default(),
            declaring_parts: Vec::new(),
        };
        for &(role, kinds) in self.roles {
            if has_kind(kinds, name) {
                kind.role = role;
            }
        }
        for &(tag, kinds) in self.tags {
            if has_kind(kinds, name) {
                kind.tags.add(tag);
            }
        }
        for &(sort, places) in self.declarations {
            for (holder, part) in places
                .split_whitespace()
                .filter_map(|place| place.split_once('.'))
            {
                if holder == name {
                    kind.declaring_parts.push((part, sort));
                }
            }
        }
        kind
    }
}

fn has_kind(list: &str, name: &str) -> bool {
    let mut is_in = false;
    for item in list.split_whitespace() {
        match item.split_at(1) {
            ("!", kind) => is_in &= kind != name,
            ("*", ending) => is_in |= name.ends_with(ending),
            _ => is_in |= item == name,
        }
    }
    is_in
}

#[cfg(test)]
mod tests {
    use crate::syntax::Grammar;

    /// C shares its rows with C++, whose grammar has all of its kinds.
    #[test]
    fn every_kind_in_a_table_is_one_of_its_grammar() {
        for grammar in [Grammar::Java, Grammar::Python, Grammar::Cpp, Grammar::Rust] {
            let table = grammar.table();
            let mut lists = Vec::from_iter(table.roles.iter().map(|row| row.1));
            lists.extend(table.tags.iter().map(|row| row.1));
            lists.extend(table.declarations.iter().map(|row| row.1));
            lists.extend(table.shown_types.iter().map(|row| row.1));
            let language = (table.language)();
            for item in lists.into_iter().flat_map(str::split_whitespace) {
                let kind = item.trim_start_matches('!').split('.').next().unwrap();
                let is_known = kind.starts_with('*') || language.id_for_node_kind(kind, true) != 0;
                assert!(is_known, "{grammar:?} has no {kind}");
            }
        }
    }
}
