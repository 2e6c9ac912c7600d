//! A supervised process, and the bytes that go to it and come from it.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::Pid;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

use super::Ending;
use super::clock::Clock;
use super::machine::Folder;
use super::supervisor::{self, Job, Report};

const CONTROL_D: u8 = 4;

/// Held from opening a terminal to marking it close-on-exec, and around each start of a process,
/// so that no program inherits another's terminal.
static STARTING: Mutex<()> = Mutex::new(());

pub struct Child {
    supervisor: std::process::Child,
    control: UnixStream,
    reports: Vec<u8>,
    input: Option<File>,
    /// The program's end of its input, to see whether it has read everything.
    unread: OwnedFd,
    unsent: VecDeque<u8>,
    closed: bool,
    terminal: bool,
    source: Option<File>,
    group: Option<Pid>,
    pub output: Vec<u8>,
    /// Set once all the output has arrived.
    pub ending: Option<Ending>,
    pub clock: Clock,
    _folder: Arc<Folder>,
}

impl Child {
    pub fn start(job: &Job, folder: Arc<Folder>, terminal: bool) -> Result<Self> {
        let starting = STARTING.lock();
        let (input, unread, source, sink): (OwnedFd, OwnedFd, OwnedFd, OwnedFd) = if terminal {
            let (ours, theirs) = open_terminal().context("cannot open a pseudo-terminal")?;
            (ours.try_clone()?, theirs.try_clone()?, ours, theirs)
        } else {
            let ((unread, input), (source, sink)) = (io::pipe()?, io::pipe()?);
            (input.into(), unread.into(), source.into(), sink.into())
        };
        let (mut control, theirs) = UnixStream::pair()?;
        let supervisor = Command::new(own_program()?)
            .arg(supervisor::SUBCOMMAND)
            .stdin(unread.try_clone()?)
            .stdout(sink)
            .stderr(OwnedFd::from(theirs))
            // Out of reach of the terminal's Ctrl-C, so that it lives to kill the program.
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor")?;
        drop(starting);
        control.write_all(format!("{}\n", serde_json::to_string(job)?).as_bytes())?;
        [input.as_fd(), source.as_fd(), control.as_fd()]
            .into_iter()
            .try_for_each(|fd| ioctl_fionbio(fd, true))?;
        Ok(Self {
            supervisor,
            control,
            reports: Vec::new(),
            input: Some(input.into()),
            unread,
            unsent: VecDeque::new(),
            closed: false,
            terminal,
            source: Some(source.into()),
            group: None,
            output: Vec::new(),
            ending: None,
            clock: Clock::start(),
            _folder: folder,
        })
    }

    pub fn group(&self) -> Option<Pid> {
        self.group
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    pub fn close_input(&mut self) {
        self.closed = true;
    }

    /// Whether the input is open and the program has taken all that was sent.
    pub fn is_caught_up(&self) -> bool {
        let waiting = || {
            wait_for(&[(self.unread.as_fd(), PollFlags::IN)], Duration::ZERO).is_ok_and(|it| it[0])
        };
        !self.closed && self.unsent.is_empty() && !waiting()
    }

    /// Moves what can be moved, after waiting at most this long for something to happen.
    pub fn exchange(&mut self, wait: Duration) -> Result<()> {
        let more_to_send = self.write()?;
        let mut watched = vec![(self.control.as_fd(), PollFlags::IN)];
        watched.extend(
            self.source
                .as_ref()
                .map(|source| (source.as_fd(), PollFlags::IN)),
        );
        watched.extend(
            self.input
                .as_ref()
                .filter(|_| more_to_send)
                .map(|input| (input.as_fd(), PollFlags::OUT)),
        );
        let ready = wait_for(&watched, wait)?;
        if ready.get(1) == Some(&true) {
            self.read()?;
        }
        if ready[0] {
            self.take_reports()?;
        }
        self.group
            .filter(|_| self.ending.is_none())
            .map_or(Ok(()), |group| self.clock.advance(group))
    }

    /// True when the input could not take everything.
    fn write(&mut self) -> Result<bool> {
        if self.closed && self.terminal && self.unsent.is_empty() {
            // At a terminal each Ctrl-D ends one read only, and a file's end is there for good.
            self.unsent.extend([CONTROL_D; 512]);
        }
        if let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            let written = unless_blocked(input.write(self.unsent.make_contiguous()))?;
            self.unsent.drain(..written.unwrap_or(0));
        }
        if self.closed && !self.terminal && self.unsent.is_empty() {
            self.input = None;
        }
        Ok(!self.unsent.is_empty() || self.closed)
    }

    /// True when there may be more.
    fn read(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else {
            return Ok(false);
        };
        let mut bytes = [0; 1 << 14];
        match unless_blocked(source.read(&mut bytes))? {
            Some(0) => self.source = None,
            Some(count) => self.output.extend_from_slice(&bytes[..count]),
            None => return Ok(false),
        }
        Ok(true)
    }

    fn take_reports(&mut self) -> Result<()> {
        let gone = unless_blocked(self.control.read_to_end(&mut self.reports))?.is_some();
        while let Some(end) = self.reports.iter().position(|&byte| byte == b'\n') {
            let line: Vec<u8> = self.reports.drain(..=end).collect();
            match serde_json::from_slice(&line)
                .map_err(|_| anyhow!("{}", String::from_utf8_lossy(&line)))?
            {
                Report::Started(pid) => self.group = Pid::from_raw(pid),
                Report::Failed(reason) => bail!(reason),
                Report::Ended(ending) => {
                    // No writer is left, so this is at most a pipe's worth.
                    while self.read()? {}
                    self.ending = Some(ending);
                }
            }
        }
        if gone && self.ending.is_none() {
            bail!("a program's supervisor was killed");
        }
        Ok(())
    }
}

impl Drop for Child {
    /// The supervisor takes the closed socket as its cue, and exits when the whole tree is dead.
    fn drop(&mut self) {
        let _ = self.control.shutdown(std::net::Shutdown::Both);
        let _ = self.supervisor.wait();
    }
}

/// `grade` itself. A launcher that brings its own C library has to be gone through again.
fn own_program() -> io::Result<PathBuf> {
    match std::env::var_os("ANSWER_KEY_LAUNCHER") {
        Some(launcher) => Ok(launcher.into()),
        // This still works after a rebuild has replaced the file.
        None if cfg!(target_os = "linux") => Ok("/proc/self/exe".into()),
        None => std::env::current_exe(),
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

fn wait_for(watched: &[(BorrowedFd, PollFlags)], wait: Duration) -> Result<Vec<bool>> {
    let mut fds: Vec<PollFd> = watched
        .iter()
        .map(|&(fd, flags)| PollFd::from_borrowed_fd(fd, flags))
        .collect();
    let wait = Timespec::try_from(wait)?;
    rustix::io::retry_on_intr(|| poll(&mut fds, Some(&wait)))?;
    Ok(fds.iter().map(|fd| !fd.revents().is_empty()).collect())
}

/// A terminal that hands over whole lines, and neither echoes nor changes anything.
fn open_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    grantpt(&ours)?;
    unlockpt(&ours)?;
    let theirs = rustix::fs::open(
        ptsname(&ours, [])?,
        OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    let mut modes = tcgetattr(&theirs)?;
    modes.make_raw();
    modes.local_modes |= LocalModes::ICANON;
    modes.special_codes[SpecialCodeIndex::VEOF] = CONTROL_D;
    tcsetattr(&theirs, OptionalActions::Now, &modes)?;
    Ok((ours, theirs))
}
