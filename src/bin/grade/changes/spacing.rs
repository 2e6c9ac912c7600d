//! Changes to the spaces and the ends of lines in what is printed.

use super::ChangeKind;
use super::cost::{LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY};
use super::literals::split_quotes;
use super::offers::Offers;
use super::specifiers::Format;
use crate::syntax::{Code, Edit, Grammar, Node, Role, Tag, insert, replace};

pub fn offer(code: &Code, offers: &mut Offers) {
    for node in code.nodes() {
        if node.is_print() && !node.parent().is_print() {
            end_line(node, offers);
        } else if node.is_statement() && prints_row(node) {
            end_row(node, offers);
        }
    }
}

/// `"Total:"` → `"Total: "` or `"Total:\n"`, and the same at its start and the other way round.
pub fn respace(literal: Node, offers: &mut Offers) {
    let (opening, inside, closing) = split_quotes(literal.text());
    let mut add = |cost, inside: &str| {
        let edits = vec![literal.becomes([opening, inside, closing].concat())];
        offers.repeatable(ChangeKind::Text, literal, cost, edits);
    };
    if let Some(rest) = inside.strip_suffix("\\n") {
        add(PLAUSIBLE, rest);
        add(POSSIBLE, &format!("{rest} "));
    } else if let Some(rest) = inside.strip_suffix(' ') {
        add(PLAUSIBLE, rest);
        add(POSSIBLE, &format!("{rest}\\n"));
    } else {
        add(PLAUSIBLE, &format!("{inside} "));
        let is_last = Format::of(literal).is_some() || literal.parent().last() == Some(literal);
        if is_last && !literal.code.is_python() {
            add(LIKELY, &format!("{inside}\\n"));
        }
    }
    if let Some(rest) = inside.strip_prefix("\\n").or(inside.strip_prefix(' ')) {
        add(PLAUSIBLE, rest);
    } else if literal.parent().is(Role::Binary) && literal.field() == "right" {
        add(UNLIKELY, &format!(" {inside}"));
    }
}

fn end_line(print: Node, offers: &mut Offers) {
    let changes = if print.is(Role::Binary) {
        Vec::from_iter(other_stream_ending(print))
    } else if print.code.is_python() {
        other_options(print)
    } else {
        Vec::from_iter(other_method(print))
    };
    for (cost, edit) in changes {
        offers.repeatable(ChangeKind::Text, print, cost, vec![edit]);
    }
}

/// `cout << n` → `cout << n << "\n"`, and `cout << n << endl` → `cout << n`.
fn other_stream_ending(print: Node) -> Option<(u8, Edit)> {
    let (rest, last) = (print.first()?, print.last()?);
    Some(if last.text().ends_with("endl") {
        (PLAUSIBLE, replace(rest.end()..last.end(), ""))
    } else {
        (LIKELY, insert(last.end(), " << \"\\n\""))
    })
}

/// `print(n)` → `print(n, end=" ")`, or the other way round.
fn other_options(print: Node) -> Vec<(u8, Edit)> {
    let arguments = print.arguments();
    let place_of = |option| {
        arguments
            .iter()
            .position(|argument| argument.has(Tag::NamedValue) && argument.name() == option)
    };
    let mut edits = Vec::new();
    match (place_of("end"), arguments.last()) {
        (Some(index @ 1..), _) => edits.push(replace(
            arguments[index - 1].end()..arguments[index].end(),
            "",
        )),
        (None, Some(last)) => {
            edits.push(insert(last.end(), ", end=\"\""));
            edits.push(insert(last.end(), ", end=\" \""));
            if arguments.len() > 1 && place_of("sep").is_none() {
                edits.push(insert(last.end(), ", sep=\"\""));
            }
        }
        _ => {}
    }
    edits.into_iter().map(|edit| (PLAUSIBLE, edit)).collect()
}

/// `print` → `println`, or the other way round.
fn other_method(print: Node) -> Option<(u8, Edit)> {
    let name = print.member_name().or(print.child("macro"))?;
    let other = match name.text() {
        // A bare `print` is a function of the student's own.
        "print" if !print.text().starts_with("print(") => "println",
        "println" if !print.text().ends_with("()") => "print",
        _ => return None,
    };
    Some((LIKELY, name.becomes(other)))
}

/// Whether it is a loop that prints, or a call of a function that does.
fn prints_row(statement: Node) -> bool {
    let function = statement
        .first()
        .filter(|value| value.is(Role::Call))
        .and_then(Node::callee);
    let row = function.or(statement.role().is_loop().then_some(statement));
    row.is_some_and(|row| row.descendants().any(Node::is_print))
}

/// `for (…) print(x);` → `for (…) print(x); println();`
fn end_row(row: Node, offers: &mut Offers) {
    let uses_streams = row.code.grammar == Grammar::Cpp && !row.code.has_token("printf");
    let statement = if uses_streams {
        "std::cout << \"\\n\";"
    } else {
        row.code.table().words.end_of_line
    };
    offers.add(
        ChangeKind::Text,
        PLAUSIBLE,
        row.followed_by_statement(statement),
    );
}
