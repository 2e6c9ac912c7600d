//! A program's standard input and output: a pair of pipes, or one pseudo-terminal.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

/// What a person types at a terminal to end the input.
pub const CONTROL_D: u8 = 4;

/// Held from opening a terminal to marking it close-on-exec, and around each start of a supervisor,
/// so that no program inherits another's terminal.
pub static STARTING: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connection {
    Pipes,
    Terminal,
}

pub struct Streams {
    /// The grader's two ends.
    pub to_program: OwnedFd,
    pub from_program: OwnedFd,
    /// The program's two ends.
    pub program_input: OwnedFd,
    pub program_output: OwnedFd,
}

impl Streams {
    pub fn open(connection: Connection) -> Result<Self> {
        match connection {
            Connection::Pipes => Ok(Self::pipes()?),
            Connection::Terminal => Self::terminal().context("cannot open a pseudo-terminal"),
        }
    }

    fn pipes() -> io::Result<Self> {
        let (program_input, to_program) = io::pipe()?;
        let (from_program, program_output) = io::pipe()?;
        Ok(Self {
            to_program: to_program.into(),
            from_program: from_program.into(),
            program_input: program_input.into(),
            program_output: program_output.into(),
        })
    }

    /// A terminal that hands over whole lines, and neither echoes nor changes anything.
    fn terminal() -> io::Result<Self> {
        let starting = STARTING.lock();
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
        drop(starting);
        grantpt(&ours)?;
        unlockpt(&ours)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = rustix::fs::open(ptsname(&ours, [])?, flags, Mode::empty())?;

        let mut modes = tcgetattr(&theirs)?;
        modes.make_raw();
        modes.local_modes |= LocalModes::ICANON;
        modes.special_codes[SpecialCodeIndex::VEOF] = CONTROL_D;
        tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        Ok(Self {
            to_program: ours.try_clone()?,
            from_program: ours,
            program_input: theirs.try_clone()?,
            program_output: theirs,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::{Read, Write};

    use super::*;

    fn read_once(mut file: &File) -> Vec<u8> {
        let mut buffer = [0; 64];
        let count = file.read(&mut buffer).unwrap();
        buffer[..count].to_vec()
    }

    #[test]
    fn a_terminal_gives_a_line_at_a_time_and_changes_nothing() {
        let streams = Streams::open(Connection::Terminal).unwrap();
        let mut ours = File::from(streams.to_program);
        let mut theirs = File::from(streams.program_input);

        ours.write_all(b"one\ntwo\n\x04").unwrap();
        assert_eq!(read_once(&theirs), b"one\n");
        assert_eq!(read_once(&theirs), b"two\n");
        assert_eq!(read_once(&theirs), b"");

        theirs.write_all(b"three\n").unwrap();
        assert_eq!(read_once(&ours), b"three\n");
    }
}
