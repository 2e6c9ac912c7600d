//! A conversation with a program inside a submission's warm JVM. `WarmHost.java` is the other side.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::{Classes, frames};
use crate::execute::child::Child;
use crate::execute::clock::Clock;
use crate::execute::{Allowance, Conversation, Ending, ErrorTail, Event, Exit, Limit, Machine};

const START_SECONDS: f64 = 60.0;
/// How long a run that has exited may take to give its thread back.
const WIND_DOWN_SECONDS: f64 = 0.1;
/// Old classes are unloaded only now and then, and must not add up to the limit on memory.
const MOST_RUNS: u32 = 500;

pub struct Host {
    child: Child,
    loaded: Arc<Vec<u8>>,
    runs: u32,
    /// The last run left it in a state that cannot be trusted.
    spoiled: bool,
}

impl Host {
    pub fn start(machine: &Machine) -> Result<Self> {
        let image = machine
            .jvm
            .host
            .as_ref()
            .ok_or_else(|| anyhow!("there is no warm JVM"))?;
        let child = image.start(machine)?;
        let mut host = Self {
            child,
            loaded: Arc::default(),
            runs: 0,
            spoiled: false,
        };
        if !host.becomes_ready(START_SECONDS)? {
            bail!(
                "a JVM did not start: {}",
                host.child
                    .ending
                    .take()
                    .map(|it| it.errors)
                    .unwrap_or_default()
            );
        }
        Ok(host)
    }

    pub fn if_ready(mut self) -> Option<Self> {
        (!self.spoiled && self.runs < MOST_RUNS && self.becomes_ready(WIND_DOWN_SECONDS).ok()?)
            .then_some(self)
    }

    fn becomes_ready(&mut self, seconds: f64) -> Result<bool> {
        self.child.clock = Clock::start();
        while let Some((tag, _)) = frames::receive(&mut self.child, seconds)? {
            if tag == b'D' {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn run(
        &mut self,
        classes: &Classes,
        entry: &[String],
        allowance: Allowance,
    ) -> WarmRun<'_> {
        if !Arc::ptr_eq(&self.loaded, &classes.packed) {
            self.loaded = classes.packed.clone();
            frames::send(&mut self.child, b'P', &self.loaded);
        }
        frames::send(&mut self.child, b'R', entry.join("\0").as_bytes());
        self.runs += 1;
        self.child.clock = Clock::start();
        let deadline = allowance.seconds;
        WarmRun {
            host: self,
            allowance,
            deadline,
            printed: 0,
            foreseen: 0,
            errors: ErrorTail::default(),
            closed: false,
            ended: false,
        }
    }
}

pub struct WarmRun<'a> {
    host: &'a mut Host,
    allowance: Allowance,
    deadline: f64,
    printed: u64,
    /// How many of the next sends the host has already.
    foreseen: usize,
    errors: ErrorTail,
    closed: bool,
    ended: bool,
}

impl WarmRun<'_> {
    fn stop(&mut self, limit: Limit) -> Event {
        self.host.spoiled = true;
        Event::Ended(limit.into())
    }
}

impl Conversation for WarmRun<'_> {
    fn foresee(&mut self, lines: &mut dyn Iterator<Item = &str>) {
        self.foreseen += lines
            .map(|line| frames::send(&mut self.host.child, b'F', line.as_bytes()))
            .count();
    }

    fn send(&mut self, lines: &str) {
        if self.allowance.per_turn {
            self.deadline = self.seconds() + self.allowance.seconds;
        }
        match self.foreseen.checked_sub(1) {
            Some(left) => self.foreseen = left,
            None => frames::send(&mut self.host.child, b'L', lines.as_bytes()),
        }
    }

    fn close_input(&mut self) {
        self.closed = true;
        frames::send(&mut self.host.child, b'E', &[]);
    }

    fn next_event(&mut self) -> Result<Event> {
        loop {
            if self.printed > self.allowance.output_bytes {
                return Ok(self.stop(Limit::Output));
            }
            match frames::receive(&mut self.host.child, self.deadline)? {
                Some((b'O', bytes)) => {
                    self.printed += bytes.len() as u64;
                    return Ok(Event::Output(bytes));
                }
                Some((b'S', bytes)) if !self.errors.push(&bytes) => {
                    return Ok(self.stop(Limit::Output));
                }
                Some((b'W', _)) if !self.closed => return Ok(Event::WantsInput { sure: true }),
                Some((b'X', status)) => {
                    let errors = self.errors.text();
                    // These can strike in the middle of the JDK's own code, and leave it half done.
                    self.host.spoiled = errors.contains("StackOverflowError")
                        || errors.contains("OutOfMemoryError");
                    self.ended = true;
                    return Ok(Event::Ended(Ending {
                        exit: Exit::Code(status.first().copied().unwrap_or(1).into()),
                        errors,
                    }));
                }
                Some(_) => {}
                None => {
                    return match self.host.child.ending.clone() {
                        None => Ok(self.stop(Limit::Time)),
                        Some(Ending {
                            exit: Exit::Limit(limit),
                            ..
                        }) => Ok(self.stop(limit)),
                        // A full heap that the program still holds takes the host down with it.
                        Some(ending) if ending.errors.contains("OutOfMemoryError") => {
                            Ok(self.stop(Limit::Memory))
                        }
                        Some(ending) => bail!("a JVM died ({:?}): {}", ending.exit, ending.errors),
                    };
                }
            }
        }
    }

    fn seconds(&self) -> f64 {
        self.host.child.clock.seconds
    }
}

impl Drop for WarmRun<'_> {
    fn drop(&mut self) {
        if !self.ended {
            frames::send(&mut self.host.child, b'A', &[]);
        }
    }
}
