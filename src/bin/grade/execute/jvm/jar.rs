//! A jar of our own classes, from which a JVM starts.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::class_file::{self, ClassFile};
use crate::execute::compiler::CompilerOutcome;

const JAR: &str = "classes.jar";

pub struct Jar {
    /// A JVM has to be allowed to read it. The archive of its classes lies there too.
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
}

/// The classes that were compiled from Java of our own.
pub fn own_classes(outcome: CompilerOutcome) -> Result<Vec<ClassFile>> {
    let folder = outcome.required("the grader's own Java does not compile")?;
    class_file::read_folder(folder.path())
        .context("this JDK writes classes in a form that is not known; use --fresh")
}
