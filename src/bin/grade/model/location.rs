//! A place in a student's code.

use serde::{Deserialize, Serialize};

use crate::text::clip;

/// A line of the student's own source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub text: String,
}

impl Location {
    /// A line of a file, counted from 1, cut to a length that a report can quote.
    pub fn quote(file: &str, source: &str, line: usize) -> Self {
        const MOST_BYTES: usize = 160;
        let text = source
            .lines()
            .nth(line.saturating_sub(1))
            .unwrap_or_default();
        Self {
            file: file.to_owned(),
            line,
            text: clip(&text.trim().replace('\t', " "), MOST_BYTES),
        }
    }
}
