//! How findings become points: `[rubric]` in `assignment.toml`.

use serde::{Deserialize, Serialize};

use super::Points;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    pub by: ScoreBy,
    /// How many errors an exercise can have before only mercy points are left.
    pub errors: usize,
    /// What each of those errors costs.
    pub deduction: Points,
    /// The most that an exercise gets with more errors, or with no working solution.
    pub mercy: Points,
    pub compile_failure_zeroes_all: bool,
    /// What it costs to be graded with the one small change that makes a program compile.
    /// Without it, such a program gets 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compile_fix: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreBy {
    /// Each mistake costs a deduction, however many cases it breaks.
    Errors,
    /// Each check earns its share of the points when all its cases pass.
    Tests,
}

impl Default for Rubric {
    fn default() -> Self {
        Self {
            by: ScoreBy::Errors,
            errors: 3,
            deduction: Points::whole(1),
            mercy: Points::whole(2),
            compile_failure_zeroes_all: false,
            compile_fix: None,
        }
    }
}
