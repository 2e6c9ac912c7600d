//! Whether a program solves the exercise at all. An empty class has "one" mistake, and must not
//! score like a solution with one slip.

use std::collections::BTreeSet;

use anyhow::Result;

use super::answer::Answer;
use super::compare::shows_the_answer;
use super::context::Context;
use super::examiner::{AS_WRITTEN, Examiner, Trial};
use super::verdict::answer_text;
use crate::assignment::{Check, Need};
use crate::execute::Exit;
use crate::language::without_addresses;
use crate::model::{CheckOutcome, Doubt, Findings};

/// A trial of any kind, with its answers as plain text.
struct Shown {
    passed: bool,
    typed: String,
    expected: String,
    runs: Vec<ShownRun>,
}

struct ShownRun {
    is_clean: bool,
    output: String,
}

impl Shown {
    fn of(context: &Context, trial: &Trial) -> Self {
        let mut runs = Vec::new();
        for run in &trial.runs {
            let answer = Answer {
                output: run.output.clone(),
                status: 0,
                knows_files: true,
                written: run.written.clone(),
            };
            runs.push(ShownRun {
                is_clean: run.ending.exit == Exit::Code(trial.expected.status) || run.is_clean(),
                output: answer_text(context, &trial.input, &answer),
            });
        }
        Self {
            passed: trial.passed(),
            typed: trial.input.typed.clone(),
            expected: answer_text(context, &trial.input, &trial.expected),
            runs,
        }
    }
}

/// A core check's runs on the inputs whose answers students were not given.
struct Sample {
    check: usize,
    trials: Vec<Shown>,
    /// It is right about one whose answer they were given.
    knows_an_example: bool,
    /// Some run has the right answer in it, however it is dressed.
    shows_work: bool,
}

/// Marks a stub or a hard-coded answer, and what might be one. True when the program plainly does
/// real work.
pub fn assess(examiner: &mut Examiner, findings: &mut Findings) -> Result<bool> {
    let checks = &examiner.exercise.checks;
    if examiner.exercise.suite.is_some() || examiner.exercise.validator.is_some() {
        return Ok(assess_by_verdicts(checks, findings));
    }
    let mut samples = Vec::new();
    for check in
        (0..checks.len()).filter(|&check| checks[check].core && !findings.mistakes.is_empty())
    {
        let sample = Sample::take(examiner, check)?;
        if is_convincing(&sample.trials) {
            return Ok(true);
        }
        samples.extend((!sample.trials.is_empty()).then_some(sample));
    }
    let all: Vec<&Shown> = samples.iter().flat_map(|sample| &sample.trials).collect();
    let passes = |check: usize| findings.checks[check].outcome == CheckOutcome::Passed;
    let works_when_mended = samples
        .iter()
        .any(|sample| !sample.shows_work && passes(sample.check));
    let reason = if samples.is_empty()
        || (is_convincing(all.iter().copied()) && !samples.iter().all(Sample::gives_no_answer))
    {
        return Ok(true);
    } else if all.iter().all(|trial| gives_nothing(trial))
        && samples.iter().all(Sample::gives_no_answer)
    {
        Doubt::NoAnswers
    } else if is_one_answer(&all) || samples.iter().all(Sample::gives_no_answer) {
        Doubt::SameAnswerEveryTime
    } else if works_when_mended || samples.iter().any(|sample| sample.shows_work) {
        return Ok(true);
    } else if samples.iter().any(|sample| sample.knows_an_example) {
        Doubt::OnlyExamplesRight
    } else {
        if checks.iter().all(|check| check.implicit) {
            findings.mistakes.truncate(1);
        }
        findings.doubts.push(Doubt::AllAnswersWrong);
        return Ok(false);
    };
    // Stand-ins must not earn a stub its mercy points.
    let mut borrowed = Vec::new();
    for check in (0..checks.len()).filter(|&check| passes(check)) {
        if !examiner.is_met(Need::Check(check))? {
            borrowed.push(check);
        } else if works_when_mended && !checks[check].trivial {
            return Ok(true);
        }
    }
    borrowed
        .into_iter()
        .for_each(|check| findings.checks[check].outcome = CheckOutcome::Excused);
    findings.no_solution = true;
    findings.doubts = vec![reason];
    Ok(false)
}

/// A suite or a validator gives only verdicts, so all that shows work is a core check that passes.
fn assess_by_verdicts(checks: &[Check], findings: &mut Findings) -> bool {
    let mut outcomes = checks.iter().zip(&findings.checks);
    let works =
        outcomes.any(|(check, result)| check.core && result.outcome == CheckOutcome::Passed);
    if works || findings.mistakes.is_empty() {
        return true;
    }
    findings.no_solution = true;
    findings.doubts = vec![Doubt::NoCasePasses];
    false
}

impl Sample {
    fn take(examiner: &mut Examiner, check: usize) -> Result<Self> {
        let exercise = examiner.exercise;
        let (cases, compare) = (
            &exercise.checks[check].cases,
            &exercise.checks[check].compare,
        );
        // What two core checks share shows neither one's own behaviour.
        let is_shared = |case: &usize| {
            exercise
                .checks
                .iter()
                .filter(|it| it.core && it.cases.contains(case))
                .count()
                > 1
        };
        let is_telling = |index: &&usize| {
            let case = &exercise.cases[**index];
            !case.trivial && (case.example || !is_shared(index) || cases.iter().all(is_shared))
        };
        let mut sample = Self {
            check,
            trials: Vec::new(),
            knows_an_example: false,
            shows_work: false,
        };
        for &case in cases.iter().filter(is_telling) {
            let trial = examiner.case(AS_WRITTEN, check, case)?;
            let hung = trial.hung();
            let trial = Shown::of(&examiner.context, &trial);
            if exercise.cases[case].example {
                sample.knows_an_example |= trial.passed;
            } else {
                sample.shows_work |= trial.passed
                    || trial
                        .runs
                        .iter()
                        .any(|it| shows_the_answer(compare, &trial.expected, &it.output));
                sample.trials.push(trial);
            }
            if hung || is_convincing(&sample.trials) {
                break;
            }
        }
        Ok(sample)
    }

    fn gives_no_answer(&self) -> bool {
        is_one_answer(&Vec::from_iter(&self.trials))
            || (!self.shows_work && self.trials.iter().all(gives_nothing))
    }
}

/// Two right answers that differ are no stub's.
fn is_convincing<'a>(trials: impl IntoIterator<Item = &'a Shown>) -> bool {
    let right = trials.into_iter().filter(|trial| trial.passed);
    right
        .map(|trial| trial.expected.lines().collect::<BTreeSet<&str>>())
        .collect::<BTreeSet<_>>()
        .len()
        > 1
}

fn gives_nothing(trial: &Shown) -> bool {
    trial
        .runs
        .iter()
        .all(|run| !run.is_clean || run.output.trim().is_empty())
}

/// Whether inputs with different answers all get the same lines, echoes of the input aside.
fn is_one_answer(trials: &[&Shown]) -> bool {
    [false, true].into_iter().any(|hide_echoes| {
        let lines = |trial: &Shown, output: &str| -> BTreeSet<String> {
            let typed: BTreeSet<&str> = trial
                .typed
                .split_whitespace()
                .filter(|_| hide_echoes)
                .collect();
            let kept = |line: &str| {
                line.split_whitespace()
                    .filter(|word| !typed.contains(word))
                    .collect::<Vec<&str>>()
                    .join(" ")
            };
            without_addresses(output).lines().map(kept).collect()
        };
        let answers = |view: usize| -> BTreeSet<(bool, BTreeSet<String>)> {
            let runs = trials
                .iter()
                .map(|trial| (trial, &trial.runs[view.min(trial.runs.len() - 1)]));
            runs.map(|(trial, run)| (run.is_clean, lines(trial, &run.output)))
                .collect()
        };
        let expected: BTreeSet<BTreeSet<String>> = trials
            .iter()
            .map(|trial| lines(trial, &trial.expected))
            .collect();
        // One view that shows the answers varying is enough.
        let views = trials
            .iter()
            .map(|trial| trial.runs.len())
            .max()
            .unwrap_or(0);
        expected.len() > 1 && (0..views).all(|view| answers(view).len() == 1)
    })
}
