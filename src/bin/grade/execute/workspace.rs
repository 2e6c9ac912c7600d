//! Turns commands into jobs, under the rules that all the runs of one command share: a scratch
//! root, a kind of confinement, the secrets, and an environment with nothing of the instructor's.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::job::{Confinement, Job};
use super::other_user;
use super::placeholders::Placeholders;
use super::sandbox::{Secrets, installed_answers};
use super::scratch::{Folder, ScratchRoot};
use super::store::Store;
use super::supervisor::Supervisors;
use super::tool::{self, Tool};
use crate::language::Toolchain;
use crate::model::{BuildFile, Limits};
use crate::text::{digest, file_name};

/// With these, a program prints the same on every machine.
const FIXED_VARIABLES: [(&str, &str); 6] = [
    ("LANG", "C.UTF-8"),
    ("LC_ALL", "C.UTF-8"),
    ("TZ", "UTC"),
    ("TERM", "dumb"),
    ("USER", "student"),
    ("LOGNAME", "student"),
];

const SYSTEM_PATH: &str = "/usr/bin:/bin";

/// A tool, with the paths that it is granted.
#[derive(Clone)]
pub struct ConfinedTool {
    pub tool: Tool,
    readable: Vec<PathBuf>,
    library: Option<Arc<OurLibrary>>,
}

/// Modules of ours that every program of a language can import.
pub struct OurLibrary {
    pub folder: PathBuf,
    pub files: Vec<BuildFile>,
}

impl ConfinedTool {
    pub fn library(&self) -> Option<&OurLibrary> {
        self.library.as_deref()
    }

    pub fn set_library(&mut self, library: OurLibrary) {
        self.readable.push(library.folder.clone());
        self.library = Some(Arc::new(library));
    }

    /// Whether a build can do without its own copy of a file.
    pub fn has_in_library(&self, file: &BuildFile) -> bool {
        let mut files = self.library.iter().flat_map(|library| &library.files);
        files.any(|own| own.path == file_name(&file.path) && own.bytes == file.bytes)
    }

    pub fn toolchain(&self) -> &Toolchain {
        &self.tool.toolchain
    }

    /// For what this tool makes from some texts. It changes when they, the tool or its commands do.
    pub fn name_in_store(&self, texts: &[&str]) -> String {
        let toolchain = self.toolchain();
        let tool = [
            self.tool.identity(),
            toolchain.compile.join(" "),
            toolchain.run.join(" "),
        ];
        digest(tool.iter().map(String::as_str).chain(texts.iter().copied()))
    }

    /// One of the toolchain's commands, ready to be started.
    pub fn command(&self, template: &[String], placeholders: &Placeholders) -> Result<Vec<String>> {
        let mut command = placeholders.fill(template);
        command[0] = self.tool.resolve(&command[0])?;
        Ok(command)
    }
}

/// What a toolchain's `run` command is to start.
pub struct RunTarget<'a> {
    /// Where its compiled code is. The job may read these.
    pub builds: &'a [&'a Path],
    pub file: &'a str,
    pub main: &'a str,
}

pub struct Workspace {
    /// The assignment's limits on a program.
    pub limits: Limits,
    pub confinement: Confinement,
    pub store: Store,
    /// They come before the scratch folder so that their processes end before it goes.
    pub supervisors: Supervisors,
    /// Every compilation and every ordinary run gets a new process.
    pub is_fresh: bool,
    secrets: Vec<PathBuf>,
    /// Where `grade` is installed, and so most likely the filters too.
    own_folder: PathBuf,
    scratch: ScratchRoot,
    /// By the clock that dates files, in seconds from 1970.
    made_at: i64,
}

impl Workspace {
    pub fn create(
        confinement: Confinement,
        is_fresh: bool,
        limits: Limits,
        secrets: &[PathBuf],
    ) -> Result<Self> {
        let scratch = ScratchRoot::create(&std::env::temp_dir())?;
        let mut store = None;
        if confinement == Confinement::OtherUser {
            // That user could not read our cache folder.
            scratch.let_others_pass()?;
        } else {
            store = Store::lasting();
        }
        let mut secrets = secrets.to_vec();
        secrets.push(scratch.path().to_owned());
        let own_program = std::env::current_exe()?;
        let own_folder = own_program.parent().unwrap_or(&own_program).to_owned();
        secrets.push(own_program);
        Ok(Self {
            limits,
            confinement,
            store: store.unwrap_or_else(|| Store::in_scratch(scratch.path())),
            supervisors: Supervisors::default(),
            is_fresh,
            secrets,
            own_folder,
            made_at: scratch.path().metadata()?.ctime(),
            scratch,
        })
    }

    pub fn new_folder(&self) -> Result<Arc<Folder>> {
        self.scratch.new_folder()
    }

    /// All the folders lie in this one, so no student's code may be granted it.
    pub fn scratch_root(&self) -> &Folder {
        self.scratch.as_folder()
    }

    /// The paths to grant so that these can be read, but for the secrets and answers in them.
    fn grants(&self, wanted: &[PathBuf]) -> Vec<PathBuf> {
        let mut folders = wanted.to_vec();
        folders.push(self.own_folder.clone());
        let mut hidden = installed_answers(&folders);
        hidden.extend_from_slice(&self.secrets);
        Secrets::new(&hidden).grants(wanted)
    }

    /// The paths to grant for those that the instructor names, who may well mean to run a filter.
    pub fn grants_for_instructor(&self, named: &[PathBuf]) -> Vec<PathBuf> {
        Secrets::new(&self.secrets).grants(named)
    }

    pub fn confine(&self, tool: Tool) -> ConfinedTool {
        ConfinedTool {
            readable: self.grants(&tool.needed_paths()),
            library: None,
            tool,
        }
    }

    /// A job for a command that belongs to no toolchain.
    pub fn system_job(&self, command: Vec<String>, folder: &Folder, limits: Limits) -> Job {
        let mut job = self.bare_job(command, folder, limits);
        job.readable = self.grants(&tool::system_paths());
        job
    }

    /// A job for one of a toolchain's programs.
    pub fn tool_job(
        &self,
        tool: &ConfinedTool,
        command: Vec<String>,
        folder: &Folder,
        limits: Limits,
    ) -> Job {
        let toolchain = tool.toolchain();
        let mut job = self.bare_job(command, folder, limits);
        let path = format!("{}:{SYSTEM_PATH}", tool.tool.folder().display());
        job.environment.insert("PATH".into(), path);
        let ours = tool.library().map(|library| &*library.folder);
        job.environment.extend(tool.tool.environment(ours));
        job.readable = tool.readable.clone();
        job.limits.memory_mb = limits.memory_mb.saturating_add(toolchain.runtime_mb);
        job
    }

    /// A job for a toolchain's `run` command, within the assignment's limits.
    pub fn run_job(&self, tool: &ConfinedTool, target: &RunTarget, folder: &Folder) -> Result<Job> {
        if self.confinement == Confinement::OtherUser {
            other_user::sweep_shared_folders(self.made_at);
        }
        let mut builds = Vec::new();
        for build in target.builds {
            builds.push(build.display().to_string());
        }
        let placeholders = Placeholders {
            build: &builds.join(":"),
            file: target.file,
            main: target.main,
            sources: &[],
            memory_mb: self.limits.memory_mb,
        };
        let command = tool.command(&tool.toolchain().run, &placeholders)?;
        let mut job = self.tool_job(tool, command, folder, self.limits);
        job.readable.extend(target.builds.iter().map(PathBuf::from));
        Ok(job)
    }

    /// A job that may read nothing but its own folder.
    fn bare_job(&self, command: Vec<String>, folder: &Folder, limits: Limits) -> Job {
        let mut environment = BTreeMap::new();
        for (name, value) in FIXED_VARIABLES {
            environment.insert(name.to_owned(), value.to_owned());
        }
        for name in ["HOME", "TMPDIR"] {
            environment.insert(name.to_owned(), folder.path().display().to_string());
        }
        environment.insert("PATH".into(), SYSTEM_PATH.into());
        Job {
            command,
            environment,
            folder: folder.path().to_owned(),
            readable: Vec::new(),
            confinement: self.confinement,
            limits,
            is_warm_jvm: false,
            has_sanitizer: false,
            fork: None,
        }
    }
}
