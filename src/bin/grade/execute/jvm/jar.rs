//! What a warm JVM starts from: a jar of our classes, and an archive of all the classes that those
//! load. The JVM maps the archive into memory, and so starts sooner.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::class_file::{self, ClassFile};
use crate::execute::compiler::CompilerOutcome;
use crate::execute::scratch::Folder;
use crate::execute::workspace::Workspace;

const JAR: &str = "classes.jar";
const ARCHIVE: &str = "classes.jsa";

pub struct Jar {
    /// A JVM has to be allowed to read it.
    pub folder: PathBuf,
}

impl Jar {
    /// In a warm JVM, `System.exit` has to end only the run.
    pub fn write(folder: &Path, classes: &[&ClassFile], is_for_a_host: bool) -> Result<Self> {
        let jar = Self {
            folder: folder.to_owned(),
        };
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut zip = ZipWriter::new(File::create(jar.path())?);
        for class in classes {
            let bytes = if is_for_a_host {
                class.with_exit_redirected()
            } else {
                Some(class.bytes().to_vec())
            };
            zip.start_file(format!("{}.class", class.name), stored)?;
            zip.write_all(&bytes.context("a driver is too large")?)?;
        }
        zip.finish()?;
        Ok(jar)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(JAR)
    }

    /// A JVM that finds no archive there, or cannot use it, only starts more slowly.
    pub fn option_to_use_archive(&self) -> String {
        let archive = self.folder.join(ARCHIVE);
        format!("-XX:SharedArchiveFile={}", archive.display())
    }

    /// `rehearse` runs a JVM in a folder with one more option, and says whether that ended well.
    pub fn add_archive(
        &self,
        workspace: &Workspace,
        rehearse: impl FnOnce(&Arc<Folder>, String) -> Result<bool>,
    ) -> Result<()> {
        // It costs more than it saves in one command.
        if !workspace.store.lasts {
            return Ok(());
        }
        let folder = workspace.new_folder()?;
        let archive = folder.path().join(ARCHIVE);
        let option = format!("-XX:ArchiveClassesAtExit={}", archive.display());
        if rehearse(&folder, option)? && archive.is_file() {
            fs::copy(archive, self.folder.join(ARCHIVE))?;
        }
        Ok(())
    }
}

/// The classes that were compiled from Java of our own.
pub fn own_classes(outcome: CompilerOutcome) -> Result<Vec<ClassFile>> {
    let folder = outcome.required("the grader's own Java does not compile")?;
    class_file::read_folder(folder.path())
        .context("this JDK writes classes in a form that is not known; use --fresh")
}
