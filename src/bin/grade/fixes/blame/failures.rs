//! Which check a mistake is charged to, and which case shows it.

use anyhow::Result;

use crate::changes::ChangeKind;
use crate::fixes::survey::Level;
use crate::fixes::trials::tester::Tester;
use crate::judge::compare::output::Verdict;
use crate::judge::examine::changes::{AS_WRITTEN, Patch};
use crate::judge::examine::examiner::{Examiner, FailedCase};

/// The failures of the program with one patch, in ordinary runs.
pub struct Failures<'f, 'a, 'm> {
    pub examiner: &'f mut Examiner<'a, 'm>,
    pub tester: &'f Tester<'a>,
    pub patch: &'f Patch,
    /// The patch with which a case's needs have to be met.
    pub patch_for_needs: Vec<usize>,
    /// A test fails when it is below its level here.
    pub goal: &'f [Level],
    /// Only a test of this part is charged, though those of others may still excuse it.
    pub part: Option<usize>,
}

impl Failures<'_, '_, '_> {
    /// A member that is replaced may only step around its mistake, which then still spoils the
    /// members that share its helper. So a need that only a replacement meets is left unmet.
    pub fn distrusting_replacements(mut self) -> Result<Self> {
        let changes = &self.examiner.changes.list;
        let mut own = self.patch.to_vec();
        own.retain(|&it| !matches!(changes[it].change.kind, ChangeKind::WholeMember(_)));
        if self.examiner.can_build(&own)? {
            self.patch_for_needs = own;
        }
        Ok(self)
    }

    /// The first case that a check fails outright, of those whose needs are met. Visible cases go
    /// first, since they are the better evidence.
    fn of_check(&mut self, check: usize, part: Option<usize>) -> Result<Option<FailedCase>> {
        let exercise = self.examiner.exercise;
        let tests = &self.tester.yardstick.tests;
        for case in exercise.visible_first(&exercise.checks[check].cases) {
            let mut all = tests.iter();
            let test = all.position(|test| test.check == check && test.case == case);
            let test = test.expect("each case of a check is a test");
            if self.goal[test] == Level::ANY
                || part.is_some_and(|part| tests[test].part != part)
                || !self.examiner.counts(&self.patch_for_needs, case)?
            {
                continue;
            }
            let trial = self.examiner.case(self.patch, check, case)?;
            let mark = self.tester.ordinary_mark(self.examiner, self.patch, test)?;
            if trial.verdict == Verdict::Fail && mark.level < self.goal[test] {
                let patch = self.patch.to_vec();
                return Ok(Some(FailedCase { check, case, patch }));
            }
            if trial.hung() {
                break;
            }
        }
        Ok(None)
    }

    /// The failures of the `owners` of a member, or else those of the checks that use no failing
    /// check. It stops at `most`. The cases that no check takes count as one, by the best to show.
    pub fn chargeable(&mut self, owners: &[usize], most: usize) -> Result<Vec<FailedCase>> {
        let checks = &self.examiner.exercise.checks;
        let mut found = Vec::new();
        for &check in owners {
            if found.len() < most {
                found.extend(self.of_check(check, self.part)?);
            }
        }
        if !found.is_empty() {
            return Ok(found);
        }
        for (index, check) in checks.iter().enumerate() {
            if found.len() < most && !check.implicit && !self.uses_a_failure(index)? {
                found.extend(self.of_check(index, self.part)?);
            }
        }
        if found.len() < most {
            found.extend(self.best_implicit_case()?);
        }
        Ok(found)
    }

    fn uses_a_failure(&mut self, check: usize) -> Result<bool> {
        for &used in &self.examiner.exercise.checks[check].uses {
            if self.of_check(used, None)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The smallest, or in a suite the first, that is visible, and that the student's own program fails
    /// too. One that shows no other error as well is better still.
    fn best_implicit_case(&mut self) -> Result<Option<FailedCase>> {
        let exercise = self.examiner.exercise;
        let mut ranked = Vec::new();
        for (index, check) in exercise.checks.iter().enumerate() {
            if check.implicit {
                let case = &exercise.cases[check.cases[0]];
                let as_written = self.examiner.case(AS_WRITTEN, index, check.cases[0])?;
                let input = &case.input;
                // A suite's test may fail only for what an earlier one has left behind.
                let size = match &exercise.suite {
                    Some(suite) => suite.index_of(input.entry.text()).unwrap_or_default(),
                    None => input.typed.len() + input.entry.text().len(),
                };
                // To show a run that was cut short would mean waiting for it again.
                let is_cut_short = as_written.runs.iter().any(|run| run.is_cut_short);
                // A message about usage says little of the program's work.
                let is_refused = as_written.expected.status != 0;
                ranked.push((
                    (case.hidden, as_written.passed(), is_cut_short, is_refused),
                    size,
                    index,
                ));
            }
        }
        ranked.sort_unstable();
        for equals in ranked.chunk_by(|one, other| one.0 == other.0) {
            let mut smallest = None;
            for &(.., check) in equals {
                let Some(failed) = self.of_check(check, self.part)? else {
                    continue;
                };
                let own = self.examiner.case(AS_WRITTEN, check, failed.case)?;
                let patched = self.examiner.case(self.patch, check, failed.case)?;
                if patched.met_a_limit() || own.runs[0].output == patched.runs[0].output {
                    return Ok(Some(failed));
                }
                smallest = smallest.or(Some(failed));
            }
            if smallest.is_some() {
                return Ok(smallest);
            }
        }
        Ok(None)
    }

    /// Any test that falls short, even one that cannot say why.
    pub fn any(&mut self) -> Result<Option<FailedCase>> {
        for (index, test) in self.tester.yardstick.tests.iter().enumerate() {
            let wanted = self.goal[index];
            if wanted > Level::ANY
                && self.part.is_none_or(|part| test.part == part)
                && self
                    .tester
                    .ordinary_mark(self.examiner, self.patch, index)?
                    .level
                    < wanted
            {
                return Ok(Some(FailedCase {
                    check: test.check,
                    case: test.case,
                    patch: self.patch.to_vec(),
                }));
            }
        }
        Ok(None)
    }
}
