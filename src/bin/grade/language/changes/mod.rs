//! The small changes that might put a student's program right. `judge/fixes/` tries them.

mod change;

pub use change::{Change, ChangeKind};
