//! A file of text, as the reports show it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}

/// The graded files of each submission, by its id.
pub type Sources = BTreeMap<String, Vec<SourceFile>>;
