//! The C of ours that goes into a trial or a memory check, compiled once for each set of flags. It
//! takes longer to compile than a first program does.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::compiler;
use super::workspace::{ConfinedTool, Workspace};
use crate::language::c_runtimes;
use crate::model::{BuildFile, BuildOptions};

const OBJECT: &str = "runtime.o";

/// Puts an object file in place of each runtime's source. One that cannot be compiled by itself, as
/// when a flag names a file of the student's, stays as it is.
pub fn replace_sources(
    workspace: &Workspace,
    tool: &ConfinedTool,
    files: &mut [BuildFile],
    flags: &[String],
) {
    let toolchain = tool.toolchain();
    if !toolchain.built_in || !toolchain.is_c_family() {
        return;
    }
    for runtime in c_runtimes() {
        if let Some(source) = files.iter_mut().find(|file| **file == runtime[0])
            && let Ok(object) = object_of(workspace, tool, &runtime, flags)
        {
            source.path += ".o";
            source.bytes = object;
        }
    }
}

fn object_of(
    workspace: &Workspace,
    tool: &ConfinedTool,
    runtime: &[BuildFile],
    flags: &[String],
) -> Result<Vec<u8>> {
    let (installation, joined_flags) = (tool.tool.installation(), flags.join("\0"));
    let mut texts = vec![installation.as_str(), &joined_flags];
    texts.extend(runtime.iter().flat_map(|file| str::from_utf8(&file.bytes)));
    let fill = |folder: &Path| {
        let options = BuildOptions {
            flags: [flags, &["-c".to_owned()]].concat(),
            ..BuildOptions::default()
        };
        let outcome = compiler::compile(workspace, tool, runtime, &options)?;
        if let compiler::CompilerOutcome::Compiled(built) = outcome {
            fs::copy(built.path().join("program"), folder.join(OBJECT))?;
        }
        Ok(())
    };
    let folder = workspace.store.folder(&tool.name_in_store(&texts), fill)?;
    Ok(fs::read(folder.join(OBJECT))?)
}
