//! Building and running programs: confined, within limits, and through one kind of conversation.

mod build;
mod child;
mod clock;
mod jvm;
mod machine;
mod process;
mod sandbox;
mod session;
pub mod supervisor;
mod tool;
mod tree;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use build::{Build, Compilation, CompileFailure, Program};
#[cfg(any(test, feature = "fuzz"))]
pub use jvm::fuzz_class_file;
pub use machine::{Machine, Options, remove_scratch};
pub use sandbox::Confinement;
pub use session::{Launch, Session};
pub use tool::Tool;

const MEGABYTE: u64 = 1 << 20;

/// A running program. Dropping it ends the program. `Err` is always the grader's failure.
pub trait Conversation {
    /// Says which lines the next sends will be, one each, so that they can be on their way already.
    fn foresee(&mut self, _lines: &mut dyn Iterator<Item = &str>) {}

    /// Types whole lines, each with its line end.
    fn send(&mut self, lines: &str);
    fn close_input(&mut self);
    fn next_event(&mut self) -> Result<Event>;
    /// The program's own time so far: a busy machine does not add to it.
    fn seconds(&self) -> f64;
}

pub enum Event {
    Output(Vec<u8>),
    /// Not `sure` when it is only inferred from silence. It comes once for each wait.
    WantsInput {
        sure: bool,
    },
    Ended(Ending),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    /// The last of standard error.
    pub errors: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    Limit(Limit),
}

impl Exit {
    pub const CLEAN: Self = Self::Code(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
    Output,
    Disk,
    Processes,
}

impl From<Limit> for Ending {
    fn from(limit: Limit) -> Self {
        Self {
            exit: Exit::Limit(limit),
            errors: String::new(),
        }
    }
}

/// What one run may use, beyond the assignment's limits on the whole process tree.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub seconds: f64,
    /// The time starts again at each typed line, as befits a game.
    pub per_turn: bool,
    pub output_bytes: u64,
    /// False when the input would not pass through a terminal unchanged.
    pub terminal: bool,
}

/// The end of a program's standard error. Debugging output is harmless, so the limit is generous.
#[derive(Default)]
struct ErrorTail {
    kept: Vec<u8>,
    total: u64,
}

impl ErrorTail {
    /// Room for Java's longest stack trace.
    const KEPT_BYTES: usize = 1 << 18;

    /// False once there has been too much.
    fn push(&mut self, bytes: &[u8]) -> bool {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 2 * Self::KEPT_BYTES {
            self.kept.drain(..self.kept.len() - Self::KEPT_BYTES);
        }
        self.total <= 32 * MEGABYTE
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept[self.kept.len().saturating_sub(Self::KEPT_BYTES)..])
            .into_owned()
    }
}

pub struct Finished {
    pub output: Vec<u8>,
    pub ending: Ending,
}

/// Runs a program to its end with all of its input typed ahead. Gives its output and its ending.
pub fn finish(conversation: &mut dyn Conversation, input: &str) -> Result<Finished> {
    conversation.send(input);
    conversation.close_input();
    let mut output = Vec::new();
    loop {
        match conversation.next_event()? {
            Event::Output(bytes) => output.extend(bytes),
            Event::WantsInput { .. } => {}
            Event::Ended(ending) => {
                return Ok(Finished { output, ending });
            }
        }
    }
}
