//! Changes to what is printed around the values: the words, the spaces and the ends of lines.

use super::ChangeKind;
use super::literals::split_quotes;
use super::offers::Offers;
use super::specifiers::{Format, specifiers};
use crate::syntax::{Code, Grammar, Node, Role, insert, replace};

/// How many of the solutions' strings are tried in the place of one.
const MOST_OTHERS: usize = 4;

/// Strings are compared by their first characters, and only a file's first strings are.
const MOST_COMPARED: usize = 80;

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let mut wanted: Vec<Wording> = Vec::new();
    for wording in solutions.iter().flat_map(worded).map(Wording::of) {
        if wanted.len() < MOST_COMPARED && wanted.iter().all(|it| it.words != wording.words) {
            wanted.push(wording);
        }
    }
    let said = Vec::from_iter(worded(code).into_iter().map(Wording::of));
    let mut unsaid = Vec::from_iter(&wanted);
    unsaid.retain(|other| said.iter().all(|own| own.letters() != other.letters()));
    let mut all_nearest = Vec::new();
    for literal in worded(code).into_iter().take(MOST_COMPARED) {
        let own = Wording::of(literal);
        let mut ranked: Vec<(usize, &Wording)> = Vec::new();
        for other in wanted
            .iter()
            .filter(|it| it.values.len() == own.values.len())
        {
            ranked.push((own.difference(other), other));
        }
        ranked.sort_by_key(|(difference, _)| *difference);
        let is_right = ranked.iter().any(|(_, other)| other.words == own.words);
        for (rank, (difference, other)) in ranked.into_iter().take(MOST_OTHERS).enumerate() {
            let Some(text) = own.reworded(other) else {
                continue;
            };
            let is_near = difference <= 40 && rank == 0;
            let cost = if is_near {
                1
            } else {
                3 + u8::from(is_right) + u8::from(rank > 1)
            };
            if is_near && !is_right {
                all_nearest.push(literal.becomes(&text));
            }
            for (text, cost) in [
                (own.ended_alike(&text), cost),
                (text.clone(), cost + u8::from(!is_near)),
            ] {
                offers.repeatable(ChangeKind::Text, literal, cost, vec![literal.becomes(text)]);
            }
        }
        respace(literal, offers);
        add_else(&own, &unsaid, offers);
    }
    offers.add(ChangeKind::Text, 2, all_nearest);
    for node in code.nodes() {
        if node.is_print() && !node.parent().is_print() {
            end_line(node, offers);
        } else if node.is_statement() && prints_row(node) {
            end_row(node, offers);
        }
    }
}

/// The strings that a person may get to read: those that are printed or returned, and those that are
/// handed to a function by themselves, as a prompt is.
fn worded<'a>(code: &'a Code) -> Vec<Node<'a>> {
    let mut texts = code.all(Role::Text);
    texts.retain(|text| {
        let is_prompt = text.passed_to().is_some_and(|call| {
            call.called() == "input" || text.text().trim_end_matches(['"', '\'']).ends_with(' ')
        });
        let is_returned = text.statement().is(Role::Return) && !text.user().is_comparison();
        let is_read = Format::of(*text).is_some_and(|it| it.is_input);
        let is_shown = text.is_printed() || is_prompt || is_returned;
        is_shown && !is_read && text.enclosing(Role::Text).is_none()
    });
    texts
}

/// An `if` that says one thing, and lacks the `else` that says the other. That is the same statement,
/// with words that a solution has and the student does not.
fn add_else(own: &Wording, unsaid: &[&Wording], offers: &mut Offers) -> Option<()> {
    let statement = own.literal.statement();
    let branch = statement.enclosing(Role::If)?;
    let chain = match branch.kind() {
        "elif_clause" => branch.parent(),
        _ => branch,
    };
    let is_its_last =
        branch.body()?.statements().contains(&statement) && chain.end() == branch.end();
    if !is_its_last || branch.child("alternative").is_some() || statement.role().is_control() {
        return None;
    }
    let fitting = unsaid
        .iter()
        .filter(|it| it.values.len() <= own.values.len());
    for other in fitting.take(MOST_OTHERS) {
        let literal = own.literal;
        let end = match literal.passed_to() {
            // Its values go too, where the other words have no place for them.
            Some(call) if other.values.len() < own.values.len() => call.arguments().last()?.end(),
            _ => literal.end(),
        };
        let Some(words) = own.reworded(other) else {
            continue;
        };
        let text = literal.code.text;
        let before = &text[statement.start()..literal.start()];
        let otherwise = [
            before,
            &own.ended_alike(&words),
            &text[end..statement.end()],
        ]
        .concat();
        let margin = chain.line_break();
        let added = match literal.code.grammar {
            Grammar::Python => format!("{margin}else: {otherwise}"),
            _ => format!("{margin}else {{ {otherwise} }}"),
        };
        offers.statement(4, vec![insert(branch.end(), added)]);
    }
    Some(())
}

/// A string, as the words between the places where values go.
struct Wording<'a> {
    literal: Node<'a>,
    words: Vec<&'a str>,
    values: Vec<&'a str>,
}

impl<'a> Wording<'a> {
    fn of(literal: Node<'a>) -> Self {
        let (opening, inside, _) = split_quotes(literal.text());
        let mut holes = Vec::new();
        if Format::of(literal).is_some() {
            holes.extend(specifiers(inside).into_iter().map(|it| it.range));
        } else if opening.contains(['f', 'F'])
            || literal.parent().is(Role::Access)
            || literal.code.grammar == Grammar::Rust
        {
            let mut next = 0;
            while let Some(start) = inside[next..].find('{').map(|it| it + next)
                && let Some(length) = inside[start..].find('}')
            {
                next = start + length + 1;
                holes.push(start..next);
            }
        }
        let (mut words, mut values, mut next) = (Vec::new(), Vec::new(), 0);
        for hole in holes {
            words.push(&inside[next..hole.start]);
            next = hole.end;
            values.push(&inside[hole]);
        }
        words.push(&inside[next..]);
        Self {
            literal,
            words,
            values,
        }
    }

    fn letters(&self) -> String {
        let words = self.words.concat().replace("\\n", "");
        words.split_whitespace().collect()
    }

    /// Another literal, ending its line if this one does. That is the student's own affair.
    fn ended_alike(&self, other: &str) -> String {
        let (opening, inside, closing) = split_quotes(other);
        let ends_line = self.words.last().is_some_and(|it| it.ends_with("\\n"));
        let ending = if ends_line { "\\n" } else { "" };
        [opening, inside.trim_end_matches("\\n"), ending, closing].concat()
    }

    /// From 0 for the same letters to 100.
    fn difference(&self, other: &Self) -> usize {
        let letters = |wording: &Self| {
            let mut letters = wording.words.join("%").to_lowercase().into_bytes();
            letters.truncate(MOST_COMPARED);
            letters
        };
        let (own, theirs) = (letters(self), letters(other));
        100 - super::alignment::likeness(&own, &theirs)
    }

    /// Its literal with another's words. `None` if those cannot stand between its quotes.
    fn reworded(&self, other: &Self) -> Option<String> {
        let (opening, _, closing) = split_quotes(self.literal.text());
        let is_quoted_alike = split_quotes(other.literal.text()).2 == closing;
        if !is_quoted_alike && other.words.iter().any(|it| it.contains(['"', '\'', '\n'])) {
            return None;
        }
        let mut text = opening.to_owned();
        for (index, words) in other.words.iter().enumerate() {
            text.extend([*words, self.values.get(index).copied().unwrap_or_default()]);
        }
        Some(text + closing)
    }
}

fn respace(literal: Node, offers: &mut Offers) {
    let (opening, inside, closing) = split_quotes(literal.text());
    let mut add = |cost, inside: &str| {
        let edits = vec![literal.becomes([opening, inside, closing].concat())];
        offers.repeatable(ChangeKind::Text, literal, cost, edits);
    };
    let is_last = Format::of(literal).is_some() || literal.parent().last() == Some(literal);
    match (inside.strip_suffix("\\n"), inside.strip_suffix(' ')) {
        (Some(rest), _) => {
            add(4, rest);
            add(5, &format!("{rest} "));
        }
        (_, Some(rest)) => {
            add(4, rest);
            add(5, &format!("{rest}\\n"));
        }
        _ => {
            add(4, &format!("{inside} "));
            if is_last && !literal.code.is_python() {
                add(3, &format!("{inside}\\n"));
            }
        }
    }
    if let Some(rest) = inside.strip_prefix("\\n").or(inside.strip_prefix(' ')) {
        add(4, rest);
    } else if literal.parent().is(Role::Binary) && literal.field() == "right" {
        add(6, &format!(" {inside}"));
    }
}

/// `print` for `println`, and the same in the other languages.
fn end_line(print: Node, offers: &mut Offers) {
    let mut add = |cost, edit| offers.repeatable(ChangeKind::Text, print, cost, vec![edit]);
    let Some(last) = print.last() else {
        return;
    };
    if print.is(Role::Binary) {
        match print.first().filter(|_| last.text().ends_with("endl")) {
            Some(rest) => add(4, replace(rest.end()..last.end(), "")),
            None => add(3, insert(last.end(), " << \"\\n\"")),
        }
    } else if print.code.is_python() {
        let arguments = print.arguments();
        let option = |name: &str| {
            arguments
                .iter()
                .position(|it| it.kind() == "keyword_argument" && it.name() == name)
        };
        match (option("end"), arguments.last()) {
            (Some(index @ 1..), _) => add(
                4,
                replace(arguments[index - 1].end()..arguments[index].end(), ""),
            ),
            (None, Some(last)) => {
                add(4, insert(last.end(), ", end=\"\""));
                add(4, insert(last.end(), ", end=\" \""));
                if arguments.len() > 1 && option("sep").is_none() {
                    add(4, insert(last.end(), ", sep=\"\""));
                }
            }
            _ => {}
        }
    } else if let Some(name) = print.member_name().or(print.child("macro")) {
        match name.text() {
            // That is a function of the student's own.
            "print" if print.text().starts_with("print(") => {}
            "print" => add(3, name.becomes("println")),
            "println" if print.text().ends_with("()") => {}
            "println" => add(3, name.becomes("print")),
            _ => {}
        }
    }
}

/// Whether it is a loop that prints, or a call of a function that does.
fn prints_row(statement: Node) -> bool {
    let called = statement
        .first()
        .filter(|it| it.is(Role::Call))
        .and_then(Node::member_name);
    let function = called
        .and_then(Node::variable)
        .and_then(|it| statement.code.node(it.declared).enclosing(Role::Function));
    let row = function.or(Some(statement).filter(|it| it.role().is_loop()));
    row.is_some_and(|it| it.descendants().any(Node::is_print))
}

fn end_row(row: Node, offers: &mut Offers) {
    let statement = match row.code.grammar {
        Grammar::Java => "System.out.println();",
        Grammar::Python => "print()",
        Grammar::Cpp if !row.code.has_token("printf") => "std::cout << \"\\n\";",
        Grammar::C | Grammar::Cpp => "printf(\"\\n\");",
        Grammar::Rust => "println!();",
    };
    offers.add(ChangeKind::Text, 4, row.followed_by_statement(statement));
}
