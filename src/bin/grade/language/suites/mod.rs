//! An instructor's existing suite of tests, which its own framework collects and runs.
//!
//! Nothing here knows what a test looks like. The framework is run once on the solution, and says
//! which tests there are. A harness then holds a program, the suite's files and a
//! small runner, which starts the framework and reports on each test.
//!
//! The suite's text is changed for two reasons only. `hiding` takes the hidden tests out of the
//! files for the visible ones. `java/suites/rejected` sets aside what does not compile with one
//! program. Both work on the parts of a file.

mod hiding;
mod load;
mod messages;
#[cfg(test)]
mod tests;

pub use super::harness::parts::statement_at;
pub use super::harness::suite::{Selection, Suite, Test};
pub use java::rejected::{rejection_in, set_aside_rejected};
pub use load::SuiteSources;
pub use messages::{missing_name, steady_message};

use super::harness::framework::Framework;
use super::harness::{Harness, Subject};
use super::java::suites as java;
use super::python::suites as python;
use super::toolchain::Toolchain;

/// `None` when the program is in another language than the suite.
pub fn harness(
    toolchain: &Toolchain,
    subject: &Subject,
    suite: &Suite,
    selection: &Selection,
) -> Option<Harness> {
    if toolchain.name != suite.framework.language() {
        return None;
    }
    Some(match suite.framework {
        Framework::Unittest | Framework::Pytest => python::harness(subject, suite, selection),
        Framework::JUnit4 | Framework::JUnit5 => java::harness(subject, suite, selection),
    })
}
