//! What a program may touch. `docs/sandbox.md` says what that promises.
//!
//! The supervisor calls [`confine`], and the new process then restricts itself between `fork` and
//! `exec`: with resource limits on every system, and with Landlock and seccomp on Linux.

mod answers;
mod grants;
#[cfg(target_os = "linux")]
mod linux;
mod resource_limits;
#[cfg(target_os = "linux")]
mod system_calls;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::Result;

pub use answers::installed_answers;
pub use grants::Secrets;

use super::job::{Confinement, Job};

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
    let mut restrictions = linux::Restrictions::prepare(job)?;
    let limits = job.limits;
    let has_sanitizer = job.has_sanitizer;
    let enter = move || -> io::Result<()> {
        resource_limits::apply(limits)?;
        // The kernel would count a sanitizer's unused addresses. The supervisor counts only the
        // memory in use, and its limit still holds.
        if !has_sanitizer {
            resource_limits::limit_data(limits)?;
        }
        #[cfg(target_os = "linux")]
        restrictions.enter()?;
        Ok(())
    };
    // SAFETY: the supervisor has one thread until the program has started, so after the fork no
    // lock can be held, and the closure is free to allocate.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(enter)
    };
    Ok(())
}
