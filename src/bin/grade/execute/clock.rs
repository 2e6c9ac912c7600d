//! A program's own time: what it computes or sleeps, but not what it waits for a processor.
//!
//! The clock looks at the program once a tick. If every thread is asleep, the time on the wall
//! counts. Otherwise only the processor time that the program gained counts.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::process::Pid;

use super::procfs::{self, Stat, Thread};

pub const TICK: Duration = Duration::from_millis(20);

/// Without `/proc` only the wall clock is left, so it is made to run this many times slower.
const WALL_CLOCK_SLOWDOWN: f64 = 3.0;

/// The kernel counts processor time in steps of this size.
const KERNEL_TICK_SECONDS: f64 = 0.01;

const MOST_STARVED_SECONDS: f64 = 120.0;

pub struct Clock {
    seconds: f64,
    is_asleep: bool,
    processes: Vec<i32>,
    started: Instant,
    last_look: Instant,
    last_cpu_seconds: Option<f64>,
    /// Wall time in which the program made no progress although it wanted to.
    starved_seconds: f64,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            seconds: 0.0,
            is_asleep: false,
            processes: Vec::new(),
            started: Instant::now(),
            last_look: Instant::now(),
            last_cpu_seconds: None,
            starved_seconds: 0.0,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// By the clock on the wall.
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.started.elapsed() >= time
    }

    /// Whether no thread was busy at the last look.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// The program's processes at the last look.
    pub fn processes(&self) -> &[i32] {
        &self.processes
    }

    /// Looks at the program if a tick has passed. Most runs are over before the first look.
    pub fn advance(&mut self, group: Pid) -> Result<()> {
        let passed = self.last_look.elapsed();
        if passed < TICK {
            return Ok(());
        }
        self.last_look = Instant::now();
        if !cfg!(target_os = "linux") {
            self.seconds += watched_seconds(passed) / WALL_CLOCK_SLOWDOWN;
            return Ok(());
        }
        self.processes = procfs::group_members(group);
        let mut cpu_seconds = 0.0;
        let mut is_busy = false;
        for &pid in &self.processes {
            if let Some(stat) = Stat::of(pid) {
                cpu_seconds += stat.cpu_seconds;
            }
            is_busy = is_busy || procfs::threads(pid).iter().any(Thread::is_busy);
        }
        self.is_asleep = !is_busy;
        self.count(passed, cpu_seconds)
    }

    /// Adds the program's share of the time that passed. `cpu_seconds` is its total so far.
    fn count(&mut self, passed: Duration, cpu_seconds: f64) -> Result<()> {
        let computed = cpu_seconds - self.last_cpu_seconds.unwrap_or(cpu_seconds);
        self.last_cpu_seconds = Some(cpu_seconds);
        let own_seconds = if self.is_asleep {
            watched_seconds(passed)
        } else {
            // Threads that work side by side count once.
            computed.clamp(0.0, passed.as_secs_f64() + KERNEL_TICK_SECONDS)
        };
        self.seconds += own_seconds;
        if own_seconds > 0.0 {
            self.starved_seconds = 0.0;
        } else {
            self.starved_seconds += watched_seconds(passed);
        }
        if self.starved_seconds > MOST_STARVED_SECONDS {
            bail!(
                "the program got no processor time for two minutes; \
                 grade again when the machine is less busy"
            );
        }
        Ok(())
    }
}

/// A long gap means that the grader was not running, as when a laptop's lid is closed.
fn watched_seconds(passed: Duration) -> f64 {
    passed.min(3 * TICK).as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn milliseconds(clock: &Clock) -> f64 {
        (clock.seconds() * 1000.0).round()
    }

    #[test]
    fn waiting_for_a_processor_is_free_and_threads_count_once() {
        let mut clock = Clock::start();
        let second = Duration::from_secs(1);
        clock.count(second, 0.0).unwrap();
        clock.count(second, 0.25).unwrap();
        assert_eq!(milliseconds(&clock), 250.0);
        clock.count(second, 4.25).unwrap();
        assert_eq!(milliseconds(&clock), 1260.0);
    }

    #[test]
    fn sleep_counts_but_a_suspended_machine_does_not() {
        let mut clock = Clock::start();
        clock.is_asleep = true;
        clock.count(TICK, 0.0).unwrap();
        assert_eq!(milliseconds(&clock), 20.0);
        clock.count(Duration::from_secs(3600), 0.0).unwrap();
        assert_eq!(milliseconds(&clock), 80.0);
    }

    #[test]
    fn a_program_that_never_gets_a_processor_is_the_graders_failure() {
        let mut clock = Clock::start();
        let ticks_in_a_minute = 3000;
        for _ in 0..ticks_in_a_minute {
            clock.count(TICK, 0.0).unwrap();
        }
        assert!((0..2 * ticks_in_a_minute).any(|_| clock.count(TICK, 0.0).is_err()));
    }
}
