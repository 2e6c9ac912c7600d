//! From sources to a program, and from a program to a process.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::child::Child;
use super::jvm::Classes;
use super::machine::{Folder, Language};
use super::process::Process;
use super::supervisor::Job;
use super::{Allowance, Exit, Finished, Limit, MEGABYTE, Machine, finish};
use crate::language::JAVA;
use crate::model::BuildFile;
use crate::model::Limits;

pub(super) const COMPILER_LIMITS: Limits = Limits {
    seconds: 60.0,
    memory_mb: 1024,
    output_mb: 4,
    disk_mb: 256,
    processes: 256,
};

pub struct Build {
    pub language: String,
    pub(super) folder: Arc<Folder>,
    /// What a warm JVM would be given. Absent when the code could tell the difference.
    pub(super) classes: Option<Classes>,
}

#[derive(Clone)]
pub struct Program {
    pub build: Arc<Build>,
    /// The source file in which it starts.
    pub file: String,
    /// That file's class, or its stem.
    pub main: String,
}

pub enum Compilation {
    Built(Arc<Build>),
    Failed(CompileFailure),
}

/// Why some sources did not become a program. It is never the grader's own failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileFailure {
    /// With all that the compiler printed.
    Rejected(String),
    /// The compiler was stopped.
    PastLimit(Limit),
}

impl Machine {
    /// The program starts in the first source.
    pub fn compile(&self, language: &str, sources: &[BuildFile]) -> Result<Compilation> {
        let folder = self.folder()?;
        let warm = if language == JAVA {
            self.jvm.compile(self, sources, &folder.0)?
        } else {
            None
        };
        let compiled = match warm {
            Some(compiled) => compiled.map_err(CompileFailure::Rejected),
            None => self.compile_cold(self.language(language), sources, &folder)?,
        };
        match compiled {
            Ok(()) => {}
            Err(CompileFailure::Rejected(message)) => {
                let message = message.replace(&format!("{}/", folder.0.display()), "");
                return Ok(Compilation::Failed(CompileFailure::Rejected(message)));
            }
            Err(failure) => return Ok(Compilation::Failed(failure)),
        }
        let classes = if language == JAVA {
            self.jvm.admit(&folder.0)?
        } else {
            None
        };
        Ok(Compilation::Built(Arc::new(Build {
            language: language.to_owned(),
            folder,
            classes,
        })))
    }

    fn compile_cold(
        &self,
        language: &Language,
        sources: &[BuildFile],
        folder: &Arc<Folder>,
    ) -> Result<Result<(), CompileFailure>> {
        for source in sources {
            let path = folder.0.join(&source.path);
            fs::create_dir_all(path.parent().unwrap_or(&folder.0))?;
            fs::write(path, &source.bytes)
                .context("cannot copy a source file to the scratch folder")?;
        }
        let toolchain = &language.tool.toolchain;
        if toolchain.compile.is_empty() {
            return Ok(Ok(()));
        }
        let names: Vec<&str> = sources
            .iter()
            .filter(|source| source.is_compiled)
            .map(|source| source.path.as_str())
            .collect();
        let place = Place {
            build: &folder.0.display().to_string(),
            file: &sources[0].path,
            main: "",
            sources: &names,
        };
        let command = place.command(language, &toolchain.compile, COMPILER_LIMITS)?;
        let job = self.job(Some(language), command, &folder.0, COMPILER_LIMITS);
        let seconds = COMPILER_LIMITS.seconds;
        let allowance = Allowance {
            seconds,
            per_turn: false,
            output_bytes: 4 * MEGABYTE,
            terminal: false,
        };
        let Finished { output, ending } = finish(
            &mut Process::new(Child::start(&job, folder.clone(), false)?, allowance),
            "",
        )?;
        let message = crate::text::decode_output(&output) + &ending.errors;
        // A full disk or a killed compiler says nothing about the student's code.
        if ending.exit != Exit::CLEAN && disk_is_full(&folder.0)
            || ending.exit == Exit::Signal(libc::SIGKILL)
        {
            anyhow::bail!("the compiler was killed or ran out of disk: {message}");
        }
        Ok(match ending.exit {
            Exit::CLEAN => Ok(make_runnable(&folder.0)?),
            Exit::Limit(limit) => Err(CompileFailure::PastLimit(limit)),
            _ => Err(CompileFailure::Rejected(message)),
        })
    }

    /// A new process for the program, or for a driver of it.
    pub(super) fn start_process(
        &self,
        program: &Program,
        driver: &[String],
        allowance: Allowance,
    ) -> Result<Process> {
        let language = self.language(&program.build.language);
        let drivers = self.jvm.drivers().filter(|_| !driver.is_empty());
        let builds: Vec<PathBuf> = drivers
            .into_iter()
            .chain([&*program.build.folder])
            .map(|it| it.0.clone())
            .collect();
        let (main, arguments) = driver.split_first().unwrap_or((&program.main, &[]));
        let scratch = self.folder()?;
        let mut job = self.run_job(language, &builds, &program.file, main, &scratch)?;
        job.command.extend_from_slice(arguments);
        let terminal = allowance.terminal && language.tool.toolchain.terminal && driver.is_empty();
        Ok(Process::new(
            Child::start(&job, scratch, terminal)?,
            allowance,
        ))
    }

    /// The toolchain's `run` command, on some builds that it may read.
    pub(super) fn run_job(
        &self,
        language: &Language,
        builds: &[PathBuf],
        file: &str,
        main: &str,
        scratch: &Folder,
    ) -> Result<Job> {
        let build = builds
            .iter()
            .map(|build| build.display().to_string())
            .collect::<Vec<String>>()
            .join(":");
        let place = Place {
            build: &build,
            file,
            main,
            sources: &[],
        };
        let command = place.command(language, &language.tool.toolchain.run, self.limits)?;
        let mut job = self.job(Some(language), command, &scratch.0, self.limits);
        job.readable.extend_from_slice(builds);
        Ok(job)
    }
}

/// What the placeholders in a toolchain's commands stand for.
struct Place<'a> {
    build: &'a str,
    file: &'a str,
    main: &'a str,
    sources: &'a [&'a str],
}

impl Place<'_> {
    fn command(
        &self,
        language: &Language,
        template: &[String],
        limits: Limits,
    ) -> Result<Vec<String>> {
        let fill = |word: &String| match word.as_str() {
            "{sources}" => self
                .sources
                .iter()
                .map(|&source| source.to_owned())
                .collect(),
            _ => vec![
                word.replace("{memory_mb}", &limits.memory_mb.to_string())
                    .replace("{build}", self.build)
                    .replace("{main}", self.main)
                    .replace("{file}", self.file),
            ],
        };
        let mut command: Vec<String> = template.iter().flat_map(fill).collect();
        command[0] = language.tool.resolve(&command[0])?.display().to_string();
        Ok(command)
    }
}

/// A confined linker cannot `chmod` what it wrote.
fn make_runnable(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::set_permissions(entry.path(), Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

fn disk_is_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < 16 * MEGABYTE)
}
