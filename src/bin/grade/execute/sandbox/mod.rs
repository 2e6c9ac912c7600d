//! What a program may touch. `docs/sandbox.md` says what that promises.
//!
//! The supervisor calls [`confine`], and the new process then restricts itself between `fork` and
//! `exec`: with resource limits on every system, and with Landlock and seccomp on Linux. There the
//! supervisor also answers the calls that `requests` lists.

mod answers;
#[cfg(target_os = "linux")]
mod caller;
#[cfg(target_os = "linux")]
mod filter;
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
use std::os::fd::{BorrowedFd, OwnedFd};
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
pub struct ClosedDoor(UnixDatagram);

/// Where a started program's calls wait for their answers.
pub struct Door {
    /// It is absent where nobody can listen, and once the last process has gone.
    #[cfg(target_os = "linux")]
    listener: Option<listener::Listener>,
}

impl ClosedDoor {
    /// For when the program has started.
    pub fn open(self) -> Door {
        Door {
            #[cfg(target_os = "linux")]
            listener: listener::Listener::take_over(&self.0),
        }
    }
}

#[cfg(target_os = "linux")]
impl Door {
    /// It can be read when a call waits.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(std::os::fd::AsFd::as_fd)
    }

    /// Answers a call that waits. Returns what was refused, if it was.
    pub fn answer(&mut self, job: &Job, group: Pid) -> Option<Forbidden> {
        self.listener.take_if(|listener| listener.is_closed());
        let listener = self.listener.as_ref()?;
        let call = listener.take_call()?;
        let doorkeeper = requests::Doorkeeper::new(system_calls::requests(), job, group);
        let (answer, refused) = doorkeeper.answer(&call);
        listener.answer(&call, answer);
        refused
    }

    /// Lets the waiting call make a process group, and returns its caller. No student's code may be
    /// running, since it would then be out of the supervisor's sight.
    pub fn grant_a_group(&self) -> Option<Pid> {
        let listener = self.listener.as_ref()?;
        let call = listener.take_call()?;
        if call.number != libc::SYS_setpgid {
            return None;
        }
        listener.answer(&call, listener::Answer::GoAhead);
        Pid::from_raw(call.thread.cast_signed())
    }
}

#[cfg(not(target_os = "linux"))]
impl Door {
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer(&mut self, _job: &Job, _group: Pid) -> Option<Forbidden> {
        None
    }

    pub fn grant_a_group(&self) -> Option<Pid> {
        None
    }
}

/// The rules by which the fork of a confined parent narrows its files down to those of one job.
pub fn rules_for_a_fork(job: &Job) -> Result<OwnedFd> {
    #[cfg(target_os = "linux")]
    return linux::rules_for_a_fork(job);
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("{} cannot be confined", job.command[0])
}

/// Arranges for a command to confine itself just before it starts. `input` will be its standard input.
pub fn confine(command: &mut Command, job: &Job, _input: BorrowedFd) -> Result<ClosedDoor> {
    let (door, _programs_end) = UnixDatagram::pair()?;
    door.set_nonblocking(true)?;
    #[cfg(target_os = "linux")]
    let mut restrictions = linux::Restrictions::prepare(job, _input, _programs_end)?;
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
    // SAFETY: the supervisor has one thread, so after the fork no lock can be held, and the closure
    // is free to allocate.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(enter)
    };
    Ok(ClosedDoor(door))
}
