//! `assignment.toml` as it is written. Names that refer to something keep their place in the file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::dialogue::Dialogue;
use super::generate::Generator;
use crate::language::Toolchain;
use crate::model::{Limits, Points, Rubric};
use crate::text::Pattern;

pub type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "format")]
    pub _format: Option<u32>,
    pub name: Option<String>,
    pub title: Option<String>,
    pub languages: Option<Vec<Name>>,
    #[serde(default)]
    pub rubric: Rubric,
    pub readme: Option<ReadmeRules>,
    pub limits: Option<Spanned<Limits>>,
    #[serde(default)]
    pub toolchain: BTreeMap<String, Spanned<Toolchain>>,
    pub exercise: Vec<ExerciseSettings>,
}

/// What a submission's README has to say.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadmeRules {
    #[serde(default)]
    pub pledge: bool,
    /// The most students in a team.
    #[serde(default = "alone")]
    pub team: usize,
}

fn alone() -> usize {
    1
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExerciseSettings {
    pub name: Name,
    pub file: Option<String>,
    pub points: Points,
    pub reference: Option<Spanned<Reference>>,
    pub depends_on: Option<Name>,
    #[serde(default)]
    pub compare: Compare,
    #[serde(default)]
    pub hidden: Vec<Name>,
    #[serde(default)]
    pub trivial: Vec<Name>,
    #[serde(default)]
    pub examples: Vec<Name>,
    #[serde(default)]
    pub unchecked: Vec<String>,
    #[serde(default)]
    pub needs: BTreeMap<Name, Vec<Name>>,
    #[serde(default)]
    pub generate: BTreeMap<Name, Generator>,
    #[serde(default)]
    pub view: BTreeMap<String, ViewSettings>,
    #[serde(default)]
    pub check: Vec<CheckSettings>,
    pub referee: Option<Spanned<Dialogue>>,
}

/// Where expected output comes from when a case has no `.out` file. The default is the model solution.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reference {
    Filter(String),
    Command(Vec<String>),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    pub ignore_spacing: bool,
    pub ignore_case: bool,
    /// How far numbers may differ: absolutely, or relative to the expected one.
    pub tolerance: Option<Tolerance>,
    /// Compare only what the first of these that matches captures.
    pub only: Vec<Pattern>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ViewSettings {
    pub driver: Spanned<Vec<String>>,
    pub repeat: Option<Spanned<Vec<String>>>,
    pub needs: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckSettings {
    pub name: Name,
    pub says: Option<String>,
    pub hint: Option<String>,
    pub cases: Option<Vec<Name>>,
    #[serde(default)]
    pub views: Vec<Name>,
    #[serde(default)]
    pub expect: Expect,
    pub compare: Option<Compare>,
    #[serde(default)]
    pub members: Vec<Name>,
    #[serde(default)]
    pub uses: Vec<Name>,
    #[serde(default)]
    pub core: bool,
    #[serde(default)]
    pub trivial: bool,
}

/// The part of a run that a check looks at.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Expect {
    #[default]
    Output,
    EachLine,
    NothingElse,
    CleanEnd,
}

/// A mistake in the settings, and where it is.
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

pub fn fault<T>(at: &Spanned<T>, message: impl Into<String>) -> Fault {
    Fault {
        offset: at.span().start,
        message: message.into(),
    }
}

/// The place of a name among those that it may be.
pub fn position<'a>(
    name: &Name,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<usize, Fault> {
    let known: Vec<&str> = known.into_iter().collect();
    known
        .iter()
        .position(|known| known == name.get_ref())
        .ok_or_else(|| {
            let choices = if known.is_empty() {
                "none".to_owned()
            } else {
                crate::text::list(known, 20)
            };
            fault(
                name,
                format!("`{name}` is no {what} (there are: {choices})"),
            )
        })
}
