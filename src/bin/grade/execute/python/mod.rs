//! The quick way to start Python: as the fork of one that has started already.
//!
//! The modules of ours that programs and harnesses import lie in one library, where they are
//! compiled once. So the parent can import a harness, and its test framework, before it forks.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::compiler::{self, write_files};
use super::job::{Confinement, Fork, Job};
use super::program::Launch;
use super::working_files;
use super::workspace::{ConfinedTool, OurLibrary, Workspace};
use crate::language::python_library;
use crate::model::{BuildFile, BuildOptions};

const PARENT: &str = "answer_key_parent.py";
const BRANCHES: &str = "answer_key_branches";

/// Gives a tool the modules of ours that its language has, if it has any.
pub fn add_library(workspace: &Workspace, tool: &mut ConfinedTool) -> Result<()> {
    let mut files = python_library::files(tool.toolchain());
    if files.is_empty() {
        return Ok(());
    }
    let is_built_in = tool.toolchain().built_in;
    if is_built_in {
        files.push(BuildFile::source(
            PARENT,
            include_str!("answer_key_parent.py"),
        ));
        let text = include_str!("answer_key_branches.py");
        files.push(BuildFile::source(&format!("{BRANCHES}.py"), text));
    }
    let texts = Vec::from_iter(files.iter().flat_map(|file| str::from_utf8(&file.bytes)));
    let folder = (workspace.store).folder(&tool.name_in_store(&texts), |folder| {
        if is_built_in {
            compile_into(folder, workspace, tool, &files)
        } else {
            Ok(write_files(folder, &files)?)
        }
    })?;
    tool.set_library(OurLibrary { folder, files });
    Ok(())
}

fn compile_into(
    folder: &Path,
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
) -> Result<()> {
    let options = BuildOptions {
        flags: files.iter().map(|file| file.path.clone()).collect(),
        ..BuildOptions::default()
    };
    let outcome = compiler::compile(workspace, tool, files, &options)?;
    let built = outcome.required("the grader's own Python does not compile")?;
    let made = working_files::collect(built.path());
    let made = made.iter().map(|it| BuildFile::data(&it.path, &it.bytes));
    Ok(write_files(folder, &Vec::from_iter(made))?)
}

pub fn can_fork(workspace: &Workspace, tool: &ConfinedTool) -> bool {
    // A fork keeps itself from other submissions by Landlock.
    workspace.confinement == Confinement::Full && parent_script(tool).is_some()
}

/// Lets a job that runs a script be a fork.
pub fn let_run_fork(workspace: &Workspace, tool: &ConfinedTool, job: &mut Job, launch: &Launch) {
    let mut imports = launch.program.build.imports.clone();
    if imports.is_empty() {
        imports.extend(python_library::COMMON_MODULES.map(String::from));
    }
    if launch.may_branch {
        imports.push(BRANCHES.to_owned());
    }
    let script = tool.toolchain().run.len() - 1;
    let_fork(workspace, tool, job, script, imports);
}

/// The same for a job whose command is `python3 -m`, with a module that has a `main`.
pub fn let_compiler_fork(workspace: &Workspace, tool: &ConfinedTool, job: &mut Job) {
    if let Some(option) = job.command.iter().position(|word| word == "-m") {
        let imports = Vec::from_iter(job.command.get(option + 1).cloned());
        let_fork(workspace, tool, job, option, imports);
    }
}

/// `first_argument` is the index of the first word of the command that is not one of Python's own.
fn let_fork(
    workspace: &Workspace,
    tool: &ConfinedTool,
    job: &mut Job,
    first_argument: usize,
    imports: Vec<String>,
) {
    let Some(script) = parent_script(tool).filter(|_| can_fork(workspace, tool)) else {
        return;
    };
    let mut command = tool.toolchain().run.clone();
    command[0].clone_from(&job.command[0]);
    command.pop();
    command.push(script.display().to_string());
    command.extend(imports);
    let parent = workspace.tool_job(tool, command, workspace.scratch_root(), workspace.limits);
    job.fork = Some(Fork {
        parent: Box::new(parent),
        arguments: job.command[first_argument..].to_vec(),
    });
}

fn parent_script(tool: &ConfinedTool) -> Option<PathBuf> {
    let library = tool.library()?;
    let has_parent = library.files.iter().any(|file| file.path == PARENT);
    has_parent.then(|| library.folder.join(PARENT))
}
