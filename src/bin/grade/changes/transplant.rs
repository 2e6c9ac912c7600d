//! Moves a whole member of a solution's into a student's file, with all that it needs.

use std::collections::BTreeMap;

use super::counterparts::{counterpart, home_of, parameter_types};
use super::mapping::Likenesses;
use super::{Change, ChangeKind};
use crate::syntax::{Code, Edit, Grammar, Node, Origin, Role, apply_edits, insert, replace};

/// `None` when the student has the same already.
pub fn transplant(home: Node, wanted: Node, likenesses: &Likenesses) -> Option<Change> {
    let code = home.code;
    let own = counterpart(home, wanted);
    if own.is_some_and(|own| own.reads_as(wanted)) || wanted.name().is_empty() {
        return None;
    }
    let (names, brought) = needs(home, wanted, likenesses);
    let render = |node: Node| {
        let mut edits = Vec::new();
        for name in node.descendants() {
            let variable = name.variable().and_then(|it| names.get(&it.declared));
            let class = wanted.enclosing(Role::Class).map(Node::name);
            let is_class = class == Some(name.text()) && name.kind().ends_with("identifier");
            if let Some(new) = variable
                .map(String::as_str)
                .or(is_class.then(|| home.name()))
            {
                let range = name.start() - node.start()..name.end() - node.start();
                edits.push(replace(range, new));
            }
        }
        let text = apply_edits(node.text(), &edits).replace("\r\n", "\n");
        text.replace(&format!("\n{}", node.indentation()), "\n")
            .trim_end()
            .to_owned()
    };
    let mut pieces: Vec<String> = brought.into_iter().map(render).collect();
    pieces.push(render(wanted));
    let text = pieces.join("\n");
    if own.is_some_and(|own| has_same_tokens(own, &text)) {
        return None;
    }
    let mut edits = imports(code, wanted.code);
    let name = wanted.name().to_owned();
    let kind = if let Some(own) = own {
        edits.push(own.becomes(own.indented(&text)));
        ChangeKind::WholeMember(name)
    } else {
        edits.push(addition(home, &text)?);
        ChangeKind::MissingMember(name)
    };
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    Some(Change {
        edits,
        kind,
        cost: 8,
    })
}

fn has_same_tokens(own: Node, text: &str) -> bool {
    let file = Code::parse(own.code.grammar, text);
    let own = own.tokens().iter().map(|token| token.text);
    file.is_some_and(|file| own.eq(file.tokens.iter().map(|token| token.text)))
}

/// What a member needs from the rest of its solution: the name that each such thing gets, by the
/// node that declares it, and the declarations that must come along because the student lacks them.
fn needs<'a>(
    home: Node,
    wanted: Node<'a>,
    likenesses: &Likenesses,
) -> (BTreeMap<usize, String>, Vec<Node<'a>>) {
    let (code, solution) = (home.code, wanted.code);
    let mut names: BTreeMap<usize, String> = BTreeMap::new();
    let mut brought = vec![wanted];
    let mut next = 0;
    while let Some(&node) = brought.get(next) {
        next += 1;
        for variable in node.variables() {
            let declared = solution.node(variable.declared);
            let declaration = declaration_of(declared);
            let is_local = variable.origin != Origin::Field
                && declaration.enclosing(Role::Function).is_some()
                || variable.origin == Origin::Parameter;
            let is_constructor = declaration
                .enclosing(Role::Class)
                .is_some_and(|it| it.name() == variable.name);
            if is_local
                || is_constructor
                || declaration == wanted
                || names.contains_key(&variable.declared)
            {
                continue;
            }
            let is_elsewhere = declared.enclosing(Role::Class) != wanted.enclosing(Role::Class);
            if variable.is_function() {
                let home = home_of(code, declaration);
                let own = home.and_then(|home| counterpart(home, declaration));
                let fits =
                    own.is_some_and(|it| parameter_types(it) == parameter_types(declaration));
                let is_public = !declaration.has_modifier("private");
                if fits && is_public || is_elsewhere && declared.enclosing(Role::Class).is_some() {
                    continue;
                }
            } else if let Some(own) = likenesses.best_outer(variable, &names) {
                names.insert(variable.declared, own.name.clone());
                continue;
            } else if variable.origin == Origin::Field && (is_elsewhere || code.is_python()) {
                continue;
            }
            let mut name = variable.name.clone();
            // Two members may each bring one helper, and be tried together.
            if variable.is_function() || variable.is_constant {
                let functions = solution.all(Role::Function);
                let number = functions.iter().take_while(|it| **it != wanted).count() + 1;
                name = format!("{name}_{number}");
            }
            while code.has_token(&name) {
                name.push('_');
            }
            names.insert(variable.declared, name);
            if !brought.contains(&declaration) {
                brought.push(declaration);
            }
        }
    }
    // A local variable of the solution's must not hide a field or a global of the student's.
    for variable in brought.iter().flat_map(|node| node.variables()) {
        let is_outer = names.contains_key(&variable.declared);
        if !is_outer && !variable.is_function() && names.values().any(|it| *it == variable.name) {
            names.insert(variable.declared, format!("{}_", variable.name));
        }
    }
    brought.remove(0);
    brought.sort_by_key(|node| node.id);
    (names, brought)
}

/// The function, the declaration or the assignment that a name is declared by.
fn declaration_of(name: Node) -> Node {
    let is_whole = |it: &Node| {
        matches!(it.role(), Role::Function | Role::Declaration | Role::Simple)
            || it.kind() == "preproc_def"
    };
    name.ancestors().find(is_whole).unwrap_or(name)
}

/// The solution's imports that the student lacks.
fn imports(code: &Code, solution: &Code) -> Vec<Edit> {
    let is_import = |node: &Node| {
        let kind = node.kind();
        let is_own_header = kind == "preproc_include" && node.text().contains('"');
        matches!(
            kind,
            "preproc_include"
                | "using_declaration"
                | "use_declaration"
                | "import_declaration"
                | "import_statement"
                | "import_from_statement"
        ) && !is_own_header
    };
    let top = code.node(0).parts();
    let mut lines = String::new();
    for import in solution.node(0).parts().iter().filter(|it| is_import(it)) {
        if !top.iter().any(|own| own.reads_as(*import)) {
            lines += import.text().trim_end();
            lines.push('\n');
        }
    }
    let is_first =
        |it: &&Node| matches!(it.kind(), "package_declaration" | "future_import_statement");
    match top.iter().find(|it| !is_first(it)) {
        Some(first) if !lines.is_empty() => vec![insert(first.start(), first.indented(&lines))],
        _ => Vec::new(),
    }
}

/// Puts a member into a class or a file, ahead of any code that may call it.
fn addition(home: Node, member: &str) -> Option<Edit> {
    let body = if home.is(Role::Class) {
        home.body()?
    } else {
        home
    };
    let parts = body.parts();
    if home.is(Role::Class) && !home.code.is_python() {
        let access = if home.code.grammar == Grammar::Cpp {
            "public:\n"
        } else {
            ""
        };
        let closing = *body.marks().last()?;
        return Some(insert(
            closing.start(),
            closing.indented(&format!("{access}{member}\n")),
        ));
    }
    let is_code = |it: &&Node| {
        it.is(Role::Function) || home.code.is_python() && !it.kind().contains("import")
    };
    match parts.iter().find(is_code) {
        Some(first) => Some(insert(
            first.start(),
            first.indented(&format!("{member}\n")),
        )),
        None => Some(insert(home.code.text.len(), format!("\n{member}\n"))),
    }
}
