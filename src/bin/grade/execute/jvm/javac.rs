//! Compiles for the JVM: in a warm compiler where there is one, and otherwise with the real one.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use super::libraries::Libraries;
use super::pool::{CompilerPool, JavacResult};
use super::{archive, options};
use crate::execute::compiler::{self, CompilerOutcome};
use crate::execute::job::Job;
use crate::execute::workspace::{ConfinedTool, Workspace};
use crate::language::calls;
use crate::model::{BuildFile, BuildOptions};

pub struct Javac {
    pub tool: ConfinedTool,
    pub pool: Option<CompilerPool>,
    pub libraries: Libraries,
    /// The folder with the real compiler's archive, once that compiler has been needed.
    archive_folder: OnceLock<Option<PathBuf>>,
}

impl Javac {
    pub fn new(tool: ConfinedTool, pool: Option<CompilerPool>, libraries: Libraries) -> Self {
        Self {
            tool,
            pool,
            libraries,
            archive_folder: OnceLock::new(),
        }
    }

    pub fn compile(&self, workspace: &Workspace, files: &[BuildFile]) -> Result<JavacResult> {
        self.compile_with(workspace, files, &BuildOptions::default(), &[])
    }

    pub fn compile_with(
        &self,
        workspace: &Workspace,
        files: &[BuildFile],
        options: &BuildOptions,
        jars_of_framework: &[PathBuf],
    ) -> Result<JavacResult> {
        let jars = [jars_of_framework, &self.libraries.jars].concat();
        let class_path = (!jars.is_empty()).then(|| joined(&jars));
        // A warm compiler was started without the exercise's flags, and reads no provided class.
        let has_classes = files.iter().any(|file| file.path.ends_with(".class"));
        if options.flags.is_empty()
            && !has_classes
            && let Some(pool) = &self.pool
            && let Some(result) =
                pool.compile(workspace, files, class_path.as_deref(), options.is_trial)?
        {
            return Ok(result);
        }
        let archive_folder = self.archive_folder(workspace);
        let outcome = compiler::compile_with(workspace, &self.tool, files, options, |job| {
            if let Some(folder) = archive_folder {
                add_options(job, archive::option_to_use(folder));
                job.readable.push(folder.to_owned());
            }
            if let Some(class_path) = class_path {
                // The build's own folder may have provided classes.
                job.command
                    .extend(["-cp".into(), format!("{class_path}:.")]);
                job.readable.extend(jars);
            }
        })?;
        Ok(JavacResult {
            outcome,
            // Only a warm compiler looks for them.
            may_use_identity_hashes: true,
        })
    }

    /// `None` for an instructor's own command, which may take no options for a JVM, and where the
    /// folder cannot be made.
    fn archive_folder(&self, workspace: &Workspace) -> Option<&Path> {
        let make = || {
            let name = self.tool.name_in_store(&["javac's archive"]);
            let fill = |folder: &Path| self.make_archive(folder, workspace);
            workspace.store.folder(&name, fill).ok()
        };
        if !self.tool.toolchain().built_in {
            return None;
        }
        self.archive_folder.get_or_init(make).as_deref()
    }

    fn make_archive(&self, folder: &Path, workspace: &Workspace) -> Result<()> {
        archive::make_in(folder, workspace, |scratch, option| {
            // Any large source would do, to load the parts of javac that first programs need.
            let sample = calls::JAVA_RUNTIME.sources();
            let adjust = |job: &mut Job| add_options(job, option);
            let (tool, build) = (&self.tool, BuildOptions::default());
            let outcome = compiler::compile_in(scratch, workspace, tool, &sample, &build, adjust)?;
            Ok(matches!(outcome, CompilerOutcome::Compiled(_)))
        })
    }
}

/// They go first, so that an exercise's flags overrule them.
fn add_options(job: &mut Job, archive_option: Option<String>) {
    let all = options::all_with(&options::FOR_COMPILERS, archive_option);
    let for_its_jvm = all.iter().map(|option| format!("-J{option}"));
    job.command.splice(1..1, for_its_jvm);
}

pub(super) fn joined(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(":")
}
