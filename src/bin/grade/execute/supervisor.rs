//! `grade supervise`: the parent of one program. It stays outside the sandbox, watches what the
//! whole process tree uses, and kills that tree when the program ends or `grade` goes away.
//!
//! Its standard input and output are the program's. Its standard error is a socket to `grade`,
//! which carries the job in and reports out, each as a line of JSON. So a failure to set up never
//! looks like a student's exit code.
//!
//! Four threads each wait for one thing and send news of it to the main thread, which measures
//! the program whenever there is no news.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, wait};
use serde::{Deserialize, Serialize};

use super::clock::TICK;
use super::ending::{Ending, Exit, Limit};
use super::error_tail::ErrorTail;
use super::job::Job;
use super::procfs;
use super::sandbox::{self, Door};
use super::scratch::remove_folder;
use super::usage::exceeded_limit;
use crate::model::Forbidden;

pub const SUBCOMMAND: &str = "supervise";

/// A process that outlasts this many kills is stuck in the kernel, and waiting would not help.
const TIME_TO_DIE: Duration = Duration::from_secs(10);

const KILLED: Exit = Exit::Signal(libc::SIGKILL);

/// What a supervisor tells `grade`.
#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    /// With the program's process id, which is its group's too.
    Started(i32),
    /// The sandbox has refused the program this. Each kind is reported once.
    Refused(Forbidden),
    Ended(Ending),
    /// The supervisor could not do its work, for this reason.
    Failed(String),
}

/// What a waiting thread tells the main thread.
enum News {
    Exited(Exit),
    NoChildrenLeft,
    TooManyErrors,
    Refused(Forbidden),
    /// With the last part of what was written there.
    ErrorsClosed(String),
    GraderLeft,
}

pub fn main() -> Result<()> {
    let control = File::from(io::stderr().as_fd().try_clone_to_owned()?);
    let mut line = String::new();
    BufReader::new(&control).read_line(&mut line)?;
    let job: Job = serde_json::from_str(&line).context("this command is for grade's own use")?;
    let last_report = match supervise(&job, &control) {
        Ok(ending) => Report::Ended(ending),
        Err(error) => Report::Failed(format!("{error:#}")),
    };
    if send_report(&control, &last_report).is_err() {
        // With `grade` gone, nobody else will clear up.
        remove_folder(&job.folder);
    }
    Ok(())
}

fn send_report(mut control: &File, report: &Report) -> Result<()> {
    let line = serde_json::to_string(report)? + "\n";
    Ok(control.write_all(line.as_bytes())?)
}

fn supervise(job: &Job, control: &File) -> Result<Ending> {
    let (child, door) = start_program(job)?;
    let (news, inbox) = mpsc::channel();
    let mut watch = Watch {
        program: Pid::from_child(&child),
        inbox,
        errors: None,
        has_children: true,
    };
    if let Err(error) = start_listening(child, door, job, control, &news) {
        watch.kill_tree();
        return Err(error);
    }
    let mut exit = watch.wait_for_exit(job, control);
    watch.kill_tree();
    // A quick program can fill its folder and end between two looks.
    if !matches!(exit, Exit::Limit(_))
        && let Some(limit) = exceeded_limit(job, &[])
    {
        exit = Exit::Limit(limit);
    }
    Ok(Ending {
        exit,
        errors: watch.errors.unwrap_or_default(),
    })
}

fn start_program(job: &Job) -> Result<(Child, Door)> {
    let mut command = Command::new(&job.command[0]);
    command
        .args(&job.command[1..])
        .env_clear()
        .envs(&job.environment)
        .current_dir(&job.folder)
        .stderr(Stdio::piped())
        .process_group(0);
    let door = sandbox::confine(&mut command, job)?;
    let child = command
        .spawn()
        .with_context(|| format!("cannot start {}", job.command[0]))?;
    Ok((child, door))
}

/// Starts the waiting threads, and then tells `grade` that the program runs.
fn start_listening(
    mut child: Child,
    door: Door,
    job: &Job,
    control: &File,
    news: &Sender<News>,
) -> Result<()> {
    let program = Pid::from_child(&child);
    let errors = child.stderr.take().context("no standard error")?;
    let from_grader = control.try_clone()?;
    let job = job.clone();
    spawn_listener(news, move |news| answer_calls(door, &job, program, news))?;
    spawn_listener(news, move |news| reap_children(program, news))?;
    spawn_listener(news, move |news| collect_errors(errors, news))?;
    spawn_listener(news, move |news| {
        wait_for_grader_to_leave(from_grader, news)
    })?;
    send_report(control, &Report::Started(program.as_raw_pid()))
}

fn spawn_listener(
    news: &Sender<News>,
    listen: impl FnOnce(&Sender<News>) + Send + 'static,
) -> Result<()> {
    let news = news.clone();
    thread::Builder::new().spawn(move || listen(&news))?;
    Ok(())
}

fn answer_calls(door: Door, job: &Job, program: Pid, news: &Sender<News>) {
    let mut told = BTreeSet::new();
    door.keep(job, program, |what| {
        // A stream of news would keep the main thread from measuring the program.
        if told.insert(what) {
            let _ = news.send(News::Refused(what));
        }
    });
}

/// Orphans come to the supervisor, so having no children means that the whole tree is gone.
fn reap_children(program: Pid, news: &Sender<News>) {
    while let Ok(ended) = retry_on_intr(|| wait(WaitOptions::empty())) {
        if let Some((pid, status)) = ended
            && pid == program
        {
            let exit = match status.exit_status() {
                Some(code) => Exit::Code(code),
                None => Exit::Signal(status.terminating_signal().unwrap_or_default()),
            };
            let _ = news.send(News::Exited(exit));
        }
    }
    let _ = news.send(News::NoChildrenLeft);
}

fn collect_errors(mut errors: impl Read, news: &Sender<News>) {
    let mut tail = ErrorTail::default();
    let mut buffer = vec![0; 64 * 1024];
    while let Ok(count @ 1..) = errors.read(&mut buffer) {
        tail.push(&buffer[..count]);
        if tail.is_past_limit() {
            let _ = news.send(News::TooManyErrors);
            break;
        }
    }
    let _ = news.send(News::ErrorsClosed(tail.text()));
}

fn wait_for_grader_to_leave(mut control: File, news: &Sender<News>) {
    let _ = io::copy(&mut control, &mut io::sink());
    let _ = news.send(News::GraderLeft);
}

/// What the main thread knows of the program.
struct Watch {
    program: Pid,
    inbox: Receiver<News>,
    /// Set once the program's standard error has closed.
    errors: Option<String>,
    has_children: bool,
}

impl Watch {
    /// Waits until the program exits, passes a limit, or is no longer wanted.
    fn wait_for_exit(&mut self, job: &Job, control: &File) -> Exit {
        // Each look goes through all of `/proc`.
        let between_looks = if job.is_warm_jvm { 10 * TICK } else { TICK };
        loop {
            match self.inbox.recv_timeout(between_looks) {
                Ok(News::Exited(exit)) => return exit,
                Ok(News::TooManyErrors) => return Exit::Limit(Limit::Output),
                Ok(News::ErrorsClosed(errors)) => self.errors = Some(errors),
                Ok(News::Refused(what)) => {
                    // If `grade` has gone, news of that is on its way.
                    let _ = send_report(control, &Report::Refused(what));
                }
                Ok(News::GraderLeft | News::NoChildrenLeft) => return KILLED,
                Err(_) => {
                    let processes = procfs::group_members(self.program);
                    if let Some(limit) = exceeded_limit(job, &processes) {
                        return Exit::Limit(limit);
                    }
                }
            }
        }
    }

    /// Kills until no process is left and all of standard error has been read.
    fn kill_tree(&mut self) {
        let _ = kill_process_group(self.program, Signal::KILL);
        let started = Instant::now();
        while (self.has_children || self.errors.is_none()) && started.elapsed() < TIME_TO_DIE {
            match self.inbox.recv_timeout(TICK) {
                Ok(News::ErrorsClosed(errors)) => self.errors = Some(errors),
                Ok(News::NoChildrenLeft) => self.has_children = false,
                Ok(_) => {}
                // Only a program that is not confined can have left its group.
                Err(RecvTimeoutError::Timeout) => {
                    for stray in procfs::children(getpid()) {
                        let _ = kill_process(stray, Signal::KILL);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    }
}
