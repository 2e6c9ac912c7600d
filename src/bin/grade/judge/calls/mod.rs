//! Compares the records that a harness printed for a case's calls with the solution's.
//!
//! | File | Job |
//! |---|---|
//! | `value`, `record` | What a harness prints, and whether two values are the same |
//! | `fault` | What is wrong with one statement |
//! | `subject` | Which function a statement tests |
//! | `session` | Statements and their results, as a prompt shows them |
//! | `case` | From those, what is wrong with a whole case |

mod case;
mod fault;
mod record;
mod session;
mod subject;
mod value;

pub use case::{answers, flaw, mismatch};
