//! Compiles a submission's files into programs.

use std::sync::Arc;

use anyhow::Result;

use crate::execute::{Build, Compilation, CompileFailure, Machine, Program};
use crate::intake::{Plan, Unit};

pub enum Built {
    Program(Program),
    Failed(CompileFailure),
}

pub fn build(machine: &Machine, unit: &Unit) -> Result<Built> {
    let failure = match machine.compile(unit.language(), &unit.files())? {
        Compilation::Built(build) => return Ok(Built::Program(program_in(build, unit))),
        Compilation::Failed(failure) => failure,
    };
    // The linker may need a file that nothing names.
    if !unit.spare.is_empty() {
        let mut whole = unit.clone();
        whole.sources.extend_from_slice(&unit.spare);
        if let Compilation::Built(build) = machine.compile(unit.language(), &whole.files())? {
            return Ok(Built::Program(program_in(build, unit)));
        }
    }
    Ok(Built::Failed(failure))
}

/// One compilation for all of a submission's exercises, where that is possible and succeeds.
pub fn build_together(machine: &Machine, plan: &Plan) -> Result<Option<Arc<Build>>> {
    let Some(joint) = plan.joint_build() else {
        return Ok(None);
    };
    Ok(match machine.compile(joint.language, &joint.files)? {
        Compilation::Built(build) => Some(build),
        Compilation::Failed(_) => None,
    })
}

/// A unit's program, in a build that holds its files.
pub fn program_in(build: Arc<Build>, unit: &Unit) -> Program {
    Program {
        build,
        file: unit.sources[0].name.clone(),
        main: unit.main.clone(),
    }
}
