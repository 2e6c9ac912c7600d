//! Whose file is whose, by the names that course systems give to the entries of a download.
//!
//! | System      | An entry's name                                         |
//! |-------------|---------------------------------------------------------|
//! | Moodle      | `Ada Example_123_assignsubmission_file/Main.java`       |
//! | Canvas      | `exampleada_LATE_4021_99900_Main.java`                  |
//! | Blackboard  | `HW 2_ada_attempt_2026-09-24-21-26-05_Main.java`        |
//! | Brightspace | `123-678 - Ada Example - Sep 24, 2026 926 PM/Main.java` |
//! | None        | `ada/Main.java` or `ada.zip`                            |
//!
//! Each system's file reads one name. `layout` looks at all the names, to tell which system it is.

mod blackboard;
mod brightspace;
mod canvas;
mod claim;
mod layout;
mod moodle;

pub use blackboard::read_receipt;
pub use claim::Claim;
pub use layout::{Layout, Origin, top};
