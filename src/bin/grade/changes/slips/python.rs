//! The slips that only Python allows: in ranges, copies, conversions and calls that are not made.

use crate::changes::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{
    Base, Code, Edit, Node, Origin, Role, Tag, Type, Variable, insert, is_listed, power, replace,
};

/// Methods that are often named without being called.
const METHODS: &str = "lower upper title capitalize strip lstrip rstrip split splitlines sort \
    reverse pop copy clear isdigit isalpha isalnum isupper islower isspace keys values items read \
    readline readlines close";

/// Modules that are often used without being imported.
const MODULES: &str = "math sys random string collections itertools";

/// These give something that can be gone through, and is no list.
const LAZY: &str = "set reversed map filter keys values fromkeys";

const LIST: Type = Type {
    base: Base::Unknown,
    depth: 1,
};

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Call => {
            index_for_call(node, offers);
            mend_call(node, offers);
        }
        Role::Function => guard_against_empty(node, offers),
        // `text.lower` → `text.lower()`
        Role::Access | Role::Name if is_uncalled(node) => {
            offers.slip(node, CLASSIC, node.surrounded("", "()"))
        }
        Role::Name => import(node, offers),
        Role::Index => call_for_index(node, offers),
        Role::Binary if node.is_comparison() => {
            compare_parts(node, offers);
            drop_true(node, offers);
        }
        // `return` → `return 0`
        Role::Return if node.first().is_none() => {
            offers.slip(node, PLAUSIBLE, node.surrounded("", " 0"))
        }
        _ => {}
    }
    if node.is_gone_through() {
        mend_sequence(node, offers);
    } else if node.is_stored() {
        mend_stored_list(node, offers);
    }
    convert_to_text(node, offers);
    test_for_empty(node, offers);
}

/// `copy = xs` → `copy = xs[:]`, and `xs += x` → `xs += [x]`.
fn mend_stored_list(value: Node, offers: &mut Offers) {
    let assignment = value.parent();
    let may_be_list = value.value_type().fits(LIST) && !value.value_type().is(Base::Text);
    let is_to_a_list = assignment
        .first()
        .is_some_and(|target| target.value_type().depth > 0);
    match assignment.operator() {
        "=" if value.is(Role::Name) && may_be_list => {
            offers.slip(value, PLAUSIBLE, value.surrounded("", "[:]"))
        }
        "+=" if is_to_a_list => {
            offers.slip(value, LIKELY, value.surrounded("[", "]"));
            offers.slip(value, PLAUSIBLE, value.surrounded("(", ",)"));
        }
        _ => {}
    }
}

/// `"Total: " + n` → `"Total: " + str(n)`
fn convert_to_text(node: Node, offers: &mut Offers) {
    let (parent, found) = (node.parent(), node.value_type());
    if parent.operator() == "+" && parent.value_type().is(Base::Text) && !found.is(Base::Text) {
        let cost = if found.is_number() { CLASSIC } else { POSSIBLE };
        offers.slip(node, cost, node.surrounded("str(", ")"));
    }
}

/// `xs == []` → `not xs`, since an empty list is not equal to an empty tuple.
fn test_for_empty(test: Node, offers: &mut Offers) {
    if let Some((left, right)) = test.sides()
        && test.operator() == "=="
        && matches!(right.text(), "[]" | "()" | "None")
    {
        let edits = vec![
            insert(left.start(), "not "),
            replace(left.end()..right.end(), ""),
        ];
        offers.slip(test, LIKELY, edits);
    }
}

/// Whether it names a function or a method that takes nothing, and does not call it.
fn is_uncalled(node: Node) -> bool {
    let Some(name) = node.member_name().filter(|_| !node.is_selected()) else {
        return false;
    };
    let takes_nothing = match name.variable() {
        // A method takes `self`.
        Some(variable) => variable.origin == Origin::Function(usize::from(name.is_selected())),
        None if name.is_selected() => is_listed(METHODS, name.text()),
        None => name.text() == "input",
    };
    let is_handed_over = node.parent().has(Tag::NamedValue);
    let is_set = name.is_declared_here() || node.is_assigned();
    takes_nothing && node.field() != "function" && !is_handed_over && !is_set
}

/// `math.sqrt(x)` → `import math` at the top of the file.
fn import(name: Node, offers: &mut Offers) {
    let (code, module) = (name.code, name.text());
    if name.field() != "object" || name.variable().is_some() || !is_listed(MODULES, module) {
        return;
    }
    let imports_it =
        |node: Node| node.text() == module && node.statement().kind() == "import_statement";
    if let Some(first) = code
        .root()
        .first()
        .filter(|_| !code.nodes().any(imports_it))
    {
        offers.statement(
            CLASSIC,
            first.preceded_by_statement(&format!("import {module}")),
        );
    }
}

/// `x in items == True` → `x in items`. It is a chain, which asks whether `items == True`.
fn drop_true(test: Node, offers: &mut Offers) {
    let ([left, right, truth], [_, .., last]) = (&test.parts()[..], &test.marks()[..]) else {
        return;
    };
    if truth.is(Role::Truth) && last.text() == "==" {
        let mut edits = vec![replace(right.end()..truth.end(), "")];
        if !truth.is_always_true() {
            edits.push(insert(left.start(), "not "));
        }
        offers.slip(test, CLASSIC, edits);
    }
}

/// `items(0)` → `items[0]`
fn index_for_call(call: Node, offers: &mut Offers) {
    let called = call.first().and_then(Node::variable);
    if let Some(list) = call.last()
        && called.is_some_and(|variable| !variable.is_function())
        && call.arguments().len() == 1
    {
        offers.slip(call, CLASSIC, rebracketed(list, "[", "]"));
    }
}

/// `items.append[x]` → `items.append(x)`
fn call_for_index(element: Node, offers: &mut Offers) {
    let member = element.first().filter(|first| first.is(Role::Access));
    if member
        .and_then(Node::last)
        .is_some_and(|name| name.variable().is_none())
    {
        offers.slip(element, CLASSIC, rebracketed(element, "(", ")"));
    }
}

fn rebracketed(node: Node, opening: &str, closing: &str) -> Vec<Edit> {
    match node.marks()[..] {
        [first, .., last] => vec![first.becomes(opening), last.becomes(closing)],
        _ => Vec::new(),
    }
}

/// A call of one of the built-in functions.
fn mend_call(call: Node, offers: &mut Offers) {
    let mut add = |cost, edits| offers.slip(call, cost, edits);
    // `return set(xs)` → `return list(set(xs))`
    if call.parent().is(Role::Return) && is_listed(LAZY, call.called()) {
        add(LIKELY, call.surrounded("list(", ")"));
    }
    let one_more_argument = |text: &str| match call.text().ends_with(')') {
        true => vec![insert(call.end() - 1, text)],
        false => Vec::new(),
    };
    match (call.called(), &call.arguments()[..]) {
        // `range(xs)` → `range(len(xs))`
        ("range", [end]) if end.value_type().depth > 0 => add(CLASSIC, end.surrounded("len(", ")")),
        // `range(n)` → `range(1, n)` or `range(1, n + 1)`
        ("range", [end]) => {
            let from_one = end.surrounded("1, ", "");
            add(LIKELY, from_one.clone());
            add(LIKELY, [from_one, end.followed_by("+", "1")].concat());
        }
        // `range(n, 0)` → `range(n, 0, -1)`
        ("range", [_, end]) => add(UNLIKELY, end.surrounded("", ", -1")),
        // `input()` → `int(input())`
        ("input", _) if call.passed_to().is_none() && !call.parent().is(Role::Access) => {
            add(COMMON, call.surrounded("int(", ")"));
            add(LIKELY, call.surrounded("float(", ")"));
            add(UNLIKELY, call.surrounded("", ".strip()"));
            add(UNLIKELY, call.surrounded("", ".lower()"));
        }
        // `xs.sort()` → `xs.sort(reverse=True)`
        ("sort" | "sorted", arguments) if !call.text().contains("reverse") => {
            let comma = if arguments.is_empty() { "" } else { ", " };
            add(LIKELY, one_more_argument(&format!("{comma}reverse=True")));
        }
        // `xs.pop()` → `xs.pop(0)`
        ("pop", []) => add(PLAUSIBLE, one_more_argument("0")),
        // `sorted(xs)` → `xs`
        ("list" | "tuple" | "set" | "str" | "int" | "sorted" | "reversed" | "abs", [only])
            if !call.needs_parentheses(only.power()) =>
        {
            add(UNLIKELY, only.in_place_of(call));
        }
        _ => {}
    }
}

/// What a loop goes through: `for x in xs` → `reversed(xs)`, `range(len(xs))`, `enumerate(xs)` and
/// so on.
fn mend_sequence(sequence: Node, offers: &mut Offers) {
    let repeat = sequence.parent();
    let mut wrap =
        |cost, before, after| offers.slip(sequence, cost, sequence.surrounded(before, after));
    // Taking an element out moves those after it, which going backwards has already passed.
    let removes =
        |node: Node| matches!(node.called(), "pop" | "remove") || node.kind() == "delete_statement";
    let is_shrinking = repeat.descendants().any(removes);
    wrap(
        if is_shrinking { LIKELY } else { UNLIKELY },
        "reversed(",
        ")",
    );
    let is_view = matches!(sequence.called(), "keys" | "items");
    if is_shrinking && (is_view || sequence.is(Role::Name)) {
        wrap(PLAUSIBLE, "list(", ")");
    }
    if sequence.called() == "len" || sequence.value_type().is_number() {
        wrap(CLASSIC, "range(", ")");
    } else if let Some(variable) = sequence.variable() {
        let counter = repeat.first().and_then(Node::variable);
        let is_index =
            counter.is_some_and(|counter| counter.uses_in(repeat.code).any(Node::is_subscript));
        wrap(if is_index { COMMON } else { UNLIKELY }, "range(len(", "))");
        if repeat.body().is_some_and(|body| body.mentions(variable)) {
            wrap(LIKELY, "", "[:]");
        }
        if repeat
            .first()
            .is_some_and(|pattern| pattern.parts().len() == 2)
        {
            wrap(LIKELY, "enumerate(", ")");
            wrap(LIKELY, "", ".items()");
        }
    } else if let [length] = sequence.arguments()[..]
        && let [list] = length.arguments()[..]
        && (sequence.called(), length.called()) == ("range", "len")
    {
        offers.slip(sequence, POSSIBLE, list.in_place_of(sequence));
    }
}

/// `def f(xs): …` → `def f(xs): if not xs: return 0; …`
fn guard_against_empty(function: Node, offers: &mut Offers) {
    let is_comment = |statement: &Node| statement.first().is_some_and(|value| value.is(Role::Text));
    let Some(first) = function
        .inner_statements()
        .into_iter()
        .find(|statement| !is_comment(statement))
    else {
        return;
    };
    let step = first.parent().step();
    let returns_list = |node: Node| {
        node.is(Role::Return)
            && node
                .first()
                .is_some_and(|value| value.value_type().depth > 0)
    };
    let results: &[(&str, u8)] = if function.descendants().any(returns_list) {
        &[("[]", PLAUSIBLE)]
    } else {
        &[("0", PLAUSIBLE), ("None", UNLIKELY), ("False", RARE)]
    };
    let mut guard = |cost, test: &str, result: &str| {
        let guard = format!("if {test}:\n{step}return {result}");
        offers.statement(cost, first.preceded_by_statement(&guard));
    };
    for parameter in function.variables() {
        let name = &parameter.name;
        if parameter.origin != Origin::Parameter {
            continue;
        }
        if parameter.value_type.depth > 0 {
            for &(result, cost) in results {
                guard(cost, &format!("not {name}"), result);
            }
        } else if is_awaited(function.code, parameter) {
            guard(
                POSSIBLE,
                &format!("{name}{}0", function.code.spaced("==")),
                results[0].0,
            );
        }
    }
}

/// Whether a count has to reach it exactly, which a count that starts at one never does for zero.
fn is_awaited(code: &Code, limit: &Variable) -> bool {
    let is_count = |side: &Node| side.value_type().is(Base::Whole) && !side.is(Role::Number);
    let mut users = limit.uses_in(code).map(Node::user);
    users.any(|test| test.operator() == "==" && test.parts().iter().any(is_count))
}

/// `a < b` → `a[1] < b[1]`, or the other way round.
fn compare_parts(test: Node, offers: &mut Offers) {
    let Some((left, right)) = test.sides() else {
        return;
    };
    let is_part = |side: Node<'_>| side.subscript().is_some_and(|index| index.is(Role::Number));
    let may_be_record =
        |side: Node<'_>| side.value_type() == Type::UNKNOWN && side.power() == power::WHOLE;
    if let Some((one, other)) = left.first().zip(right.first())
        && is_part(left)
        && is_part(right)
    {
        offers.token(
            PLAUSIBLE,
            [one.in_place_of(left), other.in_place_of(right)].concat(),
        );
    } else if may_be_record(left) && may_be_record(right) {
        for part in ["[0]", "[1]"] {
            offers.token(
                RARE,
                vec![insert(left.end(), part), insert(right.end(), part)],
            );
        }
    }
}
