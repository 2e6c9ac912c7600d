//! What is asked of an exercise's code itself: its rules, the compiler's warnings, and what only a
//! person can check.

use crate::assignment::{Assignment, Exercise};
use crate::intake::{Plan, Source, Unit};
use crate::model::{CompilerWarning, Entry, Location, WarningKind};
use crate::results::{Concern, Requirement, WarnedLine};
use crate::rules::{Entries, Role, RuleFile, verdicts};

/// For the graded copy of an exercise, which has to be there. `warnings` are those of its build.
pub fn requirements(
    assignment: &Assignment,
    plan: &Plan,
    index: usize,
    warnings: &[CompilerWarning],
) -> Vec<Requirement> {
    let exercise = &assignment.exercises[index];
    let unit = &plan.copies[index][0];
    let files = files(unit, &dependencies(assignment, plan, index));
    let mut concerns = Vec::new();
    for text in &exercise.unchecked {
        concerns.push(Concern::Unchecked(text.clone()));
    }
    if !exercise.rules.is_empty() {
        concerns.extend(rules_not_kept(assignment, exercise, unit, &files));
    }
    for kind in [WarningKind::Uninitialised, WarningKind::MissingReturn] {
        let lines = warned_lines(warnings, kind, &files);
        if !lines.is_empty() {
            concerns.push(Concern::Warnings { kind, lines });
        }
    }
    concerns.into_iter().map(Requirement::new).collect()
}

fn rules_not_kept(
    assignment: &Assignment,
    exercise: &Exercise,
    unit: &Unit,
    files: &[RuleFile],
) -> Vec<Concern> {
    let toolchain = &assignment.toolchains[unit.language()];
    let callers = callers(assignment, exercise);
    let entries = Entries {
        start: runs_main(exercise).then_some(&unit.start().name),
        callers: callers.iter().map(String::as_str).collect(),
    };
    let verdicts = verdicts(toolchain, files, &entries, &exercise.rules);
    let mut concerns = Vec::new();
    for (rule, verdict) in exercise.rules.iter().zip(verdicts) {
        if let Some(verdict) = verdict {
            let rule = rule.clone();
            concerns.push(Concern::Rule { rule, verdict });
        }
    }
    concerns
}

/// The warnings of one kind that are about the student's own files of this exercise.
fn warned_lines(
    warnings: &[CompilerWarning],
    kind: WarningKind,
    files: &[RuleFile],
) -> Vec<WarnedLine> {
    let mut lines = Vec::new();
    for warning in warnings.iter().filter(|warning| warning.kind == kind) {
        let Some(file) = files.iter().find(|file| file.name == warning.file) else {
            continue;
        };
        if matches!(file.role, Role::Own | Role::Spare) {
            lines.push(WarnedLine {
                location: Location::quote(file.path, file.text, warning.line),
                message: warning.message.clone(),
            });
        }
    }
    lines
}

/// The files of the exercises that one builds on. Their own rules judge them.
fn dependencies<'a>(assignment: &Assignment, plan: &'a Plan, index: usize) -> Vec<&'a Source> {
    let mut sources = Vec::new();
    for &earlier in &assignment.exercises[index].depends_on {
        for copy in &plan.copies[earlier] {
            sources.extend(&copy.sources);
        }
    }
    sources
}

fn files<'a>(unit: &'a Unit, dependencies: &[&Source]) -> Vec<RuleFile<'a>> {
    let mut files = Vec::new();
    for (index, source) in unit.sources.iter().chain(&unit.spare).enumerate() {
        let is_dependency = dependencies.iter().any(|other| other.path == source.path);
        let role = if source.is_provided {
            Role::Provided
        } else if is_dependency && index > 0 {
            Role::Dependency
        } else if index < unit.sources.len() {
            Role::Own
        } else {
            Role::Spare
        };
        files.push(RuleFile {
            path: &source.path,
            name: &source.name,
            text: &source.text,
            role,
        });
    }
    files
}

/// An exercise with a referee has no cases, and is run as a program too.
fn runs_main(exercise: &Exercise) -> bool {
    let mut cases = exercise.cases.iter();
    !exercise.is_called() || cases.any(|case| case.input.entry == Entry::Main)
}

/// The instructor's code that calls the student's.
fn callers(assignment: &Assignment, exercise: &Exercise) -> Vec<String> {
    let mut callers = Vec::new();
    for case in &exercise.cases {
        if let Entry::Calls(calls) = &case.input.entry {
            callers.push(calls.clone());
        }
    }
    if let Some(suite) = &exercise.suite {
        callers.extend(suite.source_texts());
    }
    let mut views = exercise.checks.iter().flat_map(|check| &check.views);
    if views.any(|view| !view.driver.is_empty()) {
        for driver in assignment.files.below("drivers") {
            callers.push(driver.text);
        }
    }
    callers
}
