//! An exercise that builds on another is not charged again for that one's mistakes.
//!
//! When the other exercise's file is at fault, the program is tried with the solution's version
//! of that file, and keeps the better result.

use std::sync::Arc;

use anyhow::Result;

use super::program::{ProgramJudge, badness};
use crate::execute::Build;
use crate::intake::{Source, Unit};
use crate::judge::examine::mend;
use crate::results::{Attempt, Doubt, Evidence, ExerciseNote, Findings, Mistake, Problem};
use crate::text::short_digest;

/// An exercise that another builds on.
pub struct Dependency<'a> {
    pub index: usize,
    pub findings: &'a Findings,
    /// The copy that was graded there.
    pub graded: Option<&'a Unit>,
    pub solution: &'a Unit,
}

impl Dependency<'_> {
    fn file(&self) -> String {
        self.solution.sources[0].name.clone()
    }
}

pub fn examine(
    judge: &mut ProgramJudge,
    index: usize,
    unit: &Unit,
    prebuilt: Option<&Arc<Build>>,
    dependencies: &[Dependency],
) -> Result<Findings> {
    let mut charged = Vec::from_iter(dependencies);
    charged.retain(|dependency| uses_charged_copy(unit, dependency));
    if !charged.is_empty() {
        return with_charged_files_replaced(judge, index, unit, prebuilt, &charged);
    }
    let as_written = judge.examine(index, unit, prebuilt)?;
    if as_written.is_clean() || dependencies.is_empty() {
        return Ok(as_written);
    }
    // The earliest file that makes a difference is the one at fault, as the later ones build on it.
    let mut suspect = None;
    for dependency in dependencies {
        let with_solution = unit.with_dependencies(&[dependency.solution]);
        if judge.cases_passed(index, &with_solution)? != as_written.cases_passed {
            suspect = Some(dependency);
            break;
        }
    }
    // It has its own fixes, so a second search would only find them again.
    if suspect.is_none() && as_written.is_fixed() {
        return Ok(as_written);
    }
    let suspect = suspect.unwrap_or(&dependencies[dependencies.len() - 1]);
    let mut on_solution =
        judge.examine(index, &unit.with_dependencies(&[suspect.solution]), None)?;
    prefer_own_runs(&mut on_solution, &as_written);
    let exercise = &judge.answer_key.assignment.exercises[index].name;
    Ok(charge_own_copy(
        as_written,
        on_solution,
        exercise,
        suspect.file(),
    ))
}

fn with_charged_files_replaced(
    judge: &mut ProgramJudge,
    index: usize,
    unit: &Unit,
    prebuilt: Option<&Arc<Build>>,
    charged: &[&Dependency],
) -> Result<Findings> {
    // The solution's versions go first, since on broken ones the program might only hang.
    let solutions = Vec::from_iter(charged.iter().map(|dependency| dependency.solution));
    let mut best = judge.examine(index, &unit.with_dependencies(&solutions), None)?;
    for dependency in charged {
        let file = dependency.file();
        best.notes.push(ExerciseNote::BuiltWithSolution { file });
    }
    let fits_solution = best.ran();
    if !fits_solution {
        for dependency in charged {
            best = try_with_stand_ins(judge, index, unit, dependency, best)?;
        }
    }
    if best.is_clean() {
        return Ok(best);
    }
    let is_own_fault = match &best.attempt {
        Attempt::DoesNotCompile(message) => !solutions
            .iter()
            .any(|solution| message.contains(&solution.main)),
        attempt => *attempt == Attempt::CompilerPastLimit,
    };
    let as_written = judge.examine(index, unit, prebuilt)?;
    if badness(&as_written) < badness(&best) {
        best = as_written;
    } else {
        prefer_own_runs(&mut best, &as_written);
    }
    if !fits_solution && !is_own_fault && !best.is_clean() {
        let file = charged[0].file();
        best.doubts.push(Doubt::DoesNotFitSolution { file });
    }
    Ok(best)
}

/// Students are shown little of a run that had the solution in it. Where their own files fail in
/// the very same way, that run takes its place, and can be shown whole.
fn prefer_own_runs(found: &mut Findings, as_written: &Findings) {
    if !found.ran() && found.attempt == as_written.attempt {
        found.with_solution = false;
    }
    for mistake in &mut found.mistakes {
        let is_same_failure = |own: &&Mistake| {
            own.check == mistake.check
                && own.problem == mistake.problem
                && own.evidence.input == mistake.evidence.input
                && own.evidence.actual == mistake.evidence.actual
        };
        if let Some(own) = as_written.mistakes.iter().find(is_same_failure) {
            mistake.evidence = own.evidence.clone();
        }
    }
}

/// Whether the other exercise lost points, and this program has that very copy of it, or none.
fn uses_charged_copy(unit: &Unit, dependency: &Dependency) -> bool {
    let solution = dependency.solution;
    if dependency.findings.is_clean() {
        return false;
    }
    // In C, the file's header has the same stem.
    let is_header = solution.sources[0].is_header;
    let is_the_file =
        |source: &&Source| source.defines(&solution.main) && source.is_header == is_header;
    let Some(own) = unit.sources.iter().find(is_the_file) else {
        return true;
    };
    let graded = dependency
        .graded
        .map(|graded| graded.sources[0].normalized_code_digest());
    graded == Some(own.normalized_code_digest())
}

/// The program may call something that only the student's own class has. Then that class is
/// mended instead: all of it, or failing that only what was charged.
fn try_with_stand_ins(
    judge: &mut ProgramJudge,
    index: usize,
    unit: &Unit,
    dependency: &Dependency,
    mut best: Findings,
) -> Result<Findings> {
    let assignment = judge.answer_key.assignment;
    let exercise = &assignment.exercises[dependency.index];
    let mistakes = &dependency.findings.mistakes;
    for only_charged in [false, true] {
        if best.is_clean() || mistakes.is_empty() {
            break;
        }
        let mut members = Vec::new();
        for check in &exercise.checks {
            if !only_charged || mistakes.iter().any(|mistake| mistake.check == check.name) {
                members.extend(&check.members);
            }
        }
        let Some(mended) = mend::mended(unit, assignment, exercise, members.into_iter()) else {
            continue;
        };
        let mut found = judge.examine(index, &mended, None)?;
        let file = dependency.file();
        found
            .notes
            .push(ExerciseNote::BuiltWithCorrections { file });
        if badness(&found) < badness(&best) {
            best = found;
        }
    }
    Ok(best)
}

/// A fault in the other exercise's file that was not charged there costs one error here.
fn charge_own_copy(
    as_written: Findings,
    mut on_solution: Findings,
    exercise: &str,
    file: String,
) -> Findings {
    if badness(&on_solution) >= badness(&as_written) {
        return as_written;
    }
    let is_cured = |mistake: &&Mistake| {
        on_solution
            .mistakes
            .iter()
            .all(|remaining| remaining.check != mistake.check)
    };
    let shown = as_written
        .mistakes
        .iter()
        .find(is_cured)
        .or(as_written.mistakes.first());
    let mut evidence = shown.map_or_else(Evidence::default, |mistake| mistake.evidence.clone());
    if let Attempt::DoesNotCompile(message) = as_written.attempt {
        evidence.trace = vec![message];
    }
    let problem = Problem::InDependency { file: file.clone() };
    let fingerprint = short_digest([exercise, &file]);
    on_solution
        .mistakes
        .push(Mistake::new(&file, problem, fingerprint, evidence));
    on_solution.doubts.push(Doubt::BetterWithSolution { file });
    on_solution
}
