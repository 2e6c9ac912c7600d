//! Finds the names by which Python calls or tests can reach into a program.
//!
//! They are the variables that these read without binding them, and their attributes. They decide
//! which of the program's top-level statements are run, so they have to be the same for visible and
//! hidden cases. A harness cannot find them for itself, because it has the text of only one kind.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::model::BuildFile;
use crate::syntax::{Grammar, ParsedFile, named_children, words};
use crate::text::decode;

/// These take the name of an attribute as a string.
const LOOKUPS: [&str; 4] = ["getattr", "hasattr", "setattr", "patch"];

/// The kinds of node that have variables of their own.
const SCOPES: [&str; 6] = [
    "function_definition",
    "lambda",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
];

#[derive(Default)]
pub struct UsedNames<'a> {
    pub variables: BTreeSet<&'a str>,
    /// These may belong to an object or to a module.
    pub attributes: BTreeSet<&'a str>,
}

impl<'a> UsedNames<'a> {
    /// The names in some texts that the program has too. Any other could give a hidden case away.
    pub fn shared_with(program: &[BuildFile], texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names = Self::default();
        for text in texts {
            names.add_file(text);
        }
        let mut in_program = BTreeSet::new();
        for file in program.iter().filter(|file| file.path.ends_with(".py")) {
            in_program.extend(words(&decode(&file.bytes).0).map(str::to_owned));
        }
        names.variables.retain(|name| in_program.contains(*name));
        names.attributes.retain(|name| in_program.contains(*name));
        names
    }

    fn add_file(&mut self, text: &'a str) {
        let Some(file) = Grammar::Python.parse(text) else {
            self.variables.extend(words(text));
            return;
        };
        let mut reader = Reader {
            file: &file,
            names: self,
            modules: BTreeSet::new(),
            has_lookup: words(text).any(|word| LOOKUPS.contains(&word)),
        };
        let free = reader.free_names(file.root());
        self.variables.extend(free);
    }
}

#[derive(Default)]
struct Scope<'a> {
    read: BTreeSet<&'a str>,
    bound: BTreeSet<&'a str>,
}

struct Reader<'a, 'b> {
    file: &'b ParsedFile<'a>,
    names: &'b mut UsedNames<'a>,
    /// The words of the `import` statements so far.
    modules: BTreeSet<&'a str>,
    has_lookup: bool,
}

impl<'a> Reader<'a, '_> {
    fn free_names(&mut self, node: Node) -> BTreeSet<&'a str> {
        let mut scope = Scope::default();
        for child in named_children(node) {
            self.visit(child, &mut scope);
        }
        &scope.read - &scope.bound
    }

    fn visit(&mut self, node: Node, scope: &mut Scope<'a>) {
        let text = self.file.text_of(node);
        match node.kind() {
            "identifier" => self.note_identifier(node, scope),
            "import_statement" => self.modules.extend(words(text)),
            "import_from_statement" => self.names.variables.extend(words(text)),
            "string_content" if self.has_lookup => {
                self.names.attributes.extend(text.rsplit('.').next());
            }
            kind if SCOPES.contains(&kind) => scope.read.extend(self.free_names(node)),
            _ => {
                for child in named_children(node) {
                    self.visit(child, scope);
                }
            }
        }
    }

    fn note_identifier(&mut self, node: Node, scope: &mut Scope<'a>) {
        let name = self.file.text_of(node);
        let Some(parent) = node.parent() else {
            return;
        };
        if is_field(node, parent, "attribute") {
            let owner = parent.child_by_field_name("object");
            let owner = owner.map_or("", |owner| self.file.text_of(owner));
            if self.modules.contains(owner) {
                self.names.variables.insert(name);
            } else if !matches!(owner, "self" | "cls") {
                self.names.attributes.insert(name);
            }
        } else if is_bound(node, parent) {
            scope.bound.insert(name);
        } else if !is_field(node, parent, "name") {
            // A definition's name, or a keyword argument's, is not a variable that is read.
            scope.read.insert(name);
        }
    }
}

/// Whether this identifier is a parameter, or is given a value.
fn is_bound(node: Node, parent: Node) -> bool {
    match parent.kind() {
        "assignment" | "for_statement" | "for_in_clause" => is_field(node, parent, "left"),
        "default_parameter" | "typed_default_parameter" | "named_expression" => {
            is_field(node, parent, "name")
        }
        "parameters" | "lambda_parameters" | "typed_parameter" | "as_pattern_target" => true,
        "pattern_list" | "tuple_pattern" | "list_pattern" => true,
        "list_splat_pattern" | "dictionary_splat_pattern" => true,
        _ => false,
    }
}

fn is_field(node: Node, parent: Node, field: &str) -> bool {
    parent.child_by_field_name(field) == Some(node)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tests_own_variables_are_left_out() {
        let mut names = UsedNames::default();
        names.add_file(
            "
import lab
def test(self, given, typed: Kind, other=START):
    account = Account(owner=given)
    a, (b, c) = [n for n in lab.ITEMS]
    for result in account.history:
        with opened() as file:
            self.kept = a + b + c + result + file + typed + other
",
        );
        let variables = ["Account", "ITEMS", "Kind", "START", "lab", "opened"];
        assert_eq!(names.variables, variables.into());
        assert_eq!(names.attributes, ["history"].into());
    }
}
