//! A value that goes astray: thrown away, printed in place of returned, or kept in the wrong
//! variable for want of `this` or `self`.

use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Origin, Role, insert, neighbour, replace};

/// These give a new value, and leave the old one as it was.
const PURE: &str = "trim strip lstrip rstrip lower upper title capitalize replace replaceAll \
    toLowerCase toUpperCase substring substr concat split sorted abs fabs round toupper tolower \
    int float str list tuple negate multiply subtract divide pow sqrt";

/// These change a list of Python's, and give nothing.
const IN_PLACE: [&str; 6] = ["sort", "reverse", "append", "extend", "insert", "remove"];

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Simple => {
            if let Some(value) = node.first() {
                keep_result(node, value, offers);
                return_for_print(node, value, offers);
            }
        }
        Role::Return if node.code.is_python() => {
            if let Some(value) = node.first() {
                let edits = vec![
                    replace(node.start()..value.start(), "print("),
                    insert(value.end(), ")"),
                ];
                offers.slip(node, 6, edits);
            }
        }
        Role::Call if node.code.is_python() && IN_PLACE.contains(&node.called()) => {
            use_changed_list(node, offers);
            leave_argument_alone(node, offers);
        }
        Role::Name => reach_field(node, offers),
        Role::Step if !node.parent().is(Role::Simple) && !node.is_in_loop_header() => {
            if let Some(operand) = node.first() {
                let (name, step) = (operand.text(), node.operator());
                offers.rewrite(node, 3, format!("{step}{name}"));
                offers.rewrite(node, 3, format!("{name}{step}"));
                if node.passed_to().is_some() {
                    offers.rewrite(node, 2, format!("{name}{}1", node.code.spaced(&step[..1])));
                }
            }
        }
        _ => {}
    }
}

fn keep_result(statement: Node, value: Node, offers: &mut Offers) {
    let code = statement.code;
    let own = value.member_name().and_then(Node::variable);
    let own = own.filter(|it| value.is(Role::Call) && !it.value_type.is(Base::Nothing));
    let is_pure = PURE.split_whitespace().any(|it| it == value.called())
        || value.called() == "add"
            && value
                .receiver()
                .is_some_and(|it| it.value_type().depth == 0);
    let is_bare =
        value.is_arithmetic() || matches!(value.role(), Role::Name | Role::Index | Role::Truth);
    if own.is_none() && !is_pure && !is_bare {
        return;
    }
    let mut sources: Vec<Node> = value
        .receiver()
        .into_iter()
        .chain(value.arguments())
        .collect();
    sources.extend(
        value
            .first()
            .filter(|_| value.is_arithmetic() || value.is(Role::Index)),
    );
    for source in sources.into_iter().take(3) {
        let is_place =
            source.variable().is_some() || matches!(source.role(), Role::Index | Role::Access);
        if is_place && source.text() != "self" && source.value_type().fits(value.value_type()) {
            let target = source.text().to_owned() + &code.spaced("=");
            offers.slip(
                value,
                if own.is_some() { 3 } else { 1 },
                value.surrounded(&target, ""),
            );
        }
    }
    if let Some(function) = statement.enclosing(Role::Function)
        && can_return(statement, value)
    {
        let is_recursive = value.called() == function.name();
        offers.slip(
            value,
            if is_recursive { 1 } else { 3 },
            value.surrounded("return ", ""),
        );
    }
}

/// Whether a statement can become one that returns a value.
fn can_return(statement: Node, value: Node) -> bool {
    // Java refuses a statement that cannot be reached.
    let is_followed = statement.code.grammar == Grammar::Java && neighbour(statement, 1).is_some();
    statement.enclosing(Role::Function).is_some_and(|function| {
        let result = function.result_type();
        let is_wanted = function.name() != "main" && !result.is(Base::Nothing);
        is_wanted && result.fits(value.value_type()) && !is_followed
    })
}

fn return_for_print(statement: Node, print: Node, offers: &mut Offers) {
    if let Some(value) = print.arguments().last()
        && print.is_print()
        && can_return(statement, *value)
    {
        let edits = vec![
            replace(print.start()..value.start(), "return "),
            replace(value.end()..print.end(), ""),
        ];
        offers.slip(print, if print.code.is_python() { 2 } else { 5 }, edits);
    }
}

/// `items.sort()` changes the caller's list too, where `items = sorted(items)` does not.
fn leave_argument_alone(call: Node, offers: &mut Offers) -> Option<()> {
    let list = call.receiver().filter(|_| call.parent().is(Role::Simple))?;
    list.variable()
        .filter(|it| it.origin == Origin::Parameter)?;
    let (name, equals) = (list.text(), call.code.spaced("="));
    offers.rewrite(
        call,
        3,
        format!("{name}{equals}{}", as_new_list(call, name)?),
    );
    Some(())
}

/// What gives a new list, in place of a call that changes the list with this name.
fn as_new_list(call: Node, name: &str) -> Option<String> {
    let arguments: Vec<&str> = call.arguments().iter().map(|it| it.text()).collect();
    Some(match call.called() {
        "sort" => format!("sorted({})", [&[name], &arguments[..]].concat().join(", ")),
        "reverse" => format!("{name}[::-1]"),
        "append" => format!("{name} + [{}]", arguments.concat()),
        _ => return None,
    })
}

/// `items = items.sort()` leaves nothing in `items`.
fn use_changed_list(call: Node, offers: &mut Offers) {
    let Some(list) = call.receiver().filter(|_| !call.parent().is(Role::Simple)) else {
        return;
    };
    let (user, name) = (call.parent(), list.text());
    if call.is_stored() && user.first().is_some_and(|it| it.reads_as(list)) {
        offers.slip(call, 1, call.in_place_of(user));
    }
    if call.is_stored() && user.operator() == "+=" {
        offers.slip(call, 3, call.in_place_of(user));
    } else if user.is(Role::Return) && list.is(Role::Name) {
        let mut edits = user.followed_by_statement(&format!("return {name}"));
        if !edits.is_empty() {
            edits.extend(call.in_place_of(user));
            offers.statement(3, edits);
        }
    }
    if let Some(fresh) = as_new_list(call, name) {
        offers.rewrite(call, 2, fresh);
    }
}

fn reach_field(name: Node, offers: &mut Offers) {
    let code = name.code;
    let Some(class) = name.enclosing(Role::Class).filter(|_| !name.is_selected()) else {
        return;
    };
    let is_member = code.variables.iter().any(|it| {
        let is_member = it.origin == Origin::Field || it.is_function() && code.is_python();
        is_member && it.name == name.text() && class.contains(code.node(it.declared))
    });
    let is_local = name
        .variable()
        .is_none_or(|it| matches!(it.origin, Origin::Local | Origin::Parameter));
    let is_in_method = name
        .enclosing(Role::Function)
        .is_some_and(|it| !it.is_static());
    // A field that is only ever set without `self.` is known by its uses.
    let is_expected = code.is_python() && name.is_assigned() && {
        let wanted = format!("self.{}", name.text());
        class
            .descendants()
            .any(|it| it.is(Role::Access) && it.text() == wanted)
    };
    if !(is_member || is_expected)
        || !is_local
        || !is_in_method
        || name.is_declared_here() && !name.is_assigned()
    {
        return;
    }
    let prefix = match code.grammar {
        Grammar::Python | Grammar::Rust => "self.",
        Grammar::Java => "this.",
        Grammar::C | Grammar::Cpp => "this->",
    };
    let is_likely = name.is_assigned() || name.variable().is_none();
    let is_handed_over = name.is_stored()
        && name
            .parent()
            .first()
            .is_some_and(|it| it.text().ends_with(name.text()));
    if !is_handed_over {
        offers.slip(
            name,
            if is_likely { 1 } else { 4 },
            name.surrounded(prefix, ""),
        );
    }
}
