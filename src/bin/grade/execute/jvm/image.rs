//! What a submission's warm JVM starts from: a jar with the host and the shared drivers.
//!
//! When there are many submissions, there is also an archive of the classes that those load, which
//! the JVM maps into memory and so starts sooner.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::class_file::{self, ClassFile, HOST_CLASS};
use super::drivers::Drivers;
use super::javac::Javac;
use super::options;
use crate::execute::child::Child;
use crate::execute::compiler::{COMPILER_LIMITS, run_build_step};
use crate::execute::ending::Exit;
use crate::execute::job::Job;
use crate::execute::scratch::Folder;
use crate::execute::streams::Connection;
use crate::execute::workspace::{ConfinedTool, RunTarget, Workspace};
use crate::model::BuildFile;

const JAR: &str = "host.jar";
const ARCHIVE: &str = "host.jsa";

/// The archive costs about what it saves on this many submissions.
const SUBMISSIONS_WORTH_AN_ARCHIVE: usize = 30;

pub struct HostImage {
    tool: ConfinedTool,
    folder: Arc<Folder>,
    /// The classes in the jar.
    class_names: Vec<String>,
    /// True until one thread takes on making the archive. The others go ahead without it.
    wants_archive: AtomicBool,
    /// The option that uses the archive, once there is one.
    archive_option: OnceLock<String>,
}

impl HostImage {
    pub fn build(
        workspace: &Workspace,
        javac: &Javac,
        drivers: &Drivers,
        submissions: usize,
    ) -> Result<Self> {
        let source = BuildFile::source("WarmHost.java", include_str!("WarmHost.java"));
        let outcome = javac.compile(workspace, &[source])?.outcome;
        let folder = outcome.required("the warm JVM's own code does not compile")?;
        let host_classes = class_file::read_folder(folder.path())?
            .context("this JDK writes classes in a form that is not known; use --fresh")?;

        let mut classes: Vec<&ClassFile> = host_classes.iter().collect();
        if drivers.are_shared {
            classes.extend(&drivers.classes);
        }
        write_jar(&folder.path().join(JAR), &classes)?;
        Ok(Self {
            tool: javac.tool.clone(),
            folder,
            class_names: classes.iter().map(|class| class.name.clone()).collect(),
            wants_archive: AtomicBool::new(submissions >= SUBMISSIONS_WORTH_AN_ARCHIVE),
            archive_option: OnceLock::new(),
        })
    }

    /// Starts a JVM that runs the host.
    pub fn start(&self, workspace: &Workspace) -> Result<Child> {
        if self.wants_archive.swap(false, Ordering::Relaxed) {
            self.make_archive(workspace)?;
        }
        let folder = workspace.new_folder()?;
        let job = self.job(workspace, &folder, self.archive_option.get())?;
        Child::start(&job, folder, Connection::Pipes)
    }

    fn make_archive(&self, workspace: &Workspace) -> Result<()> {
        let archive = self.folder.path().join(ARCHIVE).display().to_string();
        let option = format!("-XX:ArchiveClassesAtExit={archive}");
        let mut job = self.job(workspace, &self.folder, Some(&option))?;
        job.limits = COMPILER_LIMITS;
        job.command.extend_from_slice(&self.class_names);
        // A JVM that cannot make or use an archive only starts more slowly.
        if run_build_step(&job, &self.folder)?.ending.exit == Exit::CLEAN {
            let _ = self
                .archive_option
                .set(format!("-XX:SharedArchiveFile={archive}"));
        }
        Ok(())
    }

    fn job(
        &self,
        workspace: &Workspace,
        folder: &Folder,
        archive_option: Option<&String>,
    ) -> Result<Job> {
        let target = RunTarget {
            builds: &[&self.folder.path().join(JAR)],
            file: "",
            main: HOST_CLASS,
        };
        let mut job = workspace.run_job(&self.tool, &target, folder)?;
        // The JVM's options have to come before the class, so ours go first.
        let usual_arguments = job.command.split_off(1);
        job.command.extend(options::FOR_ALL.map(String::from));
        job.command.extend(options::FOR_HOSTS.map(String::from));
        if let Some(option) = archive_option {
            job.command.push(option.clone());
        }
        job.command.extend(usual_arguments);
        job.readable.push(self.folder.path().to_owned());
        job.is_warm_jvm = true;
        Ok(job)
    }
}

fn write_jar(path: &Path, classes: &[&ClassFile]) -> Result<()> {
    let uncompressed = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut jar = ZipWriter::new(File::create(path)?);
    for class in classes {
        let bytes = class
            .with_exit_redirected()
            .context("a driver is too large")?;
        jar.start_file(format!("{}.class", class.name), uncompressed)?;
        jar.write_all(&bytes)?;
    }
    jar.finish()?;
    Ok(())
}
