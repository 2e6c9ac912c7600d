//! The instructor's own programs: a reference, a judge or an interactor.
//!
//! They run unconfined in the assignment's folder, so that relative paths work as they do at the
//! instructor's terminal. They are still supervised, with limits that only stop a runaway.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::conversation::{Allowance, Conversation, Finished, finish};
use super::job::{Confinement, Job};
use super::machine::Machine;
use super::process::Process;
use super::scratch::Folder;
use super::streams::Connection;
use super::units::megabytes;
use super::working_files;
use crate::model::{Input, Limits};

/// The instructor's program has this much more time than a student's.
const EXTRA_SECONDS: f64 = 30.0;

/// A scratch folder that no student's program can read. It is removed when this is dropped.
pub struct PrivateFolder {
    path: PathBuf,
    _scratch: Arc<Folder>,
}

impl PrivateFolder {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the new file's path.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.path.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

impl Machine {
    pub fn private_folder(&self) -> Result<PrivateFolder> {
        let scratch = self.workspace.new_folder()?;
        let path = scratch.path().join("private");
        // Without Landlock, programs run as another user, and only permissions keep them out.
        DirBuilder::new().mode(0o700).create(&path)?;
        Ok(PrivateFolder {
            path,
            _scratch: scratch,
        })
    }

    /// What one run of the instructor's own program may use.
    pub fn trusted_allowance(&self) -> Allowance {
        Allowance {
            seconds: EXTRA_SECONDS + self.workspace.limits.seconds,
            per_turn: false,
            output_bytes: megabytes(64),
            terminal: false,
        }
    }

    /// Runs the instructor's own reference program to its end.
    ///
    /// It runs in `home`, unless the input has arguments or files. Then it needs a working folder
    /// as a student's program does, and the files that its command names are found from `home`.
    pub fn run_trusted(&self, command: &[String], home: &Path, input: &Input) -> Result<Finished> {
        let folder = self.workspace.new_folder()?;
        working_files::place(&input.files, folder.path())?;
        let mut words = command.to_vec();
        let mut working_folder = home;
        if !input.arguments.is_empty() || !input.files.is_empty() {
            working_folder = folder.path();
            for word in &mut words {
                if home.join(&*word).is_file() {
                    *word = home.join(&*word).display().to_string();
                }
            }
        }
        words.extend_from_slice(&input.arguments);
        let job = self.trusted_job(&words, working_folder, &folder);
        let mut process = Process::start(
            &self.workspace.supervisors,
            &job,
            folder,
            Connection::Pipes,
            self.trusted_allowance(),
        )?;
        let mut finished = finish(&mut process, &input.typed)?;
        finished.files = process.files();
        Ok(finished)
    }

    /// Starts a judge or an interactor in `home`.
    pub fn start_validator(
        &self,
        command: &[String],
        home: &Path,
        allowance: Allowance,
    ) -> Result<Box<dyn Conversation>> {
        let folder = self.workspace.new_folder()?;
        let mut job = self.trusted_job(command, home, &folder);
        // An interactor that forgets to flush still works, and one that imports a module of its
        // own leaves no `__pycache__` in the assignment.
        for name in ["PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"] {
            job.environment.insert(name.to_owned(), "1".to_owned());
        }
        let process = Process::start(
            &self.workspace.supervisors,
            &job,
            folder,
            Connection::Pipes,
            allowance,
        )?;
        Ok(Box::new(process))
    }

    fn trusted_job(&self, command: &[String], home: &Path, scratch: &Folder) -> Job {
        // The supervisor measures the job's folder and may remove it, so that must not be `home`.
        // The job starts in a scratch folder, and a shell goes from there.
        let mut in_home = Vec::from(["/bin/sh", "-c", r#"cd "$0" && exec "$@""#].map(String::from));
        in_home.push(home.display().to_string());
        in_home.extend_from_slice(command);
        let limits = Limits {
            memory_mb: 8192,
            processes: 1024,
            ..self.workspace.limits
        };
        let mut job = self.workspace.system_job(in_home, scratch, limits);
        job.confinement = Confinement::None;
        for name in ["PATH", "HOME"] {
            if let Ok(value) = std::env::var(name) {
                job.environment.insert(name.to_owned(), value);
            }
        }
        job
    }
}
