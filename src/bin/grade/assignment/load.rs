//! Finds an assignment, reads its settings, and checks those that apply to all its exercises.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use toml::Spanned;

use super::exercise::Exercise;
use super::files::{Files, SETTINGS};
use super::late::LateSettings;
use super::settings::{ExerciseSettings, ReadmeRules, Settings};
use super::suite::{self, Suite, Test};
use crate::execute::{self, DriverSources, JvmSources};
use crate::language::Toolchain;
use crate::model::index_of;
use crate::model::{DataFile, Limits, Points, Rubric, ScoreBy, SettingsError};
use crate::results::{FixShown, LatePolicy, Versioned};
use crate::text::file_name;

pub struct Assignment {
    pub name: String,
    pub title: String,
    /// Absent for a bundled assignment.
    pub folder: Option<PathBuf>,
    pub files: Files,
    pub rubric: Rubric,
    /// Absent when the settings do not say, since Gradescope has a default of its own.
    pub fix_shown: Option<FixShown>,
    pub late: Option<LatePolicy>,
    pub readme: Option<ReadmeRules>,
    pub limits: Limits,
    /// The languages that students may use.
    pub toolchains: BTreeMap<String, Toolchain>,
    pub exercises: Vec<Exercise>,
}

impl Assignment {
    /// The assignment in that folder, or else the bundled one with that name.
    pub fn load(choice: &Path) -> Result<Self> {
        // A shell's completion often goes one step too far, to the settings themselves.
        let folder = match choice.parent() {
            Some(parent) if choice.ends_with(SETTINGS) => Path::new(".").join(parent),
            _ => choice.to_owned(),
        };
        let settings_path = folder.join(SETTINGS);
        let name = choice.display().to_string();
        let parsed = if !settings_path.exists()
            && let Some(files) = Files::bundled(&name)
        {
            Self::parse(files, &name, None)
        } else if folder.is_dir() {
            let absolute = folder.canonicalize()?;
            let name = absolute
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string();
            Self::parse(Files::read(&folder)?, &name, Some(absolute))
        } else {
            let bundled = Files::bundled_names().join(", ");
            bail!(
                "there is no assignment `{name}`: give a folder with an {SETTINGS}, \
                 or one of {bundled}"
            );
        };
        parsed.with_context(|| settings_path.display().to_string())
    }

    /// `name` is used unless the settings give another.
    pub fn parse(files: Files, name: &str, folder: Option<PathBuf>) -> Result<Self> {
        Self::read(files, name, folder, None)
    }

    /// The same assignment with the tests that were found in its suites. There is a list for each
    /// exercise.
    pub fn with_tests(self, tests: &[Vec<Test>]) -> Result<Self> {
        Self::read(self.files, &self.name, self.folder, Some(tests))
    }

    fn read(
        mut files: Files,
        name: &str,
        folder: Option<PathBuf>,
        tests: Option<&[Vec<Test>]>,
    ) -> Result<Self> {
        let text = files.text(SETTINGS).unwrap_or_default();
        let syntax_error = |error: toml::de::Error| SettingsError::from(error).with_line(&text);
        toml::from_str::<Versioned>(&text)
            .map_err(syntax_error)?
            .check()?;
        let mut settings: Settings = toml::from_str(&text).map_err(syntax_error)?;
        let mut all_tests = tests.into_iter().flatten().flatten();
        if all_tests.any(|test| test.weight.is_some_and(|it| it > 0.0)) && !says_how_to_score(&text)
        {
            settings.rubric.by = ScoreBy::Tests;
        }
        if let Some(folder) = folder.as_ref().filter(|_| tests.is_none()) {
            for path in settings.exercise.iter().flat_map(|it| &it.suite) {
                let is_a_file = folder.join(path.get_ref()).is_file();
                files.add_folder(folder, &suite::folder_of(path.get_ref(), is_a_file))?;
            }
            for word in settings
                .exercise
                .iter()
                .flat_map(ExerciseSettings::named_paths)
            {
                files.add_named(folder, word)?;
            }
        }
        Self::validate(settings, files, name, folder, tests).map_err(|error| error.with_line(&text))
    }

    fn validate(
        settings: Settings,
        files: Files,
        name: &str,
        folder: Option<PathBuf>,
        tests: Option<&[Vec<Test>]>,
    ) -> Result<Self, SettingsError> {
        let toolchains = toolchains(&settings)?;
        let limits = limits(settings.limits.as_ref())?;
        if settings.exercise.is_empty() || toolchains.is_empty() {
            return Err(SettingsError {
                offset: 0,
                message: "an assignment needs an [[exercise]] and a language".into(),
            });
        }
        let is_only = settings.exercise.len() == 1;
        let mut exercises = Vec::new();
        for exercise in settings.exercise {
            if !exercise.view.is_empty() && !toolchains.values().all(Toolchain::has_drivers) {
                let message = "drivers are Java: set `languages = [\"java\"]` at the top";
                return Err(SettingsError::at(&exercise.name, message));
            }
            let has_solution = !files.paths_below("solution").is_empty();
            if !exercise.flags.is_empty() && !has_solution && toolchains.len() > 1 {
                let message = "`flags` are for one compiler: add a solution/, \
                               or name one language in `languages` at the top";
                return Err(SettingsError::at(&exercise.name, message));
            }
            let by = settings.rubric.by;
            let tests = tests.map(|tests| &tests[exercises.len()][..]);
            exercises.push(Exercise::new(
                exercise, tests, &exercises, &files, is_only, by,
            )?);
        }
        let name = settings.name.unwrap_or_else(|| name.to_owned());
        Ok(Self {
            title: settings.title.unwrap_or_else(|| name.clone()),
            name,
            folder,
            files,
            rubric: settings.rubric,
            fix_shown: settings.feedback.fix,
            late: settings
                .late
                .as_ref()
                .map(LateSettings::policy)
                .transpose()?,
            readme: settings.readme,
            limits,
            toolchains,
            exercises,
        })
    }

    /// The files that lie beside every program when it is built and run.
    pub fn provided(&self) -> Vec<DataFile> {
        self.files.data_below("provided")
    }

    /// Whether `provided/` has a Java library of this name.
    pub fn provides_jar(&self, name: &str) -> bool {
        let is_it = |path: &str| file_name(path) == name;
        name.ends_with(".jar")
            && self
                .files
                .paths_below("provided")
                .iter()
                .any(|path| is_it(path))
    }

    /// The paths under `cases/` that belong to no case.
    pub fn unused_case_files(&self) -> Vec<String> {
        let cases = self.exercises.iter().flat_map(|exercise| &exercise.cases);
        let used: BTreeSet<&String> = cases.flat_map(|case| &case.paths).collect();
        let paths = self.files.paths_below("cases").into_iter();
        paths
            .map(|path| format!("cases/{path}"))
            .filter(|path| !used.contains(path))
            .collect()
    }

    pub fn suites(&self) -> impl Iterator<Item = &Suite> {
        self.exercises
            .iter()
            .filter_map(|exercise| exercise.suite.as_ref())
    }

    pub fn machine_needs(&self) -> execute::Needs<'_> {
        let drivers = DriverSources {
            drivers: self.files.below("drivers"),
            solution: self.files.below("solution"),
        };
        let frameworks = Vec::from_iter(self.suites().filter_map(|suite| suite.java_framework()));
        let mut libraries = self.provided();
        libraries.retain(|file| file.path.ends_with(".jar"));
        execute::Needs {
            limits: self.limits,
            folder: self.folder.as_deref(),
            for_jvm: JvmSources {
                drivers,
                frameworks,
                libraries,
            },
            builds: Vec::from_iter(self.exercises.iter().map(|exercise| &exercise.build)),
        }
    }

    pub fn max_points(&self) -> Points {
        self.exercises.iter().map(|exercise| exercise.points).sum()
    }
}

/// Without that, weights in a suite mean what they do on Gradescope.
fn says_how_to_score(settings: &str) -> bool {
    let table = settings.parse::<toml::Table>().unwrap_or_default();
    let mut keys = ["by", "errors", "deduction", "mercy"].into_iter();
    keys.any(|key| table.get("rubric").is_some_and(|it| it.get(key).is_some()))
}

/// The built-in toolchains and the instructor's own, less those that `languages` leaves out.
fn toolchains(settings: &Settings) -> Result<BTreeMap<String, Toolchain>, SettingsError> {
    let mut toolchains = Toolchain::built_in();
    for (language, written) in &settings.toolchain {
        let mut toolchain = written.get_ref().clone();
        if toolchain.extensions.is_empty() || toolchain.run.is_empty() {
            let message = "a toolchain needs at least one extension, and a command in `run`";
            return Err(SettingsError::at(written, message));
        }
        toolchain.name = language.clone();
        toolchains.insert(language.clone(), toolchain);
    }
    if let Some(languages) = &settings.languages {
        for language in languages {
            index_of(language, "language", toolchains.keys().map(String::as_str))?;
        }
        toolchains.retain(|name, _| languages.iter().any(|language| language.get_ref() == name));
    }
    Ok(toolchains)
}

fn limits(written: Option<&Spanned<Limits>>) -> Result<Limits, SettingsError> {
    let Some(written) = written else {
        return Ok(Limits::default());
    };
    let limits = *written.get_ref();
    let counts = [limits.output_mb, limits.disk_mb, limits.processes];
    if !(0.1..=3600.0).contains(&limits.seconds) || limits.memory_mb < 16 || counts.contains(&0) {
        let message = "`seconds` is 0.1 to 3600, `memory_mb` at least 16, and the rest at least 1";
        return Err(SettingsError::at(written, message));
    }
    Ok(limits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Need;

    /// An exercise with the cases `one` and `two`, whose settings go on from line 4.
    fn parse(more_settings: &str, more_files: &[&str]) -> Result<Assignment> {
        let settings = format!("[[exercise]]\nname = 'echo'\npoints = 10\n{more_settings}");
        let mut files = Files::default();
        files.by_path.insert(SETTINGS.into(), settings.into());
        let cases = [
            "cases/one.in",
            "cases/one.out",
            "cases/two.in",
            "cases/two.ans",
        ];
        for path in cases.iter().chain(more_files) {
            files.by_path.insert(path.to_string(), "1".into());
        }
        Assignment::parse(files, "lab", None)
    }

    #[test]
    fn a_mistake_in_the_settings_is_shown_with_its_line() {
        let mistakes = [
            ("pionts = 3", "line 4: unknown field `pionts`"),
            ("hidden = ['four']", "line 4: no case is named `four`"),
            (
                "reference = { filter = 'cat' }",
                "line 4: there is no filter called `cat`",
            ),
            (
                "reference = { command = [] }",
                "line 4: the command is empty",
            ),
            ("compare = { only = ['('] }", "line 4: regex parse error"),
            (
                "compare = { tolerance = -1 }",
                "line 4: a tolerance is 0 or more",
            ),
            (
                "generate.more = { lines = ['{9..1}'] }",
                "line 4: {9..1} is neither a range",
            ),
            (
                "generate.more = { lines = ['{1..9}'] }",
                "line 2: nothing gives the answer to `more`",
            ),
            (
                "[exercise.needs]\none = ['two']\ntwo = ['one']",
                "line 6: `two` and `one` need",
            ),
            (
                "[[exercise.check]]\nname = 'one'\nuses = ['x']",
                "line 6: there is no check called `x`",
            ),
            (
                "[[exercise.check]]\nname = 'three'",
                "line 5: this check has no cases",
            ),
            (
                "[[exercise]]\nname = 'other'\npoints = -1",
                "line 6: -1 is not a number of points",
            ),
            (
                "[feedback]\nfix = 'all'",
                "line 5: unknown variant `all`, expected one of `none`, `line`, `patch`",
            ),
            (
                "[rubric]\ncompile_fix = -2",
                "line 5: -2 is not a number of",
            ),
            ("[limits]\nseconds = 0", "line 4: `seconds` is 0.1 to 3600"),
        ];
        for (settings, expected) in mistakes {
            let message = parse(settings, &[]).err().expect(settings).to_string();
            assert!(message.starts_with(expected), "{settings}: {message}");
        }
    }

    #[test]
    fn the_points_of_checks_have_to_make_up_the_exercises() {
        let checks = |one: u32, two: &str| {
            let one = format!("[[exercise.check]]\nname = 'one'\npoints = {one}\n");
            format!("{one}[[exercise.check]]\nname = 'two'\n{two}\n[rubric]\nby = 'tests'")
        };
        assert!(parse(&checks(4, "points = 6"), &[]).is_ok() && parse(&checks(4, ""), &[]).is_ok());
        let mistakes = [
            (
                checks(4, "points = 5"),
                "add up to 9, but the exercise has 10",
            ),
            (checks(10, ""), "leaves none for `two`"),
            (
                checks(4, "").replace("'tests'", "'errors'"),
                "only with `by = ",
            ),
        ];
        for (settings, expected) in mistakes {
            let message = parse(&settings, &[]).err().expect(expected).to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn files_of_no_case_are_named() {
        let files = [
            "cases/scores.txt",
            "cases/one.files/a.txt",
            "cases/three.files/a.txt",
        ];
        let unused = parse("", &files).unwrap().unused_case_files();
        assert_eq!(unused, ["cases/scores.txt", "cases/three.files/a.txt"]);
    }

    #[test]
    fn a_case_that_no_check_takes_gets_its_own() {
        let assignment = parse("[[exercise.check]]\nname = 'two'", &[]).unwrap();
        let exercise = &assignment.exercises[0];
        assert_eq!(exercise.cases[0].input.typed, "1\n");
        assert_eq!(exercise.check_of(0).name, "one");
        assert!(exercise.check_of(0).implicit && !exercise.check_of(1).implicit);
    }

    #[test]
    fn a_broad_pattern_does_not_make_a_case_need_itself() {
        let assignment = parse("needs = { '*' = ['one'] }", &[]).unwrap();
        let cases = &assignment.exercises[0].cases;
        assert!(cases[0].needs.is_empty());
        assert!(cases[1].needs == [Need::Check(0)]);
    }
}
