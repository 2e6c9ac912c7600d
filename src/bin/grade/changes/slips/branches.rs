//! The wrong shape of a decision or a loop: `if` for `else if` or `while`, a missing or a hasty
//! `else`, tests in the wrong order, and a loop that runs the wrong way.

use crate::changes::ChangeKind;
use crate::changes::offers::Offers;
use crate::syntax::{Grammar, Node, Role, insert, jumps_out, leaves, neighbour, replace};

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::If => {
            join_to_previous(node, offers);
            add_else(node, offers);
            if let Some(next) = next_branch(node) {
                split_from_next(node, next, offers);
                decide_after_loop(node, next, offers);
            }
        }
        Role::For => {
            recount(node, offers);
        }
        _ => {}
    }
    let keyword = node
        .mark()
        .filter(|_| node.is_statement() && node.child("alternative").is_none());
    match keyword {
        Some(keyword) if keyword.text() == "while" && !node.body().is_some_and(jumps_out) => {
            offers.rewrite(keyword, 5, "if")
        }
        Some(keyword) if keyword.text() == "if" && changes_own_condition(node) => {
            offers.rewrite(keyword, 3, "while");
        }
        _ => {}
    }
}

fn changes_own_condition(branch: Node) -> bool {
    let (Some(condition), Some(body)) = (branch.child("condition"), branch.body()) else {
        return false;
    };
    let is_changed = |name: &Node| name.is_assigned() || name.parent().is(Role::Access);
    let mut changed = body
        .descendants()
        .filter(is_changed)
        .filter_map(Node::variable);
    changed.any(|variable| condition.mentions(variable))
}

/// The `else if` after a branch, or else the statement or the block of its `else`.
fn next_branch(branch: Node) -> Option<Node> {
    let next = match branch.kind() {
        "elif_clause" => branch
            .parent()
            .parts()
            .into_iter()
            .find(|it| it.id > branch.id),
        _ => branch.child("alternative"),
    }?;
    if next.is(Role::Else) {
        next.body()
    } else {
        Some(next)
    }
}

fn last_branch(first: Node) -> Node {
    let mut branch = first;
    while let Some(next) = next_branch(branch).filter(|_| branch.is(Role::If)) {
        branch = next;
    }
    branch
}

/// Whether it is an `if` with no final `else`.
fn is_open(statement: Node) -> bool {
    statement.is(Role::If) && last_branch(statement).is(Role::If)
}

fn join_to_previous(branch: Node, offers: &mut Offers) {
    let previous =
        neighbour(branch, -1).filter(|it| is_open(*it) && branch.parent().is(Role::Block));
    if let Some(keyword) = previous.and(branch.mark()) {
        let joined = if branch.code.is_python() {
            "elif"
        } else {
            "else if"
        };
        offers.repeatable(
            ChangeKind::Statement,
            branch,
            2,
            vec![keyword.becomes(joined)],
        );
    }
}

fn add_else(branch: Node, offers: &mut Offers) {
    // It may be a bare block, which is no statement.
    let next = branch
        .parent()
        .parts()
        .into_iter()
        .find(|it| it.id > branch.id);
    let next = next.filter(|_| is_open(branch) && branch.parent().is(Role::Block));
    let Some(next) = next.filter(|it| !it.is(Role::Declaration) && !it.is(Role::Function)) else {
        return;
    };
    let inside = branch.body().map(Node::statements).unwrap_or_default();
    let Some(&last) = inside.last().filter(|it| !leaves(**it)) else {
        return;
    };
    let code = branch.code;
    if code.is_python() && last.starts_line() {
        let mut edits = next.reindented(last.indentation());
        let start = next.start() - next.indentation().len();
        edits.push(insert(
            start,
            format!("{}else:{}", next.indentation(), code.newline),
        ));
        offers.statement(4, edits);
    } else if !code.is_python() {
        if !next.is(Role::Return) {
            offers.statement(3, vec![insert(next.start(), "else ")]);
        }
        let mut rest = branch.parent().statements();
        rest.retain(|it| it.id > next.id && !it.is(Role::Return));
        if let Some(end) = rest.last() {
            offers.statement(
                5,
                vec![insert(next.start(), "else { "), insert(end.end(), " }")],
            );
        }
    }
}

fn split_from_next(branch: Node, next: Node, offers: &mut Offers) {
    let code = branch.code;
    let keyword = code
        .tokens_in(0..next.start())
        .last()
        .filter(|it| it.text == "else");
    if let Some(keyword) = keyword {
        let edits = vec![replace(keyword.start..next.start(), "")];
        offers.repeatable(
            ChangeKind::Statement,
            branch,
            if next.is(Role::If) { 3 } else { 5 },
            edits,
        );
    } else if let Some(keyword) = next.mark().filter(|it| it.text() == "elif") {
        offers.repeatable(
            ChangeKind::Statement,
            branch,
            3,
            vec![keyword.becomes("if")],
        );
    } else if next.parent().is(Role::Else) && next.starts_line() && code.is_python() {
        let mut edits = next.reindented(next.parent().indentation());
        let line = next.parent().start() - next.parent().indentation().len();
        edits.push(replace(line..next.start() - next.indentation().len(), ""));
        offers.statement(5, edits);
    }
    let parts = |it: Node<'_>| it.child("condition").is_some() && it.body().is_some();
    let mut later = Some(next).filter(|it| it.is(Role::If) && parts(*it) && parts(branch));
    for cost in [5, 6, 7] {
        let Some(other) = later else {
            break;
        };
        let mut edits = Vec::new();
        for field in ["condition", "consequence"] {
            if let Some((own, theirs)) = branch.child(field).zip(other.child(field)) {
                edits.extend(own.swapped_with(theirs));
            }
        }
        offers.statement(cost, edits);
        later = next_branch(other).filter(|it| it.is(Role::If));
    }
    // A last test that leaves some values out.
    if let Some(condition) = next
        .child("condition")
        .filter(|_| next.is(Role::If) && next_branch(next).is_none())
    {
        let edit = match next.body().filter(|_| !code.is_python()) {
            Some(body) => replace(next.start()..body.start(), ""),
            None => replace(next.start()..condition.end(), "else"),
        };
        offers.add(ChangeKind::Deletion, 4, vec![edit]);
    }
}

/// A search that gives up in its first round: the `else` belongs after the loop.
fn decide_after_loop(branch: Node, otherwise: Node, offers: &mut Offers) {
    let is_python = branch.code.is_python();
    let Some(search) = branch.ancestors().find(|it| it.role().is_loop()) else {
        return;
    };
    let [only] = otherwise.statements()[..] else {
        return;
    };
    if !(only.is(Role::Return) || only.only_prints()) || !search.is_statement() {
        return;
    }
    let kept = branch.code.tokens_in(branch.start()..otherwise.start());
    let Some(before) = kept.iter().rev().nth(if is_python { 2 } else { 1 }) else {
        return;
    };
    let is_repeated = neighbour(search, 1).is_some_and(|it| it.reads_as(only));
    let mut edits = if is_repeated {
        Vec::new()
    } else {
        search.followed_by_statement(only.text())
    };
    if (is_repeated || !edits.is_empty()) && branch.code.grammar != Grammar::Rust {
        edits.push(replace(before.end()..otherwise.end(), ""));
        offers.statement(if only.is(Role::Return) { 2 } else { 5 }, edits);
    }
}

/// Counts from the other end, or from 0 in place of 1.
fn recount(header: Node, offers: &mut Offers) -> Option<()> {
    let code = header.code;
    let start = header.first()?.descendants().find(|it| it.is_stored())?;
    let (test, step) = (header.child("condition")?, header.child("update")?);
    let (counter, bound) = test.sides()?;
    let sign = test.mark()?;
    let moved = match (start.text(), sign.text()) {
        ("0", "<") => Some(("1", "<=")),
        ("1", "<=") => Some(("0", "<")),
        _ => None,
    };
    if let Some((first, operator)) = moved {
        offers.slip(
            header,
            3,
            vec![start.becomes(first), sign.becomes(operator)],
        );
    }
    let (first, operator, turn) = match sign.text() {
        "<" => (format!("{}{}1", bound.text(), code.spaced("-")), ">=", "--"),
        "<=" => (bound.text().to_owned(), ">=", "--"),
        ">" => (format!("{}{}1", bound.text(), code.spaced("+")), "<=", "++"),
        ">=" => (bound.text().to_owned(), "<=", "++"),
        _ => return None,
    };
    let edits = vec![
        start.becomes(first),
        sign.becomes(operator),
        bound.becomes(start.text()),
        step.becomes(format!("{}{turn}", counter.text())),
    ];
    offers.token(6, edits);
    Some(())
}
