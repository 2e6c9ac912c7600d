//! The one way to talk to a running program: type lines, close its input, and take its next event.

use anyhow::Result;

use super::ending::Ending;
use crate::model::DataFile;

/// A running program. Dropping it ends the program. `Err` is always the grader's failure.
pub trait Conversation {
    /// Hands over input early, only to save time. The program still reads each line when it asks.
    ///
    /// The caller must go on to `send` these same lines, one in each call and in the same order.
    fn preload_input(&mut self, _lines: &mut dyn Iterator<Item = &str>) {}

    /// Types whole lines. Only the last of the input may lack its line end.
    fn send(&mut self, lines: &str);

    fn close_input(&mut self);

    fn next_event(&mut self) -> Result<Event>;

    /// The program's own time so far. A busy machine does not add to it.
    fn seconds(&self) -> f64;

    /// Whether it is computing. One that does so in silence is most likely not waiting for input.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether it is one thread. Then nothing of it can still be at work while it waits for input.
    fn is_one_thread(&self) -> bool {
        false
    }

    /// Whether it was started in a quicker way than its author would start it. If it then fails, it
    /// has to be run again with `Launch::may_fork` off.
    fn is_shortcut(&self) -> bool {
        false
    }

    /// Gives it this much time from now on, as when the next test of a suite starts.
    fn restart_clock(&mut self, _seconds: f64) {}

    /// The files in its working folder, once it has ended by itself.
    fn files(&self) -> Vec<DataFile> {
        Vec::new()
    }
}

pub enum Event {
    Output(Vec<u8>),
    /// It comes once for each wait, and is not `sure` when it is only inferred from silence.
    WantsInput {
        sure: bool,
    },
    Ended(Ending),
}

/// What one run may use, beside the assignment's limits on the whole process tree.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub seconds: f64,
    /// The time starts again at each typed line, as it should in a game.
    pub per_turn: bool,
    pub output_bytes: u64,
    /// Whether the program may be given a terminal in place of pipes. It is false for input that a
    /// terminal would alter, such as control characters or a very long line.
    pub terminal: bool,
}

/// A run that is over.
pub struct Finished {
    pub output: Vec<u8>,
    pub ending: Ending,
    /// What it left in its working folder, if that was asked for.
    pub files: Vec<DataFile>,
}

/// Runs a program to its end, with all of its input typed ahead.
pub fn finish(conversation: &mut dyn Conversation, input: &str) -> Result<Finished> {
    conversation.send(input);
    conversation.close_input();
    let mut output = Vec::new();
    loop {
        match conversation.next_event()? {
            Event::Output(bytes) => output.extend(bytes),
            Event::WantsInput { .. } => {}
            Event::Ended(ending) => {
                return Ok(Finished {
                    output,
                    ending,
                    files: Vec::new(),
                });
            }
        }
    }
}
