//! `[exercise.needs]`: the cases that are skipped while something else is broken.

use super::case::{Case, Need};
use super::cases;
use super::checks::Check;
use super::settings::ExerciseSettings;
use crate::model::{Name, SettingsError};

/// One case under one check, both by their indexes in the exercise.
#[derive(Clone, Copy, PartialEq)]
pub struct CheckedCase {
    pub check: usize,
    pub case: usize,
}

/// Everything that has to pass for a need to be met.
pub fn required_by(need: Need, checks: &[Check]) -> Vec<CheckedCase> {
    match need {
        Need::Check(check) => {
            let cases = checks[check].cases.iter();
            cases.map(|&case| CheckedCase { check, case }).collect()
        }
        Need::Case(case) => match checks.iter().position(|check| check.cases.contains(&case)) {
            Some(check) => vec![CheckedCase { check, case }],
            None => Vec::new(),
        },
    }
}

/// Fills in each case's needs.
pub fn resolve(
    settings: &ExerciseSettings,
    cases: &mut [Case],
    checks: &[Check],
) -> Result<(), SettingsError> {
    for (pattern, names) in &settings.needs {
        for name in names {
            let needs = named(name, cases, checks)?;
            for case in cases::matching(cases, std::slice::from_ref(pattern))? {
                for &need in &needs {
                    // A broad pattern may take in the very case that is needed.
                    if required_by(need, checks)
                        .iter()
                        .any(|needed| needed.case == case)
                    {
                        continue;
                    }
                    if leads_to(need, case, cases, checks) {
                        let message =
                            format!("`{}` and `{name}` need each other", cases[case].name);
                        return Err(SettingsError::at(name, message));
                    }
                    cases[case].needs.push(need);
                }
            }
        }
    }
    Ok(())
}

/// The check with this name, or else the cases that it fits.
fn named(name: &Name, cases: &[Case], checks: &[Check]) -> Result<Vec<Need>, SettingsError> {
    if let Some(check) = checks
        .iter()
        .position(|check| &check.name == name.get_ref())
    {
        return Ok(vec![Need::Check(check)]);
    }
    let cases = cases::named(cases, name.get_ref());
    if cases.is_empty() {
        return Err(SettingsError::at(
            name,
            format!("no check or case is named `{name}`"),
        ));
    }
    Ok(cases.into_iter().map(Need::Case).collect())
}

/// Whether meeting a need depends, however indirectly, on the goal case.
fn leads_to(start: Need, goal: usize, cases: &[Case], checks: &[Check]) -> bool {
    let mut seen = Vec::new();
    let mut pending = vec![start];
    while let Some(need) = pending.pop() {
        if seen.contains(&need) {
            continue;
        }
        seen.push(need);
        for required in required_by(need, checks) {
            if required.case == goal {
                return true;
            }
            pending.extend(&cases[required.case].needs);
        }
    }
    false
}
