//! `assignment.toml` as it is written, before anything in it has been checked.
//!
//! A value that may turn out to be wrong keeps its place in the file, for the message.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::compare::{Compare, Expect};
use super::generate::Generator;
use super::late::LateSettings;
use crate::language::Toolchain;
use crate::model::{Limits, Name, Points, Rubric};
use crate::referee::RefereeSettings;
use crate::results::FixShown;
use crate::rules::RuleSettings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// It is checked before the rest is read, and is listed so that it is not an unknown field.
    #[serde(rename = "format")]
    pub _format: Option<u32>,
    pub name: Option<String>,
    pub title: Option<String>,
    pub languages: Option<Vec<Name>>,
    #[serde(default)]
    pub rubric: Rubric,
    #[serde(default)]
    pub feedback: FeedbackSettings,
    pub late: Option<LateSettings>,
    pub readme: Option<ReadmeRules>,
    pub limits: Option<Spanned<Limits>>,
    #[serde(default)]
    pub toolchain: BTreeMap<String, Spanned<Toolchain>>,
    pub exercise: Vec<ExerciseSettings>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeedbackSettings {
    pub fix: Option<FixShown>,
}

/// What a submission's README has to say.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadmeRules {
    pub pledge: bool,
    /// The most students in a team.
    pub team: usize,
}

impl Default for ReadmeRules {
    fn default() -> Self {
        Self {
            pledge: false,
            team: 1,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExerciseSettings {
    pub name: Name,
    pub file: Option<String>,
    pub points: Points,
    pub reference: Option<Spanned<Reference>>,
    pub depends_on: Option<Spanned<OneOrSeveral>>,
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
    #[serde(default)]
    pub rule: Vec<Spanned<RuleSettings>>,
    pub referee: Option<Spanned<RefereeSettings>>,
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub memory_check: bool,
    pub suite: Option<Name>,
    pub judge: Option<Spanned<Vec<String>>>,
    pub interactor: Option<Spanned<Vec<String>>>,
    pub validator_args: Option<Spanned<Vec<String>>>,
}

impl ExerciseSettings {
    /// The words that may name files of the assignment outside its usual folders.
    pub fn named_paths(&self) -> Vec<&String> {
        let commands = self
            .judge
            .iter()
            .chain(&self.interactor)
            .chain(&self.validator_args);
        let words = commands.flat_map(|command| command.get_ref());
        words
            .chain(self.suite.iter().map(Spanned::get_ref))
            .collect()
    }

    /// Leaves out all that may name a test, for as long as the tests are not known.
    pub fn forget_cases(&mut self) {
        self.hidden.clear();
        self.trivial.clear();
        self.examples.clear();
        self.needs.clear();
        self.generate.clear();
        self.view.clear();
        self.check.clear();
    }
}

/// What gives the answer to a case that has no `.out` file, when it is not the solution.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reference {
    /// One of the package's own filters, by name.
    Filter(String),
    /// A program of the instructor's, with its arguments.
    Command(Vec<String>),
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
    pub points: Option<Spanned<Points>>,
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

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "give the name of an exercise, or a list of such names"
)]
pub enum OneOrSeveral {
    One(String),
    Several(Vec<String>),
}
