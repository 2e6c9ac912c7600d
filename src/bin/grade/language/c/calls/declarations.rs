//! The names that a C or C++ file declares outside its functions, classes and namespaces.

use std::collections::BTreeSet;

use crate::syntax::{Code, Declaration, Level, Role, Scopes, Sort, Tag};

#[derive(Default)]
pub struct Declarations {
    /// Of functions, variables, types and the constants of enumerations.
    pub names: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    pub prototypes: Vec<Prototype>,
}

/// The declaration of a function without its body.
pub struct Prototype {
    pub name: String,
    pub text: String,
}

impl Declarations {
    pub fn of(file: &Code) -> Self {
        let mut declarations = Self::default();
        for declaration in Scopes::of(file).declarations {
            if declaration.level() != Level::File || needs_a_prefix(&declaration) {
                continue;
            }
            let (name, whole) = (declaration.name.text().to_owned(), declaration.whole);
            if declaration.sort == Sort::Function && whole.is(Role::Declaration) {
                let (name, text) = (name.clone(), whole.text().to_owned());
                declarations.prototypes.push(Prototype { name, text });
            }
            if whole.has(Tag::Macro) {
                declarations.macros.insert(name);
            } else {
                declarations.names.insert(name);
            }
        }
        declarations
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.macros.contains(name)
    }
}

/// Whether a case could not name it by itself, as with a namespace's names, the constants of an
/// `enum class`, `Stack::push` and an operator.
fn needs_a_prefix(declaration: &Declaration) -> bool {
    let Declaration { name, whole, .. } = *declaration;
    let enumeration = whole.parent().parent().marks();
    let is_in_enum_class = whole.kind() == "enumerator"
        && enumeration
            .iter()
            .any(|mark| matches!(mark.text(), "class" | "struct"));
    is_in_enum_class
        || name.has(Tag::SpecialName)
        || name
            .ancestors()
            .any(|outer| outer.has(Tag::Module) || outer.has(Tag::Qualified))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::c::source::CFamily;

    #[test]
    fn only_names_at_the_top_of_a_file_are_declared() {
        let text = "#ifndef GUARD\n#define MOST 3\n#endif\n\
            typedef struct node { int value; } Node;\n\
            struct other *head; enum Suit { CLUBS }; enum class Side { left };\n\
            class Stack { void push(int item); }; void Stack::push(int item) { int local; }\n\
            namespace inner { int hidden; }\n\
            Node *find(Node *list, int wanted);\n\
            template <class T> T larger(T a, T b) { return a; }\n";
        let found = Declarations::of(&CFamily::Cpp.parse(text).unwrap());
        assert_eq!(
            Vec::from_iter(found.names).join(" "),
            "CLUBS Node Side Stack Suit find head larger node"
        );
        assert_eq!(Vec::from_iter(found.macros), ["MOST"]);
        assert_eq!(found.prototypes.len(), 1);
        assert_eq!(
            found.prototypes[0].text,
            "Node *find(Node *list, int wanted);"
        );
    }
}
