//! The names that a Java file declares and uses, and where each declaration can be seen.
//!
//! This is as much of Java's scope rules as it takes to tell an imported name from one that hides
//! it. Methods are looked up apart from variables and classes, as in `int sum = sum(1, 2)`.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use super::members::has_modifier;
use crate::syntax::{ParsedFile, Visit, named_children};

/// The nodes in which a declaration can be seen from where it stands to the end.
const LOCAL_SCOPES: [&str; 10] = [
    "block",
    "catch_clause",
    "constructor_body",
    "constructor_declaration",
    "enhanced_for_statement",
    "for_statement",
    "lambda_expression",
    "method_declaration",
    "switch_block",
    "try_with_resources_statement",
];

const CLASSES: [&str; 5] = [
    "annotation_type_declaration",
    "class_declaration",
    "enum_declaration",
    "interface_declaration",
    "record_declaration",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub text: String,
    /// Otherwise it is a variable or a class.
    pub is_method: bool,
}

/// A name with nothing before it to say where it is found.
pub struct Use {
    pub name: Name,
    pub start: usize,
    pub is_case_label: bool,
}

pub struct Class {
    pub name: String,
    pub range: Range<usize>,
    /// What it extends and implements.
    pub supertypes: Vec<String>,
    /// Those that are not private.
    pub members: Vec<VisibleMember>,
}

pub struct VisibleMember {
    pub name: Name,
    pub is_static: bool,
    pub is_enum_constant: bool,
}

#[derive(Default)]
pub struct Names {
    pub uses: Vec<Use>,
    /// At any depth.
    pub classes: Vec<Class>,
    /// For each declared name, the stretches of the file in which it can be seen.
    declarations: BTreeMap<Name, Vec<Range<usize>>>,
}

struct Scope {
    range: Range<usize>,
    is_local: bool,
}

impl Names {
    pub fn of(file: &ParsedFile) -> Self {
        let mut names = Self::default();
        let mut scopes = vec![Scope {
            range: 0..file.text.len(),
            is_local: false,
        }];
        for visit in file.walk() {
            let node = visit.node;
            while scopes.len() > 1 && scopes[scopes.len() - 1].range.end <= node.start_byte() {
                scopes.pop();
            }
            let is_class = CLASSES.contains(&node.kind());
            let is_local = LOCAL_SCOPES.contains(&node.kind());
            if is_class && let Some(class) = Class::of(file, node) {
                names.classes.push(class);
            }
            if is_class || is_local || node.kind() == "class_body" {
                let range = node.byte_range();
                scopes.push(Scope { range, is_local });
            } else if matches!(node.kind(), "identifier" | "type_identifier") {
                names.add(file, &visit, &scopes);
            }
        }
        names
    }

    /// Whether the file itself declares the name where it is used.
    pub fn declares(&self, used: &Use) -> bool {
        let Some(ranges) = self.declarations.get(&used.name) else {
            return false;
        };
        ranges.iter().any(|range| range.contains(&used.start))
    }

    fn add(&mut self, file: &ParsedFile, visit: &Visit, scopes: &[Scope]) {
        let start = visit.node.start_byte();
        let is_method = visit.field == "name" && visit.parent_kind.starts_with("method_");
        let name = Name {
            text: file.text_of(visit.node).to_owned(),
            is_method,
        };
        if is_declaration(visit) {
            // The name of a method or a class stands inside its own scope, and belongs outside.
            let opens_scope = is_method || CLASSES.contains(&visit.parent_kind);
            let scope = &scopes[scopes.len().saturating_sub(if opens_scope { 2 } else { 1 })];
            let from = if scope.is_local {
                start
            } else {
                scope.range.start
            };
            self.declarations
                .entry(name)
                .or_default()
                .push(from..scope.range.end);
            return;
        }
        let previous = file
            .tokens_in(0..start)
            .last()
            .map_or("", |token| token.text);
        let is_label = visit.parent_kind == "labeled_statement"
            || matches!(previous, "break" | "continue")
            || visit.field == "key";
        let is_constructor = visit.parent_kind.ends_with("constructor_declaration");
        if !matches!(previous, "." | "::") && !is_label && !is_constructor {
            self.uses.push(Use {
                name,
                start,
                is_case_label: visit.parent_kind == "switch_label",
            });
        }
    }
}

fn is_declaration(visit: &Visit) -> bool {
    match visit.parent_kind {
        "inferred_parameters" | "type_parameter" => true,
        "lambda_expression" => visit.field == "parameters",
        "type_pattern" | "record_pattern_component" => visit.node.kind() == "identifier",
        "catch_formal_parameter"
        | "enhanced_for_statement"
        | "enum_constant"
        | "formal_parameter"
        | "instanceof_expression"
        | "method_declaration"
        | "resource"
        | "variable_declarator" => visit.field == "name",
        parent => CLASSES.contains(&parent) && visit.field == "name",
    }
}

impl Class {
    fn of(file: &ParsedFile, declaration: Node) -> Option<Self> {
        let mut class = Self {
            name: file
                .text_of(declaration.child_by_field_name("name")?)
                .to_owned(),
            range: declaration.byte_range(),
            supertypes: Vec::new(),
            members: Vec::new(),
        };
        for part in named_children(declaration) {
            if matches!(
                part.kind(),
                "superclass" | "super_interfaces" | "extends_interfaces"
            ) {
                class.add_supertypes(file, part);
            }
        }
        for node in named_children(declaration.child_by_field_name("body")?) {
            if node.kind() == "enum_body_declarations" {
                for member in named_children(node) {
                    class.add_member(file, member);
                }
            } else {
                class.add_member(file, node);
            }
        }
        Some(class)
    }

    fn add_supertypes(&mut self, file: &ParsedFile, clause: Node) {
        let mut open_angles = 0;
        for token in file.tokens_in(clause.byte_range()) {
            match token.text {
                "<" => open_angles += 1,
                ">" => open_angles -= 1,
                "extends" | "implements" | "," | "." => {}
                name if open_angles == 0 => self.supertypes.push(name.to_owned()),
                _ => {}
            }
        }
    }

    fn add_member(&mut self, file: &ParsedFile, node: Node) {
        if has_modifier(node, "private") || node.kind().ends_with("constructor_declaration") {
            return;
        }
        let is_method = node.kind() == "method_declaration";
        // Constants, enums, records and interfaces are static without saying so.
        let may_be_instance =
            is_method || matches!(node.kind(), "field_declaration" | "class_declaration");
        let is_static = !may_be_instance || has_modifier(node, "static");
        let mut named = vec![node];
        named.extend(node.children_by_field_name("declarator", &mut node.walk()));
        for name in named
            .iter()
            .filter_map(|node| node.child_by_field_name("name"))
        {
            self.members.push(VisibleMember {
                name: Name {
                    text: file.text_of(name).to_owned(),
                    is_method,
                },
                is_static,
                is_enum_constant: node.kind() == "enum_constant",
            });
        }
    }
}
