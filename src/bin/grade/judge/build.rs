//! What compiling gives, and the one compilation that can serve a whole submission.

use std::sync::Arc;

use anyhow::Result;

use crate::assignment::Assignment;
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
    if exercises.any(|exercise| exercise.is_called() || !exercise.build.flags.is_empty()) {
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
    }
}
