//! An assignment's drivers: the classes that call a student's methods. They are compiled once.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::class_file::{self, ClassFile};
use super::isolation;
use super::javac::Javac;
use crate::execute::compiler::CompilerOutcome;
use crate::execute::workspace::Workspace;
use crate::language::{self, Toolchain};
use crate::model::{BuildFile, SourceFile};

/// An empty file of this name lies beside drivers that may use them.
const USES_IDENTITY_HASHES: &str = "uses-identity-hashes";

/// All the files in these two folders of an assignment, in whatever language.
pub struct DriverSources {
    pub drivers: Vec<SourceFile>,
    pub solution: Vec<SourceFile>,
}

/// The default is an assignment without drivers.
#[derive(Default)]
pub struct Drivers {
    folder: Option<PathBuf>,
    pub name_in_store: String,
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

        let solution = in_language(toolchain, &sources.solution);
        let all = in_language(toolchain, &sources.drivers)
            .into_iter()
            .chain(solution.clone());
        let mut texts = Vec::from_iter(all.flat_map(|it| [&*it.path, &*it.text]));
        // Only a warm compiler can tell that they use no identity hashes.
        texts.push(if javac.pool.is_some() {
            "warm"
        } else {
            "fresh"
        });
        drivers.name_in_store = javac.tool.name_in_store(&texts);
        let folder = workspace.store.folder(&drivers.name_in_store, |folder| {
            let mut result = javac.compile(workspace, &files)?;
            // A driver that calls the student's class directly is compiled against the solution.
            if let CompilerOutcome::Failed(_) = result.outcome {
                files.extend(
                    solution
                        .iter()
                        .map(|it| BuildFile::source(&it.path, &it.text)),
                );
                result = javac.compile(workspace, &files)?;
            }
            if result.may_use_identity_hashes {
                fs::write(folder.join(USES_IDENTITY_HASHES), "")?;
            }
            let built = result
                .outcome
                .required("the assignment's drivers do not compile")?;
            drivers.copy_own_classes(built.path(), folder)
        })?;
        drivers.may_use_identity_hashes = folder.join(USES_IDENTITY_HASHES).exists();
        drivers.classes = class_file::read_folder(&folder).unwrap_or_default();
        drivers.are_shared = isolation::can_be_shared(&drivers.classes);
        drivers.folder = Some(folder);
        Ok(drivers)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether a class is a driver, or is nested in one.
    pub fn declares(&self, class: &str) -> bool {
        let top_level = class.split('$').next().unwrap_or(class);
        self.top_level_names.contains(top_level)
    }

    /// Students' programs can read the drivers' folder, so nothing of the solution may go there.
    fn copy_own_classes(&self, from: &Path, to: &Path) -> Result<()> {
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let name = entry.file_name();
            let class = name.to_str().and_then(|name| name.strip_suffix(".class"));
            if class.is_some_and(|class| self.declares(class)) {
                fs::copy(entry.path(), to.join(&name))?;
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
