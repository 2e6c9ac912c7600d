//! What the arguments of a waiting system call point to, in the process that made it.
//!
//! Another of its threads may change any of that at any moment. So what is read here is never a
//! reason to let the kernel make a call that Landlock would not judge.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Timespec, Timestamps, UTIME_NOW};

use super::listener::Call;

/// Which of a call's arguments name a file. The first argument is 0.
#[derive(Clone, Copy)]
pub enum Naming {
    Descriptor(usize),
    Path(usize),
    /// This is a folder's descriptor, and the next is a path from there.
    At(usize),
}

impl Call {
    /// An argument whose type is `int`.
    pub fn int(&self, argument: usize) -> i32 {
        self.arguments[argument] as i32
    }

    /// A path by which the supervisor reaches the file that the caller means. `None` where the
    /// system does not let it read the caller's memory.
    pub fn path(&self, naming: Naming) -> Option<PathBuf> {
        let own = PathBuf::from(format!("/proc/{}", self.thread));
        let (descriptor, address) = match naming {
            Naming::Descriptor(argument) => (self.int(argument), 0),
            Naming::Path(argument) => (libc::AT_FDCWD, self.arguments[argument]),
            Naming::At(argument) => (self.int(argument), self.arguments[argument + 1]),
        };
        let start = match descriptor {
            libc::AT_FDCWD => own.join("cwd"),
            _ => own.join(format!("fd/{descriptor}")),
        };
        if address == 0 {
            return Some(start);
        }
        let mut bytes = [0; libc::PATH_MAX as usize];
        let count = self.memory()?.read_at(&mut bytes, address).ok()?;
        let length = bytes[..count].iter().position(|&byte| byte == 0)?;
        let path = Path::new(OsStr::from_bytes(&bytes[..length]));
        Some(match path.strip_prefix("/proc/self") {
            Ok(rest) => own.join(rest),
            Err(_) => start.join(path),
        })
    }

    /// The two times that an argument points to. No address means the present.
    pub fn times(&self, argument: usize) -> Option<Timestamps> {
        let mut numbers = [0, UTIME_NOW, 0, UTIME_NOW];
        let address = self.arguments[argument];
        if address != 0 {
            let mut bytes = [0; 32];
            self.memory()?.read_exact_at(&mut bytes, address).ok()?;
            for (number, word) in numbers.iter_mut().zip(bytes.as_chunks().0) {
                *number = i64::from_ne_bytes(*word);
            }
        }
        let time = |tv_sec, tv_nsec| Timespec { tv_sec, tv_nsec };
        Some(Timestamps {
            last_access: time(numbers[0], numbers[1]),
            last_modification: time(numbers[2], numbers[3]),
        })
    }

    fn memory(&self) -> Option<File> {
        File::open(format!("/proc/{}/mem", self.thread)).ok()
    }
}
