//! How well a program does on the tests. A *goal* has the level that is wanted on each of them.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Wrong,
    /// The values are right. The wording is not, or the way in which it ends is not.
    Values,
    Right,
}

impl Level {
    /// As the goal for a test, it means that the test is left out.
    pub const ANY: Self = Self::Wrong;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub level: Level,
    /// In thousandths, how far it has come towards the next level.
    pub closeness: i64,
    pub has_wrong_wording: bool,
    pub has_wrong_status: bool,
}

impl Mark {
    pub const RIGHT: Self = Self::at(Level::Right, 0);
    pub const WRONG: Self = Self::at(Level::Wrong, 0);

    pub const fn at(level: Level, closeness: i64) -> Self {
        Self {
            level,
            closeness,
            has_wrong_wording: false,
            has_wrong_status: false,
        }
    }

    /// Reaching the level that is wanted is worth more than twice any progress towards it.
    pub fn worth(&self, wanted: Level) -> i64 {
        match wanted as i64 - self.level as i64 {
            ..=0 => 2_500,
            1 => self.closeness,
            _ => self.closeness - 1_000,
        }
    }
}

/// How a program with a patch does on every test.
#[derive(Clone)]
pub struct Survey {
    pub patch: Vec<usize>,
    pub marks: Vec<Mark>,
    /// The lines of the blocks that each test runs. They are absent where that cannot be seen.
    pub lines: Option<Vec<BTreeSet<usize>>>,
    /// What it answers to each test, unless it crashes.
    pub answers: Vec<Option<String>>,
}

impl Survey {
    /// Whether one of these tests has a wrong value.
    pub fn fails_any(&self, tests: &[usize]) -> bool {
        tests
            .iter()
            .any(|&test| self.marks[test].level == Level::Wrong)
    }

    pub fn levels(&self) -> Vec<Level> {
        self.marks.iter().map(|mark| mark.level).collect()
    }

    pub fn count_met(&self, goal: &[Level]) -> usize {
        let pairs = self.marks.iter().zip(goal);
        pairs
            .filter(|(mark, wanted)| mark.level >= **wanted)
            .count()
    }

    /// Whether it breaks no test that an earlier survey had right.
    pub fn keeps_up_with(&self, earlier: &Self, goal: &[Level]) -> bool {
        let mut tests = earlier.marks.iter().zip(&self.marks).zip(goal);
        tests.all(|((before, after), &wanted)| after.level >= before.level.min(wanted))
    }

    /// Whether it passes more tests than an earlier survey, and breaks none.
    pub fn is_better_than(&self, earlier: &Self, goal: &[Level]) -> bool {
        self.count_met(goal) > earlier.count_met(goal) && self.keeps_up_with(earlier, goal)
    }

    pub fn meets(&self, goal: &[Level]) -> bool {
        self.count_met(goal) == goal.len()
    }
}

/// Whether a patch that passes the tests makes sense beyond them. The number is the share of the
/// program's wrong probes that it puts right. With none, that is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vetting {
    Rejected,
    MayBeLuck(f64),
    Sound(f64),
}

/// What the search hands on to be proved.
pub struct Proposal {
    /// The patch, and how it does in trials.
    pub survey: Survey,
    /// The parts whose own code the patch does not mend, whatever a donor makes of their tests.
    pub given_up: Vec<usize>,
    /// Changes with which the program is still wrong on most of the probes that it had wrong.
    pub lucky: Vec<usize>,
}
