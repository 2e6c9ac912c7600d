//! A supervised process, and the bytes that go to it and come from it.
//!
//! Nothing here blocks. Input is queued, output is gathered, and [`Child::exchange`] moves both, so
//! a program that writes without reading can never hold up the grader.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags};
use rustix::io::ioctl_fionbio;
use rustix::process::Pid;

use super::clock::{Clock, TICK};
use super::descriptors::{is_ready, readable, wait_for_any};
use super::ending::{Ending, Refusals};
use super::job::Job;
use super::scratch::Folder;
use super::streams::{CONTROL_D, Connection, Streams};
use super::supervisor::{Report, Supervisor, Supervisors};

pub struct Child {
    /// It is absent once it has failed.
    supervisor: Option<Supervisor>,
    /// Where the supervisor goes when the program has ended.
    pool: Supervisors,
    group: Option<Pid>,
    connection: Connection,
    to_program: Option<File>,
    from_program: Option<File>,
    /// The program's end of its input, which shows whether it has read everything.
    program_input: OwnedFd,
    unsent: VecDeque<u8>,
    is_input_closed: bool,
    /// What the program has printed, and nobody has taken yet.
    pub output: Vec<u8>,
    /// Set once all the output has arrived.
    pub ending: Option<Ending>,
    pub refusal: Refusals,
    pub clock: Clock,
    /// How long a run goes on before the clock first reads `/proc`, which takes longer than most
    /// runs in a warm JVM do.
    time_unwatched: Duration,
    _folder: Arc<Folder>,
}

impl Child {
    /// `folder` is the job's own, which is kept for as long as the process lives.
    pub fn start(
        pool: &Supervisors,
        job: &Job,
        folder: Arc<Folder>,
        connection: Connection,
    ) -> Result<Self> {
        let streams = Streams::open(connection)?;
        let programs_ends = [&streams.program_input, &streams.program_output].map(AsFd::as_fd);
        let supervisor = pool.start(job, programs_ends)?;
        ioctl_fionbio(&streams.to_program, true)?;
        ioctl_fionbio(&streams.from_program, true)?;
        Ok(Self {
            supervisor: Some(supervisor),
            pool: pool.clone(),
            group: None,
            connection,
            to_program: Some(streams.to_program.into()),
            from_program: Some(streams.from_program.into()),
            program_input: streams.program_input,
            unsent: VecDeque::new(),
            is_input_closed: false,
            output: Vec::new(),
            ending: None,
            refusal: Refusals::default(),
            clock: Clock::start(),
            time_unwatched: if job.is_warm_jvm { 3 * TICK } else { TICK },
            _folder: folder,
        })
    }

    /// The program's process group, once it has started.
    pub fn group(&self) -> Option<Pid> {
        self.group
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    pub fn close_input(&mut self) {
        self.is_input_closed = true;
    }

    /// Whether the input is open and the program has taken all that was sent.
    pub fn is_caught_up(&self) -> bool {
        if self.is_input_closed || !self.unsent.is_empty() {
            return false;
        }
        let unread = readable([Some(self.program_input.as_fd())], Duration::ZERO);
        !matches!(unread, Ok([true]))
    }

    /// Moves what can be moved, after waiting at most this long for something to happen.
    pub fn exchange(&mut self, wait: Duration) -> Result<()> {
        self.write_input()?;

        let supervisor = self
            .supervisor
            .as_ref()
            .context("a supervisor has failed")?;
        let mut watched = vec![PollFd::new(supervisor, PollFlags::IN)];
        if let Some(from_program) = &self.from_program {
            watched.push(PollFd::new(from_program, PollFlags::IN));
        }
        let has_more_to_send = self.is_input_closed || !self.unsent.is_empty();
        if has_more_to_send && let Some(to_program) = &self.to_program {
            watched.push(PollFd::from_borrowed_fd(to_program.as_fd(), PollFlags::OUT));
        }
        wait_for_any(&mut watched, wait)?;
        let has_reports = is_ready(&watched[0]);
        let has_output = self.from_program.is_some() && is_ready(&watched[1]);

        if has_output {
            self.read_output()?;
        }
        if has_reports {
            self.read_reports()?;
        }
        if self.ending.is_none()
            && let Some(group) = self.group
            && self.clock.has_run_for(self.time_unwatched)
        {
            self.clock.advance(group)?;
        }
        Ok(())
    }

    fn write_input(&mut self) -> Result<()> {
        if self.connection == Connection::Terminal && self.is_at_end_of_input() {
            // At a terminal each Ctrl-D ends one read only, but a file's end is there for good.
            self.unsent.extend([CONTROL_D; 512]);
        }
        if !self.unsent.is_empty()
            && let Some(to_program) = &mut self.to_program
            && let Some(count) = unless_blocked(to_program.write(self.unsent.make_contiguous()))?
        {
            self.unsent.drain(..count);
        }
        if self.connection == Connection::Pipes && self.is_at_end_of_input() {
            self.to_program = None;
        }
        Ok(())
    }

    fn is_at_end_of_input(&self) -> bool {
        self.is_input_closed && self.unsent.is_empty()
    }

    /// Reads once, and returns whether there may be more.
    fn read_output(&mut self) -> Result<bool> {
        let Some(from_program) = &mut self.from_program else {
            return Ok(false);
        };
        let mut buffer = [0; 16 * 1024];
        match unless_blocked(from_program.read(&mut buffer))? {
            None => Ok(false),
            Some(0) => {
                self.from_program = None;
                Ok(false)
            }
            Some(count) => {
                self.output.extend_from_slice(&buffer[..count]);
                Ok(true)
            }
        }
    }

    /// It waits, unless the supervisor has sent something.
    fn read_reports(&mut self) -> Result<()> {
        // After a failure it is not put back, and so gets no other job.
        let mut supervisor = self.supervisor.take().context("a supervisor has failed")?;
        for report in supervisor.reports()? {
            match report {
                Report::Started(pid) => self.group = Pid::from_raw(pid),
                Report::Refused(what) => self.refusal.note(what),
                Report::Ended(ending) => {
                    // No writer is left, so this is at most a pipe's worth.
                    while self.read_output()? {}
                    self.ending = Some(ending);
                }
                Report::Failed(reason) => bail!(reason),
            }
        }
        self.supervisor = Some(supervisor);
        Ok(())
    }
}

impl Drop for Child {
    /// No process of the program is left afterwards.
    fn drop(&mut self) {
        if let (None, Some(supervisor)) = (&self.ending, &self.supervisor) {
            let _ = supervisor.stop();
            while self.ending.is_none() && self.read_reports().is_ok() {}
        }
        if let Some(supervisor) = self.supervisor.take() {
            self.pool.take_back(supervisor);
        }
    }
}

/// `None` when a read or a write has to be tried again later.
fn unless_blocked(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Ok(count) => Ok(Some(count)),
        Err(error) => match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(None),
            _ => Err(error),
        },
    }
}
