//! `grade supervise`: the parent of one program after another. It stays outside the sandbox, watches
//! what the whole process tree uses, and kills that tree when the program ends or `grade` goes away.
//!
//! It runs no student's code itself, and takes no new job until all of the last one has gone. So
//! `grade` keeps a few of them, in a `pool`, and does not pay for starting one with every program.
//!
//! Its standard error is a socket to `grade`, which carries `messages` both ways. So a failure to
//! set up never looks like a student's exit code.

mod forking;
mod messages;
mod pool;
mod start;
mod watch;

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};

pub(super) use messages::Report;
pub(super) use pool::{Supervisor, Supervisors};

use super::ending::Ending;
use super::job::Job;
use super::scratch::remove_folder;
use forking::ForkingParent;
use messages::{Control, Order};
use start::Streams;
use watch::{Maker, Watch};

pub const SUBCOMMAND: &str = "supervise";

pub fn main() -> Result<()> {
    let mut state = State::new()?;
    while let Some(order) = state.control.next_order()? {
        // A `Stop` may have crossed the report that its program had ended.
        let Order::Start(job) = order else {
            continue;
        };
        let last_report = match state.supervise(&job) {
            Ok(ending) => Report::Ended(ending),
            Err(error) => Report::Failed(format!("{error:#}")),
        };
        if state.control.report(&last_report).is_err() {
            // With `grade` gone, nobody else will clear up.
            remove_folder(&job.folder);
            break;
        }
    }
    Ok(())
}

struct State {
    control: Control,
    /// A byte arrives here whenever a child has ended.
    child_signals: UnixStream,
    parent: Parent,
}

/// The process from which jobs that ask for it are forked. A supervisor's jobs all name the same one.
enum Parent {
    NotStarted,
    Ready(ForkingParent),
    /// It does not work on this system, so each program gets a new process.
    Unusable,
}

impl State {
    fn new() -> Result<Self> {
        let (child_signals, sender) = UnixStream::pair()?;
        child_signals.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, sender)?;
        let socket = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
        Ok(Self {
            control: Control::new(socket),
            child_signals,
            parent: Parent::NotStarted,
        })
    }

    fn supervise(&mut self, job: &Job) -> Result<Ending> {
        let [input, output] = self.control.take_streams().context("no streams came")?;
        let (errors, errors_end) = io::pipe()?;
        let streams = Streams {
            input,
            output,
            errors: OwnedFd::from(errors_end),
        };
        let mut own_door = None;
        let (program, maker, door) = match (self.fork(job, &streams), &mut self.parent) {
            (Some(program), Parent::Ready(parent)) => {
                (program, Maker::Parent(&parent.socket), &mut parent.door)
            }
            _ => {
                let (program, door) = start::new_process(job, &streams)?;
                (program, Maker::Supervisor, own_door.insert(door))
            }
        };
        // Only the program may hold them, or the end of its output would never come.
        drop(streams);
        let (control, child_signals) = (&mut self.control, &self.child_signals);
        Watch::new(job, program, maker, door, errors, child_signals).run(control)
    }

    /// `None` when the job has to have a new process.
    fn fork(&mut self, job: &Job, streams: &Streams) -> Option<rustix::process::Pid> {
        let fork = job.fork.as_ref()?;
        if matches!(self.parent, Parent::NotStarted) {
            self.parent =
                ForkingParent::start(&fork.parent).map_or(Parent::Unusable, Parent::Ready);
        }
        let Parent::Ready(parent) = &mut self.parent else {
            return None;
        };
        let program = parent.fork(job, &fork.arguments, streams).ok();
        if program.is_none() {
            self.parent = Parent::Unusable;
        }
        program
    }
}
