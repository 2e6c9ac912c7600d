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
use crate::intake::Unit;
use crate::judge::answer::Answer;
use crate::judge::answer_key::AnswerKey;
use crate::judge::changes::{AS_WRITTEN, Changes};
use crate::judge::yardstick::{Test, Yardstick};
use crate::judge::{calls, verdict};
use crate::model::{Entry, Input};
use crate::text::regex;

const MOST_PROBES: usize = 16;
/// With this many cases, nonsense does not pass them all.
const ENOUGH_CASES: usize = 30;
const MOST_PROBE_BYTES: usize = 2_000;

/// What C and C++ find in unset memory when it is not to be zero.
pub const RUBBISH: u8 = 0x5b;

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
    let Some(solution) = answer_key.solution.unit(index) else {
        return Ok(yardstick);
    };
    // A validator may refuse an input that is not one of its own.
    if exercise.validator.is_none() && exercise.cases.len() < ENOUGH_CASES {
        yardstick.probes = varied(&yardstick.tests);
    }
    run_solution(answer_key, index, solution, &mut yardstick)?;
    Ok(yardstick)
}

/// Counts the solution's steps, and keeps the probes that it has a steady answer to.
fn run_solution(
    answer_key: &AnswerKey,
    index: usize,
    solution: &Unit,
    yardstick: &mut Yardstick,
) -> Result<()> {
    let probes = std::mem::take(&mut yardstick.probes);
    let context = answer_key.context(index, solution);
    let changes = Rc::new(Changes::unlisted(answer_key, index, solution));
    let mut bench = Bench::new(answer_key, index, context, changes);
    bench.builds.probes = probes.iter().map(|probe| probe.input.clone()).collect();
    let (Some(dialect), Some(variant)) = (bench.builds.dialect, bench.builds.single(AS_WRITTEN)?)
    else {
        return Ok(());
    };
    let mut fuel = Fuel {
        steps: dialect.prices.most_fuel(),
        likely_steps: 0,
        reports: true,
    };
    let mut most_steps = 0;
    for test in &mut yardstick.tests {
        let (_, readings) = bench.run(&variant, test, fuel)?;
        test.steps = Some(readings.steps);
        most_steps = most_steps.max(readings.steps);
    }

    // A probe that takes much longer than any case would only slow the search.
    fuel.steps = 4 * most_steps + 1_000;
    for mut probe in probes {
        bench.unset_memory = 0;
        let (run, readings) = bench.run(&variant, &probe, fuel)?;
        bench.unset_memory = RUBBISH;
        let (again, _) = bench.run(&variant, &probe, fuel)?;
        let is_flawed = verdict::has_records(&context, &probe.input) && calls::flaw(&run).is_some();
        let is_steady = run.is_clean() && again.is_clean() && run.output == again.output;
        if is_steady && !is_flawed && yardstick.probes.len() < MOST_PROBES {
            probe.steps = Some(readings.steps);
            probe.expected = Arc::new(Answer {
                output: run.output,
                ..Answer::default()
            });
            yardstick.probes.push(probe);
        }
    }
    Ok(())
}

/// More probes than are needed, with their cases' answers for now. They are the same every time.
fn varied(tests: &[Test]) -> Vec<Test> {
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
    let mut seen: BTreeSet<String> = texts.iter().map(|&text| text.to_owned()).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let mut probes = Vec::new();
    for test in plain.iter().cycle().take(6 * MOST_PROBES) {
        let text = vary(text_of(&test.input), &texts, &mut random);
        if probes.len() < 3 * MOST_PROBES / 2 && seen.insert(text.clone()) {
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
fn vary(text: &str, all: &[&str], random: &mut fastrand::Rng) -> String {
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
        match random.u8(..4) {
            0 if one != other => numbers.swap(one, other),
            1 if one != other => numbers[one] = numbers[other].clone(),
            2 => {
                let source = all[random.usize(..all.len())];
                if let Some(at) = numbers_in(source).get(one) {
                    numbers[one] = source[at.clone()].to_owned();
                }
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
            let probe = vary(cases[0], &cases, &mut random);
            assert!(
                regex!(r"^3\n(-?[\d.]+ ){3}end\n$").is_match(&probe),
                "{probe}"
            );
            different.insert(probe);
        }
        assert!(different.len() > 20);
    }
}
