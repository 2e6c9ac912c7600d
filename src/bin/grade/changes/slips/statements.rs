//! Statements that should not be there, or stand in the wrong place.

use crate::changes::ChangeKind;
use crate::changes::offers::Offers;
use crate::syntax::{Node, Origin, Role, insert, jumps_out, leaves, neighbour};

pub fn offer(node: Node, offers: &mut Offers) {
    if node.is_statement() && !matches!(node.role(), Role::Function | Role::Class) {
        delete(node, offers);
        if node.parent().is(Role::Block) {
            move_about(node, offers);
        }
    }
    if node.role().is_control() {
        mend_braces(node, offers);
    }
}

fn delete(statement: Node, offers: &mut Offers) {
    let is_last_of_function =
        || statement.parent().parent().is(Role::Function) && neighbour(statement, 1).is_none();
    let cost = match statement.role() {
        _ if statement.only_prints() => 2,
        Role::Simple if statement.first().is_none_or(|it| it.is(Role::Text)) => return,
        Role::Simple if declares(statement) => return,
        Role::Simple => 4,
        Role::Jump => 3,
        Role::Return if is_last_of_function() => return,
        Role::Return => 5,
        Role::If if statement.child("alternative").is_none() => 6,
        role if role.is_loop() && statement.descendants().any(Node::is_print) => 7,
        _ => return,
    };
    offers.repeatable(
        ChangeKind::Deletion,
        statement,
        cost,
        vec![statement.deleted()],
    );
}

/// Whether it brings a variable into being that is used.
fn declares(statement: Node) -> bool {
    let mut names = statement.descendants().filter(|it| it.is_declared_here());
    names.any(|name| name.variable().is_some_and(|it| !it.uses.is_empty()))
}

/// Whether all that a statement names is still known beside another one.
fn can_go_beside(statement: Node, place: Node) -> bool {
    statement.variables().iter().all(|variable| {
        let declared = statement.code.node(variable.declared);
        if statement.contains(declared) {
            let holds = |id: &usize| place.parent().contains(statement.code.node(*id));
            statement.code.is_python() || variable.uses.iter().all(holds)
        } else {
            variable.origin != Origin::Local
                || variable.scope.contains(&place.start())
                    && (declared.id < place.id || statement.code.is_python())
        }
    })
}

fn move_about(statement: Node, offers: &mut Offers) {
    let is_python = statement.code.is_python();
    let is_empty_declaration = statement.is(Role::Declaration) && !statement.text().contains('=');
    if is_empty_declaration || statement.tokens().len() > 60 || statement.is(Role::Other) {
        return;
    }
    let text = statement.unindented();
    let is_whole = statement.role().is_control();
    let mut go = |cost: u8, place: Node, is_after: bool| {
        let is_unreachable = if is_after {
            leaves(place)
        } else {
            leaves(statement)
        };
        let mut edits = match is_after {
            true => place.followed_by_statement(&text),
            false => place.preceded_by_statement(&text),
        };
        if !edits.is_empty() && !is_unreachable && can_go_beside(statement, place) {
            edits.push(statement.deleted());
            offers.statement(cost + u8::from(is_whole), edits);
        }
    };
    let (previous, next) = (neighbour(statement, -1), neighbour(statement, 1));
    let owner = outermost_branch(statement.parent().parent());
    let is_inner = owner.role().is_control() && owner.is_statement();
    let cost_by = |control: Node| if control.role().is_loop() { 3 } else { 5 };
    let is_alone = previous.is_none() && next.is_none();
    let is_last_of_owner = statement.end() == owner.end();
    let can_leave = is_inner && !is_alone && !(owner.role().is_loop() && jumps_out(statement));
    if can_leave {
        if !(is_python && is_last_of_owner) {
            go(cost_by(owner) + 2 * u8::from(next.is_some()), owner, true);
        }
        go(
            cost_by(owner) + 3 * u8::from(previous.is_some()),
            owner,
            false,
        );
    }

    let mut indentation = None;
    if let Some(control) = previous.filter(|it| it.role().is_control())
        && let Some(&last) = last_body(control).statements().last()
    {
        if is_python {
            indentation = (!leaves(last)).then(|| (cost_by(control), last.indentation()));
        } else if !statement.is(Role::Return) {
            go(cost_by(control) + 1, last, true);
        }
    }
    // What starts a loop off may belong in it, or in a later one.
    let mut later = next;
    for extra in 0..3 {
        if let Some(control) = later.filter(|it| it.role().is_loop())
            && let Some(&first) = control
                .body()
                .map(Node::statements)
                .unwrap_or_default()
                .first()
        {
            go(4 + extra, first, false);
        }
        later = later.and_then(|it| neighbour(it, 1));
    }
    if let Some(next) = next.filter(|it| depend(statement, *it) && !it.is(Role::Function))
        && !declares(statement)
        && !leaves(statement)
    {
        go(4, next, true);
    }
    if is_inner && let Some(&last) = statement.parent().statements().last() {
        let is_far = next.is_some_and(|next| next != last);
        if is_far && !is_whole && !declares(statement) && owner.role().is_loop() {
            go(6, last, true);
        }
    }
    // A loop that asks whether to stop only at the end of a round always goes round once.
    if is_inner
        && owner.role().is_loop()
        && is_last_of_owner
        && is_whole
        && jumps_out(statement)
        && let Some(&first) = statement.parent().statements().first()
        && first != statement
    {
        go(3, first, false);
    }
    if let Some((cost, indentation)) = indentation {
        offers.statement(cost, statement.reindented(indentation));
    }
    if is_python && can_leave && is_last_of_owner {
        offers.statement(
            cost_by(owner) - 1,
            statement.reindented(owner.indentation()),
        );
    }
}

/// The `if` that starts the chain which a branch is in. Anything else stands for itself.
fn outermost_branch(node: Node) -> Node {
    let mut node = node;
    while matches!(node.role(), Role::If | Role::Else)
        && (node.field() == "alternative" || node.parent().is(Role::Else))
    {
        node = node.parent();
    }
    node
}

/// The body of a loop, or of the last branch of an `if`.
fn last_body(control: Node) -> Node {
    let mut node = control;
    while node.role().is_control()
        && let Some(inner) = node
            .last()
            .filter(|it| it.field() == "alternative")
            .or(node.body())
    {
        if !matches!(inner.role(), Role::If | Role::Else) || inner.field() == "body" {
            return inner;
        }
        node = inner;
    }
    node
}

/// Whether the order of two statements can matter.
fn depend(first: Node, second: Node) -> bool {
    let has = |node: Node, test: fn(Node) -> bool| node.descendants().any(test);
    let is_changed = |node: Node| {
        node.descendants()
            .any(|it| matches!(it.role(), Role::Assignment | Role::Step | Role::Call))
    };
    let shares = first.variables().iter().any(|it| second.mentions(it));
    (shares && (is_changed(first) || is_changed(second)))
        || (has(first, |it| it.is_print()) && has(second, |it| it.is_print()))
}

fn mend_braces(control: Node, offers: &mut Offers) {
    let Some(body) = control.body().filter(|_| !control.code.is_python()) else {
        return;
    };
    if body.text() == ";" {
        offers.statement(1, vec![body.becomes("")]);
        return;
    }
    let whole = outermost_branch(control);
    if body.is(Role::Block) || body.end() != whole.end() || !whole.parent().is(Role::Block) {
        return;
    }
    for count in 1..=4 {
        let Some(last) = neighbour(whole, count).filter(|it| !it.is(Role::Declaration)) else {
            break;
        };
        let looks_inside =
            last.indentation().len() > whole.indentation().len() || !last.starts_line();
        if looks_inside || count == 1 {
            let edits = vec![insert(body.start(), "{ "), insert(last.end(), " }")];
            offers.statement(if looks_inside { 2 } else { 5 }, edits);
        }
    }
}
