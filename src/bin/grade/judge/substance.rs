//! Whether a program solves the exercise at all. An empty class has "one" mistake, and must not
//! score like a solution with one slip.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Findings;
use super::compare::shows_the_answer;
use super::examiner::{Examiner, Trial};
use super::symptom::without_addresses;
use crate::model::CheckOutcome;

/// A core check's runs on the inputs whose answers students were not given.
struct Sample {
    check: usize,
    trials: Vec<Trial>,
}

/// Marks a stub or a hard-coded answer, and what might be one. True when the program plainly does real work.
pub fn assess(examiner: &mut Examiner, findings: &mut Findings) -> Result<bool> {
    if findings.errors.is_empty() {
        return Ok(true);
    }
    let exercise = examiner.exercise;
    let cores: Vec<usize> = (0..exercise.checks.len()).filter(|&check| exercise.checks[check].core).collect();
    let (mut samples, mut knows_an_example) = (Vec::new(), false);
    for &check in &cores {
        let mut sample = Sample { check, trials: Vec::new() };
        for &index in &exercise.checks[check].cases {
            let case = &exercise.cases[index];
            // What two checks share shows neither one's own behaviour.
            let is_own = cores.iter().find(|&&core| core != check && exercise.checks[core].cases.contains(&index));
            if case.trivial || (is_own.is_some() && !case.example && has_own_cases(examiner, check, &cores)) {
                continue;
            }
            let trial = examiner.case(&[], check, index)?;
            let stop = trial.hung()
                || (trial.passed() && sample.trials.iter().any(|it| it.passed() && it.expected != trial.expected));
            if case.example {
                knows_an_example |= trial.passed()
            } else {
                sample.trials.push(trial)
            }
            if stop {
                break;
            }
        }
        if sample.trials.iter().filter(|trial| trial.passed()).count() > 1
            && !is_one_answer(&sample.trials.iter().collect::<Vec<_>>())
        {
            return Ok(true);
        }
        samples.push(sample);
    }
    samples.retain(|sample| !sample.trials.is_empty());
    let all: Vec<&Trial> = samples.iter().flat_map(|sample| &sample.trials).collect();
    let shows_work = |sample: &Sample| {
        let compare = &exercise.checks[sample.check].compare;
        let answers =
            |trial: &Trial| trial.runs.iter().any(|run| shows_the_answer(compare, &trial.expected, &run.output));
        sample.trials.iter().any(|trial| trial.passed() || answers(trial))
    };
    let is_hollow = |sample: &Sample| {
        is_one_answer(&sample.trials.iter().collect::<Vec<_>>())
            || (!shows_work(sample) && sample.trials.iter().all(gives_nothing))
    };
    let works = samples.iter().any(shows_work);
    let works_when_mended =
        samples.iter().any(|it| !shows_work(it) && findings.checks[it.check].outcome == CheckOutcome::Passed);
    let reason = if samples.is_empty() {
        return Ok(true);
    } else if is_one_answer(&all) || samples.iter().all(is_hollow) {
        match all.iter().all(|trial| gives_nothing(trial)) {
            true => "It gives no answer to any input: a slip that stops everything, or no solution.",
            false => "It gives one answer to everything: a slip, a stub or a hard-coded answer.",
        }
    } else if works || works_when_mended {
        return Ok(true);
    } else if knows_an_example {
        "It is right only where the handout gives the answer, which looks hard-coded."
    } else {
        if exercise.checks.iter().all(|check| check.implicit) {
            findings.errors.truncate(1);
        }
        findings.doubts.push("Every answer is wrong, though they vary: a slip or two, or no solution.".into());
        return Ok(false);
    };
    // Stand-ins must not earn a stub its mercy points.
    let mut own_passes = Vec::new();
    for (index, check) in exercise.checks.iter().enumerate() {
        let passes = findings.checks[index].outcome == CheckOutcome::Passed
            && examiner.is_met(crate::assignment::Need::Check(index))?;
        own_passes.push(passes);
        if passes && !check.trivial && works_when_mended {
            return Ok(true);
        }
    }
    for (result, _) in
        findings.checks.iter_mut().zip(own_passes).filter(|(it, own)| it.outcome == CheckOutcome::Passed && !own)
    {
        result.outcome = CheckOutcome::Excused;
    }
    findings.no_solution = true;
    findings.doubts = vec![reason.into()];
    Ok(false)
}

fn has_own_cases(examiner: &Examiner, check: usize, cores: &[usize]) -> bool {
    let checks = &examiner.exercise.checks;
    checks[check].cases.iter().any(|case| cores.iter().all(|&core| core == check || !checks[core].cases.contains(case)))
}

fn gives_nothing(trial: &Trial) -> bool {
    trial.runs.iter().all(|run| !run.is_clean() || run.output.trim().is_empty())
}

/// Whether inputs with different answers all get the same lines, echoes of the input aside.
fn is_one_answer(trials: &[&Trial]) -> bool {
    let lines = |input: &str, output: &str, hide_echoes: bool| -> BTreeSet<String> {
        let typed: BTreeSet<&str> = input.split_whitespace().filter(|_| hide_echoes).collect();
        let kept =
            |line: &str| line.split_whitespace().filter(|word| !typed.contains(word)).collect::<Vec<&str>>().join(" ");
        without_addresses(output).lines().map(kept).collect()
    };
    [false, true].into_iter().any(|hide_echoes| {
        let distinct = |output: &dyn Fn(&Trial) -> &str| {
            trials.iter().map(|trial| lines(&trial.input, output(trial), hide_echoes)).collect::<BTreeSet<_>>().len()
        };
        let views = trials.iter().map(|trial| trial.runs.len()).max().unwrap_or(0);
        // One view that shows the answers varying is enough.
        distinct(&|trial| &trial.expected) > 1
            && (0..views).all(|view| distinct(&|trial| &trial.runs[view.min(trial.runs.len() - 1)].output) == 1)
    })
}
