//! What a change does, apart from whose program it is in.

use super::{Change, ChangeKind};
use crate::language::Toolchain;
use crate::syntax::{Code, Edit, Node, Role, is_name, lexemes};

/// The tokens before and after, and the kind of place, with the file's own names blanked and its
/// layout ignored. Two students with one slip get the same shape, as do its repeats in one file:
/// `< -> <= in a loop header`. The ids of stored mistakes are made from it, so it must not change.
pub fn shape(toolchain: &Toolchain, text: &str, change: &Change) -> String {
    match &change.kind {
        ChangeKind::Rename { wanted, .. } => return format!("rename to {wanted}"),
        ChangeKind::WholeMember(name) => return format!("replace {name}"),
        ChangeKind::MissingMember(name) => return format!("add {name}"),
        _ => {}
    }
    let Some(code) = toolchain.read(text) else {
        return String::new();
    };
    let mut shapes: Vec<String> = Vec::new();
    for edit in &change.edits {
        let shape = shape_of_edit(&code, edit);
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    shapes.join("; ")
}

fn shape_of_edit(code: &Code, edit: &Edit) -> String {
    let Some(old_text) = code.text.get(edit.range.clone()) else {
        return String::new();
    };
    let tokens = code.tokens_in(edit.range.clone());
    let old: Vec<&str> = tokens
        .iter()
        .map(|token| blanked(code, token.text))
        .collect();
    let new = lexemes(&edit.replacement).into_iter();
    let new: Vec<&str> = new
        .map(|range| blanked(code, &edit.replacement[range]))
        .collect();
    let before = code.tokens_in(0..edit.range.start).last();
    let after = code.tokens_in(edit.range.end..usize::MAX).first();
    let is_appended =
        tokens.is_empty() && before.is_some_and(|token| token.end() == edit.range.start);
    let nearest = if is_appended {
        before
    } else {
        tokens.first().or(after)
    };
    let offset = nearest.map_or(0, |token| token.start);
    let node = code
        .nodes()
        .filter(|node| node.range().contains(&offset))
        .last();
    let place = node.map_or("the file", place_of);
    if old.is_empty() && new.is_empty() {
        let way = if edit.replacement.len() > old_text.len() {
            "indent"
        } else {
            "dedent"
        };
        return format!("{way} {place}");
    }
    let (old, new) = (old.join(" "), new.join(" "));
    // A name or a number says little without its neighbours.
    let is_vague = |text: &str| text == "_" || text.parse::<f64>().is_ok();
    if is_vague(&old) && is_vague(&new) {
        let [before, after] =
            [before, after].map(|side| side.map_or("", |token| blanked(code, token.text)));
        return format!("{before} {old} {after} -> {before} {new} {after} in {place}");
    }
    format!("{old} -> {new} in {place}").trim().to_owned()
}

fn blanked<'a>(code: &Code, token: &'a str) -> &'a str {
    let is_own = is_name(token) && code.variables.iter().any(|variable| variable.name == token);
    if is_own { "_" } else { token }
}

fn place_of(node: Node) -> &'static str {
    let statement = node.statement();
    match statement.role() {
        _ if node.is_in_loop_header() => "a loop header",
        _ if statement.only_prints() => "a print",
        Role::If => "a condition",
        Role::Return => "a return",
        Role::Declaration => "a declaration",
        Role::Function => "a function",
        _ => "a statement",
    }
}
