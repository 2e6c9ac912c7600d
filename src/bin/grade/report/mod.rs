//! Results in the forms that people and course systems read.
//!
//! `words` has the sentences. `gate` takes out what students may not see, `feedback` and
//! `explanation` choose what each reader is told, and the other files each lay that out in one format. `output` writes them all to the folder.

mod atomic;
pub mod captured;
mod case_counts;
pub mod class;
pub mod diff;
mod explanation;
mod feedback;
mod gate;
pub mod gradebook;
mod grades_csv;
pub mod gradescope;
mod html;
mod output;
mod results_json;
pub mod review;
mod shown_fix;
mod side_by_side;
pub mod table;
pub mod text;
pub mod tournament;
pub mod words;

pub use atomic::{WRITING, write_atomically};
pub use output::{Output, Unfinished};
