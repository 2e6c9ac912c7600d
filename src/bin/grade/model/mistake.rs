use serde::{Deserialize, Serialize};

use super::Points;

/// What the rubric calls an error: one thing that a student got wrong, with the evidence.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mistake {
    pub check: String,
    pub summary: String,
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// The same for everyone who made this mistake.
    pub fingerprint: String,
    /// The evidence is for the instructor only.
    pub hidden: bool,
    /// No one output is right, so `expected` states the rule that was broken.
    pub by_referee: bool,
    /// Absent when the output is right and only the ending is wrong, or when no one output is expected.
    pub difference: Option<Difference>,
    /// Output and input in the order in which they happened.
    pub transcript: Vec<Turn>,
    pub trace: Vec<String>,
    pub location: Option<Location>,
    pub hint: Option<String>,
    pub repeat: Option<Repeat>,
    /// What a review decided that it costs, in place of the rubric's deduction. Zero waives it.
    pub cost: Option<Points>,
    pub comments: Vec<String>,
}

impl Mistake {
    pub fn is_waived(&self) -> bool {
        self.cost == Some(Points::ZERO)
    }
}

/// The byte offsets at which two outputs first disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    Printed(String),
    Typed(String),
}

/// A line of the student's own source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub text: String,
}

/// How a student sees the mistake again with their own tools.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Repeat {
    pub commands: Vec<String>,
    /// The text of `Repeat.java`. Without one, the input is typed.
    pub program: Option<String>,
}
