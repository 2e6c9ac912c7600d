//! An exercise: one program to write, with its points, cases and checks.

use std::collections::BTreeSet;

use toml::Spanned;

use super::case::{Case, Need};
use super::cases;
use super::checks::{self, Check};
use super::compare::{Compare, Expect};
use super::files::Files;
use super::needs::{self, CheckedCase};
use super::settings::{ExerciseSettings, OneOrSeveral, Reference};
use super::suite::{Loaded, Suite, Test};
use crate::model::{BuildOptions, Entry, Name, Points, ScoreBy, SettingsError, index_of};
use crate::referee::RefereeSettings;
use crate::rules::{self, Rule};
use crate::syntax::words;

pub struct Exercise {
    pub name: String,
    /// The stem of the file to hand in. Without one, any single program will do.
    pub file: Option<String>,
    pub points: Points,
    pub reference: Option<Reference>,
    /// The earlier exercises whose files this one builds on, directly or through another, in order.
    pub depends_on: Vec<usize>,
    pub compare: Compare,
    /// Requirements that only a person can check.
    pub unchecked: Vec<String>,
    pub rules: Vec<Rule>,
    pub cases: Vec<Case>,
    pub checks: Vec<Check>,
    pub referee: Option<RefereeSettings>,
    pub build: BuildOptions,
    pub suite: Option<Suite>,
    pub validator: Option<Validator>,
    /// They follow the three paths that a validator is given.
    pub validator_args: Vec<String>,
}

/// A program of the instructor's that decides whether a run is right, with its arguments.
pub enum Validator {
    /// It reads what the student's program printed.
    Judge(Vec<String>),
    /// It talks to the student's program.
    Interactor(Vec<String>),
}

impl Exercise {
    /// Whether its checks say which members they test. Each of those checks is then one error,
    /// whatever it takes to fix.
    pub fn has_owners(&self) -> bool {
        self.checks.iter().any(|check| !check.members.is_empty())
    }

    /// The checks that name a member in their `members`.
    pub fn owners(&self, member: &str) -> Vec<usize> {
        let mut owners = Vec::new();
        for (index, check) in self.checks.iter().enumerate() {
            let mut signatures = check.members.iter();
            if signatures.any(|it| it == member || it.split('(').next() == Some(member)) {
                owners.push(index);
            }
        }
        owners
    }

    /// `is_only` says that the assignment has no other exercise. `tests` are its suite's, once known.
    pub fn new(
        mut settings: ExerciseSettings,
        tests: Option<&[Test]>,
        earlier: &[Self],
        files: &Files,
        is_only: bool,
        by: ScoreBy,
    ) -> Result<Self, SettingsError> {
        validate_name(&settings.name, earlier)?;
        let mut folder = format!("cases/{}", settings.name);
        if is_only && files.paths_below(&folder).is_empty() {
            folder = "cases".to_owned();
        }
        if settings.suite.is_some() && tests.is_none() {
            settings.forget_cases();
        }
        let loaded = settings
            .suite
            .as_ref()
            .map(|it| Loaded::new(it, files, tests));
        let loaded = loaded.transpose()?;
        let of_suite = loaded.as_ref().map(Loaded::cases).unwrap_or_default();
        let mut cases = cases::collect(&settings, files, &folder, of_suite)?;
        let suite = loaded.map(|it| it.finish(&mut cases)).transpose()?;
        let validator = validator(&settings)?;
        validate_referee_or_cases(&settings, &cases, &folder)?;
        validate_reference(&settings, &cases, files)?;
        let mut checks = checks::collect(&settings, &cases, files)?;
        validate_prompts(&settings, &cases, &checks)?;
        checks::validate_points(&settings, &checks, by)?;
        if by == ScoreBy::Tests {
            checks::share_by_weight(&mut checks, &cases, settings.points);
        }
        needs::resolve(&settings, &mut cases, &checks)?;
        // By tests, every check stands alone.
        if by == ScoreBy::Tests {
            for case in &mut cases {
                case.needs.clear();
            }
        }

        validate_functions_of_rules(&settings, files)?;
        let depends_on = dependencies(&settings, earlier)?;
        let name = settings.name.into_inner();
        let mut file = settings.file;
        if file.is_none() && !is_only {
            file = Some(name.clone());
        }
        Ok(Self {
            name,
            file,
            points: settings.points,
            reference: settings.reference.map(Spanned::into_inner),
            depends_on,
            compare: settings.compare,
            unchecked: settings.unchecked,
            rules: rules::collect(&settings.rule, settings.points)?,
            cases,
            checks,
            referee: settings.referee.map(Spanned::into_inner),
            build: BuildOptions {
                flags: settings.flags,
                memory_check: settings.memory_check,
                ..BuildOptions::default()
            },
            suite,
            validator,
            validator_args: settings
                .validator_args
                .map(Spanned::into_inner)
                .unwrap_or_default(),
        })
    }

    /// Whether any case calls into the student's code, and does not run it as a program.
    pub fn is_called(&self) -> bool {
        self.cases
            .iter()
            .any(|case| case.input.entry != Entry::Main)
    }

    /// Whether a case is judged against an answer. A test and an interactor know their own.
    pub fn needs_answer(&self, case: &Case) -> bool {
        has_answer(
            case,
            matches!(self.validator, Some(Validator::Interactor(_))),
        )
    }

    /// Some cases, with those that students may see first, since they are the better evidence.
    pub fn visible_first(&self, cases: &[usize]) -> Vec<usize> {
        let mut sorted = cases.to_vec();
        sorted.sort_by_key(|&case| self.cases[case].hidden);
        sorted
    }

    /// Whether a check of its own judges how programs end.
    pub fn checks_ending(&self) -> bool {
        self.checks
            .iter()
            .any(|check| check.expect == Expect::CleanEnd)
    }

    /// Everything that has to pass for a need to be met.
    pub fn required_by(&self, need: Need) -> Vec<CheckedCase> {
        needs::required_by(need, &self.checks)
    }

    /// The first check that takes a case. Every case has one.
    pub fn check_of(&self, case: usize) -> &Check {
        let check = self.checks.iter().find(|check| check.cases.contains(&case));
        check.expect("a case that no check takes is given a check of its own")
    }
}

fn dependencies(
    settings: &ExerciseSettings,
    earlier: &[Exercise],
) -> Result<Vec<usize>, SettingsError> {
    let Some(written) = &settings.depends_on else {
        return Ok(Vec::new());
    };
    let names = match written.get_ref() {
        OneOrSeveral::One(name) => std::slice::from_ref(name),
        OneOrSeveral::Several(names) => names,
    };
    let mut all = BTreeSet::new();
    for name in names {
        let name = Name::new(written.span(), name.clone());
        let earlier_names = earlier.iter().map(|exercise| exercise.name.as_str());
        let index = index_of(&name, "earlier exercise", earlier_names)?;
        all.insert(index);
        all.extend(&earlier[index].depends_on);
    }
    Ok(Vec::from_iter(all))
}

/// A rule about a function that nobody has would pass everyone.
fn validate_functions_of_rules(
    settings: &ExerciseSettings,
    files: &Files,
) -> Result<(), SettingsError> {
    let solution = files.below("solution");
    for name in settings.rule.iter().flat_map(|rule| &rule.get_ref().within) {
        let mut all_words = solution.iter().flat_map(|file| words(&file.text));
        if !solution.is_empty() && !all_words.any(|word| word == name.get_ref()) {
            let message =
                format!("`within` takes the name of a function, and solution/ has no `{name}`");
            return Err(SettingsError::at(name, message));
        }
    }
    Ok(())
}

/// Only a run of the solution shows where it waits for input, and so what its prompts are.
fn validate_prompts(
    settings: &ExerciseSettings,
    cases: &[Case],
    checks: &[Check],
) -> Result<(), SettingsError> {
    for check in checks.iter().filter(|check| check.compare.ignore_prompts) {
        let has_stored_answer = check
            .cases
            .iter()
            .any(|&case| cases[case].expected.is_some());
        if has_stored_answer || settings.reference.is_some() {
            let message = "`ignore_prompts` learns the prompts by running solution/, so this \
                           exercise can have no `reference`, and no .out or .ans files";
            return Err(SettingsError::at(&settings.name, message));
        }
    }
    Ok(())
}

fn has_answer(case: &Case, has_interactor: bool) -> bool {
    match case.input.entry {
        Entry::Main => !has_interactor,
        Entry::Calls(_) => true,
        Entry::Test(_) => false,
    }
}

fn validator(settings: &ExerciseSettings) -> Result<Option<Validator>, SettingsError> {
    let Some(command) = settings.judge.as_ref().or(settings.interactor.as_ref()) else {
        if let Some(arguments) = &settings.validator_args {
            let message = "`validator_args` are for a `judge` or an `interactor`";
            return Err(SettingsError::at(arguments, message));
        }
        return Ok(None);
    };
    if settings.referee.is_some() || (settings.judge.is_some() && settings.interactor.is_some()) {
        let message = "an exercise has only one of `judge`, `interactor` and `referee`";
        return Err(SettingsError::at(command, message));
    }
    let words = command.get_ref().clone();
    if words.is_empty() {
        return Err(SettingsError::at(command, "the command is empty"));
    }
    if settings.judge.is_some() {
        Ok(Some(Validator::Judge(words)))
    } else {
        Ok(Some(Validator::Interactor(words)))
    }
}

fn validate_name(name: &Name, earlier: &[Exercise]) -> Result<(), SettingsError> {
    if name.get_ref().is_empty() || name.get_ref().contains('/') {
        return Err(SettingsError::at(
            name,
            "an exercise needs a name, with no slash in it",
        ));
    }
    if earlier
        .iter()
        .any(|exercise| &exercise.name == name.get_ref())
    {
        return Err(SettingsError::at(
            name,
            format!("there is an exercise `{name}` already"),
        ));
    }
    Ok(())
}

fn validate_referee_or_cases(
    settings: &ExerciseSettings,
    cases: &[Case],
    folder: &str,
) -> Result<(), SettingsError> {
    let Some(referee) = &settings.referee else {
        if cases.is_empty() {
            let message =
                format!("this exercise has no cases: add {folder}/NAME.in, .args or .call");
            return Err(SettingsError::at(&settings.name, message));
        }
        return Ok(());
    };
    if !cases.is_empty() || !settings.check.is_empty() {
        let message = "an exercise has a referee, or cases and checks, but not both";
        return Err(SettingsError::at(&settings.name, message));
    }
    referee
        .get_ref()
        .validate()
        .map_err(|message| SettingsError::at(referee, message))
}

/// Something has to give the answer to every case.
fn validate_reference(
    settings: &ExerciseSettings,
    cases: &[Case],
    files: &Files,
) -> Result<(), SettingsError> {
    let Some(reference) = &settings.reference else {
        let mut judged = cases
            .iter()
            .filter(|case| has_answer(case, settings.interactor.is_some()));
        // A judge may need no answer.
        let unanswered = judged.find(|case| case.expected.is_none() && settings.judge.is_none());
        if let Some(case) = unanswered
            && files.paths_below("solution").is_empty()
        {
            let advice = "add a solution/, a `reference` or a .out file";
            let message = format!("nothing gives the answer to `{}`: {advice}", case.name);
            return Err(SettingsError::at(&settings.name, message));
        }
        return Ok(());
    };
    if let Some(case) = cases
        .iter()
        .find(|case| matches!(case.input.entry, Entry::Calls(_)))
    {
        let message = format!(
            "only solution/ can answer the calls in `{}.call`",
            case.name
        );
        return Err(SettingsError::at(reference, message));
    }
    match reference.get_ref() {
        Reference::Command(command) => {
            if command.is_empty() {
                return Err(SettingsError::at(reference, "the command is empty"));
            }
        }
        Reference::Filter(filter) => {
            let name = Name::new(reference.span(), filter.clone());
            index_of(
                &name,
                "filter",
                answer_key::filters::ALL.map(|filter| filter.name),
            )?;
        }
    }
    Ok(())
}
