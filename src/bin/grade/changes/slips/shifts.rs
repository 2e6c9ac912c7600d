//! Expressions that are off by one, or by a sign.

use crate::changes::cost::{COMMON, LIKELY, PLAUSIBLE, RARE, UNLIKELY, doubt_if};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Role, Tag, power};

pub fn offer(node: Node, offers: &mut Offers) {
    if !node.value_type().may_be_number() {
        shift_offset(node, offers);
        return;
    }
    if !is_foreign(node) {
        off_by_one(node, offers);
        wrong_sign(node, offers);
    }
    count_for_sum(node, offers);
}

/// A name that the file does not declare, such as `endl` or `System.in`.
fn is_foreign(node: Node) -> bool {
    let name = node
        .first()
        .filter(|_| node.is(Role::Access))
        .unwrap_or(node);
    name.is(Role::Name) && name.variable().is_none()
}

/// What it costs to shift a value that stands here. `None` where that is not a likely slip.
fn cost_of_shift(node: Node) -> Option<u8> {
    let parent = node.parent();
    let as_bound = || {
        if node.is_in_loop_header() {
            COMMON
        } else {
            PLAUSIBLE
        }
    };
    if node.is_assigned() || node.value_type().is(Base::Real) {
        return None;
    }
    if parent.is_comparison() {
        let other = parent.parts().into_iter().find(|side| *side != node)?;
        let is_ordered = matches!(parent.operator(), "<" | "<=" | ">" | ">=" | "==" | "!=");
        // The other side's number, or the operator, can make the same change.
        let is_needless = parent.first() == Some(node)
            || other.is(Role::Number)
            || !other.value_type().may_be_number();
        return (is_ordered && !is_needless).then(as_bound);
    }
    if node.is_subscript() || parent.has(Tag::Slice) || parent.operator().starts_with("..") {
        return Some(LIKELY);
    }
    if node.is_stored() {
        return (parent.field() != "update").then(as_bound);
    }
    if parent.is(Role::Arguments) {
        return match parent.parent().called() {
            "range" | "substring" | "substr" | "charAt" | "get" => Some(COMMON),
            "scanf" | "len" | "int" => None,
            _ => Some(PLAUSIBLE),
        };
    }
    let is_printed = (parent.is_print() && node.field() == "right") || node.is_interpolated();
    if parent.is(Role::Return) || is_printed {
        return Some(PLAUSIBLE);
    }
    // A term of a sum is shifted with the whole sum.
    let is_no_term = parent.power() > power::SUM || parent.value_type().is(Base::Text);
    (parent.is_arithmetic() && node.power() == power::WHOLE && is_no_term).then_some(RARE)
}

/// `a[n]` → `a[n - 1]`, and for a digit, `c` → `c - '0'`.
fn off_by_one(node: Node, offers: &mut Offers) {
    let is_expression = matches!(
        node.role(),
        Role::Name | Role::Binary | Role::Call | Role::Index | Role::Access | Role::Parentheses
    );
    // In `n + 1`, another number makes the same change.
    let inner = node.bare();
    let is_shifted =
        inner.power() == power::SUM && inner.last().is_some_and(|last| last.is(Role::Number));
    if !is_expression || is_shifted {
        return;
    }
    let Some(by_place) = cost_of_shift(node) else {
        return;
    };
    // A bound or an index is whole, whatever is known of its type.
    let is_whole = node.value_type().is(Base::Whole) || by_place <= LIKELY;
    let cost = by_place + 2 * doubt_if(!is_whole);
    let is_loop_bound = cost == COMMON && node.parent().is_comparison();
    // `i < n + 1` is `i <= n`, which is offered as such.
    let same_as_operator = match node.parent().operator() {
        "<" | ">=" => "+",
        "<=" | ">" => "-",
        _ => "",
    };
    for operator in ["+", "-"] {
        if operator != same_as_operator {
            offers.slip(node, cost, node.followed_by(operator, "1"));
        }
        if is_loop_bound {
            offers.slip(node, UNLIKELY, node.followed_by(operator, "2"));
        }
    }
    if node.value_type().is(Base::Character) && node.code.grammar != Grammar::Rust {
        offers.slip(node, PLAUSIBLE, node.followed_by("-", "'0'"));
    }
}

/// `*(s + i)` → `*(s + i - 1)`
fn shift_offset(node: Node, offers: &mut Offers) {
    let is_dereferenced = node.parent().is(Role::Parentheses) && node.user().is(Role::Unary);
    let is_shifted = node.last().is_some_and(|last| last.is(Role::Number));
    if node.power() == power::SUM && node.value_type().depth > 0 && is_dereferenced && !is_shifted {
        for operator in ["+", "-"] {
            offers.slip(node, LIKELY, node.followed_by(operator, "1"));
        }
    }
}

/// `gap = a - b` → `gap = abs(a - b)`, and `return x` → `return -x`.
fn wrong_sign(node: Node, offers: &mut Offers) {
    let parent = node.parent();
    let is_printed =
        node.is_interpolated() || (parent.is(Role::Arguments) && parent.parent().is_print());
    let is_result = node.is_stored() || parent.is(Role::Return) || is_printed;
    let is_worked_out = node.bare().is_arithmetic() || (node.is(Role::Name) && !node.is_stored());
    let is_difference = node.is(Role::Binary) && node.operator() == "-";
    let matters = (is_result && is_worked_out) || (is_difference && node.user().is_comparison());
    if !matters || node.is_in_loop_header() {
        return;
    }
    let is_real = node.value_type().is(Base::Real);
    let absolute = match node.code.table().words.absolute {
        Some(_) if is_real && node.code.grammar == Grammar::C => "fabs",
        Some(function) => function,
        None => return,
    };
    let is_count = node.last().is_some_and(|last| last.text() == "1");
    if !is_count {
        let cost = if is_difference || is_real {
            LIKELY
        } else {
            UNLIKELY
        };
        offers.slip(node, cost, node.surrounded(&format!("{absolute}("), ")"));
    }
    if node.power() >= power::PRODUCT {
        offers.slip(node, RARE, node.surrounded("-", ""));
    }
}

/// `count += x` → `count += 1`
fn count_for_sum(node: Node, offers: &mut Offers) {
    let is_added = node.parent().operator() == "+=" && node.field() == "right";
    if is_added && matches!(node.role(), Role::Name | Role::Index) {
        offers.rewrite(node, UNLIKELY, "1");
    }
}
