//! A loop that does not start afresh, does not move on, or counts the wrong way.

use crate::changes::cost::{COMMON, LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY, doubt_if};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Node, Role, Variable, insert, leaves};

/// A first value that is longer than this is not repeated as a reset.
const MOST_RESET_TOKENS: usize = 4;

pub fn offer(node: Node, offers: &mut Offers) {
    if !node.role().is_loop() {
        return;
    }
    if let Some(body) = node.body() {
        for variable in body.variables() {
            reset_each_round(node, body, variable, offers);
        }
    }
    if node.is(Role::While) {
        add_step(node, offers);
    } else if node.is(Role::For) {
        add_update(node, offers);
        recount(node, offers);
    }
}

/// A total or a flag that an inner loop builds up must start afresh on each round of the outer:
/// `for (rows) { for (cells) sum += c; }` → `for (rows) { sum = 0; for (cells) sum += c; }`
fn reset_each_round(outer: Node, body: Node, variable: &Variable, offers: &mut Offers) {
    let code = outer.code;
    let Some(changed) = variable
        .uses_in(code)
        .find(|name| body.contains(*name) && name.is_assigned())
    else {
        return;
    };
    let within_outer = |node: &Node| *node != outer;
    let is_inner = changed
        .ancestors()
        .take_while(within_outer)
        .any(|node| node.role().is_control());
    let is_own_counter = variable.is_counter && changed.statement().is(Role::For);
    if outer.contains(code.node(variable.declared)) || !is_inner || is_own_counter {
        return;
    }
    let value = match value_before(outer, variable) {
        Some(value) if value.tokens().len() <= MOST_RESET_TOKENS => value.text(),
        _ if variable.value_type.is_number() => "0",
        _ => return,
    };
    let reset = code.assignment(&variable.name, "=", value);
    if let Some(first) = body
        .statements()
        .iter()
        .find(|statement| statement.mentions(variable))
    {
        offers.statement(LIKELY, first.preceded_by_statement(&reset));
    }
    // A run that has ended is reset in the branch that sees it end.
    for branch in body
        .descendants()
        .filter(|node| matches!(node.role(), Role::If | Role::Else))
    {
        let Some(last) = branch.inner_statements().pop() else {
            continue;
        };
        let is_else_if = last.is(Role::If) && !last.parent().is(Role::Block);
        if leaves(last) || is_else_if || last.parent().contains(changed) {
            continue;
        }
        // A branch within that one, such as for a new record, sees only some runs end.
        let is_nested = branch
            .ancestors()
            .take_while(within_outer)
            .any(|node| node.is(Role::Block) && node != body);
        offers.statement(
            POSSIBLE + doubt_if(is_nested),
            last.followed_by_statement(&reset),
        );
    }
}

/// The last value that a variable is given before a loop.
fn value_before<'a>(repeat: Node<'a>, variable: &'a Variable) -> Option<Node<'a>> {
    let code = repeat.code;
    let names = std::iter::once(code.node(variable.declared)).chain(variable.uses_in(code));
    let values = names
        .filter(|name| name.id < repeat.id)
        .filter_map(|name| name.parent().last());
    values.filter(|value| value.is_stored()).last()
}

fn can_count(variable: &Variable) -> bool {
    !variable.is_constant && variable.value_type.is(Base::Whole)
}

/// `while (i < n) { f(i); }` → `while (i < n) { f(i); i += 1; }`
fn add_step(repeat: Node, offers: &mut Offers) {
    let code = repeat.code;
    let last = repeat
        .inner_statements()
        .pop()
        .filter(|last| !leaves(*last));
    let (Some(test), Some(last)) = (repeat.child("condition"), last) else {
        return;
    };
    for variable in test.variables() {
        let is_changed = variable
            .uses_in(code)
            .any(|name| repeat.contains(name) && name.is_assigned());
        if !is_changed && can_count(variable) {
            for (operator, cost) in [("+=", PLAUSIBLE), ("-=", POSSIBLE)] {
                let step = code.assignment(&variable.name, operator, "1");
                offers.statement(cost, last.followed_by_statement(&step));
            }
        }
    }
}

/// `for (i = 0; i < n;)` → `for (i = 0; i < n; i++)`
fn add_update(repeat: Node, offers: &mut Offers) -> Option<()> {
    if repeat.child("update").is_some() {
        return None;
    }
    let test = repeat.child("condition")?;
    let rest_of_header = repeat.code.text.get(test.end()..repeat.body()?.start())?;
    let end = test.end() + rest_of_header.rfind(')')?;
    for variable in test
        .variables()
        .into_iter()
        .filter(|variable| can_count(variable))
    {
        for (operator, cost) in [("++", COMMON), ("--", LIKELY)] {
            offers.statement(
                cost,
                vec![insert(end, format!("{}{operator}", variable.name))],
            );
        }
    }
    Some(())
}

/// `for (i = 0; i < n; i++)` → `for (i = 1; i <= n; i++)`, or → `for (i = n - 1; i >= 0; i--)`
fn recount(repeat: Node, offers: &mut Offers) -> Option<()> {
    let code = repeat.code;
    let start = repeat
        .first()?
        .descendants()
        .find(|node| node.is_stored())?;
    let (test, step) = (repeat.child("condition")?, repeat.child("update")?);
    let (counter, bound) = test.sides()?;
    let sign = test.mark()?;
    let shifted = match (start.text(), sign.text()) {
        ("0", "<") => Some(("1", "<=")),
        ("1", "<=") => Some(("0", "<")),
        _ => None,
    };
    if let Some((first, operator)) = shifted {
        offers.slip(
            repeat,
            LIKELY,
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
    let reversed = vec![
        start.becomes(first),
        sign.becomes(operator),
        bound.becomes(start.text()),
        step.becomes(format!("{}{turn}", counter.text())),
    ];
    offers.token(UNLIKELY, reversed);
    Some(())
}
