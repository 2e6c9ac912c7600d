//! Tries many changes to a program for far less than a build and a run of each would cost.
//!
//! | File | Job |
//! |---|---|
//! | `builds` | Hundreds of changes in one build, each behind a switch |
//! | `bench`, `fuelled` | Having the runner try one, and counting the cost |
//! | `marker` | How near a run comes to passing |
//! | `probes`, `bounds`, `yardstick` | Inputs like the cases, and the solution's answers to both |
//! | `tester` | A program with a patch, on all of those |

pub mod bench;
mod bounds;
pub mod builds;
mod fuelled;
pub mod marker;
pub mod probes;
pub mod tester;
pub mod yardstick;
