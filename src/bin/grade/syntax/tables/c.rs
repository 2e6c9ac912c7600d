//! C and C++. The grammar of C++ extends that of C, so they share their rows.

use std::sync::OnceLock;

use super::{Library, Names, Table, Words};
use crate::syntax::{Binding, Import, Node, Role, Sort, Tag};

pub static C: Table = c();
pub static CPP: Table = cpp();

const fn cpp() -> Table {
    let mut table = c();
    table.language = || tree_sitter_cpp::LANGUAGE.into();
    table.names.has_overloads = true;
    table.names.has_implicit_this = true;
    table.names.constructor = None;
    table.words.declaring = &["int ", "double ", "auto "];
    table
}

#[rustfmt::skip]
const fn c() -> Table {
    Table {
        language: || tree_sitter_c::LANGUAGE.into(),
        roles: &[
            (Role::Class, "class_specifier struct_specifier union_specifier"),
            (Role::Function, "function_definition"),
            (Role::Parameters, "parameter_list"),
            (Role::Declaration, "declaration field_declaration"),
            (Role::Block, "compound_statement case_statement"),
            (Role::If, "if_statement"),
            (Role::Else, "else_clause"),
            (Role::While, "while_statement do_statement"),
            (Role::For, "for_statement"),
            (Role::ForEach, "for_range_loop"),
            (Role::Return, "return_statement"),
            (Role::Jump, "break_statement continue_statement"),
            (Role::Simple, "expression_statement"),
            (Role::Assignment, "assignment_expression"),
            (Role::Step, "update_expression"),
            (Role::Binary, "binary_expression"),
            (Role::Unary, "unary_expression pointer_expression"),
            (Role::Cast, "cast_expression"),
            (Role::Choice, "conditional_expression"),
            (Role::Parentheses, "parenthesized_expression condition_clause"),
            (Role::Call, "call_expression"),
            (Role::Arguments, "argument_list"),
            (Role::Index, "subscript_expression"),
            (Role::Access, "field_expression"),
            (Role::Name, "identifier field_identifier"),
            (Role::Number, "number_literal"),
            (Role::Character, "char_literal"),
            (Role::Text, "string_literal raw_string_literal"),
            (Role::Truth, "true false"),
        ],
        tags: &[
            (
                Tag::Literal,
                "char_literal string_literal raw_string_literal string_content system_lib_string \
                 escape_sequence",
            ),
            (Tag::Identifier, "*identifier !qualified_identifier"),
            (Tag::TypeName, "type_identifier"),
            (Tag::Owner, "this primitive_type"),
            (Tag::This, "this"),
            (Tag::Qualified, "qualified_identifier"),
            (Tag::SpecialName, "operator_name destructor_name"),
            (Tag::Labelling, "labeled_statement goto_statement field_designator preproc_params"),
            (Tag::NamedValue, "field_initializer"),
            (Tag::Instantiation, "template_function template_method"),
            (Tag::TypeArguments, "template_argument_list"),
            (Tag::Closure, "lambda_expression"),
            (Tag::Lambda, "lambda_expression"),
            (
                Tag::Scope,
                "compound_statement for_statement for_range_loop if_statement while_statement \
                 switch_statement catch_clause template_parameter_list",
            ),
            (Tag::Members, "field_declaration_list"),
            (Tag::Module, "namespace_definition"),
            (Tag::Supertypes, "base_class_clause"),
            (Tag::Import, "preproc_include using_declaration namespace_alias_definition"),
            (Tag::Field, "field_declaration"),
            (Tag::Constant, "preproc_def"),
            (Tag::Declarator, "init_declarator"),
            (Tag::Indirection, "pointer_declarator array_declarator"),
            (Tag::Wrapper, "reference_declarator parenthesized_declarator"),
            (Tag::Optional, "optional_parameter_declaration"),
            (Tag::Macro, "preproc_def preproc_function_def"),
            (Tag::MacroBody, "preproc_arg"),
            (Tag::Statement, "*_statement for_range_loop !case_statement !labeled_statement"),
            (Tag::Passage, "*statement *declaration *_clause !condition_clause"),
            (Tag::PlainBlock, "compound_statement"),
            (Tag::Branch, "else_clause"),
            (Tag::Switch, "switch_statement"),
            (Tag::Case, "case_statement"),
            (Tag::CaseLabel, "case_statement"),
            (Tag::Goto, "goto_statement"),
            (Tag::Throw, "throw_statement"),
            (Tag::Operation, "*_expression"),
            (Tag::Brackets, "subscript_argument_list"),
            (
                Tag::Initializer,
                "initializer_list initializer_pair *_initializer field_initializer_list",
            ),
            (Tag::Typed, "new_expression cast_expression"),
            (Tag::SizeOf, "sizeof_expression"),
        ],
        declarations: &[
            (
                Sort::Variable,
                "declaration.declarator field_declaration.declarator \
                 parameter_declaration.declarator optional_parameter_declaration.declarator \
                 for_range_loop.declarator enumerator.name preproc_def.name \
                 preproc_function_def.name",
            ),
            (Sort::Type, "type_definition.declarator alias_declaration.name enum_specifier.name"),
        ],
        shown_types: &[
            ("String", "string_literal"),
        ],
        read_import,
        names: Names {
            separators: ". :: ->",
            are_declared_in_order: true,
            has_overloads: false,
            has_implicit_this: false,
            has_only_methods: false,
            has_file_modules: false,
            are_linked: true,
            own_modules: "",
            constructor: Some(""),
        },
        library: Library {
            prelude: &["std"],
            methods: "append at back begin clear contains count empty end erase find front \
                get insert length merge pop pop_back push push_back remove replace \
                reverse size sort swap top",
            input: "scanf fgets getchar getline",
            reflection: "dlsym",
            assertions: "assert",
            common_names: "main printf scanf puts getchar strlen strcmp malloc sqrt NULL cout cin \
                endl std string vector size length push_back",
        },
        words: Words {
            and: "&&",
            or: "||",
            not: "!",
            else_if: "else if",
            terminator: ";",
            own_field: "this->",
            end_of_line: r#"printf("\n");"#,
            absolute: Some("abs"),
            power: Some("pow"),
            widest: Some("long long"),
            extremes: ["2147483647", "-2147483647"],
            declaring: &["int ", "double "],
            keywords: "int long double float char void bool unsigned const struct class if \
                else for while do switch case default break continue return sizeof \
                using namespace public private true false #include #define",
        },
        kinds: OnceLock::new(),
    }
}

/// `#include <math.h>`, `using namespace std;`, `using std::sort;` or
/// `namespace fs = std::filesystem;`
fn read_import(import: Node<'_>) -> Vec<Import<'_>> {
    if let Some(header) = import.child("path") {
        let name = header.text().trim_matches(['<', '>', '"']);
        return vec![Import::new(import, vec![name], Binding::Header)];
    }
    vec![match &import.words()[..] {
        ["using", "namespace", path @ ..] => Import::new(import, path.to_vec(), Binding::Wildcard),
        ["using", path @ ..] => Import::by_last_name(import, path.to_vec()),
        ["namespace", alias, path @ ..] => Import::new(import, path.to_vec(), Binding::Name(alias)),
        _ => return Vec::new(),
    }]
}
