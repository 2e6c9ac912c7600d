//! Taking one thing for what it leads to: a pointer for its value, an index for its element, an
//! element for its array, a string's identity for its text, and a second name for a copy.

use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Origin, Role, Type, insert, power, replace};

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Binary => compare_contents(node, offers),
        Role::Call if node.code.grammar.is_c_family() => fit_arguments(node, offers),
        Role::Index => index_for_element(node, offers),
        Role::Name => {
            element_for_index(node, offers);
            follow_pointer(node, offers);
            pass_by_reference(node, offers);
            copy_array(node, offers);
        }
        Role::Unary if node.operator() == "*" => mend_dereference(node, offers),
        _ => {}
    }
}

fn compare_contents(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node
        .sides()
        .filter(|_| matches!(node.operator(), "==" | "!="))
    else {
        return;
    };
    let is_equal = node.operator() == "==";
    let between = left.end()..right.start();
    let both = |test: fn(Type) -> bool| test(left.value_type()) && test(right.value_type());
    if [left, right]
        .iter()
        .any(|it| matches!(it.text(), "null" | "NULL" | "this"))
    {
        return;
    }
    if node.code.grammar == Grammar::Java && left.power() == power::WHOLE {
        let is_object = |it: Type| matches!(it.base, Base::Text | Base::Named(_)) && it.depth == 0;
        let is_call_of_get = left.called() == "get" && right.called() == "get";
        if is_object(left.value_type()) || is_object(right.value_type()) || is_call_of_get {
            let mut edits = vec![replace(between, ".equals("), insert(right.end(), ")")];
            edits.extend((!is_equal).then(|| insert(left.start(), "!")));
            offers.slip(node, 1, edits);
        }
    } else if node.code.grammar.is_c_family()
        && both(|it| it.base == Base::Character && it.depth == 1)
    {
        let end = format!("){}0", node.code.spaced(node.operator()));
        let edits = vec![
            insert(left.start(), "strcmp("),
            replace(between, ", "),
            insert(right.end(), end),
        ];
        offers.slip(node, 2, edits);
    }
}

fn fit_arguments(call: Node, offers: &mut Offers) {
    let function = call.member_name().and_then(Node::variable);
    let function = function.and_then(|it| call.code.node(it.declared).enclosing(Role::Function));
    let parameters = function.map(Node::parameters).unwrap_or_default();
    for (argument, parameter) in call.arguments().into_iter().zip(parameters) {
        let wanted = parameter.declared_name().unwrap_or(parameter).value_type();
        let given = argument.value_type();
        if wanted.base != given.base || wanted.depth == given.depth {
            continue;
        }
        let is_undone = argument.is(Role::Index) || argument.is(Role::Unary);
        if let Some(inner) = argument
            .first()
            .filter(|it| is_undone && it.value_type() == wanted)
        {
            offers.slip(argument, 1, inner.in_place_of(argument));
        }
        let mark = if wanted.depth > given.depth { "&" } else { "*" };
        offers.slip(argument, 2, argument.surrounded(mark, ""));
    }
}

fn index_for_element(element: Node, offers: &mut Offers) {
    let is_result =
        element.is_stored() || element.parent().is(Role::Return) || element.is_printed();
    if let Some(index) = element.subscript().filter(|it| it.is(Role::Name))
        && element.value_type().may_be_number()
        && is_result
    {
        offers.slip(element, 5, index.in_place_of(element));
    }
}

fn element_for_index(name: Node, offers: &mut Offers) {
    let Some(variable) = name.variable().filter(|it| it.value_type.is(Base::Whole)) else {
        return;
    };
    let is_place =
        name.is_subscript() || name.parent().is_arithmetic() && name.parent().is_subscript();
    if is_place || name.is_assigned() || name.is_declared_here() || name.is_in_loop_header() {
        return;
    }
    let uses = variable.uses.iter().map(|&id| name.code.node(id));
    let arrays = uses
        .filter(|it| it.is_subscript())
        .filter_map(|it| it.enclosing(Role::Index));
    let mut arrays: Vec<&str> = arrays
        .filter(|it| it.value_type().may_be_number())
        .filter_map(|it| it.first().filter(|it| it.is(Role::Name)))
        .map(Node::text)
        .collect();
    arrays.dedup();
    let visible = if arrays.is_empty() {
        Vec::new()
    } else {
        name.visible()
    };
    for array in arrays
        .into_iter()
        .filter(|it| visible.iter().any(|own| own.name == *it))
        .take(2)
    {
        offers.slip(name, 5, name.surrounded(&format!("{array}["), "]"));
    }
}

/// A pointer that is used as a number.
fn follow_pointer(name: Node, offers: &mut Offers) {
    let found = name.value_type();
    if found.depth != 1 || !name.code.grammar.is_c_family() || name.is_declared_here() {
        return;
    }
    let user = name.parent();
    let other = user.parts().into_iter().find(|it| *it != name);
    let is_with_number = other.is_some_and(|it| it.value_type().is_number());
    let is_parameter = name
        .variable()
        .is_some_and(|it| it.origin == Origin::Parameter);
    if is_with_number && (user.is_comparison() || user.operator() == "=" || name.is_stored()) {
        offers.slip(name, 2, name.surrounded("*", ""));
    } else if is_parameter && name.is_assigned() && user.parent().is(Role::Simple) {
        let edits = if user.is(Role::Step) {
            name.surrounded("(*", ")")
        } else {
            name.surrounded("*", "")
        };
        offers.slip(name, 4, edits);
    }
}

fn mend_dereference(node: Node, offers: &mut Offers) {
    let Some(inner) = node.last() else {
        return;
    };
    if let Some(pointer) = inner.first().filter(|_| inner.is(Role::Step)) {
        offers.slip(
            node,
            2,
            vec![insert(node.start(), "("), insert(pointer.end(), ")")],
        );
    } else if inner.is(Role::Name) && node.enclosing(Role::For).is_some() {
        // The first element, in a loop over all of them.
        for counter in node.visible().iter().filter(|it| it.is_counter).take(2) {
            offers.rewrite(node, 5, format!("{}[{}]", inner.text(), counter.name));
        }
    }
}

/// In Java, `old = cards` gives the same array a second name.
fn copy_array(name: Node, offers: &mut Offers) {
    if name.code.grammar == Grammar::Java && name.is_stored() && name.value_type().depth > 0 {
        offers.slip(name, 2, name.surrounded("", ".clone()"));
    }
}

/// A function of C++ that changes its own copy of an argument.
fn pass_by_reference(name: Node, offers: &mut Offers) {
    let Some(variable) = name.variable().filter(|_| name.is_declared_here()) else {
        return;
    };
    let is_changed = variable.uses.iter().any(|&id| {
        let used = name.code.node(id);
        used.is_assigned() || used.parent().is_assigned() || used.parent().is(Role::Access)
    });
    let is_copy = matches!(
        name.parent().kind(),
        "parameter_declaration" | "for_range_loop"
    );
    if name.code.grammar == Grammar::Cpp && is_copy && is_changed {
        offers.slip(name, 2, name.surrounded("&", ""));
    }
}
