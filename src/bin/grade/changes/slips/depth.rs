//! Python that is indented too far or not far enough, by more than one statement or one level.
//! The examples have braces in place of indentation.

use crate::changes::cost::{DOUBT, LIKELY, PLAUSIBLE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{Node, Role, jumps_out, leaves, neighbour};

/// How many statements are moved together.
const MOST_MOVED: usize = 3;
/// How many levels they are moved out by.
const MOST_LEVELS: u8 = 2;

pub fn offer(node: Node, offers: &mut Offers) {
    if node.is(Role::Else) {
        give_else_to_another(node, offers);
    } else if node.is_statement() && node.starts_line() {
        let mut rest = node.parent().statements();
        rest.retain(|statement| statement.id >= node.id);
        dedent(&rest, offers);
        indent(&rest, offers);
    }
}

/// The loops and the `if`s that end where a node does, the nearest first.
fn ended_by(node: Node) -> impl Iterator<Item = Node> {
    let ends_here = move |outer: &Node| outer.end() == node.end() && !outer.is(Role::Function);
    node.ancestors()
        .take_while(ends_here)
        .filter(|outer| outer.role().is_control() && outer.is_statement())
}

fn move_all(statements: &[Node], indentation: &str, cost: u8, offers: &mut Offers) {
    let edits = statements
        .iter()
        .flat_map(|statement| statement.reindented(indentation));
    offers.statement(cost, edits.collect());
}

/// `for x in xs: { add(x); divide(); show() }` → `for x in xs: { add(x) } divide(); show()`
fn dedent(rest: &[Node], offers: &mut Offers) {
    let (Some(&first), Some(&last)) = (rest.first(), rest.last()) else {
        return;
    };
    if rest.len() > MOST_MOVED || neighbour(first, -1).is_none() {
        return;
    }
    for (level, owner) in (0..MOST_LEVELS).zip(ended_by(last)) {
        let is_loop = owner.role().is_loop();
        if is_loop && rest.iter().copied().any(jumps_out) {
            break;
        }
        let cost = if is_loop { PLAUSIBLE } else { UNLIKELY };
        move_all(rest, owner.indentation(), cost + level * DOUBT, offers);
    }
}

/// `while n: { a() } b(); c()` → `while n: { a(); b(); c() }`
fn indent(rest: &[Node], offers: &mut Offers) {
    let previous = rest.first().and_then(|first| neighbour(*first, -1));
    let Some(control) = previous.filter(|previous| previous.role().is_control()) else {
        return;
    };
    let is_final =
        |inner: &Node| inner.is_statement() && inner.end() == control.end() && *inner != control;
    let Some(last) = control.descendants().find(is_final) else {
        return;
    };
    if leaves(last) || !last.starts_line() {
        return;
    }
    let can_move = |statement: &&Node| !leaves(**statement) && !statement.is(Role::Function);
    let movable = rest.iter().take(MOST_MOVED).take_while(can_move).count();
    // `moves` has the change that moves only one.
    for count in 2..=movable {
        move_all(&rest[..count], last.indentation(), UNLIKELY, offers);
    }
}

/// `if a: { if b: f() else: g() }` → `if a: { if b: f() } else: g()`, or the other way round. A
/// loop with a `break` can have an `else` too.
fn give_else_to_another(otherwise: Node, offers: &mut Offers) {
    let owner = otherwise.parent();
    let outer = ended_by(owner)
        .next()
        .filter(|outer| outer.is(Role::If) || !jumps_out(otherwise));
    let branch_before = owner
        .parts()
        .into_iter()
        .rfind(|part| part.id < otherwise.id);
    let inner = branch_before.and_then(|branch| branch.body().unwrap_or(branch).statements().pop());
    let inner = inner.filter(|inner| inner.role().is_control() && inner.starts_line());
    for other in [outer, inner].into_iter().flatten() {
        let has_no_else = other.last().is_some_and(|last| !last.is(Role::Else));
        let can_use_one = other.is(Role::If) || other.descendants().any(|node| node.is(Role::Jump));
        if has_no_else && can_use_one {
            offers.statement(LIKELY, otherwise.reindented(other.indentation()));
        }
    }
}
