//! The system calls that a confined program may make. Any other fails with `ENOSYS`, which makes the
//! C library fall back to an older call where there is one, and covers calls that are yet to be invented.
//!
//! Left out on purpose:
//!
//! | Calls | Reason |
//! |---|---|
//! | `socket`, `connect`, `bind`, `io_uring_*` | the network, and local services |
//! | `setsid`, `setpgid` | the supervisor knows a program's processes by their group |
//! | `chmod`, `chown`, `utimensat`, `setxattr`, `truncate` and their kin | Landlock does not cover them, or only lately |
//! | `ptrace`, `process_vm_*`, `pidfd_*`, `tkill`, `setpriority` | they reach other processes |
//! | System V IPC, `mq_*`, `keyctl` | what they make outlives the run |
//! | `memfd_create`, `fallocate` | they take room that the supervisor cannot see in time |
//! | `clone3`, `unshare`, `setns`, `mount` | namespaces; a filter cannot read `clone3`'s flags |

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

#[rustfmt::skip]
const FREE: &[c_long] = &[
    // Descriptors that are already open.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_fstat, SYS_fstatfs, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_flock, SYS_getdents64, SYS_fchdir, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_recvfrom, SYS_sendto, SYS_shutdown,
    // Paths, which Landlock judges.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask, SYS_execve,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Its own threads, children and signal handlers.
    SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_sched_yield, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete, SYS_timerfd_create,
    SYS_timerfd_settime,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid, SYS_getgid, SYS_getegid,
    SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_getpriority, SYS_getrandom, SYS_getcpu, SYS_uname, SYS_sysinfo,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
];

/// Older forms of the above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_getdents, SYS_stat, SYS_lstat,
    SYS_access, SYS_readlink, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link,
    SYS_symlink, SYS_fork, SYS_vfork, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    SYS_arch_prctl,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[];

/// The call passes when this argument, under this mask, has one of these values.
struct Only(u8, c_int, Vec<c_int>);

fn conditional() -> Vec<(c_long, Only)> {
    let (own, whole) = (std::process::id() as c_int, -1);
    // Before Linux 6.2, Landlock let a file that may only be read be opened with O_TRUNC.
    let no_sly_truncation = |argument: u8| {
        let modes = vec![
            O_RDONLY,
            O_WRONLY,
            O_RDWR,
            O_WRONLY | O_TRUNC,
            O_RDWR | O_TRUNC,
        ];
        Only(argument, O_ACCMODE | O_TRUNC, modes)
    };
    let namespaces =
        CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    let descriptor_flags = [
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
    let terminal_questions = [
        TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
    ];
    vec![
        (SYS_openat, no_sly_truncation(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, no_sly_truncation(1)),
        (SYS_clone, Only(0, namespaces | CLONE_NEWCGROUP, vec![0])),
        // Signals go to the program itself or its own group: `abort` needs that much.
        (SYS_kill, Only(0, whole, vec![own, 0, -own])),
        (SYS_tgkill, Only(0, whole, vec![own])),
        (SYS_prlimit64, Only(0, whole, vec![0])),
        (SYS_prctl, Only(0, whole, vec![PR_SET_NAME, PR_GET_NAME])),
        // Not F_SETOWN, which has the kernel signal another process.
        (SYS_fcntl, Only(1, whole, descriptor_flags.into())),
        // Not TIOCSTI, which types into a terminal, nor those that change a file's attributes.
        (
            SYS_ioctl,
            Only(
                1,
                whole,
                terminal_questions.map(|request| request as c_int).into(),
            ),
        ),
        // Rust starts a child over a pair of these. A datagram socket could be aimed at a service.
        (
            SYS_socketpair,
            Only(1, 0xf, vec![SOCK_STREAM, SOCK_SEQPACKET]),
        ),
    ]
}

fn filter() -> Result<BpfProgram, seccompiler::BackendError> {
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = FREE
        .iter()
        .chain(OLDER)
        .map(|&call| (call, Vec::new()))
        .collect();
    for (call, Only(argument, mask, values)) in conditional() {
        for value in values {
            let (mask, value) = (mask.cast_unsigned().into(), value.cast_unsigned().into());
            let condition = SeccompCondition::new(
                argument,
                SeccompCmpArgLen::Dword,
                SeccompCmpOp::MaskedEq(mask),
                value,
            )?;
            rules
                .entry(call)
                .or_default()
                .push(SeccompRule::new(vec![condition])?);
        }
    }
    let refuse = SeccompAction::Errno(ENOSYS.cast_unsigned());
    SeccompFilter::new(
        rules,
        refuse,
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?
    .try_into()
}

/// Binds the calling thread and all that it starts.
pub fn restrict() -> io::Result<()> {
    seccompiler::apply_filter(&filter().map_err(io::Error::other)?).map_err(io::Error::other)
}
