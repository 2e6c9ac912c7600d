//! What tests ask of the machine itself: its processes, its user and its kernel.

use std::time::{Duration, Instant};
use std::{fs, thread};

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The command lines of the processes that have this text in theirs.
pub fn processes_with(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir("/proc").unwrap() {
        // Not every entry is a process, and a process may end before it is read.
        let Ok(bytes) = fs::read(entry.unwrap().path().join("cmdline")) else {
            continue;
        };
        let command_line = bytes.escape_ascii().to_string();
        if command_line.contains(text) {
            found.push(command_line);
        }
    }
    found
}

/// Waits for something that is bound to happen. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "never: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Runs `body` where Landlock is missing, as on an old kernel. What it starts inherits that.
pub fn without_landlock(body: impl FnOnce() + Send) {
    without_call(libc::SYS_landlock_create_ruleset, Vec::new(), body);
}

/// Runs `body` where no supervisor can listen to a program's calls, as in some containers.
pub fn without_listeners(body: impl FnOnce() + Send) {
    let flag = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    let has_flag = SeccompCmpOp::MaskedEq(flag);
    let condition = SeccompCondition::new(1, SeccompCmpArgLen::Dword, has_flag, flag).unwrap();
    let rule = SeccompRule::new(vec![condition]).unwrap();
    without_call(libc::SYS_seccomp, vec![rule], body);
}

fn without_call(call: i64, when: Vec<SeccompRule>, body: impl FnOnce() + Send) {
    let hidden_calls = [(call, when)].into();
    let no_such_call = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(hidden_calls, SeccompAction::Allow, no_such_call, processor);
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // A filter cannot be taken off again, so it gets a thread of its own.
    thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            body();
        });
    });
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}
