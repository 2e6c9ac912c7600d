//! What may be read from a program's output. `screen` cuts it into sentences, and the others each look
//! for one thing in those. Where several readings fit, all are offered, and playing decides.

pub mod board;
mod drawing;
pub mod endings;
pub mod numbers;
pub mod questions;
pub mod screen;
