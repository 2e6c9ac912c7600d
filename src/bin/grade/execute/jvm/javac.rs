//! Compiles for the JVM: in a warm compiler where there is one, and otherwise with the real one.

use std::path::PathBuf;

use anyhow::Result;

use super::libraries::Libraries;
use super::pool::{CompilerPool, JavacResult};
use crate::execute::compiler;
use crate::execute::workspace::{ConfinedTool, Workspace};
use crate::model::{BuildFile, BuildOptions};

pub struct Javac {
    pub tool: ConfinedTool,
    pub pool: Option<CompilerPool>,
    pub libraries: Libraries,
}

impl Javac {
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
        let outcome = compiler::compile_with(workspace, &self.tool, files, options, |job| {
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
}

pub(super) fn joined(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(":")
}
