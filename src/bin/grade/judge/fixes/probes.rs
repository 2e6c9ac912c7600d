//! Makes an exercise's yardstick: its tests, and probes that vary the numbers in its cases.
//!
//! A few cases admit nonsense, such as a sort that is "fixed" by deleting one of its comparisons.
//! The fix that agrees with the solution on most probes is the likeliest to be the real one.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::bench::{Bench, Fuel};
use super::builds::Variant;
use crate::execute::Session;
use crate::judge::answer::Answer;
use crate::judge::answer_key::AnswerKey;
use crate::judge::changes::{AS_WRITTEN, Changes};
use crate::judge::yardstick::{Test, Yardstick};
use crate::judge::{calls, verdict};
use crate::language::changes::literals;
use crate::model::{Entry, Input};
use crate::text::regex;

const MOST_NEAR_PROBES: usize = 20;
const MOST_WIDE_PROBES: usize = 50;
/// With this many cases, nonsense does not pass them all.
const ENOUGH_CASES: usize = 30;
const MOST_PROBE_BYTES: usize = 2_000;

/// What C and C++ find in unset memory when it is not to be zero.
pub const RUBBISH: u8 = 0x5b;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    /// Their numbers stay close to those in the cases, so the handout most likely allows them.
    Near,
    /// They may have any number that is written in the solution.
    Wide,
}

pub fn yardstick<'k>(answer_key: &'k AnswerKey, exercise: usize) -> Result<&'k Yardstick> {
    let made = answer_key.yardsticks[exercise]
        .get_or_init(|| make(answer_key, exercise).map_err(|error| format!("{error:#}")));
    made.as_ref().map_err(|reason| anyhow!("{reason}"))
}

fn make(answer_key: &AnswerKey, index: usize) -> Result<Yardstick> {
    let exercise = &answer_key.assignment.exercises[index];
    let mut yardstick = Yardstick {
        tests: Vec::new(),
        probes: Vec::new(),
    };
    for (number, check) in exercise.checks.iter().enumerate() {
        for &case in &check.cases {
            yardstick.tests.push(Test {
                check: number,
                case,
                input: exercise.cases[case].input.clone(),
                expected: answer_key.expected(index, &check.views[0], &exercise.cases[case])?,
                steps: None,
            });
        }
    }
    if let Some((mut bench, solution)) = solution_on_bench(answer_key, index, &[])? {
        let fuel = Fuel {
            steps: bench.builds.prices().most_fuel(),
            likely_steps: 0,
            reports: true,
        };
        for test in &mut yardstick.tests {
            test.steps = Some(bench.run(&solution, test, fuel)?.1.steps);
        }
    }
    if exercise.cases.len() < ENOUGH_CASES {
        yardstick.probes = answered(answer_key, index, &yardstick.tests, Variety::Near)?;
    }
    Ok(yardstick)
}

/// `None` when there is no solution whose steps can be counted.
fn solution_on_bench<'k>(
    answer_key: &'k AnswerKey,
    index: usize,
    probes: &[Test],
) -> Result<Option<(Bench<'k>, Variant)>> {
    let solution = answer_key.solution.unit(index);
    let Some(solution) = solution.filter(|it| answer_key.machine.has_tool(it.language())) else {
        return Ok(None);
    };
    let mut context = answer_key.context(index, solution);
    context.manner = answer_key.manner(index)?;
    let changes = Rc::new(Changes::unlisted(answer_key, index, solution));
    let session = Session::new(answer_key.machine);
    let mut bench = Bench::new(answer_key, &session, index, context, changes);
    if bench.builds.dialect.is_none() {
        return Ok(None);
    }
    bench.builds.probes = probes.iter().map(|probe| probe.input.clone()).collect();
    Ok(bench.builds.single(AS_WRITTEN)?.map(|it| (bench, it)))
}

/// Probes to which the solution has a steady answer, with that answer.
pub fn answered(
    answer_key: &AnswerKey,
    index: usize,
    tests: &[Test],
    variety: Variety,
) -> Result<Vec<Test>> {
    let mut answered = Vec::new();
    // A validator may refuse an input that is not one of its own.
    let exercise = &answer_key.assignment.exercises[index];
    let (Some(unit), None) = (answer_key.solution.unit(index), &exercise.validator) else {
        return Ok(answered);
    };
    let context = answer_key.context(index, unit);
    let mut constants = Vec::new();
    for (_, literal) in literals(context.toolchain, &unit.sources[0].text) {
        constants.extend(literal.parse::<i32>().map(i64::from));
    }
    let probes = varied(tests, constants, variety);
    if probes.is_empty() {
        return Ok(answered);
    }
    let Some((mut bench, solution)) = solution_on_bench(answer_key, index, &probes)? else {
        return Ok(answered);
    };
    // A probe that takes much longer than any case would only slow the search.
    let most_steps = tests.iter().filter_map(|test| test.steps).max();
    let fuel = Fuel {
        steps: 4 * most_steps.unwrap_or_default() + 1_000,
        likely_steps: 0,
        reports: true,
    };
    for mut probe in probes {
        bench.unset_memory = 0;
        let (run, readings) = bench.run(&solution, &probe, fuel)?;
        bench.unset_memory = RUBBISH;
        let (again, _) = bench.run(&solution, &probe, fuel)?;
        let is_flawed = verdict::has_records(&context, &probe.input) && calls::flaw(&run).is_some();
        if run.is_clean() && again.is_clean() && run.output == again.output && !is_flawed {
            probe.steps = Some(readings.steps);
            probe.expected = Arc::new(Answer {
                output: run.output,
                ..Answer::default()
            });
            answered.push(probe);
        }
    }
    Ok(answered)
}

/// Probes with their cases' answers, for now. They are the same every time.
fn varied(tests: &[Test], mut constants: Vec<i64>, variety: Variety) -> Vec<Test> {
    let is_plain = |test: &&Test| {
        let input = &test.input;
        input.files.is_empty()
            && test.expected.written.is_empty()
            && !matches!(input.entry, Entry::Test(_))
            && text_of(input).len() <= MOST_PROBE_BYTES
    };
    let mut plain: Vec<&Test> = tests.iter().filter(is_plain).collect();
    // A new name for a case must not change them.
    plain.sort_by_key(|test| text_of(&test.input));
    let texts: Vec<&str> = plain.iter().map(|test| text_of(&test.input)).collect();

    // A program's own numbers are where its behaviour changes.
    constants = Vec::from_iter(constants.iter().flat_map(|it| [it - 1, *it, it + 1]));
    let mut most = MOST_WIDE_PROBES;
    if variety == Variety::Near {
        let mut typed = BTreeSet::new();
        for text in &texts {
            let numbers = numbers_in(text).into_iter();
            typed.extend(numbers.filter_map(|at| text[at].parse::<i64>().ok()));
        }
        constants.retain(|it| typed.first() <= Some(it) && Some(it) <= typed.last());
        most = MOST_NEAR_PROBES;
    }

    let mut seen: BTreeSet<String> = texts.iter().map(|&text| text.to_owned()).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let mut probes = Vec::new();
    for test in plain.iter().cycle().take(6 * most) {
        let text = vary(text_of(&test.input), &texts, &constants, &mut random);
        if probes.len() < most && seen.insert(text.clone()) {
            let mut input = test.input.clone();
            match &mut input.entry {
                Entry::Calls(calls) => *calls = text,
                _ => input.typed = text,
            }
            probes.push(Test {
                input,
                expected: Arc::clone(&test.expected),
                ..**test
            });
        }
    }
    probes
}

fn text_of(input: &Input) -> &str {
    match &input.entry {
        Entry::Calls(calls) => calls,
        _ => &input.typed,
    }
}

fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let found = regex!(r"-?\b\d+(?:\.\d+)?\b").find_iter(text);
    found.map(|number| number.range()).collect()
}

/// A case's text with one or two of its numbers changed, or two of them swapped.
fn vary(text: &str, all: &[&str], constants: &[i64], random: &mut fastrand::Rng) -> String {
    let places = numbers_in(text);
    let mut numbers: Vec<String> = places.iter().map(|at| text[at.clone()].into()).collect();
    // Where the cases differ in length, a first number that is no larger may say how many follow.
    let lengths = BTreeSet::from_iter(all.iter().map(|text| numbers_in(text).len()));
    let may_count = |number: &String| number.parse().is_ok_and(|it: usize| it < places.len());
    let first = usize::from(lengths.len() > 1 && numbers.first().is_some_and(may_count));
    if first >= numbers.len() {
        return text.to_owned();
    }
    for _ in 0..random.usize(1..=2) {
        let one = random.usize(first..numbers.len());
        let other = random.usize(first..numbers.len());
        match random.u8(..5) {
            0 if one != other => numbers.swap(one, other),
            1 if one != other => numbers[one] = numbers[other].clone(),
            2 => {
                let source = all[random.usize(..all.len())];
                if let Some(at) = numbers_in(source).get(one) {
                    numbers[one] = source[at.clone()].to_owned();
                }
            }
            3 if !constants.is_empty() => {
                numbers[one] = constants[random.usize(..constants.len())].to_string();
            }
            _ => numbers[one] = nudged(&numbers[one], random),
        }
    }
    let mut varied = text.to_owned();
    for (at, number) in places.into_iter().zip(numbers).rev() {
        varied.replace_range(at, &number);
    }
    varied
}

/// A number nearby, on the same side of zero.
fn nudged(number: &str, random: &mut fastrand::Rng) -> String {
    let (whole, fraction) = number.split_at(number.find('.').unwrap_or(number.len()));
    let Ok(value) = whole.parse::<i32>().map(i64::from) else {
        return number.to_owned();
    };
    let step = random.i64(1..=3);
    let size = if random.bool() && value.abs() > step {
        value.abs() - step
    } else {
        value.abs() + step
    };
    format!("{}{fraction}", if value < 0 { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probe_keeps_the_count_the_words_and_the_layout_of_its_case() {
        let cases = ["3\n5 -9 2.5 end\n", "1\n7 end\n"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut different = BTreeSet::new();
        for _ in 0..50 {
            let probe = vary(cases[0], &cases, &[100], &mut random);
            assert!(
                regex!(r"^3\n(-?[\d.]+ ){3}end\n$").is_match(&probe),
                "{probe}"
            );
            different.insert(probe);
        }
        assert!(different.len() > 20);
    }
}
