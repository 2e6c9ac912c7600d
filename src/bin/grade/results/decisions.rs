//! `decisions.toml`: what the instructor decided, oldest first. A later entry overrules an earlier
//! one. Entries are only ever added, so taking one back is an entry too.
//!
//! Each says who made it (`by`) and when (`at`), unless release 0.1 or a person wrote it. Those
//! that one action made have the same time.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::adjustment::Adjustment;
use super::format::FORMAT;
use crate::model::Points;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decisions {
    pub format: u32,
    #[serde(default, rename = "decision", skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    #[serde(default, rename = "score", skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<SetScore>,
    #[serde(default, rename = "annotation", skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Annotation>,
    #[serde(default, rename = "undo", skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<Undo>,
}

impl Decisions {
    /// Without the entries that were taken back.
    pub fn in_force(mut self) -> Self {
        let undone = std::mem::take(&mut self.undone);
        let stands = |at: Option<Timestamp>| undone.iter().all(|undo| Some(undo.of) != at);
        self.decisions.retain(|entry| stands(entry.at));
        self.scores.retain(|entry| stands(entry.at));
        self.annotations.retain(|entry| stands(entry.at));
        self
    }

    pub fn sign(&mut self, by: &str, at: Timestamp) {
        let signature = || (Some(by.to_owned()), Some(at));
        for entry in &mut self.decisions {
            (entry.by, entry.at) = signature();
        }
        for entry in &mut self.scores {
            (entry.by, entry.at) = signature();
        }
        for entry in &mut self.annotations {
            (entry.by, entry.at) = signature();
        }
        for entry in &mut self.undone {
            (entry.by, entry.at) = signature();
        }
    }
}

impl Default for Decisions {
    fn default() -> Self {
        Self {
            format: FORMAT,
            decisions: Vec::new(),
            scores: Vec::new(),
            annotations: Vec::new(),
            undone: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub item: String,
    /// For whoever reads the file.
    pub about: String,
    /// The exercise whose score is decided. Absent for a mistake, a requirement or a late penalty,
    /// and in the decisions of release 0.1.
    pub score_of: Option<String>,
    /// Absent when the entry only adds a comment.
    pub ruling: Option<Ruling>,
    pub comment: Option<String>,
    /// It is an exception for these submissions, which a ruling on the whole item leaves alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only: bool,
    /// Each submission's id, with its digest at the time.
    pub submissions: BTreeMap<String, String>,
    pub by: Option<String>,
    pub at: Option<Timestamp>,
}

impl Decision {
    /// In place of an exercise in `score_of`. No exercise's name has a slash in it.
    pub const WHOLE_SUBMISSION: &str = "/";

    /// Whether both are rulings on one item, for some of the same submissions.
    pub fn overrules(&self, earlier: &Self) -> bool {
        let mut ids = self.submissions.keys();
        self.item == earlier.item
            && self.ruling.is_some()
            && earlier.ruling.is_some()
            && ids.any(|id| earlier.submissions.contains_key(id))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    rename_all = "kebab-case",
    expecting = "a ruling is \"keep\", \"waive\" or a number of points"
)]
pub enum Ruling {
    Keep,
    Waive,
    /// What a mistake, a requirement or being late costs, or what a doubtful exercise scores.
    #[serde(untagged)]
    Points(Points),
}

/// The score of one student, or of a whole submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetScore {
    /// Absent for a student who handed in nothing.
    pub submission: Option<String>,
    pub digest: Option<String>,
    /// The student's id, or else name. Absent for everyone in the submission.
    pub student: Option<String>,
    /// These two tell a student with no id from a namesake.
    pub account: Option<String>,
    pub email: Option<String>,
    /// It gives a name alone, which several students have. Scoring works this out afresh.
    #[serde(skip)]
    pub fits_several: bool,
    /// Absent to take an earlier entry back.
    pub points: Option<Points>,
    pub reason: String,
    pub by: Option<String>,
    pub at: Option<Timestamp>,
}

/// A comment for one student or one submission, or an adjustment with its reason.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Annotation {
    pub submission: String,
    pub digest: String,
    /// The student's id, or else name. Absent for everyone in the submission.
    pub student: Option<String>,
    /// These two tell a student with no id from a namesake.
    pub account: Option<String>,
    pub email: Option<String>,
    /// It gives a name alone, which several students have. Scoring works this out afresh.
    #[serde(skip)]
    pub fits_several: bool,
    pub adjust: Option<Adjustment>,
    pub text: String,
    pub by: Option<String>,
    pub at: Option<Timestamp>,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceLine {
    pub file: String,
    pub number: usize,
    pub code: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// The time of the entries that it takes back.
    pub of: Timestamp,
    pub by: Option<String>,
    pub at: Option<Timestamp>,
}
