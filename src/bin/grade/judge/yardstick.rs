//! What an exercise's fixes are measured against. It is worked out once for a whole class.

use std::sync::Arc;

use super::answer::Answer;
use crate::model::Input;

pub struct Yardstick {
    /// Each of the exercise's cases, under each check that takes it.
    pub tests: Vec<Test>,
    /// Inputs like the cases, with the solution's answers. One may lie outside what the handout
    /// asks for, so they choose among fixes and never cost a student anything.
    pub probes: Vec<Test>,
}

pub struct Test {
    pub check: usize,
    /// For a probe, the case from which it was made.
    pub case: usize,
    pub input: Input,
    pub expected: Arc<Answer>,
    /// How many the solution takes, where that is known.
    pub steps: Option<u64>,
}
