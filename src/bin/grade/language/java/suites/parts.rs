//! The parts of a Java file.

use tree_sitter::Node;

use crate::language::harness::parts::{Kind, Outline, Part, parsed};
use crate::model::SourceFile;
use crate::syntax::{ParsedFile, named_children};

/// The scope of its keys is its package.
pub fn outline(source: &SourceFile) -> Outline<'_> {
    let mut outline = Outline {
        source,
        scope: String::new(),
        parts: Vec::new(),
    };
    let Some(file) = parsed(source) else {
        outline.scope = source.path.clone();
        return outline;
    };
    for statement in named_children(file.root()) {
        if statement.kind() == "package_declaration"
            && let Some(name) = named_children(statement).pop()
        {
            outline.scope = file.text_of(name).to_owned();
        }
    }
    add_parts(&file, file.root(), "", &mut outline.parts);
    outline
}

fn add_parts(file: &ParsedFile, parent: Node, owner: &str, parts: &mut Vec<Part>) {
    for member in named_children(parent) {
        let body = member.child_by_field_name("body");
        let own_name = member.child_by_field_name("name");
        let (name, kind) = match member.kind() {
            "class_declaration"
            | "interface_declaration"
            | "record_declaration"
            | "enum_declaration" => (own_name, Kind::Class),
            "method_declaration" => (own_name, kind_of(member, &["public", "protected"])),
            "field_declaration" => (only_variable(member), kind_of(member, &[])),
            "import_declaration" => (imported_name(member), Kind::Support),
            "constructor_declaration" => (own_name, Kind::Other),
            _ => continue,
        };
        let name_text = name.map_or("", |name| file.text_of(name));
        parts.push(Part {
            owner: owner.to_owned(),
            name: name_text.to_owned(),
            name_start: name.unwrap_or(member).start_byte(),
            range: member.byte_range(),
            body: body
                .filter(|_| kind != Kind::Class)
                .map(|it| it.byte_range()),
            kind,
        });
        if let (Kind::Class, Some(body)) = (kind, body) {
            add_parts(file, body, &format!("{owner}{name_text}."), parts);
        }
    }
}

/// JUnit acts on an annotation, and a method with one of these `keywords` may override another,
/// unless it is static.
fn kind_of(member: Node, keywords: &[&str]) -> Kind {
    let Some(modifiers) = member.child(0).filter(|it| it.kind() == "modifiers") else {
        return Kind::Support;
    };
    let kinds = Vec::from_iter(
        modifiers
            .children(&mut modifiers.walk())
            .map(|it| it.kind()),
    );
    let is_annotated = kinds.iter().any(|kind| kind.ends_with("annotation"));
    let may_override = kinds.iter().any(|it| keywords.contains(it)) && !kinds.contains(&"static");
    if is_annotated || may_override {
        Kind::Other
    } else {
        Kind::Support
    }
}

fn only_variable(field: Node) -> Option<Node> {
    let mut declarators = named_children(field);
    declarators.retain(|child| child.kind() == "variable_declarator");
    let [only] = declarators[..] else {
        return None;
    };
    only.child_by_field_name("name")
}

/// A wildcard has none.
fn imported_name(import: Node) -> Option<Node> {
    named_children(import).pop()?.child_by_field_name("name")
}
