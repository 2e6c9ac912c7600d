//! An exercise's cases: those in its files, its suite's tests, and the inputs that it generates.

use wildmatch::WildMatch;

use super::case::Case;
use super::case_files;
use super::files::Files;
use super::settings::ExerciseSettings;
use crate::model::{DataFile, Entry, Input, Name, SettingsError};

/// Files first, then the suite's tests, then generated cases.
pub fn collect(
    settings: &ExerciseSettings,
    files: &Files,
    folder: &str,
    tests: Vec<Case>,
) -> Result<Vec<Case>, SettingsError> {
    let at_name = |message: String| SettingsError::at(&settings.name, message);
    let mut cases = case_files::read(files, folder).map_err(at_name)?;
    for test in tests {
        if cases.iter().any(|case| case.name == test.name) {
            return Err(at_name(format!(
                "a case and a test are both called `{}`",
                test.name
            )));
        }
        cases.push(test);
    }
    add_generated(settings, &mut cases)?;
    let provided = files.data_below("provided");
    for case in &mut cases {
        add_provided(&provided, &mut case.input);
    }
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

/// A case's own file of the same name goes before a provided one.
fn add_provided(provided: &[DataFile], input: &mut Input) {
    for file in provided {
        if input.files.iter().all(|own| own.path != file.path) {
            input.files.push(file.clone());
        }
    }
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
                input: Input::typed(generator.input(&name)),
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
        .filter(|&index| {
            names(&cases[index])
                .iter()
                .any(|name| pattern.matches(name))
        })
        .collect()
}

/// A test may be named with its class or without, and also as pytest writes it.
fn names(case: &Case) -> Vec<String> {
    let mut names = vec![case.name.clone()];
    if let Entry::Test(id) = &case.input.entry {
        names.extend([id.clone(), id.replace('.', "::"), own_name(id).to_owned()]);
    }
    names
}

/// A test's id without its classes.
pub fn own_name(id: &str) -> &str {
    id.rsplit('.').next().unwrap_or(id)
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
