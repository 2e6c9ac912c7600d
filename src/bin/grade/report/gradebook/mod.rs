//! Grades, written into the instructor's own copy of a course system's gradebook.
//!
//! `moodle`, `canvas` and `brightspace` each find the column for the grades, and say how to import
//! the result. `fill` writes the cells, and `remarks` tells the instructor who was left out and
//! why. `open_requirements` names what could still lower a grade that was filled in.

pub mod brightspace;
pub mod canvas;
mod canvas_feedback;
mod choices;
mod export;
mod fill;
pub mod moodle;
mod moodle_feedback;
mod open_requirements;
mod remarks;
mod scale;
#[cfg(test)]
mod tests;

pub use choices::Choices;
pub use export::Export;
