//! From folders and downloads to submissions. Code is read into memory, and repaired there.
//!
//! `class` sorts the entries of a download into uploads, `programs/` chooses the files for each
//! exercise, and `teams/` works out whose each upload is, from its README and the roster.
//! `extensions` reads who has a later deadline, with `dates` for the ways in which one is written.

mod archive;
mod class;
pub mod convert;
mod dates;
mod documents;
mod download;
mod extensions;
mod failure;
mod file_names;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod gradescope;
mod ids;
mod installed;
mod kept;
pub mod kit_files;
mod names;
pub mod notebook;
mod pasted;
mod programs;
mod readme;
mod recognise;
mod roster;
mod sheet;
mod single;
mod teams;
mod text_file;
mod upload;

pub use class::{Class, read_class};
pub use dates::has_year;
pub use download::Origin;
pub use extensions::Extensions;
pub use gradescope::hand_in_on_gradescope;
pub use names::{Name, are_one_person, first_mentions, id_key};
pub use programs::{Matters, Plan, Source, Unit};
pub use roster::Roster;
pub use sheet::Sheet;
pub use single::read_one;
pub use teams::{UploadFacts, compare_teams, identify, match_to_gradebook};
pub use upload::Upload;
pub use upload::is_media;
pub use upload::read_solution;
