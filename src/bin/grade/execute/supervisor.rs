//! `grade supervise`: the parent of one program. It stays outside the sandbox, watches what the
//! whole process tree uses, and kills that tree when the program ends or `grade` goes away.
//!
//! Its standard input and output are the program's. Its standard error is a socket to `grade`, which
//! carries the job in and reports out, so a failure to set up never looks like a student's exit code.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group};
use serde::{Deserialize, Serialize};

use super::clock::TICK;
use super::tree::{self, Stat};
use super::{Confinement, Ending, ErrorTail, Exit, Limit, MEGABYTE, sandbox};
use crate::model::Limits;

pub const SUBCOMMAND: &str = "supervise";

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// Where the program runs, and the only place where it may write.
    pub folder: PathBuf,
    pub readable: Vec<PathBuf>,
    pub confinement: Confinement,
    pub limits: Limits,
    /// It is a warm JVM, whose code has no way to start a process or write a file.
    pub is_tame: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Started(i32),
    Ended(Ending),
    Failed(String),
}

enum News {
    Exited(Exit),
    NoChildren,
    TooManyErrors,
    Errors(String),
    GraderLeft,
}

pub fn main() -> Result<()> {
    let control = File::from(io::stderr().as_fd().try_clone_to_owned()?);
    let mut line = String::new();
    BufReader::new(&control).read_line(&mut line)?;
    let job: Job = serde_json::from_str(&line).context("this command is for grade's own use")?;
    let last = supervise(&job, &control)
        .map_or_else(|error| Report::Failed(format!("{error:#}")), Report::Ended);
    if report(&control, &last).is_err() {
        // With `grade` gone, nobody else will clear up.
        remove_folder(&job.folder);
    }
    Ok(())
}

fn report(mut control: &File, report: &Report) -> Result<()> {
    Ok(control.write_all(format!("{}\n", serde_json::to_string(report)?).as_bytes())?)
}

fn supervise(job: &Job, control: &File) -> Result<Ending> {
    let mut command = Command::new(&job.command[0]);
    command
        .args(&job.command[1..])
        .env_clear()
        .envs(&job.environment)
        .current_dir(&job.folder);
    command.stderr(Stdio::piped()).process_group(0);
    sandbox::confine(&mut command, job)?;
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot start {}", job.command[0]))?;
    let program = Pid::from_child(&child);
    let (news, inbox) = mpsc::channel();
    let listening = (|| {
        let (errors, mut from_grader) = (
            child.stderr.take().context("no standard error")?,
            control.try_clone()?,
        );
        listen(&news, move |news| reap(program, news))?;
        listen(&news, move |news| keep_errors(errors, news))?;
        listen(&news, move |_| {
            let _ = io::copy(&mut from_grader, &mut io::sink());
            News::GraderLeft
        })?;
        report(control, &Report::Started(program.as_raw_pid()))
    })();
    let mut ending = Ending {
        exit: Exit::Signal(libc::SIGKILL),
        errors: String::new(),
    };
    let mut awaited = 2;
    // Each look goes through all of `/proc`.
    let between_looks = if job.is_tame { 10 * TICK } else { TICK };
    while listening.is_ok() {
        match inbox.recv_timeout(between_looks) {
            Ok(News::Exited(exit)) => ending.exit = exit,
            Ok(News::TooManyErrors) => ending.exit = Exit::Limit(Limit::Output),
            Ok(News::Errors(errors)) => {
                (ending.errors, awaited) = (errors, awaited - 1);
                continue;
            }
            Ok(_) => {}
            Err(_) => match exceeded(job, &tree::members(program)) {
                Some(limit) => ending.exit = Exit::Limit(limit),
                None => continue,
            },
        }
        break;
    }
    kill_all(program, &inbox, awaited, &mut ending);
    listening?;
    if let (Exit::Code(_) | Exit::Signal(_), Some(limit)) = (ending.exit, exceeded(job, &[])) {
        ending.exit = Exit::Limit(limit);
    }
    Ok(ending)
}

/// Runs a watcher on a thread of its own, and passes on its last word.
fn listen(
    news: &Sender<News>,
    watch: impl FnOnce(&Sender<News>) -> News + Send + 'static,
) -> Result<()> {
    let news = news.clone();
    thread::Builder::new().spawn(move || news.send(watch(&news)))?;
    Ok(())
}

/// Orphans come to the supervisor, so having no children means that the whole tree is gone.
fn reap(program: Pid, news: &Sender<News>) -> News {
    while let Ok(ended) = rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty()))
    {
        if let Some((_, status)) = ended.filter(|&(pid, _)| pid == program) {
            let signal = Exit::Signal(status.terminating_signal().unwrap_or_default());
            let _ = news.send(News::Exited(
                status.exit_status().map_or(signal, Exit::Code),
            ));
        }
    }
    News::NoChildren
}

fn keep_errors(mut errors: impl Read, news: &Sender<News>) -> News {
    let (mut tail, mut bytes) = (ErrorTail::default(), vec![0; 1 << 16]);
    while let Ok(count @ 1..) = errors.read(&mut bytes) {
        if !tail.push(&bytes[..count]) {
            let _ = news.send(News::TooManyErrors);
            break;
        }
    }
    News::Errors(tail.text())
}

/// Kills until the reaper and the reader of errors have both finished, or will plainly not.
fn kill_all(program: Pid, inbox: &Receiver<News>, mut awaited: usize, ending: &mut Ending) {
    let _ = kill_process_group(program, Signal::KILL);
    let started = Instant::now();
    while awaited > 0 && started.elapsed() < Duration::from_secs(10) {
        match inbox.recv_timeout(TICK) {
            Ok(News::Errors(errors)) => (ending.errors, awaited) = (errors, awaited - 1),
            Ok(News::NoChildren) => awaited -= 1,
            Ok(_) => {}
            // Only a program that is not confined can have left its group.
            Err(RecvTimeoutError::Timeout) => {
                for stray in tree::children(getpid()) {
                    let _ = kill_process(stray, Signal::KILL);
                }
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
}

fn exceeded(job: &Job, members: &[i32]) -> Option<Limit> {
    let stats: Vec<Stat> = members.iter().filter_map(|&pid| Stat::of(pid)).collect();
    let disk_bytes = u64::from(job.limits.disk_mb) * MEGABYTE;
    let unlinked_bytes = || members.iter().map(|&pid| tree::unlinked_bytes(pid)).sum();
    if stats.iter().map(|stat| stat.threads).sum::<u64>() > job.limits.processes.into() {
        Some(Limit::Processes)
    } else if stats.iter().map(|stat| stat.resident_bytes).sum::<u64>()
        > u64::from(job.limits.memory_mb) * MEGABYTE
    {
        Some(Limit::Memory)
    } else {
        disk_bytes
            .checked_sub(unlinked_bytes())
            .is_none_or(|room| !fits(&job.folder, room))
            .then_some(Limit::Disk)
    }
}

/// An empty file takes room too. A folder that cannot be looked into might hold anything.
fn fits(folder: &Path, mut room: u64) -> bool {
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                continue;
            }
            Err(_) => return false,
        };
        for entry in entries.flatten() {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            let Some(left) = room.checked_sub(metadata.len().max(4096)) else {
                return false;
            };
            room = left;
            pending.extend(metadata.is_dir().then(|| entry.path()));
        }
    }
    true
}

/// Removes a scratch folder, whatever permissions a program gave to the folders in it.
pub fn remove_folder(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        let mut pending = vec![folder.to_owned()];
        while let Some(inner) = pending.pop() {
            let _ = fs::set_permissions(&inner, Permissions::from_mode(0o700));
            let entries = fs::read_dir(inner).into_iter().flatten().flatten();
            pending.extend(
                entries
                    .filter(|it| it.file_type().is_ok_and(|it| it.is_dir()))
                    .map(|it| it.path()),
            );
        }
        let _ = fs::remove_dir_all(folder);
    }
}
