//! From uploads to scored results. `run`, `check` and the Gradescope autograder all take this path.
//!
//! `grader` has the steps in order. `prepared` is one submission on its way through them,
//! `cache` remembers findings between runs under the keys that `cache_key` makes, and `workers`
//! spreads the work over the cores. `tools` finds the compilers, `suites` the tests of a suite, and
//! `ready` checks the assignment.

mod cache;
mod cache_key;
mod grader;
mod prepared;
pub mod ready;
mod suites;
mod tools;
pub mod workers;

pub use cache::Cache;
pub use grader::Grader;
pub use suites::{NotReady, with_tests};
pub use tools::{options_for_one, start_machine};
