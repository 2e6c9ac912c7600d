//! What the name of one entry says.

use crate::results::{Uploader, When};

/// An entry's submission, and its path inside that.
#[derive(Default)]
pub struct Claim {
    /// The same for all of one submission's entries.
    pub key: String,
    pub id: String,
    pub path: String,
    pub uploader: Option<Uploader>,
    /// Whether the course system calls it late, if its names say.
    pub late: Option<bool>,
    /// When the course system got it, if its names say.
    pub recorded: Option<When>,
    /// From the name, where the entry's own time is not the upload's. It is 0 when nothing tells.
    pub time: Option<i64>,
    /// The system keeps every attempt, and the time tells them apart.
    pub is_attempt: bool,
    /// It is Blackboard's note of an attempt, which has the student's name.
    pub is_receipt: bool,
}

impl Claim {
    /// Entries are one submission's only when both the name and the number are the same.
    pub fn by(uploader: Uploader, path: &str) -> Self {
        let id = match uploader.account.as_str() {
            "" => uploader.name.clone(),
            account => format!("{}_{account}", uploader.name),
        };
        Self {
            key: format!("/{}/{}", uploader.account, uploader.name),
            id,
            path: path.trim_end_matches('/').to_owned(),
            uploader: Some(uploader),
            ..Self::default()
        }
    }
}
