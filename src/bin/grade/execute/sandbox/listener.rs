//! The kernel's channel on which a program's system call waits until the supervisor answers it.
//!
//! See `seccomp_unotify(2)`. This file only carries calls and answers. `requests` decides them.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixDatagram;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;
use seccompiler::BpfProgram;

use crate::execute::descriptors;

pub struct Listener(OwnedFd);

/// A system call that waits for its answer.
pub struct Call {
    id: u64,
    pub thread: u32,
    pub number: i64,
    pub arguments: [u64; 6],
}

pub enum Answer {
    /// The kernel makes the call, as if it had never waited. Landlock still judges it.
    GoAhead,
    Done,
    Failed(Errno),
    /// The call returns a descriptor of this file.
    Opened(OwnedFd),
}

impl Listener {
    /// Binds the calling thread and all that it starts. It fails where another program listens
    /// already, as some containers' hosts do.
    pub fn install(filter: &BpfProgram) -> io::Result<Self> {
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut().cast(),
        };
        let listen = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // Since Linux 5.19, a signal can be kept from interrupting a call that is being answered.
        for flags in [
            listen | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV,
            listen,
        ] {
            // SAFETY: the kernel only reads the filter, which outlives the call. What it returns
            // is a new descriptor that nothing else owns.
            #[allow(unsafe_code)]
            unsafe {
                let mode = libc::SECCOMP_SET_MODE_FILTER;
                let descriptor = libc::syscall(libc::SYS_seccomp, mode, flags, &program);
                if descriptor >= 0 {
                    return Ok(Self(OwnedFd::from_raw_fd(descriptor as i32)));
                }
            }
        }
        Err(io::Error::last_os_error())
    }

    /// The program's process must not keep it, or it could answer its own calls.
    pub fn hand_over(self, socket: &UnixDatagram) -> io::Result<()> {
        descriptors::send(socket, b".", &[self.as_fd()])?;
        Ok(())
    }

    /// The one that has been handed over, if any. The socket must not block.
    pub fn take_over(socket: &UnixDatagram) -> Option<Self> {
        let mut files = Vec::new();
        descriptors::receive(socket, &mut [0], &mut files).ok()?;
        files.pop().map(Self)
    }

    /// Whether the last process that could make a call has gone.
    pub fn is_closed(&self) -> bool {
        self.state().contains(PollFlags::HUP)
    }

    fn state(&self) -> PollFlags {
        let mut watched = [PollFd::new(&self.0, PollFlags::IN)];
        let _ = descriptors::wait_for_any(&mut watched, Duration::ZERO);
        watched[0].revents()
    }

    /// `None` when no call waits, as when its caller has just been killed.
    pub fn take_call(&self) -> Option<Call> {
        if !self.state().contains(PollFlags::IN) {
            return None;
        }
        // The kernel wants it to be all zeros.
        let mut notice = libc::seccomp_notif {
            id: 0,
            pid: 0,
            flags: 0,
            data: libc::seccomp_data {
                nr: 0,
                arch: 0,
                instruction_pointer: 0,
                args: [0; 6],
            },
        };
        let received = self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice);
        received.ok().map(|_| Call {
            id: notice.id,
            thread: notice.pid,
            number: notice.data.nr.into(),
            arguments: notice.data.args,
        })
    }

    pub fn answer(&self, call: &Call, answer: Answer) {
        let mut response = libc::seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: 0,
            flags: 0,
        };
        match answer {
            Answer::GoAhead => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Done => {}
            Answer::Failed(error) => response.error = -error.raw_os_error(),
            Answer::Opened(file) => match self.give(call, &file) {
                Ok(descriptor) => response.val = descriptor.into(),
                Err(error) => response.error = -error.raw_os_error(),
            },
        }
        // It fails only when the caller no longer waits.
        let _ = self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response);
    }

    /// Returns the number by which the caller knows the file.
    fn give(&self, call: &Call, file: &OwnedFd) -> Result<i32, Errno> {
        let mut gift = libc::seccomp_notif_addfd {
            id: call.id,
            flags: 0,
            srcfd: file.as_raw_fd().cast_unsigned(),
            newfd: 0,
            newfd_flags: libc::O_CLOEXEC.cast_unsigned(),
        };
        self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift)
    }

    fn control<T>(&self, request: libc::Ioctl, record: &mut T) -> Result<i32, Errno> {
        // The end of a child may interrupt it.
        rustix::io::retry_on_intr(|| {
            // SAFETY: each caller in this file passes the type of record that its request is for.
            #[allow(unsafe_code)]
            let result = unsafe { libc::ioctl(self.0.as_raw_fd(), request, &raw mut *record) };
            if result < 0 {
                return Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO));
            }
            Ok(result)
        })
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
