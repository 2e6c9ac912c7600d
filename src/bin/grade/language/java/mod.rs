//! Java, which also has packages to leave, and the drivers and stand-ins of an assignment.

mod classes;
pub mod drivers;
mod grammar;
mod language;
pub mod members;
mod names;
mod packages;
pub mod stand_ins;

pub use grammar::NAME;
pub use language::Java;
