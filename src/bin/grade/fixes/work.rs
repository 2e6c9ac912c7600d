//! Whether a program's answers show an attempt at the exercise. A stub or a table of answers has
//! only "one" mistake, and must not score like a solution with one slip.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{Level, Survey};
use crate::changes::literals;
use crate::judge::compare::reading::{number, tokens};
use crate::judge::compare::verdict::answer_text;
use crate::judge::examine::changes::Changes;
use crate::judge::key::yardstick::Test;
use crate::judge::run::context::Context;
use crate::language::without_addresses;
use crate::model::Input;
use crate::results::Doubt;
use crate::text::regex;

#[derive(PartialEq)]
pub enum Work {
    /// It has two different right answers that it worked out itself.
    Shown,
    /// Its answers change with the input, but few or none are right.
    Unproven,
    /// Its answers are not those of a solution, for this reason.
    Lacking(Doubt),
}

/// The words and numbers that are written into a program, and those that are into its solutions.
pub struct Literals {
    own: BTreeSet<String>,
    /// Each literal of the program as its words and numbers, in order.
    own_phrases: Vec<Vec<String>>,
    of_solutions: BTreeSet<String>,
}

fn plain(token: &str) -> String {
    token.trim_start_matches('-').to_lowercase()
}

/// The words and numbers of a text, but for those that every program has.
fn values(text: &str) -> Vec<String> {
    let mut values = Vec::from_iter(tokens(text).into_iter().map(plain));
    values.retain(|value| value.starts_with(char::is_alphanumeric));
    values.retain(|value| !["true", "false", "none", "null"].contains(&value.as_str()));
    values
}

/// What a case gives a program to work on. The names in a call are not part of that.
fn data_of(input: &Input) -> Vec<String> {
    let mut data = values(&[&input.typed[..], &input.arguments.join(" ")].join(" "));
    for literal in regex!(r#""[^"\n]*"|'[^'\n]*'|\b[\d.]+"#).find_iter(input.entry.text()) {
        data.extend(values(literal.as_str()));
    }
    data
}

impl Literals {
    pub fn new(context: &Context, changes: &Changes) -> Self {
        let mut own_phrases = Vec::new();
        for &source in &changes.own {
            for (_, literal) in literals(context.toolchain, &changes.unit.sources[source].text) {
                own_phrases.push(values(&literal));
            }
        }
        own_phrases.retain(|phrase| !phrase.is_empty());
        let of_solutions = changes.literals_of_solutions.iter();
        Self {
            own: own_phrases.iter().flatten().cloned().collect(),
            own_phrases,
            of_solutions: of_solutions.flat_map(|literal| values(literal)).collect(),
        }
    }

    /// Whether the program holds both a case's answer and a part of its input, as a table would. A
    /// table compares the input with a whole literal, so one word of a prompt is no sign of one.
    pub fn hold(&self, input: &Input, answer: &str) -> bool {
        let data = data_of(input);
        let mut asked = Vec::new();
        for phrase in &self.own_phrases {
            if data.windows(phrase.len()).any(|run| run == phrase) {
                asked.extend(phrase.iter().cloned());
            }
        }
        let answered = values(answer);
        // Any program may have 0, 1 and 2 in it.
        let is_particular = |value: &String| {
            !self.of_solutions.contains(value) && number(value).is_none_or(|it| it > 2.0)
        };
        let mut numbers = answered.iter().filter(|value| number(value).is_some());
        !asked.is_empty()
            && answered.iter().all(|value| self.own.contains(value))
            && (asked.iter().any(is_particular) || numbers.any(is_particular))
    }
}

/// One test of the exercise's core whose answer students were not given.
struct Answered<'a> {
    typed: &'a str,
    expected: String,
    answer: Option<&'a str>,
}

/// It goes by the tests of some parts.
pub fn assess(
    context: &Context,
    changes: &Changes,
    tests: &[Test],
    survey: &Survey,
    parts: &[usize],
) -> Work {
    let exercise = context.exercise;
    let literals = Literals::new(context, changes);
    let (mut worked_out, mut written_in) = (BTreeSet::new(), BTreeSet::new());
    let mut knows_an_example = false;
    // The cases that no check takes are all looked at together.
    let mut by_check: BTreeMap<Option<usize>, Vec<Answered>> = BTreeMap::new();
    for (index, test) in tests.iter().enumerate() {
        let (check, case) = (&exercise.checks[test.check], &exercise.cases[test.case]);
        let is_right = survey.marks[index].level > Level::Wrong;
        if !check.core || case.trivial || !parts.contains(&test.part) {
            continue;
        }
        // A suite or a validator gives only verdicts.
        if is_right && (exercise.suite.is_some() || exercise.validator.is_some()) {
            return Work::Shown;
        }
        if case.example {
            knows_an_example |= is_right;
            continue;
        }
        let expected = answer_text(context, &test.input, &test.expected);
        if is_right && literals.hold(&test.input, &expected) {
            written_in.insert(lines(&expected, ""));
        } else if is_right {
            worked_out.insert(lines(&expected, ""));
        }
        let group = (!check.implicit).then_some(test.check);
        // What two core checks share shows neither one's own behaviour.
        let takers = tests.iter().filter(|other| other.case == test.case);
        if takers
            .filter(|taker| exercise.checks[taker.check].core)
            .count()
            == 1
        {
            by_check.entry(group).or_default().push(Answered {
                typed: &test.input.typed,
                expected,
                answer: survey.answers[index].as_deref(),
            });
        }
    }

    let groups = || by_check.values();
    if worked_out.len() > 1 {
        Work::Shown
    } else if exercise.suite.is_some() || exercise.validator.is_some() {
        Work::Lacking(Doubt::NoCasePasses)
    } else if written_in.len() > 1 {
        Work::Lacking(Doubt::AnswersWrittenIn)
    } else if by_check.is_empty() {
        Work::Unproven
    } else if groups().all(|group| gives_nothing(group)) {
        Work::Lacking(Doubt::NoAnswers)
    } else if groups().all(|group| gives_nothing(group) || gives_one_answer(group)) {
        Work::Lacking(Doubt::SameAnswerEveryTime)
    } else if knows_an_example && worked_out.is_empty() {
        Work::Lacking(Doubt::OnlyExamplesRight)
    } else {
        Work::Unproven
    }
}

/// The different lines of an output, without the words that were typed.
fn lines(output: &str, typed: &str) -> BTreeSet<String> {
    let typed = BTreeSet::from_iter(typed.split_whitespace());
    let mut lines = BTreeSet::new();
    for line in without_addresses(output).lines() {
        let words = line.split_whitespace().filter(|it| !typed.contains(it));
        lines.insert(Vec::from_iter(words).join(" "));
    }
    lines
}

fn gives_nothing(group: &[Answered]) -> bool {
    let mut answers = group.iter().filter_map(|test| test.answer);
    answers.all(|answer| answer.trim().is_empty())
}

/// Whether inputs with different answers all get the same lines, echoes of the input aside.
fn gives_one_answer(group: &[Answered]) -> bool {
    [false, true].into_iter().any(|hides_echoes| {
        let (mut expected, mut given) = (BTreeSet::new(), BTreeSet::new());
        for test in group {
            let typed = if hides_echoes { test.typed } else { "" };
            expected.insert(lines(&test.expected, typed));
            given.insert(test.answer.map(|answer| lines(answer, typed)));
        }
        expected.len() > 1 && given.len() == 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Entry;

    fn holds(literals: &[&str], input: &Input, answer: &str) -> bool {
        let own_phrases = Vec::from_iter(literals.iter().map(|literal| values(literal)));
        let literals = Literals {
            own: own_phrases.iter().flatten().cloned().collect(),
            own_phrases,
            of_solutions: BTreeSet::new(),
        };
        literals.hold(input, answer)
    }

    #[test]
    fn a_table_has_a_whole_piece_of_the_data_and_a_prompt_does_not() {
        let typed = Input::typed("the red hen\n");
        assert!(holds(&["red hen", "3"], &typed, "3"));
        assert!(!holds(&["Type the text", "3"], &typed, "3"));
        let call = Input {
            entry: Entry::Calls("hand = 'oak'\nis_valid(hand)".into()),
            ..Input::default()
        };
        assert!(holds(&["oak"], &call, "True"));
        assert!(!holds(&["hand"], &call, "True"));
    }
}
