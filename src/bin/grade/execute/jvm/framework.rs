//! JUnit and the classes of ours that start it, made ready once for all submissions.
//!
//! A suite may use files, threads or anything else, so its ordinary run has a new JVM. That starts
//! from an archive of the framework's classes. Trials are many, and share a warm JVM.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};

use super::class_file::{self, ClassFile};
use super::image::{HostImage, Shared};
use super::jar::{Jar, own_classes};
use super::javac::{Javac, joined};
use super::{archive, options};
use crate::execute::compiler::{self, COMPILER_LIMITS, run_build_step};
use crate::execute::ending::Exit;
use crate::execute::job::Job;
use crate::execute::workspace::{ConfinedTool, RunTarget, Workspace};
use crate::model::{BuildOptions, JavaFramework};
use crate::text::digest;

pub struct Framework {
    pub(super) settings: Arc<JavaFramework>,
    /// Our own jar is the first.
    pub class_path: Vec<PathBuf>,
    /// What is in that jar.
    pub(super) classes: Vec<ClassFile>,
    jar: Jar,
    /// An instructor's own command may not be one that takes a JVM's options.
    takes_options: bool,
    host_image: OnceLock<Result<HostImage, String>>,
}

impl Framework {
    pub fn prepare(
        workspace: &Workspace,
        tool: &ConfinedTool,
        settings: &Arc<JavaFramework>,
    ) -> Result<Self> {
        let name = tool.name_in_store(&[&digest_of(settings)]);
        let folder = (workspace.store).folder(&name, |it| fill(it, workspace, tool, settings))?;
        let classes = class_file::read_folder(&folder).context("JUnit's starter is damaged")?;
        let jar = Jar { folder };
        Ok(Self {
            class_path: class_path(&jar, settings),
            settings: Arc::clone(settings),
            classes,
            jar,
            takes_options: tool.toolchain().built_in,
            host_image: OnceLock::new(),
        })
    }

    /// What a compiler or a JVM has to be allowed to read.
    pub fn folder(&self) -> &Path {
        &self.jar.folder
    }

    /// Has a job that starts a JVM start it from the archive.
    pub fn add_to(&self, job: &mut Job) {
        job.readable.push(self.jar.folder.clone());
        if self.takes_options {
            options::add_to(job, &[], archive::option_to_use(&self.jar.folder));
        }
    }

    pub(super) fn host_image(&self, workspace: &Workspace, javac: &Javac) -> Result<&HostImage> {
        let shared = Shared {
            name: &self.jar.folder.display().to_string(),
            classes: &self.classes,
            jars: &self.class_path[1..],
            rehearsal: &self.settings.rehearsal,
        };
        let build = || HostImage::build(workspace, javac, &shared);
        let image = (self.host_image).get_or_init(|| build().map_err(|it| format!("{it:#}")));
        image.as_ref().map_err(|reason| anyhow!("{reason}"))
    }
}

fn digest_of(settings: &JavaFramework) -> String {
    let mut parts = Vec::from_iter(settings.sources.iter().map(|source| source.bytes.clone()));
    parts.extend(settings.own_jars.iter().map(|jar| jar.bytes.to_vec()));
    // An installed jar is a link to a file that has its version in its name.
    let installed = settings.installed_jars.iter().flat_map(fs::canonicalize);
    parts.extend(installed.map(|path| path.into_os_string().into_encoded_bytes()));
    digest(parts)
}

fn class_path(jar: &Jar, settings: &JavaFramework) -> Vec<PathBuf> {
    let mut paths = vec![jar.path()];
    for number in 0..settings.own_jars.len() {
        paths.push(jar.folder.join(format!("{number}.jar")));
    }
    paths.extend(settings.installed_jars.iter().map(PathBuf::from));
    paths
}

/// Puts the assignment's jars, our classes, their jar and the archive in a folder of the store.
fn fill(
    folder: &Path,
    workspace: &Workspace,
    tool: &ConfinedTool,
    settings: &JavaFramework,
) -> Result<()> {
    let folder = folder.to_owned();
    let paths = class_path(
        &Jar {
            folder: folder.clone(),
        },
        settings,
    );
    for (jar, path) in settings.own_jars.iter().zip(&paths[1..]) {
        fs::write(path, &jar.bytes)?;
    }
    let build = BuildOptions {
        flags: vec!["-cp".into(), joined(&paths[1..])],
        ..BuildOptions::default()
    };
    let grant = |job: &mut Job| job.readable.push(folder.clone());
    let outcome = compiler::compile_with(workspace, tool, &settings.sources, &build, grant)?;
    let classes = own_classes(outcome)?;
    for class in &classes {
        let name = format!("{}.class", class.name_in_java());
        fs::write(folder.join(name), class.bytes())?;
    }
    Jar::write(&folder, &Vec::from_iter(&classes), false)?;
    if !tool.toolchain().built_in {
        return Ok(());
    }
    archive::make_in(&folder, workspace, |scratch, option| {
        let target = RunTarget {
            builds: &Vec::from_iter(paths.iter().map(PathBuf::as_path)),
            file: "",
            main: &settings.rehearsal[0],
        };
        let mut job = workspace.run_job(tool, &target, scratch)?;
        options::add_to(&mut job, &[], option);
        job.command.extend_from_slice(&settings.rehearsal[1..]);
        job.limits = COMPILER_LIMITS;
        Ok(run_build_step(workspace, &job, scratch)?.ending.exit == Exit::CLEAN)
    })
}
