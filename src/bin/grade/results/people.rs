//! Students, and whom a course system names as a submission's uploader.

use serde::{Deserialize, Serialize};

use super::decisions::Annotation;
use crate::model::Points;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// The course system's own number or login for the student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<String>,
    /// The roster has no such student, so no gradebook row gets this grade.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
    /// Which of the roster's students this is, counting from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roster_index: Option<usize>,
    /// What shows that the submission is this student's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Sign>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_score: Option<Override>,
    /// For this student, and not for their partners.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Annotation>,
}

impl Student {
    /// Whether more than the README's word puts the student in the team.
    pub fn is_sender(&self) -> bool {
        let is_the_readmes = |sign: &Sign| matches!(sign, Sign::Readme | Sign::Prose);
        !self.evidence.iter().all(is_the_readmes)
    }

    /// What tells a student with no id from a namesake.
    pub fn handle(&self) -> Option<&str> {
        if self.id.is_some() {
            return None;
        }
        self.account.as_deref().or(self.email.as_deref())
    }

    pub fn has_only_a_name(&self) -> bool {
        self.id.is_none() && self.handle().is_none()
    }

    /// The label, with the number or the address where it would be a name alone.
    pub fn exact_label(&self) -> String {
        match self.handle() {
            Some(handle) if !self.name.is_empty() => format!("{} ({handle})", self.name),
            _ => self.label(),
        }
    }

    /// The name, and the id when there is one. An anonymous list gives only an account.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name).trim_start().to_owned(),
            None => match &self.account {
                Some(account) if self.name.is_empty() => format!("Participant {account}"),
                _ => self.name.clone(),
            },
        }
    }
}

/// One thing that ties a student to a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    /// The course system names the student as having handed it in.
    Upload,
    /// The roster has the student in the group that it is named after.
    Group,
    /// Its folder or file is named after the student.
    FolderName,
    Readme,
    /// The README has the name among other words, which may say anything about the student.
    Prose,
}

/// The name of a submission that no course system named.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Folder {
    pub name: String,
    /// How the names of most of the class start, such as `cs1-lab3-`.
    pub shared_prefix: String,
}

/// A score that the instructor set, in place of the one that was worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub points: Points,
    pub reason: String,
}

/// A student or a group. The download alone does not say which.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uploader {
    pub platform: Platform,
    pub name: String,
    /// For a group, Moodle gives the group's number, and Canvas one member's. Moodle's default
    /// group has none.
    pub account: String,
    /// How the names of the submission's files start.
    pub prefix: String,
    /// Canvas's number for one of its files. Feedback is uploaded as a new version of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachment: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}
