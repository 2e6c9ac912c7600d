//! A conversation with a process of its own. The kernel shows when that process waits for input.

use std::time::Duration;

use anyhow::Result;

use super::child::Child;
use super::clock::TICK;
use super::tree::{self, Doing, Thread};
use super::{Allowance, Conversation, Event, Limit};

/// How long a program may be silent before it is taken to want input in a way that cannot be seen:
/// at first, and once it is known to ask in such a way.
const FIRST_PATIENCE: f64 = 0.4;
const LATER_PATIENCE: f64 = 0.03;

pub struct Process {
    child: Child,
    allowance: Allowance,
    printed: u64,
    /// The clock's reading from which the time limit counts.
    limit_from: f64,
    quiet_from: f64,
    /// The present wait has been reported, and whether for sure.
    reported: Option<bool>,
    /// The last line was typed on a guess.
    guessed: bool,
    reader: Option<Thread>,
}

impl Process {
    pub fn new(child: Child, allowance: Allowance) -> Self {
        Self {
            child,
            allowance,
            printed: 0,
            limit_from: 0.0,
            quiet_from: 0.0,
            reported: None,
            guessed: false,
            reader: None,
        }
    }

    /// Whether the program is surely waiting for input, seems to be, or neither.
    fn waiting(&mut self, thorough: bool) -> Option<bool> {
        if self.reported == Some(true) || !self.child.is_caught_up() {
            return None;
        }
        if self
            .reader
            .as_ref()
            .is_some_and(|reader| reader.doing() == Doing::ReadingInput)
        {
            return Some(true);
        }
        if self.reader.is_some() && !thorough {
            return None;
        }
        let first = self.child.group()?.as_raw_pid();
        let others = self
            .child
            .clock
            .members
            .iter()
            .copied()
            .filter(|&pid| pid != first);
        let mut unseen = false;
        for thread in [first].into_iter().chain(others).flat_map(tree::threads) {
            match thread.doing() {
                Doing::ReadingInput => {
                    self.reader = Some(thread);
                    return Some(true);
                }
                Doing::Polling | Doing::Hidden => unseen = true,
                Doing::Other => {}
            }
        }
        let quiet = self.child.clock.seconds - self.quiet_from;
        let likely = self.guessed || (unseen && self.child.clock.asleep);
        (self.reported.is_none()
            && quiet
                > if likely {
                    LATER_PATIENCE
                } else {
                    FIRST_PATIENCE
                })
        .then_some(false)
    }
}

impl Conversation for Process {
    fn send(&mut self, lines: &str) {
        let now = self.child.clock.seconds;
        self.guessed = self.reported.take() == Some(false);
        if self.allowance.per_turn {
            self.limit_from = now;
        } else if self.guessed {
            // The grader's own hesitation is not the program's time.
            self.limit_from += (now - self.quiet_from).min(2.0 * LATER_PATIENCE);
        }
        self.quiet_from = now;
        self.child.send(lines.as_bytes());
    }

    fn close_input(&mut self) {
        self.child.close_input();
    }

    fn next_event(&mut self) -> Result<Event> {
        let mut wait = Duration::from_micros(50);
        loop {
            if self.printed > self.allowance.output_bytes {
                return Ok(Event::Ended(Limit::Output.into()));
            }
            if !self.child.output.is_empty() {
                self.printed += self.child.output.len() as u64;
                self.quiet_from = self.child.clock.seconds;
                self.reported = self.reported.filter(|&sure| sure);
                return Ok(Event::Output(std::mem::take(&mut self.child.output)));
            }
            if let Some(ending) = &self.child.ending {
                return Ok(Event::Ended(ending.clone()));
            }
            if self.child.clock.seconds - self.limit_from > self.allowance.seconds {
                return Ok(Event::Ended(Limit::Time.into()));
            }
            // Look first and read after, so that a prompt always arrives before the wait that follows it.
            let waiting = self.waiting(wait > Duration::from_millis(1));
            self.child.exchange(if waiting.is_some() {
                Duration::ZERO
            } else {
                wait
            })?;
            if let Some(sure) =
                waiting.filter(|_| self.child.output.is_empty() && self.child.ending.is_none())
            {
                self.reported = Some(sure);
                return Ok(Event::WantsInput { sure });
            }
            wait = (wait * 3 / 2).min(TICK / 4);
        }
    }

    fn seconds(&self) -> f64 {
        self.child.clock.seconds
    }
}
