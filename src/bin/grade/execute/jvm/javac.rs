//! Compiles for the JVM: in a warm compiler where there is one, and otherwise with the real one.

use anyhow::Result;

use super::framework::Framework;
use super::pool::{CompilerPool, JavacResult};
use crate::execute::compiler;
use crate::execute::workspace::{ConfinedTool, Workspace};
use crate::model::{BuildFile, BuildOptions};

pub struct Javac {
    pub tool: ConfinedTool,
    pub pool: Option<CompilerPool>,
}

impl Javac {
    pub fn compile(&self, workspace: &Workspace, files: &[BuildFile]) -> Result<JavacResult> {
        self.compile_with(workspace, files, &BuildOptions::default(), None)
    }

    pub fn compile_with(
        &self,
        workspace: &Workspace,
        files: &[BuildFile],
        options: &BuildOptions,
        framework: Option<&Framework>,
    ) -> Result<JavacResult> {
        let class_path = framework.map(Framework::joined_class_path);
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
            if let (Some(framework), Some(class_path)) = (framework, class_path) {
                job.command.extend(["-cp".into(), class_path]);
                job.readable.push(framework.folder().to_owned());
            }
        })?;
        Ok(JavacResult {
            outcome,
            // Only a warm compiler looks for them.
            may_use_identity_hashes: true,
        })
    }
}
