//! Makes an exercise's yardstick: its tests and its probes, with the solution's answers.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use super::bench::{Bench, Fuel};
use super::builds::Variant;
use super::marker::Marker;
use super::probes::{Material, Variety};
use crate::changes::literals;
use crate::execute::Session;
use crate::fixes::divide::division;
use crate::fixes::survey::Mark;
use crate::judge::compare::{calls, verdict};
use crate::judge::examine::changes::{AS_WRITTEN, Changes};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::key::yardstick::{Test, Yardstick};
use crate::judge::run::answer::Answer;
use crate::model::Entry;

/// The parts share this many probes, but each gets at least a few.
const PROBES: usize = 40;
const LEAST_PROBES_OF_A_PART: usize = 6;
/// Typed ones add nothing to a build, so there are this many times more, for the fixes that need them.
const TIMES_MORE_IF_TYPED: usize = 4;
/// Where checks have this many cases between them, nonsense does not pass them all.
const ENOUGH_CASES: usize = 30;

/// What C and C++ find in unset memory when it is not to be zero.
pub const RUBBISH: u8 = 0x5b;

pub fn yardstick<'k>(answer_key: &'k AnswerKey, exercise: usize) -> Result<&'k Yardstick> {
    let made = answer_key.yardsticks[exercise]
        .get_or_init(|| make(answer_key, exercise).map_err(|error| format!("{error:#}")));
    made.as_ref().map_err(|reason| anyhow!("{reason}"))
}

/// Probes that follow the yardstick's own, for the parts whose cases are all typed.
pub fn more_probes<'k>(answer_key: &'k AnswerKey, exercise: usize) -> Result<&'k [Test]> {
    let yardstick = yardstick(answer_key, exercise)?;
    if yardstick.probes.is_empty() {
        return Ok(&[]);
    }
    let made = yardstick.more_probes.get_or_init(|| {
        answered(answer_key, exercise, &yardstick.tests, Variety::More)
            .map_err(|error| format!("{error:#}"))
    });
    made.as_deref().map_err(|reason| anyhow!("{reason}"))
}

fn make(answer_key: &AnswerKey, index: usize) -> Result<Yardstick> {
    let exercise = &answer_key.assignment.exercises[index];
    let mut yardstick = Yardstick {
        tests: Vec::new(),
        probes: Vec::new(),
        more_probes: OnceLock::new(),
    };
    let parts = &division(answer_key, index).parts;
    for (number, check) in exercise.checks.iter().enumerate() {
        for &case in &check.cases {
            let test = yardstick.tests.len();
            let part = parts.iter().position(|part| part.tests.contains(&test));
            yardstick.tests.push(Test {
                check: number,
                case,
                part: part.expect("each test is in a part"),
                input: exercise.cases[case].input.clone(),
                expected: answer_key.expected(index, &check.views[0], &exercise.cases[case])?,
                steps: None,
                needs_the_others: false,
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
        let marker = Marker::strict(bench.builds.context);
        for test in (yardstick.tests.iter_mut()).filter(|_| exercise.suite.is_some()) {
            let (alone, _) = bench.run(&solution, test, Fuel::of(fuel.steps))?;
            test.needs_the_others = marker.mark(test, &alone)? != Mark::RIGHT;
        }
    }
    if exercise.cases.len() < ENOUGH_CASES || !parts.iter().all(|part| part.is_a_check()) {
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
    let written = literals(context.toolchain, &unit.sources[0].text);
    let written = Vec::from_iter(written.into_iter().map(|(_, literal)| literal));
    let probes = varied(answer_key, index, tests, &written, variety);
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
        bench.needs_waits = exercise.checks[probe.check].compare.ignore_prompts;
        let (run, readings) = bench.run(&solution, &probe, fuel)?;
        let mut is_steady = run.is_clean() && run.written.is_empty();
        // An answer that comes from unset memory shows that the solution was not made for this input.
        if is_steady && context.toolchain.is_c_family() {
            bench.unset_memory = RUBBISH;
            let (again, _) = bench.run(&solution, &probe, fuel)?;
            is_steady = again.is_clean() && again.output == run.output;
        }
        let is_flawed = verdict::has_records(&context, &probe.input) && calls::flaw(&run).is_some();
        if is_steady && !is_flawed {
            probe.steps = Some(readings.steps);
            probe.expected = Arc::new(Answer {
                waits: run.waits(),
                output: run.output,
                ..Answer::default()
            });
            answered.push(probe);
        }
    }
    Ok(answered)
}

/// Probes with their cases' answers, for now. `written` are the solution's literals.
fn varied(
    answer_key: &AnswerKey,
    index: usize,
    tests: &[Test],
    written: &[String],
    variety: Variety,
) -> Vec<Test> {
    let parts = &division(answer_key, index).parts;
    let most = (PROBES / parts.len().max(1)).max(LEAST_PROBES_OF_A_PART);
    let mut probes: Vec<Test> = Vec::new();
    for part in parts {
        let mut own = Vec::from_iter(part.tests.iter().map(|&test| &tests[test]));
        own.retain(|test| {
            test.expected.written.is_empty() && !matches!(test.input.entry, Entry::Test(_))
        });
        let inputs = Vec::from_iter(own.iter().map(|test| &test.input));
        let material = Material::new(&inputs, written, variety);
        let chosen = match variety {
            Variety::More if inputs.iter().any(|it| it.entry != Entry::Main) => Vec::new(),
            Variety::More => {
                let longer = material.probes(TIMES_MORE_IF_TYPED * most);
                longer.into_iter().skip(most).collect()
            }
            _ => material.probes(most),
        };
        for (origin, input) in chosen {
            if tests.iter().all(|test| test.input != input) {
                probes.push(Test {
                    input,
                    expected: Arc::clone(&own[origin].expected),
                    ..*own[origin]
                });
            }
        }
    }
    probes
}
