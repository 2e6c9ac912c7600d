//! Taking one thing for what it leads to: a pointer for its value, an index for its element, an
//! element for its array, a string's identity for its text, and a second name for a copy.

use crate::changes::cost::{CLASSIC, COMMON, PLAUSIBLE, POSSIBLE};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Origin, Role, Type, insert, power, replace};

/// How many arrays are tried around one index, and how many counters in one array.
const MOST_GUESSES: usize = 2;

pub fn offer(node: Node, offers: &mut Offers) {
    let grammar = node.code.grammar;
    match node.role() {
        Role::Binary if matches!(node.operator(), "==" | "!=") => compare_contents(node, offers),
        Role::Call if grammar.is_c_family() => fit_arguments(node, offers),
        Role::Index => index_for_element(node, offers),
        Role::Name => {
            element_for_index(node, offers);
            if grammar.is_c_family() {
                follow_pointer(node, offers);
            }
            match grammar {
                Grammar::Cpp => pass_by_reference(node, offers),
                Grammar::Java => copy_array(node, offers),
                _ => {}
            }
        }
        Role::Unary if node.operator() == "*" => mend_dereference(node, offers),
        _ => {}
    }
}

/// `a == b` → `a.equals(b)` in Java, and → `strcmp(a, b) == 0` in C.
fn compare_contents(test: Node, offers: &mut Offers) {
    let Some((left, right)) = test.sides() else {
        return;
    };
    let (sides, grammar) = ([left, right], test.code.grammar);
    if sides
        .iter()
        .any(|side| matches!(side.text(), "null" | "NULL" | "this"))
    {
        return;
    }
    let types = sides.map(Node::value_type);
    let is_object =
        |found: &Type| matches!(found.base, Base::Text | Base::Named(_)) && found.depth == 0;
    let may_be_objects =
        types.iter().any(is_object) || sides.iter().all(|side| side.called() == "get");
    let are_c_strings = types
        .iter()
        .all(|found| found.base == Base::Character && found.depth == 1);
    let between = left.end()..right.start();
    if grammar == Grammar::Java && left.power() == power::WHOLE && may_be_objects {
        let mut edits = vec![replace(between, ".equals("), insert(right.end(), ")")];
        if test.operator() == "!=" {
            edits.push(insert(left.start(), "!"));
        }
        offers.slip(test, CLASSIC, edits);
    } else if grammar.is_c_family() && are_c_strings {
        let edits = vec![
            insert(left.start(), "strcmp("),
            replace(between, ", "),
            insert(
                right.end(),
                format!("){}0", test.code.spaced(test.operator())),
            ),
        ];
        offers.slip(test, COMMON, edits);
    }
}

/// `swap(a, b)` → `swap(&a, b)`, and `sum(a[n])` → `sum(a)`, where the parameters ask for that.
fn fit_arguments(call: Node, offers: &mut Offers) {
    let parameters = call.callee().map(Node::parameters).unwrap_or_default();
    for (argument, parameter) in call.arguments().into_iter().zip(parameters) {
        let wanted = parameter.declared_name().unwrap_or(parameter).value_type();
        let given = argument.value_type();
        if wanted.base != given.base || wanted.depth == given.depth {
            continue;
        }
        if matches!(argument.role(), Role::Index | Role::Unary)
            && let Some(inner) = argument
                .first()
                .filter(|inner| inner.value_type() == wanted)
        {
            offers.slip(argument, CLASSIC, inner.in_place_of(argument));
        }
        let mark = if wanted.depth > given.depth { "&" } else { "*" };
        offers.slip(argument, COMMON, argument.surrounded(mark, ""));
    }
}

/// `return a[i]` → `return i`
fn index_for_element(element: Node, offers: &mut Offers) {
    let is_result =
        element.is_stored() || element.parent().is(Role::Return) || element.is_printed();
    if let Some(index) = element.subscript().filter(|index| index.is(Role::Name))
        && element.value_type().may_be_number()
        && is_result
    {
        offers.slip(element, POSSIBLE, index.in_place_of(element));
    }
}

/// `sum += i` → `sum += a[i]`, where `i` is an index of `a` elsewhere.
fn element_for_index(name: Node, offers: &mut Offers) {
    let Some(index) = name
        .variable()
        .filter(|variable| variable.value_type.is(Base::Whole))
    else {
        return;
    };
    let is_in_index =
        name.is_subscript() || (name.parent().is_arithmetic() && name.parent().is_subscript());
    if is_in_index || name.is_assigned() || name.is_declared_here() || name.is_in_loop_header() {
        return;
    }
    let mut arrays = Vec::new();
    for used in index.uses_in(name.code).filter(|used| used.is_subscript()) {
        if let Some(element) = used.enclosing(Role::Index)
            && element.value_type().may_be_number()
            && let Some(array) = element.first().filter(|array| array.is(Role::Name))
        {
            arrays.push(array.text());
        }
    }
    arrays.dedup();
    let is_visible = |array: &&str| {
        name.visible()
            .iter()
            .any(|variable| variable.name == *array)
    };
    for array in arrays.into_iter().filter(is_visible).take(MOST_GUESSES) {
        offers.slip(name, POSSIBLE, name.surrounded(&format!("{array}["), "]"));
    }
}

/// A pointer that is used as a number: `p = 0` → `*p = 0`, and `p++` → `(*p)++`.
fn follow_pointer(name: Node, offers: &mut Offers) {
    if name.value_type().depth != 1 || name.is_declared_here() {
        return;
    }
    let user = name.parent();
    let other = user.parts().into_iter().find(|part| *part != name);
    let is_with_number = other.is_some_and(|other| other.value_type().is_number());
    let is_parameter = name
        .variable()
        .is_some_and(|variable| variable.origin == Origin::Parameter);
    if is_with_number && (user.is_comparison() || user.operator() == "=" || name.is_stored()) {
        offers.slip(name, COMMON, name.surrounded("*", ""));
    } else if is_parameter && name.is_assigned() && user.parent().is(Role::Simple) {
        let (before, after) = if user.is(Role::Step) {
            ("(*", ")")
        } else {
            ("*", "")
        };
        offers.slip(name, PLAUSIBLE, name.surrounded(before, after));
    }
}

/// `*p++` → `(*p)++`, and in a loop over all the elements, `*a` → `a[i]`.
fn mend_dereference(node: Node, offers: &mut Offers) {
    let Some(inner) = node.last() else {
        return;
    };
    if let Some(pointer) = inner.first().filter(|_| inner.is(Role::Step)) {
        offers.slip(
            node,
            COMMON,
            vec![insert(node.start(), "("), insert(pointer.end(), ")")],
        );
    } else if inner.is(Role::Name) && node.enclosing(Role::For).is_some() {
        let counters = node
            .visible()
            .into_iter()
            .filter(|variable| variable.is_counter);
        for counter in counters.take(MOST_GUESSES) {
            offers.rewrite(
                node,
                POSSIBLE,
                format!("{}[{}]", inner.text(), counter.name),
            );
        }
    }
}

/// In Java, `old = cards` → `old = cards.clone()`
fn copy_array(name: Node, offers: &mut Offers) {
    if name.is_stored() && name.value_type().depth > 0 {
        offers.slip(name, COMMON, name.surrounded("", ".clone()"));
    }
}

/// In C++, `void grow(int n)` → `void grow(int &n)`, where it changes its own copy.
fn pass_by_reference(name: Node, offers: &mut Offers) {
    let Some(variable) = name.variable().filter(|_| name.is_declared_here()) else {
        return;
    };
    let may_change = |used: Node| {
        used.is_assigned() || used.parent().is_assigned() || used.parent().is(Role::Access)
    };
    let is_copy = matches!(
        name.parent().kind(),
        "parameter_declaration" | "for_range_loop"
    );
    if is_copy && variable.uses_in(name.code).any(may_change) {
        offers.slip(name, COMMON, name.surrounded("&", ""));
    }
}
