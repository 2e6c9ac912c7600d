//! What format 1 made its ids from, kept so that stored decisions still apply.

pub mod games;
pub mod teams;
