//! What all the runs of one command share: tools, a scratch folder, the sandbox's rules.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};

use super::build::{Compilation, Program};
use super::child::Child;
use super::jvm::Jvm;
use super::process::Process;
use super::supervisor::{Job, remove_folder};
use super::{
    Allowance, Confinement, Conversation, Exit, Finished, MEGABYTE, Tool, finish, sandbox, tool,
};
use crate::assignment::Assignment;
use crate::language::JAVA;
use crate::model::BuildFile;
use crate::model::Limits;

/// A time limit is at least this many starts of a trivial program, so a slow machine gets longer.
const STARTS_IN_A_LIMIT: f64 = 15.0;

const SCRATCH_PREFIX: &str = "answer-key-scratch-";

static SCRATCH_ROOTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Clears up for a process that is about to exit without unwinding.
pub fn remove_scratch() {
    SCRATCH_ROOTS
        .lock()
        .iter()
        .flat_map(|roots| roots.iter())
        .for_each(|root| remove_folder(root));
}

/// Removes what a killed `grade` left beside this root. A live one holds a lock on its own from
/// before it puts anything there.
fn remove_abandoned(root: &Path) {
    let siblings = root
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    for entry in siblings.filter(|it| it.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX))
    {
        let is_own = entry
            .metadata()
            .is_ok_and(|it| it.is_dir() && it.uid() == rustix::process::geteuid().as_raw());
        let is_used = || fs::read_dir(entry.path()).is_ok_and(|mut inside| inside.next().is_some());
        if is_own
            && is_used()
            && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
        {
            remove_folder(&entry.path());
        }
    }
}

/// A scratch folder that is removed with its last user.
pub struct Folder(pub PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        remove_folder(&self.0);
    }
}

pub struct Options {
    pub confinement: Confinement,
    /// A new process for every compilation and every case.
    pub fresh: bool,
    pub jobs: usize,
    /// How many submissions will be run, which decides what is worth preparing.
    pub workload: usize,
    /// Paths that stay unreadable even inside a folder that tools need.
    pub secrets: Vec<PathBuf>,
}

pub(super) struct Language {
    pub tool: Tool,
    readable: Vec<PathBuf>,
    seconds: f64,
}

pub struct Machine {
    pub(super) jvm: Jvm,
    languages: BTreeMap<String, Language>,
    confinement: Confinement,
    secrets: Vec<PathBuf>,
    pub(super) limits: Limits,
    folders_made: AtomicU64,
    root: Folder,
    _lock: File,
}

impl Machine {
    /// Fails unless each tool can compile and run a trivial program where it is confined.
    pub fn start(
        assignment: &Assignment,
        tools: BTreeMap<String, Tool>,
        options: &Options,
    ) -> Result<Self> {
        let root = tempfile::Builder::new()
            .prefix(SCRATCH_PREFIX)
            .tempdir()
            .context("cannot make a scratch folder")?;
        let root = Folder(root.keep().canonicalize()?);
        let lock = File::open(&root.0)?;
        lock.lock()?;
        remove_abandoned(&root.0);
        SCRATCH_ROOTS
            .lock()
            .iter_mut()
            .for_each(|roots| roots.push(root.0.clone()));
        let others = if options.confinement == Confinement::OtherUser {
            0o011
        } else {
            0
        };
        fs::set_permissions(&root.0, Permissions::from_mode(0o700 | others))?;

        let secrets = options
            .secrets
            .iter()
            .chain(&assignment.folder)
            .chain([&root.0])
            .cloned();
        let secrets = secrets.chain([std::env::current_exe()?]);
        let secrets: Vec<PathBuf> = secrets
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let language = |tool: Tool| Language {
            readable: grants(tool.readable(), &secrets),
            tool,
            seconds: 120.0,
        };
        let mut machine = Self {
            jvm: Jvm::default(),
            languages: tools
                .into_iter()
                .map(|(name, tool)| (name, language(tool)))
                .collect(),
            confinement: options.confinement,
            limits: assignment.limits,
            folders_made: AtomicU64::new(0),
            secrets,
            root,
            _lock: lock,
        };
        for name in machine.languages.keys().cloned().collect::<Vec<String>>() {
            let start_seconds = machine.prepare(&name, assignment, options).with_context(|| {
                let advice = machine.language(&name).tool.toolchain.install.as_deref().unwrap_or("check its settings");
                format!("the {name} toolchain does not work here, so nobody was graded; if it is broken, {advice}")
            })?;
            let seconds = assignment
                .limits
                .seconds
                .max(STARTS_IN_A_LIMIT * start_seconds);
            machine
                .languages
                .entry(name)
                .and_modify(|language| language.seconds = seconds);
        }
        Ok(machine)
    }

    /// How long the language's canary takes.
    fn prepare(
        &mut self,
        language: &str,
        assignment: &Assignment,
        options: &Options,
    ) -> Result<f64> {
        if language == JAVA {
            Jvm::prepare(self, assignment, options)?;
        }
        let Some((path, text)) = self.language(language).tool.toolchain.canary() else {
            return Ok(0.0);
        };
        let build = match self.compile(language, &[BuildFile::source(&path, text)])? {
            Compilation::Built(build) => build,
            Compilation::Failed(failure) => {
                bail!("a trivial program does not compile: {failure:?}")
            }
        };
        let program = Program {
            build,
            file: path,
            main: "Canary".into(),
        };
        let mut process = self.start_process(&program, &[], self.allowance(language))?;
        match finish(&mut process, "canary\n")? {
            Finished { output, ending } if output == b"canary\n" && ending.exit == Exit::CLEAN => {
                Ok(process.seconds())
            }
            Finished { output, ending } => bail!(
                "a trivial program fails ({:?}): {}{}",
                ending.exit,
                crate::text::decode_output(&output),
                ending.errors
            ),
        }
    }

    pub(super) fn language(&self, name: &str) -> &Language {
        &self.languages[name]
    }

    /// The assignment's limits for one run, with more time where the machine is slow.
    pub fn allowance(&self, language: &str) -> Allowance {
        Allowance {
            seconds: self
                .languages
                .get(language)
                .map_or(self.limits.seconds, |language| language.seconds),
            per_turn: false,
            output_bytes: u64::from(self.limits.output_mb) * MEGABYTE,
            terminal: true,
        }
    }

    pub(super) fn folder(&self) -> Result<Arc<Folder>> {
        let path = self.root.0.join(
            self.folders_made
                .fetch_add(1, Ordering::Relaxed)
                .to_string(),
        );
        fs::create_dir(&path).with_context(|| {
            format!("cannot make a scratch folder in {}", self.root.0.display())
        })?;
        Ok(Arc::new(Folder(path)))
    }

    /// A job with a pinned environment: nothing of the instructor's reaches a program.
    pub(super) fn job(
        &self,
        language: Option<&Language>,
        command: Vec<String>,
        folder: &Path,
        limits: Limits,
    ) -> Job {
        let here = folder.display().to_string();
        let tools = language
            .map(|it| format!("{}:", it.tool.folder().display()))
            .unwrap_or_default();
        let pinned = [
            ("LANG", "C.UTF-8"),
            ("LC_ALL", "C.UTF-8"),
            ("TZ", "UTC"),
            ("TERM", "dumb"),
        ];
        let mut environment: BTreeMap<String, String> =
            pinned.map(|(key, value)| (key.into(), value.into())).into();
        environment.extend([("HOME".into(), here.clone()), ("TMPDIR".into(), here)]);
        environment.insert("PATH".into(), format!("{tools}/usr/bin:/bin"));
        environment.extend(
            language
                .into_iter()
                .flat_map(|it| it.tool.toolchain.environment.clone()),
        );
        let runtime_mb = language.map_or(0, |it| it.tool.toolchain.runtime_mb);
        Job {
            command,
            environment,
            folder: folder.to_owned(),
            readable: language.map_or_else(
                || grants(tool::system_paths(), &self.secrets),
                |it| it.readable.clone(),
            ),
            confinement: self.confinement,
            limits: Limits {
                memory_mb: limits.memory_mb.saturating_add(runtime_mb),
                ..limits
            },
            is_tame: false,
        }
    }

    /// Starts a command that the instructor typed. It may read the files that its arguments name.
    pub fn start_command(
        &self,
        words: &[String],
        allowance: Allowance,
    ) -> Result<Box<dyn Conversation>> {
        let language = self
            .languages
            .values()
            .find(|language| language.tool.toolchain.run[0] == words[0]);
        let (mut command, mut named) = (words.to_vec(), Vec::new());
        if let Some(language) = language {
            command[0] = language.tool.resolve(&words[0])?.display().to_string();
        }
        for word in &mut command {
            if let Ok(path) = Path::new(word).canonicalize() {
                *word = std::path::absolute(&*word)?.display().to_string();
                named.push(path);
            }
        }
        let folder = self.folder()?;
        let mut job = self.job(language, command, &folder.0, self.limits);
        job.readable.extend(grants(named, &self.secrets));
        let terminal = language.is_none_or(|language| language.tool.toolchain.terminal);
        Ok(Box::new(Process::new(
            Child::start(&job, folder, terminal)?,
            allowance,
        )))
    }

    /// Runs the instructor's own reference program: within the limits, but where it lives and unconfined.
    pub fn run_trusted(&self, command: &[String], home: &Path, input: &str) -> Result<Finished> {
        let folder = self.folder()?;
        // The supervisor measures and may remove the folder that it is given, so the shell leaves that one.
        let shell = [
            "/bin/sh",
            "-c",
            r#"cd "$0" && exec "$@""#,
            &home.display().to_string(),
        ]
        .map(str::to_owned);
        let limits = Limits {
            memory_mb: 8192,
            processes: 1024,
            ..self.limits
        };
        let mut job = self.job(None, [&shell, command].concat(), &folder.0, limits);
        job.confinement = Confinement::None;
        job.environment.extend(
            ["PATH", "HOME"]
                .into_iter()
                .filter_map(|key| Some((key.into(), std::env::var(key).ok()?))),
        );
        let allowance = Allowance {
            seconds: 30.0 + self.limits.seconds,
            output_bytes: 64 * MEGABYTE,
            ..self.allowance("")
        };
        finish(
            &mut Process::new(Child::start(&job, folder, false)?, allowance),
            input,
        )
    }
}

fn grants(paths: Vec<PathBuf>, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let mut grants: Vec<PathBuf> = paths
        .iter()
        .flat_map(|path| sandbox::except(path, secrets))
        .collect();
    grants.sort();
    grants.dedup_by(|inner, outer| inner.starts_with(outer));
    grants
}
