//! Turns findings, the rubric and the instructor's decisions into points.
//!
//! Nothing here runs a program or touches a file.
//!
//! | Files | What they are for |
//! |---|---|
//! | `rubric`, `parts` | One exercise's points, from its findings |
//! | `lateness`, `course_clock` | How many days late a submission is, and what that costs |
//! | `items`, `item_id` | The things to decide in a review, and the ids that decisions use |
//! | `ruling` | Looks up what the instructor decided about one item, such as to waive it |
//! | `unplaced` | The decisions that fit no item any more |
//! | `renames` | Follows a submission whose id has changed, and finds decisions about nobody |
//! | `apply`, `set_scores` | Scores a class with those decisions, and with scores set by hand |
//! | `annotations` | Comments and adjustments for one submission or one student |
//! | `addressee` | Which student such a score, comment or adjustment is for |
//! | `student_grades` | Each student's grade, from the submissions that name them |
//! | `released/` | The ids that release 0.1 gave to items, so that its decisions still apply |

mod addressee;
mod annotations;
mod apply;
mod course_clock;
mod item_id;
mod items;
mod lateness;
mod parts;
mod released;
mod renames;
mod rubric;
mod ruling;
mod set_scores;
mod student_grades;
mod unplaced;

pub use addressee::{Addressee, student_key};
pub use annotations::{as_seen_by, keep_from_new_partners, points_of};
pub use apply::apply;
pub use item_id::ItemId;
pub use items::{Item, Kind, Member, Subject, items};
pub use lateness::find_late_work;
pub use parts::{Basis, PartCost};
pub use renames::{Orphan, orphans, remember_former_ids};
pub use rubric::{costs_of_parts, doubts, open_doubts, points_with_one_waived, scored};
pub use student_grades::{Grade, Row, student_grades};
