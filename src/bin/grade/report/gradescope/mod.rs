//! A Gradescope autograder, and the results that it writes there.

mod autograder;
mod results;

pub use autograder::autograder;
pub use results::results;
