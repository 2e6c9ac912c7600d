//! The system calls that no fixed rule can judge, and how the supervisor answers them.
//!
//! Standard libraries change a copy's permissions, stop a child, and keep locks in `/dev/shm`. The
//! supervisor does such things for a program, but only to its own folder and its own processes.
//! It also learns here of what is refused, so that a refusal is not taken for a student's mistake.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, chmod, ftruncate, linkat, open, unlink, utimensat};
use rustix::io::Errno;
use rustix::process::Pid;

use super::caller::Naming::{self, At, Descriptor};
use super::listener::{Answer, Call};
use crate::execute::job::{Confinement, Job};
use crate::execute::procfs;
use crate::model::Forbidden;

/// What a call asks for. A number is that of an argument.
#[derive(Clone, Copy)]
pub enum Request {
    SetMode {
        file: Naming,
        mode: usize,
    },
    SetTimes,
    SetLength,
    /// It succeeds and does nothing: files keep their owner, and have no extended attributes.
    Nothing,
    Open {
        file: Naming,
        flags: usize,
    },
    Link {
        from: Naming,
        to: Naming,
    },
    Unlink(Naming),
    Signal,
    Socket,
    /// It would let a process, or what it makes, outlive the run.
    Escape,
}

#[rustfmt::skip]
pub const REQUESTS: &[(&str, Request)] = &[
    ("chmod", Request::SetMode { file: Naming::Path(0), mode: 1 }),
    ("fchmod", Request::SetMode { file: Descriptor(0), mode: 1 }),
    ("fchmodat", Request::SetMode { file: At(0), mode: 2 }),
    ("utimensat", Request::SetTimes),
    ("truncate", Request::SetLength),
    ("chown", Request::Nothing), ("lchown", Request::Nothing),
    ("fchown", Request::Nothing), ("fchownat", Request::Nothing),
    ("listxattr", Request::Nothing), ("llistxattr", Request::Nothing),
    ("flistxattr", Request::Nothing),
    ("open", Request::Open { file: Naming::Path(0), flags: 1 }),
    ("openat", Request::Open { file: At(0), flags: 2 }),
    ("link", Request::Link { from: Naming::Path(0), to: Naming::Path(1) }),
    ("linkat", Request::Link { from: At(0), to: At(2) }),
    ("unlink", Request::Unlink(Naming::Path(0))),
    ("unlinkat", Request::Unlink(At(0))),
    ("kill", Request::Signal), ("tgkill", Request::Signal),
    ("socket", Request::Socket),
    ("setsid", Request::Escape), ("setpgid", Request::Escape), ("shmget", Request::Escape),
    ("semget", Request::Escape), ("msgget", Request::Escape), ("mq_open", Request::Escape),
];

/// Answers the calls of one program.
pub struct Doorkeeper {
    requests: &'static BTreeMap<i64, Request>,
    folder: PathBuf,
    group: Pid,
    /// The kernel then judges all use of files, and root must do nothing in that user's place.
    is_other_user: bool,
}

/// The error that the program gets, and what it was that it tried.
struct Refusal(Errno, Forbidden);

/// Where the supervisor cannot see what a call asks for.
const UNREADABLE: Refusal = Refusal(Errno::NOSYS, Forbidden::SystemCall);

impl Doorkeeper {
    /// `requests` are by the numbers of their calls.
    pub fn new(requests: &'static BTreeMap<i64, Request>, job: &Job, group: Pid) -> Self {
        Self {
            requests,
            folder: job.folder.clone(),
            group,
            is_other_user: job.confinement == Confinement::OtherUser,
        }
    }

    /// With what was refused, if it was.
    pub fn answer(&self, call: &Call) -> (Answer, Option<Forbidden>) {
        match self.decide(call) {
            Ok(answer) => (answer, None),
            Err(Refusal(error, forbidden)) => (Answer::Failed(error), Some(forbidden)),
        }
    }

    fn decide(&self, call: &Call) -> Result<Answer, Refusal> {
        match *self.requests.get(&call.number).ok_or(UNREADABLE)? {
            Request::Nothing => Ok(Answer::Done),
            Request::Signal => self.signal(call.int(0)),
            Request::Socket => socket(call.int(0), call.int(1)),
            Request::Escape => Err(Refusal(Errno::NOSYS, Forbidden::SystemCall)),
            _ if self.is_other_user => Ok(Answer::GoAhead),
            Request::SetMode { file, mode } => {
                // A file that runs with its owner's rights would give away the instructor's.
                let mode = Mode::from_raw_mode(call.int(mode).cast_unsigned() & 0o777);
                self.change(call.path(file), OFlags::empty(), |path| chmod(path, mode))
            }
            Request::SetTimes => {
                let times = call.times(2).ok_or(UNREADABLE)?;
                let mut flags = OFlags::empty();
                flags.set(
                    OFlags::NOFOLLOW,
                    call.int(3) & libc::AT_SYMLINK_NOFOLLOW != 0,
                );
                let set = |path: &Path| utimensat(CWD, path, &times, AtFlags::empty());
                self.change(call.path(At(0)), flags, set)
            }
            Request::SetLength => {
                let flags = OFlags::WRONLY | OFlags::NONBLOCK;
                let set =
                    |path: &Path| ftruncate(open(path, flags, Mode::empty())?, call.arguments[1]);
                self.change(call.path(Naming::Path(0)), OFlags::empty(), set)
            }
            Request::Open { file, flags } => match call.path(file) {
                Some(path) => self.open(&path, call.int(flags)),
                None => Ok(Answer::GoAhead),
            },
            Request::Link { from, to } => {
                let shared = |file| self.in_place_of_shared(&call.path(file)?);
                let (Some(from), Some(to)) = (shared(from), shared(to)) else {
                    return Ok(Answer::GoAhead);
                };
                Ok(outcome(linkat(CWD, from, CWD, to, AtFlags::empty())))
            }
            Request::Unlink(file) => {
                let own = call.path(file).and_then(|it| self.in_place_of_shared(&it));
                Ok(own.map_or(Answer::GoAhead, |own| outcome(unlink(own))))
            }
        }
    }

    /// `target` is a process, or else the negative of a group.
    fn signal(&self, target: i32) -> Result<Answer, Refusal> {
        let group = match target {
            0 => return Ok(Answer::GoAhead),
            1.. => procfs::group_of(target),
            _ => target.checked_neg(),
        };
        match group {
            Some(group) if target != -1 && group == self.group.as_raw_pid() => Ok(Answer::GoAhead),
            Some(_) => Err(Refusal(Errno::NOSYS, Forbidden::OtherProcess)),
            None => Ok(Answer::Failed(Errno::SRCH)),
        }
    }

    /// Changes a file, if it lies in the program's folder.
    ///
    /// It is opened first, and then both checked and changed through that descriptor. So the
    /// program cannot swap it for a link in between.
    fn change(
        &self,
        path: Option<PathBuf>,
        flags: OFlags,
        change: impl FnOnce(&Path) -> Result<(), Errno>,
    ) -> Result<Answer, Refusal> {
        let path = path.ok_or(UNREADABLE)?;
        let file = match open(path, flags | OFlags::PATH, Mode::empty()) {
            Ok(file) => file,
            Err(error) => return Ok(Answer::Failed(error)),
        };
        let held = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        if !fs::read_link(&held).is_ok_and(|real| real.starts_with(&self.folder)) {
            return Err(Refusal(Errno::ACCESS, Forbidden::OtherFile));
        }
        Ok(outcome(change(&held)))
    }

    fn open(&self, path: &Path, flags: i32) -> Result<Answer, Refusal> {
        let flags = OFlags::from_bits_retain(flags.cast_unsigned());
        let open_own = |path: &Path, flags: OFlags| {
            let opened = open(path, flags | OFlags::RDWR, Mode::RUSR | Mode::WUSR);
            Ok(opened.map_or_else(Answer::Failed, Answer::Opened))
        };
        // C's `tmpfile` asks for a file with no name in `/tmp`, whatever `TMPDIR` says.
        if flags.contains(OFlags::TMPFILE) && path == Path::new("/tmp") {
            return open_own(&self.folder, OFlags::TMPFILE);
        }
        if let Some(own) = self.in_place_of_shared(path) {
            let wanted = flags & (OFlags::CREATE | OFlags::EXCL | OFlags::TRUNC);
            return open_own(&own, wanted | OFlags::NOFOLLOW);
        }
        if flags.contains(OFlags::CREATE) && self.is_elsewhere(path) {
            return Err(Refusal(Errno::ACCESS, Forbidden::OtherFile));
        }
        Ok(Answer::GoAhead)
    }

    /// Whether a file is plainly in a folder that exists and is not the program's. Landlock would
    /// refuse to write it too, but would tell nobody.
    fn is_elsewhere(&self, path: &Path) -> bool {
        let Some(Ok(folder)) = path.parent().map(Path::canonicalize) else {
            return false;
        };
        // The last two hold the names of its own streams, and `/dev/null`.
        let allowed = [&self.folder, Path::new("/dev"), Path::new("/proc")];
        !allowed.iter().any(|allowed| folder.starts_with(allowed))
    }

    /// All users share `/dev/shm`. A program gets a hidden file of its own for each one there.
    fn in_place_of_shared(&self, path: &Path) -> Option<PathBuf> {
        if path.parent()? != Path::new("/dev/shm") {
            return None;
        }
        let mut name = OsString::from(".shared-");
        name.push(path.file_name()?);
        Some(self.folder.join(name))
    }
}

fn socket(family: i32, kind: i32) -> Result<Answer, Refusal> {
    // The C library looks for a cache of users' names in this way, and does without one.
    if family == libc::AF_UNIX && kind & libc::SOCK_NONBLOCK != 0 {
        return Ok(Answer::Failed(Errno::NOSYS));
    }
    Err(Refusal(Errno::NOSYS, Forbidden::Socket))
}

fn outcome(result: Result<(), Errno>) -> Answer {
    result.map_or_else(Answer::Failed, |()| Answer::Done)
}
