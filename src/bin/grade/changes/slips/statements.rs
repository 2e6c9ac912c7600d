//! Statements that should not be there, and braces that should.

use super::moves;
use crate::changes::ChangeKind;
use crate::changes::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{Node, Role, first_branch, insert, neighbour};

/// How many statements after a loop or an `if` may belong in it.
const MOST_ENCLOSED: isize = 4;

pub fn offer(node: Node, offers: &mut Offers) {
    if node.is_statement() && !matches!(node.role(), Role::Function | Role::Class) {
        delete(node, offers);
        if node.parent().is(Role::Block) {
            moves::offer(node, offers);
        }
    }
    if node.role().is_control() && !node.code.is_python() {
        mend_braces(node, offers);
    }
}

/// `f(); print("debug"); g();` → `f(); g();`
fn delete(statement: Node, offers: &mut Offers) {
    let ends_function =
        || statement.parent().parent().is(Role::Function) && neighbour(statement, 1).is_none();
    let cost = match statement.role() {
        _ if statement.only_prints() => COMMON,
        Role::Simple if statement.first().is_none_or(|value| value.is(Role::Text)) => return,
        Role::Simple if statement.declares_what_is_used() => return,
        Role::Simple => PLAUSIBLE,
        Role::Jump => LIKELY,
        Role::Return if ends_function() => return,
        Role::Return => POSSIBLE,
        Role::If if statement.child("alternative").is_none() => UNLIKELY,
        role if role.is_loop() && statement.descendants().any(Node::is_print) => RARE,
        _ => return,
    };
    offers.repeatable(
        ChangeKind::Deletion,
        statement,
        cost,
        vec![statement.deleted()],
    );
}

/// `if (a); f();` → `if (a) f();`, and `if (a) f(); g();` → `if (a) { f(); g(); }`
fn mend_braces(control: Node, offers: &mut Offers) {
    let Some(body) = control.body() else {
        return;
    };
    if body.text() == ";" {
        offers.statement(CLASSIC, vec![body.becomes("")]);
        return;
    }
    let whole = first_branch(control);
    if body.is(Role::Block) || body.end() != whole.end() || !whole.parent().is(Role::Block) {
        return;
    }
    for count in 1..=MOST_ENCLOSED {
        let Some(last) = neighbour(whole, count).filter(|later| !later.is(Role::Declaration))
        else {
            break;
        };
        let looks_inside =
            last.indentation().len() > whole.indentation().len() || !last.starts_line();
        if looks_inside || count == 1 {
            let edits = vec![insert(body.start(), "{ "), insert(last.end(), " }")];
            offers.statement(if looks_inside { COMMON } else { POSSIBLE }, edits);
        }
    }
}
