//! Lays each change of a proof, and each part that still fails, to the case that shows it.
//!
//! Changes under one check of the instructor's are one error. So are a slip that is repeated, changes
//! to one statement, and all changes to the wording. `count` then joins those that only work together.

mod failures;

use std::rc::Rc;

use anyhow::Result;

use super::count::{self, Distance};
use super::divide::Unwritten;
use super::prove::Proof;
use super::survey::{Level, Mark};
use super::trials::tester::Tester;
use crate::changes::{ChangeKind, prints, shape};
use crate::judge::compare::verdict::answer_text;
use crate::judge::examine::changes::{AS_WRITTEN, Candidate, Changes, Patch, with, without};
use crate::judge::examine::examiner::{Examiner, FailedCase};
use crate::judge::key::yardstick::Division;
use crate::language::trials::statement_around;
use crate::language::{Toolchain, void_main};
use crate::results::Cause;
use failures::Failures;

/// One error, before it is put into evidence.
pub struct Error {
    pub failed: FailedCase,
    /// The index of that case's part.
    pub part: usize,
    /// The changes that put it right. There are none if nothing was found.
    pub changes: Vec<usize>,
    pub cause: Cause,
    /// Its part is not written or has no fix, and so is scored by its cases.
    pub is_whole_part: bool,
}

pub struct Blamer<'b, 'a, 'm> {
    pub examiner: &'b mut Examiner<'a, 'm>,
    pub tester: &'b mut Tester<'a>,
    pub division: &'b Division,
    pub unwritten: &'b [Unwritten],
    pub errors: Vec<Error>,
}

impl<'a, 'm> Blamer<'_, 'a, 'm> {
    /// `given_up` has each part that was not searched to the end, with the reason.
    pub fn blame(mut self, proof: &Proof, given_up: &[(usize, Cause)]) -> Result<Vec<Error>> {
        let excused = Vec::from_iter(given_up.iter().map(|(part, _)| *part));
        self.charge_changes(proof, &excused)?;
        self.join_those_that_work_together(proof)?;
        for (part, cause) in given_up {
            self.charge_whole_part(*part, cause.clone())?;
        }
        self.charge_what_still_fails(proof, &excused)?;
        self.charge_wording_with_no_fix(proof)?;
        // A program that fails a case is never perfect, whatever became of the search.
        let outright = vec![Level::Right; proof.marks.len()];
        if self.errors.is_empty()
            && let Some(failed) = self.failures(AS_WRITTEN, &outright).any()?
        {
            self.add(failed, Vec::new(), Cause::Unknown);
        }
        Ok(self.errors)
    }

    fn failures<'f>(&'f mut self, patch: &'f Patch, goal: &'f [Level]) -> Failures<'f, 'a, 'm> {
        Failures {
            examiner: self.examiner,
            tester: self.tester,
            patch,
            patch_for_needs: patch.to_vec(),
            goal,
            part: None,
        }
    }

    fn part_of(&self, failed: &FailedCase) -> usize {
        let mut tests = self.tester.yardstick.tests.iter();
        let test = tests.find(|test| (test.check, test.case) == (failed.check, failed.case));
        test.expect("each case of a check is a test").part
    }

    fn part_named(&self, function: &str) -> Option<usize> {
        let mut parts = self.division.parts.iter();
        parts.position(|part| part.function() == Some(function))
    }

    /// Charges each change for what fails without it. The donor of an `excused` part is charged there.
    fn charge_changes(&mut self, proof: &Proof, excused: &[usize]) -> Result<()> {
        let changes = Rc::clone(&self.examiner.changes);
        // These are no errors of their own, but the patch needs them.
        let mut companions = Vec::new();
        for &change in &proof.patch {
            let donor = changes.list[change].supplied_member();
            let part = donor.and_then(|name| self.part_named(name));
            if !part.is_some_and(|part| excused.contains(&part)) && !self.charge(proof, change)? {
                companions.push(change);
            }
        }
        if let Some(first) = self.errors.first_mut() {
            // The solution's own code must not be taken for a part of a small fix.
            if !first.cause.is_of_member() {
                companions = changes.small_ones(&companions);
            }
            first.changes = with(&first.changes, &companions);
        } else if !companions.is_empty()
            && let Some(failed) = self.failures(AS_WRITTEN, &proof.levels()).any()?
        {
            let mut donors = companions
                .iter()
                .map(|&companion| changes.list[companion].supplied_member());
            let cause = donors.find_map(|name| Some(Cause::WrongMember(name?.to_owned())));
            self.add(failed, companions, cause.unwrap_or(Cause::Slip));
        }
        Ok(())
    }

    /// False if the student's own program passes all that fails without the change, which then only
    /// makes up for another.
    fn charge(&mut self, proof: &Proof, change: usize) -> Result<bool> {
        let exercise = self.examiner.exercise;
        let mut others = without(&proof.patch, &[change]);
        if !self.examiner.can_build(&others)? {
            others.clear();
        }
        let (mut cause, member) = self.cause_and_member(change);
        let mut goal = proof.levels();
        let values = Vec::from_iter(goal.iter().map(|&level| level.min(Level::Values)));
        if self.failures(&others, &values).any()?.is_some() {
            goal = values;
        } else if cause == Cause::Slip {
            cause = self.cause_of_flaw(&others, &goal)?;
        }

        let owners = member
            .as_ref()
            .map_or(Vec::new(), |name| exercise.owners(name));
        let own_part = member.and_then(|name| self.part_named(&name));
        // A member that is replaced may have held a mistake for each check that it fails.
        let is_replaced = matches!(cause, Cause::WrongMember(_));
        let most = if is_replaced && exercise.has_owners() {
            usize::MAX
        } else {
            1
        };
        let mut failures = self.failures(&others, &goal);
        if is_replaced {
            failures = failures.distrusting_replacements()?;
        }
        failures.part = own_part;
        let mut found = failures.chargeable(&owners, most)?;
        if found.is_empty() && failures.part.take().is_some() {
            found = failures.chargeable(&owners, most)?;
        }
        let mut is_charged = false;
        for failed in found {
            if !self
                .examiner
                .case(AS_WRITTEN, failed.check, failed.case)?
                .passed()
            {
                is_charged = true;
                self.add(failed, vec![change], cause.clone());
            }
        }
        Ok(is_charged)
    }

    fn cause_and_member(&self, change: usize) -> (Cause, Option<String>) {
        let changes = &self.examiner.changes;
        let is_stub = |name: &str| {
            !self.examiner.exercise.has_owners()
                && self.unwritten.iter().any(|function| function.name == name)
        };
        match changes.list[change].change.kind.clone() {
            ChangeKind::WholeMember(name) if is_stub(&name) => {
                (Cause::Unwritten(name.clone()), Some(name))
            }
            ChangeKind::WholeMember(name) => (Cause::WrongMember(name.clone()), Some(name)),
            ChangeKind::MissingMember(name) => (Cause::MissingMember(name.clone()), Some(name)),
            ChangeKind::Rename { written, wanted } => {
                let member = Some(wanted.clone());
                (Cause::Misspelt { written, wanted }, member)
            }
            _ => {
                let around = changes.member_around(self.examiner.context.toolchain, change);
                (Cause::Slip, around.map(|member| member.name))
            }
        }
    }

    /// What is wrong with a patch that has every value right, and still falls short of a goal.
    fn cause_of_flaw(&mut self, patch: &Patch, goal: &[Level]) -> Result<Cause> {
        for test in (0..goal.len()).filter(|&test| goal[test] == Level::Right) {
            if self
                .tester
                .ordinary_mark(self.examiner, patch, test)?
                .has_wrong_status
            {
                return Ok(self.cause_of_status());
            }
        }
        Ok(Cause::Wording)
    }

    fn cause_of_status(&self) -> Cause {
        let toolchain = self.examiner.context.toolchain;
        let mut sources = self.examiner.unit.own_sources();
        if sources.any(|source| void_main(toolchain, &source.text).is_some()) {
            Cause::VoidMain
        } else {
            Cause::ExitStatus
        }
    }

    /// A wrong exit status and a stray print always show by themselves, and the instructor's checks
    /// settle their own count.
    fn join_those_that_work_together(&mut self, proof: &Proof) -> Result<()> {
        let changes = &Rc::clone(&self.examiner.changes);
        let toolchain = self.examiner.context.toolchain;
        let checks = &self.examiner.exercise.checks;
        for part in 0..self.division.parts.len() {
            let is_open = |error: &mut Error| {
                let is_small = matches!(error.cause, Cause::Slip | Cause::Wording);
                error.part == part && checks[error.failed.check].implicit && is_small
            };
            let mut open = Vec::from_iter(self.errors.extract_if(.., is_open));
            let stray = |error: &mut Error| only_takes_out_prints(changes, toolchain, error, proof);
            self.errors.extend(open.extract_if(.., stray));
            if open.len() < 2 {
                self.errors.extend(open);
                continue;
            }
            let all = Vec::from_iter(open.iter().flat_map(|error| error.changes.clone()));
            let rest = without(&proof.patch, &all);
            let groups = count::group(open.len(), |made| {
                let changes = made.iter().flat_map(|&index| open[index].changes.clone());
                self.distances(&with(&rest, &Vec::from_iter(changes)), part)
            })?;
            let mut open = Vec::from_iter(open.into_iter().map(Some));
            for group in groups {
                let mut members = Vec::from_iter(group.iter().filter_map(|&it| open[it].take()));
                members.sort_by_key(|error| error.cause != Cause::Slip);
                let mut joined = members.remove(0);
                for other in members {
                    joined.changes = with(&joined.changes, &other.changes);
                }
                let others = without(&proof.patch, &joined.changes);
                if self.examiner.can_build(&others)? {
                    joined.failed.patch = others;
                }
                self.errors.push(joined);
            }
        }
        Ok(())
    }

    fn distances(&mut self, patch: &Patch, part: usize) -> Result<Option<Vec<Distance>>> {
        let Some(survey) = self.tester.survey(patch)? else {
            return Ok(None);
        };
        let mut distances = Vec::new();
        for &index in &self.division.parts[part].tests {
            let test = &self.tester.yardstick.tests[index];
            let expected = answer_text(&self.examiner.context, &test.input, &test.expected);
            // What a framework reports of a test is no answer to compare.
            let is_verdict = self.examiner.exercise.suite.is_some();
            let answer = survey.answers[index].as_deref().filter(|_| !is_verdict);
            distances.push(Distance::new(survey.marks[index].level, &expected, answer));
        }
        Ok(Some(distances))
    }

    fn charge_whole_part(&mut self, part: usize, cause: Cause) -> Result<()> {
        let goal = vec![Level::Values; self.tester.yardstick.tests.len()];
        let mut failures = self.failures(AS_WRITTEN, &goal);
        failures.part = Some(part);
        let mut found = failures.chargeable(&[], 1)?;
        if found.is_empty() {
            found.extend(failures.any()?);
        }
        for failed in found {
            self.errors.push(Error {
                failed,
                part,
                changes: Vec::new(),
                cause: cause.clone(),
                is_whole_part: true,
            });
        }
        Ok(())
    }

    /// Each part that has a wrong value even with the patch, unless what it relies on is broken.
    fn charge_what_still_fails(&mut self, proof: &Proof, excused: &[usize]) -> Result<()> {
        let tests = &self.tester.yardstick.tests;
        let level = |part| {
            if excused.contains(&part) {
                Level::ANY
            } else {
                Level::Values
            }
        };
        let goal = Vec::from_iter(tests.iter().map(|test| level(test.part)));
        let mut parts = Vec::new();
        for (index, test) in tests.iter().enumerate() {
            if proof.marks[index].level < goal[index] && !parts.contains(&test.part) {
                parts.push(test.part);
            }
        }
        if parts.is_empty() {
            return Ok(());
        }
        let has_errors = !self.errors.is_empty();
        let mut failures = self
            .failures(&proof.patch, &goal)
            .distrusting_replacements()?;
        let mut unfixed = Vec::new();
        for part in parts {
            failures.part = Some(part);
            unfixed.extend(failures.chargeable(&[], 1)?);
        }
        // A donor may only step around a mistake, which then still spoils what shares its helper.
        let is_excused = has_errors && failures.patch_for_needs != proof.patch;
        if unfixed.is_empty() && !is_excused {
            failures.part = None;
            unfixed.extend(failures.any()?);
        }
        for failed in unfixed {
            self.add(failed, Vec::new(), Cause::Unknown);
        }
        Ok(())
    }

    /// One error for the exit status and one for the wording, in the parts whose values are all right.
    fn charge_wording_with_no_fix(&mut self, proof: &Proof) -> Result<()> {
        type HasFault = fn(&Mark) -> bool;
        let faults: [(HasFault, Cause); 2] = [
            (|mark| mark.has_wrong_status, self.cause_of_status()),
            (|mark| mark.has_wrong_wording, Cause::Wording),
        ];
        let (tests, exercise) = (&self.tester.yardstick.tests, self.examiner.exercise);
        for (has_fault, cause) in faults {
            let mut faulty = Vec::new();
            for (test, mark) in tests.iter().zip(&proof.marks) {
                let mut own = self.division.parts[test.part].tests.iter();
                if has_fault(mark) && own.all(|&it| proof.marks[it].level > Level::Wrong) {
                    faulty.push(test);
                }
            }
            // A check lists its simplest case first.
            let best = faulty.into_iter().min_by_key(|test| {
                let size = exercise.checks[test.check]
                    .implicit
                    .then_some(test.input.typed.len());
                (exercise.cases[test.case].hidden, size)
            });
            if let Some(test) = best {
                let (check, case, patch) = (test.check, test.case, proof.patch.clone());
                self.add(FailedCase { check, case, patch }, Vec::new(), cause);
            }
        }
        Ok(())
    }

    fn add(&mut self, failed: FailedCase, changes: Vec<usize>, cause: Cause) {
        let part = self.part_of(&failed);
        let error = Error {
            failed,
            part,
            changes,
            is_whole_part: cause == Cause::Unknown && !self.division.parts[part].is_a_check(),
            cause,
        };
        let Some(index) = self.errors.iter().position(|it| self.are_one(it, &error)) else {
            self.errors.push(error);
            return;
        };
        let known = &mut self.errors[index];
        known.changes = with(&known.changes, &error.changes);
        // A fix for a part of it says less than that the rest has none.
        let says_more = error.cause.is_of_member() || error.cause == Cause::Unknown;
        if says_more && !known.cause.is_of_member() {
            known.cause = error.cause;
        }
    }

    fn are_one(&self, first: &Error, second: &Error) -> bool {
        if first.is_whole_part || second.is_whole_part {
            return false;
        }
        let is_flaw = matches!(
            first.cause,
            Cause::Wording | Cause::ExitStatus | Cause::VoidMain
        );
        if is_flaw && first.cause == second.cause {
            return true;
        }
        let checks = &self.examiner.exercise.checks;
        if !checks[first.failed.check].implicit || !checks[second.failed.check].implicit {
            return first.failed.check == second.failed.check;
        }
        if first.part == second.part && self.is_wording(first) && self.is_wording(second) {
            return true;
        }
        let is_small = |error: &Error| matches!(error.cause, Cause::Slip | Cause::Wording);
        let mut changes = first.changes.iter();
        is_small(first)
            && is_small(second)
            && changes.any(|&one| {
                second
                    .changes
                    .iter()
                    .any(|&change| self.are_one_slip(one, change))
            })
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
            let found = statement_around(toolchain, text, &candidate.change.edits);
            found.filter(|_| !is_whole).map(|it| (candidate.source, it))
        };
        if statement(one).is_some_and(|own| Some(own) == statement(other)) {
            return true;
        }
        // To add a line and delete its neighbour is to replace that one.
        let [one, other] = [first, second].map(|change| changes.fixes(&[change]));
        if let ([one], [other]) = (&one[..], &other[..])
            && (one.before.is_empty() && other.after.is_empty()
                || one.after.is_empty() && other.before.is_empty())
            && changes.fixes(&with(&[first], &[second])).len() == 1
        {
            return true;
        }
        shape_of(self.examiner, first) == shape_of(self.examiner, second)
    }
}

/// Whether an error is only some prints too many, which no other change can be making up for. That is
/// not known where the proof also adds or alters a print.
fn only_takes_out_prints(
    changes: &Changes,
    toolchain: &Toolchain,
    error: &Error,
    proof: &Proof,
) -> bool {
    let prints_with = |patch: &Patch| {
        let texts = changes.own.iter().map(|&it| changes.text_with(patch, it));
        Vec::from_iter(texts.flat_map(|text| prints(toolchain, &text)))
    };
    let mut kinds = error
        .changes
        .iter()
        .map(|&it| &changes.list[it].change.kind);
    if !kinds.all(|kind| *kind == ChangeKind::Deletion) {
        return false;
    }
    let written = prints_with(AS_WRITTEN);
    let mut with_all = prints_with(&proof.patch).into_iter();
    prints_with(&error.changes).len() < written.len() && with_all.all(|it| written.contains(&it))
}

/// It is the same for the same slip in any program.
pub fn shape_of(examiner: &Examiner, change: usize) -> String {
    let candidate = &examiner.changes.list[change];
    let text = &examiner.changes.unit.sources[candidate.source].text;
    shape(examiner.context.toolchain, text, &candidate.change)
}
