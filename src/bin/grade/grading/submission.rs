//! Judges a whole submission: each exercise in turn, and each copy of its program.

use std::sync::Arc;

use anyhow::Result;

use super::dependency::{self, Dependency};
use super::program::{ProgramJudge, badness};
use super::{arrangements, cells, compile_fix, rules, strays};
use crate::execute::Build;
use crate::fixes;
use crate::intake::{Plan, Unit};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::program::build::build_together;
use crate::results::{Attempt, Doubt, ExerciseNote, Findings};

/// Of the copies of one exercise in a submission, how many are graded.
const MOST_COPIES: usize = 4;

/// The findings for each exercise. `Err` is the grader's own failure.
pub fn grade(answer_key: &AnswerKey, plan: &Plan) -> Result<Vec<Findings>> {
    findings(answer_key, plan, true)
}

/// The same with no search for fixes, which an instructor should not have to wait for.
pub fn try_solution(answer_key: &AnswerKey, plan: &Plan) -> Result<Vec<Findings>> {
    findings(answer_key, plan, false)
}

fn findings(answer_key: &AnswerKey, plan: &Plan, looks_for_fixes: bool) -> Result<Vec<Findings>> {
    let mut programs = ProgramJudge::new(answer_key, looks_for_fixes);
    let (as_named, plan) = (plan, &strays::adopt(&mut programs, plan)?);
    let mut judge = SubmissionJudge {
        programs,
        plan,
        all_findings: Vec::new(),
    };
    let together = build_together(answer_key.assignment, answer_key.machine, plan)?;
    for index in 0..plan.copies.len() {
        let mut findings = judge.exercise(index, together.as_ref())?;
        judge.count_cases(index, &mut findings);
        judge.all_findings.push(findings);
    }
    // These come last, so that an exercise that builds on another sees that one as it was written.
    let mut all_findings = Vec::new();
    for (index, copies) in plan.copies.iter().enumerate() {
        let mut findings = judge.with_compile_fix(index)?;
        if let Some(unit) = copies.first() {
            arrangements::add_doubt(&mut findings, answer_key, index, unit);
            use_own_names(&mut findings, unit);
            cells::name_cells(&mut findings, unit);
            let path = unit.sources[0].path.clone();
            if as_named.copies[index].is_empty() {
                findings.notes.push(ExerciseNote::UnderAnotherName { path });
            } else if unit.sources[0].text.trim().is_empty() && !findings.is_clean() {
                note_empty_file(&mut findings, path);
            }
        }
        all_findings.push(findings);
    }
    Ok(all_findings)
}

/// A linker's complaint about a missing `main` would say far less.
fn note_empty_file(findings: &mut Findings, path: String) {
    if let Attempt::DoesNotCompile(message) = &mut findings.attempt {
        message.clear();
    }
    findings.notes.push(ExerciseNote::EmptyFile { path });
}

/// This comes last, since the search for a fix finds a file by the name that the compiler saw.
fn use_own_names(findings: &mut Findings, unit: &Unit) {
    for source in unit.own_sources() {
        if let Attempt::DoesNotCompile(message) = &mut findings.attempt {
            *message = source.with_own_name(message);
        }
        if let Some(found) = &mut findings.compile_fix {
            found.message = source.with_own_name(&found.message);
        }
    }
}

struct SubmissionJudge<'a> {
    programs: ProgramJudge<'a>,
    plan: &'a Plan,
    /// Of the exercises so far.
    all_findings: Vec<Findings>,
}

impl SubmissionJudge<'_> {
    fn exercise(&mut self, index: usize, together: Option<&Arc<Build>>) -> Result<Findings> {
        let exercise = &self.programs.answer_key.assignment.exercises[index];
        let Some(unit) = self.plan.copies[index].first() else {
            let file = exercise.file.clone();
            return Ok(Findings::new(Attempt::Missing { file }));
        };
        let mut findings = self.copy(index, unit, together)?;
        self.compare_other_copies(index, &mut findings)?;
        for &other in &exercise.depends_on {
            findings
                .notes
                .extend(nearest_copies(unit, &self.plan.copies[other]));
        }
        if findings.ran() {
            let assignment = self.programs.answer_key.assignment;
            let of_rules = rules::requirements(assignment, self.plan, index, &findings.warnings);
            findings.requirements.extend(of_rules);
        }
        let mut files: Vec<String> = unit.own_sources().map(|own| own.path.clone()).collect();
        findings.files.retain(|path| !files.contains(path));
        files.append(&mut findings.files);
        findings.files = files;
        Ok(findings)
    }

    /// Where nothing ran, nothing passed.
    fn count_cases(&self, index: usize, findings: &mut Findings) {
        let exercise = &self.programs.answer_key.assignment.exercises[index];
        if findings.cases_total.is_none() {
            findings.set_cases(fixes::untried(exercise));
        }
    }

    /// An exercise's findings, with the one small change that makes it compile if it needs one.
    fn with_compile_fix(&mut self, index: usize) -> Result<Findings> {
        let answer_key = self.programs.answer_key;
        let assignment = answer_key.assignment;
        let written = self.all_findings[index].clone();
        let unit = self.plan.copies[index].first();
        let Some(unit) = unit.filter(|_| self.programs.looks_for_fixes) else {
            return Ok(written);
        };
        let mut stand_ins = Vec::new();
        for &other in &assignment.exercises[index].depends_on {
            if !self.all_findings[other].ran() {
                stand_ins.extend(answer_key.solution.unit(other));
            }
        }
        stand_ins.retain(|solution| solution.language() == unit.language());
        let Some(repaired) =
            compile_fix::find(&mut self.programs, index, unit, &written, &stand_ins)?
        else {
            return Ok(written);
        };
        let mut found = self.copy(index, &repaired.unit, None)?;
        repaired.use_own_lines(&mut found);
        // Rules need a file that parses. One that only lacks an import does so as it is.
        let mut plan = self.plan.clone();
        if repaired.keeps_line_numbers() {
            plan.copies[index][0] = repaired.unit.clone();
        }
        let of_rules = rules::requirements(assignment, &plan, index, &found.warnings);
        found.requirements.extend(of_rules);
        found.files.clone_from(&written.files);
        self.count_cases(index, &mut found);
        Ok(repaired.outcome(written, found, &assignment.rubric))
    }

    fn copy(
        &mut self,
        index: usize,
        unit: &Unit,
        prebuilt: Option<&Arc<Build>>,
    ) -> Result<Findings> {
        let unit = arrangements::likeliest(self.programs.answer_key, index, unit)?;
        let found = self.with_its_dependencies(index, &unit, prebuilt)?;
        arrangements::best(&mut self.programs, index, &unit, found)
    }

    fn with_its_dependencies(
        &mut self,
        index: usize,
        unit: &Unit,
        prebuilt: Option<&Arc<Build>>,
    ) -> Result<Findings> {
        let answer_key = self.programs.answer_key;
        let mut dependencies = Vec::new();
        for &other in &answer_key.assignment.exercises[index].depends_on {
            if let Some(solution) = answer_key.solution.unit(other)
                && solution.language() == unit.language()
            {
                dependencies.push(Dependency {
                    index: other,
                    findings: &self.all_findings[other],
                    graded: self.plan.copies[other].first(),
                    solution,
                });
            }
        }
        dependency::examine(&mut self.programs, index, unit, prebuilt, &dependencies)
    }

    /// The likeliest copy counts. If another would score differently, a person should choose.
    fn compare_other_copies(&mut self, index: usize, findings: &mut Findings) -> Result<()> {
        let copies = &self.plan.copies[index];
        let graded = &copies[0].sources[0].path;
        for copy in copies.iter().take(MOST_COPIES).skip(1) {
            let other = &copy.sources[0].path;
            let other_badness = badness(&self.copy(index, copy, None)?);
            // Two copies of one file may differ only in the files that lie beside them.
            if copy.sources[0].text != copies[0].sources[0].text {
                findings.notes.push(ExerciseNote::OtherCopy {
                    graded: graded.clone(),
                    other: other.clone(),
                });
            }
            if other_badness != badness(findings) {
                findings.doubts.push(Doubt::OtherCopyDiffers {
                    graded: graded.clone(),
                    other: other.clone(),
                    other_is_better: other_badness < badness(findings),
                });
            }
        }
        if copies.len() > MOST_COPIES {
            let count = copies.len();
            findings.doubts.push(Doubt::ManyCopies { count });
        }
        Ok(())
    }
}

/// Says which copy of another exercise's file a program was built with, where there is a choice.
fn nearest_copies(unit: &Unit, copies: &[Unit]) -> Vec<ExerciseNote> {
    let mut notes = Vec::new();
    for source in &unit.sources[1..] {
        if copies.len() > 1 && source.defines(&copies[0].main) {
            let path = source.path.clone();
            notes.push(ExerciseNote::BuiltWithCopy { path });
        }
    }
    notes
}
