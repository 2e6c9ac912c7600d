//! Starts a submission's warm JVM, from a jar with the host and the classes that all its runs share.

use std::path::PathBuf;

use anyhow::Result;

use super::class_file::{ClassFile, HOST_CLASS};
use super::jar::{Jar, own_classes};
use super::javac::Javac;
use super::{archive, options};
use crate::execute::child::Child;
use crate::execute::compiler::{COMPILER_LIMITS, run_build_step};
use crate::execute::ending::Exit;
use crate::execute::job::Job;
use crate::execute::scratch::Folder;
use crate::execute::streams::Connection;
use crate::execute::workspace::{ConfinedTool, RunTarget, Workspace};
use crate::model::BuildFile;

const SOURCES: [(&str, &str); 3] = [
    ("WarmHost.java", include_str!("WarmHost.java")),
    ("WarmHostFrames.java", include_str!("WarmHostFrames.java")),
    ("WarmHostLoader.java", include_str!("WarmHostLoader.java")),
];

pub struct HostImage {
    tool: ConfinedTool,
    jar: Jar,
    more_jars: Vec<PathBuf>,
}

/// What a host loads once for all its runs: drivers, or a test framework.
pub struct Shared<'a> {
    /// It changes when they do.
    pub name: &'a str,
    pub classes: &'a [ClassFile],
    pub jars: &'a [PathBuf],
    /// A class and its arguments. What that loads goes into the archive too.
    pub rehearsal: &'a [String],
}

impl HostImage {
    pub fn build(workspace: &Workspace, javac: &Javac, shared: &Shared) -> Result<Self> {
        let mut texts = Vec::from(SOURCES.map(|(_, text)| text));
        texts.push(shared.name);
        let name = javac.tool.name_in_store(&texts);
        let image_with = |jar| Self {
            tool: javac.tool.clone(),
            jar,
            more_jars: shared.jars.to_vec(),
        };
        let folder = workspace.store.folder(&name, |folder| {
            let sources = SOURCES.map(|(name, text)| BuildFile::source(name, text));
            let host_classes = own_classes(javac.compile(workspace, &sources)?.outcome)?;
            let classes = Vec::from_iter(host_classes.iter().chain(shared.classes));
            let image = image_with(Jar::write(folder, &classes, true)?);
            archive::make_in(folder, workspace, |scratch, option| {
                let mut job = image.job(workspace, scratch, &[], option)?;
                job.limits = COMPILER_LIMITS;
                job.command.push(shared.rehearsal.join(" "));
                job.command
                    .extend(classes.iter().map(|class| class.name_in_java()));
                Ok(run_build_step(workspace, &job, scratch)?.ending.exit == Exit::CLEAN)
            })
        })?;
        Ok(image_with(Jar { folder }))
    }

    /// Starts a JVM that runs the host.
    pub fn start(&self, workspace: &Workspace, is_only_for_trials: bool) -> Result<Child> {
        let to_die: &[&str] = if !is_only_for_trials {
            &options::TO_DIE_WHEN_FULL
        } else if self.more_jars.is_empty() {
            &options::TO_DIE_AT_A_BROKEN_CLASS
        } else {
            // A framework's host is slow to start again.
            &[]
        };
        let folder = workspace.new_folder()?;
        let archive_option = archive::option_to_use(&self.jar.folder);
        let job = self.job(workspace, &folder, to_die, archive_option)?;
        Child::start(&workspace.supervisors, &job, folder, Connection::Pipes)
    }

    fn job(
        &self,
        workspace: &Workspace,
        folder: &Folder,
        more_options: &[&str],
        archive_option: Option<String>,
    ) -> Result<Job> {
        let own_jar = self.jar.path();
        let mut class_path = vec![own_jar.as_path()];
        class_path.extend(self.more_jars.iter().map(PathBuf::as_path));
        let target = RunTarget {
            builds: &class_path,
            file: "",
            main: HOST_CLASS,
        };
        let mut job = workspace.run_job(&self.tool, &target, folder)?;
        let more = [&options::FOR_HOSTS, more_options].concat();
        options::add_to(&mut job, &more, archive_option);
        job.readable.push(self.jar.folder.clone());
        job.is_warm_jvm = true;
        Ok(job)
    }
}
