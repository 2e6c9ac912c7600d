//! Finds the student's class and member for a solution's, by name and by parameters.

use crate::syntax::{Code, Node, Role, words};

/// The student's class that a member of a solution's belongs in, or else the student's file.
pub fn home_of<'a>(code: &'a Code<'a>, wanted: Node) -> Option<Node<'a>> {
    let Some(class) = wanted.enclosing(Role::Class) else {
        return Some(code.root()).filter(|file| !file.text().is_empty());
    };
    let mut classes = code.all(Role::Class);
    classes.retain(|it| it.body().is_some() && it.kind() == class.kind());
    let namesake = classes.iter().find(|it| it.name() == class.name());
    // The class of a program may have any name.
    let has_main = |class: Node| functions_in(class).iter().any(|it| it.name() == "main");
    let is_free = |it: &&Node| has_main(**it) && !wanted.code.has_token(it.name());
    let only = classes
        .first()
        .filter(|_| classes.len() == 1 && has_main(class));
    namesake.or(only.filter(is_free)).copied()
}

pub fn functions_in(home: Node) -> Vec<Node> {
    let mut functions = home.code.all(Role::Function);
    functions.retain(|function| {
        let is_owner = |it: &Node| matches!(it.role(), Role::Class | Role::Function) || it.id == 0;
        function.ancestors().find(is_owner) == Some(home)
    });
    functions
}

/// The last word and the brackets of each parameter's type.
pub fn parameter_types(function: Node) -> Vec<(String, u8)> {
    let describe = |parameter: Node| {
        let written = parameter.child("type").map_or("", Node::text);
        let erased = written.split('<').next().unwrap_or_default();
        let depth = parameter
            .declared_name()
            .map_or(0, |it| it.value_type().depth);
        (words(erased).last().unwrap_or_default().to_owned(), depth)
    };
    function.parameters().into_iter().map(describe).collect()
}

/// The student's version of a member.
pub fn counterpart<'a>(home: Node<'a>, wanted: Node) -> Option<Node<'a>> {
    let mut namesakes = functions_in(home);
    namesakes.retain(|it| it.name() == wanted.name());
    let types = parameter_types(wanted);
    // In Python, the last definition is the one that counts.
    let exact = namesakes.iter().rfind(|it| parameter_types(**it) == types);
    let rivals = wanted.code.all(Role::Function);
    let is_overloaded = rivals
        .iter()
        .filter(|it| it.name() == wanted.name())
        .count()
        > 1;
    let may_differ =
        !home.code.table().names.has_overloads || !is_overloaded && namesakes.len() == 1;
    exact.or(namesakes.last().filter(|_| may_differ)).copied()
}
