//! The output folder. One command at a time has it.
//!
//! `folder` reads and writes its reports. `staging` changes a set of files all together, and
//! `ledger` remembers which files are ours, so that `batch` replaces no other.

mod batch;
mod folder;
mod ledger;
mod staging;

pub use folder::Output;
