//! Compiles files with a toolchain's own `compile` command, confined like any other program.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::conversation::{Allowance, Finished, finish};
use super::ending::{Exit, Limit};
use super::job::{Confinement, Job};
use super::other_user;
use super::placeholders::Placeholders;
use super::process::Process;
use super::scratch::Folder;
use super::streams::Connection;
use super::units::megabytes;
use super::workspace::{ConfinedTool, Workspace};
use crate::model::{BuildFile, BuildOptions, Limits};
use crate::text::decode_output;

pub const COMPILER_LIMITS: Limits = Limits {
    seconds: 60.0,
    memory_mb: 1024,
    output_mb: 4,
    disk_mb: 256,
    processes: 256,
};

/// With less room than this, a compiler may have failed for lack of it.
const LEAST_FREE_BYTES: u64 = megabytes(16);

pub enum CompilerOutcome {
    /// With the folder that holds what the compiler made.
    Compiled(Arc<Folder>),
    Failed(CompileFailure),
}

/// Why some sources did not become a program. It is never the grader's own failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileFailure {
    /// With all that the compiler printed.
    Rejected(String),
    /// The compiler was stopped.
    PastLimit(Limit),
}

impl CompileFailure {
    /// For code without which nothing can be graded, so that its failure stops the command.
    pub(super) fn into_error(self, complaint: &str) -> anyhow::Error {
        match self {
            Self::Rejected(message) => anyhow!("{complaint}:\n{message}"),
            Self::PastLimit(limit) => {
                anyhow!("{complaint}: the compiler was stopped at a limit ({limit:?})")
            }
        }
    }
}

impl CompilerOutcome {
    /// The folder, or else an error that starts with the complaint.
    pub fn required(self, complaint: &str) -> Result<Arc<Folder>> {
        match self {
            Self::Compiled(folder) => Ok(folder),
            Self::Failed(failure) => Err(failure.into_error(complaint)),
        }
    }
}

/// The program starts in the first file.
pub fn compile(
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
    options: &BuildOptions,
) -> Result<CompilerOutcome> {
    compile_with(workspace, tool, files, options, |_| {})
}

/// The same, with a last change to the compiler's job.
pub fn compile_with(
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
    options: &BuildOptions,
    adjust: impl FnOnce(&mut Job),
) -> Result<CompilerOutcome> {
    let folder = workspace.new_folder()?;
    compile_in(&folder, workspace, tool, files, options, adjust)
}

/// The same, in an empty folder of the caller's.
pub fn compile_in(
    folder: &Arc<Folder>,
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
    options: &BuildOptions,
    adjust: impl FnOnce(&mut Job),
) -> Result<CompilerOutcome> {
    let folder = Arc::clone(folder);
    write_files(folder.path(), files).context("cannot copy a source file to the scratch folder")?;
    if tool.toolchain().compile.is_empty() {
        return Ok(CompilerOutcome::Compiled(folder));
    }
    let mut command = fill(tool, &tool.toolchain().compile, files, folder.path())?;
    // At the end, a library follows the files that need it, and a flag overrules the toolchain's.
    command.extend_from_slice(&options.flags);
    let mut job = workspace.tool_job(tool, command, &folder, COMPILER_LIMITS);
    adjust(&mut job);
    let Finished {
        mut output,
        mut ending,
        ..
    } = run_build_step(workspace, &job, &folder)?;
    // A fork is believed only when it succeeds.
    if ending.exit != Exit::CLEAN && job.fork.take().is_some() {
        Finished { output, ending, .. } = run_build_step(workspace, &job, &folder)?;
    }
    if ending.exit == Exit::CLEAN {
        if workspace.confinement == Confinement::OtherUser {
            other_user::give(folder.path(), other_user::ROOT)?;
        }
        make_runnable(folder.path())?;
        return Ok(CompilerOutcome::Compiled(folder));
    }

    let message = decode_output(&output) + &ending.errors;
    // A full disk or a killed compiler says nothing about the student's code.
    if ending.exit == Exit::Signal(libc::SIGKILL) || is_disk_full(folder.path()) {
        bail!("the compiler was killed or ran out of disk: {message}");
    }
    if let Exit::Limit(limit) = ending.exit {
        return Ok(CompilerOutcome::Failed(CompileFailure::PastLimit(limit)));
    }
    // The scratch folder's name means nothing to a student, and is different each time.
    let message = message.replace(&format!("{}/", folder.path().display()), "");
    Ok(CompilerOutcome::Failed(CompileFailure::Rejected(message)))
}

/// What the toolchain's `warn` command prints. Whether it succeeds does not matter.
pub fn run_warning_pass(
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &[BuildFile],
    flags: &[String],
    adjust: impl FnOnce(&mut Job),
) -> Result<String> {
    let folder = workspace.new_folder()?;
    write_files(folder.path(), files).context("cannot copy a source file to the scratch folder")?;
    let mut command = fill(tool, &tool.toolchain().warn, files, folder.path())?;
    command.extend_from_slice(flags);
    let mut job = workspace.tool_job(tool, command, &folder, COMPILER_LIMITS);
    adjust(&mut job);
    Ok(run_build_step(workspace, &job, &folder)?.ending.errors)
}

/// Runs a job to its end, with no input, and with a compiler's time.
pub fn run_build_step(workspace: &Workspace, job: &Job, folder: &Arc<Folder>) -> Result<Finished> {
    let allowance = Allowance {
        seconds: COMPILER_LIMITS.seconds,
        per_turn: false,
        output_bytes: megabytes(COMPILER_LIMITS.output_mb),
        terminal: false,
    };
    let mut process = Process::start(
        &workspace.supervisors,
        job,
        Arc::clone(folder),
        Connection::Pipes,
        allowance,
    )?;
    finish(&mut process, "")
}

pub(super) fn write_files<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = &'a BuildFile>,
) -> std::io::Result<()> {
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, &file.bytes)?;
    }
    Ok(())
}

/// One of the toolchain's commands, for these files in this folder.
fn fill(
    tool: &ConfinedTool,
    template: &[String],
    files: &[BuildFile],
    folder: &Path,
) -> Result<Vec<String>> {
    let mut sources = Vec::new();
    for file in files {
        if file.is_compiled {
            sources.push(file.path.as_str());
        }
    }
    let placeholders = Placeholders {
        build: &folder.display().to_string(),
        file: &files.first().context("there is no file to compile")?.path,
        main: "",
        sources: &sources,
        memory_mb: COMPILER_LIMITS.memory_mb,
    };
    tool.command(template, &placeholders)
}

/// A confined linker cannot `chmod` what it wrote.
fn make_runnable(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::set_permissions(entry.path(), Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

fn is_disk_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES)
}
