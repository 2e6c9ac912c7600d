//! Starts a submission's warm JVM, from a jar with the host and the shared drivers.

use anyhow::Result;

use super::class_file::{ClassFile, HOST_CLASS};
use super::drivers::Drivers;
use super::jar::{Jar, own_classes};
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

const SOURCES: [(&str, &str); 5] = [
    ("WarmHost.java", include_str!("WarmHost.java")),
    ("WarmHostFrames.java", include_str!("WarmHostFrames.java")),
    ("WarmHostPrinter.java", include_str!("WarmHostPrinter.java")),
    ("WarmHostProgram.java", include_str!("WarmHostProgram.java")),
    ("WarmHostState.java", include_str!("WarmHostState.java")),
];

pub struct HostImage {
    tool: ConfinedTool,
    jar: Jar,
}

impl HostImage {
    pub fn build(workspace: &Workspace, javac: &Javac, drivers: &Drivers) -> Result<Self> {
        let mut texts = Vec::from(SOURCES.map(|(_, text)| text));
        texts.push(&drivers.name_in_store);
        let name = javac.tool.name_in_store(&texts);
        let folder = workspace.store.folder(&name, |folder| {
            let sources = SOURCES.map(|(name, text)| BuildFile::source(name, text));
            let host_classes = own_classes(javac.compile(workspace, &sources)?.outcome)?;
            let mut classes: Vec<&ClassFile> = host_classes.iter().collect();
            if drivers.are_shared {
                classes.extend(&drivers.classes);
            }
            let image = Self {
                tool: javac.tool.clone(),
                jar: Jar::write(folder, &classes)?,
            };
            image.jar.add_archive(workspace, |scratch, option| {
                let mut job = image.job(workspace, scratch, option)?;
                job.limits = COMPILER_LIMITS;
                job.command.extend(classes.iter().map(|it| it.name.clone()));
                Ok(run_build_step(&job, scratch)?.ending.exit == Exit::CLEAN)
            })
        })?;
        Ok(Self {
            tool: javac.tool.clone(),
            jar: Jar { folder },
        })
    }

    /// Starts a JVM that runs the host.
    pub fn start(&self, workspace: &Workspace) -> Result<Child> {
        let folder = workspace.new_folder()?;
        let job = self.job(workspace, &folder, self.jar.option_to_use_archive())?;
        Child::start(&job, folder, Connection::Pipes)
    }

    fn job(&self, workspace: &Workspace, folder: &Folder, archive_option: String) -> Result<Job> {
        let target = RunTarget {
            builds: &[&self.jar.path()],
            file: "",
            main: HOST_CLASS,
        };
        let mut job = workspace.run_job(&self.tool, &target, folder)?;
        // The JVM's options have to come before the class, so ours go first.
        let usual_arguments = job.command.split_off(1);
        job.command
            .extend(options::FOR_ALL.iter().map(ToString::to_string));
        job.command.extend(options::FOR_HOSTS.map(String::from));
        job.command.push(archive_option);
        job.command.extend(usual_arguments);
        job.readable.push(self.jar.folder.clone());
        job.is_warm_jvm = true;
        Ok(job)
    }
}
