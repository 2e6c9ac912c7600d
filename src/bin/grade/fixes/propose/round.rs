//! One round of the search: tries each suspect on top of a patch, for one that meets the goal, or
//! else for those that come nearest.
//!
//! Most changes fail the first test that they are given, so that is all that they cost.

use std::cmp::Reverse;

use anyhow::Result;

use super::oracle::Oracle;
use super::suspects::{Suspect, batches};
use crate::fixes::survey::{Level, Mark, Survey, Vetting};
use crate::judge::examine::changes::with;

/// With no fix in sight, this many more failing tests are tried, for changes that repair some.
const MORE_TESTS: usize = 3;
const MOST_FINALISTS: usize = 24;
const MOST_CONFIRMATIONS: usize = 4;
/// This many of the most promising changes are run on every test.
const MOST_PROMISING: usize = 16;
/// A fix that puts right this share of the wrong probes ends the round after its batch.
const CONVINCING: f64 = 0.8;

// In the units of `Mark::worth`.
const HOPELESS_LOSS: i64 = -300;
const RANK_THAT_IS_WORTH_NOTHING: i64 = 40;

/// A patch that meets the goal.
pub struct Finalist {
    pub patch: Vec<usize>,
    pub may_be_luck: bool,
    /// The share of the wrong probes that it puts right.
    agreement: f64,
    /// How many tests have the right values with it, but do not pass.
    flaws: usize,
    rank: u8,
}

/// A suspect that compiled, with the marks that it has so far.
struct Entrant<'s> {
    suspect: &'s Suspect,
    patch: Vec<usize>,
    marks: Vec<Option<Mark>>,
}

pub struct Round<'r> {
    oracle: &'r mut dyn Oracle,
    survey: &'r Survey,
    goal: &'r [Level],
    /// The tests that count: those that fail, the quickest first, and then the others.
    order: Vec<usize>,
    failing: usize,
    /// Those that fell short.
    entrants: Vec<Entrant<'r>>,
    finalists: Vec<Finalist>,
    /// How many have passed the tests, whatever became of them.
    qualified: usize,
    confirmations: usize,
}

impl<'r> Round<'r> {
    pub fn new(oracle: &'r mut dyn Oracle, survey: &'r Survey, goal: &'r [Level]) -> Self {
        let mut order = Vec::from_iter((0..goal.len()).filter(|&it| goal[it] > Level::ANY));
        let passes = |test: usize| survey.marks[test].level >= goal[test];
        order.sort_by_cached_key(|&test| (passes(test), oracle.size(test)));
        Self {
            failing: goal.len() - survey.count_met(goal),
            oracle,
            survey,
            goal,
            order,
            entrants: Vec::new(),
            finalists: Vec::new(),
            qualified: 0,
            confirmations: 0,
        }
    }

    /// The best fix that an ordinary build confirms. It stops once the oracle has spent `until`.
    pub fn find_fix(&mut self, suspects: &'r [Suspect], until: u64) -> Result<Option<Finalist>> {
        let mut for_own_builds = until.saturating_sub(self.oracle.spent()) * 2 / 5;
        let mut waiting = Vec::new();
        let batches = batches(suspects);
        for (number, batch) in batches.iter().enumerate() {
            if self.is_over(until) {
                break;
            }
            if let Some(fix) = self.try_batch(batch, &mut waiting, until)? {
                return Ok(Some(fix));
            }
            if !self
                .finalists
                .iter()
                .any(|finalist| self.is_convincing(finalist))
            {
                // The later batches must get their turn, but none of the budget is left unused.
                let share = if number + 1 == batches.len() { 1 } else { 4 };
                for_own_builds -= self.try_alone(&mut waiting, for_own_builds / share)?;
            }
            if let Some(fix) = self.confirmed(Self::is_convincing)? {
                return Ok(Some(fix));
            }
        }
        self.confirmed(|_, _| true)
    }

    fn is_over(&self, until: u64) -> bool {
        self.qualified >= MOST_FINALISTS
            || self.confirmations >= MOST_CONFIRMATIONS
            || self.oracle.spent() >= until
    }

    /// Nothing could beat it.
    fn is_flawless(&self, finalist: &Finalist) -> bool {
        finalist.flaws == 0 && finalist.agreement >= 1.0
    }

    /// One that leaves the wording wrong is likely to have spoilt it, unless it was wrong before.
    fn is_convincing(&self, finalist: &Finalist) -> bool {
        let was_flawed = |&test: &usize| self.survey.marks[test].level == Level::Values;
        finalist.agreement >= CONVINCING
            && (finalist.flaws == 0 || self.order.iter().any(was_flawed))
    }

    /// Stops at a flawless fix. Suspects that need a build to themselves are added to `waiting`.
    fn try_batch(
        &mut self,
        suspects: &'r [Suspect],
        waiting: &mut Vec<&'r Suspect>,
        until: u64,
    ) -> Result<Option<Finalist>> {
        let changes = Vec::from_iter(suspects.iter().map(|suspect| suspect.change));
        let prepared = self.oracle.prepare(&self.survey.patch, &changes)?;
        for suspect in suspects {
            // One of equal rank is still tried, since it may also mend the output's wording.
            let beats_it = |it: &Finalist| {
                self.is_convincing(it) && it.agreement >= 1.0 && it.rank < suspect.rank
            };
            if self.is_over(until) || self.finalists.iter().any(beats_it) {
                break;
            }
            if prepared.need_own_build.contains(&suspect.change) {
                waiting.push(suspect);
            } else if prepared.ready.contains(&suspect.change) {
                self.enter(suspect)?;
                if let Some(fix) = self.confirmed(Self::is_flawless)? {
                    return Ok(Some(fix));
                }
            }
        }
        Ok(None)
    }

    /// Gives how much of `allowed` it has spent.
    fn try_alone(&mut self, waiting: &mut Vec<&'r Suspect>, allowed: u64) -> Result<u64> {
        let start = self.oracle.spent();
        while !waiting.is_empty()
            && self.oracle.spent() - start < allowed
            && !self
                .finalists
                .iter()
                .any(|finalist| self.is_convincing(finalist))
        {
            let suspect = waiting.remove(0);
            let patch = with(&self.survey.patch, &[suspect.change]);
            if self.oracle.prepare_alone(&patch)? {
                self.enter(suspect)?;
            }
        }
        Ok(allowed.min(self.oracle.spent() - start))
    }

    /// Runs tests until one falls short. A suspect that gets through them all is vetted.
    fn enter(&mut self, suspect: &'r Suspect) -> Result<()> {
        let mut marks = Vec::new();
        for (mark, &is_reached) in self.survey.marks.iter().zip(&suspect.reached_by) {
            marks.push((!is_reached).then_some(*mark));
        }
        let mut entrant = Entrant {
            suspect,
            patch: with(&self.survey.patch, &[suspect.change]),
            marks,
        };
        let (mut may_meet_goal, mut flaws) = (true, 0);
        for place in 0..self.order.len() {
            let test = self.order[place];
            let was_known = entrant.marks[test].is_some();
            let level = self.mark(&mut entrant, test)?.level;
            may_meet_goal &= level >= self.goal[test];
            flaws += usize::from(level < Level::Right);
            // A failure that it does not reach rules it out, but it still gets one run that may
            // show it to repair another.
            if !may_meet_goal && !was_known {
                break;
            }
        }
        if !may_meet_goal {
            self.entrants.push(entrant);
            return Ok(());
        }
        self.qualified += 1;
        let (agreement, may_be_luck) = match self.oracle.vet(&entrant.patch)? {
            Vetting::Rejected => return Ok(()),
            Vetting::MayBeLuck(share) => (share, true),
            Vetting::Sound(share) => (share, false),
        };
        self.finalists.push(Finalist {
            patch: entrant.patch,
            may_be_luck,
            agreement,
            flaws,
            rank: suspect.rank,
        });
        Ok(())
    }

    fn mark(&mut self, entrant: &mut Entrant, test: usize) -> Result<Mark> {
        let mark = match entrant.marks[test] {
            Some(mark) => mark,
            None => self.oracle.mark(&entrant.patch, test)?,
        };
        entrant.marks[test] = Some(mark);
        Ok(mark)
    }

    /// The best finalist that an ordinary build confirms, among those that are good enough.
    fn confirmed(
        &mut self,
        is_good_enough: fn(&Self, &Finalist) -> bool,
    ) -> Result<Option<Finalist>> {
        self.finalists.sort_by_key(|finalist| {
            let agreement = (1_000.0 * finalist.agreement) as u32;
            (
                finalist.flaws,
                finalist.may_be_luck,
                Reverse(agreement),
                finalist.rank,
            )
        });
        while self.confirmations < MOST_CONFIRMATIONS
            && self
                .finalists
                .first()
                .is_some_and(|it| is_good_enough(self, it))
        {
            self.confirmations += 1;
            let best = self.finalists.remove(0);
            if self.oracle.confirm(&best.patch, self.goal)? {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// After no fix was found: the patches that come nearer to the goal, the nearest first.
    pub fn nearest(mut self, until: u64) -> Result<Vec<Vec<usize>>> {
        let mut entrants = std::mem::take(&mut self.entrants);
        // The promising ones need some of what is left.
        let left = until.saturating_sub(self.oracle.spent());
        self.try_more_tests(&mut entrants, until - left / 3)?;
        entrants.retain(|entrant| self.gain(entrant) > 0);
        entrants.sort_by_cached_key(|entrant| Reverse(self.gain(entrant)));
        entrants.truncate(MOST_PROMISING);
        let mut ranked = Vec::new();
        for mut entrant in entrants {
            if self.oracle.spent() >= until && !ranked.is_empty() {
                break;
            }
            for test in self.order.clone() {
                self.mark(&mut entrant, test)?;
            }
            // Of two that gain about the same, the commoner slip is the likelier.
            let likelihood = RANK_THAT_IS_WORTH_NOTHING - i64::from(entrant.suspect.rank);
            let gain = self.gain(&entrant);
            if gain > 0 {
                ranked.push((gain * likelihood, entrant));
            }
        }
        ranked.sort_by_key(|(gain, _)| Reverse(*gain));
        ranked.dedup_by(|(_, one), (_, other)| one.marks == other.marks);
        Ok(ranked.into_iter().map(|(_, it)| it.patch).collect())
    }

    /// The first failing test may need two fixes, where another needs only one.
    fn try_more_tests(&mut self, entrants: &mut [Entrant], until: u64) -> Result<()> {
        let more = MORE_TESTS.min(self.failing - 1);
        for entrant in entrants {
            for step in 1..=more {
                // One that makes a test much worse is no part of the fix.
                if self.oracle.spent() >= until || self.gain(entrant) < HOPELESS_LOSS {
                    break;
                }
                self.mark(entrant, self.order[step * (self.failing - 1) / more])?;
            }
        }
        Ok(())
    }

    /// How much nearer to the goal it is, on the tests that it has been given.
    fn gain(&self, entrant: &Entrant) -> i64 {
        let mut gain = 0;
        for &test in &self.order {
            let (before, wanted) = (self.survey.marks[test], self.goal[test]);
            gain += entrant.marks[test].unwrap_or(before).worth(wanted) - before.worth(wanted);
        }
        gain
    }
}
