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

/// The exercise that another builds on.
pub struct Dependency<'a> {
    pub index: usize,
    pub findings: &'a Findings,
    /// The copy that was graded there.
    pub graded: Option<&'a Unit>,
}

pub fn examine(
    judge: &mut ProgramJudge,
    index: usize,
    unit: &Unit,
    prebuilt: Option<&Arc<Build>>,
    dependency: &Dependency,
) -> Result<Findings> {
    let solution = judge.answer_key.solution.unit(dependency.index);
    let Some(solution) = solution.filter(|solution| solution.language() == unit.language()) else {
        return judge.examine(index, unit, prebuilt);
    };
    let file = solution.sources[0].name.clone();
    let with_solution = unit.with_dependency(solution);

    if !uses_charged_copy(unit, solution, dependency) {
        let as_written = judge.examine(index, unit, prebuilt)?;
        if as_written.is_clean() {
            return Ok(as_written);
        }
        // It has its own fixes, and the other file makes no difference, so a second search would
        // only find them again.
        if as_written.is_fixed()
            && judge.cases_passed(index, &with_solution)? == as_written.cases_passed
        {
            return Ok(as_written);
        }
        let mut on_solution = judge.examine(index, &with_solution, None)?;
        prefer_own_runs(&mut on_solution, &as_written);
        let exercise = &judge.answer_key.assignment.exercises[index].name;
        return Ok(charge_own_copy(as_written, on_solution, exercise, file));
    }

    // The solution's version goes first, since on a broken one the program might only hang.
    let mut best = judge.examine(index, &with_solution, None)?;
    best.notes
        .push(ExerciseNote::BuiltWithSolution { file: file.clone() });
    let fits_solution = best.ran();
    if !fits_solution {
        best = try_with_stand_ins(judge, index, unit, dependency, &file, best)?;
    }
    if best.is_clean() {
        return Ok(best);
    }
    let is_own_fault = match &best.attempt {
        Attempt::DoesNotCompile(message) => !message.contains(&solution.main),
        attempt => *attempt == Attempt::CompilerPastLimit,
    };
    let as_written = judge.examine(index, unit, prebuilt)?;
    if badness(&as_written) < badness(&best) {
        best = as_written;
    } else {
        prefer_own_runs(&mut best, &as_written);
    }
    if !fits_solution && !is_own_fault && !best.is_clean() {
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
fn uses_charged_copy(unit: &Unit, solution: &Unit, dependency: &Dependency) -> bool {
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
    file: &str,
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
        let file = file.to_owned();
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
