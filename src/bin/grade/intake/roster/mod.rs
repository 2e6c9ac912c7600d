//! Who is in the class, from a list of the instructor's or a gradebook's export.
//!
//! `columns` finds what each column of the sheet holds, `person` reads one row, with `progress`
//! for the times in it, and `lookup` has the roster itself and finds students in it.

mod columns;
mod lookup;
mod person;
mod progress;

pub use columns::{Headings, ID, MAX_HEADER_ROW};
pub use lookup::{Match, Roster};
pub use person::read_id;
