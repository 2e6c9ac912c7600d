//! Who is behind each submission, and what the submissions of a class say about each other.

mod compare;
mod identify;

pub use compare::{UploadFacts, compare_teams};
pub use identify::identify;
