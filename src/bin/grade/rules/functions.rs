//! Reads the declarations of functions and classes.

use tree_sitter::Node;

use super::facts::{Class, Context, Function, ScopeKind};
use crate::syntax::{ParsedFile, named_children, words};

const FUNCTIONS: [&str; 5] = [
    "function_definition",
    "function_item",
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
];

const CLASSES: [&str; 12] = [
    "class_definition",
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "class_specifier",
    "struct_specifier",
    "union_specifier",
    "struct_item",
    "enum_item",
    "trait_item",
    "impl_item",
];

/// The nodes that list what a class extends or implements.
const PARENT_LISTS: [&str; 5] = [
    "argument_list",
    "superclass",
    "super_interfaces",
    "extends_interfaces",
    "base_class_clause",
];

/// Methods that the libraries of Java and Rust call.
const CALLED_BY_THE_LIBRARY: &str =
    "toString equals hashCode compareTo compare iterator hasNext next run fmt eq cmp drop";

/// A function, with the node that names it.
pub struct Declared<'a, 'tree> {
    pub function: Function<'a>,
    pub name: Node<'tree>,
}

/// The function that a node defines. A lambda is one when it is given a name.
pub fn definition<'a, 'tree>(
    file: &ParsedFile<'a>,
    node: Node<'tree>,
    context: &Context<'a>,
) -> Option<Declared<'a, 'tree>> {
    if let Some(name) = name_of_lambda(node) {
        let function = named(file, name, context);
        return Some(Declared { function, name });
    }
    if !FUNCTIONS.contains(&node.kind()) {
        return None;
    }
    node.child_by_field_name("body")?;
    let mut declared = match node.child_by_field_name("name") {
        Some(name) => {
            let mut function = named(file, name, context);
            read_parameters(file, node, &mut function);
            Declared { function, name }
        }
        None => from_declarator(file, node, context)?,
    };
    if let Some(return_type) = node.child_by_field_name("type") {
        declared.function.return_type = file.text_of(return_type);
    }
    Some(declared)
}

/// The function that a C or C++ declarator declares, inside any pointers and references.
pub fn from_declarator<'a, 'tree>(
    file: &ParsedFile<'a>,
    node: Node<'tree>,
    context: &Context<'a>,
) -> Option<Declared<'a, 'tree>> {
    let mut declarator = node;
    while declarator.kind() != "function_declarator" {
        declarator = match declarator.kind() {
            "reference_declarator" => declarator.named_child(0)?,
            _ => declarator.child_by_field_name("declarator")?,
        };
    }
    let mut name = declarator.child_by_field_name("declarator")?;
    if name.kind() == "parenthesized_declarator" {
        // This declares a variable that points to a function.
        return None;
    }
    let mut class = None;
    while let Some(inner) = name.child_by_field_name("name") {
        if let Some(scope) = name.child_by_field_name("scope") {
            class = words(file.text_of(scope)).next();
        }
        name = inner;
    }
    let mut function = named(file, name, context);
    function.class = class.or(function.class);
    function.is_implicit |= matches!(name.kind(), "operator_name" | "destructor_name");
    read_parameters(file, declarator, &mut function);
    Some(Declared { function, name })
}

fn name_of_lambda(node: Node) -> Option<Node> {
    let (name_field, value_field) = match node.kind() {
        "assignment" => ("left", "right"),
        "init_declarator" => ("declarator", "value"),
        _ => return None,
    };
    let name = node.child_by_field_name(name_field)?;
    let value = node.child_by_field_name(value_field)?;
    let is_lambda = matches!(value.kind(), "lambda" | "lambda_expression");
    (is_lambda && name.kind() == "identifier").then_some(name)
}

/// A function of this name that takes any arguments.
fn named<'a>(file: &ParsedFile<'a>, name_node: Node, context: &Context<'a>) -> Function<'a> {
    let class = match context.scope_kind {
        ScopeKind::Class => context.class,
        ScopeKind::File | ScopeKind::Function => None,
    };
    let name = match (file.text_of(name_node), class) {
        ("__init__", Some(class)) => class,
        (name, _) => name,
    };
    let is_special = name.starts_with("__") && name.ends_with("__");
    let is_called_by_the_library = words(CALLED_BY_THE_LIBRARY).any(|method| method == name);
    Function {
        name,
        class,
        line: name_node.start_position().row + 1,
        scope: context.scope.clone(),
        arity: 0..=usize::MAX,
        parameter_types: Vec::new(),
        return_type: "",
        is_implicit: class.is_some() && (is_special || is_called_by_the_library),
    }
}

fn read_parameters(file: &ParsedFile, owner: Node, function: &mut Function) {
    let Some(list) = owner.child_by_field_name("parameters") else {
        return;
    };
    let mut required: usize = 0;
    for parameter in named_children(list) {
        if parameter.is_extra() || file.text_of(parameter) == "void" {
            continue;
        }
        if parameter.kind() != "optional_parameter_declaration" {
            required += 1;
        }
        function
            .parameter_types
            .push(declared_type(file, parameter, parameter));
    }
    function.arity = if file.text_of(list).contains("...") {
        required.saturating_sub(1)..=usize::MAX
    } else {
        required..=function.parameter_types.len()
    };
}

/// The type in a declaration, with `[]` added where the declarator makes an array or a pointer.
pub fn declared_type(file: &ParsedFile, declaration: Node, declarator: Node) -> String {
    let Some(type_node) = declaration.child_by_field_name("type") else {
        return String::new();
    };
    let mut type_name = file.text_of(type_node).to_owned();
    let inner = declarator.child_by_field_name("declarator");
    let is_array = |node: Node| matches!(node.kind(), "array_declarator" | "pointer_declarator");
    let has_dimensions = declarator.child_by_field_name("dimensions").is_some();
    if has_dimensions || is_array(declarator) || inner.is_some_and(is_array) {
        type_name.push_str("[]");
    }
    type_name
}

/// The class that a node defines, or adds methods to.
pub fn class<'a>(file: &ParsedFile<'a>, node: Node) -> Option<Class<'a>> {
    if !CLASSES.contains(&node.kind()) {
        return None;
    }
    node.child_by_field_name("body")?;
    let name = node
        .child_by_field_name("name")
        .or(node.child_by_field_name("type"));
    let mut parents = Vec::new();
    for child in named_children(node) {
        if PARENT_LISTS.contains(&child.kind()) {
            parents.extend(words(file.text_of(child)));
        }
    }
    if let Some(implemented) = node.child_by_field_name("trait") {
        parents.extend(words(file.text_of(implemented)));
    }
    // A C struct may have no name, and its fields are still no variables of the file.
    let name = name.and_then(|name| words(file.text_of(name)).next());
    Some(Class {
        name: name.unwrap_or_default(),
        parents,
    })
}
