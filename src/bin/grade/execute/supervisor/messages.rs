//! What `grade` and a supervisor say to each other. Each message is a line of JSON.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::execute::descriptors;
use crate::execute::ending::Ending;
use crate::execute::job::Job;
use crate::model::Forbidden;

/// What `grade` tells a supervisor.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The program's standard input and output come with it.
    Start(Box<Job>),
    Stop,
}

/// What a supervisor tells `grade`. Either of the last two ends the reports on a job.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// With the program's process id, which is its group's too.
    Started(i32),
    /// The sandbox has refused the program this. Each kind is reported once.
    Refused(Forbidden),
    Ended(Ending),
    /// The supervisor could not do its work, for this reason.
    Failed(String),
}

impl Order {
    pub fn send(&self, mut socket: &UnixStream, streams: &[BorrowedFd]) -> Result<()> {
        let line = serde_json::to_string(self)? + "\n";
        let sent = descriptors::send(socket, line.as_bytes(), streams)?;
        Ok(socket.write_all(&line.as_bytes()[sent..])?)
    }
}

/// Removes the first line from what has arrived, if all of it is there.
pub fn take_line(arrived: &mut Vec<u8>) -> Option<Vec<u8>> {
    let end = arrived.iter().position(|&byte| byte == b'\n')?;
    Some(arrived.drain(..=end).collect())
}

/// The supervisor's end of the socket.
pub struct Control {
    socket: UnixStream,
    arrived: Vec<u8>,
    streams: Vec<OwnedFd>,
}

impl Control {
    pub fn new(socket: UnixStream) -> Self {
        Self {
            socket,
            arrived: Vec::new(),
            streams: Vec::new(),
        }
    }

    /// Waits for an order. `None` when `grade` has gone.
    pub fn next_order(&mut self) -> Result<Option<Order>> {
        let mut buffer = [0; 8 * 1024];
        loop {
            if let Some(line) = take_line(&mut self.arrived) {
                return Ok(Some(serde_json::from_slice(&line)?));
            }
            let count = match descriptors::receive(&self.socket, &mut buffer, &mut self.streams) {
                Err(error) if error.kind() == io::ErrorKind::ConnectionReset => 0,
                received => received.context("this command is for grade's own use")?,
            };
            if count == 0 {
                return Ok(None);
            }
            self.arrived.extend_from_slice(&buffer[..count]);
        }
    }

    /// Whether another order came so soon that it was read with the last.
    pub fn has_unread_order(&self) -> bool {
        !self.arrived.is_empty()
    }

    pub fn take_streams(&mut self) -> Option<[OwnedFd; 2]> {
        std::mem::take(&mut self.streams).try_into().ok()
    }

    pub fn report(&self, report: &Report) -> Result<()> {
        let line = serde_json::to_string(report)? + "\n";
        Ok((&self.socket).write_all(line.as_bytes())?)
    }
}

impl AsFd for Control {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
