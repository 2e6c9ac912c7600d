//! Grades, written into the instructor's own copy of a course system's gradebook.
//!
//! `canvas` and `moodle` each find the column for the grades. `rows` works out whose row each
//! submission belongs in, `fill` writes the cells, and `remarks` tells the instructor who was left
//! out and why. `open_requirements` names what could still lower a grade that was filled in.

pub mod canvas;
mod choices;
mod fill;
pub mod moodle;
mod open_requirements;
mod remarks;
mod rows;
mod scale;

pub use choices::Choices;
