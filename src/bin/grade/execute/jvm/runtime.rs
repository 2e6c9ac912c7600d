//! The classes that are the same in every harness for calls, or in every trial. They are compiled once.
//!
//! They take longer to compile than a student's class does. So a build is compiled
//! against a stub of them, and their class files are then copied into its build.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};

use super::javac::Javac;
use crate::execute::scratch::Folder;
use crate::execute::workspace::Workspace;
use crate::language::JavaRuntime;

pub struct CompiledRuntime {
    pub runtime: &'static JavaRuntime,
    /// It is absent until the first build needs it.
    folder: Mutex<Option<Arc<Folder>>>,
}

impl CompiledRuntime {
    pub fn new(runtime: &'static JavaRuntime) -> Self {
        Self {
            runtime,
            folder: Mutex::default(),
        }
    }

    /// Puts its classes into a build that was compiled against its stub.
    pub fn add_to(&self, build: &Folder, workspace: &Workspace, javac: &Javac) -> Result<()> {
        copy_classes(self.folder(workspace, javac)?.path(), build.path())
            .context("cannot write to the scratch folder")
    }

    fn folder(&self, workspace: &Workspace, javac: &Javac) -> Result<Arc<Folder>> {
        let mut slot = self
            .folder
            .lock()
            .map_err(|_| anyhow!("a compiler was lost"))?;
        if let Some(folder) = &*slot {
            return Ok(Arc::clone(folder));
        }
        let outcome = javac.compile(workspace, &self.runtime.sources())?.outcome;
        let folder = outcome.required("the grader's own Java does not compile")?;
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
