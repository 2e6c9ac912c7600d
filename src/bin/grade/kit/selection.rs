//! Which of an assignment's cases a kit can hold, and what it has to leave out.

use super::pattern::portable;
use super::runners::Runner;
use crate::assignment::{Assignment, Check, CheckedCase, Exercise, Expect, Validator};
use crate::language::memory_check::is_sanitizer_flag;
use crate::model::Entry;

/// Something that the grader judges, and that the kit does not.
#[derive(Debug, PartialEq)]
pub enum Omission {
    HiddenCases(usize),
    SuiteTests(usize),
    Game,
    Judge,
    Interactor,
    /// The runners do not know this check's `expect`, or cannot be given its `only`.
    Check(String),
    /// Only how the program ends could be checked.
    EndingAlone,
    MemoryCheck,
    Rules,
    Unchecked,
    Readme,
    Language(String),
}

pub struct LeftOut {
    /// Absent for what concerns the whole assignment.
    pub exercise: Option<String>,
    pub what: Omission,
}

pub struct Selection {
    /// For each exercise, in the order in which the grader runs them.
    pub trials: Vec<Vec<CheckedCase>>,
    pub left_out: Vec<LeftOut>,
}

impl Selection {
    pub fn new(assignment: &Assignment) -> Self {
        let mut trials = Vec::new();
        let mut left_out = Vec::new();
        for exercise in &assignment.exercises {
            let mut own_trials = trials_of(exercise);
            let mut omissions = omissions(exercise);
            if lacks_every_answer(exercise, &own_trials) {
                own_trials.clear();
                omissions.push(Omission::EndingAlone);
            }
            trials.push(own_trials);
            for what in omissions {
                let exercise = Some(exercise.name.clone());
                left_out.push(LeftOut { exercise, what });
            }
        }
        let mut general = Vec::new();
        for toolchain in assignment.toolchains.values() {
            if Runner::of(toolchain).is_none() {
                general.push(Omission::Language(toolchain.name.clone()));
            }
        }
        if assignment.readme.is_some() {
            general.push(Omission::Readme);
        }
        for what in general {
            let exercise = None;
            left_out.push(LeftOut { exercise, what });
        }
        Self { trials, left_out }
    }
}

fn is_known(check: &Check) -> bool {
    let reads_numbers = matches!(check.expect, Expect::Numbers | Expect::NumbersSoFar);
    let mut patterns = check.compare.only.iter();
    !reads_numbers && patterns.all(|pattern| portable(pattern.as_str()).is_some())
}

/// Whether the checks of its answers are all missing from these trials, so that an empty program
/// would pass them.
fn lacks_every_answer(exercise: &Exercise, trials: &[CheckedCase]) -> bool {
    let reads_output = |check: &Check| check.expect != Expect::CleanEnd;
    let mut kept = trials.iter().map(|trial| &exercise.checks[trial.check]);
    !trials.is_empty() && exercise.checks.iter().any(reads_output) && !kept.any(reads_output)
}

fn trials_of(exercise: &Exercise) -> Vec<CheckedCase> {
    let mut trials = Vec::new();
    // A judge or an interactor is the instructor's own program, and often holds a solution.
    if exercise.validator.is_some() {
        return trials;
    }
    for (check, settings) in exercise.checks.iter().enumerate() {
        if !is_known(settings) {
            continue;
        }
        for &case in &settings.cases {
            let is_test = matches!(exercise.cases[case].input.entry, Entry::Test(_));
            if !exercise.cases[case].hidden && !is_test {
                trials.push(CheckedCase { check, case });
            }
        }
    }
    trials
}

fn omissions(exercise: &Exercise) -> Vec<Omission> {
    match &exercise.validator {
        Some(Validator::Judge(_)) => return vec![Omission::Judge],
        Some(Validator::Interactor(_)) => return vec![Omission::Interactor],
        None if exercise.referee.is_some() => return vec![Omission::Game],
        None => {}
    }
    let mut omissions = Vec::new();
    let mut hidden = 0;
    let mut tests = 0;
    for case in &exercise.cases {
        if case.hidden {
            hidden += 1;
        } else if matches!(case.input.entry, Entry::Test(_)) {
            tests += 1;
        }
    }
    if hidden > 0 {
        omissions.push(Omission::HiddenCases(hidden));
    }
    if tests > 0 {
        omissions.push(Omission::SuiteTests(tests));
    }
    for check in &exercise.checks {
        // Even the name of a check may give a hidden case away.
        let is_visible = check.cases.iter().any(|&case| !exercise.cases[case].hidden);
        if is_visible && !is_known(check) {
            omissions.push(Omission::Check(check.name.clone()));
        }
    }
    let build = &exercise.build;
    if build.memory_check || build.flags.iter().any(|flag| is_sanitizer_flag(flag)) {
        omissions.push(Omission::MemoryCheck);
    }
    if !exercise.rules.is_empty() {
        omissions.push(Omission::Rules);
    }
    if !exercise.unchecked.is_empty() {
        omissions.push(Omission::Unchecked);
    }
    omissions
}
