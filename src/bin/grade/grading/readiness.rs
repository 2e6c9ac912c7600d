//! Whether an assignment can grade at all. `verify` reports what is found here, and `run`
//! refuses to start.

use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::program::stand_ins_work;
use super::submission;
use crate::assignment::{Reference, Validator};
use crate::execute::{Conversation, Ending, Event, Session};
use crate::intake::Plan;
use crate::judge::compare::output::Verdict;
use crate::judge::compare::{prompts, validator, verdict};
use crate::judge::examine::chance;
use crate::judge::examine::changes::AS_WRITTEN;
use crate::judge::examine::examiner::Examiner;
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::run::Run;
use crate::judge::run::context::Context;
use crate::model::Entry;
use crate::results::Findings;

/// A program that is seeded with the time looks steady within one second.
const LONGER_THAN_A_SECOND: Duration = Duration::from_millis(1100);
const REFERENCE_RERUNS: usize = 3;

/// A reason why an assignment's grades could not be trusted. Exercises are by their indexes.
pub enum Flaw {
    /// With the error, which names the case.
    NoAnswer(String),
    ReferenceVaries {
        exercise: usize,
        case: String,
    },
    EmptyProgramPasses {
        exercise: usize,
    },
    SolutionFails {
        exercise: usize,
        findings: Box<Findings>,
    },
    /// One in `solutions/`, by its name.
    OtherSolutionFails {
        name: String,
        exercise: usize,
        findings: Box<Findings>,
    },
    OtherSolutionHasNoProgram {
        name: String,
    },
    StandInsFail {
        exercise: usize,
    },
    /// A judge or an interactor sees only what is printed, so these would go unchecked.
    ValidatorMissesCalls {
        exercise: usize,
    },
    ValidatorMissesFile {
        exercise: usize,
        path: String,
    },
}

pub fn flaws(answer_key: &AnswerKey) -> Result<Vec<Flaw>> {
    if let Err(error) = answer_key.digest_of_answers() {
        return Ok(vec![Flaw::NoAnswer(format!("{error:#}"))]);
    }
    let mut flaws = Vec::new();
    for exercise in 0..answer_key.assignment.exercises.len() {
        if let Some(flaw) = unseen_by_validator(answer_key, exercise)? {
            flaws.push(flaw);
        } else if let Some(case) = varying_case(answer_key, exercise)? {
            flaws.push(Flaw::ReferenceVaries { exercise, case });
        } else if empty_program_passes(answer_key, exercise)? {
            flaws.push(Flaw::EmptyProgramPasses { exercise });
        }
    }
    // Against such answers, the solution's own score would say nothing more.
    if flaws.is_empty() {
        flaws = flaws_of_the_solution(answer_key)?;
    }
    Ok(flaws)
}

fn unseen_by_validator(answer_key: &AnswerKey, index: usize) -> Result<Option<Flaw>> {
    let exercise = &answer_key.assignment.exercises[index];
    let (Some(_), Some(unit)) = (&exercise.validator, answer_key.solution.unit(index)) else {
        return Ok(None);
    };
    let context = answer_key.context(index, unit);
    for (number, case) in exercise.cases.iter().enumerate() {
        if verdict::has_records(&context, &case.input) {
            return Ok(Some(Flaw::ValidatorMissesCalls { exercise: index }));
        }
        let answer = answer_key.expected(index, &exercise.check_of(number).views[0], case)?;
        if let Some(file) = answer.written.first() {
            let path = file.path.clone();
            return Ok(Some(Flaw::ValidatorMissesFile {
                exercise: index,
                path,
            }));
        }
    }
    Ok(None)
}

/// The name of a case to which the reference gives different answers.
fn varying_case(answer_key: &AnswerKey, index: usize) -> Result<Option<String>> {
    let assignment = answer_key.assignment;
    let exercise = &assignment.exercises[index];
    let may_vary = match &exercise.reference {
        Some(Reference::Filter(_)) => false,
        Some(Reference::Command(_)) => true,
        // Grading the solution runs each case once more, so only one that may vary needs this.
        None => answer_key
            .solution
            .unit(index)
            .is_some_and(chance::may_vary),
    };
    // A validator allows many right answers.
    if !may_vary || exercise.validator.is_some() {
        return Ok(None);
    }
    let mut has_waited = false;
    for (number, case) in exercise.cases.iter().enumerate() {
        if case.expected.is_some() || !answer_key.solution.asks_reference(assignment, index, case) {
            continue;
        }
        if !has_waited {
            thread::sleep(LONGER_THAN_A_SECOND);
            has_waited = true;
        }
        let check = exercise.check_of(number);
        let Ok(first) = answer_key.answer(index, &check.views[0], &case.input)? else {
            continue;
        };
        for _ in 0..REFERENCE_RERUNS {
            let again = answer_key.run_reference(index, &check.views[0], &case.input)?;
            if !again.is_ok_and(|again| verdict::are_alike(check, &first, &again)) {
                return Ok(Some(case.name.clone()));
            }
        }
    }
    Ok(None)
}

/// Whether a program that does nothing at all gets full marks.
pub fn empty_program_passes(answer_key: &AnswerKey, index: usize) -> Result<bool> {
    let assignment = answer_key.assignment;
    let exercise = &assignment.exercises[index];
    if exercise.referee.is_some() {
        return Ok(false);
    }
    let context = match answer_key.solution.unit(index) {
        Some(unit) => answer_key.context(index, unit),
        None => Context::without_program(assignment, answer_key.machine, index),
    };
    for check in &exercise.checks {
        for case in check.cases.iter().map(|&case| &exercise.cases[case]) {
            let input = &case.input;
            let expected = answer_key.expected(index, &check.views[0], case)?;
            if matches!(input.entry, Entry::Test(_)) {
                continue;
            }
            // Calls that show no value and print nothing cannot tell right from wrong.
            if verdict::has_records(&context, input) {
                if !verdict::answer_text(&context, input, &expected)
                    .trim()
                    .is_empty()
                {
                    return Ok(false);
                }
                continue;
            }
            let run = match &exercise.validator {
                Some(Validator::Interactor(command)) => {
                    validator::interact(&context, command, &mut EmptyProgram, input, &expected)
                }
                _ => Ok(Run::without_dialogue(String::new(), Ending::CLEAN)),
            };
            let judged = run.and_then(|run| {
                verdict::judge(&context, check, &check.views[0], input, &expected, &run)
            });
            // A validator that fails on an empty program has not passed it.
            if !judged.is_ok_and(|judged| judged.verdict == Verdict::Pass) {
                return Ok(false);
            }
        }
    }
    if exercise.suite.is_some() {
        return empty_files_pass_the_suite(answer_key, index);
    }
    Ok(true)
}

/// Only the suite knows what it expects, so it is really run, on the solution's files emptied.
fn empty_files_pass_the_suite(answer_key: &AnswerKey, index: usize) -> Result<bool> {
    let Some(unit) = answer_key.solution.unit(index) else {
        return Ok(false);
    };
    let context = answer_key.context(index, unit);
    let Built::Program(executable) = Builder::new(&context, unit, None).emptied().build()? else {
        return Ok(false);
    };
    let session = Session::new(answer_key.machine);
    let mut examiner = Examiner::new(answer_key, &session, index, unit, executable);
    for (number, check) in context.exercise.checks.iter().enumerate() {
        for &case in &check.cases {
            let is_test = matches!(context.exercise.cases[case].input.entry, Entry::Test(_));
            if is_test && !examiner.case(AS_WRITTEN, number, case)?.passed() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn flaws_of_the_solution(answer_key: &AnswerKey) -> Result<Vec<Flaw>> {
    let mut flaws = Vec::new();
    let all_findings = submission::try_solution(answer_key, &answer_key.solution.plan)?;
    for (exercise, findings) in all_findings.into_iter().enumerate() {
        if answer_key.solution.unit(exercise).is_none() {
            continue;
        }
        if !findings.is_clean() || findings.breaks_a_rule() {
            let findings = Box::new(findings);
            flaws.push(Flaw::SolutionFails { exercise, findings });
        } else if !stand_ins_work(answer_key, exercise)? {
            flaws.push(Flaw::StandInsFail { exercise });
        }
    }
    Ok(flaws)
}

/// Only `verify` asks for these. A wrong one cannot spoil a grade, since every fix is tried.
pub fn flaws_of_other_solution(
    answer_key: &AnswerKey,
    name: &str,
    plan: &Plan,
) -> Result<Vec<Flaw>> {
    if plan.copies.iter().all(Vec::is_empty) {
        let name = name.to_owned();
        return Ok(vec![Flaw::OtherSolutionHasNoProgram { name }]);
    }
    let mut flaws = Vec::new();
    for (exercise, findings) in submission::try_solution(answer_key, plan)?
        .into_iter()
        .enumerate()
    {
        // It may solve only some of the exercises.
        if !plan.copies[exercise].is_empty() && (!findings.is_clean() || findings.breaks_a_rule()) {
            flaws.push(Flaw::OtherSolutionFails {
                name: name.to_owned(),
                exercise,
                findings: Box::new(findings),
            });
        }
    }
    Ok(flaws)
}

/// Two prompts of the solution whose numbers seem to be worked out, although any prompt will do.
/// That is no flaw, since only the handout says whether a student has to print them.
pub fn prompts_with_values(answer_key: &AnswerKey, index: usize) -> Result<Option<[String; 2]>> {
    let exercise = &answer_key.assignment.exercises[index];
    let mut answers = Vec::new();
    for check in &exercise.checks {
        if prompts::are_free(check.expect, &check.compare) && check.compare.only.is_empty() {
            for &case in &check.cases {
                answers.push(answer_key.expected(index, &check.views[0], &exercise.cases[case])?);
            }
        }
    }
    let answers = Vec::from_iter(answers.iter().map(|answer| &**answer));
    Ok(prompts::with_varying_numbers(&answers).map(|found| found.map(str::to_owned)))
}

/// A program that ends as soon as it starts.
struct EmptyProgram;

impl Conversation for EmptyProgram {
    fn send(&mut self, _lines: &str) {}

    fn close_input(&mut self) {}

    fn next_event(&mut self) -> Result<Event> {
        Ok(Event::Ended(Ending::CLEAN))
    }

    fn seconds(&self) -> f64 {
        0.0
    }
}
