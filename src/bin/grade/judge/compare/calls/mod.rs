//! Compares the records that a harness printed for a case's calls with the solution's.
//!
//! | File | Job |
//! |---|---|
//! | `value`, `record` | What a harness prints |
//! | `likeness` | Whether two values are the same |
//! | `noise` | Which of the solution's tiny numbers stand for zero |
//! | `fault` | What is wrong with one statement |
//! | `subject` | Which function a statement tests |
//! | `session` | Statements and their results, as a prompt shows them |
//! | `case` | From those, what is wrong with a whole case |
//! | `flaw` | What is wrong with a case itself |

mod case;
mod fault;
mod flaw;
pub mod likeness;
mod noise;
pub mod record;
mod session;
mod subject;
pub mod value;

#[cfg(any(test, feature = "fuzz"))]
pub use case::fuzz;
pub use case::{answers, mismatch};
pub use flaw::flaw;
pub use noise::{may_be_noisy, without_noise};
