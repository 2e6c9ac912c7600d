//! The names that a C or C++ file declares outside its functions, classes and namespaces.

use std::collections::BTreeSet;

use crate::syntax::{ParsedFile, Visit};

/// The names inside these cannot be used from outside without a prefix.
const INNER_SCOPES: [&str; 8] = [
    "compound_statement",
    "field_declaration_list",
    "namespace_definition",
    "parameter_list",
    "qualified_identifier",
    "template_parameter_list",
    "template_type",
    "type_descriptor",
];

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
    pub fn of(file: &ParsedFile) -> Self {
        let mut declarations = Self::default();
        let mut skip_to = 0;
        let mut declaration = 0..0;
        for visit in file.walk() {
            let node = visit.node;
            if node.start_byte() < skip_to {
                continue;
            }
            if is_inner_scope(file, &visit) {
                skip_to = node.end_byte();
            } else if node.kind() == "declaration" {
                declaration = node.byte_range();
            } else if is_declared_name(&visit) {
                let name = file.text_of(node).to_owned();
                if visit.parent_kind == "function_declarator"
                    && declaration.contains(&node.start_byte())
                {
                    declarations.prototypes.push(Prototype {
                        name: name.clone(),
                        text: file.text[declaration.clone()].to_owned(),
                    });
                }
                if visit.parent_kind.starts_with("preproc_") {
                    declarations.macros.insert(name);
                } else {
                    declarations.names.insert(name);
                }
            }
        }
        declarations
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.macros.contains(name)
    }
}

fn is_inner_scope(file: &ParsedFile, visit: &Visit) -> bool {
    let node = visit.node;
    match node.kind() {
        // In `struct node *head;` the type is only used.
        "struct_specifier" | "class_specifier" | "union_specifier" => {
            node.child_by_field_name("body").is_none()
        }
        // The constants of an `enum class` need its name before them.
        "enumerator_list" => {
            let before = file.tokens_in(0..node.start_byte()).iter().rev();
            let mut head = before.take_while(|token| token.text != "enum");
            head.any(|token| token.text == "class" || token.text == "struct")
        }
        kind => INNER_SCOPES.contains(&kind),
    }
}

fn is_declared_name(visit: &Visit) -> bool {
    // The grammar takes `bool` and `size_t` for built-in types, even where a program defines them.
    let is_name = matches!(
        visit.node.kind(),
        "identifier" | "type_identifier" | "primitive_type"
    );
    let is_declared =
        matches!(visit.field, "declarator" | "name") || visit.parent_kind == "reference_declarator";
    is_name && is_declared && visit.parent_kind != "preproc_ifdef"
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
