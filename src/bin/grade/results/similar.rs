//! Two submissions that share code. Only the instructor sees this, and no score depends on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// For each file's path, the first and the last line of each passage.
pub type Passages = BTreeMap<String, Vec<(usize, usize)>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SimilarPair {
    pub a: String,
    pub b: String,
    /// From 0 to 1.
    pub share: f64,
    pub a_lines: Passages,
    pub b_lines: Passages,
}

impl SimilarPair {
    pub fn percent(&self) -> f64 {
        (100.0 * self.share).round()
    }
}
