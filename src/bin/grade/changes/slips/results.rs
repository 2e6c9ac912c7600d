//! A value that goes astray: thrown away, printed in place of returned, or kept in the wrong
//! variable for want of `this` or `self`.

use crate::changes::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Origin, Role, insert, is_listed, neighbour, replace};

/// These give a new value, and leave the old one as it was.
const PURE: &str = "trim strip lstrip rstrip lower upper title capitalize replace replaceAll \
    toLowerCase toUpperCase substring substr concat split sorted abs fabs round toupper tolower \
    int float str list tuple negate multiply subtract divide pow sqrt";

/// These change a list of Python's, and give nothing.
const IN_PLACE: &str = "sort reverse append extend insert remove";

/// In how many of the things that a value is made from it may have been meant to be stored.
const MOST_TARGETS: usize = 3;

pub fn offer(node: Node, offers: &mut Offers) {
    let is_python = node.code.is_python();
    match (node.role(), node.first()) {
        (Role::Simple, Some(value)) => {
            keep_result(node, value, offers);
            return_for_print(node, value, offers);
        }
        (Role::Return, Some(value)) if is_python => print_for_return(node, value, offers),
        (Role::Call, _) if is_python && is_listed(IN_PLACE, node.called()) => match node.receiver()
        {
            Some(list) if node.parent().is(Role::Simple) => {
                leave_argument_alone(node, list, offers)
            }
            Some(list) => use_changed_list(node, list, offers),
            None => {}
        },
        (Role::Name, _) => reach_field(node, offers),
        (Role::Step, Some(operand)) => step_in_time(node, operand, offers),
        _ => {}
    }
}

/// `a[i++]` → `a[++i]`, and `f(n--)` → `f(n - 1)`.
fn step_in_time(step: Node, operand: Node, offers: &mut Offers) {
    if step.parent().is(Role::Simple) || step.is_in_loop_header() {
        return;
    }
    let (name, operator) = (operand.text(), step.operator());
    offers.rewrite(step, LIKELY, format!("{operator}{name}"));
    offers.rewrite(step, LIKELY, format!("{name}{operator}"));
    if step.passed_to().is_some() {
        offers.rewrite(
            step,
            COMMON,
            format!("{name}{}1", step.code.spaced(&operator[..1])),
        );
    }
}

/// `s.trim();` → `s = s.trim();`, and `f(n - 1);` → `return f(n - 1);`
fn keep_result(statement: Node, value: Node, offers: &mut Offers) {
    let called = value
        .member_name()
        .and_then(Node::variable)
        .filter(|_| value.is(Role::Call));
    let is_own_result = called.is_some_and(|function| !function.value_type.is(Base::Nothing));
    // A big number's `add` gives a new one, and a list's does not.
    let adds_numbers = value.called() == "add"
        && value
            .receiver()
            .is_some_and(|owner| owner.value_type().depth == 0);
    let is_pure = is_listed(PURE, value.called()) || adds_numbers;
    let is_bare =
        value.is_arithmetic() || matches!(value.role(), Role::Name | Role::Index | Role::Truth);
    // Python lets a function end with any call, and lose what that gives.
    let is_last_call = statement.code.is_python()
        && value.is(Role::Call)
        && !value.is_print()
        && !is_listed(IN_PLACE, value.called())
        && statement.parent().parent().is(Role::Function)
        && neighbour(statement, 1).is_none();
    if !is_own_result && !is_pure && !is_bare && !is_last_call {
        return;
    }
    let mut sources = Vec::from_iter(value.receiver());
    sources.extend(value.arguments());
    if value.is_arithmetic() || value.is(Role::Index) {
        sources.extend(value.first());
    }
    for source in sources.into_iter().take(MOST_TARGETS) {
        let is_place =
            source.variable().is_some() || matches!(source.role(), Role::Index | Role::Access);
        if is_place && source.text() != "self" && source.value_type().fits(value.value_type()) {
            // The student's own function may be called for what else it does.
            let cost = if is_own_result { LIKELY } else { CLASSIC };
            let target = source.text().to_owned() + &statement.code.spaced("=");
            offers.slip(value, cost, value.surrounded(&target, ""));
        }
    }
    if let Some(function) = function_that_could_return(statement, value) {
        let is_recursive = value.called() == function.name();
        offers.slip(
            value,
            if is_recursive { CLASSIC } else { LIKELY },
            value.surrounded("return ", ""),
        );
    }
}

/// The function around a statement, if the statement can become one that returns a value.
fn function_that_could_return<'a>(statement: Node<'a>, value: Node) -> Option<Node<'a>> {
    // Java refuses a statement that cannot be reached.
    if statement.code.grammar == Grammar::Java && neighbour(statement, 1).is_some() {
        return None;
    }
    let function = statement.enclosing(Role::Function)?;
    let result = function.result_type();
    let has_result = function.name() != "main" && !result.is(Base::Nothing);
    (has_result && result.fits(value.value_type())).then_some(function)
}

/// `print(total)` → `return total`
fn return_for_print(statement: Node, print: Node, offers: &mut Offers) {
    if let Some(value) = print.arguments().pop()
        && print.is_print()
        && function_that_could_return(statement, value).is_some()
    {
        let edits = vec![
            replace(print.start()..value.start(), "return "),
            replace(value.end()..print.end(), ""),
        ];
        offers.slip(
            print,
            if print.code.is_python() {
                COMMON
            } else {
                POSSIBLE
            },
            edits,
        );
    }
}

/// `return total` → `print(total)`
fn print_for_return(statement: Node, value: Node, offers: &mut Offers) {
    let edits = vec![
        replace(statement.start()..value.start(), "print("),
        insert(value.end(), ")"),
    ];
    offers.slip(statement, UNLIKELY, edits);
}

/// `items.sort()` → `items = sorted(items)`, which leaves the caller's list as it was.
fn leave_argument_alone(call: Node, list: Node, offers: &mut Offers) {
    if list
        .variable()
        .is_some_and(|variable| variable.origin == Origin::Parameter)
        && let Some(fresh) = as_new_list(call, list.text())
    {
        offers.rewrite(call, LIKELY, call.code.assignment(list.text(), "=", &fresh));
    }
}

/// What gives a new list, in place of a call that changes the list with this name.
fn as_new_list(call: Node, name: &str) -> Option<String> {
    let arguments = Vec::from_iter(call.arguments().into_iter().map(Node::text));
    Some(match call.called() {
        "sort" => format!("sorted({})", [&[name], &arguments[..]].concat().join(", ")),
        "reverse" => format!("{name}[::-1]"),
        "append" => format!("{name} + [{}]", arguments.concat()),
        _ => return None,
    })
}

/// `items = items.sort()` → `items.sort()` or `items = sorted(items)`, since the call gives
/// nothing.
fn use_changed_list(call: Node, list: Node, offers: &mut Offers) {
    let (user, name) = (call.parent(), list.text());
    if call.is_stored() && user.first().is_some_and(|target| target.reads_as(list)) {
        offers.slip(call, CLASSIC, call.in_place_of(user));
    }
    if call.is_stored() && user.operator() == "+=" {
        offers.slip(call, LIKELY, call.in_place_of(user));
    } else if user.is(Role::Return) && list.is(Role::Name) {
        let mut edits = user.followed_by_statement(&format!("return {name}"));
        if !edits.is_empty() {
            edits.extend(call.in_place_of(user));
            offers.statement(LIKELY, edits);
        }
    }
    if let Some(fresh) = as_new_list(call, name) {
        offers.rewrite(call, COMMON, fresh);
    }
}

/// `size = size;` → `this.size = size;`
fn reach_field(name: Node, offers: &mut Offers) {
    let Some(class) = name.enclosing(Role::Class).filter(|_| !name.is_selected()) else {
        return;
    };
    let is_local = name
        .variable()
        .is_none_or(|variable| matches!(variable.origin, Origin::Local | Origin::Parameter));
    let is_in_method = name
        .enclosing(Role::Function)
        .is_some_and(|method| !method.is_static());
    let is_only_declared = name.is_declared_here() && !name.is_assigned();
    // The second `size` of `this.size = size` is meant to be the parameter.
    let is_handed_over = name.is_stored()
        && name
            .parent()
            .first()
            .is_some_and(|target| target.text().ends_with(name.text()));
    if !is_local || !is_in_method || is_only_declared || is_handed_over || !has_member(class, name)
    {
        return;
    }
    let looks_wrong = name.is_assigned() || name.variable().is_none();
    let edits = name.surrounded(name.code.table().words.own_field, "");
    offers.slip(name, if looks_wrong { CLASSIC } else { PLAUSIBLE }, edits);
}

/// Whether a class has a member with this name that a plain name would miss.
fn has_member(class: Node, name: Node) -> bool {
    let code = class.code;
    let is_declared = code.variables.iter().any(|member| {
        let needs_prefix =
            member.origin == Origin::Field || (member.is_function() && code.is_python());
        needs_prefix && member.name == name.text() && class.contains(code.node(member.declared))
    });
    // A field that is only ever set without `self.` is known by its uses.
    let reads_it = |node: Node| {
        node.is(Role::Access) && node.text().strip_prefix("self.") == Some(name.text())
    };
    is_declared || (code.is_python() && name.is_assigned() && class.descendants().any(reads_it))
}
