//! Python's lists: an element taken for a list or for its position, and the wrong slice.

use crate::changes::offers::Offers;
use crate::syntax::{Node, Origin, Role, insert, power};

/// Methods that are often written as if they were functions.
const METHODS: [&str; 5] = ["index", "count", "append", "remove", "pop"];

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Index => mend_slice(node, offers),
        Role::Call => mend_call(node, offers),
        Role::Name => {
            position_for_element(node, offers);
        }
        _ => {}
    }
    if node.parent().is(Role::Return) && is_list(node) && node.power() == power::WHOLE {
        mend_result(node, offers);
    }
    if lacks_brackets(node) {
        offers.slip(node, 3, node.surrounded("[", "]"));
    }
}

fn is_list(node: Node) -> bool {
    node.value_type().depth > 0
}

/// Whether it is one element that is added to a list, or that starts one.
fn lacks_brackets(node: Node) -> bool {
    let Some((left, right)) = node.parent().sides().filter(|_| !is_list(node)) else {
        return false;
    };
    match node.parent().operator() {
        "+" => is_list(left) || is_list(right),
        "=" if node == right && node.is(Role::Index) && left.is_declared_here() => {
            let mut uses = left.variable().into_iter().flat_map(|it| &it.uses);
            uses.any(|&id| node.code.node(id).parent().parent().called() == "append")
        }
        _ => false,
    }
}

/// The wrong end of a list, or one element for all that come before it.
fn mend_slice(index: Node, offers: &mut Offers) {
    let Some(slice) = index.subscript() else {
        return;
    };
    if slice.kind() != "slice" {
        let is_searched = matches!(index.parent().operator(), "in" | "not in")
            && index.parent().last() == Some(index);
        let is_result = index.parent().is(Role::Return) && !slice.is(Role::Number);
        if is_searched || is_result {
            offers.slip(index, 5, slice.surrounded(":", ""));
        }
        return;
    }
    let ([bound], [colon]) = (&slice.parts()[..], &slice.marks()[..]) else {
        return;
    };
    let text = bound.text();
    if bound.id < colon.id {
        offers.rewrite(slice, 4, format!(":{text}"));
    } else {
        offers.rewrite(slice, 4, format!("{text}:"));
        if bound.is(Role::Name) {
            offers.rewrite(slice, 6, format!("-{text}:"));
        }
    }
    if let Some(list) = index.first().filter(|_| !index.is_assigned()) {
        offers.slip(index, 6, list.in_place_of(index));
    }
}

fn mend_call(call: Node, offers: &mut Offers) {
    let Some(name) = call.member_name().filter(|it| it.variable().is_none()) else {
        return;
    };
    match (name.text(), &call.arguments()[..]) {
        // One takes a position, and the other a value.
        ("pop", [_]) if name.is_selected() && call.parent().is(Role::Simple) => {
            offers.rewrite(name, 3, "remove");
        }
        ("remove", [_]) if name.is_selected() => offers.rewrite(name, 3, "pop"),
        // A set forgets the order of its elements.
        ("set", [_]) if call.passed_to().is_some_and(|it| it.called() == "list") => {
            offers.rewrite(name, 4, "dict.fromkeys");
        }
        ("len", [inner]) if inner.called() == "range" => {
            if let Some(other) = inner.member_name() {
                offers.slip(call, 1, name.swapped_with(other));
            }
        }
        (method, [_]) if METHODS.contains(&method) && !name.is_selected() => {
            let mut lists = call.visible();
            lists.retain(|it| it.value_type.depth > 0 && !it.is_function());
            for list in lists.iter().take(3) {
                offers.slip(name, 2, name.surrounded(&format!("{}.", list.name), ""));
            }
        }
        _ => {}
    }
}

/// A loop's element where its position was meant, or the other way round.
fn position_for_element(name: Node, offers: &mut Offers) -> Option<()> {
    let variable = name.variable()?;
    let sets =
        |it: &Node| it.is(Role::ForEach) && it.first().and_then(Node::variable) == Some(variable);
    let header = name.ancestors().find(sets)?;
    let sequence = header.child("right").filter(|_| name.parent() != header)?;
    if sequence.is(Role::Name) {
        let is_result =
            name.parent().is(Role::Return) && header.parent().parent().is(Role::Function);
        if is_result || name.is_subscript() {
            let opening = format!("{}.index(", sequence.text());
            offers.slip(name, 5, name.surrounded(&opening, ")"));
        }
    } else if sequence.called() == "range" {
        let length = sequence.descendants().find(|it| it.called() == "len")?;
        let list = length.arguments().pop()?;
        let is_added = name.passed_to().is_some_and(|it| it.called() == "append");
        let is_summed = name.is_stored() && name.parent().operator() == "+=";
        if is_added || is_summed || name.parent().is_comparison() {
            offers.slip(name, 4, name.surrounded(&format!("{}[", list.text()), "]"));
        }
    }
    Some(())
}

/// A list that is returned too long, backwards, or as a tuple.
fn mend_result(list: Node, offers: &mut Offers) {
    let code = list.code;
    for limit in list.visible() {
        if limit.origin == Origin::Parameter && limit.uses.is_empty() && limit.name != "self" {
            let slice = format!("[:{}]", limit.name);
            offers.slip(list, 3, vec![insert(list.end(), slice)]);
        }
    }
    let Some(variable) = list.variable() else {
        return;
    };
    offers.slip(list, 6, list.surrounded("", "[::-1]"));
    let start = code.node(variable.declared).parent().child("right");
    if start.is_some_and(|it| matches!(it.kind(), "tuple" | "set") || it.called() == "set") {
        offers.slip(list, 3, list.surrounded("list(", ")"));
    }
}
