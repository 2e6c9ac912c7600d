//! A conversation with a program inside a submission's warm JVM. `WarmHost.java` is the other side.
//!
//! The host takes one run after another, and says when it is ready for the next. A run cannot be
//! stopped inside a JVM, so after one that passes a limit, the whole JVM is replaced.

use std::cell::RefMut;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::frames::{self, Frame};
use super::framework::Framework;
use super::warm_classes::WarmClasses;
use crate::execute::child::Child;
use crate::execute::clock::Clock;
use crate::execute::conversation::{Allowance, Conversation, Event};
use crate::execute::ending::{Ending, Exit, Limit};
use crate::execute::error_tail::ErrorTail;

/// The tags of the frames that go to the host. `WarmHost.java` has the same names.
mod to_host {
    /// With the packed classes for the runs that follow.
    pub const CLASSES: u8 = b'P';
    /// With a class and its arguments, separated by zero bytes.
    pub const RUN: u8 = b'R';
    pub const INPUT: u8 = b'L';
    /// With a line that the host holds back until it has said that the program wants input.
    pub const PRELOADED_INPUT: u8 = b'F';
    pub const END_OF_INPUT: u8 = b'E';
    pub const ABANDON: u8 = b'A';
}

/// The tags of the frames that come from it.
mod from_host {
    pub const READY: u8 = b'D';
    pub const OUTPUT: u8 = b'O';
    pub const ERRORS: u8 = b'S';
    pub const WANTS_INPUT: u8 = b'W';
    /// With the exit status, in one byte.
    pub const EXITED: u8 = b'X';
}

const START_SECONDS: f64 = 60.0;
/// How long a run that has exited may take to give its thread back.
const WIND_DOWN_SECONDS: f64 = 0.1;
/// Old classes are unloaded only now and then, and must not add up to the limit on memory.
const MOST_RUNS: u32 = 1_000;

/// The message of a failed cast names the class's loader, which in a new process is `'app'`.
const LOADER: &str = "WarmHostLoader";

/// A warm run that says nothing about the program.
#[derive(Debug, thiserror::Error)]
pub enum NeedsProcess {
    #[error("a JVM died ({:?}): {}", .0.exit, .0.errors)]
    JvmDied(Ending),
    #[error("a program printed the name of a warm JVM's class loader")]
    NamedTheLoader,
}

pub struct Host {
    child: Child,
    /// The one that is on its class path.
    framework: Option<Arc<Framework>>,
    /// Any other host stops itself when its stack or its heap is full.
    is_only_for_trials: bool,
    /// The classes that it was sent last.
    classes: Option<Arc<WarmClasses>>,
    runs: u32,
    /// The last run left it in a state that cannot be trusted.
    is_spoiled: bool,
    /// A trial may have overflowed the stack, which can leave a class of the JDK broken.
    has_overflowed: bool,
}

impl Host {
    /// Waits for a JVM that has just been started.
    pub(super) fn connect(
        child: Child,
        framework: Option<Arc<Framework>>,
        is_only_for_trials: bool,
    ) -> Result<Self> {
        let mut host = Self {
            child,
            framework,
            is_only_for_trials,
            classes: None,
            runs: 0,
            is_spoiled: false,
            has_overflowed: false,
        };
        if !host.becomes_ready(START_SECONDS)? {
            let errors = host.child.ending.take().map(|ending| ending.errors);
            bail!("a JVM did not start: {}", errors.unwrap_or_default());
        }
        Ok(host)
    }

    pub fn has_framework(&self, framework: Option<&Arc<Framework>>) -> bool {
        self.framework.as_ref().map(Arc::as_ptr) == framework.map(Arc::as_ptr)
    }

    /// Waits for the last run to wind down, and says whether it can take another. It has to be
    /// called once between any two runs.
    pub fn wait_until_free(&mut self) -> bool {
        if self.is_spoiled || self.runs >= MOST_RUNS {
            return false;
        }
        self.becomes_ready(WIND_DOWN_SECONDS).unwrap_or(false)
    }

    pub fn run<'a>(
        mut host: RefMut<'a, Self>,
        classes: &Arc<WarmClasses>,
        main: &str,
        arguments: &[String],
        allowance: Allowance,
    ) -> WarmRun<'a> {
        host.load(classes);
        let mut command = main.to_owned();
        for argument in arguments {
            command.push('\0');
            command.push_str(argument);
        }
        host.send(to_host::RUN, command.as_bytes());
        host.runs += 1;
        host.child.clock = Clock::start();
        WarmRun {
            host,
            allowance,
            deadline: allowance.seconds,
            printed_bytes: 0,
            last_printed: String::new(),
            preloaded_lines: 0,
            errors: ErrorTail::default(),
            is_input_closed: false,
            has_exited: false,
        }
    }

    fn load(&mut self, classes: &Arc<WarmClasses>) {
        let last = self.classes.replace(Arc::clone(classes));
        if last.is_some_and(|last| Arc::ptr_eq(&last, classes)) {
            return;
        }
        self.send(to_host::CLASSES, &classes.packed);
    }

    fn send(&mut self, tag: u8, payload: &[u8]) {
        frames::send(&mut self.child, tag, payload);
    }

    fn becomes_ready(&mut self, seconds: f64) -> Result<bool> {
        self.child.clock = Clock::start();
        while let Some(frame) = frames::receive(&mut self.child, seconds)? {
            if frame.tag == from_host::READY {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub struct WarmRun<'a> {
    host: RefMut<'a, Host>,
    allowance: Allowance,
    /// The clock's reading at which the time is up.
    deadline: f64,
    printed_bytes: u64,
    /// The end of what it has printed on either stream, since a name may come in pieces.
    last_printed: String,
    /// How many of the next sends the host has already.
    preloaded_lines: usize,
    errors: ErrorTail,
    is_input_closed: bool,
    has_exited: bool,
}

impl WarmRun<'_> {
    /// The event that a frame stands for, if the caller needs to know of it.
    fn event_for(&mut self, frame: Frame) -> Option<Event> {
        match frame.tag {
            from_host::OUTPUT => {
                self.printed_bytes += frame.payload.len() as u64;
                Some(Event::Output(frame.payload))
            }
            from_host::ERRORS => {
                self.errors.push(&frame.payload);
                None
            }
            from_host::WANTS_INPUT if !self.is_input_closed => {
                Some(Event::WantsInput { sure: true })
            }
            from_host::EXITED => {
                let status = frame.payload.first().copied().unwrap_or(1);
                Some(self.exited(status))
            }
            _ => None,
        }
    }

    fn names_the_loader(&mut self, frame: &Frame) -> bool {
        if !matches!(frame.tag, from_host::OUTPUT | from_host::ERRORS) {
            return false;
        }
        let printed = &mut self.last_printed;
        printed.push_str(&String::from_utf8_lossy(&frame.payload));
        let is_named = printed.contains(LOADER);
        if let Some((start, _)) = printed.char_indices().nth_back(LOADER.len()) {
            printed.drain(..start);
        }
        is_named
    }

    fn exited(&mut self, status: u8) -> Event {
        let errors = self.errors.text();
        self.host.has_overflowed |= errors.contains("StackOverflowError");
        // A framework's host does not stop itself at a class that an overflow has broken.
        let is_broken = self.host.has_overflowed && errors.contains("NoClassDefFoundError");
        self.host.is_spoiled = is_broken || errors.contains("OutOfMemoryError");
        self.has_exited = true;
        let exit = Exit::Code(status.into());
        Event::Ended(Ending { exit, errors })
    }

    /// How a run has ended from which no frame came.
    fn after_silence(&mut self) -> Result<Event> {
        let Some(ending) = self.host.child.ending.clone() else {
            return Ok(self.stop_at(Limit::Time));
        };
        if let Exit::Limit(limit) = ending.exit {
            return Ok(self.stop_at(limit));
        }
        self.host.is_spoiled = true;
        if !self.host.is_only_for_trials {
            return Err(NeedsProcess::JvmDied(ending).into());
        }
        // A full heap that the program still holds takes the host down with it.
        if ending.errors.contains("OutOfMemoryError") {
            return Ok(self.stop_at(Limit::Memory));
        }
        // A trial decides no grade, so it is not worth a process. It counts as a crash.
        Ok(Event::Ended(ending))
    }

    fn stop_at(&mut self, limit: Limit) -> Event {
        self.host.is_spoiled = true;
        Event::Ended(limit.into())
    }
}

impl Conversation for WarmRun<'_> {
    /// A program that makes threads is never run here.
    fn is_one_thread(&self) -> bool {
        true
    }

    fn preload_input(&mut self, lines: &mut dyn Iterator<Item = &str>) {
        for line in lines {
            self.host.send(to_host::PRELOADED_INPUT, line.as_bytes());
            self.preloaded_lines += 1;
        }
    }

    fn send(&mut self, lines: &str) {
        if self.allowance.per_turn {
            self.restart_clock(self.allowance.seconds);
        }
        if self.preloaded_lines > 0 {
            self.preloaded_lines -= 1;
        } else {
            self.host.send(to_host::INPUT, lines.as_bytes());
        }
    }

    fn close_input(&mut self) {
        self.is_input_closed = true;
        self.host.send(to_host::END_OF_INPUT, &[]);
    }

    fn next_event(&mut self) -> Result<Event> {
        loop {
            if self.printed_bytes > self.allowance.output_bytes || self.errors.is_past_limit() {
                return Ok(self.stop_at(Limit::Output));
            }
            let Some(frame) = frames::receive(&mut self.host.child, self.deadline)? else {
                return self.after_silence();
            };
            let is_trial = self.host.classes.as_ref().is_some_and(|it| it.is_trial);
            if !is_trial && self.names_the_loader(&frame) {
                return Err(NeedsProcess::NamedTheLoader.into());
            }
            if let Some(event) = self.event_for(frame) {
                return Ok(event);
            }
        }
    }

    fn restart_clock(&mut self, seconds: f64) {
        self.deadline = self.seconds() + seconds;
    }

    fn seconds(&self) -> f64 {
        self.host.child.clock.seconds()
    }
}

impl Drop for WarmRun<'_> {
    fn drop(&mut self) {
        if !self.has_exited {
            self.host.send(to_host::ABANDON, &[]);
        }
    }
}
