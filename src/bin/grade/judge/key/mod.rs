//! The right answers, and where they come from. Start at `answer_key`.

pub mod answer_key;
pub mod collect;
pub mod reference;
pub mod solution;
pub mod yardstick;
