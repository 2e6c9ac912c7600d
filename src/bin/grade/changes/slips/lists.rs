//! Python's lists: an element taken for a list or for its position, and the wrong slice.

use crate::changes::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{Node, Origin, Role, Tag, Variable, power};

/// Methods that are often written as if they were functions.
const METHODS: [&str; 5] = ["index", "count", "append", "remove", "pop"];
/// On how many lists such a method is tried.
const MOST_LISTS: usize = 3;

pub fn offer(node: Node, offers: &mut Offers) {
    match (node.role(), node.subscript()) {
        (_, Some(slice)) if slice.has(Tag::Slice) => other_slices(node, slice, offers),
        (_, Some(position)) => slice_for_element(node, position, offers),
        (Role::Call, _) => other_method(node, offers),
        (Role::Name, _) => {
            swap_position_and_element(node, offers);
        }
        _ => {}
    }
    if node.parent().is(Role::Return) && is_list(node) && node.power() == power::WHOLE {
        reshape_result(node, offers);
    }
    add_brackets(node, offers);
}

fn is_list(node: Node) -> bool {
    node.value_type().depth > 0
}

/// `found + x` → `found + [x]`, and `found = xs[0]` → `found = [xs[0]]` before an `append`.
fn add_brackets(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node.parent().sides().filter(|_| !is_list(node)) else {
        return;
    };
    let is_appended_to = |list: &Variable| {
        list.uses_in(node.code)
            .any(|name| name.parent().parent().called() == "append")
    };
    let lacks_them = match node.parent().operator() {
        "+" => is_list(left) || is_list(right),
        "=" if node == right && node.is(Role::Index) => {
            left.is_declared_here() && left.variable().is_some_and(is_appended_to)
        }
        _ => false,
    };
    if lacks_them {
        offers.slip(node, LIKELY, node.surrounded("[", "]"));
    }
}

/// `x in xs[i]` → `x in xs[:i]`, and `return xs[k]` → `return xs[:k]`.
fn slice_for_element(element: Node, position: Node, offers: &mut Offers) {
    let user = element.parent();
    let is_searched = matches!(user.operator(), "in" | "not in") && user.last() == Some(element);
    let is_result = user.is(Role::Return) && !position.is(Role::Number);
    if is_searched || is_result {
        offers.slip(element, POSSIBLE, position.surrounded(":", ""));
    }
}

/// `xs[:k]` → `xs[k:]`, `xs[-k:]` or `xs`.
fn other_slices(sliced: Node, slice: Node, offers: &mut Offers) {
    let ([bound], [colon]) = (&slice.parts()[..], &slice.marks()[..]) else {
        return;
    };
    let text = bound.text();
    if bound.id < colon.id {
        offers.rewrite(slice, PLAUSIBLE, format!(":{text}"));
    } else {
        offers.rewrite(slice, PLAUSIBLE, format!("{text}:"));
        if bound.is(Role::Name) {
            offers.rewrite(slice, UNLIKELY, format!("-{text}:"));
        }
    }
    if let Some(list) = sliced.first().filter(|_| !sliced.is_assigned()) {
        offers.slip(sliced, UNLIKELY, list.in_place_of(sliced));
    }
}

/// A call of the library's that is taken for another.
fn other_method(call: Node, offers: &mut Offers) {
    let name = call.member_name().filter(|name| name.variable().is_none());
    let (Some(name), &[argument]) = (name, &call.arguments()[..]) else {
        return;
    };
    match name.text() {
        // `xs.pop(x)` → `xs.remove(x)`. One takes a position, and the other a value.
        "pop" if name.is_selected() && call.parent().is(Role::Simple) => {
            offers.rewrite(name, LIKELY, "remove")
        }
        "remove" if name.is_selected() => offers.rewrite(name, LIKELY, "pop"),
        // `list(set(xs))` → `list(dict.fromkeys(xs))`, which keeps the order.
        "set"
            if call
                .passed_to()
                .is_some_and(|outer| outer.called() == "list") =>
        {
            offers.rewrite(name, PLAUSIBLE, "dict.fromkeys");
        }
        // `len(range(xs))` → `range(len(xs))`
        "len" if argument.called() == "range" => {
            if let Some(range) = argument.member_name() {
                offers.slip(call, CLASSIC, name.swapped_with(range));
            }
        }
        // `index(x)` → `xs.index(x)`
        method if METHODS.contains(&method) && !name.is_selected() => {
            let mut lists = call.visible();
            lists.retain(|list| list.value_type.depth > 0 && !list.is_function());
            for list in lists.iter().take(MOST_LISTS) {
                offers.slip(
                    name,
                    COMMON,
                    name.surrounded(&format!("{}.", list.name), ""),
                );
            }
        }
        _ => {}
    }
}

/// `for x in xs: return x` → `return xs.index(x)`, and `for i in range(len(xs)): t += i` →
/// `t += xs[i]`.
fn swap_position_and_element(name: Node, offers: &mut Offers) -> Option<()> {
    let variable = name.variable()?;
    let sets_it = |outer: &Node| {
        outer.is(Role::ForEach) && outer.first().and_then(Node::variable) == Some(variable)
    };
    let repeat = name.ancestors().find(sets_it)?;
    let sequence = repeat.child("right").filter(|_| name.parent() != repeat)?;
    if sequence.is(Role::Name) {
        let is_result =
            name.parent().is(Role::Return) && repeat.parent().parent().is(Role::Function);
        if is_result || name.is_subscript() {
            offers.slip(
                name,
                POSSIBLE,
                name.surrounded(&format!("{}.index(", sequence.text()), ")"),
            );
        }
    } else if sequence.called() == "range" {
        let length = sequence.descendants().find(|node| node.called() == "len")?;
        let list = length.arguments().pop()?;
        let is_added = name
            .passed_to()
            .is_some_and(|call| call.called() == "append");
        let is_summed = name.is_stored() && name.parent().operator() == "+=";
        if is_added || is_summed || name.parent().is_comparison() {
            offers.slip(
                name,
                PLAUSIBLE,
                name.surrounded(&format!("{}[", list.text()), "]"),
            );
        }
    }
    Some(())
}

/// `return xs` → `return xs[:k]` for a parameter that is never used, `xs[::-1]` or `list(xs)`.
fn reshape_result(list: Node, offers: &mut Offers) {
    for limit in list.visible() {
        if limit.origin == Origin::Parameter && limit.uses.is_empty() && limit.name != "self" {
            offers.slip(
                list,
                LIKELY,
                list.surrounded("", &format!("[:{}]", limit.name)),
            );
        }
    }
    let Some(variable) = list.variable() else {
        return;
    };
    offers.slip(list, UNLIKELY, list.surrounded("", "[::-1]"));
    let first_value = list.code.node(variable.declared).parent().child("right");
    let is_no_list =
        |value: Node| matches!(value.kind(), "tuple" | "set") || value.called() == "set";
    if first_value.is_some_and(is_no_list) {
        offers.slip(list, LIKELY, list.surrounded("list(", ")"));
    }
}
