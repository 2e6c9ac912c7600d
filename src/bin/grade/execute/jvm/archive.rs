//! An archive of the classes that a JVM loaded in a rehearsal. Later JVMs map it into memory, and so
//! start sooner.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::execute::scratch::Folder;
use crate::execute::workspace::Workspace;

const FILE: &str = "classes.jsa";

/// A JVM that cannot use the archive only starts more slowly. One that is told of a missing archive
/// does without the JDK's own too.
pub fn option_to_use(folder: &Path) -> Option<String> {
    let archive = folder.join(FILE);
    let option = format!("-XX:SharedArchiveFile={}", archive.display());
    archive.is_file().then_some(option)
}

/// `rehearse` runs a JVM in a scratch folder with one more option, and says whether that ended well.
pub fn make_in(
    folder: &Path,
    workspace: &Workspace,
    rehearse: impl FnOnce(&Arc<Folder>, Option<String>) -> Result<bool>,
) -> Result<()> {
    // It costs more than it saves in one command.
    if !workspace.store.lasts {
        return Ok(());
    }
    let scratch = workspace.new_folder()?;
    let archive = scratch.path().join(FILE);
    let option = format!("-XX:ArchiveClassesAtExit={}", archive.display());
    if rehearse(&scratch, Some(option))? && archive.is_file() {
        fs::copy(archive, folder.join(FILE))?;
    }
    Ok(())
}
