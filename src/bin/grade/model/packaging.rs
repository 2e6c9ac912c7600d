//! What was noticed about the way a submission was packaged. None of it costs points.

use serde::{Deserialize, Serialize};

/// Something that was repaired, chosen or left out on the way from files to programs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PackagingNote {
    /// The copy of this file that was graded differs from the one that was handed in.
    Repaired { path: String, repairs: Vec<Repair> },
    /// `main` is not in the class that the program is named after, so this class was run.
    MainInOtherClass { path: String, class: String },
    /// The file that is named after the exercise only helps another, which was run.
    OtherFileWasRun { helper: String, program: String },
    /// The assignment provides a file with this name, which was used although this one differs.
    ReplacedByProvided { path: String },
    /// Archives that lay inside the submission.
    Unpacked { archives: Vec<String> },
    /// The graded files were not at the top of the submission.
    FoundInFolders { folders: Vec<String> },
    /// Junk and build products.
    Ignored { paths: Vec<String> },
    /// Files that belong to no exercise's program.
    NotUsed { paths: Vec<String> },
}

impl PackagingNote {
    /// Whether it only lists which files were opened, used or passed over.
    pub fn is_inventory(&self) -> bool {
        matches!(
            self,
            Self::Unpacked { .. }
                | Self::FoundInFolders { .. }
                | Self::Ignored { .. }
                | Self::NotUsed { .. }
        )
    }
}

/// One change to the copy of a source file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Repair {
    /// It was converted from this encoding to UTF-8.
    Decoded {
        encoding: String,
    },
    Renamed {
        name: String,
    },
    LeftPackage {
        package: String,
    },
    /// It names another file in a way that only some systems accept.
    ImportCorrected {
        written: String,
        corrected: String,
    },
    /// The last character of a comment, in a two-byte encoding, would have hidden the next line.
    CommentEnded {
        line: usize,
    },
}
