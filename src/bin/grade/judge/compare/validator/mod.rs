//! An instructor's `judge` or `interactor`, as the Kattis problem format defines them.
//!
//! | File | Job |
//! |---|---|
//! | `protocol` | Starting a validator, and reading its verdict |
//! | `party`, `interaction` | Carrying a dialogue, and finding who ended it |
//! | `runs`, `mismatch` | A run with a validator, and what is wrong with it |

mod interaction;
mod mismatch;
mod party;
mod protocol;
mod runs;

pub use mismatch::mismatch;
pub use runs::{ask_judge, interact, launch_with_interactor};
