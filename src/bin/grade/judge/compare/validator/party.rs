//! One side of an interaction: the student's program, or the interactor.
//!
//! A party is run until it pauses, and what it printed is kept until the other side takes it.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::execute::{Conversation, Ending, Event, Exit, Limit};
use crate::text::decode_output;

#[derive(Clone, Debug)]
pub enum State {
    /// It has just started, or has just been sent something.
    Running,
    /// It was seen to wait for input.
    Waiting,
    /// It is silent. It may be busy, or waiting in a way that cannot be seen.
    Silent,
    Ended(Ending),
}

pub struct Party<'a> {
    conversation: &'a mut dyn Conversation,
    pub state: State,
    /// What it has printed, and the other side has not taken yet.
    untaken: Vec<u8>,
    /// Its waits can be seen, so a mere silence is not one.
    shows_its_waits: bool,
    most_seconds: f64,
    /// The time on the wall for which it has been its turn.
    time_in_its_turns: Duration,
}

impl<'a> Party<'a> {
    /// The conversation's own limit has to be for each turn. `most_seconds` is for all of them.
    pub fn new(conversation: &'a mut dyn Conversation, most_seconds: f64) -> Self {
        Self {
            conversation,
            state: State::Running,
            untaken: Vec::new(),
            shows_its_waits: false,
            most_seconds,
            time_in_its_turns: Duration::ZERO,
        }
    }

    /// Returns when it is no longer `Running`.
    pub fn run_until_it_pauses(&mut self) -> Result<()> {
        while matches!(self.state, State::Running) {
            if self.own_seconds() > self.most_seconds {
                self.state = State::Ended(Limit::Time.into());
                break;
            }
            let started = Instant::now();
            let event = self.conversation.next_event()?;
            self.time_in_its_turns += started.elapsed();
            match event {
                Event::Output(bytes) => self.untaken.extend(bytes),
                Event::Ended(ending) => self.state = State::Ended(ending),
                Event::WantsInput { sure: true } => {
                    self.shows_its_waits = true;
                    self.state = State::Waiting;
                }
                Event::WantsInput { sure: false } if self.shows_its_waits => {}
                Event::WantsInput { sure: false } => self.state = State::Silent,
            }
        }
        Ok(())
    }

    /// Its clock also runs while it sleeps through the other side's turn, and the wall's also runs
    /// while the machine is busy. The smaller of the two charges it for neither.
    fn own_seconds(&self) -> f64 {
        let on_the_wall = self.time_in_its_turns.as_secs_f64();
        self.conversation.seconds().min(on_the_wall)
    }

    pub fn ending(&self) -> Option<&Ending> {
        match &self.state {
            State::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Waiting)
    }

    pub fn surely_waits(&self) -> bool {
        self.is_waiting() && self.conversation.is_one_thread()
    }

    pub fn is_silent(&self) -> bool {
        matches!(self.state, State::Silent)
    }

    /// Takes what it has printed. A silent party may be in the middle of its last line, so that
    /// line is left.
    pub fn take_output(&mut self) -> String {
        if !self.is_silent() {
            return self.take_all_output();
        }
        let last_line_end = self.untaken.iter().rposition(|&byte| byte == b'\n');
        let unfinished = self
            .untaken
            .split_off(last_line_end.map_or(0, |end| end + 1));
        let finished = std::mem::replace(&mut self.untaken, unfinished);
        decode_output(&finished)
    }

    pub fn take_all_output(&mut self) -> String {
        decode_output(&std::mem::take(&mut self.untaken))
    }

    /// What is sent after its end is lost, as in a pipe.
    pub fn send(&mut self, lines: &str) {
        if self.ending().is_none() {
            self.conversation.send(lines);
            self.state = State::Running;
        }
    }

    /// Sending nothing makes a conversation report its wait again, if the wait is still there.
    pub fn look_again(&mut self) {
        self.send("");
    }

    /// Ends its input, and runs it to its end.
    pub fn finish(&mut self) -> Result<Ending> {
        if self.ending().is_none() {
            self.conversation.close_input();
        }
        loop {
            if let Some(ending) = self.ending() {
                return Ok(ending.clone());
            }
            self.state = State::Running;
            self.run_until_it_pauses()?;
        }
    }

    /// Whether it was waiting for input, when its waits cannot be seen. One that was waiting ends
    /// as soon as its input does, and one that hangs does not. This ends it.
    pub fn end_and_see_if_it_waited(&mut self) -> Result<bool> {
        const SECONDS_TO_END: f64 = 1.0;
        if self.shows_its_waits {
            return Ok(self.is_waiting());
        }
        let before = self.conversation.seconds();
        self.most_seconds = f64::INFINITY;
        self.state = State::Running;
        let ending = self.finish()?;
        let seconds = self.conversation.seconds() - before;
        Ok(seconds < SECONDS_TO_END && !matches!(ending.exit, Exit::Limit(_)))
    }
}
