//! Operands that are grouped wrongly, have the wrong type, or should not be there.

use crate::changes::ChangeKind;
use crate::changes::cost::{COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY, doubt_if};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Edit, Node, Role, insert, power, replace};

pub fn offer(node: Node, offers: &mut Offers) {
    match (node.role(), node.sides(), node.last()) {
        (Role::Binary, Some((left, right)), _) => {
            group_first(node, left, right, offers);
            group_last(node, left, right, offers);
            if node.is_logic() {
                drop_test(node, left, right, offers);
            } else if node.is_arithmetic() {
                drop_term(node, left, right, offers);
            }
            widen(node, left, right, offers);
        }
        // `!found` → `found`, and `-x` → `x`.
        (Role::Unary, _, Some(operand)) if matches!(node.operator(), "!" | "not" | "-") => {
            offers.slip(node, LIKELY, operand.in_place_of(node));
        }
        (Role::Parentheses, _, Some(inner)) => ungroup(node, inner, offers),
        _ => {}
    }
}

/// Whether both are arithmetic, or both are logic.
fn are_kin(one: Node, other: Node) -> bool {
    (one.is_arithmetic() && other.is_arithmetic()) || (one.is_logic() && other.is_logic())
}

fn joins_text(node: Node) -> bool {
    node.value_type().is(Base::Text)
}

fn parenthesized(first: Node, last: Node) -> Vec<Edit> {
    vec![insert(first.start(), "("), insert(last.end(), ")")]
}

/// `a + b / 2` → `(a + b) / 2`
fn group_first(node: Node, left: Node, right: Node, offers: &mut Offers) {
    if !are_kin(node, right) || joins_text(node) {
        return;
    }
    let mut chain = right;
    while chain.power() == right.power()
        && let Some(inner) = chain.first()
    {
        let is_divided = matches!(chain.operator(), "/" | "//" | "%");
        let cost = if is_divided || node.is_logic() {
            COMMON
        } else {
            POSSIBLE
        };
        offers.slip(node, cost, parenthesized(left, inner));
        chain = inner;
    }
}

/// `a / 2 * b` → `a / (2 * b)`, and `"sum " + a + b` → `"sum " + (a + b)`.
fn group_last(node: Node, left: Node, right: Node, offers: &mut Offers) {
    let Some(middle) = left.last().filter(|_| left.is(Role::Binary)) else {
        return;
    };
    if joins_text(node) {
        if middle.value_type().is_number() && right.value_type().is_number() {
            offers.slip(node, COMMON, parenthesized(middle, right));
        }
        return;
    }
    let is_associative = left.operator() == "+" || left.is_logic();
    if are_kin(node, left) && (left.power() > node.power() || !is_associative) {
        let cost = if left.power() == node.power() {
            LIKELY
        } else {
            POSSIBLE
        };
        offers.slip(node, cost, parenthesized(middle, right));
    }
}

/// `(a + b) * 2` → `a + b * 2`
fn ungroup(group: Node, inner: Node, offers: &mut Offers) {
    if inner.is(Role::Binary)
        && group.needs_parentheses(inner.power())
        && are_kin(inner, group.parent())
    {
        offers.slip(group, POSSIBLE, inner.in_place_of(group));
    }
}

/// `a && b` → `a` or `b`
fn drop_test(node: Node, left: Node, right: Node, offers: &mut Offers) {
    offers.add(ChangeKind::Deletion, PLAUSIBLE, left.in_place_of(node));
    // In a longer chain, that would take out several at once.
    if left.power() != node.power() {
        offers.add(ChangeKind::Deletion, PLAUSIBLE, right.in_place_of(node));
    }
}

/// `n - 1` → `n`, and `2 * n` → `n`.
fn drop_term(node: Node, left: Node, right: Node, offers: &mut Offers) {
    let is_sum = node.power() == power::SUM;
    let is_suspect = is_sum && (node.is_in_loop_header() || left.reads_as(right));
    let cost = if is_suspect { PLAUSIBLE } else { UNLIKELY };
    // `n = n + 1` would become `n = n`.
    let would_do_nothing = node
        .parent()
        .sides()
        .is_some_and(|(target, _)| target.reads_as(left));
    if left.value_type().fits(node.value_type()) && !would_do_nothing {
        let is_by_one = is_sum && right.text() == "1";
        offers.slip(
            node,
            if is_by_one { COMMON } else { cost },
            left.in_place_of(node),
        );
    }
    if matches!(node.operator(), "+" | "*") && right.value_type().fits(node.value_type()) {
        let cost = if left.text() == "1" { LIKELY } else { cost };
        let leaves_a_number = right.is(Role::Number);
        offers.slip(
            node,
            cost + 2 * doubt_if(leaves_a_number),
            right.in_place_of(node),
        );
    }
}

/// Whole numbers that are divided lose their fraction, and ones that are multiplied overflow:
/// `sum / n` → `(double) sum / n`, and `a * b` → `(long) a * b`.
fn widen(node: Node, left: Node, right: Node, offers: &mut Offers) {
    let Some(widest) = node.code.table().words.widest else {
        return;
    };
    let mut around = node.ancestors().take_while(|outer| !outer.is_statement());
    let must_stay_whole = around.any(|outer| outer.is(Role::Index) || outer.operator() == "%");
    if !node.value_type().is(Base::Whole) || must_stay_whole {
        return;
    }
    if node.operator() == "/" {
        match [right, left].into_iter().find(|side| side.is(Role::Number)) {
            Some(number) => offers.rewrite(number, COMMON, format!("{}.0", number.text())),
            None => offers.slip(node, COMMON, left.surrounded("(double) ", "")),
        }
        multiply_first(node, left, offers);
    } else if node.operator() == "*" && left.operator() != "*" {
        offers.slip(node, RARE, left.surrounded(&format!("({widest}) "), ""));
    }
}

/// `a / b * c` → `a * c / b`
fn multiply_first(quotient: Node, dividend: Node, offers: &mut Offers) {
    let product = quotient.parent();
    if let Some((first, factor)) = product.sides()
        && first == quotient
        && product.operator() == "*"
    {
        let edits = vec![
            insert(dividend.end(), quotient.code.spaced("*") + factor.text()),
            replace(quotient.end()..product.end(), ""),
        ];
        offers.slip(quotient, PLAUSIBLE, edits);
    }
}
