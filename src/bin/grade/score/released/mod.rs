//! Release 0.1 named review items by digests of its own sentences. Those sentences are kept here,
//! so that the decisions which it stored still apply. Nobody reads them, and they must not change.

mod doubts;
mod games;
mod ids;
mod teams;
mod withdrawn;

pub use doubts::{is_about_score, is_scored_as_accepted};
pub use ids::{doubts_id, fingerprint, has_only_note_sentences, has_only_sentences, notes_id};
pub use withdrawn::restore_withdrawn;
