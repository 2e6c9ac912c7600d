//! Drivers, and the warm path: one compiler for many submissions, and one JVM for each.
//!
//! Starting a JVM takes far longer than a first-course case does. So compilers stay running between
//! submissions (`pool`), and all the cases of one submission run in one JVM (`host`), each in a new
//! class loader. A program that could tell the difference (`isolation`) gets new processes instead.

mod archive;
mod class_file;
mod drivers;
mod frames;
mod framework;
mod host;
mod image;
mod isolation;
mod jar;
mod javac;
mod libraries;
mod options;
mod pool;
mod runtime;
mod warm_classes;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};

pub use drivers::DriverSources;
pub use framework::Framework;
pub use host::{Host, NeedsProcess};
pub use warm_classes::WarmClasses;

use super::compiler::CompilerOutcome;
use super::workspace::{ConfinedTool, Workspace};
use crate::language::{calls, trials};
use crate::model::{BuildFile, BuildOptions, DataFile, JavaFramework};
use drivers::Drivers;
use image::{HostImage, Shared};
use javac::Javac;
use libraries::Libraries;
use pool::CompilerPool;
use runtime::CompiledRuntime;

const COMPILERS_FOR_TRIALS: usize = 2;

/// What an assignment brings for the JVM.
pub struct JvmSources {
    pub drivers: DriverSources,
    pub frameworks: Vec<Arc<JavaFramework>>,
    pub libraries: Vec<DataFile>,
}

pub struct JvmCompilation {
    pub outcome: CompilerOutcome,
    pub framework: Option<Arc<Framework>>,
    /// The classes, if they would behave in a warm JVM as they do in a new one.
    pub warm_classes: Option<Arc<WarmClasses>>,
}

pub struct Jvm {
    javac: Javac,
    drivers: Drivers,
    frameworks: Vec<Arc<Framework>>,
    runtimes: [CompiledRuntime; 2],
    /// It is absent when every run gets a new process.
    image: Option<HostImage>,
    /// Trials are built and run warm even then, since there are thousands. Their results are only
    /// believed once an ordinary run has shown the same.
    for_trials: OnceLock<Result<(Javac, HostImage), String>>,
}

impl Jvm {
    /// Compiles the drivers, and prepares the warm path if there are `warm_jobs` to use it.
    pub fn start(
        workspace: &Workspace,
        tool: &ConfinedTool,
        sources: &JvmSources,
        warm_jobs: Option<usize>,
    ) -> Result<Self> {
        let mut frameworks = Vec::new();
        for settings in &sources.frameworks {
            frameworks.push(Arc::new(Framework::prepare(workspace, tool, settings)?));
        }
        let libraries = Libraries::prepare(workspace, &sources.libraries)?;
        let pool = match warm_jobs {
            Some(jobs) => Some(CompilerPool::new(
                workspace,
                tool,
                jobs,
                folders_of(&frameworks, &libraries),
            )?),
            None => None,
        };
        let javac = Javac::new(tool.clone(), pool, libraries);
        let drivers = Drivers::compile(workspace, &javac, &sources.drivers)?;
        let image = match warm_jobs {
            Some(_) => Some(image_with(workspace, &javac, &drivers)?),
            None => None,
        };
        Ok(Self {
            javac,
            drivers,
            frameworks,
            runtimes: [&calls::JAVA_RUNTIME, &trials::JAVA_RUNTIME].map(CompiledRuntime::new),
            image,
            for_trials: OnceLock::new(),
        })
    }

    pub fn compile(
        &self,
        workspace: &Workspace,
        files: &[BuildFile],
        options: &BuildOptions,
    ) -> Result<JvmCompilation> {
        let is_trial = options.is_trial && self.javac.tool.toolchain().built_in;
        let may_run_warm = self.image.is_some() || is_trial;
        let mut javac = &self.javac;
        if is_trial && self.image.is_none() {
            javac = &self.warm_for_trials(workspace)?.0;
        }
        if let Some(settings) = &options.framework {
            return self.compile_with_suite(workspace, javac, files, options, settings);
        }
        let mut files = files.to_vec();
        let mut stubbed = Vec::new();
        let mut trusted = Vec::new();
        for compiled in &self.runtimes {
            if may_run_warm && compiled.runtime.is_among(&files) {
                compiled.runtime.replace_with_stub(&mut files);
                stubbed.push(compiled);
                trusted.extend(compiled.runtime.classes.iter().map(|(name, _)| *name));
            }
        }
        let result = javac.compile_with(workspace, &files, options, &[])?;
        if let CompilerOutcome::Compiled(folder) = &result.outcome {
            for compiled in stubbed {
                compiled.add_to(folder, workspace, javac)?;
            }
        }
        let mut warm_classes = None;
        let uses_hashes = result.may_use_identity_hashes || self.drivers.may_use_identity_hashes;
        if let CompilerOutcome::Compiled(folder) = &result.outcome
            && may_run_warm
            && (is_trial || !uses_hashes)
            && let Some(classes) = class_file::read_folder(folder.path())
        {
            warm_classes =
                WarmClasses::new(classes, &trusted, &self.drivers, is_trial).map(Arc::new);
        }
        Ok(JvmCompilation {
            outcome: result.outcome,
            framework: None,
            warm_classes,
        })
    }

    fn compile_with_suite(
        &self,
        workspace: &Workspace,
        javac: &Javac,
        files: &[BuildFile],
        options: &BuildOptions,
        settings: &Arc<JavaFramework>,
    ) -> Result<JvmCompilation> {
        let framework = self
            .frameworks
            .iter()
            .find(|framework| framework.settings == *settings);
        let framework = framework.context("the suite's framework was not prepared")?;
        let outcome =
            (javac.compile_with(workspace, files, options, &framework.class_path)?).outcome;
        // A warm JVM has only classes, and no resources or libraries.
        let may_run_warm = options.is_trial
            && javac.tool.toolchain().built_in
            && files.iter().all(|file| file.is_compiled)
            && javac.libraries.jars.is_empty();
        let mut warm_classes = None;
        if let CompilerOutcome::Compiled(folder) = &outcome
            && may_run_warm
            && let Some(classes) = class_file::read_folder(folder.path())
        {
            warm_classes = WarmClasses::on_framework(&classes, &framework.classes).map(Arc::new);
        }
        Ok(JvmCompilation {
            outcome,
            framework: Some(Arc::clone(framework)),
            warm_classes,
        })
    }

    pub fn libraries(&self) -> &[PathBuf] {
        &self.javac.libraries.jars
    }

    pub fn drivers_folder(&self) -> Option<&Path> {
        self.drivers.folder()
    }

    pub fn start_host(
        &self,
        workspace: &Workspace,
        framework: Option<&Arc<Framework>>,
        is_only_for_trials: bool,
    ) -> Result<Host> {
        let image = match (framework, &self.image) {
            (Some(framework), _) => framework.host_image(workspace, &self.javac)?,
            (None, Some(image)) => image,
            (None, None) => &self.warm_for_trials(workspace)?.1,
        };
        let child = image.start(workspace, is_only_for_trials)?;
        Host::connect(child, framework.cloned(), is_only_for_trials)
    }

    fn warm_for_trials(&self, workspace: &Workspace) -> Result<&(Javac, HostImage)> {
        let start = || -> Result<(Javac, HostImage)> {
            let tool = self.javac.tool.clone();
            let readable = folders_of(&self.frameworks, &self.javac.libraries);
            let pool = Some(CompilerPool::new(
                workspace,
                &tool,
                COMPILERS_FOR_TRIALS,
                readable,
            )?);
            let javac = Javac::new(tool, pool, self.javac.libraries.clone());
            let image = image_with(workspace, &javac, &self.drivers)?;
            Ok((javac, image))
        };
        let started = self
            .for_trials
            .get_or_init(|| start().map_err(|error| format!("{error:#}")));
        started.as_ref().map_err(|reason| anyhow!("{reason}"))
    }
}

fn folders_of(frameworks: &[Arc<Framework>], libraries: &Libraries) -> Vec<PathBuf> {
    let folders = frameworks.iter().map(|framework| framework.folder());
    folders
        .map(Path::to_owned)
        .chain(libraries.folder.clone())
        .collect()
}

fn image_with(workspace: &Workspace, javac: &Javac, drivers: &Drivers) -> Result<HostImage> {
    let shared = Shared {
        name: &drivers.name_in_store,
        classes: if drivers.are_shared {
            &drivers.classes
        } else {
            &[]
        },
        jars: &[],
        rehearsal: &[],
    };
    HostImage::build(workspace, javac, &shared)
}

/// Gives any bytes to the code that reads class files and frames. It must not panic.
#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz_class_file(data: &[u8]) {
    frames::unpack_files(data);
    if let Some(class) = class_file::ClassFile::parse(data.into()) {
        isolation::can_run_warm(std::slice::from_ref(&class), &[], &[]);
        class.with_exit_redirected();
    }
}
