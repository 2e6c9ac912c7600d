//! Python that is indented too far or not far enough, by more than one statement or one level.

use crate::changes::offers::Offers;
use crate::syntax::{Node, Role, jumps_out, leaves, neighbour};

/// How many statements are moved together.
const MOST_MOVED: usize = 3;

pub fn offer(node: Node, offers: &mut Offers) {
    if node.is(Role::Else) {
        give_else_to_another(node, offers);
    } else if node.is_statement() && node.starts_line() {
        let mut rest = node.parent().statements();
        rest.retain(|it| it.id >= node.id);
        dedent(&rest, offers);
        indent(&rest, offers);
    }
}

/// The loops and the `if`s that end where a node does, the nearest first.
fn ended_by(node: Node) -> impl Iterator<Item = Node> {
    let around = node.ancestors();
    let around = around.take_while(move |it| it.end() == node.end() && !it.is(Role::Function));
    around.filter(|it| it.role().is_control() && it.is_statement())
}

fn move_all(statements: &[Node], indentation: &str, cost: u8, offers: &mut Offers) {
    let edits = statements.iter().flat_map(|it| it.reindented(indentation));
    offers.statement(cost, edits.collect());
}

/// The last statements of a block belong after it.
fn dedent(rest: &[Node], offers: &mut Offers) {
    let [first, ..] = *rest else {
        return;
    };
    if rest.len() > MOST_MOVED || neighbour(first, -1).is_none() {
        return;
    }
    for (level, owner) in (0..2).zip(ended_by(rest[rest.len() - 1])) {
        if owner.role().is_loop() && rest.iter().any(|it| jumps_out(*it)) {
            break;
        }
        let cost = if owner.role().is_loop() { 4 } else { 6 };
        move_all(rest, owner.indentation(), cost + level, offers);
    }
}

/// The statements after a loop or an `if` belong at the end of it.
fn indent(rest: &[Node], offers: &mut Offers) {
    let control = rest.first().and_then(|it| neighbour(*it, -1));
    let Some(control) = control.filter(|it| it.role().is_control()) else {
        return;
    };
    let is_final = |it: &Node| it.is_statement() && it.end() == control.end() && *it != control;
    let Some(last) = control.descendants().find(is_final) else {
        return;
    };
    if leaves(last) || !last.starts_line() {
        return;
    }
    let can_move = |it: &&Node| !leaves(**it) && !it.is(Role::Function);
    for count in 2..=rest.iter().take(MOST_MOVED).take_while(can_move).count() {
        move_all(&rest[..count], last.indentation(), 6, offers);
    }
}

/// An `else` that lines up with the wrong `if`, or with an `if` for a loop, or the other way round.
fn give_else_to_another(otherwise: Node, offers: &mut Offers) {
    let owner = otherwise.parent();
    let is_open = |it: &Node| it.last().is_some_and(|last| !last.is(Role::Else));
    let can_take = |it: &Node| it.is(Role::If) || it.descendants().any(|it| it.is(Role::Jump));
    let outer = ended_by(owner).next();
    let outer = outer.filter(|it| it.is(Role::If) || !jumps_out(otherwise));
    let before = owner.parts().into_iter().rfind(|it| it.id < otherwise.id);
    let inner = before.and_then(|it| it.body().unwrap_or(it).statements().pop());
    let inner = inner.filter(|it| it.role().is_control() && it.starts_line());
    for other in [outer, inner].into_iter().flatten() {
        if is_open(&other) && can_take(&other) {
            offers.statement(3, otherwise.reindented(other.indentation()));
        }
    }
}
