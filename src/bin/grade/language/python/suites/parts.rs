//! The parts of a Python file.

use tree_sitter::Node;

use crate::language::harness::parts::{Kind, Outline, Part, parsed};
use crate::model::SourceFile;
use crate::syntax::{ParsedFile, named_children};
use crate::text::regex;

/// The scope of its keys is its path.
pub fn outline(source: &SourceFile) -> Outline<'_> {
    let mut parts = Vec::new();
    if let Some(file) = parsed(source) {
        add_parts(&file, file.root(), "", &mut parts);
    }
    Outline {
        source,
        scope: source.path.clone(),
        parts,
    }
}

fn add_parts(file: &ParsedFile, block: Node, owner: &str, parts: &mut Vec<Part>) {
    for statement in named_children(block) {
        let definition = statement.child_by_field_name("definition");
        let definition = definition.unwrap_or(statement);
        let (name, kind) = match definition.kind() {
            "class_definition" => (definition.child_by_field_name("name"), Kind::Class),
            "function_definition" => (definition.child_by_field_name("name"), Kind::Support),
            _ => (supplied_name(file, statement, parts), Kind::Support),
        };
        let Some(name) = name else {
            continue;
        };
        let is_hook = regex!(r"(?i)^(setup|teardown|pytest_?|load_tests$|__)")
            .is_match(file.text_of(name))
            || file.text_of(statement).contains("autouse");
        parts.push(Part {
            owner: owner.to_owned(),
            name: file.text_of(name).to_owned(),
            name_start: name.start_byte(),
            range: statement.byte_range(),
            body: None,
            kind: if is_hook && kind != Kind::Class {
                Kind::Other
            } else {
                kind
            },
        });
        if let (Kind::Class, Some(body)) = (kind, definition.child_by_field_name("body")) {
            add_parts(
                file,
                body,
                &format!("{owner}{}.", file.text_of(name)),
                parts,
            );
        }
    }
}

/// The one name that a statement imports, gives a value, or changes, as `ROWS.append(1)` does.
fn supplied_name<'t>(file: &ParsedFile, statement: Node<'t>, earlier: &[Part]) -> Option<Node<'t>> {
    if statement.kind().starts_with("import_") {
        let mut cursor = statement.walk();
        let names = Vec::from_iter(statement.children_by_field_name("name", &mut cursor));
        let [only] = names[..] else {
            return None;
        };
        return (only.child_by_field_name("alias"))
            .or(Some(only).filter(|it| it.child_count() == 1));
    }
    let mut first = Some(statement).filter(|it| it.kind() == "expression_statement")?;
    while let Some(child) = first.child(0).filter(|it| it.kind() != "pattern_list") {
        first = child;
    }
    let is_assigned = first.parent()?.kind() == "assignment";
    // Only a variable: `sys.setrecursionlimit(9000)` and `prepare()` are set-up for every test.
    let mut variables = earlier.iter().filter(|it| it.name_start == it.range.start);
    let is_changed = variables.any(|other| other.name == file.text_of(first));
    (first.kind() == "identifier" && (is_assigned || is_changed)).then_some(first)
}
