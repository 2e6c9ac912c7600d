//! Students, and whom a course system names as a submission's uploader.

use serde::{Deserialize, Serialize};

use super::points::Points;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_score: Option<Override>,
}

impl Student {
    /// The name, and the id when there is one.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name).trim_start().to_owned(),
            None => self.name.clone(),
        }
    }
}

/// A score that the instructor set, in place of the one that was worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub points: Points,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uploader {
    pub platform: Platform,
    pub name: String,
    pub account: String,
    /// How the names of the submission's files start.
    pub prefix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Moodle,
    Canvas,
    Blackboard,
}
