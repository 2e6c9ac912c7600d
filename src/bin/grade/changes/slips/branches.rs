//! The wrong shape of a decision: `if` for `else if` or `while`, a missing or a hasty `else`, and
//! tests in the wrong order.

use crate::changes::ChangeKind;
use crate::changes::cost::{COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{
    Edit, Grammar, Node, Role, Tag, insert, jumps_out, leaves, neighbour, replace,
};

pub fn offer(node: Node, offers: &mut Offers) {
    if node.is(Role::If) {
        join_to_previous(node, offers);
        add_else(node, offers);
        if let Some(next) = next_branch(node) {
            drop_else(node, next, offers);
            reorder_tests(node, next, offers);
            swap_tests(node, next, offers);
            drop_last_test(next, offers);
            decide_after_loop(node, next, offers);
        }
    }
    if node.is_statement() && node.child("alternative").is_none() {
        swap_if_and_while(node, offers);
    }
}

/// The `else if` after a branch, or else the statement or the block of its `else`.
fn next_branch(branch: Node) -> Option<Node> {
    let next = if branch.has(Tag::Elif) {
        next_part(branch)?
    } else {
        branch.child("alternative")?
    };
    if next.is(Role::Else) {
        next.body()
    } else {
        Some(next)
    }
}

/// Unlike `neighbour`, it may be a bare block or a branch, which are no statements.
fn next_part(node: Node) -> Option<Node> {
    node.parent()
        .parts()
        .into_iter()
        .find(|part| part.id > node.id)
}

/// Whether it is an `if` with no final `else`.
fn is_open(statement: Node) -> bool {
    let mut branch = statement;
    while branch.is(Role::If) {
        match next_branch(branch) {
            Some(next) => branch = next,
            None => return true,
        }
    }
    false
}

/// `if (a) … if (b) …` → `if (a) … else if (b) …`
fn join_to_previous(branch: Node, offers: &mut Offers) {
    let edits = Vec::from_iter(joining(branch));
    offers.repeatable(ChangeKind::Statement, branch, COMMON, edits);
}

fn joining(branch: Node) -> Option<Edit> {
    let follows_one = branch.parent().is(Role::Block) && neighbour(branch, -1).is_some_and(is_open);
    let keyword = branch.mark().filter(|_| follows_one)?;
    Some(keyword.becomes(branch.code.table().words.else_if))
}

/// Makes one chain of an `if` and all those that come straight before it.
pub fn joined_to_earlier(branch: Node) -> Vec<Edit> {
    let branches = std::iter::successors(Some(branch), |&later| neighbour(later, -1));
    branches.map_while(joining).collect()
}

/// `if (a) f(); g();` → `if (a) f(); else g();`
fn add_else(branch: Node, offers: &mut Offers) {
    let (Some(next), Some(last)) = (next_part(branch), branch.inner_statements().pop()) else {
        return;
    };
    let declares = matches!(next.role(), Role::Declaration | Role::Function);
    if !is_open(branch) || !branch.parent().is(Role::Block) || declares || leaves(last) {
        return;
    }
    if branch.code.is_python() {
        if last.starts_line() {
            let margin = next.indentation();
            let mut edits = next.reindented(last.indentation());
            let line = format!("{margin}else:{}", branch.code.newline);
            edits.push(insert(next.start() - margin.len(), line));
            offers.statement(PLAUSIBLE, edits);
        }
        return;
    }
    if !next.is(Role::Return) {
        offers.statement(LIKELY, vec![insert(next.start(), "else ")]);
    }
    // All the rest of the block may belong in it, apart from a `return`.
    let mut rest = branch.parent().statements().into_iter();
    if let Some(end) = rest.rfind(|later| later.id > next.id && !later.is(Role::Return)) {
        let edits = vec![insert(next.start(), "else { "), insert(end.end(), " }")];
        offers.statement(POSSIBLE, edits);
    }
}

/// `if (a) … else if (b) …` → `if (a) … if (b) …`, and the same for a final `else`.
fn drop_else(branch: Node, next: Node, offers: &mut Offers) {
    let before = branch.code.tokens_in(0..next.start()).last();
    if let Some(keyword) = before.filter(|token| token.text == "else") {
        let cost = if next.is(Role::If) { LIKELY } else { POSSIBLE };
        let edits = vec![replace(keyword.start..next.start(), "")];
        offers.repeatable(ChangeKind::Statement, branch, cost, edits);
    } else if let Some(keyword) = next.mark().filter(|_| next.has(Tag::Elif)) {
        offers.repeatable(
            ChangeKind::Statement,
            branch,
            LIKELY,
            vec![keyword.becomes("if")],
        );
    } else if next.parent().is(Role::Else) && next.starts_line() && branch.code.is_python() {
        let otherwise = next.parent();
        let line_start = |node: Node| node.start() - node.indentation().len();
        let mut edits = next.reindented(otherwise.indentation());
        edits.push(replace(line_start(otherwise)..line_start(next), ""));
        offers.statement(POSSIBLE, edits);
    }
}

/// `if (n % 3 == 0) a(); else if (n % 15 == 0) b();` → the same two branches, the other way round.
fn reorder_tests(branch: Node, next: Node, offers: &mut Offers) {
    let is_whole = |branch: Node| branch.child("condition").is_some() && branch.body().is_some();
    if !is_whole(branch) || !is_whole(next) {
        return;
    }
    let mut later = Some(next);
    for cost in [POSSIBLE, UNLIKELY, RARE] {
        let Some(other) = later.filter(|other| other.is(Role::If)) else {
            break;
        };
        let mut edits = Vec::new();
        for field in ["condition", "consequence"] {
            if let Some((own, theirs)) = branch.child(field).zip(other.child(field)) {
                edits.extend(own.swapped_with(theirs));
            }
        }
        offers.statement(cost, edits);
        later = next_branch(other);
    }
}

/// `if (a < b) f(); else if (a > b) g();` → `if (a > b) f(); else if (a < b) g();`
fn swap_tests(branch: Node, next: Node, offers: &mut Offers) {
    if let Some((own, theirs)) = branch.child("condition").zip(next.child("condition"))
        && next.is(Role::If)
    {
        offers.statement(UNLIKELY, own.swapped_with(theirs));
    }
}

/// A last test that leaves some values out: `else if (n < 0) …` → `else …`
fn drop_last_test(branch: Node, offers: &mut Offers) {
    let is_last = branch.is(Role::If) && next_branch(branch).is_none();
    let Some(condition) = branch.child("condition").filter(|_| is_last) else {
        return;
    };
    let edit = match branch.body() {
        Some(body) if !branch.has(Tag::Elif) && !branch.code.is_python() => {
            replace(branch.start()..body.start(), "")
        }
        _ => replace(branch.start()..condition.end(), "else"),
    };
    offers.add(ChangeKind::Deletion, PLAUSIBLE, vec![edit]);
}

/// A search that gives up in its first round:
/// `for (…) { if (found) return 1; else return 0; }` → `for (…) { if (found) return 1; } return 0;`
fn decide_after_loop(branch: Node, otherwise: Node, offers: &mut Offers) {
    let (Some(search), &[answer]) = (branch.enclosing_loop(), &otherwise.statements()[..]) else {
        return;
    };
    let is_an_answer = answer.is(Role::Return) || answer.only_prints();
    if !is_an_answer || !search.is_statement() || branch.code.grammar == Grammar::Rust {
        return;
    }
    let kept = branch.code.tokens_in(branch.start()..otherwise.start());
    // The tokens of `else:` or of `else`.
    let dropped = if branch.code.is_python() { 2 } else { 1 };
    let Some(last_kept) = kept.iter().rev().nth(dropped) else {
        return;
    };
    let mut edits = Vec::new();
    if !neighbour(search, 1).is_some_and(|after| after.reads_as(answer)) {
        edits = search.followed_by_statement(answer.text());
        if edits.is_empty() {
            return;
        }
    }
    edits.push(replace(last_kept.end()..otherwise.end(), ""));
    offers.statement(
        if answer.is(Role::Return) {
            COMMON
        } else {
            POSSIBLE
        },
        edits,
    );
}

/// `if (n > 9) n /= 10;` → `while (n > 9) n /= 10;`, or the other way round.
fn swap_if_and_while(statement: Node, offers: &mut Offers) {
    let Some(keyword) = statement.mark() else {
        return;
    };
    if keyword.text() == "while" && !statement.body().is_some_and(jumps_out) {
        offers.rewrite(keyword, POSSIBLE, "if");
    } else if keyword.text() == "if" && changes_own_condition(statement) {
        offers.rewrite(keyword, LIKELY, "while");
    }
}

fn changes_own_condition(branch: Node) -> bool {
    let (Some(condition), Some(body)) = (branch.child("condition"), branch.body()) else {
        return false;
    };
    // A method may change what it is called on.
    let may_change = |name: &Node| name.is_assigned() || name.parent().is(Role::Access);
    let mut changed = body
        .descendants()
        .filter(may_change)
        .filter_map(Node::variable);
    changed.any(|variable| condition.mentions(variable))
}
