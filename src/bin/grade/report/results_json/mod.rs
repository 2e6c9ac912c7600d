//! `results.json`. Beside each typed reason it has the sentence for it, for people's own scripts.
//!
//! Reading ignores those sentences, but for a file of release 0.1, which has nothing else.

mod read;
mod write;

pub use read::parse;
pub use write::render;
