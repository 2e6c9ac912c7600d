//! The ways in which a run can end badly.

use serde::{Deserialize, Serialize};

use super::{CallError, Forbidden, MemoryFault};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crash {
    OutOfTime {
        seconds: f64,
    },
    OutOfMemory {
        megabytes: u32,
    },
    TooMuchOutput,
    DiskFull {
        megabytes: u32,
    },
    TooManyProcesses {
        most: u32,
    },
    /// A memory check stopped it.
    Memory(MemoryFault),
    Signal(i32),
    ExitStatus(i32),
    /// An exception that nothing caught, by its name.
    Exception(String),
    /// The sandbox refused it something, and it stopped for that.
    Refused(Forbidden),
    /// The launcher found nothing to start. This is the declaration that it looked for.
    NoMain(String),
    /// A driver did not find a member that it calls. This is the driver's own message.
    MissingMember(String),
    /// The case does not compile against the program, so it was never started.
    CannotBeCalled(CallError),
}

impl Crash {
    /// The same for the same kind of crash, whatever the limits are.
    ///
    /// Fingerprints are made of this, and stored decisions name those, so it must not change.
    pub fn code(&self) -> String {
        match self {
            Self::OutOfTime { .. } => "Limit(Time)".into(),
            Self::OutOfMemory { .. } => "Limit(Memory)".into(),
            Self::TooMuchOutput => "Limit(Output)".into(),
            Self::DiskFull { .. } => "Limit(Disk)".into(),
            Self::TooManyProcesses { .. } => "Limit(Processes)".into(),
            Self::Memory(fault) => format!("Memory({fault:?})"),
            Self::Signal(signal) => format!("Signal({signal})"),
            Self::ExitStatus(status) => format!("Code({status})"),
            Self::Exception(name) => name.clone(),
            Self::Refused(what) => format!("Refused({what:?})"),
            Self::NoMain(_) => "no main".into(),
            Self::MissingMember(message) => message.clone(),
            Self::CannotBeCalled(error) => error.code(),
        }
    }
}
