//! A process that has started an interpreter once, and forks for each program.
//! `python/answer_key_parent.py` is the other side.
//!
//! The parent runs no student's code, and never reads a request. It forks ahead of time, and the
//! fork takes the next request: its streams, its arguments, and Landlock's rules for that one job.
//! The filter on system calls is inherited. The fork's last step before the student's code is to
//! ask for a process group of its own. That call comes to the supervisor, and so says that the fork
//! is confined, and which process it is. When the fork has ended, the parent sends its status.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpid};

use super::start::{self, Streams};
use crate::execute::descriptors::{self, readable};
use crate::execute::ending::Exit;
use crate::execute::job::Job;
use crate::execute::sandbox::{self, Door};

/// Only a very busy machine comes near this.
const PATIENCE: Duration = Duration::from_secs(120);

const READY: &[u8] = b"ready";

pub struct ForkingParent {
    pid: Pid,
    pub socket: OwnedFd,
    /// The calls of all its forks come here.
    pub door: Door,
}

impl ForkingParent {
    pub fn start(job: &Job) -> Result<Self> {
        let (kind, flags) = (SocketType::SEQPACKET, SocketFlags::empty());
        let (socket, parents_end) = socketpair(AddressFamily::UNIX, kind, flags, None)?;
        for end in [&socket, &parents_end] {
            fcntl_setfd(end, FdFlags::CLOEXEC)?;
        }
        // An interpreter sets its streams up for what they are at its start, so these are pipes.
        let (_unread, output) = io::pipe()?;
        let streams = Streams {
            input: parents_end,
            output: output.try_clone()?.into(),
            errors: output.into(),
        };
        let (pid, door) = start::new_process(job, &streams)?;
        drop(streams);
        let mut parent = Self { pid, socket, door };
        ensure!(parent.door.descriptor().is_some(), "nobody hears its calls");
        while !parent.has_message()? {
            parent.door.answer(job, pid);
        }
        ensure!(next_message(&parent.socket)? == READY, "it did not start");
        Ok(parent)
    }

    /// Returns the fork, which leads a group of its own.
    pub fn fork(&mut self, job: &Job, arguments: &[String], streams: &Streams) -> Result<Pid> {
        let rules = sandbox::rules_for_a_fork(job)?;
        let request = format!("{}\0{}", job.folder.display(), arguments.join("\0"));
        let files = [&streams.input, &streams.output, &streams.errors, &rules].map(AsFd::as_fd);
        descriptors::send(&self.socket, request.as_bytes(), &files)?;
        ensure!(!self.has_message()?, "the fork could not confine itself");
        self.door.grant_a_group().context("the fork has gone")
    }

    /// Waits for a message or a system call, and says whether it was a message.
    fn has_message(&self) -> Result<bool> {
        match readable(
            [Some(self.socket.as_fd()), self.door.descriptor()],
            PATIENCE,
        )? {
            [false, false] => bail!("it does not answer"),
            [has_message, _] => Ok(has_message),
        }
    }
}

impl Drop for ForkingParent {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid, Signal::KILL);
        let _ = waitpid(Some(self.pid), WaitOptions::empty());
    }
}

/// How the fork has ended, once the parent's socket can be read. A status below zero is a signal.
pub fn exit_of_fork(socket: &OwnedFd) -> Result<Exit> {
    let message = next_message(socket)?;
    let status = str::from_utf8(&message)?.parse::<i32>();
    Ok(match status.context("a program's parent was killed")? {
        status @ 0.. => Exit::Code(status),
        signal => Exit::Signal(-signal),
    })
}

fn next_message(socket: &OwnedFd) -> io::Result<Vec<u8>> {
    let mut buffer = [0; 16];
    let count = descriptors::receive(socket, &mut buffer, &mut Vec::new())?;
    Ok(buffer[..count].to_vec())
}
