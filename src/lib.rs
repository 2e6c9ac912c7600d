//! The answer key: worked solutions to some first-course assignments, written to be read.
//!
//! Nothing here reads or prints. Each module backs one or two of the package's filters.
//!
//! ```
//! use answer_key::pig;
//!
//! assert_eq!(pig::expected_turn_score(3).to_string(), "23/6");
//! ```
#![warn(missing_docs)]

pub mod fraction;
pub mod games;
pub mod pig;
pub mod shuffle;
pub mod sqrt;

// Public only because the package's binaries are separate crates. It is not part of the API.
#[doc(hidden)]
pub mod filters;
