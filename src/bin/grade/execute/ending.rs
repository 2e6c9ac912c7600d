//! How a run ended. These are facts about the program, and never failures of the grader.

use std::collections::BTreeSet;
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

/// What the sandbox has refused in some runs. Its clones share it.
#[derive(Clone, Default)]
pub struct Refusals(Arc<Mutex<BTreeSet<Forbidden>>>);

impl Refusals {
    pub fn note(&self, what: Forbidden) {
        if let Ok(mut all) = self.0.lock() {
            all.insert(what);
        }
    }

    pub fn take(&self) -> BTreeSet<Forbidden> {
        let all = self.0.lock();
        all.map(|mut all| std::mem::take(&mut *all))
            .unwrap_or_default()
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
