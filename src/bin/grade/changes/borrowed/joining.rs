//! A part of a condition that the student left out, joined to any part of one of theirs.

use super::MOST_TOKENS;
use super::pieces::{Piece, Sort, outline, tokens_of};
use crate::changes::ChangeKind;
use crate::changes::alignment::likeness;
use crate::changes::mapping::Likenesses;
use crate::changes::offers::Offers;
use crate::syntax::{Node, Role, binding_power, power};

/// How many additions are tried on a whole condition. A part of one gets half as many.
const MOST_ADDITIONS: usize = 8;

struct Addition {
    cost: u8,
    operator: &'static str,
    text: String,
    /// Whether it goes before the student's test, as a guard does.
    is_first: bool,
}

/// A condition, or a truth that is stored or returned, or a side of an `and` or an `or`.
pub fn is_test(piece: &Piece) -> bool {
    let node = piece.nodes[0].bare();
    let is_truth = node.is_comparison() || node.is_logic();
    piece.sort == Sort::Test || piece.sort == Sort::Value && is_truth
}

pub fn extend_test(test: Node, theirs: &[Piece], likenesses: &Likenesses, offers: &mut Offers) {
    let code = test.code;
    let mut whole = test;
    while whole.user().is_logic() || is_negation(whole.user()) {
        whole = whole.user();
    }
    let mut found = Vec::new();
    for piece in theirs.iter().filter(|it| is_test(it)) {
        let part = piece.nodes[0].bare();
        if piece.outline.len() > MOST_TOKENS / 2 || part.is_always_true() {
            continue;
        }
        // What is missing may be about other variables than the condition's, or about the same.
        let mut texts = Vec::new();
        for preferred in [None, Some(whole)] {
            let namings = likenesses.namings(&[part], test, preferred);
            texts.extend(namings.first().map(|it| it.write(part)));
        }
        texts.dedup();
        for (rank, text) in (0..).zip(texts) {
            for mut addition in additions(whole, part, text) {
                addition.cost += rank;
                found.push(addition);
            }
        }
    }
    // More of the same chain is added to the chain as a whole.
    found.retain(|it| !test.user().is_logic() || test.user().operator() != it.operator);
    found.sort_by_key(|it| it.cost);
    let is_inner = test != whole;
    let most = MOST_ADDITIONS / if is_inner { 2 } else { 1 };
    for addition in found.into_iter().take(most) {
        let Addition { operator, text, .. } = addition;
        let new_power = binding_power(operator);
        let is_loose = test.power() < new_power || test.needs_parentheses(new_power);
        let edits = match test.is_always_true() {
            true if new_power == power::OR => continue,
            true => vec![test.becomes(text)],
            false if addition.is_first && !is_loose => {
                test.surrounded(&(text + &code.spaced(operator)), "")
            }
            false => test.followed_by(operator, &text),
        };
        let cost = addition.cost + u8::from(is_inner);
        offers.add(ChangeKind::Borrowed, cost, edits);
    }
}

/// The ways to join a solution's test, which reads as `text` in the student's names, to a condition.
fn additions(whole: Node, part: Node, text: String) -> Vec<Addition> {
    let [and, or] = match whole.code.is_python() {
        true => ["and", "or"],
        false => ["&&", "||"],
    };
    let opposite = negated(part, &text);
    let is_in = |source: &str| {
        let own = tokens_of(source);
        [&text, &opposite].iter().any(|it| {
            let new = tokens_of(it);
            new.is_empty() || own.windows(new.len()).any(|it| it == new)
        })
    };
    if is_in(whole.text()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let user = part.user();
    if user.is_logic() {
        let is_alike = likeness(&outline(user), &outline(whole)) >= 50;
        found.push(Addition {
            cost: if is_alike { 4 } else { 6 },
            operator: if user.power() == power::AND { and } else { or },
            text: match part.power() < user.power() {
                true => format!("({text})"),
                false => text.clone(),
            },
            is_first: user.first() == Some(part.wrapped()),
        });
    }
    let is_counting = [whole, part].iter().any(|it| it.statement().is(Role::For));
    if is_counting || part.power() < power::NOT {
        return found;
    }
    // The solution may deal with the case in an `if` of its own. A test that the student makes
    // nowhere is the likeliest to be missing.
    let is_loop = |test: Node| test.statement().role().is_loop();
    let doubt = u8::from(is_in(whole.statement().parent().text()))
        + u8::from(is_loop(whole) != is_loop(part));
    let excluding = if part.operator() == "==" { 5 } else { 6 };
    for (cost, operator, text) in [
        (excluding, and, &opposite),
        (6, and, &text),
        (6, or, &text),
        (7, or, &opposite),
    ] {
        if !found
            .iter()
            .any(|it| it.operator == operator && it.text == *text)
        {
            found.push(Addition {
                cost: cost + doubt + u8::from(user.is_logic()),
                operator,
                text: text.clone(),
                is_first: false,
            });
        }
    }
    found
}

fn is_negation(node: Node) -> bool {
    node.is(Role::Unary) && matches!(node.operator(), "!" | "not")
}

/// The opposite of a test that reads as `text`, as a person would write it.
fn negated(test: Node, text: &str) -> String {
    const OPPOSITES: [[&str; 2]; 4] = [["==", "!="], ["<", ">="], [">", "<="], ["in", "not in"]];
    let operator = test.operator();
    if is_negation(test) {
        return text[operator.len()..].trim_start().to_owned();
    }
    let pair = OPPOSITES.iter().find(|it| it.contains(&operator));
    if let Some([first, second]) = pair.filter(|_| test.sides().is_some())
        && text.matches(operator).count() == 1
    {
        return text.replace(operator, if operator == *first { second } else { first });
    }
    let not = if test.code.is_python() { "not " } else { "!" };
    match test.power() {
        power::WHOLE => format!("{not}{text}"),
        _ => format!("{not}({text})"),
    }
}
