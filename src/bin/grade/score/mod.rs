//! Turns findings, the rubric and the instructor's decisions into points.
//!
//! Nothing here runs a program or touches a file.

mod apply;
mod item_id;
mod items;
mod released;
mod roll;
mod rubric;
mod ruling;
mod set_scores;

pub use apply::apply;
pub use items::{Item, Kind, Member, Subject, items};
pub use roll::{Grade, Row, roll};
pub use rubric::{doubts, points_with_one_waived, scored};
pub use set_scores::student_key;
