//! Results in the forms that people and course systems read.

pub mod diff;
mod explanation;
pub mod gradebook;
mod grades_csv;
pub mod gradescope;
mod html;
mod output;
pub mod table;
pub mod text;
pub mod tournament;
pub mod words;

pub use explanation::{Audience, Explanation};
pub use output::{Output, Sources, WRITING, write_atomically};

use crate::model::Points;

/// `19`, or a dash for no score.
fn points(points: Option<Points>) -> String {
    points.map_or("–".into(), |points| points.to_string())
}
