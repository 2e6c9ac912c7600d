//! What the quick tests in `tests/grader/` and the slow ones in `tests/slow/` share.
//!
//! A test builds submissions as [`Files`], writes them into a [`Place`], runs `grade` there, and
//! reads the [`Results`]. Each target declares this module `pub`, because each uses only a part of
//! it, and the compiler does not call a public item unused.

mod echo;
mod files;
pub mod fixes;
pub mod guessing;
mod homework;
mod machine;
pub mod manual;
pub mod moodle;
mod place;
pub mod planted;
mod results;
pub mod review;
pub mod scores;
mod starters;

pub use echo::{ECHO, team};
pub use files::{
    Files, edit, files, merged, only, project, read_tree, tar_gz, under, unzip, utf16, with, zip,
};
pub use homework::{PERFECT, PRACTICE, model, practice_solution};
pub use machine::{eventually, is_root, processes_with, without_landlock, without_listeners};
pub use place::{GRADE, Place};
pub use results::{
    Results, assert_has, assert_lacks, brief, briefs, each, first_error, list, points, students,
    text,
};
pub use starters::starter_solution;
