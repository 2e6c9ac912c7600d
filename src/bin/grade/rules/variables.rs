//! Reads the declarations of variables, parameters and fields, with what shows of their types.

use tree_sitter::Node;

use super::facts::{Context, ScopeKind, Variable};
use super::functions::declared_type;
use crate::syntax::{ParsedFile, Visit};

/// The parts of a pattern or a declarator that declare nothing.
const OTHER_FIELDS: [&str; 7] = [
    "type",
    "value",
    "default_value",
    "size",
    "parameters",
    "condition",
    "scope",
];

/// A variable, with the node that names it.
pub struct Declared<'a, 'tree> {
    pub variable: Variable<'a>,
    pub name: Node<'tree>,
}

/// Whether a node is the name, the pattern or the declarator in a declaration.
pub fn is_pattern(visit: &Visit) -> bool {
    match visit.parent_kind {
        "parameters" | "lambda_parameters" | "closure_parameters" => {
            // Rust's `parameter` has a pattern of its own.
            visit.node.is_named() && visit.node.kind() != "parameter"
        }
        "assignment" | "for_in_clause" | "for_statement" => visit.field == "left",
        "as_pattern" => visit.field == "alias",
        "case_clause" => visit.node.kind() == "case_pattern",
        "lambda_expression" => visit.field == "parameters",
        "type_pattern" | "record_pattern_component" => visit.node.kind() == "identifier",
        "named_expression"
        | "variable_declarator"
        | "formal_parameter"
        | "resource"
        | "catch_formal_parameter"
        | "enhanced_for_statement"
        | "instanceof_expression"
        | "enum_constant"
        | "enumerator"
        | "enum_variant"
        | "const_item"
        | "static_item"
        | "preproc_def"
        | "preproc_function_def" => visit.field == "name",
        "declaration"
        | "field_declaration"
        | "parameter_declaration"
        | "for_range_loop"
        | "optional_parameter_declaration"
        | "type_definition" => {
            // Java's `variable_declarator` has a name of its own.
            matches!(visit.field, "declarator" | "name")
                && visit.node.kind() != "variable_declarator"
        }
        "let_declaration" | "let_condition" | "parameter" | "for_expression" | "match_arm" => {
            visit.field == "pattern"
        }
        _ => false,
    }
}

/// The variables in a pattern. `ancestors` ends with its parent.
pub fn declared<'a, 'tree>(
    file: &ParsedFile<'a>,
    pattern: Node<'tree>,
    ancestors: &[Node<'tree>],
    context: &Context,
) -> Vec<Declared<'a, 'tree>> {
    let [.., grandparent, parent] = *ancestors else {
        return Vec::new();
    };
    let value = pattern
        .child_by_field_name("value")
        .or(parent.child_by_field_name("value"))
        .or(parent.child_by_field_name("right"));
    // What the grammar calls the value of a Rust match arm is its body.
    let value = if parent.kind() == "match_arm" {
        None
    } else {
        value
    };
    let mut type_name = match parent.kind() {
        "variable_declarator" => declared_type(file, grandparent, parent),
        "parameters" => declared_type(file, pattern, pattern),
        "formal_parameter" => declared_type(file, parent, parent),
        _ => declared_type(file, parent, pattern),
    };
    if matches!(type_name.as_str(), "" | "var" | "auto") {
        // The variable of a loop holds an element of the value, and not the value.
        let is_loop = parent.kind().contains("for_");
        type_name = match value {
            Some(value) if !is_loop => type_of_value(file, value).to_owned(),
            _ => String::new(),
        };
    }
    let is_in_prototype = parent.kind().ends_with("parameter_declaration")
        && context.scope_kind != ScopeKind::Function;

    let mut all = Vec::new();
    for name in names_in(pattern) {
        let mut variable = Variable {
            name: file.text_of(name),
            type_name: type_name.clone(),
            scope: context.scope.clone(),
            scope_kind: context.scope_kind,
            value: value.map_or(0..0, |value| value.byte_range()),
        };
        if pattern.kind() == "attribute" {
            variable.scope_kind = ScopeKind::Class;
        } else if is_in_prototype {
            variable.scope = parent.byte_range();
            variable.scope_kind = ScopeKind::Function;
        }
        all.push(Declared { variable, name });
    }
    all
}

fn names_in(pattern: Node) -> Vec<Node> {
    let mut names = Vec::new();
    let mut waiting = vec![pattern];
    while let Some(node) = waiting.pop() {
        match node.kind() {
            "attribute" => names.extend(node.child_by_field_name("attribute")),
            "subscript" | "scoped_identifier" | "formal_parameters" => {}
            "identifier" | "field_identifier" | "shorthand_field_identifier" => names.push(node),
            _ => waiting.extend(declaring_children(node)),
        }
    }
    names
}

fn declaring_children(node: Node) -> Vec<Node> {
    let mut children = Vec::new();
    let mut cursor = node.walk();
    let mut has_child = cursor.goto_first_child();
    while has_child {
        if !OTHER_FIELDS.contains(&cursor.field_name().unwrap_or_default()) {
            children.push(cursor.node());
        }
        has_child = cursor.goto_next_sibling();
    }
    children
}

/// The type that an expression shows by itself, or nothing.
pub fn type_of_value<'a>(file: &ParsedFile<'a>, value: Node) -> &'a str {
    let text_of_field = |field| match value.child_by_field_name(field) {
        Some(node) => file.text_of(node),
        None => "",
    };
    match value.kind() {
        "list" | "list_comprehension" => "list",
        "dictionary" | "dictionary_comprehension" => "dict",
        "set" | "set_comprehension" => "set",
        "string" => "str",
        "none" => "None",
        "string_literal" => "String",
        "decimal_integer_literal" => "int",
        "decimal_floating_point_literal" => "double",
        "object_creation_expression" | "new_expression" | "cast_expression" => {
            text_of_field("type")
        }
        "call" | "call_expression" => {
            // By convention, only a class has a capital, as in `Node(3)` and `Vec::new()`.
            let called = text_of_field("function");
            let is_class = called.starts_with(char::is_uppercase) && !called.starts_with("Some");
            if is_class || matches!(called, "list" | "dict" | "set" | "str" | "deque") {
                called
            } else {
                ""
            }
        }
        _ => "",
    }
}
