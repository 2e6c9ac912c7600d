//! What a program may touch. `docs/sandbox.md` says what that promises.
//!
//! The supervisor calls [`confine`], and the new process then restricts itself between `fork` and
//! `exec`: with resource limits on every system, and with Landlock and seccomp on Linux. There the
//! supervisor also answers the calls that `requests` lists.

mod answers;
#[cfg(target_os = "linux")]
mod caller;
mod grants;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod listener;
#[cfg(target_os = "linux")]
mod requests;
mod resource_limits;
#[cfg(target_os = "linux")]
mod system_calls;

use std::io;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::Result;
use rustix::process::Pid;

pub use answers::installed_answers;
pub use grants::Secrets;

use super::job::{Confinement, Job};
use crate::model::Forbidden;

impl Confinement {
    /// Why this system cannot give full confinement, if it cannot.
    pub fn obstacle() -> Option<&'static str> {
        #[cfg(target_os = "linux")]
        return linux::obstacle();
        #[cfg(not(target_os = "linux"))]
        Some("the sandbox needs Linux")
    }
}

/// The supervisor's end of the socket by which a program hands over its calls.
pub struct Door(UnixDatagram);

impl Door {
    /// Answers a started program's calls until it has gone, and tells of each that is refused.
    pub fn keep(self, job: &Job, group: Pid, tell: impl FnMut(Forbidden)) {
        #[cfg(target_os = "linux")]
        if let Some(listener) = listener::Listener::take_over(&self.0) {
            requests::Doorkeeper::new(listener, system_calls::requests(), job, group).serve(tell);
        }
        #[cfg(not(target_os = "linux"))]
        let _ = (self.0, job, group, tell);
    }
}

/// Arranges for a command to confine itself just before it starts.
pub fn confine(command: &mut Command, job: &Job) -> Result<Door> {
    let (door, _programs_end) = UnixDatagram::pair()?;
    #[cfg(target_os = "linux")]
    let mut restrictions = linux::Restrictions::prepare(job, _programs_end)?;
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
    Ok(Door(door))
}
