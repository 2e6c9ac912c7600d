//! `grade`'s side: the supervisors that it has started, and that are free for another job.

use std::io::Read;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, bail};

use super::SUBCOMMAND;
use super::messages::{Order, Report, take_line};
use crate::execute::job::Job;
use crate::execute::streams::STARTING;
use crate::own_program::own_program;
use crate::text::decode_output;

/// Its clones share it.
#[derive(Clone, Default)]
pub struct Supervisors(Arc<Mutex<Vec<Supervisor>>>);

pub struct Supervisor {
    process: Child,
    socket: UnixStream,
    arrived: Vec<u8>,
    /// The job of the process that it keeps for forking, if it keeps one.
    parent: Option<Box<Job>>,
}

impl Supervisors {
    /// Has a free supervisor start a job, with this input and this output.
    pub fn start(&self, job: &Job, streams: [BorrowedFd; 2]) -> Result<Supervisor> {
        let parent = job.fork.as_ref().map(|fork| &fork.parent);
        let mut free = self
            .0
            .lock()
            .map_err(|_| anyhow!("a supervisor was lost"))?;
        let fitting = free.iter().rposition(|it| it.parent.as_ref() == parent);
        let fitting = fitting.map(|index| free.remove(index));
        drop(free);
        let supervisor = match fitting {
            Some(supervisor) => supervisor,
            None => Supervisor::start(parent.cloned()).context("cannot start a supervisor")?,
        };
        let order = Order::Start(Box::new(job.clone()));
        let sent = order.send(&supervisor.socket, &streams);
        sent.context("a program's supervisor was killed")?;
        Ok(supervisor)
    }

    /// It has to have reported that its program has ended.
    pub fn take_back(&self, supervisor: Supervisor) {
        if let Ok(mut free) = self.0.lock() {
            free.push(supervisor);
        }
    }
}

impl Supervisor {
    fn start(parent: Option<Box<Job>>) -> Result<Self> {
        let _starting = STARTING.lock();
        let (socket, supervisors_end) = UnixStream::pair()?;
        let process = Command::new(own_program()?)
            .arg(SUBCOMMAND)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(OwnedFd::from(supervisors_end))
            // The terminal's Ctrl-C must not reach it, so that it lives to kill the program.
            .process_group(0)
            .spawn()?;
        Ok(Self {
            process,
            socket,
            arrived: Vec::new(),
            parent,
        })
    }

    pub fn stop(&self) -> Result<()> {
        Order::Stop.send(&self.socket, &[])
    }

    /// Waits until it has sent something, and gives the reports that are whole.
    pub fn reports(&mut self) -> Result<Vec<Report>> {
        let mut buffer = [0; 16 * 1024];
        let Ok(count @ 1..) = self.socket.read(&mut buffer) else {
            bail!("a program's supervisor was killed");
        };
        self.arrived.extend_from_slice(&buffer[..count]);
        let mut reports = Vec::new();
        while let Some(line) = take_line(&mut self.arrived) {
            // The socket is the supervisor's standard error, so any other line is its complaint.
            let report = serde_json::from_slice(&line);
            reports.push(report.map_err(|_| anyhow!(decode_output(&line)))?);
        }
        Ok(reports)
    }
}

impl AsFd for Supervisor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Supervisor {
    /// When the socket closes, the supervisor kills all that it has started and then exits.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
