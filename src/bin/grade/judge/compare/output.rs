//! Whether an output is the expected one, and where it first is not.
//!
//! Both outputs are cut into tokens (words, numbers, and single spaces and signs), and those
//! that the settings do not ignore are compared in order.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::reading::{NUMBER, Printed, numbers};
use crate::assignment::{Compare, Expect};
use crate::judge::run::Run;
use crate::results::{Compared, Difference, WrongOutput};
use crate::text::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    /// Something else went wrong first, so this run does not say.
    Unclear,
}

impl Verdict {
    pub fn pass_if(holds: bool) -> Self {
        if holds { Self::Pass } else { Self::Fail }
    }
}

/// The text with its final newline, which a program may leave out.
pub fn with_final_newline(text: &str) -> Cow<'_, str> {
    if text.is_empty() || text.ends_with('\n') {
        text.into()
    } else {
        format!("{text}\n").into()
    }
}

/// Judges one part of a run. `ignore_ending` says that another check judges how programs end.
pub fn verdict(
    expect: Expect,
    compare: &Compare,
    ignore_ending: bool,
    expected: &str,
    run: &Run,
) -> Verdict {
    let agrees = |output: &str| difference(expect, compare, expected, output).is_none();
    let agrees_until_input_ends = || agrees(&run.output) || agrees(run.orderly_output());
    let has_each_line = || missing_line(expected, &run.output, &run.waits()).is_none();
    match expect {
        Expect::Output if run.is_clean() => Verdict::pass_if(agrees(&run.output)),
        Expect::Output => Verdict::pass_if(ignore_ending && agrees_until_input_ends()),
        Expect::EachLine => Verdict::pass_if(has_each_line()),
        Expect::Numbers | Expect::NumbersSoFar => {
            // A program that goes on after its input has ended may print anything.
            let is_wrong =
                |output| wrong_number(expect, compare, expected, output, Some(run)).is_some();
            let is_right = !is_wrong(run.orderly_output()) || !is_wrong(&run.output);
            Verdict::pass_if(is_right && (ignore_ending || run.is_clean()))
        }
        Expect::NothingElse if has_each_line() => Verdict::pass_if(agrees_until_input_ends()),
        // With lines missing or wrong, only a word that is in none of them is surely extra.
        Expect::NothingElse if words(run.orderly_output()).is_subset(&words(expected)) => {
            Verdict::Unclear
        }
        Expect::NothingElse => Verdict::Fail,
        Expect::CleanEnd if run.is_clean() => Verdict::Pass,
        Expect::CleanEnd if run.before_end_of_input.is_some() || has_each_line() => Verdict::Fail,
        // It crashed before it got to the end of its input.
        Expect::CleanEnd => Verdict::Unclear,
    }
}

fn words(text: &str) -> BTreeSet<&str> {
    regex!(r"\p{L}+")
        .find_iter(text)
        .map(|word| word.as_str())
        .collect()
}

/// Where the output first departs from what is expected of it.
pub fn difference(
    expect: Expect,
    compare: &Compare,
    expected: &str,
    actual: &str,
) -> Option<Difference> {
    let whole_expected = with_final_newline(expected);
    let whole_actual = with_final_newline(actual);
    // An empty line without its newline is no text at all.
    if whole_expected == whole_actual || (expected, actual) == ("\n", "") {
        return None;
    }
    let at = match expect {
        Expect::Output => first_difference(compare, &whole_expected, &whole_actual),
        Expect::EachLine => missing_line(expected, actual, &[]),
        Expect::NothingElse => {
            first_difference(&Compare::default(), &whole_expected, &whole_actual)
        }
        Expect::Numbers | Expect::NumbersSoFar => {
            wrong_number(expect, compare, expected, actual, None)
        }
        Expect::CleanEnd => None,
    }?;
    Some(Difference {
        expected: at.expected.min(expected.len()),
        actual: at.actual.min(actual.len()),
    })
}

/// Like [`difference`], for output that came from this run, whose prompts are known.
pub fn difference_in_run(
    expect: Expect,
    compare: &Compare,
    expected: &str,
    actual: &str,
    run: &Run,
) -> Option<Difference> {
    if matches!(expect, Expect::Numbers | Expect::NumbersSoFar) && actual == run.output {
        return wrong_number(expect, compare, expected, actual, Some(run));
    }
    if expect != Expect::EachLine || actual != run.output {
        return difference(expect, compare, expected, actual);
    }
    let at = missing_line(expected, actual, &run.waits())?;
    Some(Difference {
        expected: at.expected.min(expected.len()),
        actual: at.actual.min(actual.len()),
    })
}

/// What `only` picks out of two outputs that differ, a part on each line.
pub fn compared_parts(compare: &Compare, expected: &str, actual: &str) -> Option<Compared> {
    let lines = |text: &str| -> Option<String> {
        let text = with_final_newline(text);
        let parts = captured_parts(compare, &text)?;
        Some(
            parts
                .iter()
                .map(|part| with_final_newline(part.text))
                .collect(),
        )
    };
    let expected = lines(expected)?;
    let actual = lines(actual).unwrap_or_default();
    let whole = Compare {
        only: Vec::new(),
        ..compare.clone()
    };
    let difference = difference(Expect::Output, &whole, &expected, &actual)?;
    Some(Compared {
        expected,
        actual,
        difference,
    })
}

/// The shortest true description of a difference.
pub fn describe(at: Difference, expected: &str, actual: &str) -> WrongOutput {
    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    if without_spaces(expected) == without_spaces(actual) {
        WrongOutput::OnlySpacing
    } else if expected.trim_end().to_lowercase() == actual.trim_end().to_lowercase() {
        WrongOutput::OnlyLetterCase
    } else if actual.is_empty() {
        WrongOutput::Empty
    } else if at.actual == actual.len() {
        WrongOutput::StopsEarly
    } else if at.expected == expected.len() {
        WrongOutput::GoesOn
    } else {
        WrongOutput::AtLine(actual[..at.actual].matches('\n').count() + 1)
    }
}

/// `only` picks the numbers out of the expected output alone, since the other may be worded anyhow.
fn wrong_number(
    expect: Expect,
    compare: &Compare,
    expected: &str,
    actual: &str,
    run: Option<&Run>,
) -> Option<Difference> {
    let whole = vec![Token {
        offset: 0,
        text: expected,
    }];
    let (mut offsets, mut wanted) = (Vec::new(), Vec::new());
    for part in captured_parts(compare, expected).unwrap_or(whole) {
        for found in regex!(NUMBER).find_iter(part.text) {
            let offset = part.offset + found.start();
            let line_start = expected[..offset].rfind('\n').map_or(0, |it| it + 1);
            let is_first_in_line = offsets.last().is_none_or(|&last| last < line_start);
            wanted.push(numbers::Wanted {
                value: found.as_str().parse().unwrap_or(f64::NAN),
                line: expected[line_start..].lines().next().unwrap_or_default(),
                opening: is_first_in_line.then(|| &expected[line_start..offset]),
            });
            offsets.push(offset);
        }
    }
    let printed = Printed {
        text: actual,
        waits: &run.map(Run::waits).unwrap_or_default(),
        typed: &run.map(Run::typed_lines).unwrap_or_default(),
    };
    let shortfall = numbers::first_wrong(&wanted, compare.tolerance, printed)?;
    if shortfall.has_stopped && expect == Expect::NumbersSoFar {
        return None;
    }
    Some(Difference {
        expected: offsets[shortfall.index],
        actual: shortfall.offset,
    })
}

/// Every expected line has to end some line of the output, in order. A prompt or a label may stand
/// before it. `waits` are the places in the output at which the program waited for input.
fn missing_line(expected: &str, actual: &str, waits: &[usize]) -> Option<Difference> {
    let expected = with_final_newline(expected);
    let actual = with_final_newline(actual);
    let mut at = Difference {
        expected: 0,
        actual: 0,
    };
    for line in expected.split_inclusive('\n') {
        let rest = &actual[at.actual..];
        if rest.starts_with(line) {
            at.expected += line.len();
            at.actual += line.len();
            continue;
        }
        let mut starts = rest.match_indices(line).map(|(start, _)| start);
        let stands_apart = |&start: &usize| {
            let before = rest[..start].rsplit('\n').next().unwrap_or_default();
            waits.contains(&(at.actual + start)) || !runs_into(before, line)
        };
        let Some(start) = starts.find(stands_apart) else {
            let inside = first_difference(&Compare::default(), line, rest)?;
            at.expected += inside.expected;
            at.actual += inside.actual;
            return Some(at);
        };
        at.expected += line.len();
        at.actual += start + line.len();
    }
    None
}

/// Whether what stands before an answer on its line changes it, as in `-5`, `25` and `not prime`.
fn runs_into(before: &str, answer: &str) -> bool {
    if answer.starts_with(char::is_alphabetic) {
        return regex!(r"[\p{L}\d]\s*$").is_match(before);
    }
    let start_of_a_number = regex!(r"(?:[-−]|\d[.,]?\s*|(?:^|\s)\.)$");
    answer.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        && start_of_a_number.is_match(before)
}

/// A part of an output, and where in the output it starts.
#[derive(Clone, Copy)]
struct Token<'a> {
    offset: usize,
    text: &'a str,
}

fn first_difference(compare: &Compare, expected: &str, actual: &str) -> Option<Difference> {
    let mut expected_tokens = tokens(compare, expected);
    let mut actual_tokens = tokens(compare, actual);
    loop {
        let wanted = expected_tokens.next();
        let given = actual_tokens.next();
        match (wanted, given) {
            (None, None) => return None,
            (Some(wanted), Some(given)) if is_same(compare, wanted.text, given.text) => {}
            _ => {
                return Some(Difference {
                    expected: wanted.map_or(expected.len(), |token| token.offset),
                    actual: given.map_or(actual.len(), |token| token.offset),
                });
            }
        }
    }
}

/// Whether the actual text starts with all of the expected one.
pub fn starts_alike(compare: &Compare, expected: &str, actual: &str) -> bool {
    first_difference(compare, expected, actual).is_none_or(|at| at.expected == expected.len())
}

/// The tokens that count.
fn tokens<'a>(compare: &'a Compare, text: &'a str) -> impl Iterator<Item = Token<'a>> {
    let pattern = match compare.tolerance {
        Some(_) => regex!(&format!(r"{NUMBER}|\p{{L}}+|(?s:.)")),
        None => regex!(r"\w+|(?s:.)"),
    };
    let whole = || vec![Token { offset: 0, text }];
    let all = captured_parts(compare, text)
        .unwrap_or_else(whole)
        .into_iter()
        .flat_map(|part| {
            pattern.find_iter(part.text).map(move |found| Token {
                offset: part.offset + found.start(),
                text: found.as_str(),
            })
        });
    all.filter(|token| !(compare.ignore_spacing && token.text.trim().is_empty()))
}

/// What the first of the `only` patterns that matches captures.
fn captured_parts<'a>(compare: &Compare, text: &'a str) -> Option<Vec<Token<'a>>> {
    for pattern in &compare.only {
        let mut parts = Vec::new();
        for captures in pattern.captures_iter(text) {
            let first_group = captures.iter().skip(1).flatten().next();
            let part = first_group.unwrap_or(captures.get_match());
            parts.push(Token {
                offset: part.start(),
                text: part.as_str(),
            });
        }
        if !parts.is_empty() {
            return Some(parts);
        }
    }
    None
}

fn is_same(compare: &Compare, expected: &str, actual: &str) -> bool {
    if expected == actual {
        return true;
    }
    let number = |token: &str| {
        token
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    if let Some(tolerance) = compare.tolerance
        && let (Some(expected), Some(actual)) = (number(expected), number(actual))
    {
        return tolerance.allows(expected, actual);
    }
    compare.ignore_case && expected.to_lowercase() == actual.to_lowercase()
}

/// Whether the answer is in the output, however it is worded: its numbers, or else its words.
pub fn shows_the_answer(compare: &Compare, expected: &str, actual: &str) -> bool {
    let has_numbers = expected.contains(|character: char| character.is_ascii_digit());
    let pattern = if has_numbers {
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
    for wanted in pattern.find_iter(expected) {
        if !given.any(|given| is_same(&lenient, wanted.as_str(), given.as_str())) {
            return false;
        }
    }
    pattern.is_match(expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees(settings: &str, expected: &str, actual: &str) -> bool {
        let compare: Compare = toml::from_str(settings).unwrap();
        difference(Expect::Output, &compare, expected, actual).is_none()
    }

    #[test]
    fn only_what_the_settings_say_is_ignored() {
        let expected = "Area: 3.1416 m\n";
        let outputs = [
            "Area: 3.1416 m",
            "area:  3.1416 M",
            "Area: 3.14159 m",
            "Area: 3.15 m",
            "Area: 3.14 16 m",
            "Area: nan m",
        ];
        let settings = [
            ("", "YNNNNN"),
            ("ignore_spacing = true\nignore_case = true", "YYNNNN"),
            ("tolerance = 1e-4", "YNYNNN"),
            (r"only = ['(\d\.\d)']", "YYYYYN"),
        ];
        for (settings, verdicts) in settings {
            let found = outputs.map(|output| {
                if agrees(settings, expected, output) {
                    'Y'
                } else {
                    'N'
                }
            });
            assert_eq!(String::from_iter(found), verdicts, "{settings}");
        }
    }

    #[test]
    fn a_prompt_may_stand_before_an_expected_line() {
        assert_eq!(
            missing_line("5\n7\n", "Next? 5\nThe answer is 7\nBye\n", &[]),
            None
        );
        assert_eq!(
            missing_line("prime\n", "Type a number prime\n", &[14]),
            None
        );
        let at = missing_line("5\n7\n", "7\n5\n", &[]).unwrap();
        assert_eq!((at.expected, at.actual), (2, 4));
    }

    #[test]
    fn what_changes_an_answer_is_no_prompt() {
        let outputs = [
            ("5", "-5"),
            ("5", "Sum: 25"),
            ("5", "0.5"),
            ("5", ".5"),
            ("500", "1,500"),
            ("2 3", "1 2 3"),
            ("-5", "--5"),
            ("prime", "not prime"),
            ("valid", "invalid"),
        ];
        for (expected, actual) in outputs {
            assert!(missing_line(expected, actual, &[]).is_some(), "{actual}");
        }
    }

    #[test]
    fn ignoring_case_applies_to_the_patterns_of_only_too() {
        let settings = "ignore_case = true\nonly = ['Answer: (\\w+)']";
        assert!(agrees(settings, "Number? Answer: Yes", "n> ANSWER: yes"));
        assert!(!agrees(settings, "Number? Answer: Yes", "n> ANSWER: no"));

        let compare: Compare = toml::from_str(settings).unwrap();
        let parts = compared_parts(&compare, "Number? Answer: Yes", "n> answer: no").unwrap();
        assert_eq!([parts.expected, parts.actual], ["Yes\n", "no\n"]);
    }

    #[test]
    fn a_difference_is_described_as_briefly_as_it_can_be() {
        let outputs = [
            ("a b \nc\n", WrongOutput::OnlySpacing),
            ("A b\nc\n", WrongOutput::OnlyLetterCase),
            ("", WrongOutput::Empty),
            ("a b\n", WrongOutput::StopsEarly),
            ("a b\nc\nd\n", WrongOutput::GoesOn),
            ("a b\nx\n", WrongOutput::AtLine(2)),
        ];
        for (actual, description) in outputs {
            let at = difference(Expect::Output, &Compare::default(), "a b\nc\n", actual).unwrap();
            assert_eq!(describe(at, "a b\nc\n", actual), description);
        }
    }

    #[test]
    fn an_answer_shows_through_other_wording() {
        let exact = Compare::default();
        assert!(shows_the_answer(
            &exact,
            "Sum: 5, mean: 2.5",
            "total=5 average=2.5"
        ));
        assert!(!shows_the_answer(
            &exact,
            "Sum: 5, mean: 2.5",
            "average=2.5 total=5"
        ));
        assert!(!shows_the_answer(&exact, "...", "..."));
    }
}
