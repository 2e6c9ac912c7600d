//! Waiting on open files, and handing them to another process over a socket.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

/// Room for three streams and one more file.
const SPACE: usize = rustix::cmsg_space!(ScmRights(4));

/// Returns how many of the bytes were sent. The files go with the first.
pub fn send(socket: impl AsFd, bytes: &[u8], files: &[BorrowedFd]) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut enclosed = SendAncillaryBuffer::new(&mut space);
    if !files.is_empty() {
        enclosed.push(SendAncillaryMessage::ScmRights(files));
    }
    let text = [IoSlice::new(bytes)];
    let send = || sendmsg(&socket, &text, &mut enclosed, SendFlags::empty());
    Ok(retry_on_intr(send)?)
}

/// Returns how many bytes came. Any files are added to `files`, and no child inherits them.
pub fn receive(socket: impl AsFd, bytes: &mut [u8], files: &mut Vec<OwnedFd>) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut enclosed = RecvAncillaryBuffer::new(&mut space);
    let text = &mut [IoSliceMut::new(bytes)];
    let received = retry_on_intr(|| recvmsg(&socket, text, &mut enclosed, RecvFlags::empty()))?;
    for message in enclosed.drain() {
        if let RecvAncillaryMessage::ScmRights(arrived) = message {
            for file in arrived {
                fcntl_setfd(&file, FdFlags::CLOEXEC)?;
                files.push(file);
            }
        }
    }
    Ok(received.bytes)
}

pub fn wait_for_any(watched: &mut [PollFd], wait: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(wait).map_err(io::Error::other)?;
    retry_on_intr(|| poll(watched, Some(&timeout)))?;
    Ok(())
}

/// Waits until one of these files can be read, or has been closed. Says which of them that is true of.
pub fn readable<const N: usize>(
    files: [Option<BorrowedFd>; N],
    wait: Duration,
) -> io::Result<[bool; N]> {
    let mut watched = Vec::new();
    for file in files.into_iter().flatten() {
        watched.push(PollFd::from_borrowed_fd(file, PollFlags::IN));
    }
    wait_for_any(&mut watched, wait)?;
    let mut results = watched.iter();
    Ok(files.map(|file| file.is_some() && results.next().is_some_and(is_ready)))
}

pub fn is_ready(watched: &PollFd) -> bool {
    !watched.revents().is_empty()
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::unix::net::UnixStream;

    use super::*;

    #[test]
    fn a_file_that_is_handed_over_can_be_waited_on_and_read() {
        let (sender, receiver) = UnixStream::pair().unwrap();
        let (reader, mut writer) = io::pipe().unwrap();
        assert_eq!(send(&sender, b"go", &[reader.as_fd()]).unwrap(), 2);
        let mut files = Vec::new();
        assert_eq!(receive(&receiver, &mut [0; 8], &mut files).unwrap(), 2);

        writer.write_all(b"x").unwrap();
        let watched = [None, Some(receiver.as_fd()), Some(files[0].as_fd())];
        let ready = readable(watched, Duration::ZERO).unwrap();
        assert_eq!(ready, [false, false, true]);
        let mut byte = [0];
        File::from(files.remove(0)).read_exact(&mut byte).unwrap();
        assert_eq!(&byte, b"x");
    }
}
