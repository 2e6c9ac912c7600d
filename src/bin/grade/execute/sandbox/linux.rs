//! Confinement on Linux: Landlock for files, the network and signals, and no powers for root.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::fs::fchown;
use std::os::unix::net::UnixDatagram;
use std::{io, thread};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{
    Gid, Signal, Uid, getpid, set_child_subreaper, set_parent_process_death_signal,
};
use rustix::stdio::{stderr, stdin, stdout};
use rustix::termios::isatty;
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use super::system_calls;
use crate::execute::job::{Confinement, Job};
use crate::execute::other_user::{self, NOBODY};

/// An older kernel enforces what it knows of this. `system_calls` covers the rest on all of them.
const NEWEST: ABI = ABI::V6;

/// Why this system cannot give full confinement, if it cannot.
pub fn obstacle() -> Option<&'static str> {
    // Both restrictions bind only the thread that asks for them, so a spare one can try them out.
    thread::spawn(try_restrictions)
        .join()
        .unwrap_or(Some("the sandbox could not be tried"))
}

fn try_restrictions() -> Option<&'static str> {
    let has_landlock = deny_all().is_ok_and(|rules| enforce(rules).is_ok());
    if !has_landlock {
        return Some(
            "this kernel does not offer Landlock (Linux 5.13 or later, with Landlock turned on)",
        );
    }
    if system_calls::restrict(None).is_err() {
        return Some("this system does not offer seccomp filters");
    }
    None
}

/// What the supervisor prepares, and the program's process then enters.
pub struct Restrictions {
    becomes_nobody: bool,
    landlock_rules: Option<RulesetCreated>,
    to_supervisor: UnixDatagram,
}

impl Restrictions {
    pub fn prepare(job: &Job, input: BorrowedFd, to_supervisor: UnixDatagram) -> Result<Self> {
        // The program's orphans then become the supervisor's children, so it can wait for them.
        set_child_subreaper(Some(getpid()))?;
        system_calls::prepare();
        let mut restrictions = Self {
            becomes_nobody: false,
            landlock_rules: None,
            to_supervisor,
        };
        match job.confinement {
            Confinement::Full => {
                let terminal = isatty(input).then_some(input);
                restrictions.landlock_rules = Some(landlock_rules(job, terminal)?);
            }
            Confinement::OtherUser => {
                other_user::give(&job.folder, NOBODY)?;
                restrictions.becomes_nobody = true;
            }
            Confinement::None => {}
        }
        Ok(restrictions)
    }

    /// Binds the calling process and all that it starts.
    pub fn enter(&mut self) -> io::Result<()> {
        fix_addresses();
        if self.becomes_nobody {
            // Only a stream's owner can open it again by a name such as `/dev/stdin`.
            for stream in [stdin(), stdout(), stderr()] {
                let _ = fchown(stream, Some(NOBODY), Some(NOBODY));
            }
            rustix::thread::set_thread_groups(&[])?;
            rustix::thread::set_thread_gid(Gid::from_raw(NOBODY))?;
            rustix::thread::set_thread_uid(Uid::from_raw(NOBODY))?;
        }
        // A change of user clears this setting, so it has to come after that.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if let Some(rules) = self.landlock_rules.take() {
            drop_capabilities()?;
            enforce(rules)?;
            system_calls::restrict(Some(&self.to_supervisor))?;
        } else if self.becomes_nobody {
            // Such a container may lack seccomp too, and the other user still holds.
            let _ = rustix::thread::set_no_new_privs(true);
            let _ = system_calls::restrict(Some(&self.to_supervisor));
        }
        Ok(())
    }
}

/// Turns off the random layout of memory, so that a program which reads a variable with no value
/// gets the same garbage in every run. Some containers refuse that, and the program still runs.
fn fix_addresses() {
    const ONLY_ASK: libc::c_ulong = 0xffff_ffff;
    // SAFETY: `personality` takes a number, and touches no memory of this process.
    #[allow(unsafe_code)]
    unsafe {
        let present = libc::personality(ONLY_ASK);
        if present >= 0 {
            libc::personality((present | libc::ADDR_NO_RANDOMIZE) as libc::c_ulong);
        }
    }
}

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()
}

pub fn rules_for_a_fork(job: &Job) -> Result<OwnedFd> {
    Option::from(landlock_rules(job, None)?).context("this kernel has no Landlock")
}

fn landlock_rules(job: &Job, terminal: Option<BorrowedFd>) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(NEWEST);
    let read_and_write_file = AccessFs::from_file(NEWEST);
    let make_special_files = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    let ordinary_use = AccessFs::from_all(NEWEST) & !make_special_files;
    let mut rules = deny_all()?;
    // `/dev/stdin` leads to the program's streams. A pipe needs no rule, but a terminal is a file
    // like any other.
    if let Some(terminal) = terminal {
        rules = rules.add_rule(PathBeneath::new(terminal, read_and_write_file))?;
    }
    rules
        .add_rules(path_beneath_rules(&job.readable, read))?
        .add_rules(path_beneath_rules(["/dev/null"], read_and_write_file))?
        .add_rules(path_beneath_rules([&job.folder], ordinary_use))
}

fn enforce(rules: RulesetCreated) -> io::Result<()> {
    let status = rules.restrict_self().map_err(io::Error::other)?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err(rustix::io::Errno::OPNOTSUPP.into());
    }
    Ok(())
}

/// Root keeps its number but loses its powers. Landlock's no-new-privileges keeps them lost.
fn drop_capabilities() -> io::Result<()> {
    // Otherwise the kernel takes root's `exec` for a gain of powers, and randomises addresses
    // again. Only root can ask for this, and nobody else needs to.
    let _ = rustix::thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    Ok(rustix::thread::set_capabilities(None, none)?)
}
