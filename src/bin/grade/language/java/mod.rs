//! Java, which also has packages to leave, calls to translate, and the drivers and stand-ins of an
//! assignment.

pub mod case_class;
mod classes;
pub mod drivers;
pub mod exits;
mod grammar;
mod language;
pub mod members;
pub mod misfits;
mod names;
mod packages;
mod runtime;
mod snippets;
pub mod stand_ins;

pub use grammar::NAME;
pub use language::Java;
pub use runtime::JavaRuntime;
