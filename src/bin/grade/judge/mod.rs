//! The facts about a program: what it does on an input, and whether that is right.
//!
//! `run` types one input into one program, and `compare` judges that against an answer. `program`
//! builds and starts programs, and `key` gets the answers from the reference. `examine` takes one
//! program through an exercise's cases, and `evidence` makes a failed case into a mistake to show.
//! `captured` judges output that somebody else captured.

mod captured;
pub mod compare;
pub mod evidence;
pub mod examine;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
pub mod key;
pub mod program;
pub mod run;

pub use captured::{Capture, Captured, Fault};
pub use key::answer_key::AnswerKey;
pub use key::collect::tests_of;
pub use key::solution::Solution;
pub use program::build::Built;
