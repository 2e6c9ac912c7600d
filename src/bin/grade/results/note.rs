//! What is worth knowing about a submission or an exercise, apart from its mistakes.

use serde::{Deserialize, Serialize};

use super::adjustment::Adjustment;
use super::decisions::Ruling;
use super::team_note::TeamNote;
use super::unread::{Failure, Refused};
use crate::model::{PackagingNote, Points};
use crate::referee::Strength;

/// A note about a whole submission.
///
/// Review items are named by the stored form of these, so a variant keeps its name and its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    Team(TeamNote),
    Packaging(PackagingNote),
    /// A file that was left unopened on purpose.
    Refused(Refused),
    CannotOpen(Failure),
    Late,
    /// The program was taken from a text box, and lost points.
    PastedCode,
    /// The grader's own failure, with its error message.
    GraderFailed(String),
    /// Read from a `results.json` of release 0.1, which stored only the English sentence.
    Sentence {
        text: String,
        for_students: bool,
        needs_review: bool,
    },
}

impl Note {
    /// The others are for the instructor alone, since they may name other teams.
    pub fn is_for_students(&self) -> bool {
        match self {
            Self::Team(note) => note.is_for_students(),
            Self::Packaging(_) | Self::Refused(_) | Self::Late | Self::PastedCode => true,
            Self::CannotOpen(_) | Self::GraderFailed(_) => false,
            Self::Sentence { for_students, .. } => *for_students,
        }
    }

    pub fn needs_review(&self) -> bool {
        match self {
            Self::Team(note) => note.needs_review(),
            Self::Packaging(_) | Self::Refused(_) | Self::Late => false,
            Self::CannotOpen(_) | Self::GraderFailed(_) | Self::PastedCode => true,
            Self::Sentence { needs_review, .. } => *needs_review,
        }
    }
}

/// A decision that no longer applies. Most were made for an earlier version of the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StaleDecision {
    Ruling {
        exercise: String,
    },
    Score {
        /// Absent when the score was for the whole team.
        student: Option<String>,
        points: Points,
        reason: String,
    },
    Adjustment {
        /// Absent when it was for the whole team.
        student: Option<String>,
        adjust: Adjustment,
        reason: String,
    },
    Comment {
        /// Absent when it was for the whole team.
        student: Option<String>,
        text: String,
    },
    /// A score, an adjustment or a comment that names its student only as a namesake is named too.
    Namesakes {
        name: String,
        text: String,
    },
    /// About what it costs to be late.
    Lateness,
    /// The code is the same, but a regrade did not find what the decision was about.
    Unplaced {
        about: String,
        /// Absent for a comment.
        ruling: Option<Ruling>,
    },
}

/// A note about how one exercise was graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExerciseNote {
    /// Of two different copies of the program, one was graded.
    OtherCopy {
        graded: String,
        other: String,
    },
    /// Of several copies of a file from another exercise, this one was used.
    BuiltWithCopy {
        path: String,
    },
    /// The solution's version of this file from another exercise was used.
    BuiltWithSolution {
        file: String,
    },
    /// The mistakes in this file from another exercise were corrected first.
    BuiltWithCorrections {
        file: String,
    },
    /// This file is not named for the exercise, but passes all of its cases.
    UnderAnotherName {
        path: String,
    },
    EmptyFile {
        path: String,
    },
    Strength(Strength),
    /// Read from a `results.json` of release 0.1, which stored only the English sentence.
    Sentence(String),
}
