use std::os::unix::fs::chown;
use std::{io, thread};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{
    Gid, Signal, Uid, getpid, set_child_subreaper, set_parent_process_death_signal,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::{Confinement, system_calls};
use crate::execute::supervisor::Job;

/// An older kernel enforces what it knows of this; `system_calls` covers the rest on all of them.
const NEWEST: ABI = ABI::V6;
const NOBODY: u32 = 65534;

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()
}

fn enforce(rules: RulesetCreated) -> io::Result<()> {
    match rules.restrict_self().map_err(io::Error::other)?.ruleset {
        RulesetStatus::NotEnforced => Err(rustix::io::Errno::OPNOTSUPP.into()),
        _ => Ok(()),
    }
}

/// Both restrictions bind only the thread that asks for them, so a spare one can try them out.
pub fn obstacle() -> Option<&'static str> {
    let attempt = || {
        if !deny_all().is_ok_and(|rules| enforce(rules).is_ok()) {
            return Some(
                "this kernel does not offer Landlock (Linux 5.13 or later, with Landlock turned on)",
            );
        }
        system_calls::restrict()
            .err()
            .map(|_| "this system does not offer seccomp filters")
    };
    thread::spawn(attempt)
        .join()
        .unwrap_or(Some("the sandbox could not be tried"))
}

/// Does the supervisor's part, and returns the part that the program's process does before it starts.
pub fn prepare(job: &Job) -> Result<impl FnMut() -> io::Result<()> + Send + Sync + use<>> {
    set_child_subreaper(Some(getpid()))?;
    let confinement = job.confinement;
    let mut rules = None;
    if confinement == Confinement::Full {
        let special = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
        rules = Some(
            deny_all()?
                .add_rules(path_beneath_rules(
                    &job.readable,
                    AccessFs::from_read(NEWEST),
                ))?
                .add_rules(path_beneath_rules(
                    ["/dev/null"],
                    AccessFs::from_file(NEWEST),
                ))?
                .add_rules(path_beneath_rules(
                    [&job.folder],
                    AccessFs::from_all(NEWEST) & !special,
                ))?,
        );
    } else if confinement == Confinement::OtherUser {
        chown(&job.folder, Some(NOBODY), Some(NOBODY))?;
    }
    Ok(move || {
        if confinement == Confinement::OtherUser {
            rustix::thread::set_thread_groups(&[])?;
            rustix::thread::set_thread_gid(Gid::from_raw(NOBODY))?;
            rustix::thread::set_thread_uid(Uid::from_raw(NOBODY))?;
        }
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if let Some(rules) = rules.take() {
            // Root keeps its number but loses its powers, and Landlock's no-new-privileges keeps them lost.
            let none = CapabilitySet::empty();
            rustix::thread::set_capabilities(
                None,
                CapabilitySets {
                    effective: none,
                    permitted: none,
                    inheritable: none,
                },
            )?;
            enforce(rules)?;
            system_calls::restrict()?;
        } else if confinement == Confinement::OtherUser {
            // Such a container may lack seccomp too, and the other user still holds.
            let _ = rustix::thread::set_no_new_privs(true);
            let _ = system_calls::restrict();
        }
        Ok(())
    })
}
