//! The output folder. Commands take turns at it, through `lock`.
//!
//! `folder` reads and writes its reports. `staging` changes a set of files all together, and
//! `ledger` remembers which files are ours, so that `batch` replaces no other.

mod batch;
mod folder;
mod ledger;
mod lock;
mod staging;

pub use batch::Unfinished;
pub use folder::Output;
