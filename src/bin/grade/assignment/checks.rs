//! An exercise's checks. A check groups the cases that test one thing, so that getting that
//! thing wrong costs one error, however many of its cases fail.

use super::case::Case;
use super::cases;
use super::compare::{Compare, Expect};
use super::files::Files;
use super::settings::{CheckSettings, ExerciseSettings};
use crate::language;
use crate::model::{Entry, Name, Points, ScoreBy, SettingsError, index_of};

#[derive(Default)]
pub struct Check {
    pub name: String,
    /// The error in the instructor's own sentence.
    pub says: Option<String>,
    pub hint: Option<String>,
    /// What it is worth when the rubric goes by tests. Without this, it gets an equal share.
    pub points: Option<Points>,
    /// Indexes of the exercise's cases.
    pub cases: Vec<usize>,
    /// Ways to run a case. The next is tried when this one fails and what it needs is broken too.
    pub views: Vec<View>,
    pub expect: Expect,
    pub compare: Compare,
    /// The members of the student's class that it tests, for which there are stand-ins.
    pub members: Vec<String>,
    /// Checks whose errors excuse it, unless stand-ins can rule them out.
    pub uses: Vec<usize>,
    /// It is the point of the exercise: when no such check works, there is no solution.
    pub core: bool,
    /// An empty program could pass it.
    pub trivial: bool,
    /// It was made for a case that no check in the settings takes.
    pub implicit: bool,
}

/// A way to run a case: as the student's own program, which is the default, or through a driver. That
/// is a Java class of the instructor's, which reads the case and calls the student's class.
#[derive(Clone, Default)]
pub struct View {
    /// A class in `drivers/`, and its arguments.
    pub driver: Vec<String>,
    /// A driver that prints a program with which a student can repeat the calls.
    pub repeat: Vec<String>,
    /// The check that has to pass for what this view shows to be believed.
    pub needs: Option<usize>,
}

/// The checks in the settings, and then one for each case that none of those takes.
pub fn collect(
    settings: &ExerciseSettings,
    cases: &[Case],
    files: &Files,
) -> Result<Vec<Check>, SettingsError> {
    let mut checks: Vec<Check> = Vec::new();
    for written in &settings.check {
        let name = &written.name;
        if checks.iter().any(|check| &check.name == name.get_ref()) {
            return Err(SettingsError::at(
                name,
                format!("there is a check `{name}` already"),
            ));
        }
        checks.push(resolve(written, settings, cases, files)?);
    }
    for (index, case) in cases.iter().enumerate() {
        if checks.iter().any(|check| check.cases.contains(&index)) {
            continue;
        }
        // Only a check can say which of the views runs a case.
        if !settings.view.is_empty() {
            let name = &case.name;
            let message = format!("no check takes the case `{name}`: add it to a check's `cases`");
            return Err(SettingsError::at(&settings.name, message));
        }
        checks.push(Check {
            name: case.name.clone(),
            cases: vec![index],
            views: vec![View::default()],
            compare: settings.compare.clone(),
            trivial: case.trivial,
            implicit: true,
            ..Check::default()
        });
    }
    if !checks.iter().any(|check| check.core) {
        for check in &mut checks {
            check.core = !check.trivial && check.expect != Expect::CleanEnd;
        }
    }
    Ok(checks)
}

fn resolve(
    written: &CheckSettings,
    settings: &ExerciseSettings,
    cases: &[Case],
    files: &Files,
) -> Result<Check, SettingsError> {
    let mut uses = Vec::new();
    for name in &written.uses {
        uses.push(index_of_check(name, settings)?);
    }
    Ok(Check {
        name: written.name.to_string(),
        says: written.says.clone(),
        hint: written.hint.clone(),
        points: written.points.as_ref().map(|points| *points.get_ref()),
        cases: own_cases(written, cases)?,
        views: views(written, settings, files)?,
        expect: written.expect,
        compare: written
            .compare
            .as_ref()
            .unwrap_or(&settings.compare)
            .clone(),
        members: members(written, settings, files)?,
        uses,
        core: written.core,
        trivial: written.trivial,
        implicit: false,
    })
}

fn index_of_check(name: &Name, settings: &ExerciseSettings) -> Result<usize, SettingsError> {
    let names = settings
        .check
        .iter()
        .map(|check| check.name.get_ref().as_str());
    index_of(name, "check", names)
}

fn own_cases(written: &CheckSettings, cases: &[Case]) -> Result<Vec<usize>, SettingsError> {
    let name = &written.name;
    let own = match &written.cases {
        Some(patterns) => cases::matching(cases, patterns)?,
        None => {
            let mut own = cases::named(cases, name.get_ref());
            own.extend(cases::named(cases, &format!("{name}-*")));
            own
        }
    };
    if own.is_empty() {
        let advice = format!("add {name}.in or {name}-1.in, or list some in `cases`");
        return Err(SettingsError::at(
            name,
            format!("this check has no cases: {advice}"),
        ));
    }
    Ok(own)
}

fn views(
    written: &CheckSettings,
    settings: &ExerciseSettings,
    files: &Files,
) -> Result<Vec<View>, SettingsError> {
    if written.views.is_empty() {
        return Ok(vec![View::default()]);
    }
    let mut views = Vec::new();
    for name in &written.views {
        index_of(name, "view", settings.view.keys().map(String::as_str))?;
        let view = &settings.view[name.get_ref()];
        for command in view.repeat.iter().chain([&view.driver]) {
            let class = command.get_ref().first().map_or("", String::as_str);
            let path = format!("drivers/{class}.java");
            if !files.has(&path) {
                return Err(SettingsError::at(command, format!("there is no {path}")));
            }
        }
        let needs = match &view.needs {
            Some(name) => Some(index_of_check(name, settings)?),
            None => None,
        };
        views.push(View {
            driver: view.driver.get_ref().clone(),
            repeat: view
                .repeat
                .clone()
                .map(toml::Spanned::into_inner)
                .unwrap_or_default(),
            needs,
        });
    }
    Ok(views)
}

/// The members that a check names. Each has to have a stand-in.
fn members(
    written: &CheckSettings,
    settings: &ExerciseSettings,
    files: &Files,
) -> Result<Vec<String>, SettingsError> {
    if written.members.is_empty() {
        return Ok(Vec::new());
    }
    let class = settings.file.as_deref().unwrap_or_default();
    let path = language::drivers::stand_ins_path(class);
    let available = language::member_signatures(&files.text(&path).unwrap_or_default(), class);
    let mut members = Vec::new();
    for member in &written.members {
        let signatures = available.iter().map(String::as_str);
        let index = index_of(member, &format!("member of {path}"), signatures)?;
        members.push(available[index].clone());
    }
    Ok(members)
}

/// Where tests have weights, the checks with no points of their own share the rest by those.
pub fn share_by_weight(checks: &mut [Check], cases: &[Case], all_points: Points) {
    if !cases
        .iter()
        .any(|case| case.weight.is_some_and(|it| it > 0.0))
    {
        return;
    }
    // On Gradescope, a test with no weight earns nothing.
    let weight_of = |&case: &usize| match cases[case].input.entry {
        Entry::Test(_) => cases[case].weight.unwrap_or_default().max(0.0),
        _ => 1.0,
    };
    let to_share = all_points.minus(checks.iter().filter_map(|check| check.points).sum());
    let mut sharing = Vec::from_iter(checks);
    sharing.retain(|check| check.points.is_none());
    let total: f64 = sharing.iter().flat_map(|it| &it.cases).map(weight_of).sum();
    if total == 0.0 {
        return;
    }
    // Each running sum is rounded, and not each share, so that the shares add up exactly.
    let (mut weight_so_far, mut given) = (0.0, Points::ZERO);
    for check in sharing {
        weight_so_far += check.cases.iter().map(weight_of).sum::<f64>();
        let due = to_share.part(weight_so_far / total);
        check.points = Some(due.minus(given));
        given = due;
    }
}

/// The points of checks count only by tests, and have to make up the exercise's.
pub fn validate_points(
    settings: &ExerciseSettings,
    checks: &[Check],
    by: ScoreBy,
) -> Result<(), SettingsError> {
    let Some(first) = settings
        .check
        .iter()
        .find_map(|check| check.points.as_ref())
    else {
        return Ok(());
    };
    if by != ScoreBy::Tests {
        let message = "a check has `points` only with `by = \"tests\"` under [rubric]";
        return Err(SettingsError::at(first, message));
    }
    let given: Points = checks.iter().filter_map(|check| check.points).sum();
    let total = settings.points;
    let sharing = checks.iter().find(|check| check.points.is_none());
    let message = match sharing {
        None if given != total => {
            format!("the checks' points add up to {given}, but the exercise has {total}")
        }
        Some(check) if given >= total => format!(
            "the checks' points add up to {given} of the exercise's {total}, \
             which leaves none for `{}`",
            check.name
        ),
        _ => return Ok(()),
    };
    Err(SettingsError::at(first, message))
}
