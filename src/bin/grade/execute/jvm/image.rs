//! What a submission's warm JVM starts from: the host and the drivers in a jar, and for a large class
//! an archive of the classes that they load.

use std::fs::File;
use std::io::Write;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{WARM_OPTIONS, read_classes};
use crate::execute::build::COMPILER_LIMITS;
use crate::execute::child::Child;
use crate::execute::machine::Folder;
use crate::execute::process::Process;
use crate::execute::supervisor::Job;
use crate::execute::{Allowance, Compilation, Exit, Finished, Machine, finish};
use crate::language::JAVA;
use crate::model::BuildFile;

const HOST: &str = "WarmHost";
/// The archive costs about what it saves on this many submissions.
const WORTH_AN_ARCHIVE: usize = 30;

/// On top of a new process's options. A class is defined for each case, so generating code for calling it
/// by reflection is wasted. An archive that stays at its own address is shared, not copied.
const OPTIONS: [&str; 3] = [
    "-XX:ArchiveRelocationMode=0",
    "-Dsun.reflect.inflationThreshold=2000000000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];

pub struct HostImage {
    folder: Arc<Folder>,
    /// The classes to archive, until a job takes that on. The others go ahead without an archive.
    to_archive: Mutex<Option<Vec<String>>>,
    /// The option that uses the archive, once there is one.
    archive: OnceLock<String>,
}

impl HostImage {
    pub fn build(machine: &Machine, workload: usize) -> Result<Self> {
        let source = BuildFile::source("WarmHost.java", include_str!("WarmHost.java"));
        let folder = match machine.compile(JAVA, &[source])? {
            Compilation::Built(build) => build.folder.clone(),
            Compilation::Failed(failure) => return Err(anyhow!("{failure:?}")),
        };
        let host = read_classes(&folder.0)?
            .context("this JDK writes classes in a form that is not known; use --fresh")?;
        let classes = || host.iter().chain(machine.jvm.shared_drivers());
        let mut jar = ZipWriter::new(File::create(folder.0.join("host.jar"))?);
        for class in classes() {
            let stored =
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            jar.start_file(format!("{}.class", class.name), stored)?;
            jar.write_all(
                &class
                    .with_exit_redirected()
                    .context("a driver is too large")?,
            )?;
        }
        jar.finish()?;
        let names = (workload >= WORTH_AN_ARCHIVE)
            .then(|| classes().map(|class| class.name.clone()).collect());
        Ok(Self {
            folder,
            to_archive: Mutex::new(names),
            archive: OnceLock::new(),
        })
    }

    fn make_archive(&self, machine: &Machine, classes: Vec<String>) -> Result<()> {
        let archive = self.folder.0.join("host.jsa").display().to_string();
        let mut job = Job {
            limits: COMPILER_LIMITS,
            ..self.job(machine, &self.folder)?
        };
        job.command
            .insert(1, format!("-XX:ArchiveClassesAtExit={archive}"));
        job.command.extend(classes);
        let allowance = Allowance {
            seconds: COMPILER_LIMITS.seconds,
            ..machine.allowance(JAVA)
        };
        let Finished { ending, .. } = finish(
            &mut Process::new(Child::start(&job, self.folder.clone(), false)?, allowance),
            "",
        )?;
        // A JVM that cannot make or use one only starts more slowly.
        if ending.exit == Exit::CLEAN {
            self.archive
                .get_or_init(|| format!("-XX:SharedArchiveFile={archive}"));
        }
        Ok(())
    }

    pub fn start(&self, machine: &Machine) -> Result<Child> {
        let to_archive = self
            .to_archive
            .lock()
            .ok()
            .and_then(|mut classes| classes.take());
        to_archive
            .map(|classes| self.make_archive(machine, classes))
            .transpose()?;
        let scratch = machine.folder()?;
        Child::start(&self.job(machine, &scratch)?, scratch, false)
    }

    fn job(&self, machine: &Machine, scratch: &Folder) -> Result<Job> {
        let mut job = machine.run_job(
            machine.language(JAVA),
            &[self.folder.0.join("host.jar")],
            "",
            HOST,
            scratch,
        )?;
        let options = WARM_OPTIONS.into_iter().chain(OPTIONS).map(str::to_owned);
        job.command
            .splice(1..1, options.chain(self.archive.get().cloned()));
        job.readable.push(self.folder.0.clone());
        Ok(Job {
            is_tame: true,
            ..job
        })
    }
}
