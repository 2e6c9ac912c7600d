//! Judges one program: builds it, and then runs its cases or referees its game.

use std::sync::Arc;

use anyhow::Result;

use super::answer_key::AnswerKey;
use super::build::{Built, build, program_in};
use super::examiner::Examiner;
use super::{blame, games, mend};
use crate::execute::{Build, CompileFailure, Session};
use crate::intake::Unit;
use crate::language::first_compiler_message;
use crate::model::{Attempt, Findings};

/// Judges the programs of one submission, which share a session.
pub struct ProgramJudge<'a> {
    pub answer_key: &'a AnswerKey<'a>,
    session: Session<'a>,
}

impl<'a> ProgramJudge<'a> {
    pub fn new(answer_key: &'a AnswerKey<'a>) -> Self {
        Self {
            answer_key,
            session: Session::new(answer_key.machine),
        }
    }

    /// `prebuilt` is a build that holds the unit's files already.
    pub fn examine(
        &mut self,
        index: usize,
        unit: &Unit,
        prebuilt: Option<&Arc<Build>>,
    ) -> Result<Findings> {
        let answer_key = self.answer_key;
        let built = match prebuilt {
            Some(build) => Built::Program(program_in(build.clone(), unit)),
            None => build(answer_key.machine, unit)?,
        };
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
        let session = &mut self.session;
        match &exercise.referee {
            Some(dialogue) => games::examine(
                answer_key,
                session,
                &exercise.name,
                dialogue,
                unit,
                &program,
            ),
            None => blame::examine(&mut Examiner::new(
                answer_key, session, index, unit, program,
            )),
        }
    }
}

/// How bad some findings are. Lower is better, and equal is the same score.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Badness {
    does_not_compile: bool,
    no_solution: bool,
    mistakes: usize,
}

pub fn badness(findings: &Findings) -> Badness {
    Badness {
        does_not_compile: !findings.ran(),
        no_solution: findings.no_solution,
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
    Ok(ProgramJudge::new(answer_key)
        .examine(index, &unit, None)?
        .is_clean())
}
