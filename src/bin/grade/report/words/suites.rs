//! What went wrong in a test of the instructor's suite, or in the suite itself.

use super::location;
use crate::assignment::Suite;
use crate::model::{Location, SuiteFlaw, TestFault, TestOutcome};
use crate::text::list;

const MOST_TESTS_NAMED: usize = 12;

/// `place` is the student's line at which an exception arose.
pub fn summary(fault: &TestFault, place: Option<&Location>) -> String {
    let test = &fault.test;
    let at = location::at(place);
    match &fault.outcome {
        TestOutcome::Failed => format!("The test \"{test}\" fails."),
        TestOutcome::Raised(name) => format!("The test \"{test}\" stops with {name}{at}."),
        TestOutcome::Skipped => {
            format!("The test \"{test}\" is skipped before its end, so it does not pass.")
        }
        TestOutcome::Exited => format!(
            "The program exits{at} before the test \"{test}\" has finished. \
             Return to the caller instead."
        ),
    }
}

/// What stands above the suite's statement.
pub fn statement_label(fault: &TestFault) -> String {
    if fault.variant.is_empty() {
        "The line of the test".into()
    } else {
        format!("The line of the test, with {}", fault.variant)
    }
}

pub fn flaw(flaw: &SuiteFlaw, suite: &Suite) -> String {
    let path = &suite.path;
    let framework = suite.framework.name();
    match flaw {
        SuiteFlaw::OtherLanguage => {
            format!("solution/ has no program in the language of {path}")
        }
        SuiteFlaw::DoesNotLoad(message) => {
            format!("{framework} cannot load {path} with the model solution:\n{message}")
        }
        SuiteFlaw::NotDeclared(tests) => format!(
            "{framework} finds tests that are not written out in {path}, so they would not be \
             graded: {}. If a test is inherited or imported from another file, move it into this \
             one. If code generates it, make it a parametrised test.",
            list(tests, MOST_TESTS_NAMED)
        ),
        SuiteFlaw::NotRun(tests) => format!(
            "{path} has tests that {framework} does not run: {}. Correct them or remove them.",
            list(tests, MOST_TESTS_NAMED)
        ),
    }
}
