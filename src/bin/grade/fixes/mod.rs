//! Counts a program's errors by fixing them. An error is a small change to the student's own code
//! that has been run and seen to work.
//!
//! `diagnosis` takes a program through five steps, with plain data between them:
//!
//! | Step | Files | What comes out |
//! |---|---|---|
//! | Observe | `observe` | Which cases pass. That is a fact, and every report lists it. |
//! | Divide | `divide` | The *parts*: each function with its cases, or else the whole program |
//! | Propose | `propose/` | Changes that seem to work in trials. This step may be as wrong as it likes. |
//! | Prove | `prove` | The changes that an ordinary build confirms, and the only code that makes a fix |
//! | Count | `count`, `blame/` | Which changes are one error, and the case that shows each |
//!
//! `trials/` tries many changes cheaply, and a `survey` is what it saw. `attempt` and `work` tell a
//! stub or a table of answers from a solution. `findings` puts it all into what is reported.
//! `planting` goes the other way round, and tests the cases with slips in the solution.
//!
//! A *test* is one case under one check, a *probe* is an input like the cases, and a *patch* is some
//! changes that are made together.

mod attempt;
mod blame;
mod count;
mod diagnosis;
mod divide;
mod findings;
mod observe;
mod planting;
mod propose;
mod prove;
mod survey;
mod trials;
mod work;

pub use findings::{add_to_failed_checks, count_errors, suspect_a_table};
pub use observe::{observe, untried};
pub use planting::{MissedSlip, Planting, plant_slips};
pub use propose::GameFixer;
