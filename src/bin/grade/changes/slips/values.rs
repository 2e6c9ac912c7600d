//! Wrong numbers, characters and truth values, and expressions that are off by one or by a sign.

use crate::changes::offers::Offers;
use crate::syntax::{Base, Code, Grammar, Node, Role, Type, power};

/// How many other literals are tried in the place of one.
const MOST_OTHERS: usize = 5;

/// The literals that a file may have meant.
pub struct Literals<'a> {
    /// The solutions' come first.
    all: Vec<Literal<'a>>,
}

struct Literal<'a> {
    text: &'a str,
    value_type: Type,
    /// The operators that it is used with.
    operators: Vec<&'a str>,
    is_in_file: bool,
}

impl<'a> Literals<'a> {
    pub fn gather(code: &'a Code<'a>, solutions: &'a [Code<'a>]) -> Self {
        let mut all: Vec<Literal> = Vec::new();
        let files = solutions.iter().map(|it| (it, false)).chain([(code, true)]);
        for (file, is_in_file) in files {
            for node in file.nodes().filter(|it| is_value(*it) && !is_size(*it)) {
                let index = all.iter().position(|it| it.text == node.text());
                let index = index.unwrap_or(all.len());
                if index == all.len() {
                    all.push(Literal {
                        text: node.text(),
                        value_type: node.value_type(),
                        operators: Vec::new(),
                        is_in_file,
                    });
                }
                all[index].is_in_file |= is_in_file;
                all[index].operators.push(family(node));
            }
        }
        Self { all }
    }
}

fn is_value(node: Node) -> bool {
    match node.role() {
        Role::Number | Role::Character => true,
        Role::Text => !node.is_printed() && is_used(node),
        _ => false,
    }
}

/// Whether a string is code, and not a prompt or a comment.
fn is_used(text: Node) -> bool {
    !text.parent().is(Role::Simple)
        && text
            .passed_to()
            .is_none_or(|it| !matches!(it.called(), "input" | "scanf"))
        && text.parent().kind() != "preproc_include"
}

pub fn is_size(node: Node) -> bool {
    node.field() == "size" || node.parent().kind() == "dimensions_expr"
}

/// How a literal is used.
fn family<'a>(node: Node<'a>) -> &'a str {
    match node.user() {
        user if user.is_comparison() => "<",
        user if user.is(Role::Binary) => user.operator(),
        _ => "",
    }
}

pub fn offer(node: Node, literals: &Literals, offers: &mut Offers) {
    if is_label(node) {
        return;
    }
    if node.is_comparison() {
        one_more_value(node, literals, offers);
    }
    if node.is(Role::Truth) {
        let other = match node.text() {
            // Nobody means a loop that never runs, and Java refuses one.
            _ if node.is_condition() && node.is_in_loop_header() => return,
            "true" => "false",
            "false" => "true",
            "True" => "False",
            "False" => "True",
            _ => return,
        };
        offers.rewrite(node, 3, other);
    } else if node.is(Role::Number) && is_exit_status(node) {
        offers.rewrite(node, 1, "0");
    } else if is_value(node) && !is_size(node) {
        nearby_values(node, offers);
        other_literals(node, literals, offers);
    } else if node.kind() == "preproc_arg" {
        let text = node.text().trim_end();
        if let Ok(value) = text.parse::<i32>().map(i64::from) {
            for (other, cost) in [(value + 1, 3), (value - 1, 4), (value * 100, 4)] {
                offers.rewrite(node, cost, other.to_string());
            }
        }
    } else if !node.is(Role::Mark) && node.value_type().may_be_number() {
        off_by_one(node, offers);
        wrong_sign(node, offers);
        count_for_sum(node, offers);
    } else {
        shift_offset(node, offers);
    }
}

/// A sum where a count was meant: `n += x` for `n += 1`.
fn count_for_sum(node: Node, offers: &mut Offers) {
    let is_added = node.parent().operator() == "+=" && node.field() == "right";
    if is_added && matches!(node.role(), Role::Name | Role::Index) {
        offers.rewrite(node, 6, "1");
    }
}

/// A test that forgets one of its values: `c != '\n'` for `c != '\n' && c != ' '`.
fn one_more_value(test: Node, literals: &Literals, offers: &mut Offers) -> Option<()> {
    let code = test.code;
    let (subject, value) = test.sides()?;
    let joining = match (test.operator(), code.is_python()) {
        ("!=", false) => "&&",
        ("==", false) => "||",
        ("!=", true) => "and",
        ("==", true) => "or",
        _ => return None,
    };
    // In `(c = getchar()) != '\n'`, the next test is about `c`.
    let mut subject = subject.bare();
    if subject.is(Role::Assignment) {
        subject = subject.first()?;
    }
    let is_plain = matches!(subject.role(), Role::Name | Role::Index);
    if !is_plain || !matches!(value.role(), Role::Character | Role::Text) {
        return None;
    }
    let mut others = Vec::new();
    if value.is(Role::Character) {
        others.extend(["' '", r"'\n'", r"'\0'"]);
    }
    let alike = literals
        .all
        .iter()
        .filter(|it| it.value_type == value.value_type());
    others.extend(
        alike
            .filter(|it| !it.is_in_file)
            .map(|it| it.text)
            .take(MOST_OTHERS),
    );
    for other in others
        .into_iter()
        .filter(|it| !test.user().text().contains(it))
    {
        let more = [subject.text(), &code.spaced(test.operator()), other].concat();
        offers.slip(test, 5, test.followed_by(joining, &more));
    }
    Some(())
}

/// Of a `case`. Most other values would be those of another one.
pub fn is_label(node: Node) -> bool {
    matches!(node.parent().kind(), "case_statement" | "switch_label") && node.is(Role::Number)
}

fn is_exit_status(node: Node) -> bool {
    let is_main = |function: Node| function.name() == "main";
    (node.user().is(Role::Return) && node.enclosing(Role::Function).is_some_and(is_main))
        || node.passed_to().is_some_and(|call| call.called() == "exit")
}

fn nearby_values(node: Node, offers: &mut Offers) {
    let (text, user) = (node.text(), node.user());
    let is_lenient = node.code.grammar != Grammar::Rust;
    let unquoted = text.trim_matches(['\'', '"']);
    if !node.is(Role::Number) {
        if is_lenient && unquoted.parse::<u32>().is_ok() {
            offers.rewrite(node, 2, unquoted);
        }
        let is_letters = unquoted.chars().all(|it| it.is_ascii_alphabetic());
        if is_letters && unquoted.len() == 1 {
            offers.rewrite(node, 5, text.to_uppercase());
            offers.rewrite(node, 5, text.to_lowercase());
        }
        return;
    }
    let Ok(value) = text.parse::<i32>().map(i64::from) else {
        if text
            .parse::<f64>()
            .is_ok_and(|value| value == 0.0 || value == 1.0)
        {
            offers.rewrite(node, 4, if text.starts_with('0') { "1.0" } else { "0.0" });
        }
        return;
    };
    let is_start = node.is_stored() || node.is_in_loop_header();
    let is_step = node.is_in_loop_header() && user.parent().field() == "update";
    let cost = match (is_step, is_start) {
        (true, _) => 6,
        (_, true) => 2,
        _ => 3,
    };
    let mut others = vec![
        (value + 1, cost),
        (value - 1, cost + 2 * u8::from(value == 0)),
    ];
    others.extend([(0, 6), (1, 6), (value + 2, 7), (value - 2, 7), (-value, 7)]);
    for (other, cost) in others {
        let is_pointless = match user.operator() {
            "+" | "-" | "+=" | "-=" => other <= 0 && node.field() == "right",
            "*" | "/" | "%" | "//" => other == 0 || other == 1,
            _ => other < -1 && value >= 0 || other < 0 && node.is_subscript(),
        };
        let is_from_end = other == -1 && node.is_subscript() && node.code.is_python();
        if other == 0 && user.is(Role::Unary) && user.operator() == "-" {
            offers.rewrite(user, cost, "0");
        } else if !is_pointless || is_from_end {
            offers.rewrite(node, cost, other.to_string());
        }
    }
    let is_by_character = user
        .parts()
        .iter()
        .any(|it| it.value_type().is(Base::Character));
    if is_lenient && is_by_character && (0..10).contains(&value) {
        offers.rewrite(node, 3, format!("'{value}'"));
    }
    if node.is_stored() && value.abs() <= 1 && is_compared_later(node) {
        let extremes = match node.code.grammar {
            Grammar::Python => ["float('inf')", "float('-inf')"],
            Grammar::Java => ["Integer.MAX_VALUE", "Integer.MIN_VALUE"],
            _ => ["2147483647", "-2147483647"],
        };
        for extreme in extremes {
            offers.rewrite(node, 4, extreme);
        }
    }
}

/// Whether a value starts a variable that is the least or the greatest so far.
fn is_compared_later(value: Node) -> bool {
    let Some(variable) = value.parent().first().and_then(Node::variable) else {
        return false;
    };
    let mut uses = variable.uses.iter().map(|&id| value.code.node(id));
    !variable.is_counter
        && uses.any(|name| {
            name.user().operator().starts_with(['<', '>']) && name.statement().is(Role::If)
        })
}

fn other_literals(node: Node, literals: &Literals, offers: &mut Offers) {
    let (base, used_with) = (node.value_type(), family(node));
    let is_plain = matches!(node.text(), "0" | "1");
    let is_copied = !is_plain && node.is_stored() && repeats_the_line_above(node);
    let mut ranked = Vec::new();
    for other in &literals.all {
        let is_widened = base.is(Base::Whole) && other.value_type.is(Base::Real) && !is_plain;
        if (other.value_type != base && !is_widened) || other.text == node.text() {
            continue;
        }
        let is_used_alike = other.operators.contains(&used_with);
        if matches!(other.text, "0" | "1") || (is_plain && other.is_in_file && !is_used_alike) {
            continue;
        }
        let doubts = [other.is_in_file, !is_used_alike, is_plain];
        let mut cost = 2 + 2 * doubts.iter().filter(|doubt| **doubt).count() as u8;
        if is_copied {
            cost = 1;
        }
        ranked.push((
            cost,
            strsim::levenshtein(node.text(), other.text),
            other.text,
        ));
    }
    ranked.sort();
    for (cost, _, other) in ranked.into_iter().take(MOST_OTHERS) {
        offers.rewrite(node, cost, other);
    }
}

/// A line that was copied and only half changed: `SECOND = "X"` below `FIRST = "X"`.
fn repeats_the_line_above(value: Node) -> bool {
    let statement = value.statement();
    let statements = statement.parent().parts();
    let above = statements.windows(2).find(|pair| pair[1] == statement);
    let stores_it = |it: Node| it.is_stored() && it.text() == value.text();
    above.is_some_and(|pair| pair[0].descendants().any(stores_it))
}

/// What it costs to shift a value that stands here. `None` where that is not a likely slip.
fn cost_of_shift(node: Node) -> Option<u8> {
    let parent = node.parent();
    let is_in_header = || node.is_in_loop_header();
    if node.is_assigned() || node.value_type().is(Base::Real) {
        None
    } else if parent.is_comparison() {
        let other = parent.parts().into_iter().find(|it| *it != node)?;
        let is_left = parent.first() == Some(node);
        let is_ordered = matches!(parent.operator(), "<" | "<=" | ">" | ">=" | "==" | "!=");
        // The other side's number, or the operator, can make the same change.
        let is_needless = is_left || other.is(Role::Number) || !other.value_type().may_be_number();
        (is_ordered && !is_needless).then(|| if is_in_header() { 2 } else { 4 })
    } else if node.is_subscript() || parent.kind() == "slice" || parent.operator().starts_with("..")
    {
        Some(3)
    } else if node.is_stored() {
        let is_update = parent.field() == "update";
        (!is_update).then(|| if is_in_header() { 2 } else { 4 })
    } else if parent.is(Role::Arguments) {
        match parent.parent().called() {
            "range" | "substring" | "substr" | "charAt" | "get" => Some(2),
            "scanf" | "len" | "int" => None,
            _ => Some(4),
        }
    } else if parent.is(Role::Return)
        || (parent.is_print() && node.field() == "right")
        || node.is_interpolated()
    {
        Some(4)
    } else if parent.is_arithmetic() && node.power() == power::WHOLE {
        let is_factor = parent.power() > power::SUM || parent.value_type().is(Base::Text);
        is_factor.then_some(7)
    } else {
        None
    }
}

fn off_by_one(node: Node, offers: &mut Offers) {
    let is_expression = matches!(
        node.role(),
        Role::Name | Role::Binary | Role::Call | Role::Index | Role::Access | Role::Parentheses
    );
    let inner = node.bare();
    let is_shifted =
        inner.power() == power::SUM && inner.last().is_some_and(|it| it.is(Role::Number));
    if !is_expression || is_shifted || is_foreign(node) {
        return;
    }
    let Some(cost) = cost_of_shift(node) else {
        return;
    };
    let cost = cost
        + if node.value_type().is(Base::Whole) || cost < 4 {
            0
        } else {
            2
        };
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
        if cost == 2 && node.parent().is_comparison() {
            offers.slip(node, 6, node.followed_by(operator, "2"));
        }
    }
    if node.value_type().is(Base::Character) && node.code.grammar != Grammar::Rust {
        offers.slip(node, 4, node.followed_by("-", "'0'"));
    }
}

/// A name that the file does not declare, such as `endl` or `System.in`.
fn is_foreign(node: Node) -> bool {
    let name = if node.is(Role::Access) {
        node.first().unwrap_or(node)
    } else {
        node
    };
    name.is(Role::Name) && name.variable().is_none()
}

/// `*(s + i)` is an index too.
fn shift_offset(node: Node, offers: &mut Offers) {
    let is_dereferenced = node.parent().is(Role::Parentheses) && node.user().is(Role::Unary);
    let is_shifted = node.last().is_some_and(|it| it.is(Role::Number));
    if node.power() == power::SUM && node.value_type().depth > 0 && is_dereferenced && !is_shifted {
        for operator in ["+", "-"] {
            offers.slip(node, 3, node.followed_by(operator, "1"));
        }
    }
}

fn wrong_sign(node: Node, offers: &mut Offers) {
    let parent = node.parent();
    let is_result = node.is_stored()
        || parent.is(Role::Return)
        || node.is_interpolated()
        || (parent.is(Role::Arguments) && parent.parent().is_print());
    let is_difference = node.operator() == "-" && node.is(Role::Binary);
    let is_worked_out = node.bare().is_arithmetic() || (node.is(Role::Name) && !node.is_stored());
    if !(is_result && is_worked_out || is_difference && node.user().is_comparison())
        || node.is_in_loop_header()
        || is_foreign(node)
    {
        return;
    }
    let absolute = match node.code.grammar {
        Grammar::Java => "Math.abs(",
        Grammar::C if node.value_type().is(Base::Real) => "fabs(",
        Grammar::Rust => return,
        _ => "abs(",
    };
    let is_count = node.last().is_some_and(|it| it.text() == "1");
    if !is_count {
        let is_likely = is_difference || node.value_type().is(Base::Real);
        offers.slip(
            node,
            if is_likely { 3 } else { 6 },
            node.surrounded(absolute, ")"),
        );
    }
    if node.power() >= power::PRODUCT {
        offers.slip(node, 7, node.surrounded("-", ""));
    }
}
