//! Debugs one program that fails some of its cases, and says how sure the result is.

use std::rc::Rc;

use anyhow::Result;

use super::errors::{Counter, Error};
use super::marks::{Level, Mark};
use super::members::has_owners;
use super::own_work::{self, Kept};
use super::repair::Repairer;
use super::tester::Tester;
use crate::judge::changes::{AS_WRITTEN, Changes, with, without};
use crate::judge::examiner::{Examiner, FailedCase};
use crate::judge::steadiness::passes_by_luck;
use crate::language::void_main;
use crate::model::{Cause, Doubt};

/// Below these shares of the probes, a fix of one change, or of several, goes to review.
const ENOUGH_AGREEMENT_FOR_ONE: f64 = 0.4;
const ENOUGH_AGREEMENT_FOR_MORE: f64 = 0.8;

pub struct Diagnosis {
    pub errors: Vec<Error>,
    /// All that was found to fix its logic.
    pub patch: Vec<usize>,
    pub doubts: Vec<Doubt>,
    pub no_solution: bool,
    /// Of each test, as it was written.
    pub levels: Vec<Level>,
}

pub fn diagnose(examiner: &mut Examiner) -> Result<Diagnosis> {
    let (answer_key, index, unit) = (examiner.answer_key, examiner.index, examiner.unit);
    // Whether a change "works" on a program that goes by chance would be chance too.
    if !examiner.goes_by_chance {
        let diagnosis = diagnose_with(examiner, Changes::list(answer_key, index, unit))?;
        let (mut patch, mut failures) = (Vec::new(), Vec::new());
        for error in diagnosis.errors.iter().filter(|it| !it.changes.is_empty()) {
            patch = with(&patch, &error.changes);
            failures.push(&error.failed);
        }
        if !passes_by_luck(examiner, &patch, &failures)? {
            return Ok(diagnosis);
        }
    }
    diagnose_with(examiner, Changes::unlisted(answer_key, index, unit))
}

fn diagnose_with(examiner: &mut Examiner, changes: Changes) -> Result<Diagnosis> {
    let goes_by_chance = examiner.goes_by_chance;
    examiner.changes = Rc::new(changes);
    let mut tester = Tester::new(examiner)?;
    let (start, ordinary) = tester.calibrate(examiner)?;
    let mut goal = Vec::new();
    let mut levels = Vec::new();
    for (mark, ordinary) in start.marks.iter().zip(ordinary) {
        // A test that fails only in trials cannot guide the search.
        let misleads = mark.level == Level::Wrong && ordinary > Some(Level::Wrong);
        goal.push(if misleads { Level::ANY } else { Level::Values });
        levels.push(ordinary.unwrap_or(mark.level));
    }
    let mut repairer = Repairer {
        examiner,
        tester: &mut tester,
    };
    let found = repairer.logic(&start, &goal)?;
    let mut kept = Kept::default();
    if !goes_by_chance {
        kept = own_work::keep(&mut tester, &start, &found)?;
    }
    let mut debugger = Debugger {
        examiner,
        tester,
        known_to_work: found.meets_goal.then_some(found.patch),
        diagnosis: Diagnosis {
            errors: Vec::new(),
            patch: kept.patch,
            doubts: kept.doubts,
            no_solution: kept.no_solution,
            levels,
        },
    };
    let marks = debugger.count_logic(&goal)?;
    debugger.count_wording(&marks)?;
    debugger.count_at_least_one()?;
    debugger.doubt_fixes(found.agreement);
    if goes_by_chance {
        let doubts = &mut debugger.diagnosis.doubts;
        doubts.retain(|doubt| *doubt != Doubt::NoFixFound);
    }
    Ok(debugger.diagnosis)
}

struct Debugger<'d, 'a, 'm> {
    examiner: &'d mut Examiner<'a, 'm>,
    tester: Tester<'a>,
    /// A patch that has met the goal in trials, and so needs no trial build of its own.
    known_to_work: Option<Vec<usize>>,
    diagnosis: Diagnosis,
}

impl<'a, 'm> Debugger<'_, 'a, 'm> {
    fn counter(&mut self) -> Counter<'_, 'a, 'm> {
        Counter {
            examiner: self.examiner,
            tester: &self.tester,
            errors: std::mem::take(&mut self.diagnosis.errors),
        }
    }

    fn doubt(&mut self, doubt: Doubt) {
        if !self.diagnosis.no_solution && !self.diagnosis.doubts.contains(&doubt) {
            self.diagnosis.doubts.push(doubt);
        }
    }

    /// The marks of ordinary runs with the patch. A test that failed in trials is not run again,
    /// since it might hang.
    fn ordinary_marks(&mut self, goal: &[Level]) -> Result<Vec<Option<Mark>>> {
        if !self.examiner.can_build(&self.diagnosis.patch)? {
            self.diagnosis.patch.clear();
        }
        let patch = &self.diagnosis.patch;
        let mut in_trials = None;
        if self.known_to_work.as_ref() != Some(patch) {
            in_trials = self.tester.survey(patch)?.map(|survey| survey.levels());
        }
        let mut marks = Vec::new();
        for (test, &wanted) in goal.iter().enumerate() {
            let fails = in_trials.as_ref().is_some_and(|it| it[test] < wanted);
            let mark = (!fails).then(|| self.tester.ordinary_mark(self.examiner, patch, test));
            marks.push(mark.transpose()?);
        }
        Ok(marks)
    }

    /// Charges the patch's changes, and then what still fails. Gives the marks with the patch.
    fn count_logic(&mut self, goal: &[Level]) -> Result<Vec<Option<Mark>>> {
        let marks = self.ordinary_marks(goal)?;
        let level =
            |mark: &Option<Mark>| mark.map_or(Level::Wrong, |it| it.level.min(Level::Values));
        let reached = Vec::from_iter(marks.iter().map(level));
        let patch = self.diagnosis.patch.clone();
        let mut counter = self.counter();
        let patch = counter.needed(&patch, &reached)?;
        counter.charge_changes(&patch, &reached)?;

        let mut unfixed = Vec::new();
        if reached.contains(&Level::Wrong) {
            let everything = vec![Level::Values; goal.len()];
            let has_errors = !counter.errors.is_empty();
            let failures = counter.failures(&patch, &everything);
            let mut failures = failures.distrusting_replacements()?;
            unfixed = failures.chargeable(&[], usize::MAX)?;
            let is_excused = has_errors && failures.patch_for_needs != patch;
            if unfixed.is_empty() && !is_excused {
                unfixed.extend(failures.any()?);
            }
        }
        let is_unfixed = !unfixed.is_empty();
        for failed in unfixed {
            counter.add(Error::new(failed, Vec::new(), Cause::Unknown));
        }
        self.diagnosis.errors = counter.errors;
        if is_unfixed {
            self.doubt(Doubt::NoFixFound);
        }
        if patch == self.diagnosis.patch {
            return Ok(marks);
        }
        self.diagnosis.patch = patch;
        self.ordinary_marks(goal)
    }

    /// Charges one error for the exit status and one for the wording, where the values are right.
    fn count_wording(&mut self, marks: &[Option<Mark>]) -> Result<()> {
        let level = |mark: &Option<Mark>| mark.map_or(Level::Wrong, |it| it.level);
        let levels = Vec::from_iter(marks.iter().map(level));
        if !levels.contains(&Level::Values) || self.diagnosis.no_solution {
            return Ok(());
        }
        let wrong_status = self.best_to_show(marks, |mark| mark.has_wrong_status);
        let wrong_wording = self.best_to_show(marks, |mark| mark.has_wrong_wording);
        let toolchain = self.examiner.context.toolchain;
        let mut sources = self.examiner.unit.own_sources();
        let is_void = sources.any(|source| void_main(toolchain, &source.text).is_some());
        let mut repairer = Repairer {
            examiner: self.examiner,
            tester: &mut self.tester,
        };
        let mut patch = self.diagnosis.patch.clone();
        let mut for_status = Vec::new();
        if wrong_status.is_some() && is_void {
            for_status.extend(repairer.int_main(&patch)?);
            patch = with(&patch, &for_status);
        }
        let (mut for_wording, mut lead) = (Vec::new(), None);
        if let Some(found) = repairer.wording(&patch, &levels)? {
            lead = found.lead;
            if found.meets_goal {
                for_wording = without(&found.patch, &patch);
                patch = found.patch;
            }
        }

        if let Some((test, failed)) = wrong_status {
            for change in for_wording.clone() {
                let others = without(&patch, &[change]);
                if self.examiner.can_build(&others)?
                    && (self.tester.ordinary_mark(self.examiner, &others, test)?).has_wrong_status
                {
                    for_status.push(change);
                    for_wording.retain(|&it| it != change);
                }
            }
            let cause = if is_void {
                Cause::VoidMain
            } else {
                Cause::ExitStatus
            };
            self.add(failed, for_status, cause, None);
        }
        if let Some((_, failed)) = wrong_wording {
            self.add(failed, for_wording, Cause::Wording, lead);
        }
        Ok(())
    }

    fn add(&mut self, failed: FailedCase, changes: Vec<usize>, cause: Cause, lead: Option<usize>) {
        let mut counter = self.counter();
        counter.add(Error {
            failed,
            changes,
            cause,
            lead,
        });
        self.diagnosis.errors = counter.errors;
    }

    /// A program that fails a case is never perfect, whatever became of the search.
    fn count_at_least_one(&mut self) -> Result<()> {
        if !self.diagnosis.errors.is_empty() {
            return Ok(());
        }
        let outright = vec![Level::Right; self.diagnosis.levels.len()];
        if let Some(failed) = self.counter().failures(AS_WRITTEN, &outright).any()? {
            self.add(failed, Vec::new(), Cause::Unknown, None);
            self.doubt(Doubt::NoFixFound);
        }
        Ok(())
    }

    /// The best test to show a fault: one that is visible, and has no other fault as written.
    fn best_to_show(
        &self,
        marks: &[Option<Mark>],
        has_fault: fn(&Mark) -> bool,
    ) -> Option<(usize, FailedCase)> {
        let tests = &self.tester.yardstick.tests;
        let exercise = self.examiner.exercise;
        let faulty = (0..tests.len()).filter(|&it| marks[it].as_ref().is_some_and(has_fault));
        let best = faulty.min_by_key(|&index| {
            let test = &tests[index];
            let is_implicit = exercise.checks[test.check].implicit;
            let size = is_implicit.then_some(test.input.typed.len());
            let has_other_fault = self.diagnosis.levels[index] != Level::Values;
            (exercise.cases[test.case].hidden, has_other_fault, size)
        })?;
        let mut patch = self.diagnosis.patch.clone();
        if self.diagnosis.levels[best] == Level::Values {
            patch = AS_WRITTEN.to_vec();
        }
        let (check, case) = (tests[best].check, tests[best].case);
        Some((best, FailedCase { check, case, patch }))
    }

    /// Where a check groups the cases, it has settled the count whatever the fix is.
    fn doubt_fixes(&mut self, agreement: Option<f64>) {
        let checks = &self.examiner.exercise.checks;
        let mut implicit_changes = 0;
        let mut replaced = Vec::new();
        for error in &self.diagnosis.errors {
            let is_implicit = checks[error.failed.check].implicit;
            let is_settled = !is_implicit && has_owners(self.examiner.exercise);
            match &error.cause {
                Cause::WrongMember(name) if !is_settled => replaced.push(name.clone()),
                Cause::Slip if is_implicit => implicit_changes += error.changes.len(),
                _ => {}
            }
        }
        let enough = match implicit_changes {
            0 => 0.0,
            1 => ENOUGH_AGREEMENT_FOR_ONE,
            _ => ENOUGH_AGREEMENT_FOR_MORE,
        };
        if agreement.is_some_and(|share| share < enough) {
            self.doubt(Doubt::FixMayBeLuck);
        }
        for name in replaced {
            self.doubt(Doubt::MemberReplaced(name));
        }
    }
}
