//! `assignment.toml` and the files beside it, validated.

mod cases;
mod dialogue;
mod exercise;
mod files;
mod generate;
mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

pub use cases::{Case, Need};
pub use dialogue::{Dialogue, GameName};
pub use exercise::{Check, Exercise, View};
pub use files::{Files, SETTINGS};
pub use generate::{Piece, Range, Template};
pub use settings::{Compare, Expect, ReadmeRules, Reference};

use crate::language::Toolchain;
use crate::model::{Limits, Points, Rubric, Versioned};
use settings::{Fault, Settings, fault, position};

pub struct Assignment {
    pub name: String,
    pub title: String,
    /// Absent for a bundled assignment.
    pub folder: Option<PathBuf>,
    pub files: Files,
    pub rubric: Rubric,
    pub readme: Option<ReadmeRules>,
    pub limits: Limits,
    /// The languages that students may use.
    pub toolchains: BTreeMap<String, Toolchain>,
    pub exercises: Vec<Exercise>,
}

impl Assignment {
    /// A folder with that path, or else the bundled assignment with that name.
    pub fn load(choice: &Path) -> Result<Self> {
        let folder = match choice.parent() {
            Some(parent) if choice.ends_with(SETTINGS) => Path::new(".").join(parent),
            _ => choice.to_owned(),
        };
        let name = choice.display().to_string();
        match Files::bundled(&name) {
            Some(files) if !folder.join(SETTINGS).exists() => Self::parse(files, &name, None),
            _ if folder.is_dir() => {
                let whole = folder.canonicalize()?;
                let name = whole.file_name().unwrap_or_default().display().to_string();
                Self::parse(Files::read(&folder)?, &name, Some(whole))
            }
            _ => bail!(
                "there is no assignment `{name}`: give a folder with an {SETTINGS}, or one of {}",
                Files::bundled_names().join(", ")
            ),
        }
        .with_context(|| folder.join(SETTINGS).display().to_string())
    }

    pub fn parse(files: Files, name: &str, folder: Option<PathBuf>) -> Result<Self> {
        let text = files.text(SETTINGS).unwrap_or_default();
        let pointed = |Fault { offset, message }: Fault| {
            let number = text.as_bytes()[..offset.min(text.len())]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            anyhow!(
                "line {}: {message}\n    {}",
                number + 1,
                text.lines().nth(number).unwrap_or_default().trim()
            )
        };
        let syntax = |error: toml::de::Error| {
            pointed(Fault {
                offset: error.span().unwrap_or_default().start,
                message: error.message().to_owned(),
            })
        };
        toml::from_str::<Versioned>(&text)
            .map_err(syntax)?
            .check()?;
        Self::validate(toml::from_str(&text).map_err(syntax)?, files, name, folder).map_err(pointed)
    }

    fn validate(
        settings: Settings,
        files: Files,
        name: &str,
        folder: Option<PathBuf>,
    ) -> Result<Self, Fault> {
        let mut toolchains = Toolchain::built_in();
        for (language, toolchain) in settings.toolchain {
            if toolchain.get_ref().extensions.is_empty() || toolchain.get_ref().run.is_empty() {
                return Err(fault(
                    &toolchain,
                    "a toolchain has at least one extension, and a command in `run`",
                ));
            }
            let mut toolchain = toolchain.into_inner();
            toolchain.name = language.clone();
            toolchains.insert(language, toolchain);
        }
        if let Some(languages) = &settings.languages {
            for language in languages {
                position(language, "language", toolchains.keys().map(String::as_str))?;
            }
            toolchains
                .retain(|name, _| languages.iter().any(|language| language.get_ref() == name));
        }
        if let Some(written) = &settings.limits {
            let Limits {
                seconds,
                memory_mb,
                output_mb,
                disk_mb,
                processes,
            } = *written.get_ref();
            if !(0.1..=3600.0).contains(&seconds)
                || memory_mb < 16
                || [output_mb, disk_mb, processes].contains(&0)
            {
                return Err(fault(
                    written,
                    "`seconds` is 0.1 to 3600, `memory_mb` at least 16, and the rest at least 1",
                ));
            }
        }
        let has_drivers = settings
            .exercise
            .iter()
            .find(|exercise| !exercise.view.is_empty());
        if let Some(exercise) =
            has_drivers.filter(|_| !toolchains.values().all(|it| it.has_drivers()))
        {
            return Err(fault(
                &exercise.name,
                "drivers are Java: set `languages = [\"java\"]` at the top",
            ));
        }
        if settings.exercise.is_empty() || toolchains.is_empty() {
            return Err(Fault {
                offset: 0,
                message: "an assignment needs an [[exercise]] and a language".into(),
            });
        }
        let (mut exercises, alone) = (Vec::new(), settings.exercise.len() == 1);
        for exercise in settings.exercise {
            exercises.push(Exercise::new(exercise, &exercises, &files, alone)?);
        }
        let name = settings.name.unwrap_or_else(|| name.to_owned());
        Ok(Self {
            title: settings.title.unwrap_or_else(|| name.clone()),
            limits: settings
                .limits
                .map(|limits| limits.into_inner())
                .unwrap_or_default(),
            rubric: settings.rubric,
            readme: settings.readme,
            name,
            folder,
            files,
            toolchains,
            exercises,
        })
    }

    pub fn max_points(&self) -> Points {
        self.exercises.iter().map(|exercise| exercise.points).sum()
    }
}
