//! The classes that are the same in every harness for calls. They are compiled once.
//!
//! They take several times as long to compile as a student's class does. So a harness is compiled
//! against a stub of them, and their class files are then copied into its build.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};

use super::javac::Javac;
use super::pool::JavacResult;
use crate::execute::compiler::CompilerOutcome;
use crate::execute::scratch::Folder;
use crate::execute::workspace::Workspace;
use crate::language::calls::JavaRuntime;
use crate::model::{BuildFile, BuildOptions};

#[derive(Default)]
pub struct CompiledRuntime {
    /// It is absent until the first harness is compiled.
    folder: Mutex<Option<Arc<Folder>>>,
}

impl CompiledRuntime {
    /// Compiles some files that include the runtime's sources.
    pub fn compile_harness(
        &self,
        workspace: &Workspace,
        javac: &Javac,
        files: &[BuildFile],
        options: &BuildOptions,
    ) -> Result<JavacResult> {
        let result = javac.compile_with(workspace, &JavaRuntime::stubbed_in(files), options)?;
        if let CompilerOutcome::Compiled(build) = &result.outcome {
            copy_classes(self.folder(workspace, javac)?.path(), build.path())
                .context("cannot write to the scratch folder")?;
        }
        Ok(result)
    }

    fn folder(&self, workspace: &Workspace, javac: &Javac) -> Result<Arc<Folder>> {
        let mut slot = self
            .folder
            .lock()
            .map_err(|_| anyhow!("a compiler was lost"))?;
        if let Some(folder) = &*slot {
            return Ok(Arc::clone(folder));
        }
        let outcome = javac.compile(workspace, &JavaRuntime::sources())?.outcome;
        let folder = outcome.required("the harness for calls does not compile")?;
        *slot = Some(Arc::clone(&folder));
        Ok(folder)
    }
}

fn copy_classes(from: &Path, to: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().extension() == Some("class".as_ref()) {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
