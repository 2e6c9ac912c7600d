//! Who gets each submission's grade.
//!
//! `decide` is the one place that decides it, with `sender` to say whom a download's name stands
//! for. A run comes to it through `identify`, with the roster, and an export through `gradebook`,
//! with the gradebook in the roster's place. `compare` has what submissions say about each other.

mod compare;
mod decide;
mod gradebook;
mod identify;
mod sender;

pub use compare::{UploadFacts, compare_teams};
pub use gradebook::match_to_gradebook;
pub use identify::identify;
