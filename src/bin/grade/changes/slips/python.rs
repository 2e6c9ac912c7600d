//! The slips that only Python allows: in ranges, copies, conversions and calls that are not made.

use crate::changes::offers::Offers;
use crate::syntax::{Base, Node, Origin, Role, Type, Variable, insert, power, replace};

/// Methods that are often named without being called.
const METHODS: &str = "lower upper title capitalize strip lstrip rstrip split splitlines sort \
    reverse pop copy clear isdigit isalpha isalnum isupper islower isspace keys values items read \
    readline readlines close";

/// Modules that are often used without being imported.
const MODULES: [&str; 6] = [
    "math",
    "sys",
    "random",
    "string",
    "collections",
    "itertools",
];

const LIST: Type = Type {
    base: Base::Unknown,
    depth: 1,
};

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Call => mend_call(node, offers),
        Role::Function => guard_against_empty(node, offers),
        Role::Access | Role::Name if is_uncalled(node) => {
            offers.slip(node, 1, node.surrounded("", "()"));
        }
        Role::Name => import(node, offers),
        Role::Index
            if node.first().is_some_and(|it| {
                it.is(Role::Access) && it.last().is_some_and(|it| it.variable().is_none())
            }) =>
        {
            rebracket(node, node, ["(", ")"], offers);
        }
        Role::Binary if node.is_comparison() => {
            compare_parts(node, offers);
            drop_true(node, offers);
        }
        Role::Return if node.first().is_none() => {
            offers.slip(node, 4, node.surrounded("", " 0"));
        }
        _ => {}
    }
    let parent = node.parent();
    if node.field() == "right" && (parent.is(Role::ForEach) || parent.kind() == "for_in_clause") {
        mend_sequence(node, offers);
    } else if node.is_stored()
        && node.is(Role::Name)
        && parent.operator() == "="
        && node.value_type().fits(LIST)
        && !node.value_type().is(Base::Text)
    {
        offers.slip(node, 4, node.surrounded("", "[:]"));
    } else if node.is_stored()
        && parent.first().is_some_and(|it| it.value_type().depth > 0)
        && parent.operator() == "+="
    {
        offers.slip(node, 3, node.surrounded("[", "]"));
        offers.slip(node, 4, node.surrounded("(", ",)"));
    }
    let is_joined = parent.operator() == "+" && parent.value_type().is(Base::Text);
    if is_joined && !node.value_type().is(Base::Text) {
        let cost = if node.value_type().is_number() { 1 } else { 5 };
        offers.slip(node, cost, node.surrounded("str(", ")"));
    }
    // An empty list is not equal to an empty tuple.
    if let Some((left, right)) = node.sides()
        && node.operator() == "=="
        && matches!(right.text(), "[]" | "()" | "None")
    {
        let edits = vec![
            insert(left.start(), "not "),
            replace(left.end()..right.end(), ""),
        ];
        offers.slip(node, 3, edits);
    }
}

/// Whether it names a function or a method that takes nothing, and does not call it.
fn is_uncalled(node: Node) -> bool {
    let Some(name) = node.member_name().filter(|_| !node.is_selected()) else {
        return false;
    };
    let takes_nothing = match name.variable() {
        Some(it) => it.origin == Origin::Function(usize::from(name.is_selected())),
        None if name.is_selected() => METHODS.split(' ').any(|it| it == name.text()),
        None => name.text() == "input",
    };
    let is_handed_over = node.parent().kind() == "keyword_argument";
    let is_named = name.is_declared_here() || node.is_assigned();
    takes_nothing && node.field() != "function" && !is_handed_over && !is_named
}

fn import(name: Node, offers: &mut Offers) {
    let code = name.code;
    if name.field() != "object" || name.variable().is_some() || !MODULES.contains(&name.text()) {
        return;
    }
    let imports =
        |it: Node| it.text() == name.text() && it.statement().kind() == "import_statement";
    if let Some(first) = code.node(0).first().filter(|_| !code.nodes().any(imports)) {
        let statement = format!("import {}", name.text());
        offers.statement(1, first.preceded_by_statement(&statement));
    }
}

/// `x in items == True` is a chain, which asks whether `items == True`.
fn drop_true(test: Node, offers: &mut Offers) {
    let ([left, right, truth], [_, .., last]) = (&test.parts()[..], &test.marks()[..]) else {
        return;
    };
    if truth.is(Role::Truth) && last.text() == "==" {
        let mut edits = vec![replace(right.end()..truth.end(), "")];
        edits.extend((!truth.is_always_true()).then(|| insert(left.start(), "not ")));
        offers.slip(test, 1, edits);
    }
}

fn mend_call(call: Node, offers: &mut Offers) {
    let arguments = call.arguments();
    if let (Some(function), Some(list)) = (call.first(), call.last())
        && function.variable().is_some_and(|it| !it.is_function())
        && arguments.len() == 1
    {
        rebracket(call, list, ["[", "]"], offers);
    }
    if call.parent().is(Role::Return)
        && matches!(
            call.called(),
            "set" | "reversed" | "map" | "filter" | "keys" | "values" | "fromkeys"
        )
    {
        offers.slip(call, 3, call.surrounded("list(", ")"));
    }
    match (call.called(), &arguments[..]) {
        ("range", [end]) if end.value_type().depth > 0 => {
            offers.slip(call, 1, end.surrounded("len(", ")"));
        }
        ("range", [end]) => {
            let from_one = insert(end.start(), "1, ");
            offers.slip(call, 3, vec![from_one.clone()]);
            offers.slip(
                call,
                3,
                [vec![from_one], end.followed_by("+", "1")].concat(),
            );
        }
        ("range", [_, end]) => offers.slip(call, 6, end.surrounded("", ", -1")),
        ("input", _) if call.passed_to().is_none() && !call.parent().is(Role::Access) => {
            offers.slip(call, 2, call.surrounded("int(", ")"));
            offers.slip(call, 3, call.surrounded("float(", ")"));
            offers.slip(call, 6, call.surrounded("", ".strip()"));
            offers.slip(call, 6, call.surrounded("", ".lower()"));
        }
        ("sort" | "sorted", _)
            if !call.text().contains("reverse") && call.text().ends_with(')') =>
        {
            let comma = if arguments.is_empty() { "" } else { ", " };
            offers.slip(
                call,
                3,
                vec![insert(call.end() - 1, format!("{comma}reverse=True"))],
            );
        }
        ("pop", []) if call.text().ends_with(')') => {
            offers.slip(call, 4, vec![insert(call.end() - 1, "0")]);
        }
        ("list" | "tuple" | "set" | "str" | "int" | "sorted" | "reversed" | "abs", [only])
            if !call.needs_parentheses(only.power()) =>
        {
            offers.slip(call, 6, only.in_place_of(call));
        }
        _ => {}
    }
}

/// What a loop goes through.
fn mend_sequence(sequence: Node, offers: &mut Offers) {
    let header = sequence.parent();
    // Taking an element out moves those after it, which going backwards has already passed.
    let removes =
        |it: Node| matches!(it.called(), "pop" | "remove") || it.kind() == "delete_statement";
    let is_shrinking = header.descendants().any(removes);
    let cost = if is_shrinking { 3 } else { 6 };
    offers.slip(sequence, cost, sequence.surrounded("reversed(", ")"));
    let is_view = matches!(sequence.called(), "keys" | "items");
    if is_shrinking && (is_view || sequence.is(Role::Name)) {
        offers.slip(sequence, 4, sequence.surrounded("list(", ")"));
    }
    if sequence.called() == "len" || sequence.value_type().is_number() {
        offers.slip(sequence, 1, sequence.surrounded("range(", ")"));
    } else if let Some(variable) = sequence.variable() {
        let counter = header.first().and_then(Node::variable);
        let mut uses = counter.iter().flat_map(|it| &it.uses);
        let is_index = uses.any(|&id| sequence.code.node(id).is_subscript());
        offers.slip(
            sequence,
            if is_index { 2 } else { 6 },
            sequence.surrounded("range(len(", "))"),
        );
        if header.body().is_some_and(|body| body.mentions(variable)) {
            offers.slip(sequence, 3, sequence.surrounded("", "[:]"));
        }
        if header.first().is_some_and(|it| it.parts().len() == 2) {
            offers.slip(sequence, 3, sequence.surrounded("enumerate(", ")"));
            offers.slip(sequence, 3, sequence.surrounded("", ".items()"));
        }
    } else if let [length] = sequence.arguments()[..]
        && let [inner] = length.arguments()[..]
        && (sequence.called(), length.called()) == ("range", "len")
    {
        offers.slip(sequence, 5, inner.in_place_of(sequence));
    }
}

fn guard_against_empty(function: Node, offers: &mut Offers) {
    let statements = function.body().map(Node::statements).unwrap_or_default();
    let is_comment = |it: &&Node| it.first().is_some_and(|it| it.is(Role::Text));
    let Some(first) = statements.iter().find(|it| !is_comment(it)) else {
        return;
    };
    let step = first.parent().step();
    let is_list =
        |it: Node| it.is(Role::Return) && it.first().is_some_and(|it| it.value_type().depth > 0);
    let results: &[&str] = if function.descendants().any(is_list) {
        &["[]"]
    } else {
        &["0", "None", "False"]
    };
    for parameter in function.variables() {
        if parameter.origin == Origin::Parameter && parameter.value_type.depth > 0 {
            for (result, cost) in results.iter().zip([4, 6, 7]) {
                let guard = format!("if not {}:\n{step}return {result}", parameter.name);
                offers.statement(cost, first.preceded_by_statement(&guard));
            }
        } else if parameter.origin == Origin::Parameter && is_awaited(function, parameter) {
            let (name, equals) = (&parameter.name, function.code.spaced("=="));
            let guard = format!("if {name}{equals}0:\n{step}return {}", results[0]);
            offers.statement(5, first.preceded_by_statement(&guard));
        }
    }
}

/// Whether a count has to reach it exactly, which a count that starts at one never does for zero.
fn is_awaited(function: Node, limit: &Variable) -> bool {
    limit.uses.iter().any(|&id| {
        let test = function.code.node(id).user();
        let is_count = |it: &Node| it.value_type().is(Base::Whole) && !it.is(Role::Number);
        test.operator() == "==" && test.parts().iter().any(is_count)
    })
}

/// `items.append[x]` and `items(0)`.
fn rebracket(place: Node, bracketed: Node, [opening, closing]: [&str; 2], offers: &mut Offers) {
    if let [first, .., last] = bracketed.marks()[..] {
        offers.slip(
            place,
            1,
            vec![first.becomes(opening), last.becomes(closing)],
        );
    }
}

/// Records that are compared whole where one part was meant, or the other way round.
fn compare_parts(test: Node, offers: &mut Offers) {
    let Some((left, right)) = test.sides() else {
        return;
    };
    let is_part = |side: Node<'_>| side.subscript().is_some_and(|it| it.is(Role::Number));
    if let Some((first, second)) = left
        .first()
        .zip(right.first())
        .filter(|_| is_part(left) && is_part(right))
    {
        offers.token(
            4,
            [first.in_place_of(left), second.in_place_of(right)].concat(),
        );
    } else if [left, right]
        .iter()
        .all(|it| it.value_type() == Type::UNKNOWN && it.power() == power::WHOLE)
    {
        for part in ["[0]", "[1]"] {
            offers.token(7, vec![insert(left.end(), part), insert(right.end(), part)]);
        }
    }
}
