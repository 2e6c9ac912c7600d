//! Whole methods and functions: where they are, and the changes that rename, replace or add one.

use std::collections::BTreeMap;
use std::ops::Range;

use super::code::{Code, Node, Origin, Role, Variable, insert};
use super::mapping::Likenesses;
use super::{Change, ChangeKind};
use crate::language::Toolchain;
use crate::language::java::stand_ins;
use crate::language::rules::Grammar;
use crate::language::syntax::{Edit, apply_edits, words};

/// A method, a constructor or a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub range: Range<usize>,
    /// How many it has.
    pub tokens: usize,
}

/// In the order of the text.
pub fn members(toolchain: &Toolchain, text: &str) -> Vec<Member> {
    let Some(code) = Grammar::of(toolchain).and_then(|grammar| Code::read(grammar, text)) else {
        return Vec::new();
    };
    let member = |function: Node| Member {
        name: function.name().to_owned(),
        range: function.range(),
        tokens: function.tokens().len(),
    };
    code.all(Role::Function).into_iter().map(member).collect()
}

/// For each member of the stand-ins and then of the solutions: the student's misspelt one renamed,
/// the student's replaced with it, or it added.
pub fn member_changes(
    toolchain: &Toolchain,
    text: &str,
    solutions: &[&str],
    stand_ins: Option<&str>,
) -> Vec<Change> {
    let Some(code) = Grammar::of(toolchain).and_then(|grammar| Code::read(grammar, text)) else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    if let Some(stand_ins) = stand_ins.and_then(|text| Code::read(code.grammar, text)) {
        changes.extend(stand_in_changes(&code, &stand_ins));
    }
    for solution in solutions
        .iter()
        .filter_map(|it| Code::read(code.grammar, it))
    {
        let likenesses = Likenesses::between(&solution, &code);
        for wanted in solution.all(Role::Function) {
            let is_nested = wanted.enclosing(Role::Function).is_some();
            if let Some(home) = home_of(&code, wanted).filter(|_| !is_nested) {
                changes.extend(renames(home, wanted));
                changes.extend(transplant(home, wanted, &likenesses));
            }
        }
    }
    changes.sort_by_key(|change| change.cost);
    let mut distinct: Vec<Change> = Vec::new();
    for change in changes {
        if distinct.iter().all(|it| it.edits != change.edits) {
            distinct.push(change);
        }
    }
    distinct
}

/// The student's class that a member of a solution's belongs in, or else the student's file.
fn home_of<'a>(code: &'a Code<'a>, wanted: Node) -> Option<Node<'a>> {
    let Some(class) = wanted.enclosing(Role::Class) else {
        return code.nodes().next();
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

fn functions_in(home: Node) -> Vec<Node> {
    let mut functions = home.code.all(Role::Function);
    functions.retain(|function| {
        let is_owner = |it: &Node| matches!(it.role(), Role::Class | Role::Function) || it.id == 0;
        function.ancestors().find(is_owner) == Some(home)
    });
    functions
}

/// The last word and the brackets of each parameter's type.
fn parameter_types(function: Node) -> Vec<(String, u8)> {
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
fn counterpart<'a>(home: Node<'a>, wanted: Node) -> Option<Node<'a>> {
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
    let may_differ = !home.code.grammar.has_overloads() || !is_overloaded && namesakes.len() == 1;
    exact.or(namesakes.last().filter(|_| may_differ)).copied()
}

fn renames(home: Node, wanted: Node) -> Vec<Change> {
    let functions = functions_in(home);
    let name = wanted.name();
    if functions.iter().any(|it| it.name() == name) || wanted.kind().starts_with("constructor") {
        return Vec::new();
    }
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let mut changes = Vec::new();
    for function in functions {
        let written = function.name();
        let (old, new) = (plain(written), plain(name));
        let distance = strsim::osa_distance(&old, &new);
        let is_shortened =
            old.len().min(new.len()) >= 3 && (old.contains(&new) || new.contains(&old));
        let cost = match distance {
            0 => 1,
            _ if distance * 4 <= new.len().max(4) => 2,
            _ if is_shortened => 3,
            _ => continue,
        };
        let is_wanted_too = wanted
            .code
            .all(Role::Function)
            .iter()
            .any(|it| it.name() == written);
        if is_wanted_too
            || written.is_empty()
            || function.parameters().len() != wanted.parameters().len()
        {
            continue;
        }
        let mut names = home.code.all(Role::Name);
        names.retain(|it| it.text() == written && it.variable().is_none_or(Variable::is_function));
        let (written, wanted) = (written.to_owned(), name.to_owned());
        let edits: Vec<Edit> = names.iter().map(|it| it.becomes(name)).collect();
        if !edits.is_empty() {
            let kind = ChangeKind::Rename { written, wanted };
            changes.push(Change { edits, kind, cost });
        }
    }
    changes
}

fn stand_in_changes(code: &Code, stand_ins: &Code) -> Vec<Change> {
    let mut changes = Vec::new();
    for class in stand_ins.all(Role::Class) {
        for mend in stand_ins::mends(code.text, stand_ins.text, class.name()) {
            let kind = match mend.is_missing {
                true => ChangeKind::MissingMember(mend.name),
                false => ChangeKind::WholeMember(mend.name),
            };
            changes.push(Change {
                edits: mend.edits,
                kind,
                cost: 7,
            });
        }
    }
    changes
}

fn transplant(home: Node, wanted: Node, likenesses: &Likenesses) -> Option<Change> {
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
                edits.push(super::code::replace(range, new));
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
            if is_local || declaration == wanted || names.contains_key(&variable.declared) {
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
            let is_constructor = declaration.kind().starts_with("constructor");
            while code.has_token(&name) && !is_constructor {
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
