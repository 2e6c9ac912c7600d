//! `decisions.toml`: what the instructor decided, oldest first. A later entry overrules an earlier
//! one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::format::FORMAT;
use super::points::Points;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decisions {
    pub format: u32,
    #[serde(default, rename = "decision", skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    #[serde(default, rename = "score", skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<SetScore>,
}

impl Default for Decisions {
    fn default() -> Self {
        Self {
            format: FORMAT,
            decisions: Vec::new(),
            scores: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub item: String,
    /// For whoever reads the file.
    pub about: String,
    /// The exercise whose score is decided. Absent for a mistake or a requirement, and in the
    /// decisions of release 0.1.
    pub score_of: Option<String>,
    /// Absent when the entry only adds a comment.
    pub ruling: Option<Ruling>,
    pub comment: Option<String>,
    /// Each submission's id, with its digest at the time.
    pub submissions: BTreeMap<String, String>,
}

impl Decision {
    /// In place of an exercise in `score_of`. No exercise's name has a slash in it.
    pub const WHOLE_SUBMISSION: &str = "/";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    rename_all = "kebab-case",
    expecting = "a ruling is \"keep\", \"waive\" or a number of points"
)]
pub enum Ruling {
    Keep,
    Waive,
    /// What a mistake or a requirement costs, or what a doubtful exercise scores.
    #[serde(untagged)]
    Points(Points),
}

/// The score of one student, or of a whole submission.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetScore {
    /// Absent for a student who handed in nothing.
    pub submission: Option<String>,
    pub digest: Option<String>,
    /// The student's id, or else name. Absent for everyone in the submission.
    pub student: Option<String>,
    /// Absent to take an earlier entry back.
    pub points: Option<Points>,
    pub reason: String,
}
