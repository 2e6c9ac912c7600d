//! Talks to the runtime in a trial's build, which runs the program once for each request.
//!
//! A request is a line of numbers, then its parts, and then a line end. The numbers are the
//! variant, the fuel, whether to report steps and blocks, the byte that unset memory holds, the
//! most output to send back, and how many parts there are. Each part follows a line with its
//! length. The first is the input, and the rest are arguments.
//!
//! A reply is a line with the exit status and two lengths, and then the output and the errors. A
//! status below zero is a signal.

use std::fmt::Write;

use anyhow::Result;

use crate::execute::{Conversation, Ending, Event, Exit, Finished, Launch, Limit, Machine};
use crate::text::decode_output;

/// A program can reach the server's own output, and this much of it is no reply.
const MOST_REPLY_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Settings {
    pub variant: usize,
    pub fuel: u64,
    pub reports: bool,
    pub unset_memory: u8,
    pub most_output: usize,
}

impl Settings {
    pub fn request(&self, parts: &[&str]) -> String {
        let mut request = format!(
            "{} {} {} {} {} {}\n",
            self.variant,
            self.fuel,
            u8::from(self.reports),
            self.unset_memory,
            self.most_output,
            parts.len()
        );
        for part in parts {
            let _ = write!(request, "{}\n{part}", part.len());
        }
        request + "\n"
    }
}

pub struct Server {
    conversation: Box<dyn Conversation>,
    pub has_ended: bool,
}

impl Server {
    pub fn start(machine: &Machine, mut launch: Launch) -> Result<Self> {
        launch.allowance.per_turn = true;
        launch.allowance.terminal = false;
        launch.allowance.output_bytes = u64::MAX;
        Ok(Self {
            conversation: machine.start_alone(&launch)?,
            has_ended: false,
        })
    }

    /// A run that takes the server down with it has passed some limit.
    pub fn ask(&mut self, request: &str) -> Result<Finished> {
        self.conversation.send(request);
        let mut received = Vec::new();
        while received.len() < MOST_REPLY_BYTES {
            match self.conversation.next_event()? {
                Event::Output(bytes) => received.extend(bytes),
                Event::WantsInput { .. } => continue,
                Event::Ended(_) => break,
            }
            if let Some(finished) = read_reply(&received) {
                return Ok(finished);
            }
        }
        self.has_ended = true;
        Ok(Finished {
            output: Vec::new(),
            ending: Limit::Time.into(),
            files: Vec::new(),
        })
    }
}

/// `None` until all of it has come.
fn read_reply(received: &[u8]) -> Option<Finished> {
    let header_end = received.iter().position(|&byte| byte == b'\n')?;
    let header = decode_output(&received[..header_end]);
    let mut words = header.split(' ');
    let status: i32 = words.next()?.parse().ok()?;
    let output_length: usize = words.next()?.parse().ok()?;
    let errors_length: usize = words.next()?.parse().ok()?;
    let (output, rest) = received[header_end + 1..].split_at_checked(output_length)?;
    let errors = decode_output(rest.get(..errors_length)?);
    let exit = match status.saturating_neg() {
        libc::SIGVTALRM => Exit::Limit(Limit::Time),
        signal @ 1.. => Exit::Signal(signal),
        _ => Exit::Code(status),
    };
    Some(Finished {
        output: output.to_vec(),
        ending: Ending { exit, errors },
        files: Vec::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_read_only_once_it_is_whole() {
        let reply = b"-11 3 4\n42\noops";
        for length in 0..reply.len() {
            assert!(read_reply(&reply[..length]).is_none());
        }
        let finished = read_reply(reply).unwrap();
        assert_eq!(finished.output, b"42\n");
        assert_eq!(finished.ending.exit, Exit::Signal(11));
        assert_eq!(finished.ending.errors, "oops");
    }
}
