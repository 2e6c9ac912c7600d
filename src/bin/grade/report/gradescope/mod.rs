//! A Gradescope autograder, and the results that it writes there.

mod autograder;
mod results;

pub use autograder::{autograder, is_autograder, packaged_jdk};
pub use results::{for_instructor, results};
