//! An instructor's existing suite of tests, which its own framework collects and runs.
//!
//! Nothing here knows what a test looks like. The framework is run once on the solution, and says
//! which tests there are (`judge/collect.rs`). A harness then holds a program, the suite's files and a
//! small runner, which starts the framework and reports on each test.
//!
//! The suite's text is changed for two reasons only. `hiding` takes the hidden tests out of the files
//! for the visible ones. `java/rejected` sets aside what does not compile with one program. Both
//! work on the `parts` of a file.

mod framework;
mod hiding;
mod java;
mod load;
mod messages;
mod parts;
mod python;
mod suite;
#[cfg(test)]
mod tests;

pub use java::rejected::{rejection_in, set_aside_rejected};
pub use load::SuiteSources;
pub use messages::steady_message;
pub use parts::statement_at;
pub(super) use python::MODULES as PYTHON_MODULES;
pub use suite::{Selection, Suite, Test};

use super::Toolchain;
use super::harness::{Harness, Subject};
use framework::Framework;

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
