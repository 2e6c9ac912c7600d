//! How long an ordinary run may take. The clock is the only thing that stops a hang, whatever its shape.
//!
//! A program gets the whole limit until it has used that up, and one more run has shown whether it
//! is merely slow. One that hangs mostly does so on many inputs, and in many of the versions that a
//! search tries, so later runs are cut short. That decides no final score: a run that is shown as a
//! mistake is first given all its time, and so is every run of a case that has points of its own.

use super::Task;
use crate::judge::run::Run;
use crate::model::ScoreBy;

/// A run that is cut short has one part in this many of the limit. It also has this many times what
/// the reference takes, and what the program's longest run that ended has taken.
const MARGIN: f64 = 10.0;

#[derive(Default)]
pub struct Patience {
    /// Both of these are about the program as it was written.
    has_hung: bool,
    runs: usize,
    longest_seconds: f64,
    /// A run that was cut short has ended when it was given all its time.
    pub was_hasty: bool,
    /// No run is cut short any more.
    pub is_endless: bool,
}

impl Patience {
    pub fn note(&mut self, run: &Run, task: &Task) {
        self.runs += usize::from(task.is_as_written);
        if run.has_hung() {
            self.has_hung |= task.is_as_written;
        } else if !run.met_a_limit() {
            self.longest_seconds = self.longest_seconds.max(run.seconds);
        }
    }

    pub fn seconds_for(&self, task: &Task, limit: f64) -> f64 {
        let context = task.context;
        let has_own_points = task.is_as_written && context.assignment.rubric.by == ScoreBy::Tests;
        if !self.has_hung || self.runs < 2 || self.is_endless || has_own_points {
            return limit;
        }
        let least = context.machine.seconds_to_start(&context.toolchain.name);
        let usual = self.longest_seconds.max(task.expected.seconds);
        (limit / MARGIN).max(MARGIN * usual).max(least).min(limit)
    }
}
