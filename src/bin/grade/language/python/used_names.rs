//! Finds the names by which Python calls or tests can reach into a program.
//!
//! They are the variables that these read without binding them, and their attributes. They decide
//! which of the program's top-level statements are run, so they have to be the same for visible and
//! hidden cases. A harness cannot find them for itself, because it has the text of only one kind.

use std::collections::BTreeSet;

use crate::model::BuildFile;
use crate::syntax::{Code, Grammar, Node, Scopes, Sort, Tag, words};
use crate::text::decode;

/// These take the name of an attribute as a string.
const LOOKUPS: [&str; 4] = ["getattr", "hasattr", "setattr", "patch"];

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
        let Some(file) = Code::parse(Grammar::Python, text) else {
            self.variables.extend(words(text));
            return;
        };
        let scopes = Scopes::of(&file);
        let has_lookup = words(text).any(|word| LOOKUPS.contains(&word));
        // The words of the `import` statements so far.
        let mut modules = BTreeSet::new();
        for node in file
            .root()
            .descendants_outside(|node| node.parent().has(Tag::Import))
        {
            let written = &text[node.range()];
            match node.kind() {
                "import_statement" => modules.extend(words(written)),
                "import_from_statement" => self.variables.extend(words(written)),
                "string_content" if has_lookup => {
                    self.attributes.extend(written.rsplit('.').next())
                }
                "identifier" if node.is_selected() => {
                    let owner = node.parent().first().map_or("", Node::text);
                    if modules.contains(owner) {
                        self.variables.insert(written);
                    } else if !matches!(owner, "self" | "cls") {
                        self.attributes.insert(written);
                    }
                }
                "identifier" if is_free(node, &scopes) => {
                    self.variables.insert(written);
                }
                _ => {}
            }
        }
    }
}

/// Whether a name is read, and its file never gives it a value. A function or a class of the file's
/// own does not count as that, since the program's may be meant elsewhere.
fn is_free<'a>(name: Node<'a>, scopes: &Scopes<'a>) -> bool {
    let is_bound = scopes
        .of_name(name)
        .any(|declaration| declaration.sort == Sort::Variable);
    !is_bound && !name.is_label() && !scopes.is_declaring(name)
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
