//! What compiling gives, and the one compilation that can serve a whole submission.

use std::sync::Arc;

use anyhow::Result;

use crate::assignment::{Assignment, Exercise};
use crate::execute::{Build, Compilation, CompileFailure, Machine, Program};
use crate::intake::{Plan, Unit};
use crate::model::BuildOptions;

pub enum Built<P> {
    Program(P),
    Failed(CompileFailure),
}

/// One compilation for all of a submission's exercises, where that is possible and succeeds.
pub fn build_together(
    assignment: &Assignment,
    machine: &Machine,
    plan: &Plan,
) -> Result<Option<Arc<Build>>> {
    let mut exercises = assignment.exercises.iter();
    let needs_its_own =
        |it: &Exercise| it.is_called() || it.referee.is_some() || !it.build.flags.is_empty();
    if exercises.any(needs_its_own) {
        return Ok(None);
    }
    let Some(joint) = plan.joint_build() else {
        return Ok(None);
    };
    Ok(
        match machine.compile(joint.language, &joint.files, &BuildOptions::default())? {
            Compilation::Built(build) => Some(build),
            Compilation::Failed(_) => None,
        },
    )
}

/// A unit's program, in a build that holds its files.
pub fn program_in(build: Arc<Build>, unit: &Unit) -> Program {
    Program {
        build,
        file: unit.start().name.clone(),
        main: unit.main.clone(),
        // A program with data of its own is never built together with others.
        own_files: Arc::default(),
    }
}
