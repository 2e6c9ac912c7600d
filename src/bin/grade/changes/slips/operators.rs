//! Wrong operators, missing or misplaced parentheses, and operands that should not be there.

use crate::changes::ChangeKind;
use crate::changes::offers::Offers;
use crate::syntax::{Base, Grammar, Node, Role, insert, power, replace};

pub fn offer(node: Node, offers: &mut Offers) {
    match node.role() {
        Role::Binary => {
            other_operators(node, offers);
            regroup(node, offers);
            drop_operand(node, offers);
            divide_exactly(node, offers);
            unchain(node, offers);
            raise(node, offers);
        }
        Role::Assignment | Role::Step => other_operators(node, offers),
        Role::Unary if matches!(node.operator(), "!" | "not" | "-") => {
            if let Some(operand) = node.last() {
                offers.slip(node, 3, operand.in_place_of(node));
            }
        }
        Role::Parentheses => drop_parentheses(node, offers),
        _ => {}
    }
    if node.is(Role::Function) || node.is_condition() {
        move_all_bounds(node, offers);
    }
    if node.is_condition() || (node.user().is_logic() && node.is(Role::Call)) {
        negate(node, offers);
    }
}

/// What may have been meant by an operator, each with its cost.
fn alternatives(operator: &str) -> &'static [(&'static str, u8)] {
    match operator {
        "<" => &[("<=", 1), (">", 3), (">=", 4), ("!=", 7), ("==", 6)],
        "<=" => &[("<", 1), (">=", 3), (">", 4), ("==", 5)],
        ">" => &[(">=", 1), ("<", 3), ("<=", 4), ("!=", 5), ("==", 6)],
        ">=" => &[(">", 1), ("<=", 3), ("<", 4), ("==", 5)],
        "==" => &[("!=", 3), ("<=", 4), (">=", 4), ("<", 6), (">", 6)],
        "!=" => &[("==", 3), ("<", 5), (">", 5), ("<=", 6), (">=", 6)],
        "&&" => &[("||", 2)],
        "||" => &[("&&", 2)],
        "and" => &[("or", 2)],
        "or" => &[("and", 2)],
        "&" => &[("&&", 3), ("|", 5)],
        "|" => &[("||", 3), ("&", 5)],
        "in" => &[("not in", 3), ("==", 6)],
        "not in" => &[("in", 3), ("!=", 6)],
        "is" => &[("==", 2), ("is not", 4)],
        "is not" => &[("!=", 2), ("is", 4)],
        "+" => &[("-", 3), ("*", 5)],
        "-" => &[("+", 3), ("/", 7), ("*", 7)],
        "*" => &[("+", 5), ("/", 4), ("**", 5), ("-", 7)],
        "/" => &[("//", 1), ("%", 3), ("*", 4), ("-", 7)],
        "//" => &[("/", 1), ("%", 3), ("*", 6)],
        "%" => &[("/", 3), ("//", 3)],
        "**" => &[("*", 4)],
        "^" => &[("**", 1)],
        "=" => &[("+=", 4), ("-=", 7), ("*=", 7)],
        "+=" => &[("=", 3), ("-=", 3), ("*=", 5)],
        "-=" => &[("+=", 3), ("=", 5)],
        "*=" => &[("+=", 4), ("=", 5), ("/=", 5)],
        "/=" => &[("//=", 1), ("%=", 4), ("*=", 5)],
        "//=" => &[("/=", 2), ("%=", 4)],
        "%=" => &[("/=", 4), ("//=", 4)],
        "++" => &[("--", 4)],
        "--" => &[("++", 3)],
        ".." => &[("..=", 1)],
        "..=" => &[("..", 1)],
        _ => &[],
    }
}

fn other_operators(node: Node, offers: &mut Offers) {
    for mark in node.marks() {
        for &(other, cost) in alternatives(mark.text()) {
            if suits(node, other) {
                // A `for` loop that goes the wrong way is rare, and trying one takes long.
                let turns_loop = cost > 1 && !node.is_arithmetic() && !node.is_logic();
                let turns_loop = turns_loop && node.statement().is(Role::For);
                let cost = cost + if turns_loop { 3 } else { 0 };
                offers.slip(node, cost, vec![mark.becomes(other)]);
            }
        }
    }
    let (Some((left, right)), Some(mark)) = (node.sides(), node.mark()) else {
        return;
    };
    let is_tested = node.is_condition() || node.user().is_logic();
    match mark.text() {
        "=" if is_tested => offers.slip(node, 1, vec![mark.becomes("==")]),
        "==" if node.parent().is(Role::Simple) => offers.slip(node, 1, vec![mark.becomes("=")]),
        // `total =+ 1`
        "=" if right.start() == mark.end() && right.text().starts_with(['+', '-']) => {
            let operator = format!("{}=", &right.text()[..1]);
            offers.slip(
                node,
                2,
                vec![replace(mark.start()..mark.end() + 1, operator)],
            );
        }
        "=" if right.is(Role::Step) && right.first().is_some_and(|it| it.reads_as(left)) => {
            offers.slip(node, 1, right.in_place_of(node));
        }
        _ => {}
    }
}

fn suits(node: Node, operator: &str) -> bool {
    let grammar = node.code.grammar;
    let types: Vec<_> = node.parts().iter().map(|it| it.value_type()).collect();
    let are_numbers = types.iter().all(|it| it.may_be_number());
    let is_python = grammar == Grammar::Python;
    match operator {
        "**" | "//" | "//=" => is_python && are_numbers,
        "&&" | "||" if is_python => false,
        "%" | "%=" if grammar.is_c_family() => !types.iter().any(|it| it.is(Base::Real)),
        "+=" | "-=" | "*=" if node.operator() == "=" => {
            let is_first = node.first().is_some_and(Node::is_declared_here);
            let is_read = node.first().and_then(Node::variable).zip(node.last());
            let is_read = is_read.is_some_and(|(variable, value)| value.mentions(variable));
            let is_repeated = node.ancestors().any(|it| it.role().is_loop());
            let can_join = match grammar {
                Grammar::Java => types.first().is_some_and(|it| it.is(Base::Text)),
                _ => grammar != Grammar::C,
            };
            let can_add = are_numbers || (operator == "+=" && can_join);
            let is_alone = node.parent().is(Role::Simple);
            can_add && is_alone && !is_first && !is_read && (is_repeated || operator == "+=")
        }
        "<" | "<=" | ">" | ">=" => are_numbers || !matches!(node.operator(), "==" | "!="),
        "-" | "*" | "/" | "%" | "-=" | "*=" => {
            let is_pointer = grammar.is_c_family() && operator == "-";
            are_numbers || (is_pointer && types.iter().all(|it| !it.is(Base::Text)))
        }
        _ => true,
    }
}

/// `a + b / 2` for `(a + b) / 2`, and `a / 2 * b` for `a / (2 * b)`.
fn regroup(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node.sides() else {
        return;
    };
    let mut group = |cost, first: Node, last: Node| {
        offers.slip(
            node,
            cost,
            vec![insert(first.start(), "("), insert(last.end(), ")")],
        );
    };
    let is_kin = |other: Node| {
        let is_text = node.value_type().is(Base::Text);
        (node.is_arithmetic() && other.is_arithmetic() && !is_text)
            || (node.is_logic() && other.is_logic())
    };
    if is_kin(right) {
        let mut first = right;
        while first.power() == right.power()
            && let Some(inner) = first.first()
        {
            first = inner;
            let is_divided = matches!(first.parent().operator(), "/" | "//" | "%");
            group(
                if is_divided || node.is_logic() { 2 } else { 5 },
                left,
                first,
            );
        }
    }
    let Some(middle) = left.last().filter(|_| left.is(Role::Binary)) else {
        return;
    };
    if is_kin(left) && (left.power() > node.power() || !is_associative(left.operator())) {
        group(
            if left.power() == node.power() { 3 } else { 5 },
            middle,
            right,
        );
    } else if node.value_type().is(Base::Text)
        && middle.value_type().is_number()
        && right.value_type().is_number()
    {
        group(2, middle, right);
    }
}

fn is_associative(operator: &str) -> bool {
    matches!(operator, "+" | "&&" | "||" | "and" | "or")
}

fn drop_parentheses(node: Node, offers: &mut Offers) {
    if let Some(inner) = node.last()
        && inner.is(Role::Binary)
        && node.needs_parentheses(inner.power())
        && (inner.is_logic() && node.parent().is_logic()
            || inner.is_arithmetic() && node.parent().is_arithmetic())
    {
        offers.slip(node, 5, inner.in_place_of(node));
    }
}

fn drop_operand(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node.sides() else {
        return;
    };
    if node.is_logic() {
        offers.add(ChangeKind::Deletion, 4, left.in_place_of(node));
        if left.power() != node.power() {
            offers.add(ChangeKind::Deletion, 4, right.in_place_of(node));
        }
    } else if node.is_arithmetic() {
        let is_in_bound = node.power() == power::SUM && node.is_in_loop_header();
        let cost = if is_in_bound || node.power() == power::SUM && left.reads_as(right) {
            4
        } else {
            6
        };
        let is_whole_value = node
            .parent()
            .sides()
            .is_some_and(|(it, _)| it.reads_as(left));
        if left.value_type().fits(node.value_type()) && !is_whole_value {
            let is_by_one = right.text() == "1" && node.power() == power::SUM;
            offers.slip(
                node,
                if is_by_one { 2 } else { cost },
                left.in_place_of(node),
            );
        }
        if matches!(node.operator(), "+" | "*") && right.value_type().fits(node.value_type()) {
            let cost = if left.text() == "1" { 3 } else { cost };
            offers.slip(
                node,
                cost + u8::from(right.is(Role::Number)) * 2,
                right.in_place_of(node),
            );
        }
    }
}

fn negate(node: Node, offers: &mut Offers) {
    // A comparison is turned round by its operator, and a negation by taking that away.
    let is_equality = matches!(node.operator(), "==" | "!=" | "in" | "not in" | "!" | "not");
    if node.is_comparison() || is_equality || node.is(Role::Truth) {
        return;
    }
    let edits = match (node.code.is_python(), node.power() == power::WHOLE) {
        (true, true) => node.surrounded("not ", ""),
        (true, false) => node.surrounded("not (", ")"),
        (false, true) => node.surrounded("!", ""),
        (false, false) => node.surrounded("!(", ")"),
    };
    offers.slip(node, if node.is_logic() { 5 } else { 3 }, edits);
}

/// Whole numbers that are divided lose their fraction, and ones that are multiplied overflow.
fn divide_exactly(node: Node, offers: &mut Offers) {
    let grammar = node.code.grammar;
    let Some((left, right)) = node.sides() else {
        return;
    };
    if !node.value_type().is(Base::Whole) || matches!(grammar, Grammar::Python | Grammar::Rust) {
        return;
    }
    let mut around = node.ancestors().take_while(|it| !it.is_statement());
    if around.any(|it| it.is(Role::Index) || it.operator() == "%") {
        return;
    }
    if node.operator() == "/" {
        match [right, left].into_iter().find(|side| side.is(Role::Number)) {
            Some(number) => offers.rewrite(number, 2, format!("{}.0", number.text())),
            None => offers.slip(node, 2, left.surrounded("(double) ", "")),
        }
        // `a / b * c` loses what `a * c / b` keeps.
        let user = node.parent();
        if let Some((first, factor)) = user.sides()
            && first == node
            && user.operator() == "*"
        {
            let early = node.code.spaced("*") + factor.text();
            let edits = vec![
                insert(left.end(), early),
                replace(node.end()..user.end(), ""),
            ];
            offers.slip(node, 4, edits);
        }
    } else if node.operator() == "*" && left.operator() != "*" {
        let cast = if grammar == Grammar::Java {
            "(long) "
        } else {
            "(long long) "
        };
        offers.slip(node, 7, left.surrounded(cast, ""));
    }
}

/// `a < b < c` and `x == 1 || 2`, which read well and mean something else.
fn unchain(node: Node, offers: &mut Offers) {
    let Some((left, right)) = node.sides() else {
        return;
    };
    let code = node.code;
    if let Some((subject, middle)) = left.sides().filter(|_| left.is_comparison()) {
        if node.is_comparison() {
            let repeated = code.spaced("&&") + middle.text();
            offers.slip(node, 1, vec![insert(middle.end(), repeated)]);
        } else if node.is_logic()
            && matches!(
                right.role(),
                Role::Number | Role::Character | Role::Text | Role::Name
            )
        {
            let start = subject.text().to_owned() + &code.spaced(left.operator());
            offers.slip(node, 2, vec![insert(right.start(), start)]);
        }
    }
}

/// `x ^ 2` for a square. The tree is no guide, since `^` holds more loosely than `+`.
fn raise(node: Node, offers: &mut Offers) {
    let Some((mut base, mut exponent)) = node.sides().filter(|_| node.operator() == "^") else {
        return;
    };
    while let Some((_, right)) = base.sides() {
        base = right;
    }
    while let Some((left, _)) = exponent.sides() {
        exponent = left;
    }
    let function = match node.code.grammar {
        Grammar::C | Grammar::Cpp => "pow(",
        Grammar::Java => "(int) Math.pow(",
        Grammar::Python | Grammar::Rust => return,
    };
    let comma = replace(base.end()..exponent.start(), ", ");
    let edits = vec![
        insert(base.start(), function),
        comma,
        insert(exponent.end(), ")"),
    ];
    offers.slip(node.statement(), 1, edits);
}

/// Forgetting that two values can be equal is one mistake, whichever way the tests face.
fn move_all_bounds(within: Node, offers: &mut Offers) {
    let (mut to_strict, mut to_lenient) = (Vec::new(), Vec::new());
    for test in within.descendants().filter(|it| it.is_comparison()) {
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
    offers.token(2, to_strict);
    offers.token(2, to_lenient);
}
