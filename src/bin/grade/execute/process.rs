//! A conversation with a program that has a process of its own.
//!
//! The hard part is to know when the program wants input. Usually the kernel shows a thread that is
//! blocked in a read of the input. Where it does not, or where the program polls, a silence is
//! taken for a wait.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::child::Child;
use super::clock::TICK;
use super::conversation::{Allowance, Conversation, Event};
use super::ending::{Exit, Limit, Refusals};
use super::job::Job;
use super::procfs::{self, Activity, Thread};
use super::scratch::Folder;
use super::streams::Connection;
use super::supervisor::Supervisors;
use super::working_files;
use crate::model::DataFile;

/// The seconds of silence that are taken for a wait, when nothing else suggests one.
const LONG_SILENCE: f64 = 0.4;
/// The same, for a program that is known to ask for input in a way that cannot be seen.
const SHORT_SILENCE: f64 = 0.03;

/// Most programs answer at once, so the pause between looks starts this short, and grows.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
/// Until the pause is this long, only the thread that read the last line is looked at.
const PAUSE_BEFORE_FULL_SEARCH: Duration = Duration::from_millis(1);

/// How it is known that the program waits for input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    Seen,
    Guessed,
}

pub struct Process {
    child: Child,
    folder: Arc<Folder>,
    allowance: Allowance,
    printed_bytes: u64,
    /// The clock's reading from which the time limit counts.
    timed_from: f64,
    /// The clock's reading when the program last printed or took its input.
    silent_from: f64,
    /// It has been typed to, and has not yet been seen to take all of that.
    has_unread_input: bool,
    /// The present wait, once it has been reported.
    reported_wait: Option<Wait>,
    was_last_wait_guessed: bool,
    /// The thread that was last seen reading the input.
    reader: Option<Thread>,
    is_fork: bool,
}

impl Process {
    pub fn start(
        supervisors: &Supervisors,
        job: &Job,
        folder: Arc<Folder>,
        connection: Connection,
        allowance: Allowance,
    ) -> Result<Self> {
        Ok(Self {
            child: Child::start(supervisors, job, Arc::clone(&folder), connection)?,
            folder,
            allowance,
            printed_bytes: 0,
            timed_from: 0.0,
            silent_from: 0.0,
            has_unread_input: false,
            reported_wait: None,
            was_last_wait_guessed: false,
            reader: None,
            is_fork: job.fork.is_some(),
        })
    }

    pub fn note_refusals_in(&mut self, refusal: &Refusals) {
        self.child.refusal = refusal.clone();
    }

    /// Output or an ending, if there is either.
    fn pending_event(&mut self) -> Option<Event> {
        if self.printed_bytes > self.allowance.output_bytes {
            return Some(Event::Ended(Limit::Output.into()));
        }
        if !self.child.output.is_empty() {
            let output = std::mem::take(&mut self.child.output);
            self.printed_bytes += output.len() as u64;
            self.silent_from = self.seconds();
            // A program that prints was not waiting after all.
            if self.reported_wait == Some(Wait::Guessed) {
                self.reported_wait = None;
            }
            return Some(Event::Output(output));
        }
        if let Some(ending) = &self.child.ending {
            return Some(Event::Ended(ending.clone()));
        }
        if self.seconds() - self.timed_from > self.allowance.seconds {
            return Some(Event::Ended(Limit::Time.into()));
        }
        None
    }

    /// A wait for input that has not been reported yet.
    fn find_wait(&mut self, search_all_threads: bool) -> Option<Wait> {
        if self.reported_wait == Some(Wait::Seen) || !self.child.is_caught_up() {
            return None;
        }
        // A program may be slow to come to its read. If that counted as silence, the next line
        // could follow at once, and be taken in the same read.
        if std::mem::take(&mut self.has_unread_input) {
            self.silent_from = self.seconds();
        }
        if let Some(reader) = &self.reader {
            if reader.activity() == Activity::ReadingInput {
                return Some(Wait::Seen);
            }
            if !search_all_threads {
                return None;
            }
        }
        let mut may_wait_unseen = false;
        for thread in self.threads()? {
            match thread.activity() {
                Activity::ReadingInput => {
                    self.reader = Some(thread);
                    return Some(Wait::Seen);
                }
                Activity::Polling | Activity::Hidden => may_wait_unseen = true,
                Activity::Other => {}
            }
        }
        let is_likely =
            self.was_last_wait_guessed || (may_wait_unseen && self.child.clock.is_asleep());
        let silence_needed = if is_likely {
            SHORT_SILENCE
        } else {
            LONG_SILENCE
        };
        if self.reported_wait.is_none() && self.seconds() - self.silent_from > silence_needed {
            return Some(Wait::Guessed);
        }
        None
    }

    /// The threads of all the program's processes. `None` until it has started.
    fn threads(&self) -> Option<Vec<Thread>> {
        let first = self.child.group()?.as_raw_pid();
        let mut threads = procfs::threads(first);
        for &pid in self.child.clock.processes() {
            if pid != first {
                threads.extend(procfs::threads(pid));
            }
        }
        Some(threads)
    }
}

impl Conversation for Process {
    fn send(&mut self, lines: &str) {
        let now = self.seconds();
        self.was_last_wait_guessed = self.reported_wait.take() == Some(Wait::Guessed);
        if self.allowance.per_turn {
            self.timed_from = now;
        } else if self.was_last_wait_guessed {
            // The grader's own hesitation is not the program's time.
            self.timed_from += (now - self.silent_from).min(2.0 * SHORT_SILENCE);
        }
        self.has_unread_input = true;
        self.child.send(lines.as_bytes());
    }

    fn close_input(&mut self) {
        self.child.close_input();
    }

    fn next_event(&mut self) -> Result<Event> {
        let mut pause = FIRST_PAUSE;
        loop {
            if let Some(event) = self.pending_event() {
                return Ok(event);
            }
            // Look first and read after, so that a prompt always comes before the wait after it.
            if let Some(wait) = self.find_wait(pause > PAUSE_BEFORE_FULL_SEARCH) {
                self.child.exchange(Duration::ZERO)?;
                if self.child.output.is_empty() && self.child.ending.is_none() {
                    self.reported_wait = Some(wait);
                    let sure = wait == Wait::Seen;
                    return Ok(Event::WantsInput { sure });
                }
            } else {
                self.child.exchange(pause)?;
            }
            pause = (pause * 3 / 2).min(TICK / 4);
        }
    }

    fn seconds(&self) -> f64 {
        self.child.clock.seconds()
    }

    fn is_busy(&self) -> bool {
        cfg!(target_os = "linux") && !self.child.clock.is_asleep()
    }

    fn is_one_thread(&self) -> bool {
        let processes = self.child.group().map(procfs::group_members);
        matches!(processes.as_deref(), Some(&[only]) if procfs::threads(only).len() == 1)
    }

    fn is_shortcut(&self) -> bool {
        self.is_fork
    }

    fn restart_clock(&mut self, seconds: f64) {
        self.allowance.seconds = seconds;
        self.timed_from = self.seconds();
    }

    fn files(&self) -> Vec<DataFile> {
        // Only then are all its processes gone, and its files within the limit on disk.
        match self.child.ending.as_ref().map(|ending| ending.exit) {
            Some(Exit::Code(_)) => working_files::collect(self.folder.path()),
            _ => Vec::new(),
        }
    }
}
