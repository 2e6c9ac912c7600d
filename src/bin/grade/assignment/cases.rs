//! An exercise's cases: its `.in` files, and the inputs that it generates.

use wildmatch::WildMatch;

use super::error::{Name, SettingsError};
use super::files::Files;
use super::generate::Template;
use super::settings::ExerciseSettings;
use crate::text::is_readable;

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub input: String,
    /// From a `.out` or `.ans` file.
    pub expected: Option<String>,
    /// What a generated case was made from.
    pub templates: Vec<Template>,
    /// The case is skipped while one of these fails.
    pub needs: Vec<Need>,
    /// Students are not shown its input or its output.
    pub hidden: bool,
    /// Passing it shows no work.
    pub trivial: bool,
    /// Students were given its answer.
    pub example: bool,
}

/// Something that has to pass first, by its index in the exercise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Check(usize),
    Case(usize),
}

/// Files first, then generated cases, each in the order of their names.
pub fn collect(
    settings: &ExerciseSettings,
    files: &Files,
    folder: &str,
) -> Result<Vec<Case>, SettingsError> {
    let mut cases =
        read_folder(files, folder).map_err(|message| SettingsError::at(&settings.name, message))?;
    add_generated(settings, &mut cases)?;
    for index in matching(&cases, &settings.hidden)? {
        cases[index].hidden = true;
    }
    for index in matching(&cases, &settings.trivial)? {
        cases[index].trivial = true;
    }
    for index in matching(&cases, &settings.examples)? {
        cases[index].example = true;
    }
    Ok(cases)
}

fn read_folder(files: &Files, folder: &str) -> Result<Vec<Case>, String> {
    let mut cases = Vec::new();
    for file in files.below(folder) {
        let (name, extension) = file.path.rsplit_once('.').unwrap_or((&file.path, ""));
        let sibling = |extension: &str| files.text(&format!("{folder}/{name}.{extension}"));
        if matches!(extension, "in" | "out" | "ans") && !is_readable(&file.text) {
            return Err(format!(
                "{folder}/{} is not text: save it as UTF-8",
                file.path
            ));
        }
        if extension == "in" {
            cases.push(Case {
                name: name.to_owned(),
                input: whole_lines(&file.text),
                expected: sibling("out").or_else(|| sibling("ans")),
                ..Case::default()
            });
        } else if matches!(extension, "out" | "ans") && sibling("in").is_none() {
            return Err(format!("{folder}/{} has no .in file beside it", file.path));
        } else if name.ends_with(".in")
            || name.ends_with(".out")
            || extension.eq_ignore_ascii_case("in")
        {
            // Windows hides the `.txt` that its editor adds.
            let path = &file.path;
            return Err(format!(
                "{folder}/{path} is not read: a case's files end in .in and .out"
            ));
        }
    }
    Ok(cases)
}

/// The text with a line end after its last line too, as when it is typed.
fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

fn add_generated(settings: &ExerciseSettings, cases: &mut Vec<Case>) -> Result<(), SettingsError> {
    for (stem, generator) in &settings.generate {
        generator
            .validate()
            .map_err(|message| SettingsError::at(stem, message))?;
        for number in 1..=generator.inputs {
            let name = if generator.inputs == 1 {
                stem.to_string()
            } else {
                format!("{stem}-{number}")
            };
            if cases.iter().any(|case| case.name == name) {
                return Err(SettingsError::at(
                    stem,
                    format!("there is a case `{name}` already"),
                ));
            }
            cases.push(Case {
                input: generator.input(&name),
                templates: generator.lines.clone(),
                name,
                ..Case::default()
            });
        }
    }
    Ok(())
}

/// The indexes of the cases whose names fit a pattern, in which `*` stands for any text.
pub fn named(cases: &[Case], pattern: &str) -> Vec<usize> {
    let pattern = WildMatch::new(pattern);
    (0..cases.len())
        .filter(|&index| pattern.matches(&cases[index].name))
        .collect()
}

/// The cases that the patterns name, in the patterns' order. Each has to name at least one.
pub fn matching(cases: &[Case], patterns: &[Name]) -> Result<Vec<usize>, SettingsError> {
    let mut found = Vec::new();
    for pattern in patterns {
        let matches = named(cases, pattern.get_ref());
        if matches.is_empty() {
            return Err(SettingsError::at(
                pattern,
                format!("no case is named `{pattern}`"),
            ));
        }
        for index in matches {
            if !found.contains(&index) {
                found.push(index);
            }
        }
    }
    Ok(found)
}
