//! The whole search for one program: first its logic, judged on the values alone, and then its
//! wording and its exit status.

use std::rc::Rc;

use anyhow::Result;

use super::marks::Level;
use super::members::{self, member_around};
use super::search::{Followed, Found, Search};
use super::suspects::Focus;
use super::tester::{Survey, Tester};
use crate::assignment::Validator;
use crate::judge::changes::{Changes, with, without};
use crate::judge::examiner::Examiner;
use crate::language::changes::ChangeKind;

/// Wording is one error whatever it takes to fix, so it gets this part of the budget.
const PARTS_FOR_WORDING: u64 = 5;
const MOST_WORDING_CHANGES: usize = 4;

pub struct Repairer<'r, 'a, 'm> {
    pub examiner: &'r mut Examiner<'a, 'm>,
    pub tester: &'r mut Tester<'a>,
}

pub fn small_changes(changes: &Changes) -> Vec<usize> {
    pool(changes, |_| true)
}

/// The small changes for which `keeps` holds.
fn pool(changes: &Changes, keeps: impl Fn(&ChangeKind) -> bool) -> Vec<usize> {
    let mut pool = Vec::new();
    for (number, candidate) in changes.list.iter().enumerate() {
        let kind = &candidate.change.kind;
        let is_small =
            candidate.supplied_member().is_none() && !matches!(kind, ChangeKind::Rename { .. });
        if is_small && keeps(kind) {
            pool.push(number);
        }
    }
    pool
}

impl Repairer<'_, '_, '_> {
    fn budget(&self) -> u64 {
        let budget = self.tester.bench.builds.prices().budget;
        // Each run then starts two programs, and the cases themselves take that much longer.
        match self.examiner.exercise.validator {
            Some(Validator::Interactor(_)) => 3 * budget,
            _ => budget,
        }
    }

    fn search(
        &mut self,
        survey: &Survey,
        goal: &[Level],
        focus: Option<Focus>,
        most: usize,
        until: u64,
    ) -> Result<Found> {
        let pool = small_changes(&self.examiner.changes);
        let mut search = Search {
            examiner: self.examiner,
            tester: self.tester,
            goal,
            pool: &pool,
            focus,
            followed: Followed::default(),
        };
        search.improve(survey, most, until)
    }

    /// The changes with which every test has the right values, or as many tests as can.
    pub fn logic(&mut self, start: &Survey, goal: &[Level]) -> Result<Found> {
        let changes = Rc::clone(&self.examiner.changes);
        let until = self.tester.bench.spent() + self.budget();
        let mut survey = start.clone();
        if !start.meets(goal) {
            let for_members = until - self.budget() / 2;
            survey = members::supply(self.tester, start, goal, for_members)?;
        }
        let is_whole =
            |&it: &usize| matches!(changes.list[it].change.kind, ChangeKind::WholeMember(_));
        let mut wholes = Vec::from_iter(survey.patch.iter().copied().filter(is_whole));
        // With no checks to say which member a case is about, one that helps a little may do so
        // by chance, and so may a whole solution's worth.
        let has_owners = members::has_owners(self.examiner.exercise);
        let toolchain = self.examiner.context.toolchain;
        let share = |&member: &usize| members::share_supplied(&changes, toolchain, member);
        let is_too_much = wholes.iter().map(share).sum::<f64>() > members::MOST_SUPPLIED;
        if !has_owners && (is_too_much || !survey.meets(goal)) {
            let own = self.tester.survey(&without(&survey.patch, &wholes))?;
            survey = own.unwrap_or_else(|| start.clone());
            wholes.clear();
        }

        let mut agreement = None;
        for (done, &member) in wholes.iter().enumerate() {
            let searches_left = wholes.len() - done + usize::from(!survey.meets(goal));
            let spent = self.tester.bench.spent();
            let mut share = until.saturating_sub(spent) / searches_left as u64;
            // The check has settled the score, and only the line is still to be found.
            if has_owners {
                share = share.min(self.budget() / 3);
            }
            let Some(found) = self.narrow(&survey, goal, member, spent + share)? else {
                continue;
            };
            if searches_left == 1 {
                return Ok(found);
            }
            if let Some(narrowed) = self.tester.survey(&found.patch)? {
                agreement = found.agreement;
                survey = narrowed;
            }
        }
        // One more than the rubric counts shows that a program is past that limit.
        let most = self.examiner.context.assignment.rubric.errors.clamp(2, 4) + 1;
        let mut found = self.search(&survey, goal, None, most, until)?;
        found.agreement = found.agreement.or(agreement);
        Ok(found)
    }

    /// Small changes that do as well as a correct member, in place of that.
    fn narrow(
        &mut self,
        survey: &Survey,
        goal: &[Level],
        member: usize,
        until: u64,
    ) -> Result<Option<Found>> {
        let Some(own) = self.tester.survey(&without(&survey.patch, &[member]))? else {
            return Ok(None);
        };
        let reached = survey.levels().into_iter().zip(goal);
        let as_well = Vec::from_iter(reached.map(|(level, &wanted)| level.min(wanted)));
        let changes = Rc::clone(&self.examiner.changes);
        let toolchain = self.examiner.context.toolchain;
        let around = member_around(&changes, toolchain, &changes.list[member]);
        let found = self.search(&own, &as_well, around.map(|(_, focus)| focus), 3, until)?;
        Ok(found.meets_goal.then_some(found))
    }

    /// More changes, with which the tests that have the right values pass outright.
    pub fn wording(&mut self, patch: &[usize], levels: &[Level]) -> Result<Option<Found>> {
        let Some(survey) = self.tester.survey(patch)? else {
            return Ok(None);
        };
        let raise = |&level: &Level| {
            if level == Level::Wrong {
                level
            } else {
                Level::Right
            }
        };
        let goal = Vec::from_iter(levels.iter().map(raise));
        let share = self.budget() / PARTS_FOR_WORDING;
        let texts = pool(&self.examiner.changes, |kind| *kind == ChangeKind::Text);
        let until = self.tester.bench.spent() + share;
        let mut search = Search {
            examiner: self.examiner,
            tester: self.tester,
            goal: &goal,
            pool: &texts,
            focus: None,
            followed: Followed::default(),
        };
        let by_texts = search.improve(&survey, MOST_WORDING_CHANGES, until)?;
        if by_texts.meets_goal {
            return Ok(Some(by_texts));
        }
        let until = self.tester.bench.spent() + share;
        let mut by_any = self.search(&survey, &goal, None, 2, until)?;
        by_any.lead = by_texts.lead;
        Ok(Some(by_any))
    }

    /// The change that makes `void main` return a status, if an ordinary build takes it.
    pub fn int_main(&mut self, patch: &[usize]) -> Result<Option<usize>> {
        let changes = Rc::clone(&self.examiner.changes);
        let toolchain = self.examiner.context.toolchain;
        for (number, candidate) in changes.list.iter().enumerate() {
            let text = &changes.unit.sources[candidate.source].text;
            let edit = &candidate.change.edits[0];
            if edit.replacement.starts_with("int")
                && crate::language::void_main(toolchain, text) == Some(edit.range.start)
                && changes.fits(patch, number)
                && self.examiner.can_build(&with(patch, &[number]))?
            {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }
}
