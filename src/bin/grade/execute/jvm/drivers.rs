//! An assignment's drivers: the classes that call a student's methods. They are compiled once.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::class_file::{self, ClassFile};
use super::isolation;
use super::javac::Javac;
use crate::execute::compiler::CompilerOutcome;
use crate::execute::scratch::Folder;
use crate::execute::workspace::Workspace;
use crate::language::{self, Toolchain};
use crate::model::{BuildFile, SourceFile};

/// All the files in these two folders of an assignment, in whatever language.
pub struct DriverSources {
    pub drivers: Vec<SourceFile>,
    pub solution: Vec<SourceFile>,
}

/// The default is an assignment without drivers.
#[derive(Default)]
pub struct Drivers {
    folder: Option<Arc<Folder>>,
    top_level_names: BTreeSet<String>,
    pub classes: Vec<ClassFile>,
    /// A warm JVM loads them once for all its cases, and not anew for each.
    pub are_shared: bool,
    pub may_use_identity_hashes: bool,
}

impl Drivers {
    pub fn compile(workspace: &Workspace, javac: &Javac, sources: &DriverSources) -> Result<Self> {
        let toolchain = javac.tool.toolchain();
        let mut drivers = Self::default();
        let mut files = Vec::new();
        for source in in_language(toolchain, &sources.drivers) {
            files.push(BuildFile::source(&source.path, &source.text));
            let names = language::declared_classes(&source.text);
            drivers.top_level_names.extend(names);
        }
        if files.is_empty() {
            return Ok(drivers);
        }

        let mut result = javac.compile(workspace, &files)?;
        // A driver that calls the student's class directly is compiled against the model solution.
        if let CompilerOutcome::Failed(_) = result.outcome {
            for source in in_language(toolchain, &sources.solution) {
                files.push(BuildFile::source(&source.path, &source.text));
            }
            result = javac.compile(workspace, &files)?;
        }
        drivers.may_use_identity_hashes = result.may_use_identity_hashes;
        let folder = result
            .outcome
            .required("the assignment's drivers do not compile")?;

        drivers.remove_other_files(folder.path())?;
        drivers.classes = class_file::read_folder(folder.path())?.unwrap_or_default();
        drivers.are_shared = isolation::can_be_shared(&drivers.classes);
        drivers.folder = Some(folder);
        Ok(drivers)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref().map(Folder::path)
    }

    /// Whether a class is a driver, or is nested in one.
    pub fn declares(&self, class: &str) -> bool {
        let top_level = class.split('$').next().unwrap_or(class);
        self.top_level_names.contains(top_level)
    }

    /// Students' programs can read this folder, so nothing of the model solution may stay in it.
    fn remove_other_files(&self, folder: &Path) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name();
            let class = name.to_str().and_then(|name| name.strip_suffix(".class"));
            let is_driver = class.is_some_and(|class| self.declares(class));
            if !is_driver && entry.path().is_file() {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

fn in_language<'a>(toolchain: &Toolchain, files: &'a [SourceFile]) -> Vec<&'a SourceFile> {
    let mut sources = Vec::new();
    for file in files {
        if let Some((_, extension)) = file.path.rsplit_once('.')
            && toolchain.extensions.iter().any(|known| known == extension)
        {
            sources.push(file);
        }
    }
    sources
}
