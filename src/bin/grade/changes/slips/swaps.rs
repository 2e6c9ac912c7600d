//! Two things that have changed places.

use crate::changes::cost::{CLASSIC, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::syntax::{Grammar, Node, Origin, Role, Tag, neighbour, power};

/// Of a list, only this many items are moved, and each by only so many places.
const MOST_ITEMS: usize = 8;
const MOST_PLACES: usize = 3;
/// Of a statement, only this many variables are exchanged, and each with only so many later ones.
const MOST_VARIABLES: usize = 5;
const MOST_PARTNERS: usize = 4;

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Binary | Role::Assignment => swap_sides(node, offers),
        Role::Arguments | Role::Parameters => swap_in_list(node, offers),
        Role::Index => swap_indexes(node, offers),
        Role::Choice => swap_choices(node, offers),
        _ if node.has(Tag::Tuple) => swap_in_list(node, offers),
        _ => {}
    }
    if node.is_statement() {
        exchange_variables(node, offers);
        keep_overwritten(node, offers);
    }
}

/// A swap that loses a value: `a = b; b = a;` → `int kept = a; a = b; b = kept;`
fn keep_overwritten(statement: Node, offers: &mut Offers) -> Option<()> {
    let (one, other) = sides_of_assignment(statement)?;
    let (target, value) = sides_of_assignment(neighbour(statement, 1)?)?;
    if !one.reads_as(value) || !other.reads_as(target) {
        return None;
    }
    let code = statement.code;
    let declaring = match code.grammar {
        Grammar::Python => "",
        Grammar::Rust => "let",
        _ => one.variables().first()?.written_type_in(code),
    };
    let kept = format!("{} kept", declaring.trim_end_matches(['[', ']']));
    let keeping = code.assignment(kept.trim_start(), "=", one.text());
    let mut edits = statement.preceded_by_statement(&keeping);
    edits.push(value.becomes("kept"));
    offers.statement(CLASSIC, edits);
    Some(())
}

fn sides_of_assignment(statement: Node) -> Option<(Node, Node)> {
    let assignment = statement.first().filter(|_| statement.is(Role::Simple))?;
    assignment.sides().filter(|_| assignment.operator() == "=")
}

/// Whether it can be given a value.
fn is_place(side: Node) -> bool {
    match side.role() {
        Role::Name => side
            .variable()
            .is_some_and(|variable| !variable.is_constant),
        Role::Index | Role::Access => true,
        Role::Unary => side.operator() == "*",
        _ => false,
    }
}

/// `a = b` → `b = a`, and `a - b` → `b - a`.
fn swap_sides(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node.sides() else {
        return;
    };
    let cost = match node.operator() {
        "=" if is_place(right) && !left.is_declared_here() => LIKELY,
        "-" | "/" | "//" | "%" | "**" if !right.is(Role::Number) => PLAUSIBLE,
        // Strings and lists are joined in order.
        "+" if !node.value_type().may_be_number() && node.code.grammar != Grammar::C => PLAUSIBLE,
        // `a[i] > 0 && i < n` looks at the element before it knows that there is one.
        _ if node.is_logic() && left.descendants().any(|inner| inner.is(Role::Index)) => POSSIBLE,
        _ => return,
    };
    let holds_together = left.power() > node.power() || node.power() == power::LOOSEST;
    let are_numbers = left.value_type().is_number() && right.value_type().is_number();
    let types_allow =
        are_numbers || node.operator() == "+" || left.value_type().fits(right.value_type());
    if holds_together && types_allow {
        offers.token(cost, left.swapped_with(right));
    }
}

/// `f(row, column)` → `f(column, row)`, and `f(a, b, c)` → `f(b, c, a)`.
fn swap_in_list(list: Node, offers: &mut Offers) {
    let items = list.parts();
    let has_format = list.parent().called().ends_with('f');
    let type_of = |item: Node| match list.role() {
        Role::Parameters => item.declared_name().unwrap_or(item).value_type(),
        _ => item.value_type(),
    };
    let is_movable = |item: Node| {
        !(has_format && item.is(Role::Text)) && item.text() != "self" && !item.has(Tag::NamedValue)
    };
    for (index, &first) in items.iter().enumerate().take(MOST_ITEMS) {
        for (gap, &second) in items[index + 1..].iter().enumerate().take(MOST_PLACES) {
            if is_movable(first) && is_movable(second) && type_of(first).fits(type_of(second)) {
                offers.token(
                    if gap == 0 { LIKELY } else { POSSIBLE },
                    first.swapped_with(second),
                );
            }
        }
        let [_, second, third, ..] = items[index..] else {
            continue;
        };
        let three = [first, second, third];
        if !has_format
            && three
                .iter()
                .all(|&item| is_movable(item) && type_of(item) == type_of(first))
        {
            for order in [[second, third, first], [third, first, second]] {
                let edits = three
                    .iter()
                    .zip(order)
                    .map(|(old, new)| old.becomes(new.text()));
                offers.token(UNLIKELY, edits.collect());
            }
        }
    }
}

/// `grid[x][y]` → `grid[y][x]`
fn swap_indexes(element: Node, offers: &mut Offers) {
    let row = element.first().and_then(Node::subscript);
    if let Some((row, column)) = row.zip(element.subscript()) {
        offers.slip(element, LIKELY, row.swapped_with(column));
    }
}

/// `c ? a : b` → `c ? b : a`, and `a if c else b` → `b if c else a`.
fn swap_choices(choice: Node, offers: &mut Offers) {
    if let [first, second, otherwise] = choice.parts()[..] {
        let chosen = if choice.code.is_python() {
            first
        } else {
            second
        };
        offers.token(PLAUSIBLE, chosen.swapped_with(otherwise));
    }
}

/// Two variables that have each other's places throughout: `a[i] = a[j] + j;` → `a[j] = a[i] + i;`
fn exchange_variables(statement: Node, offers: &mut Offers) {
    let within = match (statement.role(), statement.first()) {
        (Role::Simple | Role::Return, _) => statement,
        (Role::If, Some(condition)) => condition,
        _ => return,
    };
    let variables = within.variables();
    for (index, first) in variables.iter().enumerate().take(MOST_VARIABLES) {
        for second in variables[index + 1..].iter().take(MOST_PARTNERS) {
            let are_fields_alike =
                (first.origin == Origin::Field) == (second.origin == Origin::Field);
            if first.value_type != second.value_type
                || !first.can_replace(second)
                || !are_fields_alike
            {
                continue;
            }
            let mut edits = Vec::new();
            for name in within.descendants() {
                if name.variable() == Some(first) {
                    edits.push(name.becomes(&second.name));
                } else if name.variable() == Some(second) {
                    edits.push(name.becomes(&first.name));
                }
            }
            offers.token(RARE, edits);
        }
    }
}
