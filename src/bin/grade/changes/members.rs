//! Whole methods and functions: where they are, and the changes that rename, replace or add one.

use std::ops::Range;

use super::counterparts::{counterpart, functions_in, home_of};
use super::mapping::Likenesses;
use super::transplant::transplant;
use super::{Change, ChangeKind};
use crate::language::Toolchain;
use crate::language::java::stand_ins;
use crate::syntax::{Code, Edit, Node, Role, Variable, apply_edits};

/// A method, a constructor or a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub range: Range<usize>,
    /// Its code, apart from comments, docstrings and layout.
    pub tokens: Vec<String>,
    /// Its body is empty, or only gives a constant or throws.
    pub is_stub: bool,
}

/// In the order of the text.
pub fn members(toolchain: &Toolchain, text: &str) -> Vec<Member> {
    let Some(code) = toolchain.parse(text).and_then(Code::with_strings_split) else {
        return Vec::new();
    };
    let mut members = Vec::new();
    for function in code.all(Role::Function) {
        let statements = function.body().map(Node::parts);
        let docstring = statements.iter().flatten().find(|it| it.is_docstring());
        let comment = docstring.map(|it| it.range()).unwrap_or_default();
        let tokens = function.tokens().iter();
        let tokens = tokens.filter(|token| !comment.contains(&token.start));
        members.push(Member {
            name: function.name().to_owned(),
            range: function.range(),
            tokens: tokens.map(|token| token.text.to_owned()).collect(),
            is_stub: statements.is_some_and(|all| all.into_iter().all(does_no_work)),
        });
    }
    members
}

/// Such as `pass`, `return 0;` and `throw new UnsupportedOperationException();`.
fn does_no_work(statement: Node) -> bool {
    let is_constant = || {
        // `"Hi {name}"` lacks only its `f`.
        let is_a_template = |it: Node| it.is(Role::Text) && it.text().contains('{');
        let is_worked_out =
            |it: Node| it.is(Role::Name) || it.kind() == "this" || is_a_template(it);
        !statement.descendants().any(is_worked_out)
    };
    let text = statement.text();
    match statement.kind() {
        "pass_statement" | "throw_statement" | "raise_statement" => true,
        _ if text.starts_with("todo!") || text.starts_with("unimplemented!") => true,
        _ if statement.is(Role::Return) => is_constant(),
        _ => statement.is_docstring() || text == "...",
    }
}

/// For each member of the stand-ins and then of the solutions: the student's misspelt one renamed,
/// the student's replaced with it, or it added.
pub fn member_changes(
    toolchain: &Toolchain,
    text: &str,
    solutions: &[&str],
    stand_ins: Option<&str>,
) -> Vec<Change> {
    let Some(code) = toolchain
        .grammar()
        .and_then(|grammar| Code::read(grammar, text))
    else {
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
            // A private helper comes along with the members that need it.
            let is_helper = is_nested || wanted.has_modifier("private");
            if let Some(home) = home_of(&code, wanted)
                .filter(|it| !is_helper || counterpart(*it, wanted).is_some() && !is_nested)
            {
                changes.extend(renames(home, wanted));
                changes.extend(transplant(home, wanted, &likenesses));
            }
        }
    }
    changes.sort_by_key(|change| change.cost);
    let mut distinct: Vec<Change> = Vec::new();
    for change in changes {
        let is_idle = apply_edits(text, &change.edits) == text;
        if !is_idle && distinct.iter().all(|it| it.edits != change.edits) {
            distinct.push(change);
        }
    }
    distinct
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
        names.retain(|it| {
            it.text() == written
                && it
                    .variable()
                    .map_or(!it.is_selected(), Variable::is_function)
        });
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
