//! Judges one program: builds it, and then runs its cases or referees its game.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::{games, portability};
use crate::assignment::Assignment;
use crate::execute::{Build, CompileFailure, Machine, Program, Session};
use crate::fixes;
use crate::intake::Unit;
use crate::judge::evidence::tally;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::{manner, mend, steadiness};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::program::executable::Executable;
use crate::judge::run::context::Context;
use crate::language::first_compiler_message;
use crate::model::ScoreBy;
use crate::results::{Attempt, CallFault, Doubt, Findings, Mistake, Problem};

/// Judges the programs of one submission, which share a session.
pub struct ProgramJudge<'a> {
    pub answer_key: &'a AnswerKey<'a>,
    session: Session<'a>,
    /// Without that, each check that fails is a mistake.
    pub looks_for_fixes: bool,
}

impl<'a> ProgramJudge<'a> {
    pub fn new(answer_key: &'a AnswerKey<'a>, looks_for_fixes: bool) -> Self {
        Self {
            answer_key,
            session: Session::new(answer_key.machine),
            looks_for_fixes,
        }
    }

    /// `prebuilt` is a build that holds the unit's files already.
    pub fn examine(
        &mut self,
        index: usize,
        unit: &Unit,
        prebuilt: Option<&Arc<Build>>,
    ) -> Result<Findings> {
        let built = match prebuilt {
            Some(build) => Built::Program(Executable::of_build(build.clone(), unit)),
            None => self.answer_key.build(index, unit)?,
        };
        let builds = match &built {
            Built::Program(program) => program.builds(),
            Built::Failed(_) => Vec::new(),
        };
        let mut findings = self.run(index, unit, built)?;
        let refused = BTreeSet::from_iter(builds.iter().flat_map(|build| build.take_refusals()));
        let toolchain = &self.answer_key.assignment.toolchains[unit.language()];
        portability::add_doubt(&mut findings, unit, toolchain, refused);
        if unit.holds_solution() {
            mark_as_with_solution(&mut findings, unit);
        }
        Ok(findings)
    }

    /// How many cases a program passes, with no look at why. `None` when it does not compile.
    pub fn cases_passed(&mut self, index: usize, unit: &Unit) -> Result<Option<usize>> {
        let Built::Program(program) = self.answer_key.build(index, unit)? else {
            return Ok(None);
        };
        let mut examiner = Examiner::new(self.answer_key, &self.session, index, unit, program);
        manner::choose(&mut examiner)?;
        let cases = fixes::observe(&mut examiner)?;
        Ok(Some(cases.iter().filter(|case| case.passed).count()))
    }

    fn run(&mut self, index: usize, unit: &Unit, built: Built<Executable>) -> Result<Findings> {
        let answer_key = self.answer_key;
        let program = match built {
            Built::Program(program) => program,
            Built::Failed(CompileFailure::Rejected(output)) => {
                let message = first_compiler_message(&output);
                return Ok(Findings::new(Attempt::DoesNotCompile(message)));
            }
            Built::Failed(CompileFailure::PastLimit(_)) => {
                return Ok(Findings::new(Attempt::CompilerPastLimit));
            }
        };
        let exercise = &answer_key.assignment.exercises[index];
        let session = &self.session;
        let warnings = program.warnings();
        if let Some(settings) = &exercise.referee
            && let Some(program) = program.main()
        {
            let findings = session.outlast_the_jvm(|| {
                games::examine(
                    answer_key,
                    session,
                    index,
                    settings,
                    (unit, program),
                    self.looks_for_fixes,
                )
            })?;
            return Ok(Findings {
                warnings,
                ..findings
            });
        }
        let mut examiner = Examiner::new(answer_key, session, index, unit, program);
        let doubts_about_manner = manner::choose(&mut examiner)?;
        steadiness::rerun_cases(&mut examiner)?;
        let mut findings = self.count(&mut examiner)?;
        if examiner.has_to_start_again() {
            findings = self.count(&mut examiner)?;
        }
        findings.warnings = warnings;
        // Output that varies for a mistake, such as an unset variable, has been charged as that.
        if !examiner.varying.is_empty() && !findings.is_fixed() {
            findings.doubts.push(Doubt::OutputVaries);
        }
        findings.doubts.extend(doubts_about_manner);
        add_doubts_about_values(&mut findings);
        Ok(findings)
    }

    fn count(&self, examiner: &mut Examiner) -> Result<Findings> {
        let cases = fixes::observe(examiner)?;
        let passes = cases.iter().all(|case| case.passed);
        let is_by_tests = self.answer_key.assignment.rubric.by == ScoreBy::Tests;
        let mut findings;
        if self.looks_for_fixes && !passes && !is_by_tests {
            findings = fixes::count_errors(examiner)?;
        } else {
            findings = tally::by_tests(examiner)?;
            if self.looks_for_fixes && findings.is_clean() {
                fixes::suspect_a_table(examiner, &mut findings)?;
            } else if self.looks_for_fixes {
                fixes::add_to_failed_checks(examiner, &mut findings)?;
            }
        }
        findings.set_cases(cases);
        Ok(findings)
    }
}

/// Tells `report/gate` which texts may quote the solution.
fn mark_as_with_solution(findings: &mut Findings, unit: &Unit) {
    findings.with_solution = true;
    for mistake in &mut findings.mistakes {
        mistake.evidence.with_solution = true;
    }
    // The solution's file has the name of the student's own, so its warnings would pass for theirs.
    for source in unit.sources.iter().filter(|source| source.holds_solution) {
        findings
            .warnings
            .retain(|warning| warning.file != source.name);
    }
}

fn add_doubts_about_values(findings: &mut Findings) {
    for mistake in &findings.mistakes {
        if let Problem::Call(call) = &mistake.problem
            && matches!(call.fault, CallFault::DoubtfulValue { .. })
        {
            let check = mistake.check.clone();
            findings.doubts.push(Doubt::ValueMayBeRight { check });
        }
    }
}

/// Builds the program of a refereed exercise, to be played outside of grading.
pub fn build_program(
    assignment: &Assignment,
    machine: &Machine,
    exercise: usize,
    unit: &Unit,
) -> Result<Built<Program>> {
    let context = Context::new(assignment, machine, exercise, unit);
    Ok(match Builder::new(&context, unit, None).build()? {
        Built::Program(executable) => Built::Program(
            executable
                .main()
                .context("the exercise runs no program")?
                .clone(),
        ),
        Built::Failed(failure) => Built::Failed(failure),
    })
}

/// How bad some findings are. Lower is better, and equal is the same score.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Badness {
    does_not_compile: bool,
    no_solution: bool,
    /// Those of the parts that are scored by their cases.
    lost_cases: usize,
    mistakes: usize,
}

pub fn badness(findings: &Findings) -> Badness {
    Badness {
        does_not_compile: !findings.ran(),
        no_solution: findings.no_solution,
        lost_cases: findings
            .mistakes
            .iter()
            .filter_map(Mistake::lost_cases)
            .sum(),
        mistakes: findings.mistakes.len(),
    }
}

/// Whether the solution is still perfect with every stand-in in place of its own member.
pub fn stand_ins_work(answer_key: &AnswerKey, index: usize) -> Result<bool> {
    let exercise = &answer_key.assignment.exercises[index];
    let members: Vec<&String> = exercise
        .checks
        .iter()
        .flat_map(|check| &check.members)
        .collect();
    let Some(solution) = answer_key.solution.unit(index) else {
        return Ok(true);
    };
    if members.is_empty() {
        return Ok(true);
    }
    let Some(unit) = mend::mended(
        solution,
        answer_key.assignment,
        exercise,
        members.into_iter(),
    ) else {
        return Ok(false);
    };
    Ok(ProgramJudge::new(answer_key, false)
        .examine(index, &unit, None)?
        .is_clean())
}
