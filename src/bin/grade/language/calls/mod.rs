//! Harnesses for `.call` cases, which call a student's functions and classes.

mod c_family;
mod dispatch;
mod java;
mod python;

pub use dispatch::{explain, harness, prints_records};
