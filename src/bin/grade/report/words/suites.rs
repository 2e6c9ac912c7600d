//! What went wrong in a test of the instructor's suite, or in the suite itself.

use super::location;
use crate::assignment::Suite;
use crate::model::Location;
use crate::results::{SuiteFlaw, TestFault, TestOutcome};

/// `place` is the student's line at which an exception arose.
pub fn summary(fault: &TestFault, place: Option<&Location>) -> String {
    let test = &fault.test;
    let at = location::at(place);
    match &fault.outcome {
        TestOutcome::Failed => format!("The test \"{test}\" fails."),
        TestOutcome::Raised(name) => format!("The test \"{test}\" stops with {name}{at}."),
        TestOutcome::Partial => format!("The test \"{test}\" does not give all of its points."),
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

/// The tests that are no cases, if there are any.
pub fn skipped(suite: &Suite) -> Option<String> {
    let skipped = suite.tests.iter().filter(|test| test.is_skipped());
    let names = Vec::from_iter(skipped.map(|test| test.id.as_str())).join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "With the solution, these tests are skipped or expected to fail, so they do not count: \
             {names}."
        )
    })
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
        SuiteFlaw::DoesNotEnd { last, errors } => format!(
            "with the model solution, {framework} exits or passes a limit before the end of {path}. \
             It had come to `{last}`.\n{errors}"
        ),
        SuiteFlaw::NoTests => format!("{framework} finds no test to run in {path}"),
    }
}
