//! The system calls that a confined program may make.
//!
//! Any other fails with `ENOSYS`. That makes the C library fall back to an older call where there
//! is one, and it covers calls that are yet to be invented. Calls are listed by name, once for all
//! processors, and each processor gets those that it has.
//!
//! These are left out on purpose. The supervisor answers some of them: see `requests`.
//!
//! - `socket`, `connect`, `bind` and `io_uring_*` reach the network and local services.
//! - `setsid` and `setpgid` would leave the group by which the supervisor knows a program.
//! - `chmod`, `chown`, `utimensat`, `setxattr`, `truncate` and the like are not covered by
//!   Landlock, or only lately.
//! - `ptrace`, `process_vm_*`, `pidfd_*`, `tkill` and `setpriority` reach other processes.
//! - System V IPC, `mq_*` and `keyctl` make things that outlive the run.
//! - `memfd_create` and `fallocate` take room that the supervisor cannot see in time.
//! - `clone3`, `unshare`, `setns` and `mount` give namespaces. A filter cannot read the flags of
//!   `clone3`.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::net::UnixDatagram;
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompRule, TargetArch,
};
use syscalls::{aarch64, riscv64, x86_64};

use super::filter::{Rules, filter, this_processor};
use super::listener::Listener;
use super::requests::{REQUESTS, Request};

#[rustfmt::skip]
const ALWAYS_ALLOWED: &[&str] = &[
    // Descriptors that are already open.
    "read", "readv", "pread64", "preadv", "write", "writev", "pwrite64", "pwritev", "lseek",
    "close", "close_range", "dup", "dup3", "pipe2", "eventfd2", "fstat", "fstatfs", "ftruncate",
    "fsync", "fdatasync", "flock", "getdents64", "fchdir", "ppoll", "pselect6", "epoll_create1",
    "epoll_ctl", "epoll_pwait", "recvfrom", "sendto", "shutdown", "getsockname", "getpeername",
    "getsockopt", "sendfile", "copy_file_range", "splice", "fadvise64", "sync_file_range",
    // Paths, which Landlock judges.
    "newfstatat", "fstatat", "statx", "statfs", "faccessat", "faccessat2", "readlinkat", "getcwd",
    "chdir", "mkdirat", "unlinkat", "renameat", "renameat2", "linkat", "symlinkat", "umask",
    "execve", "mknodat",
    // Memory.
    "brk", "mmap", "munmap", "mremap", "mprotect", "madvise", "msync", "mincore", "membarrier",
    // Its own threads, children and signal handlers.
    "exit", "exit_group", "wait4", "waitid", "futex", "set_tid_address", "set_robust_list", "rseq",
    "sched_yield", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigsuspend",
    "rt_sigpending", "rt_sigtimedwait", "sigaltstack", "restart_syscall",
    // Time.
    "clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "times",
    "getitimer", "setitimer", "timer_create", "timer_settime", "timer_delete", "timerfd_create",
    "timerfd_settime",
    // Questions.
    "getpid", "getppid", "gettid", "getpgid", "getuid", "geteuid", "getresuid", "getgid", "getegid",
    "getresgid", "getgroups", "getrusage", "getpriority", "getrandom", "getcpu", "uname", "sysinfo",
    "sched_getaffinity", "sched_getparam", "sched_getscheduler", "sched_get_priority_max",
    "sched_get_priority_min", "getsid",
    // With these a fork takes its streams, and confines itself further.
    "recvmsg", "landlock_restrict_self",
    // Older forms of the above. ARM64 has few of them.
    "dup2", "pipe", "poll", "select", "epoll_create", "epoll_wait", "getdents", "stat", "lstat",
    "access", "readlink", "creat", "mkdir", "rmdir", "unlink", "rename", "link", "symlink", "fork",
    "vfork", "pause", "alarm", "time", "getpgrp", "getrlimit", "setrlimit", "arch_prctl",
    "mknod",
];

const ALL_BITS: c_int = -1;

/// The bits of a socket's type that are not flags.
const SOCKET_KIND_BITS: c_int = 0xf;

/// A call that is allowed only when some bits of one argument have one of a few values.
struct Restricted {
    call: &'static str,
    /// The first argument is 0.
    argument: u8,
    bits: c_int,
    values: Vec<c_int>,
}

impl Restricted {
    fn to_values(call: &'static str, argument: u8, values: &[c_int]) -> Self {
        Self::to_bits(call, argument, ALL_BITS, values)
    }

    fn to_bits(call: &'static str, argument: u8, bits: c_int, values: &[c_int]) -> Self {
        Self {
            call,
            argument,
            bits,
            values: values.to_vec(),
        }
    }

    /// The call passes when any one of these does.
    fn rules(&self) -> Result<Vec<SeccompRule>, BackendError> {
        let mut rules = Vec::new();
        for value in &self.values {
            let condition = SeccompCondition::new(
                self.argument,
                SeccompCmpArgLen::Dword,
                SeccompCmpOp::MaskedEq(self.bits.cast_unsigned().into()),
                value.cast_unsigned().into(),
            )?;
            rules.push(SeccompRule::new(vec![condition])?);
        }
        Ok(rules)
    }
}

fn restricted_calls() -> Vec<Restricted> {
    let own_pid = std::process::id() as c_int;
    let open_bits = O_ACCMODE | O_TRUNC;
    let open_modes = [
        O_RDONLY,
        O_WRONLY,
        O_RDWR,
        O_WRONLY | O_TRUNC,
        O_RDWR | O_TRUNC,
    ];
    let namespaces = CLONE_NEWNS
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    let descriptor_commands = [
        F_DUPFD,
        F_DUPFD_CLOEXEC,
        F_GETFD,
        F_SETFD,
        F_GETFL,
        F_SETFL,
        F_GETLK,
        F_SETLK,
        F_SETLKW,
    ];
    let harmless_requests = [
        TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
    ];
    let harmless_requests = harmless_requests.map(|request| request as c_int);
    let connected_sockets = [SOCK_STREAM, SOCK_SEQPACKET];
    vec![
        // Before Linux 6.2, Landlock let a file that may only be read be opened with O_TRUNC.
        Restricted::to_bits("openat", 2, open_bits, &open_modes),
        Restricted::to_bits("open", 1, open_bits, &open_modes),
        // With CLONE_PARENT, a forked Python's child would belong to a parent that never reaps it.
        Restricted::to_bits("clone", 0, namespaces | libc::CLONE_PARENT, &[0]),
        // Signals go to the program itself or its own group: `abort` needs that much. A supervisor
        // that listens decides on them in place of these two rules.
        Restricted::to_values("kill", 0, &[own_pid, 0, -own_pid]),
        Restricted::to_values("tgkill", 0, &[own_pid]),
        // Process 0 means the caller.
        Restricted::to_values("prlimit64", 0, &[0]),
        Restricted::to_values("prctl", 0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG]),
        // Not F_SETOWN, which has the kernel signal another process.
        Restricted::to_values("fcntl", 1, &descriptor_commands),
        // Not TIOCSTI, which types into a terminal, nor those that change a file's attributes.
        Restricted::to_values("ioctl", 1, &harmless_requests),
        // Rust starts a child over a pair of these. A datagram socket could be aimed at a service.
        Restricted::to_bits("socketpair", 1, SOCKET_KIND_BITS, &connected_sockets),
    ]
}

/// The two filters for a program whose requests go to the supervisor. They are the same for all.
static WITH_LISTENER: LazyLock<Option<[BpfProgram; 2]>> = LazyLock::new(|| {
    let processor = this_processor().ok()?;
    let mut allowed = rules(processor).ok()?;
    // A call passes only if every filter lets it. So the list of allowed calls has to take in the
    // dangerous ones that the first filter holds for the supervisor, which alone decides on them.
    for (number, request) in requests_on(processor) {
        // What a file may be opened for is still limited.
        if !matches!(request, Request::Open { .. }) {
            allowed.insert(number, Vec::new());
        }
    }
    let allowing = filter(allowed, SeccompAction::Allow, REFUSE).ok()?;
    Some([asking_filter(processor).ok()?, allowing])
});

const REFUSE: SeccompAction = SeccompAction::Errno(ENOSYS.cast_unsigned());

/// Makes the filters in the supervisor, so that each new process finds them ready.
pub fn prepare() {
    LazyLock::force(&WITH_LISTENER);
}

/// Binds the calling thread and all that it starts. Its requests go to the supervisor, if there is
/// one and the system lets it listen.
pub fn restrict(to_supervisor: Option<&UnixDatagram>) -> io::Result<()> {
    if let Some(socket) = to_supervisor
        && let Some([asking, allowing]) = &*WITH_LISTENER
        && let Ok(listener) = Listener::install(asking)
    {
        listener.hand_over(socket)?;
        return apply(allowing);
    }
    let processor = this_processor()?;
    let mut allowed = rules(processor).map_err(io::Error::other)?;
    let ignored = ignored_calls(processor).map_err(io::Error::other)?;
    allowed.extend(ignored.clone());
    apply(&filter(
        ignored,
        SeccompAction::Errno(0),
        SeccompAction::Allow,
    )?)?;
    apply(&filter(allowed, SeccompAction::Allow, REFUSE)?)
}

fn apply(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(io::Error::other)
}

/// What each call that the supervisor answers asks for, by its number on this processor.
pub fn requests() -> &'static BTreeMap<i64, Request> {
    static BY_NUMBER: LazyLock<BTreeMap<i64, Request>> =
        LazyLock::new(|| this_processor().map(requests_on).unwrap_or_default());
    &BY_NUMBER
}

fn requests_on(processor: TargetArch) -> BTreeMap<i64, Request> {
    let mut requests = BTreeMap::new();
    for &(call, request) in REQUESTS {
        if let Some(number) = number_of(call, processor) {
            requests.insert(number, request);
        }
    }
    requests
}

/// Makes each request wait for the supervisor, and lets all else pass.
fn asking_filter(processor: TargetArch) -> io::Result<BpfProgram> {
    let mut rules = Rules::new();
    for (number, request) in requests_on(processor) {
        let mut conditions = Vec::new();
        // To open a file for reading is far too common to wait for. `sem_open` has the last flags.
        if let Request::Open { flags, .. } = request {
            for bits in [O_CREAT, O_TMPFILE, O_RDWR | O_NOFOLLOW] {
                let has_bits = Restricted::to_bits("", flags as u8, bits, &[bits]).rules();
                conditions.extend(has_bits.map_err(io::Error::other)?);
            }
        }
        rules.insert(number, conditions);
    }
    // The library has no word for this action, so another is put in its place and then replaced.
    let marker = SeccompAction::Trace(0);
    let mut program = filter(rules, marker, SeccompAction::Allow)?;
    for instruction in &mut program {
        if u32::from(instruction.code) == BPF_RET && instruction.k == SECCOMP_RET_TRACE {
            instruction.k = SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(program)
}

/// With nobody to answer them, these succeed and do nothing, so that a file can still be copied.
fn ignored_calls(processor: TargetArch) -> Result<Rules, BackendError> {
    let condition = |argument, comparison| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Qword, comparison, 0)?;
        SeccompRule::new(vec![condition])
    };
    let mut rules = Rules::new();
    for (number, request) in requests_on(processor) {
        let conditions = match request {
            Request::SetMode { .. } | Request::Nothing => Vec::new(),
            // Not for a path and no times: Python's `touch` makes a file only when that fails.
            Request::SetTimes => vec![
                condition(1, SeccompCmpOp::Eq)?,
                condition(2, SeccompCmpOp::Ne)?,
            ],
            _ => continue,
        };
        rules.insert(number, conditions);
    }
    Ok(rules)
}

/// The calls that are allowed with no question to the supervisor.
fn rules(processor: TargetArch) -> Result<Rules, BackendError> {
    let mut rules = Rules::new();
    for call in ALWAYS_ALLOWED {
        if let Some(number) = number_of(call, processor) {
            rules.insert(number, Vec::new());
        }
    }
    for restricted in restricted_calls() {
        if let Some(number) = number_of(restricted.call, processor) {
            rules.insert(number, restricted.rules()?);
        }
    }
    Ok(rules)
}

/// `None` when this processor has no such call.
fn number_of(call: &str, processor: TargetArch) -> Option<i64> {
    let number = match processor {
        TargetArch::x86_64 => call.parse::<x86_64::Sysno>().ok()?.id(),
        TargetArch::aarch64 => call.parse::<aarch64::Sysno>().ok()?.id(),
        TargetArch::riscv64 => call.parse::<riscv64::Sysno>().ok()?.id(),
    };
    Some(number.into())
}

#[cfg(test)]
mod tests {
    use seccompiler::{SeccompFilter, sock_filter};

    use super::*;

    const X86: TargetArch = TargetArch::x86_64;
    const ARM: TargetArch = TargetArch::aarch64;

    fn listed_calls() -> Vec<&'static str> {
        let mut calls = ALWAYS_ALLOWED.to_vec();
        calls.extend(restricted_calls().iter().map(|restricted| restricted.call));
        calls
    }

    #[test]
    fn every_name_is_a_real_call_and_is_listed_once() {
        let calls = listed_calls();
        for (index, call) in calls.iter().enumerate() {
            assert!(
                number_of(call, X86).or(number_of(call, ARM)).is_some(),
                "{call}"
            );
            assert!(!calls[..index].contains(call), "{call}");
        }
        assert_eq!(requests_on(X86).len(), REQUESTS.len());
    }

    /// Runs a filter on a call whose arguments are all 0, as the kernel would.
    fn verdict(program: &BpfProgram, processor: u32, call: u32) -> u32 {
        let (mut next, mut loaded) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = program[next];
            let jump = |holds| usize::from(if holds { jt } else { jf });
            next += 1;
            match u32::from(code) {
                BPF_RET => return k,
                code if code == BPF_LD | BPF_ABS => {
                    loaded = [call, processor].get(k as usize / 4).map_or(0, |&it| it);
                }
                code if code == BPF_ALU | BPF_AND => loaded &= k,
                code if code == BPF_JMP | BPF_JA => next += k as usize,
                code if code == BPF_JMP | BPF_JEQ => next += jump(loaded == k),
                code if code == BPF_JMP | BPF_JGT => next += jump(loaded > k),
                code if code == BPF_JMP | BPF_JGE => next += jump(loaded >= k),
                code => panic!("instruction {code}"),
            }
        }
    }

    #[test]
    fn our_filter_decides_as_the_librarys_own_does() {
        let processor = this_processor().unwrap();
        let rules = rules(processor).unwrap();
        let ours = filter(rules.clone(), SeccompAction::Allow, REFUSE).unwrap();
        let plain = SeccompFilter::new(rules, REFUSE, SeccompAction::Allow, processor);
        let plain = BpfProgram::try_from(plain.unwrap()).unwrap();
        let (this_kind, x32_bit) = (plain[1].k, 1 << 30);
        for call in (0..600).flat_map(|call| [call, call | x32_bit]) {
            for kind in [this_kind, 0] {
                assert_eq!(
                    verdict(&ours, kind, call),
                    verdict(&plain, kind, call),
                    "{call}"
                );
            }
        }
        assert_eq!(
            verdict(&ours, this_kind, SYS_read as u32),
            SECCOMP_RET_ALLOW
        );
    }

    /// The numbers are from the kernel's `syscall_64.tbl` and `asm-generic/unistd.h`.
    #[test]
    fn both_processors_allow_what_their_c_library_calls() {
        let on_x86 = rules(X86).unwrap();
        let on_arm = rules(ARM).unwrap();
        for (function, x86_number, arm_number) in [
            ("rename", 82, 38),
            ("stat", 262, 79),
            ("open", 257, 56),
            ("access", 21, 48),
            ("readlink", 89, 78),
            ("mkdir", 83, 34),
            ("unlink", 87, 35),
            ("dup2", 33, 24),
            ("poll", 7, 73),
            ("fork", 56, 220),
            ("getrlimit", 302, 261),
        ] {
            assert!(on_x86.contains_key(&x86_number), "{function} on x86-64");
            assert!(on_arm.contains_key(&arm_number), "{function} on ARM64");
        }
    }

    #[test]
    fn both_processors_refuse_and_restrict_the_same_calls() {
        for processor in [X86, ARM] {
            assert!(asking_filter(processor).is_ok());
            let rules = rules(processor).unwrap();
            let rules_for = |call| rules.get(&number_of(call, processor).unwrap());
            for call in [
                "socket",
                "setsid",
                "fchmodat",
                "ptrace",
                "clone3",
                "memfd_create",
            ] {
                assert!(rules_for(call).is_none(), "{call} on {processor:?}");
            }
            for call in ["openat", "clone", "kill", "ioctl"] {
                assert!(
                    !rules_for(call).unwrap().is_empty(),
                    "{call} on {processor:?}"
                );
            }
        }
    }
}
