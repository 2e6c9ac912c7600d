//! What `/proc` shows of a program and its children. Where there is no `/proc`, it shows nothing.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;

use rustix::process::Pid;

/// The entries of a folder that are numbers.
fn numbers(folder: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// One read is enough for these files, and this is on the path of every typed line.
fn read_small(path: &str) -> Option<String> {
    let mut bytes = [0; 1024];
    let count = File::open(path).ok()?.read(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes[..count]).into_owned())
}

/// The processes in a group. A confined program cannot leave its own.
pub fn members(group: Pid) -> Vec<i32> {
    // SAFETY: the call takes a number and touches no memory. rustix's wrapper would be unsound
    // here, since it takes for granted that the group is never 0, as a kernel thread's is.
    #[allow(unsafe_code)]
    numbers("/proc")
        .filter(|&pid| unsafe { libc::getpgid(pid) } == group.as_raw_pid())
        .collect()
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let is_child =
        |&pid: &i32| Stat::of(pid).is_some_and(|stat| stat.parent == parent.as_raw_pid());
    numbers("/proc")
        .filter(is_child)
        .filter_map(Pid::from_raw)
        .collect()
}

pub struct Stat {
    /// Running, or waiting for a processor or a disk.
    pub busy: bool,
    pub parent: i32,
    /// With that of the children that it has waited for.
    pub cpu_seconds: f64,
    pub threads: u64,
    pub resident_bytes: u64,
}

impl Stat {
    pub fn of(pid: i32) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/stat"))
    }

    fn read(path: &str) -> Option<Self> {
        let text = read_small(path)?;
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Self {
            busy: matches!(fields[0], "R" | "D"),
            parent: field(4)? as i32,
            cpu_seconds: ticks as f64 / rustix::param::clock_ticks_per_second() as f64,
            threads: field(20)?,
            resident_bytes: field(24)? * rustix::param::page_size() as u64,
        })
    }
}

/// A thread, by its folder in `/proc`.
#[derive(Clone)]
pub struct Thread(String);

pub fn threads(pid: i32) -> impl Iterator<Item = Thread> {
    numbers(&format!("/proc/{pid}/task"))
        .map(move |thread| Thread(format!("/proc/{pid}/task/{thread}")))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doing {
    ReadingInput,
    /// Waiting on several descriptors, of which the input may be one.
    Polling,
    Other,
    /// The system does not say.
    Hidden,
}

impl Thread {
    pub fn is_busy(&self) -> bool {
        Stat::read(&format!("{}/stat", self.0)).is_some_and(|stat| stat.busy)
    }

    pub fn doing(&self) -> Doing {
        let Some(text) = read_small(&format!("{}/syscall", self.0)) else {
            return Doing::Hidden;
        };
        let mut words = text.split(' ');
        match words.next().and_then(|number| number.parse().ok()) {
            Some(call) => classify(call, words.next() == Some("0x0")),
            None => Doing::Other,
        }
    }
}

#[cfg(target_os = "linux")]
fn classify(call: libc::c_long, first_argument_is_zero: bool) -> Doing {
    match (call, first_argument_is_zero) {
        (libc::SYS_read | libc::SYS_readv, true) => Doing::ReadingInput,
        // With no descriptors at all, these are only a way to sleep.
        (libc::SYS_ppoll | libc::SYS_pselect6 | libc::SYS_epoll_pwait, false) => Doing::Polling,
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_poll | libc::SYS_select | libc::SYS_epoll_wait, false) => Doing::Polling,
        _ => Doing::Other,
    }
}

#[cfg(not(target_os = "linux"))]
fn classify(_: libc::c_long, _: bool) -> Doing {
    Doing::Hidden
}

/// The size of the files that a process has deleted but still holds open.
pub fn unlinked_bytes(pid: i32) -> u64 {
    let open = numbers(&format!("/proc/{pid}/fd"))
        .filter_map(|fd| fs::metadata(format!("/proc/{pid}/fd/{fd}")).ok());
    open.filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| file.len())
        .sum()
}
