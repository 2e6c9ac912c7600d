//! An exercise's inputs: its `.in` files, and those that it generates.

use wildmatch::WildMatch;

use super::files::Files;
use super::generate::Template;
use super::settings::{ExerciseSettings, Fault, Name, fault};

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub input: String,
    /// From a `.out` or `.ans` file.
    pub expected: Option<String>,
    /// What a generated case was made from.
    pub templates: Vec<Template>,
    /// Its failure is excused when one of these fails.
    pub needs: Vec<Need>,
    pub hidden: bool,
    /// Passing it shows no work.
    pub trivial: bool,
    /// Students were given its answer.
    pub example: bool,
}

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
) -> Result<Vec<Case>, Fault> {
    let mut cases = Vec::new();
    for file in files.below(folder) {
        let (name, extension) = file.path.rsplit_once('.').unwrap_or((&file.path, ""));
        let sibling = |extension: &str| files.text(&format!("{folder}/{name}.{extension}"));
        let stray = |problem: &str| {
            Err(fault(
                &settings.name,
                format!("{folder}/{} {problem}", file.path),
            ))
        };
        match extension {
            "in" => {
                let input = file.text.lines().flat_map(|line| [line, "\n"]).collect();
                let expected = sibling("out").or_else(|| sibling("ans"));
                cases.push(Case {
                    name: name.to_owned(),
                    input,
                    expected,
                    ..Case::default()
                });
            }
            "out" | "ans" if sibling("in").is_none() => return stray("has no .in file beside it"),
            _ if name.ends_with(".in")
                || name.ends_with(".out")
                || extension.eq_ignore_ascii_case("in") =>
            {
                return stray("is not read: a case's files end in .in and .out");
            }
            _ => {}
        }
    }
    for (name, generator) in &settings.generate {
        generator
            .validate()
            .map_err(|message| fault(name, message))?;
        for number in 1..=generator.inputs {
            let unique = if generator.inputs == 1 {
                name.to_string()
            } else {
                format!("{name}-{number}")
            };
            if cases.iter().any(|case| case.name == unique) {
                return Err(fault(name, format!("there is a case `{unique}` already")));
            }
            let (input, templates) = (generator.input(&unique), generator.lines.clone());
            cases.push(Case {
                name: unique,
                input,
                templates,
                ..Case::default()
            });
        }
    }
    matching(&cases, &settings.hidden)?
        .into_iter()
        .for_each(|index| cases[index].hidden = true);
    matching(&cases, &settings.trivial)?
        .into_iter()
        .for_each(|index| cases[index].trivial = true);
    matching(&cases, &settings.examples)?
        .into_iter()
        .for_each(|index| cases[index].example = true);
    Ok(cases)
}

pub fn named(cases: &[Case], pattern: &str) -> Vec<usize> {
    let pattern = WildMatch::new(pattern);
    (0..cases.len())
        .filter(|&index| pattern.matches(&cases[index].name))
        .collect()
}

/// The cases that the patterns name, in the patterns' order. One that names nothing is a slip.
pub fn matching(cases: &[Case], patterns: &[Name]) -> Result<Vec<usize>, Fault> {
    let mut found = Vec::new();
    for pattern in patterns {
        let mut matches = named(cases, pattern.get_ref());
        if matches.is_empty() {
            return Err(fault(pattern, format!("no case is named `{pattern}`")));
        }
        matches.retain(|index| !found.contains(index));
        found.extend(matches);
    }
    Ok(found)
}
