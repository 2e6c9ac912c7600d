//! Builds in which many changes to a program can be tried quickly.
//!
//! | Files | Job |
//! |---|---|
//! | `dialect` | What each language's trials are written in, and what they cost |
//! | `sites`, `switch` | Many changes in one file, each behind a switch, so that it is compiled once |
//! | `meter` | Fuel for loops and calls, and a record of the blocks that ran |
//! | `runtime/` | Our code that runs beside the student's, and throws the switch |
//!
//! Nothing that a trial shows is believed until an ordinary build has shown it too.

mod dialect;
mod meter;
mod sites;
mod switch;

pub use dialect::{Dialect, JAVA_RUNTIME, Prices, SETTINGS_FILE, Selection};
pub use meter::{Blocks, Readings, metered};
pub use sites::statement_around;
pub use switch::{Switched, error_lines};
