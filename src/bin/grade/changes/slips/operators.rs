//! Wrong operators, and tests that are turned round or run together.

use super::operands;
use crate::changes::cost::{
    CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY, doubt_if,
};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Role, insert, power, replace};

pub fn offer(node: Node, offers: &mut Offers) {
    if matches!(node.role(), Role::Binary | Role::Assignment | Role::Step) {
        other_operators(node, offers);
        mend_equals_sign(node, offers);
    }
    operands::offer(node, offers);
    if node.is(Role::Binary) {
        unchain(node, offers);
        power_for_caret(node, offers);
    }
    if node.is(Role::Function) || node.is_condition() {
        move_all_bounds(node, offers);
    }
    if node.is_condition() || (node.user().is_logic() && node.is(Role::Call)) {
        negate(node, offers);
    }
}

/// What may have been meant by an operator, each with its cost.
#[rustfmt::skip]
fn alternatives(operator: &str) -> &'static [(&'static str, u8)] {
    match operator {
        "<" => &[("<=", CLASSIC), (">", LIKELY), (">=", PLAUSIBLE), ("!=", RARE), ("==", UNLIKELY)],
        "<=" => &[("<", CLASSIC), (">=", LIKELY), (">", PLAUSIBLE), ("==", POSSIBLE)],
        ">" => &[(">=", CLASSIC), ("<", LIKELY), ("<=", PLAUSIBLE), ("!=", POSSIBLE), ("==", UNLIKELY)],
        ">=" => &[(">", CLASSIC), ("<=", LIKELY), ("<", PLAUSIBLE), ("==", POSSIBLE)],
        "==" => &[("!=", LIKELY), ("<=", PLAUSIBLE), (">=", PLAUSIBLE), ("<", UNLIKELY), (">", UNLIKELY)],
        "!=" => &[("==", LIKELY), ("<", POSSIBLE), (">", POSSIBLE), ("<=", UNLIKELY), (">=", UNLIKELY)],
        "&&" => &[("||", COMMON)],
        "||" => &[("&&", COMMON)],
        "and" => &[("or", COMMON)],
        "or" => &[("and", COMMON)],
        "&" => &[("&&", LIKELY), ("|", POSSIBLE)],
        "|" => &[("||", LIKELY), ("&", POSSIBLE)],
        "in" => &[("not in", LIKELY), ("==", UNLIKELY)],
        "not in" => &[("in", LIKELY), ("!=", UNLIKELY)],
        "is" => &[("==", COMMON), ("is not", PLAUSIBLE)],
        "is not" => &[("!=", COMMON), ("is", PLAUSIBLE)],
        "+" => &[("-", LIKELY), ("*", POSSIBLE)],
        "-" => &[("+", LIKELY), ("/", RARE), ("*", RARE)],
        "*" => &[("+", POSSIBLE), ("/", PLAUSIBLE), ("**", POSSIBLE), ("-", RARE)],
        "/" => &[("//", CLASSIC), ("%", LIKELY), ("*", PLAUSIBLE), ("-", RARE)],
        "//" => &[("/", CLASSIC), ("%", LIKELY), ("*", UNLIKELY)],
        "%" => &[("/", LIKELY), ("//", LIKELY)],
        "**" => &[("*", PLAUSIBLE)],
        "^" => &[("**", CLASSIC)],
        "=" => &[("+=", PLAUSIBLE), ("-=", RARE), ("*=", RARE)],
        "+=" => &[("=", LIKELY), ("-=", LIKELY), ("*=", POSSIBLE)],
        "-=" => &[("+=", LIKELY), ("=", POSSIBLE)],
        "*=" => &[("+=", PLAUSIBLE), ("=", POSSIBLE), ("/=", POSSIBLE)],
        "/=" => &[("//=", CLASSIC), ("%=", PLAUSIBLE), ("*=", POSSIBLE)],
        "//=" => &[("/=", COMMON), ("%=", PLAUSIBLE)],
        "%=" => &[("/=", PLAUSIBLE), ("//=", PLAUSIBLE)],
        "++" => &[("--", PLAUSIBLE)],
        "--" => &[("++", LIKELY)],
        ".." => &[("..=", CLASSIC)],
        "..=" => &[("..", CLASSIC)],
        _ => &[],
    }
}

/// `i < n` → `i <= n`
fn other_operators(node: Node, offers: &mut Offers) {
    for mark in node.marks() {
        for &(other, cost) in alternatives(mark.text()) {
            if !suits(node, other) {
                continue;
            }
            // A `for` loop that goes the wrong way is rare, and trying one takes long.
            let steers_loop =
                !node.is_arithmetic() && !node.is_logic() && node.statement().is(Role::For);
            let turns_loop = steers_loop && cost > CLASSIC;
            offers.slip(
                node,
                cost + 3 * doubt_if(turns_loop),
                vec![mark.becomes(other)],
            );
        }
    }
}

/// Whether the language and the operands allow an operator.
fn suits(node: Node, operator: &str) -> bool {
    let code = node.code;
    let types = Vec::from_iter(node.parts().into_iter().map(Node::value_type));
    let are_numbers = types.iter().all(|operand| operand.may_be_number());
    let has = |base| types.iter().any(|operand| operand.is(base));
    match operator {
        "**" | "//" | "//=" => code.is_python() && are_numbers,
        "&&" | "||" => !code.is_python(),
        "%" | "%=" if code.grammar.is_c_family() => !has(Base::Real),
        "+=" | "-=" | "*=" if node.operator() == "=" => {
            (are_numbers || (operator == "+=" && can_be_joined_to(node)))
                && could_build_up(node, operator)
        }
        "<" | "<=" | ">" | ">=" => are_numbers || !matches!(node.operator(), "==" | "!="),
        // Pointers can be subtracted.
        "-" if code.grammar.is_c_family() => are_numbers || !has(Base::Text),
        "-" | "*" | "/" | "%" | "-=" | "*=" => are_numbers,
        _ => true,
    }
}

/// Whether `+=` may work on what an assignment sets, though that is no number.
fn can_be_joined_to(assignment: Node) -> bool {
    match assignment.code.grammar {
        Grammar::Java => assignment
            .first()
            .is_some_and(|target| target.value_type().is(Base::Text)),
        grammar => grammar != Grammar::C,
    }
}

/// Whether `total = x;` may have been meant to keep the old value.
fn could_build_up(assignment: Node, operator: &str) -> bool {
    let (Some(target), Some(value)) = (assignment.first(), assignment.last()) else {
        return false;
    };
    let keeps_it_already = target
        .variable()
        .is_some_and(|variable| value.mentions(variable));
    if !assignment.parent().is(Role::Simple) || target.is_declared_here() || keeps_it_already {
        return false;
    }
    operator == "+=" || assignment.enclosing_loop().is_some()
}

fn mend_equals_sign(node: Node, offers: &mut Offers) {
    let (Some((left, right)), Some(mark)) = (node.sides(), node.mark()) else {
        return;
    };
    match mark.text() {
        // `if (a = b)` → `if (a == b)`
        "=" if node.is_condition() || node.user().is_logic() => {
            offers.slip(node, CLASSIC, vec![mark.becomes("==")])
        }
        // `a == b;` → `a = b;`
        "==" if node.parent().is(Role::Simple) => {
            offers.slip(node, CLASSIC, vec![mark.becomes("=")])
        }
        // `total =+ 1` → `total += 1`
        "=" if right.start() == mark.end() && right.text().starts_with(['+', '-']) => {
            let operator = format!("{}=", &right.text()[..1]);
            offers.slip(
                node,
                COMMON,
                vec![replace(mark.start()..mark.end() + 1, operator)],
            );
        }
        // `i = i++` → `i++`
        "=" if right.is(Role::Step)
            && right.first().is_some_and(|stepped| stepped.reads_as(left)) =>
        {
            offers.slip(node, CLASSIC, right.in_place_of(node));
        }
        _ => {}
    }
}

/// `if (found)` → `if (!found)`
fn negate(test: Node, offers: &mut Offers) {
    // A comparison is turned round by its operator, and a negation by taking that away.
    if test.is_comparison() || test.is_negation() || test.is(Role::Truth) {
        return;
    }
    let not = test.code.table().words.not;
    let edits = match test.power() {
        power::WHOLE => test.surrounded(not, ""),
        _ => test.surrounded(&format!("{not}("), ")"),
    };
    offers.slip(test, if test.is_logic() { POSSIBLE } else { LIKELY }, edits);
}

/// `a < b < c` → `a < b && b < c`, and `x == 1 || 2` → `x == 1 || x == 2`.
fn unchain(node: Node, offers: &mut Offers) -> Option<()> {
    let (left, right) = node.sides()?;
    let (subject, middle) = left.sides().filter(|_| left.is_comparison())?;
    let is_bare_value = matches!(
        right.role(),
        Role::Number | Role::Character | Role::Text | Role::Name
    );
    if node.is_comparison() {
        let repeated = node.code.spaced("&&") + middle.text();
        offers.slip(node, CLASSIC, vec![insert(middle.end(), repeated)]);
    } else if node.is_logic() && is_bare_value {
        let start = subject.text().to_owned() + &node.code.spaced(left.operator());
        offers.slip(node, COMMON, vec![insert(right.start(), start)]);
    }
    Some(())
}

/// `x ^ 2` → `pow(x, 2)`
fn power_for_caret(node: Node, offers: &mut Offers) -> Option<()> {
    let (mut base, mut exponent) = node.sides().filter(|_| node.operator() == "^")?;
    let function = node.code.table().words.power?;
    // The tree is no guide, since `^` holds more loosely than `+`.
    while let Some((_, right)) = base.sides() {
        base = right;
    }
    while let Some((left, _)) = exponent.sides() {
        exponent = left;
    }
    let edits = vec![
        insert(base.start(), format!("{function}(")),
        replace(base.end()..exponent.start(), ", "),
        insert(exponent.end(), ")"),
    ];
    offers.slip(node.statement(), CLASSIC, edits);
    Some(())
}

/// `a > b && c < a` → `a >= b && c <= a`, throughout a condition or a function. Forgetting that two
/// values can be equal is one mistake, whichever way the tests face.
fn move_all_bounds(within: Node, offers: &mut Offers) {
    let (mut to_strict, mut to_lenient) = (Vec::new(), Vec::new());
    for test in within.descendants().filter(|node| node.is_comparison()) {
        if within.is(Role::Function) && test.is_in_loop_header() {
            continue;
        }
        for mark in test.marks() {
            match mark.text() {
                "<" | ">" => to_lenient.push(mark.becomes(format!("{}=", mark.text()))),
                "<=" | ">=" => to_strict.push(mark.becomes(&mark.text()[..1])),
                _ => {}
            }
        }
    }
    offers.token(COMMON, to_strict);
    offers.token(COMMON, to_lenient);
}
