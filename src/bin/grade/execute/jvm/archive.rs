//! An archive of the classes that a JVM loaded in a rehearsal. Later JVMs map it into memory, and so
//! start sooner.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::execute::scratch::Folder;
use crate::execute::workspace::Workspace;

const FILE: &str = "classes.jsa";

/// A JVM that finds no archive in the folder, or cannot use it, only starts more slowly.
pub fn option_to_use(folder: &Path) -> String {
    format!("-XX:SharedArchiveFile={}", folder.join(FILE).display())
}

/// `rehearse` runs a JVM in a scratch folder with one more option, and says whether that ended well.
pub fn make_in(
    folder: &Path,
    workspace: &Workspace,
    rehearse: impl FnOnce(&Arc<Folder>, String) -> Result<bool>,
) -> Result<()> {
    // It costs more than it saves in one command.
    if !workspace.store.lasts {
        return Ok(());
    }
    let scratch = workspace.new_folder()?;
    let archive = scratch.path().join(FILE);
    let option = format!("-XX:ArchiveClassesAtExit={}", archive.display());
    if rehearse(&scratch, option)? && archive.is_file() {
        fs::copy(archive, folder.join(FILE))?;
    }
    Ok(())
}
