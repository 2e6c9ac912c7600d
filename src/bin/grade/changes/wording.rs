//! Changes to the words that are printed around the values.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::ChangeKind;
use super::alignment::likeness;
use super::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, doubt_if};
use super::literals::split_quotes;
use super::offers::Offers;
use super::slips::joined_to_earlier;
use super::spacing::respace;
use super::specifiers::{Format, specifiers};
use crate::syntax::{Code, Edit, Grammar, Node, Role, Tag, insert, neighbour};
use crate::text::regex;

/// How many of the solutions' strings are tried in the place of one.
const MOST_OTHERS: usize = 4;
/// Strings are compared by their first characters, and only a file's first strings are.
const MOST_COMPARED: usize = 80;
/// From this likeness up, a string is taken for another that was mistyped.
const NEARLY_THE_SAME: usize = 60;

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let said = Wording::all(code);
    let own_letters = HashSet::<String>::from_iter(said.iter().map(Wording::letters));
    let is_said = |other: &Wording| own_letters.contains(&other.letters());
    let single = Vec::from_iter(solutions.iter().flat_map(Wording::all));
    let mut is_unsaid = Vec::from_iter(single.iter().map(|other| !is_said(other)));
    // One string of the student's may do the work of two.
    let mut joined = Vec::new();
    for second in 1..single.len() {
        if let Some(pair) = single[second - 1].followed_by(&single[second]) {
            if is_said(&pair) {
                is_unsaid[second - 1..=second].fill(false);
            }
            joined.push((pair, is_unsaid[second - 1] && is_unsaid[second]));
        }
    }
    let (mut wanted, mut unsaid) = (Vec::new(), Vec::new());
    let pairs = joined.iter().map(|(pair, is_unsaid)| (pair, *is_unsaid));
    for (wording, is_unsaid) in single.iter().zip(is_unsaid).chain(pairs) {
        if wanted.len() < MOST_COMPARED && !wording.is_one_of(&wanted) {
            wanted.push(wording);
            unsaid.extend(is_unsaid.then_some(wording));
        }
    }
    let mut all_corrected = Vec::new();
    for own in said.iter().take(MOST_COMPARED) {
        all_corrected.extend(reword(own, &wanted, &unsaid, offers));
        respace(own.literal, offers);
        add_else(own, &unsaid, offers);
    }
    offers.add(ChangeKind::Text, COMMON, all_corrected);
}

/// `"The sum is %d"` → `"Sum: %d"`, with a solution's words. Returns the edit for a string that is
/// nearly right.
fn reword(
    own: &Wording,
    wanted: &[&Wording],
    unsaid: &[&Wording],
    offers: &mut Offers,
) -> Option<Edit> {
    let literal = own.literal;
    let mut ranked = wanted.to_vec();
    ranked.retain(|other| other.values.len() == own.values.len());
    let is_right = own.is_one_of(&ranked);
    ranked.sort_by_cached_key(|other| Reverse(own.likeness(other)));
    // Words that the program has nowhere come before those of its other messages, however alike.
    if !is_right && let Some(place) = ranked.iter().position(|it| it.is_one_of(unsaid)) {
        let lacking = ranked.remove(place);
        let is_near = own.likeness(lacking) >= NEARLY_THE_SAME;
        ranked.insert(usize::from(!is_near).min(place), lacking);
    }
    let mut correction = None;
    for (rank, other) in ranked.into_iter().take(MOST_OTHERS).enumerate() {
        let Some(text) = own.reworded(other) else {
            continue;
        };
        let is_near = rank == 0 && own.likeness(other) >= NEARLY_THE_SAME;
        let cost = if is_near {
            CLASSIC
        } else {
            LIKELY + doubt_if(is_right) + doubt_if(rank > 1)
        };
        if is_near && !is_right {
            correction = Some(literal.becomes(&text));
        }
        let mut add = |cost, text| {
            offers.repeatable(ChangeKind::Text, literal, cost, vec![literal.becomes(text)])
        };
        add(cost, own.ended_alike(&text));
        add(cost + doubt_if(!is_near), text);
    }
    correction
}

/// `if (ok) print("Yes");` → `if (ok) print("Yes"); else { print("No"); }`, with words that a
/// solution has and the student does not.
fn add_else(own: &Wording, unsaid: &[&Wording], offers: &mut Offers) -> Option<()> {
    let (literal, text) = (own.literal, own.literal.code.text);
    let statement = literal.statement();
    let branch = statement.enclosing(Role::If)?;
    let chain = if branch.has(Tag::Elif) {
        branch.parent()
    } else {
        branch
    };
    let is_last_branch = chain.end() == branch.end() && branch.child("alternative").is_none();
    if !is_last_branch
        || !branch.inner_statements().contains(&statement)
        || statement.role().is_control()
    {
        return None;
    }
    let fitting = unsaid
        .iter()
        .filter(|other| other.values.len() <= own.values.len());
    for other in fitting.take(MOST_OTHERS) {
        let end = match literal.passed_to() {
            // Its values go too, where the other words have no place for them.
            Some(call) if other.values.len() < own.values.len() => call.arguments().last()?.end(),
            _ => literal.end(),
        };
        let Some(words) = own.reworded(other) else {
            continue;
        };
        let (before, after) = (
            &text[statement.start()..literal.start()],
            &text[end..statement.end()],
        );
        let otherwise = [before, &own.ended_alike(&words), after].concat();
        let margin = chain.line_break();
        let added = if literal.code.is_python() {
            format!("{margin}else: {otherwise}")
        } else {
            format!("{margin}else {{ {otherwise} }}")
        };
        let mut edits = vec![insert(branch.end(), added)];
        offers.statement(PLAUSIBLE, edits.clone());
        // After several separate `if`s, it must not follow the earlier ones' messages too.
        edits.extend(joined_to_earlier(chain));
        offers.statement(POSSIBLE, edits);
    }
    Some(())
}

/// Whether a person may get to read a string: it is printed or returned, or is handed to a function
/// as a prompt is.
fn is_shown(literal: Node) -> bool {
    let ends_with_space = literal.text().trim_end_matches(['"', '\'']).ends_with(' ');
    let is_prompt = literal
        .passed_to()
        .is_some_and(|call| call.called() == "input" || ends_with_space);
    let is_returned = literal.statement().is(Role::Return) && !literal.user().is_comparison();
    let is_read = Format::of(literal).is_some_and(|format| format.is_input);
    (literal.is_printed() || is_prompt || is_returned)
        && !is_read
        && literal.enclosing(Role::Text).is_none()
}

/// A string, as the words between the places where values go. `"%d of %d"` has three and two.
struct Wording<'a> {
    literal: Node<'a>,
    words: Vec<String>,
    values: Vec<&'a str>,
}

impl<'a> Wording<'a> {
    fn all(code: &'a Code) -> Vec<Self> {
        let literals = code.all(Role::Text).into_iter();
        literals
            .filter(|literal| is_shown(*literal))
            .map(Self::of)
            .collect()
    }

    fn of(literal: Node<'a>) -> Self {
        let (opening, inside, _) = split_quotes(literal.text());
        // An f-string, a string with `.format`, or any of Rust's.
        let has_braces = opening.contains(['f', 'F'])
            || literal.parent().is(Role::Access)
            || literal.code.grammar == Grammar::Rust;
        let mut holes = Vec::new();
        if Format::of(literal).is_some() {
            holes.extend(
                specifiers(inside)
                    .into_iter()
                    .map(|specifier| specifier.range),
            );
        } else if has_braces {
            holes.extend(
                regex!(r"\{[^}]*\}")
                    .find_iter(inside)
                    .map(|braces| braces.range()),
            );
        }
        let (mut words, mut values, mut next) = (Vec::new(), Vec::new(), 0);
        for hole in holes {
            words.push(inside[next..hole.start].to_owned());
            next = hole.end;
            values.push(&inside[hole]);
        }
        words.push(inside[next..].to_owned());
        Self {
            literal,
            words,
            values,
        }
    }

    /// The one string that does the work of two statements in a row.
    fn followed_by(&self, next: &Self) -> Option<Self> {
        let statement = self.literal.statement();
        let is_next = std::ptr::eq(self.literal.code, next.literal.code)
            && neighbour(statement, 1) == Some(next.literal.statement());
        if !is_next || !statement.only_prints() {
            return None;
        }
        let ends_line = match statement.first()?.called() {
            "print" => statement.code.is_python() && !statement.text().contains("end="),
            called => matches!(called, "println" | "puts"),
        };
        let mut words = self.words.clone();
        let last = words.last_mut()?;
        last.extend([if ends_line { "\\n" } else { "" }, &next.words[0]]);
        words.extend_from_slice(&next.words[1..]);
        Some(Self {
            literal: self.literal,
            words,
            values: [&self.values[..], &next.values].concat(),
        })
    }

    fn letters(&self) -> String {
        let words = self.words.concat().replace("\\n", "");
        words.split_whitespace().collect()
    }

    fn is_one_of(&self, others: &[&Self]) -> bool {
        others.iter().any(|other| other.words == self.words)
    }

    /// Another literal, ending its line if this one does. That is the student's own affair.
    fn ended_alike(&self, other: &str) -> String {
        let (opening, inside, closing) = split_quotes(other);
        let ends_line = self.words.last().is_some_and(|last| last.ends_with("\\n"));
        let ending = if ends_line { "\\n" } else { "" };
        [opening, inside.trim_end_matches("\\n"), ending, closing].concat()
    }

    /// From 0 to 100 for the same letters.
    fn likeness(&self, other: &Self) -> usize {
        let letters = |wording: &Self| {
            let mut letters = wording.words.join("%").to_lowercase().into_bytes();
            letters.truncate(MOST_COMPARED);
            letters
        };
        likeness(&letters(self), &letters(other))
    }

    /// Its literal with another's words. `None` if those cannot stand between its quotes.
    fn reworded(&self, other: &Self) -> Option<String> {
        let (opening, _, closing) = split_quotes(self.literal.text());
        let is_quoted_alike = split_quotes(other.literal.text()).2 == closing;
        if !is_quoted_alike
            && other
                .words
                .iter()
                .any(|words| words.contains(['"', '\'', '\n']))
        {
            return None;
        }
        let mut text = opening.to_owned();
        text += &other.words[0];
        for (value, words) in self.values.iter().zip(&other.words[1..]) {
            text.extend([*value, words]);
        }
        Some(text + closing)
    }
}
