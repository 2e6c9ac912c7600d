//! How a run ended. These are facts about the program, and never failures of the grader.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use crate::model::Forbidden;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    /// The last part of standard error.
    pub errors: String,
}

impl Ending {
    pub const CLEAN: Self = Self {
        exit: Exit::CLEAN,
        errors: String::new(),
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    /// The grader stopped the program, because it passed this limit.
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

/// The first thing that the sandbox has refused in some runs. Its clones share it.
#[derive(Clone, Default)]
pub struct FirstRefusal(Arc<Mutex<Option<Forbidden>>>);

impl FirstRefusal {
    pub fn note(&self, what: Forbidden) {
        if let Ok(mut first) = self.0.lock() {
            first.get_or_insert(what);
        }
    }

    pub fn take(&self) -> Option<Forbidden> {
        self.0.lock().ok()?.take()
    }
}

impl From<Limit> for Ending {
    fn from(limit: Limit) -> Self {
        Self {
            exit: Exit::Limit(limit),
            errors: String::new(),
        }
    }
}
