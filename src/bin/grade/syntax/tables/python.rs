//! Python.

use std::sync::OnceLock;

use super::{Library, Names, Table, Words};
use crate::syntax::{Binding, Import, Node, Role, Sort, Tag};

#[rustfmt::skip]
pub static PYTHON: Table = Table {
    language: || tree_sitter_python::LANGUAGE.into(),
    roles: &[
        (Role::Class, "class_definition"),
        (Role::Function, "function_definition"),
        (Role::Parameters, "parameters"),
        (Role::Block, "block module"),
        (Role::If, "if_statement elif_clause"),
        (Role::Else, "else_clause"),
        (Role::While, "while_statement"),
        (Role::ForEach, "for_statement"),
        (Role::Return, "return_statement"),
        (Role::Jump, "break_statement continue_statement"),
        (Role::Simple, "expression_statement"),
        (Role::Assignment, "assignment augmented_assignment"),
        (Role::Binary, "binary_operator boolean_operator comparison_operator"),
        (Role::Unary, "unary_operator not_operator"),
        (Role::Choice, "conditional_expression"),
        (Role::Parentheses, "parenthesized_expression"),
        (Role::Call, "call"),
        (Role::Arguments, "argument_list"),
        (Role::Index, "subscript"),
        (Role::Access, "attribute"),
        (Role::Name, "identifier"),
        (Role::Number, "integer float"),
        (Role::Text, "string"),
        (Role::Truth, "true false"),
    ],
    tags: &[
        (Tag::Literal, "string string_content escape_sequence"),
        (Tag::Identifier, "identifier"),
        (Tag::NamedValue, "keyword_argument"),
        (Tag::Annotation, "type"),
        (Tag::Closure, "lambda *_comprehension generator_expression"),
        (Tag::Lambda, "lambda"),
        (Tag::Supertypes, "argument_list"),
        (Tag::Import, "import_statement import_from_statement"),
        (Tag::Heading, "future_import_statement"),
        (Tag::Wrapper, "typed_parameter"),
        (Tag::Binding, "assignment lambda_parameters as_pattern"),
        (Tag::Path, "dotted_name"),
        (Tag::Statement, "*_statement"),
        (Tag::Passage, "*statement *_clause block !for_in_clause"),
        (Tag::PlainBlock, "block"),
        (Tag::Branch, "elif_clause else_clause"),
        (Tag::Elif, "elif_clause"),
        (Tag::Repetition, "for_in_clause"),
        (Tag::ForClause, "for_in_clause"),
        (Tag::Filter, "if_clause"),
        (Tag::Throw, "raise_statement"),
        (Tag::Assertion, "assert_statement"),
        (Tag::Idle, "pass_statement"),
        (Tag::Decorator, "decorator"),
        (Tag::Operation, "*_expression *_operator *_assignment"),
        (Tag::Loose, "lambda expression_list"),
        (Tag::Interpolation, "interpolation"),
        (Tag::Slice, "slice"),
        (Tag::Tuple, "expression_list tuple pattern_list"),
        (Tag::Collection, "list tuple list_comprehension dictionary set"),
    ],
    declarations: &[
        (
            Sort::Variable,
            "parameters.* lambda_parameters.* assignment.left for_statement.left \
             for_in_clause.left as_pattern.alias named_expression.name case_clause.case_pattern",
        ),
    ],
    shown_types: &[
        ("list", "list list_comprehension"),
        ("dict", "dictionary dictionary_comprehension"),
        ("set", "set set_comprehension"),
        ("str", "string"),
        ("None", "none"),
    ],
    read_import,
    names: Names {
        separators: ".",
        are_declared_in_order: false,
        has_overloads: false,
        has_implicit_this: false,
        has_only_methods: false,
        has_file_modules: true,
        are_linked: false,
        own_modules: "",
        constructor: Some("__init__"),
    },
    library: Library {
        prelude: &["builtins"],
        methods: "add append clear copy count discard endswith extend find format get index \
            insert isalpha isdigit items join keys lower pop read remove replace reverse sort \
            split startswith strip update upper values write",
        input: "input readline",
        reflection: "eval exec getattr globals vars __import__ __builtins__ import_module \
            methodcaller",
        assertions: "",
        common_names: "",
    },
    words: Words {
        and: "and",
        or: "or",
        not: "not ",
        else_if: "elif",
        terminator: "",
        own_field: "self.",
        end_of_line: "print()",
        absolute: Some("abs"),
        power: None,
        widest: None,
        extremes: ["float('inf')", "float('-inf')"],
        declaring: &[],
        keywords: "def class if elif else for while in not and or return import from \
            break continue pass try except finally with lambda global raise",
    },
    kinds: OnceLock::new(),
};

/// `import os.path, math as m` or `from math import sqrt, pi as p`
fn read_import(statement: Node<'_>) -> Vec<Import<'_>> {
    let module = statement.words_in("module_name");
    let mut imports = Vec::new();
    for part in statement.parts() {
        if part.kind() == "wildcard_import" {
            imports.push(Import::new(statement, module.clone(), Binding::Wildcard));
        } else if let Some(alias) = part.child("alias") {
            let path = [module.clone(), part.words_in("name")].concat();
            imports.push(Import::new(statement, path, Binding::Name(alias.text())));
        } else if statement.kind() == "import_statement" {
            imports.push(Import::new(statement, part.words(), Binding::Root));
        } else if part.field() == "name" {
            let path = [module.clone(), part.words()].concat();
            imports.push(Import::by_last_name(statement, path));
        }
    }
    imports
}
