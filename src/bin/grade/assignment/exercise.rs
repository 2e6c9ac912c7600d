//! An exercise whose names have all been resolved.

use super::cases::{self, Case, Need};
use super::dialogue::Dialogue;
use super::files::Files;
use super::settings::{
    CheckSettings, Compare, ExerciseSettings, Expect, Fault, Name, Reference, fault, position,
};
use crate::language;
use crate::model::Points;

pub struct Exercise {
    pub name: String,
    /// The stem of the file to hand in. Without one, any single program will do.
    pub file: Option<String>,
    pub points: Points,
    pub reference: Option<Reference>,
    /// An earlier exercise whose file this one builds on.
    pub depends_on: Option<usize>,
    pub compare: Compare,
    pub unchecked: Vec<String>,
    pub cases: Vec<Case>,
    pub checks: Vec<Check>,
    pub referee: Option<Dialogue>,
}

/// One thing that a student can get wrong. It costs one error at most.
#[derive(Default)]
pub struct Check {
    pub name: String,
    pub says: Option<String>,
    pub hint: Option<String>,
    pub cases: Vec<usize>,
    /// Ways to run a case. The next is tried when this one fails and what it needs is broken too.
    pub views: Vec<View>,
    pub expect: Expect,
    pub compare: Compare,
    /// The members of the student's class that it tests, for which there are stand-ins.
    pub members: Vec<String>,
    /// Checks whose errors excuse it, unless stand-ins can rule them out.
    pub uses: Vec<usize>,
    /// It is the point of the exercise: with none of these working there is no solution.
    pub core: bool,
    pub trivial: bool,
    /// Made for a case that no check in the settings takes.
    pub implicit: bool,
}

/// The default is the student's own program.
#[derive(Clone, Default)]
pub struct View {
    /// A class in `drivers/`, and its arguments.
    pub driver: Vec<String>,
    pub repeat: Vec<String>,
    pub needs: Option<usize>,
}

impl Exercise {
    pub fn new(
        settings: ExerciseSettings,
        earlier: &[Self],
        files: &Files,
        alone: bool,
    ) -> Result<Self, Fault> {
        let name = &settings.name;
        let own_folder = format!("cases/{name}");
        let folder = if alone && files.below(&own_folder).is_empty() {
            "cases"
        } else {
            &own_folder
        };
        let mut cases = cases::collect(&settings, files, folder)?;
        let problem = if name.get_ref().is_empty() || name.get_ref().contains('/') {
            Some("an exercise's name is not empty, and has no slash".to_owned())
        } else if earlier
            .iter()
            .any(|exercise| &exercise.name == name.get_ref())
        {
            Some(format!("there is an exercise `{name}` already"))
        } else if settings.referee.is_some() && !(cases.is_empty() && settings.check.is_empty()) {
            Some("an exercise has a referee, or cases and checks, but not both".to_owned())
        } else {
            (settings.referee.is_none() && cases.is_empty())
                .then(|| format!("it has no cases: add {folder}/NAME.in"))
        };
        if let Some(problem) = problem {
            return Err(fault(name, problem));
        }
        if let Some(referee) = &settings.referee {
            referee
                .get_ref()
                .validate()
                .map_err(|message| fault(referee, message))?;
        }
        check_reference(&settings, &cases, files)?;
        let checks = checks(&settings, &cases, files)?;
        resolve_needs(&settings, &mut cases, &checks)?;
        let names = earlier.iter().map(|exercise| exercise.name.as_str());
        Ok(Self {
            depends_on: settings
                .depends_on
                .map(|name| position(&name, "earlier exercise", names))
                .transpose()?,
            file: settings.file.or_else(|| (!alone).then(|| name.to_string())),
            name: settings.name.into_inner(),
            points: settings.points,
            reference: settings.reference.map(|reference| reference.into_inner()),
            compare: settings.compare,
            unchecked: settings.unchecked,
            referee: settings.referee.map(|referee| referee.into_inner()),
            cases,
            checks,
        })
    }

    /// Whether a check of its own judges how programs end.
    pub fn checks_ending(&self) -> bool {
        self.checks
            .iter()
            .any(|check| check.expect == Expect::CleanEnd)
    }

    /// The checks and cases, as indexes, that have to pass for a need to be met.
    pub fn trials(&self, need: Need) -> Vec<(usize, usize)> {
        trials(&self.checks, need)
    }
}

fn trials(checks: &[Check], need: Need) -> Vec<(usize, usize)> {
    match need {
        Need::Check(check) => checks[check]
            .cases
            .iter()
            .map(|&case| (check, case))
            .collect(),
        Need::Case(case) => Vec::from_iter(
            checks
                .iter()
                .position(|it| it.cases.contains(&case))
                .map(|it| (it, case)),
        ),
    }
}

fn check_reference(
    settings: &ExerciseSettings,
    cases: &[Case],
    files: &Files,
) -> Result<(), Fault> {
    let Some(reference) = &settings.reference else {
        return match cases.iter().find(|case| case.expected.is_none()) {
            Some(case) if files.below("solution").is_empty() => Err(fault(
                &settings.name,
                format!(
                    "nothing gives the answer to `{}`: add a solution/, a `reference` or a .out file",
                    case.name
                ),
            )),
            _ => Ok(()),
        };
    };
    match reference.get_ref() {
        Reference::Command(command) if command.is_empty() => {
            Err(fault(reference, "the command is empty"))
        }
        Reference::Command(_) => Ok(()),
        Reference::Filter(filter) => {
            let names = answer_key::filters::ALL.map(|program| program.name);
            position(
                &Name::new(reference.span(), filter.clone()),
                "filter",
                names,
            )
            .map(drop)
        }
    }
}

fn checks(settings: &ExerciseSettings, cases: &[Case], files: &Files) -> Result<Vec<Check>, Fault> {
    let mut checks: Vec<Check> = Vec::new();
    for written in &settings.check {
        if checks
            .iter()
            .any(|check| &check.name == written.name.get_ref())
        {
            return Err(fault(
                &written.name,
                format!("there is a check `{}` already", written.name),
            ));
        }
        checks.push(check(written, settings, cases, files)?);
    }
    for (index, case) in cases.iter().enumerate() {
        if checks.iter().any(|check| check.cases.contains(&index)) {
            continue;
        }
        if !settings.view.is_empty() {
            let message = format!(
                "no check takes the case `{}`: name it so that a check's `cases` match",
                case.name
            );
            return Err(fault(&settings.name, message));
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
        checks
            .iter_mut()
            .for_each(|check| check.core = !check.trivial && check.expect != Expect::CleanEnd);
    }
    Ok(checks)
}

fn check(
    written: &CheckSettings,
    settings: &ExerciseSettings,
    cases: &[Case],
    files: &Files,
) -> Result<Check, Fault> {
    let name = &written.name;
    let check_at = |name: &Name| {
        position(
            name,
            "check",
            settings.check.iter().map(|it| it.name.get_ref().as_str()),
        )
    };
    let own = match &written.cases {
        Some(patterns) => cases::matching(cases, patterns)?,
        None => [
            cases::named(cases, name.get_ref()),
            cases::named(cases, &format!("{name}-*")),
        ]
        .concat(),
    };
    if own.is_empty() {
        return Err(fault(
            name,
            format!("it has no cases: add {name}.in or {name}-1.in, or list some in `cases`"),
        ));
    }
    let mut views = Vec::new();
    for view in &written.views {
        position(view, "view", settings.view.keys().map(String::as_str))?;
        let view = &settings.view[view.get_ref()];
        for command in view.repeat.iter().chain([&view.driver]) {
            let path = format!(
                "drivers/{}.java",
                command.get_ref().first().map_or("", String::as_str)
            );
            files
                .0
                .get(&path)
                .ok_or_else(|| fault(command, format!("there is no {path}")))?;
        }
        views.push(View {
            driver: view.driver.get_ref().clone(),
            repeat: view
                .repeat
                .clone()
                .map(|repeat| repeat.into_inner())
                .unwrap_or_default(),
            needs: view.needs.as_ref().map(check_at).transpose()?,
        });
    }
    let class = settings.file.as_deref().unwrap_or_default();
    let stand_ins = files
        .text(&format!("stand-ins/{class}.java"))
        .unwrap_or_default();
    let available = language::member_signatures(&stand_ins, class);
    for member in &written.members {
        let signatures = available.iter().map(String::as_str);
        position(
            member,
            &format!("member in stand-ins/{class}.java"),
            signatures,
        )?;
    }
    Ok(Check {
        name: name.to_string(),
        says: written.says.clone(),
        hint: written.hint.clone(),
        cases: own,
        views: if views.is_empty() {
            vec![View::default()]
        } else {
            views
        },
        expect: written.expect,
        compare: written
            .compare
            .as_ref()
            .unwrap_or(&settings.compare)
            .clone(),
        members: written.members.iter().map(Name::to_string).collect(),
        uses: written
            .uses
            .iter()
            .map(check_at)
            .collect::<Result<_, _>>()?,
        core: written.core,
        trivial: written.trivial,
        implicit: false,
    })
}

fn resolve_needs(
    settings: &ExerciseSettings,
    cases: &mut [Case],
    checks: &[Check],
) -> Result<(), Fault> {
    for (pattern, name) in settings
        .needs
        .iter()
        .flat_map(|(pattern, names)| names.iter().map(move |it| (pattern, it)))
    {
        let needs = match checks
            .iter()
            .position(|check| &check.name == name.get_ref())
        {
            Some(check) => vec![Need::Check(check)],
            None => cases::named(cases, name.get_ref())
                .into_iter()
                .map(Need::Case)
                .collect(),
        };
        if needs.is_empty() {
            return Err(fault(name, format!("no check or case is named `{name}`")));
        }
        for case in cases::matching(cases, std::slice::from_ref(pattern))? {
            // A broad pattern may take in the very thing that is needed.
            for &need in needs.iter().filter(|&&need| {
                trials(checks, need)
                    .iter()
                    .all(|&(_, needed)| needed != case)
            }) {
                if leads_to(need, case, cases, checks, &mut Vec::new()) {
                    return Err(fault(
                        name,
                        format!("`{}` and `{name}` need each other", cases[case].name),
                    ));
                }
                cases[case].needs.push(need);
            }
        }
    }
    Ok(())
}

fn leads_to(
    need: Need,
    goal: usize,
    cases: &[Case],
    checks: &[Check],
    seen: &mut Vec<Need>,
) -> bool {
    if seen.contains(&need) {
        return false;
    }
    seen.push(need);
    let mut needed = trials(checks, need).into_iter().map(|(_, case)| case);
    needed.any(|case| {
        case == goal
            || cases[case]
                .needs
                .iter()
                .any(|&next| leads_to(next, goal, cases, checks, seen))
    })
}
