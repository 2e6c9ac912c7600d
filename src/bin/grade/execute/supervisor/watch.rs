//! Watches one program from its start until the last of its processes has gone.

use std::collections::BTreeSet;
use std::io::{PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, test_kill_process_group,
    wait,
};

use super::forking::exit_of_fork;
use super::messages::{Control, Report};
use crate::execute::clock::TICK;
use crate::execute::descriptors::readable;
use crate::execute::ending::{Ending, Exit, Limit};
use crate::execute::error_tail::ErrorTail;
use crate::execute::job::Job;
use crate::execute::procfs;
use crate::execute::sandbox::Door;
use crate::execute::usage::exceeded_limit;
use crate::model::Forbidden;

/// A process that is still there after being killed for this long is stuck in the kernel.
const TIME_TO_DIE: Duration = Duration::from_secs(10);

/// Whose child the program is.
#[derive(Clone, Copy)]
pub enum Maker<'a> {
    Supervisor,
    /// With the socket on which that parent says how it ended.
    Parent(&'a OwnedFd),
}

pub struct Watch<'a> {
    job: &'a Job,
    program: Pid,
    maker: Maker<'a>,
    door: &'a mut Door,
    child_signals: &'a UnixStream,
    /// The program's standard error, until that has closed.
    errors: Option<PipeReader>,
    tail: ErrorTail,
    refused: BTreeSet<Forbidden>,
    exit: Option<Exit>,
}

impl<'a> Watch<'a> {
    pub fn new(
        job: &'a Job,
        program: Pid,
        maker: Maker<'a>,
        door: &'a mut Door,
        errors: PipeReader,
        child_signals: &'a UnixStream,
    ) -> Self {
        Self {
            job,
            program,
            maker,
            door,
            child_signals,
            errors: Some(errors),
            tail: ErrorTail::default(),
            refused: BTreeSet::new(),
            exit: None,
        }
    }

    pub fn run(mut self, control: &mut Control) -> Result<Ending> {
        let exit = self.wait_for_exit(control);
        self.kill_tree(control)?;
        let mut exit = exit?;
        // A quick program can fill its folder and end between two looks.
        if !matches!(exit, Exit::Limit(_))
            && let Some(limit) = exceeded_limit(self.job, &[])
        {
            exit = Exit::Limit(limit);
        }
        let errors = self.tail.text();
        Ok(Ending { exit, errors })
    }

    /// Waits until the program exits, passes a limit, or is no longer wanted.
    fn wait_for_exit(&mut self, control: &Control) -> Result<Exit> {
        control.report(&Report::Started(self.program.as_raw_pid()))?;
        // Each look goes through all of `/proc`.
        let between_looks = if self.job.is_warm_jvm {
            10 * TICK
        } else {
            TICK
        };
        let mut last_look = Instant::now();
        // All that `grade` can say now is to stop, and it says the same by going away.
        let mut is_stopped = control.has_unread_order();
        while !is_stopped {
            let wait = between_looks.saturating_sub(last_look.elapsed());
            is_stopped = self.take_news(control, true, wait)?;
            if self.tail.is_past_limit() {
                return Ok(Exit::Limit(Limit::Output));
            }
            if let Some(exit) = self.exit {
                return Ok(exit);
            }
            if last_look.elapsed() >= between_looks {
                let processes = procfs::group_members(self.program);
                if let Some(limit) = exceeded_limit(self.job, &processes) {
                    return Ok(Exit::Limit(limit));
                }
                last_look = Instant::now();
            }
        }
        Ok(Exit::Signal(libc::SIGKILL))
    }

    /// Deals with whatever happens next. Returns whether that is an order from `grade`.
    fn take_news(&mut self, control: &Control, hears_orders: bool, wait: Duration) -> Result<bool> {
        let parent = match self.maker {
            Maker::Parent(socket) if self.exit.is_none() => Some(socket),
            _ => None,
        };
        let watched = [
            hears_orders.then(|| control.as_fd()),
            self.errors.as_ref().map(AsFd::as_fd),
            self.door.descriptor(),
            Some(self.child_signals.as_fd()),
            parent.map(AsFd::as_fd),
        ];
        let [has_order, has_errors, has_call, has_signal, has_status] = readable(watched, wait)?;
        if has_errors {
            self.read_errors();
        }
        if has_call
            && let Some(what) = self.door.answer(self.job, self.program)
            && self.refused.insert(what)
        {
            // If `grade` has gone, that shows soon enough.
            let _ = control.report(&Report::Refused(what));
        }
        if has_signal {
            let _ = self.child_signals.read(&mut [0; 256]);
            self.reap_children();
        }
        if has_status && let Some(socket) = parent {
            self.exit = Some(exit_of_fork(socket)?);
        }
        Ok(has_order)
    }

    fn read_errors(&mut self) {
        let mut buffer = [0; 16 * 1024];
        match self.errors.as_mut().map(|errors| errors.read(&mut buffer)) {
            Some(Ok(count @ 1..)) => self.tail.push(&buffer[..count]),
            _ => self.errors = None,
        }
    }

    /// Orphans come to the supervisor too. Returns whether it has any child left.
    fn reap_children(&mut self) -> bool {
        loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some((pid, status))) if pid == self.program => {
                    self.exit = Some(match status.exit_status() {
                        Some(code) => Exit::Code(code),
                        None => Exit::Signal(status.terminating_signal().unwrap_or_default()),
                    });
                }
                Ok(Some(_orphan)) => {}
                Ok(None) => return true,
                Err(_) => return false,
            }
        }
    }

    fn has_processes(&mut self) -> bool {
        let has_children = self.reap_children();
        match self.maker {
            Maker::Supervisor => has_children,
            // The parent is a child too. A fork is always confined, so none has left its group.
            Maker::Parent(_) => {
                self.exit.is_none() || test_kill_process_group(self.program).is_ok()
            }
        }
    }

    /// Kills until no process is left and all of standard error has been read.
    fn kill_tree(&mut self, control: &Control) -> Result<()> {
        let started = Instant::now();
        loop {
            // A fork that has only just started may not be in its group yet.
            if self.exit.is_none() {
                let _ = kill_process(self.program, Signal::KILL);
            }
            let _ = kill_process_group(self.program, Signal::KILL);
            if !self.has_processes() && self.errors.is_none() {
                return Ok(());
            }
            let waited = started.elapsed();
            ensure!(waited < TIME_TO_DIE, "a program could not be stopped");
            // Only a program that is not confined can have left its group.
            if waited > TICK && matches!(self.maker, Maker::Supervisor) {
                for stray in procfs::children(getpid()) {
                    let _ = kill_process(stray, Signal::KILL);
                }
            }
            self.take_news(control, false, TICK)?;
        }
    }
}
