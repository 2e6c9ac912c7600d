//! The settings that say which differences between two outputs count.

use serde::Deserialize;

use crate::text::Pattern;

/// By default every character counts.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "WrittenCompare")]
pub struct Compare {
    pub ignore_spacing: bool,
    pub ignore_case: bool,
    pub ignore_prompts: bool,
    pub tolerance: Option<Tolerance>,
    /// Only what the first matching pattern captures is compared.
    pub only: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenCompare {
    ignore_spacing: bool,
    ignore_case: bool,
    ignore_prompts: bool,
    tolerance: Option<Tolerance>,
    only: Vec<Pattern>,
}

impl From<WrittenCompare> for Compare {
    /// A pattern that minds letter case would not find an answer whose case is to be ignored.
    fn from(written: WrittenCompare) -> Self {
        let mut only = written.only;
        if written.ignore_case {
            only = only.into_iter().map(Pattern::ignoring_case).collect();
        }
        Self {
            ignore_spacing: written.ignore_spacing,
            ignore_case: written.ignore_case,
            ignore_prompts: written.ignore_prompts,
            tolerance: written.tolerance,
            only,
        }
    }
}

/// How far a number may be from the expected one: absolutely, or relative to it above 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl Tolerance {
    pub fn allows(self, expected: f64, actual: f64) -> bool {
        (expected - actual).abs() <= self.0 * expected.abs().max(1.0)
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(tolerance: f64) -> Result<Self, Self::Error> {
        if tolerance >= 0.0 {
            Ok(Self(tolerance))
        } else {
            Err("a tolerance is 0 or more")
        }
    }
}

/// The part of a run that a check looks at.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Expect {
    /// All of the output.
    #[default]
    Output,
    /// Each expected line is there, in order, whatever else is printed.
    EachLine,
    /// Nothing is printed but the expected lines.
    NothingElse,
    /// The expected numbers are there, in any wording.
    Numbers,
    /// The same, but the program may stop after any of its answers.
    NumbersSoFar,
    /// The program ends without a crash when its input does.
    CleanEnd,
}
