//! Finds the submissions that share code, by winnowing (Schleimer, Wilkerson and Aiken, 2003).
//!
//! `winnow` makes a file's fingerprints, and `ranking` weighs those that two submissions have in
//! common. `class` does both for a class, and finds the lines to show.

mod class;
mod ranking;
mod winnow;

pub use class::similar_pairs;
