//! The sentences for every reason that `model` has a type for.

pub mod games;
pub mod packaging;
pub mod teams;
pub mod unread;
