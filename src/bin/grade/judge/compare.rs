//! Whether an output is the expected one, and where it first is not.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::run::Run;
use crate::assignment::{Compare, Expect};
use crate::model::Difference;
use crate::text::regex;

const NUMBER: &str = r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    /// Something else went wrong first, so this run does not say.
    Unclear,
}

/// With the final newline, which is free to be missing.
pub fn completed(text: &str) -> Cow<'_, str> {
    if text.is_empty() || text.ends_with('\n') {
        text.into()
    } else {
        format!("{text}\n").into()
    }
}

/// Judges one aspect of a run. `ending_is_apart` says that another check judges how programs end.
pub fn verdict(
    expect: Expect,
    compare: &Compare,
    ending_is_apart: bool,
    expected: &str,
    run: &Run,
) -> Verdict {
    let passes = |passes: bool| if passes { Verdict::Pass } else { Verdict::Fail };
    let agrees = |output: &str| difference(expect, compare, expected, output).is_none();
    let has_each_line = || missing_line(expected, &run.output).is_none();
    match expect {
        Expect::Output if run.is_clean() => passes(agrees(&run.output)),
        Expect::Output => {
            passes(ending_is_apart && (agrees(&run.output) || agrees(run.orderly_output())))
        }
        Expect::EachLine => passes(has_each_line()),
        Expect::NothingElse if has_each_line() => {
            passes(agrees(&run.output) || agrees(run.orderly_output()))
        }
        // With lines missing or wrong, only words that have no place in any of them are surely extra.
        Expect::NothingElse if words(run.orderly_output()).is_subset(&words(expected)) => {
            Verdict::Unclear
        }
        Expect::NothingElse => Verdict::Fail,
        Expect::CleanEnd if run.is_clean() => Verdict::Pass,
        Expect::CleanEnd if run.before_end_of_input.is_some() || has_each_line() => Verdict::Fail,
        Expect::CleanEnd => Verdict::Unclear,
    }
}

fn words(text: &str) -> BTreeSet<&str> {
    regex!(r"\p{L}+")
        .find_iter(text)
        .map(|word| word.as_str())
        .collect()
}

/// Where the output first departs from what this aspect expects.
pub fn difference(
    expect: Expect,
    compare: &Compare,
    expected: &str,
    actual: &str,
) -> Option<Difference> {
    let (whole_expected, whole_actual) = (completed(expected), completed(actual));
    let found = match expect {
        Expect::CleanEnd => None,
        _ if whole_expected == whole_actual => None,
        Expect::EachLine => missing_line(expected, actual),
        Expect::NothingElse => {
            first_difference(&Compare::default(), &whole_expected, &whole_actual)
        }
        Expect::Output => first_difference(compare, &whole_expected, &whole_actual),
    };
    found.map(|at| Difference {
        expected: at.expected.min(expected.len()),
        actual: at.actual.min(actual.len()),
    })
}

/// Every expected line has to end some line of the output, in order. A prompt may stand before it.
fn missing_line(expected: &str, actual: &str) -> Option<Difference> {
    let (expected, actual, mut at) = (
        completed(expected),
        completed(actual),
        Difference {
            expected: 0,
            actual: 0,
        },
    );
    for line in expected.split_inclusive('\n') {
        let Some(found) = actual[at.actual..].find(line) else {
            let inside = first_difference(&Compare::default(), line, &actual[at.actual..])?;
            return Some(Difference {
                expected: at.expected + inside.expected,
                actual: at.actual + inside.actual,
            });
        };
        at = Difference {
            expected: at.expected + line.len(),
            actual: at.actual + found + line.len(),
        };
    }
    None
}

fn first_difference(compare: &Compare, expected: &str, actual: &str) -> Option<Difference> {
    let (mut wanted, mut given) = (pieces(compare, expected), pieces(compare, actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some((_, a)), Some((_, b))) if same(compare, a, b) => {}
            (a, b) => {
                let (a, b) = (
                    a.unwrap_or((expected.len(), "")),
                    b.unwrap_or((actual.len(), "")),
                );
                return Some(Difference {
                    expected: a.0,
                    actual: b.0,
                });
            }
        }
    }
}

/// The numbers, words, spaces and signs that count, each with its offset.
fn pieces<'a>(compare: &'a Compare, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let captured = |pattern: &crate::text::Pattern| -> Option<Vec<(usize, &'a str)>> {
        let groups = pattern
            .captures_iter(text)
            .filter_map(|found| found.iter().skip(1).flatten().next().or(found.get(0)));
        Some(
            groups
                .map(|group| (group.start(), group.as_str()))
                .collect::<Vec<_>>(),
        )
        .filter(|parts| !parts.is_empty())
    };
    let parts = compare
        .only
        .iter()
        .find_map(captured)
        .unwrap_or_else(|| vec![(0, text)]);
    let piece = match compare.tolerance {
        Some(_) => regex!(&format!(r"{NUMBER}|\p{{L}}+|(?s:.)")),
        None => regex!(r"\w+|(?s:.)"),
    };
    let all = parts.into_iter().flat_map(|(start, part)| {
        piece
            .find_iter(part)
            .map(move |it| (start + it.start(), it.as_str()))
    });
    all.filter(|(_, piece)| !(compare.ignore_spacing && piece.trim().is_empty()))
}

fn same(compare: &Compare, expected: &str, actual: &str) -> bool {
    let number = |piece: &str| {
        piece
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    match (compare.tolerance, number(expected), number(actual)) {
        _ if expected == actual => true,
        (Some(tolerance), Some(a), Some(b)) => tolerance.allows(a, b),
        _ => compare.ignore_case && expected.to_lowercase() == actual.to_lowercase(),
    }
}

/// Whether the answer is in the output, however it is dressed: its numbers, or else its words, in order.
pub fn shows_the_answer(compare: &Compare, expected: &str, actual: &str) -> bool {
    let pattern = if expected.contains(|it: char| it.is_ascii_digit()) {
        regex!(NUMBER)
    } else {
        regex!(r"\p{L}+")
    };
    let lenient = Compare {
        ignore_case: true,
        tolerance: compare.tolerance,
        ..Compare::default()
    };
    let mut given = pattern.find_iter(actual);
    let mut wanted = pattern.find_iter(expected).peekable();
    wanted.peek().is_some()
        && wanted.all(|wanted| given.any(|given| same(&lenient, wanted.as_str(), given.as_str())))
}
