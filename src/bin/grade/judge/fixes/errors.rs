//! From the changes that put a program right to its errors.
//!
//! Each change that is needed is one error. Those under one check are one, and so are a slip that
//! is repeated, changes to one statement, and all changes to the wording.

use std::rc::Rc;

use anyhow::Result;

use super::failures::Failures;
use super::marks::Level;
use super::members::{has_owners, member_around, owners};
use super::tester::Tester;
use crate::judge::changes::{AS_WRITTEN, Candidate, Patch, with, without};
use crate::judge::examiner::{Examiner, FailedCase};
use crate::language::changes::{ChangeKind, shape};
use crate::language::trials::statement_around;
use crate::model::Cause;

/// One error, before it is put into evidence.
pub struct Error {
    pub failed: FailedCase,
    /// The changes that fix it. There are none if no fix was found.
    pub changes: Vec<usize>,
    pub cause: Cause,
    /// Where not all of the wording could be put right, a change that repairs a part of it.
    pub lead: Option<usize>,
}

impl Error {
    pub fn new(failed: FailedCase, changes: Vec<usize>, cause: Cause) -> Self {
        Self {
            failed,
            changes,
            cause,
            lead: None,
        }
    }
}

pub struct Counter<'c, 'a, 'm> {
    pub examiner: &'c mut Examiner<'a, 'm>,
    pub tester: &'c Tester<'a>,
    pub errors: Vec<Error>,
}

impl<'a, 'm> Counter<'_, 'a, 'm> {
    pub fn failures<'f>(&'f mut self, patch: &'f Patch, goal: &'f [Level]) -> Failures<'f, 'a, 'm> {
        Failures {
            examiner: self.examiner,
            tester: self.tester,
            patch,
            patch_for_needs: patch.to_vec(),
            goal,
        }
    }

    /// The patch without the changes that it does not need to reach some levels.
    pub fn needed(&mut self, patch: &Patch, reached: &[Level]) -> Result<Vec<usize>> {
        let mut needed = patch.to_vec();
        for &change in patch.iter().rev() {
            let fewer = without(&needed, &[change]);
            if self.examiner.can_build(&fewer)? && self.failures(&fewer, reached).any()?.is_none() {
                needed = fewer;
            }
        }
        Ok(needed)
    }

    /// Charges each change of a patch, which reaches these levels, for what fails without it.
    pub fn charge_changes(&mut self, patch: &Patch, reached: &[Level]) -> Result<()> {
        let changes = Rc::clone(&self.examiner.changes);
        let (exercise, toolchain) = (self.examiner.exercise, self.examiner.context.toolchain);
        // These are no errors of their own, but the patch needs them.
        let mut companions = Vec::new();
        for &change in patch {
            let candidate = &changes.list[change];
            let (cause, member) = match candidate.change.kind.clone() {
                ChangeKind::WholeMember(name) => (Cause::WrongMember(name.clone()), Some(name)),
                ChangeKind::MissingMember(name) => (Cause::MissingMember(name.clone()), Some(name)),
                ChangeKind::Rename { written, wanted } => {
                    let member = Some(wanted.clone());
                    (Cause::Misspelt { written, wanted }, member)
                }
                _ => {
                    let around = member_around(&changes, toolchain, candidate);
                    (Cause::Slip, around.map(|(name, _)| name))
                }
            };
            let owners = member.map_or(Vec::new(), |name| owners(exercise, &name));
            // A member that is replaced may have held a mistake for each check that it fails.
            let is_replaced = matches!(cause, Cause::WrongMember(_));
            let most = if is_replaced && has_owners(exercise) {
                usize::MAX
            } else {
                1
            };

            let mut others = without(patch, &[change]);
            if !self.examiner.can_build(&others)? {
                others.clear();
            }
            let mut failures = self.failures(&others, reached);
            if is_replaced {
                failures = failures.distrusting_replacements()?;
            }
            let mut is_charged = false;
            for failed in failures.chargeable(&owners, most)? {
                // Where the student's own program passes, a change only makes up for another.
                let as_written = self.examiner.case(AS_WRITTEN, failed.check, failed.case)?;
                if !as_written.passed() {
                    is_charged = true;
                    self.add(Error::new(failed, vec![change], cause.clone()));
                }
            }
            if !is_charged {
                companions.push(change);
            }
        }
        if let Some(first) = self.errors.first_mut() {
            // The solution's own code must not be shown as a part of a small fix.
            let hides_fix = matches!(first.cause, Cause::WrongMember(_) | Cause::MissingMember(_));
            companions.retain(|&it| hides_fix || changes.list[it].supplied_member().is_none());
            first.changes = with(&first.changes, &companions);
        } else if !patch.is_empty()
            && let Some(failed) = self.failures(AS_WRITTEN, reached).any()?
        {
            let mut members = patch
                .iter()
                .filter_map(|&it| changes.list[it].supplied_member());
            let cause = members
                .next()
                .map(|name| Cause::WrongMember(name.to_owned()));
            self.add(Error::new(failed, companions, cause.unwrap_or(Cause::Slip)));
        }
        Ok(())
    }

    pub fn add(&mut self, error: Error) {
        match (0..self.errors.len()).find(|&it| self.are_one(&self.errors[it], &error)) {
            Some(index) => {
                let known = &mut self.errors[index];
                known.changes.extend(error.changes);
                known.changes.sort_unstable();
                known.changes.dedup();
                // A fix for a part of it says less than that the rest has none.
                let is_member =
                    matches!(known.cause, Cause::WrongMember(_) | Cause::MissingMember(_));
                if !is_member
                    && matches!(
                        error.cause,
                        Cause::WrongMember(_) | Cause::MissingMember(_) | Cause::Unknown
                    )
                {
                    known.cause = error.cause;
                }
            }
            None => self.errors.push(error),
        }
    }

    fn are_one(&self, first: &Error, second: &Error) -> bool {
        let checks = &self.examiner.exercise.checks;
        if !checks[first.failed.check].implicit || !checks[second.failed.check].implicit {
            return first.failed.check == second.failed.check;
        }
        if self.is_wording(first) && self.is_wording(second) {
            return true;
        }
        if first.cause != Cause::Slip || second.cause != Cause::Slip {
            return false;
        }
        let mut changes = first.changes.iter();
        changes.any(|&one| second.changes.iter().any(|&it| self.are_one_slip(one, it)))
    }

    fn is_wording(&self, error: &Error) -> bool {
        let mut changes = error.changes.iter();
        let is_text = |&it: &usize| self.examiner.changes.list[it].change.kind == ChangeKind::Text;
        error.cause == Cause::Wording || (error.cause == Cause::Slip && changes.all(is_text))
    }

    fn are_one_slip(&self, first: usize, second: usize) -> bool {
        let changes = &self.examiner.changes;
        let (one, other) = (&changes.list[first], &changes.list[second]);
        let toolchain = self.examiner.context.toolchain;
        let statement = |candidate: &Candidate| {
            let text = &changes.unit.sources[candidate.source].text;
            let is_whole = candidate.change.kind == ChangeKind::Statement;
            let found = statement_around(toolchain, text, &candidate.span());
            found.filter(|_| !is_whole).map(|it| (candidate.source, it))
        };
        if statement(one).is_some() && statement(one) == statement(other) {
            return true;
        }
        shape_of(self.examiner, first) == shape_of(self.examiner, second)
    }
}

/// It is the same for the same slip in any program.
pub fn shape_of(examiner: &Examiner, change: usize) -> String {
    let candidate = &examiner.changes.list[change];
    let text = &examiner.changes.unit.sources[candidate.source].text;
    shape(examiner.context.toolchain, text, &candidate.change)
}
