//! Finds the student's class and member for a solution's, by name and by parameters.

use crate::syntax::{Code, Node, Role, words};

/// The student's class that a member of a solution's belongs in, or else the student's file.
pub fn home_of<'a>(code: &'a Code<'a>, wanted: Node) -> Option<Node<'a>> {
    let Some(class) = wanted.enclosing(Role::Class) else {
        return Some(code.root()).filter(|file| !file.text().is_empty());
    };
    let mut classes = code.all(Role::Class);
    classes.retain(|own| own.body().is_some() && own.kind() == class.kind());
    if let Some(&namesake) = classes.iter().find(|own| own.name() == class.name()) {
        return Some(namesake);
    }
    // The class of a program may have any name.
    let [only] = classes[..] else {
        return None;
    };
    let has_main = |class: Node| {
        functions_in(class)
            .iter()
            .any(|function| function.name() == "main")
    };
    (has_main(class) && has_main(only) && !wanted.code.has_token(only.name())).then_some(only)
}

/// Those that stand directly in a class or a file.
pub fn functions_in(home: Node) -> Vec<Node> {
    let mut functions = home.code.all(Role::Function);
    functions.retain(|function| function.frame() == home);
    functions
}

/// The last word and the brackets of each parameter's type.
pub fn parameter_types(function: Node) -> Vec<(String, u8)> {
    let describe = |parameter: Node| {
        let written = parameter.child("type").map_or("", Node::text);
        let erased = written.split('<').next().unwrap_or_default();
        let depth = parameter
            .declared_name()
            .map_or(0, |name| name.value_type().depth);
        (words(erased).last().unwrap_or_default().to_owned(), depth)
    };
    function.parameters().into_iter().map(describe).collect()
}

/// The student's version of a member.
pub fn counterpart<'a>(home: Node<'a>, wanted: Node) -> Option<Node<'a>> {
    let mut namesakes = functions_in(home);
    namesakes.retain(|own| own.name() == wanted.name());
    let types = parameter_types(wanted);
    // In Python, the last definition is the one that counts.
    if let Some(&exact) = namesakes
        .iter()
        .rfind(|own| parameter_types(**own) == types)
    {
        return Some(exact);
    }
    let mut versions = wanted.code.all(Role::Function);
    versions.retain(|version| version.name() == wanted.name());
    let is_ambiguous =
        home.code.table().names.has_overloads && (versions.len() > 1 || namesakes.len() > 1);
    namesakes.pop().filter(|_| !is_ambiguous)
}
