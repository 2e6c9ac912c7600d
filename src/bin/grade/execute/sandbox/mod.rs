//! What a program may touch. `docs/sandbox.md` says what that promises.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod system_calls;

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::Result;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::{Deserialize, Serialize};

use super::MEGABYTE;
use super::supervisor::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    /// Landlock for files, and seccomp for the rest.
    Full,
    /// For root in a container without Landlock: the user `nobody`, and seccomp if there is any.
    OtherUser,
    /// Only the limits.
    None,
}

impl Confinement {
    /// Why this system cannot give full confinement, if it cannot.
    pub fn obstacle() -> Option<&'static str> {
        #[cfg(target_os = "linux")]
        return linux::obstacle();
        #[cfg(not(target_os = "linux"))]
        Some("the sandbox needs Linux")
    }
}

/// Arranges for a command to confine itself just before it starts.
pub fn confine(command: &mut Command, job: &Job) -> Result<()> {
    #[cfg(target_os = "linux")]
    let mut restrict = linux::prepare(job)?;
    // These are backstops, above what the supervisor allows, so that the supervisor names the verdict.
    // Every thread's stack counts as data.
    let data_mb = u64::from(job.limits.memory_mb) + 256 + 8 * u64::from(job.limits.processes);
    let limits = [
        (Resource::Data, data_mb * MEGABYTE),
        (
            Resource::Fsize,
            (u64::from(job.limits.disk_mb) + 1) * MEGABYTE,
        ),
        (Resource::Nofile, 256),
        (Resource::Core, 0),
    ];
    let enter = move || -> io::Result<()> {
        for (resource, most) in limits {
            let most = Some(
                getrlimit(resource)
                    .maximum
                    .map_or(most, |maximum| maximum.min(most)),
            );
            setrlimit(
                resource,
                Rlimit {
                    current: most,
                    maximum: most,
                },
            )?;
        }
        #[cfg(target_os = "linux")]
        restrict()?;
        Ok(())
    };
    // SAFETY: the supervisor has one thread until the program has started, so after the fork no lock
    // can be held, and the closure is free to allocate.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(enter)
    };
    Ok(())
}

/// The paths that cover `path` but none of the secrets. Landlock can only grant whole trees, so a
/// tree with a secret in it is granted piece by piece.
pub fn except(path: &Path, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(path) = path.canonicalize() else {
        return Vec::new();
    };
    if secrets.contains(&path) {
        Vec::new()
    } else if secrets.iter().any(|secret| secret.starts_with(&path)) {
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let real = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
        real.flat_map(|entry| except(&entry.path(), secrets))
            .collect()
    } else {
        vec![path]
    }
}
