//! Rust.

use std::sync::OnceLock;

use super::{Library, Names, Table, Words};
use crate::syntax::{Binding, Import, Node, Role, Sort, Tag};

#[rustfmt::skip]
pub static RUST: Table = Table {
    language: || tree_sitter_rust::LANGUAGE.into(),
    roles: &[
        (Role::Class, "struct_item enum_item trait_item impl_item"),
        (Role::Function, "function_item"),
        (Role::Parameters, "parameters"),
        (Role::Declaration, "let_declaration field_declaration const_item"),
        (Role::Block, "block"),
        (Role::If, "if_expression"),
        (Role::Else, "else_clause"),
        (Role::While, "while_expression"),
        (Role::ForEach, "for_expression"),
        (Role::Return, "return_expression"),
        (Role::Simple, "expression_statement"),
        (Role::Assignment, "assignment_expression compound_assignment_expr"),
        (Role::Binary, "binary_expression range_expression"),
        (Role::Unary, "unary_expression"),
        (Role::Cast, "type_cast_expression"),
        (Role::Parentheses, "parenthesized_expression"),
        (Role::Call, "call_expression"),
        (Role::Arguments, "arguments"),
        (Role::Index, "index_expression"),
        (Role::Access, "field_expression"),
        (Role::Name, "identifier field_identifier"),
        (Role::Number, "integer_literal float_literal"),
        (Role::Character, "char_literal"),
        (Role::Text, "string_literal raw_string_literal"),
        (Role::Truth, "boolean_literal"),
    ],
    tags: &[
        (
            Tag::Literal,
            "char_literal string_literal raw_string_literal string_content escape_sequence",
        ),
        (Tag::Identifier, "identifier field_identifier type_identifier shorthand_field_identifier"),
        (Tag::TypeName, "type_identifier"),
        (Tag::Owner, "self super crate primitive_type"),
        (Tag::Labelling, "label"),
        (Tag::NamedValue, "field_initializer"),
        (Tag::TypeArguments, "type_arguments"),
        (Tag::Closure, "closure_expression"),
        (Tag::Scope, "block for_expression if_expression while_expression match_arm"),
        (Tag::Members, "field_declaration_list"),
        (Tag::Module, "mod_item"),
        (Tag::Import, "use_declaration"),
        (Tag::Field, "field_declaration"),
        (Tag::Constant, "const_item"),
        (Tag::Declarator, "let_declaration const_item"),
        (Tag::Path, "scoped_identifier"),
        (Tag::Arm, "match_arm"),
        (Tag::Statement, "expression_statement"),
        (Tag::Passage, "*statement *declaration *_clause *block"),
        (Tag::PlainBlock, "block"),
        (Tag::Branch, "else_clause"),
        (Tag::Repetition, "loop_expression"),
        (Tag::BindingTest, "let_condition let_chain"),
        (Tag::Operation, "*_expression compound_assignment_expr"),
        (Tag::MacroCall, "macro_invocation"),
        (Tag::MacroArguments, "token_tree"),
        (Tag::Initializer, "*_initializer field_initializer_list"),
    ],
    declarations: &[
        (
            Sort::Variable,
            "parameters.* closure_parameters.* let_declaration.pattern let_condition.pattern \
             for_expression.pattern match_arm.pattern field_declaration.name enum_variant.name \
             const_item.name static_item.name",
        ),
        (Sort::Type, "type_item.name"),
    ],
    shown_types: &[
        ("String", "string_literal"),
    ],
    read_import,
    names: Names {
        separators: ". ::",
        are_declared_in_order: true,
        has_overloads: false,
        has_implicit_this: false,
        has_only_methods: false,
        has_file_modules: true,
        are_linked: false,
        own_modules: "crate super",
        constructor: Some(""),
    },
    library: Library {
        prelude: &["std"],
        methods: "clear clone cmp contains count eq find fmt get insert is_empty iter \
            last len map max min next pop pow push remove replace rev reverse sort \
            sqrt sum swap to_string",
        input: "read_line",
        reflection: "dlsym",
        assertions: "assert assert_eq assert_ne debug_assert",
        common_names: "main println print String Vec Some None Ok Err len push trim parse \
            unwrap",
    },
    words: Words {
        and: "&&",
        or: "||",
        not: "!",
        else_if: "else if",
        terminator: ";",
        own_field: "self.",
        end_of_line: "println!();",
        absolute: None,
        power: None,
        widest: None,
        extremes: ["2147483647", "-2147483647"],
        declaring: &["let ", "let mut "],
        keywords: "fn let mut if else for while loop in match return break continue use \
            struct impl pub true false",
    },
    kinds: OnceLock::new(),
};

/// `use std::io::{self, Read as R, prelude::*};`
fn read_import(declaration: Node<'_>) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    let mut waiting = Vec::from_iter(declaration.child("argument").map(|all| (all, Vec::new())));
    while let Some((node, mut path)) = waiting.pop() {
        path.extend(match node.kind() {
            "use_list" => Vec::new(),
            "scoped_use_list" | "use_as_clause" => node.words_in("path"),
            _ => node.words(),
        });
        path.retain(|part| *part != "self");
        if node.kind() == "use_list" {
            for item in node.parts() {
                waiting.push((item, path.clone()));
            }
        } else if let Some(list) = node.child("list") {
            waiting.push((list, path));
        } else if let Some(alias) = node.child("alias") {
            imports.push(Import::new(declaration, path, Binding::Name(alias.text())));
        } else if node.kind() == "use_wildcard" {
            imports.push(Import::new(declaration, path, Binding::Wildcard));
        } else {
            imports.push(Import::by_last_name(declaration, path));
        }
    }
    imports
}
