//! Whole methods and functions: where they are, and the changes that rename, replace or add one.

use std::ops::Range;

use super::cost::{CLASSIC, COMMON, LIKELY, RARE};
use super::counterparts::{counterpart, functions_in, home_of};
use super::mapping::Likenesses;
use super::transplant::transplant;
use super::{Change, ChangeKind};
use crate::language::Toolchain;
use crate::language::java::stand_ins;
use crate::syntax::{Code, Edit, Node, Role, Tag, Variable, apply_edits};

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
        let docstring = statements
            .iter()
            .flatten()
            .find(|statement| statement.is_docstring());
        let comment = docstring
            .map(|docstring| docstring.range())
            .unwrap_or_default();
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
    let text = statement.text();
    if statement.is(Role::Return) {
        // `"Hi {name}"` lacks only its `f`.
        let is_template = |node: Node| node.is(Role::Text) && node.text().contains('{');
        let mut nodes = statement.descendants();
        return !nodes.any(|node| node.is(Role::Name) || node.has(Tag::This) || is_template(node));
    }
    let is_placeholder =
        text == "..." || text.starts_with("todo!") || text.starts_with("unimplemented!");
    is_placeholder
        || statement.has(Tag::Idle)
        || statement.has(Tag::Throw)
        || statement.is_docstring()
}

/// For each member of the stand-ins and then of the solutions: the student's misspelt one renamed,
/// the student's replaced with it, or it added.
pub fn member_changes(
    toolchain: &Toolchain,
    text: &str,
    solutions: &[&str],
    stand_ins: Option<&str>,
) -> Vec<Change> {
    let read = |text| toolchain.read(text);
    let Some(code) = read(text) else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    if let Some(stand_ins) = stand_ins.and_then(read) {
        changes.extend(stand_in_changes(&code, &stand_ins));
    }
    for solution in solutions.iter().copied().filter_map(read) {
        let likenesses = Likenesses::between(&solution, &code);
        for wanted in solution.all(Role::Function) {
            if let Some(home) = home_of(&code, wanted).filter(|home| !is_helper(wanted, *home)) {
                changes.extend(renames(home, wanted));
                changes.extend(transplant(home, wanted, &likenesses));
            }
        }
    }
    changes.sort_by_key(|change| change.cost);
    let mut distinct: Vec<Change> = Vec::new();
    for change in changes {
        let is_idle = apply_edits(text, &change.edits) == text;
        if !is_idle && distinct.iter().all(|known| known.edits != change.edits) {
            distinct.push(change);
        }
    }
    distinct
}

/// Such a function of a solution's only comes along with the members that need it.
fn is_helper(function: Node, home: Node) -> bool {
    let is_nested = function.enclosing(Role::Function).is_some();
    is_nested || (function.has_modifier("private") && counterpart(home, function).is_none())
}

/// `get_total` → `getTotal`, where it is defined and wherever it is called.
fn renames(home: Node, wanted: Node) -> Vec<Change> {
    let (functions, name) = (functions_in(home), wanted.name());
    let is_java_constructor = wanted.kind().contains("constructor");
    if is_java_constructor || functions.iter().any(|function| function.name() == name) {
        return Vec::new();
    }
    let theirs = wanted.code.all(Role::Function);
    let mut changes = Vec::new();
    for function in functions {
        let written = function.name();
        let is_wanted_too = theirs.iter().any(|other| other.name() == written);
        if is_wanted_too
            || written.is_empty()
            || function.parameters().len() != wanted.parameters().len()
        {
            continue;
        }
        let Some(cost) = cost_of_renaming(written, name) else {
            continue;
        };
        let mut names = home.code.all(Role::Name);
        names.retain(|used| {
            // What an import names belongs to another file.
            used.text() == written
                && !used.statement().has(Tag::Import)
                && used
                    .variable()
                    .map_or(!used.is_selected(), Variable::is_function)
        });
        let edits: Vec<Edit> = names.iter().map(|used| used.becomes(name)).collect();
        if !edits.is_empty() {
            let (written, wanted) = (written.to_owned(), name.to_owned());
            let kind = ChangeKind::Rename { written, wanted };
            changes.push(Change { edits, kind, cost });
        }
    }
    changes
}

/// `None` when one name is no slip for the other.
fn cost_of_renaming(written: &str, wanted: &str) -> Option<u8> {
    const LETTERS_FOR_A_SLIP: usize = 4;
    const SHORTEST_ABBREVIATION: usize = 3;
    let [old, new] = [written, wanted].map(|name| name.replace('_', "").to_lowercase());
    let is_long_enough = old.len().min(new.len()) >= SHORTEST_ABBREVIATION;
    match strsim::osa_distance(&old, &new) {
        0 => Some(CLASSIC),
        slips if slips <= (new.len() / LETTERS_FOR_A_SLIP).max(1) => Some(COMMON),
        _ => (is_long_enough && (old.contains(&new) || new.contains(&old))).then_some(LIKELY),
    }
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
                cost: RARE,
            });
        }
    }
    changes
}
