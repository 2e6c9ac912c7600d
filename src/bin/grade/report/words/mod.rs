//! The sentences for every reason that `model` has a type for.

mod audience;
pub mod call_errors;
mod calls;
pub mod captured;
pub mod decisions;
pub mod doubts;
pub mod fixes;
pub mod games;
pub mod groups;
pub mod items;
mod java_misfits;
pub mod late;
mod location;
pub mod mistakes;
mod native;
pub mod notes;
pub mod packaging;
pub mod parts;
pub mod planting;
pub mod readiness;
pub mod requirements;
pub mod scores;
pub mod suites;
pub mod teams;
mod unavailable;
pub mod unread;
pub mod validators;

pub use audience::{Audience, Reader};
