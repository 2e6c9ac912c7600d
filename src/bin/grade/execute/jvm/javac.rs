//! Compiles for the JVM: in a warm compiler where there is one, and otherwise with the real one.

use anyhow::Result;

use super::pool::CompilerPool;
use crate::execute::compiler::{self, CompilerOutcome};
use crate::execute::workspace::{ConfinedTool, Workspace};
use crate::model::BuildFile;

pub struct Javac {
    pub tool: ConfinedTool,
    pub pool: Option<CompilerPool>,
}

impl Javac {
    pub fn compile(&self, workspace: &Workspace, files: &[BuildFile]) -> Result<CompilerOutcome> {
        if let Some(pool) = &self.pool
            && let Some(outcome) = pool.compile(workspace, files)?
        {
            return Ok(outcome);
        }
        compiler::compile(workspace, &self.tool, files)
    }
}
