//! Wrong numbers, characters, strings and truth values.

use super::shifts;
use crate::changes::cost::{
    CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, RARE, UNLIKELY, doubt_if,
};
use crate::changes::offers::Offers;
use crate::syntax::{Base, Code, Grammar, Node, Role, Tag, Type};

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
        let mut literals = Self { all: Vec::new() };
        for solution in solutions {
            literals.add(solution, false);
        }
        literals.add(code, true);
        literals
    }

    fn add(&mut self, file: &'a Code<'a>, is_students: bool) {
        for node in file.nodes().filter(|node| is_value(*node)) {
            match self.all.iter_mut().find(|known| known.text == node.text()) {
                Some(known) => {
                    known.is_in_file |= is_students;
                    known.operators.push(used_with(node));
                }
                None => self.all.push(Literal {
                    text: node.text(),
                    value_type: node.value_type(),
                    operators: vec![used_with(node)],
                    is_in_file: is_students,
                }),
            }
        }
    }
}

/// Whether it is a literal that the program works with. `wording` has those that it only shows, and
/// `declarations` the sizes of arrays.
fn is_value(node: Node) -> bool {
    match node.role() {
        Role::Number | Role::Character => !node.is_size(),
        Role::Text => {
            let is_prompt = node.passed_to().is_some_and(Node::is_input);
            let is_idle = node.parent().is(Role::Simple) || node.parent().has(Tag::Import);
            !node.is_printed() && !is_prompt && !is_idle
        }
        _ => false,
    }
}

/// The operator beside a literal. All the comparisons count as `<`.
fn used_with(literal: Node<'_>) -> &str {
    match literal.user() {
        user if user.is_comparison() => "<",
        user if user.is(Role::Binary) => user.operator(),
        _ => "",
    }
}

/// Most other numbers there would be those of another `case`.
pub fn is_case_label(node: Node) -> bool {
    node.parent().has(Tag::CaseLabel) && node.is(Role::Number)
}

pub fn offer(node: Node, literals: &Literals, offers: &mut Offers) {
    if is_case_label(node) {
        return;
    }
    if node.is_comparison() {
        one_more_value(node, literals, offers);
    }
    if node.is(Role::Truth) {
        other_truth(node, offers);
    } else if node.is(Role::Number) && is_exit_status(node) {
        // `return 1;` → `return 0;`
        offers.rewrite(node, CLASSIC, "0");
    } else if is_value(node) {
        match node.role() {
            Role::Number => nearby_numbers(node, offers),
            _ => nearby_texts(node, offers),
        }
        other_literals(node, literals, offers);
    } else if node.has(Tag::MacroBody) {
        other_macro_values(node, offers);
    } else {
        shifts::offer(node, offers);
    }
}

/// `true` → `false`
fn other_truth(truth: Node, offers: &mut Offers) {
    let other = match truth.text() {
        // Nobody means a loop that never runs, and Java refuses one.
        _ if truth.is_condition() && truth.is_in_loop_header() => return,
        "true" => "false",
        "false" => "true",
        "True" => "False",
        "False" => "True",
        _ => return,
    };
    offers.rewrite(truth, LIKELY, other);
}

fn is_exit_status(number: Node) -> bool {
    let is_in_main = number
        .enclosing(Role::Function)
        .is_some_and(|function| function.name() == "main");
    (number.user().is(Role::Return) && is_in_main)
        || number
            .passed_to()
            .is_some_and(|call| call.called() == "exit")
}

/// `#define MOST 10` → `11`, `9` or `1000`
fn other_macro_values(body: Node, offers: &mut Offers) {
    if let Ok(value) = body.text().trim_end().parse::<i32>().map(i64::from) {
        for (other, cost) in [
            (value + 1, LIKELY),
            (value - 1, PLAUSIBLE),
            (value * 100, PLAUSIBLE),
        ] {
            offers.rewrite(body, cost, other.to_string());
        }
    }
}

/// A test that forgets one of its values: `c != '\n'` → `c != '\n' && c != ' '`
fn one_more_value(test: Node, literals: &Literals, offers: &mut Offers) -> Option<()> {
    let (code, (subject, value)) = (test.code, test.sides()?);
    let joining = match test.operator() {
        "!=" => code.table().words.and,
        "==" => code.table().words.or,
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
    let lacking = literals
        .all
        .iter()
        .filter(|other| other.value_type == value.value_type() && !other.is_in_file);
    others.extend(lacking.map(|other| other.text).take(MOST_OTHERS));
    others.retain(|other| !test.user().text().contains(other));
    for other in others {
        let more = [subject.text(), &code.spaced(test.operator()), other].concat();
        offers.slip(test, POSSIBLE, test.followed_by(joining, &more));
    }
    Some(())
}

/// Rust refuses to compare a number with a character.
fn mixes_types(code: &Code) -> bool {
    code.grammar != Grammar::Rust
}

/// `'1'` → `1`, and `'y'` → `'Y'`.
fn nearby_texts(literal: Node, offers: &mut Offers) {
    let text = literal.text();
    let unquoted = text.trim_matches(['\'', '"']);
    if mixes_types(literal.code) && unquoted.parse::<u32>().is_ok() {
        offers.rewrite(literal, COMMON, unquoted);
    }
    if matches!(unquoted.as_bytes(), [letter] if letter.is_ascii_alphabetic()) {
        offers.rewrite(literal, POSSIBLE, text.to_uppercase());
        offers.rewrite(literal, POSSIBLE, text.to_lowercase());
    }
}

/// `i = 1` → `i = 0`, `c == 0` → `c == '0'`, and `least = 0` → `least = Integer.MAX_VALUE`.
fn nearby_numbers(number: Node, offers: &mut Offers) {
    let text = number.text();
    let Ok(value) = text.parse::<i32>().map(i64::from) else {
        if text
            .parse::<f64>()
            .is_ok_and(|real| real == 0.0 || real == 1.0)
        {
            offers.rewrite(
                number,
                PLAUSIBLE,
                if text.starts_with('0') { "1.0" } else { "0.0" },
            );
        }
        return;
    };
    let user = number.user();
    let is_step = number.is_in_loop_header() && user.parent().field() == "update";
    let is_start = number.is_stored() || number.is_in_loop_header();
    let by_one = match (is_step, is_start) {
        (true, _) => UNLIKELY,
        (_, true) => COMMON,
        _ => LIKELY,
    };
    let others = [
        (value + 1, by_one),
        (value - 1, by_one + 2 * doubt_if(value == 0)),
        (0, UNLIKELY),
        (1, UNLIKELY),
        (value + 2, RARE),
        (value - 2, RARE),
        (-value, RARE),
    ];
    for (other, cost) in others {
        if other == 0 && user.is(Role::Unary) && user.operator() == "-" {
            offers.rewrite(user, cost, "0");
        } else if makes_sense(number, value, other) {
            offers.rewrite(number, cost, other.to_string());
        }
    }
    let is_by_character = user
        .parts()
        .iter()
        .any(|side| side.value_type().is(Base::Character));
    if mixes_types(number.code) && is_by_character && (0..10).contains(&value) {
        offers.rewrite(number, LIKELY, format!("'{value}'"));
    }
    if number.is_stored() && value.abs() <= 1 && starts_a_record(number) {
        for extreme in number.code.table().words.extremes {
            offers.rewrite(number, PLAUSIBLE, extreme);
        }
    }
}

/// Whether anyone would write `other` in the place of a number: not `n + 0`, `n * 1` or C's
/// `a[-1]`.
fn makes_sense(number: Node, value: i64, other: i64) -> bool {
    if other == -1 && number.is_subscript() && number.code.is_python() {
        return true;
    }
    match number.user().operator() {
        "+" | "-" | "+=" | "-=" => other > 0 || number.field() != "right",
        "*" | "/" | "%" | "//" => other != 0 && other != 1,
        _ if number.is_subscript() => other >= 0,
        _ => other >= -1 || value < 0,
    }
}

/// Whether a value starts a variable that is the least or the greatest so far.
fn starts_a_record(value: Node) -> bool {
    let is_ranked = |name: Node| {
        name.user().operator().starts_with(['<', '>']) && name.statement().is(Role::If)
    };
    let variable = value.parent().first().and_then(Node::variable);
    variable
        .is_some_and(|variable| !variable.is_counter && variable.uses_in(value.code).any(is_ranked))
}

/// `n % 10` → `n % 100`, with a literal from a solution or from elsewhere in the file.
fn other_literals(literal: Node, literals: &Literals, offers: &mut Offers) {
    let (own_type, operator) = (literal.value_type(), used_with(literal));
    let is_plain = matches!(literal.text(), "0" | "1");
    let is_copied = !is_plain && literal.is_stored() && repeats_the_line_above(literal);
    let mut ranked = Vec::new();
    for other in &literals.all {
        let is_widened = own_type.is(Base::Whole) && other.value_type.is(Base::Real) && !is_plain;
        // `nearby_numbers` has 0 and 1.
        let is_new = other.text != literal.text() && !matches!(other.text, "0" | "1");
        if !is_new || (other.value_type != own_type && !is_widened) {
            continue;
        }
        let is_used_otherwise = !other.operators.contains(&operator);
        let doubts = doubt_if(other.is_in_file) + doubt_if(is_used_otherwise) + doubt_if(is_plain);
        if doubts < 3 {
            let cost = if is_copied {
                CLASSIC
            } else {
                COMMON + 2 * doubts
            };
            ranked.push((
                cost,
                strsim::levenshtein(literal.text(), other.text),
                other.text,
            ));
        }
    }
    ranked.sort();
    for (cost, _, other) in ranked.into_iter().take(MOST_OTHERS) {
        offers.rewrite(literal, cost, other);
    }
}

/// A line that was copied and only half changed: `SECOND = "X"` below `FIRST = "X"`.
fn repeats_the_line_above(value: Node) -> bool {
    let statement = value.statement();
    let statements = statement.parent().parts();
    let above = statements.windows(2).find(|pair| pair[1] == statement);
    let stores_it = |other: Node| other.is_stored() && other.text() == value.text();
    above.is_some_and(|pair| pair[0].descendants().any(stores_it))
}
