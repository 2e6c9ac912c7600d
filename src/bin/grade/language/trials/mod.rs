//! Builds in which many changes to a program can be tried quickly.
//!
//! `switch` puts many changes in one file, each behind a switch at one of the `sites`, so that it
//! is compiled once. `meter` gives loops and calls fuel, and records the blocks that ran. The code
//! that throws the switch is in each language's own `trials/`.
//!
//! Nothing that a trial shows is believed until an ordinary build has shown it too.

mod meter;
mod sites;
mod switch;

pub use super::harness::dialect::{Dialect, Prices, SETTINGS_FILE, Selection};
pub use super::java::trials::JAVA_RUNTIME;
pub use meter::{Blocks, Readings, metered};
pub use sites::statement_around;
pub use switch::{Switched, error_lines};
