//! Asks a suite's framework which tests there are, by having it run them all on the solution.

use anyhow::Result;

use super::reference::EXTRA_SECONDS;
use super::solution::Solution;
use crate::assignment::{Assignment, Test};
use crate::execute::{CompileFailure, Launch, Machine, Session};
use crate::judge::compare::suite::Report;
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::program::runner::watch_suite;
use crate::judge::run::context::Context;
use crate::language::first_compiler_message;
use crate::results::SuiteFlaw;

/// A test that fails is still listed, and grading the solution then shows why it fails.
pub fn tests_of(
    assignment: &Assignment,
    machine: &Machine,
    solution: &Solution,
    index: usize,
) -> Result<Result<Vec<Test>, SuiteFlaw>> {
    let exercise = &assignment.exercises[index];
    let (Some(suite), Some(unit)) = (&exercise.suite, solution.unit(index)) else {
        return Ok(Err(SuiteFlaw::OtherLanguage));
    };
    let context = Context::new(assignment, machine, index, unit);
    let builder = Builder::new(&context, unit, None).without_warnings();
    let program = match builder.build_suite(&suite.whole)? {
        None => return Ok(Err(SuiteFlaw::OtherLanguage)),
        Some(Built::Program(program)) => program,
        Some(Built::Failed(failure)) => {
            let message = match failure {
                CompileFailure::Rejected(output) => first_compiler_message(&output),
                CompileFailure::PastLimit(_) => String::new(),
            };
            return Ok(Err(SuiteFlaw::DoesNotLoad(message)));
        }
    };
    let keys = suite.keys_of_everything();
    if keys.is_empty() {
        return Ok(Err(SuiteFlaw::NoTests));
    }
    let arguments = [vec!["part".to_owned()], keys].concat();
    let mut allowance = machine.allowance(unit.language());
    allowance.seconds += EXTRA_SECONDS;
    let mut launch = Launch::new(&program, allowance);
    launch.arguments = &arguments;
    // Until its tests are known, a suite has one case that stands for them all.
    let files = exercise.cases.last().map(|case| &case.input.files[..]);
    let files = program.working_files(files.unwrap_or_default());
    launch.files = &files;
    let run = watch_suite(&Session::new(machine), launch, allowance.seconds, false)?.0;

    let report = Report::read(&run.output);
    let mut groups = report.blocks.iter().filter(|block| block.is_group);
    if let Some(failed) = groups.find(|group| group.has_failed()) {
        let place = failed.all("frame").pop().unwrap_or(failed.key);
        return Ok(Err(SuiteFlaw::DoesNotLoad(format!(
            "{place}: {}",
            failed.message()
        ))));
    }
    if !report.is_whole {
        let last = report.blocks.last().map_or("", |block| block.key);
        let errors = run.ending.errors.trim().to_owned();
        return Ok(Err(SuiteFlaw::DoesNotEnd {
            last: last.to_owned(),
            errors,
        }));
    }
    let tests = report.tests();
    if tests.iter().all(Test::is_skipped) {
        return Ok(Err(SuiteFlaw::NoTests));
    }
    Ok(Ok(tests))
}
