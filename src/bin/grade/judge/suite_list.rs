//! Checks the tests that were found in a suite's syntax tree against its framework's own list.
//!
//! Without this, a test that is generated, or inherited from another file, would silently count
//! for nothing.

use anyhow::Result;

use super::answer_key::AnswerKey;
use super::build::Built;
use super::executable::Builder;
use super::run::Run;
use super::suite::listed_tests;
use crate::assignment::Suite;
use crate::execute::{CompileFailure, Launch, Session};
use crate::language::first_compiler_message;
use crate::language::suites::LIST_TESTS;
use crate::model::{Entry, SuiteFlaw};

/// `None` when the exercise has no suite, or the two lists agree.
pub fn flaw(answer_key: &AnswerKey, index: usize) -> Result<Option<SuiteFlaw>> {
    let exercise = &answer_key.assignment.exercises[index];
    let Some(suite) = &exercise.suite else {
        return Ok(None);
    };
    let Some(unit) = answer_key.solution.unit(index) else {
        return Ok(Some(SuiteFlaw::OtherLanguage));
    };
    let context = answer_key.context(index, unit);
    let list = Entry::Test(LIST_TESTS.into());
    let program = match Builder::new(&context, unit, None).build_only(&list)? {
        None => return Ok(Some(SuiteFlaw::OtherLanguage)),
        Some(Built::Program(program)) => program,
        Some(Built::Failed(failure)) => {
            let message = match failure {
                CompileFailure::Rejected(output) => first_compiler_message(&output),
                CompileFailure::PastLimit(_) => String::new(),
            };
            return Ok(Some(SuiteFlaw::DoesNotLoad(message)));
        }
    };

    let arguments = ["0".to_owned()];
    let mut launch = Launch::new(&program, answer_key.machine.allowance(unit.language()));
    launch.arguments = &arguments;
    // A suite may read its data as it loads.
    let mut inputs = exercise.cases.iter().map(|case| &case.input);
    if let Some(input) = inputs.find(|input| matches!(input.entry, Entry::Test(_))) {
        launch.files = &input.files;
    }
    let run = Run::of(&mut Session::new(answer_key.machine), launch, "")?;
    Ok(compare(suite, &run))
}

fn compare(suite: &Suite, listing: &Run) -> Option<SuiteFlaw> {
    let listed = match listed_tests(listing) {
        Ok(listed) => listed,
        Err(message) => return Some(SuiteFlaw::DoesNotLoad(message)),
    };
    let mut not_declared: Vec<String> = listed.iter().map(|&id| id.to_owned()).collect();
    not_declared.retain(|id| !suite.tests.contains(id) && !suite.skipped.contains(id));
    if !not_declared.is_empty() {
        return Some(SuiteFlaw::NotDeclared(not_declared));
    }
    let mut not_run = suite.tests.clone();
    not_run.retain(|id| !listed.contains(id.as_str()));
    if !not_run.is_empty() {
        return Some(SuiteFlaw::NotRun(not_run));
    }
    None
}
