//! The parts of a Java file.

use crate::language::harness::parts::{Kind, Outline, Part, parsed};
use crate::model::SourceFile;
use crate::syntax::{Node, Role, Tag};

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
    if let Some(package) = file.tagged(Tag::Heading).find_map(Node::last) {
        outline.scope = package.text().to_owned();
    }
    add_parts(file.root(), "", &mut outline.parts);
    outline
}

fn add_parts(parent: Node, owner: &str, parts: &mut Vec<Part>) {
    for member in parent.parts() {
        let (own_name, body) = (member.child("name"), member.body());
        let (name, kind) = match member.role() {
            Role::Class => (own_name, Kind::Class),
            Role::Function if member.is_constructor() => (own_name, Kind::Other),
            Role::Function => (own_name, kind_of(member)),
            _ if member.has(Tag::Field) => (only_variable(member), kind_of(member)),
            // A wildcard has no name.
            _ if member.has(Tag::Import) => (
                member.last().and_then(|path| path.child("name")),
                Kind::Support,
            ),
            _ => continue,
        };
        let name_text = name.map_or("", Node::text);
        parts.push(Part {
            owner: owner.to_owned(),
            name: name_text.to_owned(),
            name_start: name.unwrap_or(member).start(),
            range: member.range(),
            body: body.filter(|_| kind != Kind::Class).map(Node::range),
            kind,
        });
        if let (Kind::Class, Some(body)) = (kind, body) {
            add_parts(body, &format!("{owner}{name_text}."), parts);
        }
    }
}

/// JUnit acts on an annotation, and a method that others can see may override another.
fn kind_of(member: Node) -> Kind {
    let modifiers = member.first().filter(|first| first.kind() == "modifiers");
    let is_annotated = modifiers.and_then(Node::first).is_some();
    let is_visible = member.has_modifier("public") || member.has_modifier("protected");
    let may_override = member.is(Role::Function) && is_visible && !member.is_static();
    if is_annotated || may_override {
        Kind::Other
    } else {
        Kind::Support
    }
}

fn only_variable(field: Node) -> Option<Node> {
    let [only] = field.declarators()[..] else {
        return None;
    };
    only.child("name")
}
