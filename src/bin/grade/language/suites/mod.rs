//! An instructor's existing suite of tests, run by its own framework, one test at a time.
//!
//! `load` finds the tests in the syntax tree, so an assignment opens without running anything. A
//! harness holds the program, the suite cut down to the tests that are asked for, and a small
//! runner. The runner starts the framework and reports its verdict, which `judge::suite` reads.

mod declared;
mod framework;
mod java;
mod load;
mod messages;
mod python;
mod subset;
mod suite;
#[cfg(test)]
mod tests;

pub use load::SuiteSources;
pub use messages::steady_message;
pub use suite::{LIST_TESTS, Suite};

use super::harness::{Harness, Subject};
use super::toolchain::Toolchain;
use framework::Framework;

/// `None` when the program is in another language than the suite.
pub fn harness(
    toolchain: &Toolchain,
    subject: &Subject,
    suite: &Suite,
    tests: &[&str],
) -> Option<Harness> {
    if toolchain.name != suite.framework.language() {
        return None;
    }
    Some(match suite.framework {
        Framework::Unittest | Framework::Pytest => python::harness::harness(subject, suite, tests),
        Framework::JUnit4 | Framework::JUnit5 => java::harness::harness(subject, suite, tests),
    })
}
