//! What `/proc` shows of a program and its children. Where there is no `/proc`, it shows nothing.
//!
//! A process can end at any moment, so nothing here treats a missing file as an error.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt};

use rustix::process::Pid;

/// The processes in a group. A confined program cannot leave its own.
pub fn group_members(group: Pid) -> Vec<i32> {
    let mut members = Vec::new();
    for pid in numbered_entries("/proc") {
        if group_of(pid) == Some(group.as_raw_pid()) {
            members.push(pid);
        }
    }
    members
}

/// `None` when there is no such process.
pub fn group_of(pid: i32) -> Option<i32> {
    // SAFETY: the call takes a number and touches no memory. rustix's wrapper would be unsound
    // here, since it takes for granted that the group is never 0, as a kernel thread's is.
    #[allow(unsafe_code)]
    let group = unsafe { libc::getpgid(pid) };
    (group >= 0).then_some(group)
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    for pid in numbered_entries("/proc") {
        let is_child = Stat::of(pid).is_some_and(|stat| stat.parent == parent.as_raw_pid());
        if is_child && let Some(child) = Pid::from_raw(pid) {
            children.push(child);
        }
    }
    children
}

pub fn threads(pid: i32) -> Vec<Thread> {
    let tasks = format!("/proc/{pid}/task");
    let mut threads = Vec::new();
    for id in numbered_entries(&tasks) {
        threads.push(Thread {
            folder: format!("{tasks}/{id}"),
            syscall_file: OnceCell::new(),
        });
    }
    threads
}

/// The size of the files that a process has deleted but still holds open.
pub fn unlinked_bytes(pid: i32) -> u64 {
    let descriptors = format!("/proc/{pid}/fd");
    let mut bytes = 0;
    for descriptor in numbered_entries(&descriptors) {
        if let Ok(file) = fs::metadata(format!("{descriptors}/{descriptor}"))
            && file.is_file()
            && file.nlink() == 0
        {
            bytes += file.len();
        }
    }
    bytes
}

/// The memory that a process uses, with only its share of each page that others use too.
pub fn proportional_bytes(pid: i32) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let kilobytes = text.split_once("\nPss:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

/// What the `stat` file of a process or a thread says.
pub struct Stat {
    /// It is running, or waiting for a processor or a disk.
    is_busy: bool,
    parent: i32,
    /// This includes the time of the children that it has waited for.
    pub cpu_seconds: f64,
    pub threads: u64,
    pub resident_bytes: u64,
}

impl Stat {
    pub fn of(pid: i32) -> Option<Self> {
        Self::parse(&read_small_file(&format!("/proc/{pid}/stat"))?)
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        // The second field is the program's name in parentheses, which may hold any bytes at all.
        let name_end = bytes.iter().rposition(|&byte| byte == b')')?;
        let after_name = str::from_utf8(&bytes[name_end + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        // Fields are numbered as in proc_pid_stat(5), where the state is the third.
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Self {
            is_busy: matches!(fields[0], "R" | "D"),
            parent: field(4)? as i32,
            cpu_seconds: ticks as f64 / rustix::param::clock_ticks_per_second() as f64,
            threads: field(20)?,
            resident_bytes: field(24)? * rustix::param::page_size() as u64,
        })
    }
}

pub struct Thread {
    /// Its folder in `/proc`.
    folder: String,
    /// It is read several times for each typed line, and opening it takes longer than reading it.
    syscall_file: OnceCell<Option<File>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    ReadingInput,
    /// It waits on several descriptors, of which the input may be one.
    Polling,
    Other,
    /// The system does not say.
    Hidden,
}

impl Thread {
    pub fn is_busy(&self) -> bool {
        let Some(bytes) = read_small_file(&format!("{}/stat", self.folder)) else {
            return false;
        };
        Stat::parse(&bytes).is_some_and(|stat| stat.is_busy)
    }

    pub fn activity(&self) -> Activity {
        let open = || File::open(format!("{}/syscall", self.folder)).ok();
        let file = self.syscall_file.get_or_init(open);
        match file.as_ref().and_then(read_afresh) {
            Some(bytes) => {
                let is_input = |descriptor| self.is_input(descriptor);
                parse_activity(&bytes, is_input).unwrap_or(Activity::Other)
            }
            None => Activity::Hidden,
        }
    }

    /// A program that opens `/dev/stdin` has a second descriptor of its input.
    fn is_input(&self, descriptor: u64) -> bool {
        let file = |number| fs::read_link(format!("{}/fd/{number}", self.folder)).ok();
        descriptor == 0 || file(descriptor).is_some_and(|it| Some(it) == file(0))
    }
}

/// A `syscall` file holds a call's number and its arguments, or else the word `running`.
fn parse_activity(bytes: &[u8], is_input: impl Fn(u64) -> bool) -> Option<Activity> {
    let mut words = str::from_utf8(bytes).ok()?.split(' ');
    let call = words.next()?.parse().ok()?;
    let first_argument = u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
    Some(classify(call, first_argument, is_input))
}

#[cfg(target_os = "linux")]
fn classify(call: libc::c_long, first_argument: u64, is_input: impl Fn(u64) -> bool) -> Activity {
    match (call, first_argument) {
        (libc::SYS_read | libc::SYS_readv, _) if is_input(first_argument) => Activity::ReadingInput,
        // With no descriptors at all, these are only a way to sleep.
        (libc::SYS_ppoll | libc::SYS_pselect6 | libc::SYS_epoll_pwait, 1..) => Activity::Polling,
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_poll | libc::SYS_select | libc::SYS_epoll_wait, 1..) => Activity::Polling,
        _ => Activity::Other,
    }
}

#[cfg(not(target_os = "linux"))]
fn classify(
    _call: libc::c_long,
    _first_argument: u64,
    _is_input: impl Fn(u64) -> bool,
) -> Activity {
    Activity::Hidden
}

/// The entries of a folder whose names are numbers.
fn numbered_entries(folder: &str) -> Vec<i32> {
    let mut numbers = Vec::new();
    let Ok(entries) = fs::read_dir(folder) else {
        return numbers;
    };
    for entry in entries.flatten() {
        if let Some(name) = entry.file_name().to_str()
            && let Ok(number) = name.parse()
        {
            numbers.push(number);
        }
    }
    numbers
}

fn read_small_file(path: &str) -> Option<Vec<u8>> {
    read_afresh(&File::open(path).ok()?)
}

/// One read is enough for these files. The kernel writes them anew for each read from their start.
fn read_afresh(file: &File) -> Option<Vec<u8>> {
    let mut bytes = vec![0; 1024];
    let count = file.read_at(&mut bytes, 0).ok()?;
    bytes.truncate(count);
    Some(bytes)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_programs_name_cannot_shift_the_fields() {
        let line = b"9 (a) R 1 \xff) S 7 9 9 0 -1 0 0 0 0 0 100 50 30 20 20 0 3 0 1 4096 5 0\n";
        let stat = Stat::parse(line).unwrap();
        assert!(!stat.is_busy);
        assert_eq!(stat.parent, 7);
        assert_eq!(stat.cpu_seconds, 2.0);
        assert_eq!(stat.threads, 3);
        assert_eq!(stat.resident_bytes, 5 * rustix::param::page_size() as u64);
    }

    #[test]
    fn only_a_read_of_the_input_is_a_wait_for_input() {
        let is_input = |descriptor| descriptor == 0;
        let activity = |call, argument| {
            parse_activity(format!("{call} {argument} 0x1 0x2\n").as_bytes(), is_input)
        };
        assert_eq!(
            activity(libc::SYS_read, "0x0"),
            Some(Activity::ReadingInput)
        );
        assert_eq!(activity(libc::SYS_read, "0x3"), Some(Activity::Other));
        assert_eq!(activity(libc::SYS_pselect6, "0x1"), Some(Activity::Polling));
        assert_eq!(activity(libc::SYS_pselect6, "0x0"), Some(Activity::Other));
        assert_eq!(parse_activity(b"running\n", is_input), None);
    }
}
