//! One round of the search: tries each suspect on top of a patch, for one that meets the goal, or
//! else for those that come nearest.
//!
//! Most changes fail the first test that they are given, so that is all that they cost.

use std::cmp::Reverse;

use anyhow::Result;

use super::builds::Variant;
use super::marks::{Level, Mark};
use super::members::has_owners;
use super::suspects::{Suspect, take_batch, take_focused};
use super::tester::{Survey, Tester};
use crate::judge::changes::with;
use crate::judge::examiner::Examiner;

/// With no fix in sight, this many more failing tests are tried, for changes that repair a part.
const MORE_TESTS: usize = 3;
const MOST_FINALISTS: usize = 24;
const MOST_CONFIRMATIONS: usize = 4;
/// This many of the most promising changes are run on every test.
const MOST_PROMISING: usize = 16;
/// A fix that agrees with the solution on this share of the probes ends the round.
const CONVINCING: f64 = 0.9;

/// In the units of `Mark::worth`.
const HOPELESS_LOSS: i64 = -300;
const RANK_THAT_IS_WORTH_NOTHING: i64 = 40;

/// A change that meets the goal.
pub struct Finalist {
    pub patch: Vec<usize>,
    pub agreement: Option<f64>,
    /// It leaves wrong wording or a wrong ending, where the program had none.
    spoils: bool,
    /// The tests that it passes outright.
    right: usize,
    rank: u8,
}

pub enum Outcome {
    /// An ordinary build has confirmed it.
    Fixed(Finalist),
    /// The patches that come nearer to the goal, the nearest first.
    Nearer(Vec<Vec<usize>>),
}

/// A suspect that compiled, with the marks that it has so far.
struct Entrant<'s> {
    suspect: &'s Suspect,
    variant: Variant,
    marks: Vec<Option<Mark>>,
}

pub struct Round<'r, 'a> {
    tester: &'r mut Tester<'a>,
    survey: &'r Survey,
    goal: &'r [Level],
    /// All the tests: those that fail, the quickest first, and then the others.
    order: Vec<usize>,
    failing: usize,
    entrants: Vec<Entrant<'r>>,
    finalists: Vec<Finalist>,
    confirmations: usize,
}

impl<'r, 'a> Round<'r, 'a> {
    pub fn new(tester: &'r mut Tester<'a>, survey: &'r Survey, goal: &'r [Level]) -> Self {
        let mut order = Vec::from_iter(0..goal.len());
        let passes = |test: usize| survey.marks[test].level >= goal[test];
        order.sort_by_cached_key(|&test| (passes(test), tester.size(test)));
        Self {
            failing: goal.len() - survey.count_met(goal),
            tester,
            survey,
            goal,
            order,
            entrants: Vec::new(),
            finalists: Vec::new(),
            confirmations: 0,
        }
    }

    /// It stops once the bench has spent `until`.
    pub fn play(
        mut self,
        examiner: &mut Examiner,
        suspects: &'r [Suspect],
        has_focus: bool,
        until: u64,
    ) -> Result<Outcome> {
        let allowed = until.saturating_sub(self.tester.bench.spent());
        // A quarter is kept for more tests, and a third may go on changes that need their own build.
        let first_part = until - allowed / 4;
        let mut for_own_builds = allowed / 3;
        let mut waiting = Vec::new();
        let mut rest = suspects;
        // Where a check is about one member, the fix is nearly always there, and a small build is quicker.
        if has_focus && has_owners(examiner.exercise) {
            let focused = take_focused(&mut rest);
            if let Some(fix) = self.try_batch(examiner, focused, &mut waiting, first_part)? {
                return Ok(Outcome::Fixed(fix));
            }
        }
        for batch in 0.. {
            // The first pass is made even with no suspects left, for those that are waiting.
            let is_over = (rest.is_empty() && batch > 0) || self.finalists.len() >= MOST_FINALISTS;
            if is_over || self.tester.bench.spent() >= first_part {
                break;
            }
            let next = take_batch(&mut rest, batch);
            if let Some(fix) = self.try_batch(examiner, next, &mut waiting, first_part)? {
                return Ok(Outcome::Fixed(fix));
            }
            if self.finalists.is_empty() {
                // The later batches must get their turn, but none of the budget is left unused.
                let share = if rest.is_empty() { 1 } else { 4 };
                for_own_builds -= self.try_alone(&mut waiting, for_own_builds / share)?;
            }
            if let Some(fix) = self.confirmed(examiner, Finalist::is_convincing)? {
                return Ok(Outcome::Fixed(fix));
            }
        }
        if !self.finalists.is_empty() {
            self.try_alone(&mut waiting, for_own_builds / 2)?;
        }
        if let Some(fix) = self.confirmed(examiner, |_| true)? {
            return Ok(Outcome::Fixed(fix));
        }
        self.try_more_tests(until)?;
        Ok(Outcome::Nearer(self.nearest()?))
    }

    /// Stops at a fix that nothing could beat. Suspects that need a build to themselves are added to
    /// `waiting`.
    fn try_batch(
        &mut self,
        examiner: &mut Examiner,
        suspects: &'r [Suspect],
        waiting: &mut Vec<&'r Suspect>,
        until: u64,
    ) -> Result<Option<Finalist>> {
        let changes = Vec::from_iter(suspects.iter().map(|suspect| suspect.change));
        let builds = &mut self.tester.bench.builds;
        let batch = builds.batch(&self.survey.patch, &changes)?;
        let suspect_of = |change: usize| {
            let found = suspects.iter().find(|suspect| suspect.change == change);
            found.expect("a batch has only what it was asked for")
        };
        for (change, variant) in batch.ready {
            let suspect = suspect_of(change);
            // One of equal rank is still tried, since it may also mend the output's wording or how
            // the program ends.
            let beats_it = |it: &Finalist| it.is_flawless() && it.rank < suspect.rank;
            let is_over = self.finalists.len() >= MOST_FINALISTS;
            if is_over || self.finalists.iter().any(beats_it) || self.tester.bench.spent() >= until
            {
                break;
            }
            self.enter(suspect, variant)?;
            let tests = self.goal.len();
            let is_unbeatable = |it: &Finalist| it.is_flawless() && it.right == tests;
            if let Some(fix) = self.confirmed(examiner, is_unbeatable)? {
                return Ok(Some(fix));
            }
        }
        waiting.extend(batch.need_own_build.into_iter().map(suspect_of));
        Ok(None)
    }

    /// Gives how much of `allowed` it has spent.
    fn try_alone(&mut self, waiting: &mut Vec<&'r Suspect>, allowed: u64) -> Result<u64> {
        let start = self.tester.bench.spent();
        while !waiting.is_empty()
            && self.tester.bench.spent() - start < allowed
            && !self.finalists.iter().any(Finalist::is_convincing)
        {
            let suspect = waiting.remove(0);
            let patch = with(&self.survey.patch, &[suspect.change]);
            if let Some(variant) = self.tester.bench.builds.single(&patch)? {
                self.enter(suspect, variant)?;
            }
        }
        Ok(allowed.min(self.tester.bench.spent() - start))
    }

    /// Runs tests until one falls short. A suspect that gets through them all is a finalist.
    fn enter(&mut self, suspect: &'r Suspect, variant: Variant) -> Result<()> {
        let mut marks = Vec::new();
        for (mark, &is_reached) in self.survey.marks.iter().zip(&suspect.reached_by) {
            marks.push((!is_reached).then_some(*mark));
        }
        let mut entrant = Entrant {
            suspect,
            variant,
            marks,
        };
        let mut may_meet_goal = true;
        for place in 0..self.order.len() {
            let test = self.order[place];
            let was_known = entrant.marks[test].is_some();
            may_meet_goal &= self.mark(&mut entrant, test)?.level >= self.goal[test];
            // A failure that it does not reach rules it out, but it still gets one run that may
            // show it to repair a part.
            if !may_meet_goal && !was_known {
                break;
            }
        }
        if may_meet_goal {
            let finalist = self.finalist(&entrant)?;
            self.finalists.push(finalist);
        } else {
            self.entrants.push(entrant);
        }
        Ok(())
    }

    fn mark(&mut self, entrant: &mut Entrant, test: usize) -> Result<Mark> {
        let mark = match entrant.marks[test] {
            Some(mark) => mark,
            None => self.tester.mark(&entrant.variant, test)?,
        };
        entrant.marks[test] = Some(mark);
        Ok(mark)
    }

    fn finalist(&mut self, entrant: &Entrant) -> Result<Finalist> {
        let marks = Vec::from_iter(entrant.marks.iter().flatten());
        let before = &self.survey.marks;
        let has_values = before.iter().any(|mark| mark.level > Level::Wrong);
        let is_new = |has_fault: fn(&Mark) -> bool| {
            marks.iter().any(|mark| has_fault(mark)) && !before.iter().any(has_fault)
        };
        let spoils = (has_values && is_new(|mark| mark.has_wrong_wording))
            || is_new(|mark| mark.has_wrong_status);
        Ok(Finalist {
            patch: entrant.variant.patch.clone(),
            agreement: self.tester.agreement(&entrant.variant)?,
            spoils,
            right: marks.iter().filter(|it| it.level == Level::Right).count(),
            rank: entrant.suspect.rank,
        })
    }

    /// The best finalist that an ordinary build confirms, among those that are good enough.
    fn confirmed(
        &mut self,
        examiner: &mut Examiner,
        is_good_enough: impl Fn(&Finalist) -> bool,
    ) -> Result<Option<Finalist>> {
        self.finalists.sort_by_key(|finalist| {
            let agreement = (1_000.0 * finalist.agreement.unwrap_or_default()) as u32;
            (Reverse((finalist.right, agreement)), finalist.rank)
        });
        while self.confirmations < MOST_CONFIRMATIONS
            && self.finalists.first().is_some_and(&is_good_enough)
        {
            self.confirmations += 1;
            let best = self.finalists.remove(0);
            if self.tester.confirm(examiner, &best.patch, self.goal)? {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// The first failing test may need two fixes, where another needs only one.
    fn try_more_tests(&mut self, until: u64) -> Result<()> {
        let mut entrants = std::mem::take(&mut self.entrants);
        let more = MORE_TESTS.min(self.failing - 1);
        'entrants: for entrant in &mut entrants {
            for step in 1..=more {
                if self.tester.bench.spent() >= until {
                    break 'entrants;
                }
                // One that makes a test much worse is no part of the fix.
                if self.gain(entrant) < HOPELESS_LOSS {
                    break;
                }
                self.mark(entrant, self.order[step * (self.failing - 1) / more])?;
            }
        }
        self.entrants = entrants;
        Ok(())
    }

    /// How much nearer to the goal it is, on the tests that it has been given.
    fn gain(&self, entrant: &Entrant) -> i64 {
        let mut gain = 0;
        for (test, mark) in entrant.marks.iter().enumerate() {
            let (before, wanted) = (self.survey.marks[test], self.goal[test]);
            gain += mark.unwrap_or(before).worth(wanted) - before.worth(wanted);
        }
        gain
    }

    fn nearest(&mut self) -> Result<Vec<Vec<usize>>> {
        let mut entrants = std::mem::take(&mut self.entrants);
        entrants.retain(|entrant| self.gain(entrant) > 0);
        entrants.sort_by_cached_key(|entrant| Reverse(self.gain(entrant)));
        entrants.truncate(MOST_PROMISING);
        let budget = self.tester.bench.builds.prices().budget;
        let until = self.tester.bench.spent() + budget / 10;
        let mut ranked = Vec::new();
        for mut entrant in entrants {
            if self.tester.bench.spent() >= until {
                break;
            }
            for test in 0..self.goal.len() {
                self.mark(&mut entrant, test)?;
            }
            let gain = self.gain(&entrant);
            if gain > 0 {
                // Of two that gain about the same, the commoner slip is the likelier.
                let discounted =
                    gain * (RANK_THAT_IS_WORTH_NOTHING - i64::from(entrant.suspect.rank));
                ranked.push((discounted, entrant));
            }
        }
        ranked.sort_by_key(|(gain, _)| Reverse(*gain));
        ranked.dedup_by(|(_, one), (_, other)| one.marks == other.marks);
        Ok(ranked.into_iter().map(|(_, it)| it.variant.patch).collect())
    }
}

impl Finalist {
    fn is_convincing(&self) -> bool {
        !self.spoils && self.agreement.is_none_or(|share| share >= CONVINCING)
    }

    fn is_flawless(&self) -> bool {
        !self.spoils && self.agreement.is_none_or(|share| share >= 1.0)
    }
}
