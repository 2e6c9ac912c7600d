//! A program's own time: what it computes or sleeps, but not what it waits for a processor.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::process::Pid;

use super::tree::{self, Stat};

pub const TICK: Duration = Duration::from_millis(20);

/// Without `/proc` only the wall clock is left, so it runs this much slower.
const BLIND_SLACK: f64 = 3.0;

pub struct Clock {
    pub seconds: f64,
    /// No thread was busy at the last look.
    pub asleep: bool,
    /// The processes at the last look.
    pub members: Vec<i32>,
    looked: Instant,
    cpu_seconds: Option<f64>,
    /// Wall time in which the program made no progress although it wanted to.
    starved_seconds: f64,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            seconds: 0.0,
            asleep: false,
            members: Vec::new(),
            looked: Instant::now(),
            cpu_seconds: None,
            starved_seconds: 0.0,
        }
    }

    /// Looks at the program if a tick has passed. Most runs are over before the first look.
    pub fn advance(&mut self, group: Pid) -> Result<()> {
        let passed = self.looked.elapsed();
        if passed < TICK {
            return Ok(());
        }
        self.looked = Instant::now();
        // A long gap means that the grader was not running: a laptop's lid, for one.
        let watched = passed.min(3 * TICK).as_secs_f64();
        if !cfg!(target_os = "linux") {
            self.seconds += watched / BLIND_SLACK;
            return Ok(());
        }
        self.members = tree::members(group);
        let cpu_seconds: f64 = self
            .members
            .iter()
            .filter_map(|&pid| Stat::of(pid))
            .map(|it| it.cpu_seconds)
            .sum();
        let computed = cpu_seconds - self.cpu_seconds.replace(cpu_seconds).unwrap_or(cpu_seconds);
        self.asleep = !self
            .members
            .iter()
            .flat_map(|&pid| tree::threads(pid))
            .any(|thread| thread.is_busy());
        // Threads that work side by side count once, give or take the kernel's own tick.
        let own = if self.asleep {
            watched
        } else {
            computed.clamp(0.0, passed.as_secs_f64() + 0.01)
        };
        self.seconds += own;
        self.starved_seconds = if own > 0.0 {
            0.0
        } else {
            self.starved_seconds + watched
        };
        if self.starved_seconds > 120.0 {
            bail!(
                "the program got no processor time for two minutes; grade again when the machine is less busy"
            );
        }
        Ok(())
    }
}
