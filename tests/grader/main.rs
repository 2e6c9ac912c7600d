//! The quick tests of `grade`, through its command line and with the real toolchains.
//!
//! Together they have to take less time than a release build. So a test here uses the `echo`
//! assignment where it can, and a few rows of a table. Whole tables belong in `tests/slow/`, or in
//! a unit test beside the code.

#[path = "../support/mod.rs"]
pub mod support;

mod assignments;
mod assistants;
mod chance;
mod commands;
mod comparing;
mod compile_fix;
mod copies;
mod diff;
mod downloads;
mod durability;
mod feedback;
mod fixes;
mod games;
mod gradebooks;
mod labs;
mod late;
mod manual;
mod misbehaviour;
mod mistakes;
mod packaging;
mod readiness;
mod reading;
mod review;
mod running;
mod sandbox;
mod score_class;
mod scripts;
mod teams;
mod term;
mod warm;
