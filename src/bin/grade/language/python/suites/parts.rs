//! The parts of a Python file.

use crate::language::harness::parts::{Kind, Outline, Part, parsed};
use crate::model::SourceFile;
use crate::syntax::{Node, Role, Tag};
use crate::text::regex;

/// The scope of its keys is its path.
pub fn outline(source: &SourceFile) -> Outline<'_> {
    let mut parts = Vec::new();
    if let Some(file) = parsed(source) {
        add_parts(file.root(), "", &mut parts);
    }
    Outline {
        source,
        scope: source.path.clone(),
        parts,
    }
}

fn add_parts(block: Node, owner: &str, parts: &mut Vec<Part>) {
    for statement in block.parts() {
        // With decorators, the definition is inside the statement.
        let definition = statement.child("definition").unwrap_or(statement);
        let (name, mut kind) = match definition.role() {
            Role::Class => (definition.child("name"), Kind::Class),
            Role::Function => (definition.child("name"), Kind::Support),
            _ => (supplied_name(statement, parts), Kind::Support),
        };
        let Some(name) = name else {
            continue;
        };
        let range = statement.range_with_comments();
        let is_hook = regex!(r"(?i)^(setup|teardown|pytest_?|load_tests$|__)")
            .is_match(name.text())
            || block.code.text[range.clone()].contains("autouse");
        if is_hook && kind != Kind::Class {
            kind = Kind::Other;
        }
        parts.push(Part {
            owner: owner.to_owned(),
            name: name.text().to_owned(),
            name_start: name.start(),
            range,
            body: None,
            kind,
        });
        if let (Kind::Class, Some(body)) = (kind, definition.body()) {
            add_parts(body, &format!("{owner}{}.", name.text()), parts);
        }
    }
}

/// The one name that a statement imports, gives a value, or changes, as `ROWS.append(1)` does.
fn supplied_name<'a>(statement: Node<'a>, earlier: &[Part]) -> Option<Node<'a>> {
    if statement.has(Tag::Import) {
        let mut names = statement.parts();
        names.retain(|part| part.field() == "name");
        let [only] = names[..] else {
            return None;
        };
        return only
            .child("alias")
            .or((only.parts().len() == 1).then_some(only));
    }
    let first = statement
        .descendants()
        .find(|node| node.is_leaf() || node.has(Tag::Tuple))?;
    let is_assigned = first.parent().kind() == "assignment";
    // Only a variable: `sys.setrecursionlimit(9000)` and `prepare()` are set-up for every test.
    let mut variables = earlier
        .iter()
        .filter(|part| part.name_start == part.range.start);
    let is_changed = variables.any(|variable| variable.name == first.text());
    let is_supplied =
        statement.is(Role::Simple) && first.is(Role::Name) && (is_assigned || is_changed);
    is_supplied.then_some(first)
}
