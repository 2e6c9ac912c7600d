//! Starts a job in a new process, which confines itself before it becomes the program.

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use rustix::process::Pid;

use crate::execute::job::Job;
use crate::execute::sandbox::{self, Door};

/// The program's ends of its three standard streams.
pub struct Streams {
    pub input: OwnedFd,
    pub output: OwnedFd,
    pub errors: OwnedFd,
}

/// The process leads a group of its own. The caller has to wait for it.
pub fn new_process(job: &Job, streams: &Streams) -> Result<(Pid, Door)> {
    let mut command = Command::new(&job.command[0]);
    command
        .args(&job.command[1..])
        .env_clear()
        .envs(&job.environment)
        .current_dir(&job.folder)
        .stdin(streams.input.try_clone()?)
        .stdout(streams.output.try_clone()?)
        .stderr(streams.errors.try_clone()?)
        .process_group(0);
    let door = sandbox::confine(&mut command, job, streams.input.as_fd())?;
    let child = command
        .spawn()
        .with_context(|| format!("cannot start {}", job.command[0]))?;
    Ok((Pid::from_child(&child), door.open()))
}
