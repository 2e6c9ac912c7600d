//! The zip with which students try the visible cases before they hand in.
//!
//! `selection` decides which cases go in, and records what is left out. `manifest` writes those
//! cases as `kit.json`, with `pattern` for the regular expressions and `store` for the files that
//! they name. `archive` packs that with the runners from `runners/`.

mod archive;
mod manifest;
mod pattern;
mod runners;
mod selection;
mod store;
pub mod words;

pub use archive::{Kit, is_kit};
pub use selection::{LeftOut, Omission};
