//! Takes one program that fails some of its cases through the steps, and says how sure the result is.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::attempt::{self, Standing};
use super::blame::{Blamer, Error};
use super::divide::{Comparison, Unwritten, compare_functions, division};
use super::propose::propose;
use super::prove::{self, prove};
use super::survey::{Level, Proposal, Survey};
use super::trials::tester::Tester;
use crate::judge::examine::changes::{Changes, with};
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::steadiness::passes_by_luck;
use crate::judge::key::yardstick::{Division, Test};
use crate::model::{Entry, Input};
use crate::results::{Cause, Doubt, Fix};

#[derive(Default)]
pub struct Diagnosis {
    pub errors: Vec<Error>,
    /// For each error. It is empty where none was proved.
    pub fixes: Vec<Vec<Fix>>,
    pub doubts: Vec<Doubt>,
    /// The changes that may only happen to fit the cases.
    pub lucky: Vec<usize>,
    pub no_solution: bool,
    /// What shows that a program which holds the cases' answers does not work them out.
    pub counterexample: Option<Input>,
    /// Of each test, as it was written.
    pub levels: Vec<Level>,
    /// Each part that fails only through another, with that other. Its cases are lost with those.
    pub folded: Vec<(usize, usize)>,
}

impl Diagnosis {
    pub fn may_be_luck(&self, error: &Error) -> bool {
        error.cause == Cause::Slip && error.changes.iter().any(|it| self.lucky.contains(it))
    }
}

pub fn diagnose(examiner: &mut Examiner) -> Result<Diagnosis> {
    let (answer_key, index, unit) = (examiner.answer_key, examiner.index, examiner.unit);
    // Whether a change "works" on a program that goes by chance would be chance too.
    if !examiner.goes_by_chance {
        let diagnosis = diagnose_with(examiner, Changes::list(answer_key, index, unit))?;
        let (mut patch, mut failures) = (Vec::new(), Vec::new());
        for error in diagnosis
            .errors
            .iter()
            .filter(|error| !error.changes.is_empty())
        {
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
    let (answer_key, index) = (examiner.answer_key, examiner.index);
    examiner.set_changes(changes);
    let mut tester = Tester::new(examiner)?;
    let (start, ordinary) = tester.calibrate(examiner)?;
    if examiner.changes.is_too_large {
        let lines = lines_run_by_failures(&start);
        examiner.set_changes(Changes::list_near(
            answer_key,
            index,
            examiner.unit,
            Some(&lines),
        ));
        tester.bench.builds.changes = Rc::clone(&examiner.changes);
    }
    let mut diagnosis = Diagnosis::default();
    let mut wanted = Vec::new();
    for (mark, ordinary) in start.marks.iter().zip(ordinary) {
        // A test that fails only in trials cannot guide the search.
        let misleads = mark.level == Level::Wrong && ordinary > Some(Level::Wrong);
        wanted.push(if misleads { Level::ANY } else { Level::Values });
        diagnosis.levels.push(ordinary.unwrap_or(mark.level));
    }

    let division = division(answer_key, index);
    let functions = compare_functions(
        answer_key,
        index,
        &examiner.changes,
        examiner.context.toolchain,
    );
    let unwritten = &functions.unwritten;
    let mut given_up = unwritten_parts(
        division,
        &tester.yardstick.tests,
        unwritten,
        &diagnosis.levels,
    );
    let parts = Vec::from_iter(given_up.iter().map(|(part, _)| *part));
    let mut proposal = propose(
        examiner,
        &mut tester,
        (&start, &wanted),
        unwritten,
        parts.clone(),
    )?;
    if !examiner.goes_by_chance {
        judge_attempt(
            &mut tester,
            division,
            &functions,
            (&start, &proposal),
            &mut diagnosis,
        )?;
    }
    if diagnosis.no_solution {
        (proposal.survey, proposal.given_up) = (start, parts);
    }
    for &part in &proposal.given_up {
        if given_up.iter().all(|(unwritten, _)| *unwritten != part) {
            given_up.push((part, Cause::Unknown));
        }
    }

    let proof = prove(examiner, &mut tester, &proposal, &diagnosis.levels)?;
    let blamer = Blamer {
        examiner,
        tester: &mut tester,
        division,
        unwritten,
        errors: Vec::new(),
    };
    diagnosis.errors = blamer.blame(&proof, &given_up)?;
    fold_given_parts(
        division,
        &tester.yardstick.tests,
        &functions,
        &mut diagnosis,
    );
    put_in_order(examiner, &mut diagnosis.errors);
    let claims = Vec::from_iter(
        diagnosis
            .errors
            .iter()
            .map(|error| (&error.changes[..], error.part)),
    );
    diagnosis.fixes = prove::fixes(examiner, &tester, &claims)?;

    diagnosis.lucky = proposal.lucky;
    if !diagnosis.no_solution {
        doubt_errors(examiner, &mut diagnosis);
    }
    if proof.levels().iter().all(|&level| level > Level::Wrong)
        && attempt::holds_answers(answer_key, index, &examiner.context, &examiner.changes)?
    {
        diagnosis.counterexample = attempt::counterexample(&mut tester, &proof.patch)?;
    }
    Ok(diagnosis)
}

/// A function that is the solution's own cannot be what is wrong. If each of its failing cases also
/// calls one that is not written or has no fix, that one takes them.
fn fold_given_parts(
    division: &Division,
    tests: &[Test],
    functions: &Comparison,
    diagnosis: &mut Diagnosis,
) {
    let mut whole_parts = Vec::new();
    for error in diagnosis.errors.iter().filter(|error| error.is_whole_part) {
        whole_parts.extend(
            division.parts[error.part]
                .function()
                .map(|name| (error.part, name)),
        );
    }
    let (given, own): (Vec<_>, Vec<_>) = whole_parts
        .into_iter()
        .partition(|(_, name)| functions.given.contains(*name));
    for (part, _) in given {
        let mut failing = division.parts[part].tests.clone();
        failing.retain(|&test| diagnosis.levels[test] == Level::Wrong);
        let calls = |test: usize, name: &str| {
            let mut called = division.calls[tests[test].case].iter();
            called.any(|function| function == name)
        };
        let mut others = own.iter();
        if let Some(&(other, _)) =
            others.find(|(_, name)| failing.iter().all(|&test| calls(test, name)))
        {
            diagnosis
                .errors
                .retain(|error| !(error.is_whole_part && error.part == part));
            diagnosis.folded.push((part, other));
        }
    }
}

fn lines_run_by_failures(survey: &Survey) -> BTreeSet<usize> {
    let mut all = BTreeSet::new();
    for (lines, mark) in survey.lines.iter().flatten().zip(&survey.marks) {
        if mark.level < Level::Right {
            all.extend(lines);
        }
    }
    all
}

/// The parts whose functions are not written, each with the way in which it is not.
fn unwritten_parts(
    division: &Division,
    tests: &[Test],
    unwritten: &[Unwritten],
    levels: &[Level],
) -> Vec<(usize, Cause)> {
    let mut parts = Vec::new();
    for (index, part) in division.parts.iter().enumerate() {
        let runs_main = part
            .tests
            .iter()
            .all(|&test| tests[test].input.entry == Entry::Main);
        let name = part
            .function()
            .or((runs_main && !part.is_a_check()).then_some("main"));
        let Some(function) = unwritten
            .iter()
            .find(|function| Some(function.name.as_str()) == name)
        else {
            continue;
        };
        let failing = part
            .tests
            .iter()
            .filter(|&&test| levels[test] == Level::Wrong);
        // A script needs no `main`, and a function that passes a case is there, however it was made.
        let is_so = match function.stubs[..] {
            [] => !runs_main && failing.count() == part.tests.len(),
            _ => failing.count() > 0,
        };
        if is_so {
            parts.push((index, function.cause()));
        }
    }
    parts
}

/// Decides whether the program is a solution at all, where small changes have not shown that.
fn judge_attempt(
    tester: &mut Tester,
    division: &Division,
    functions: &Comparison,
    (start, proposal): (&Survey, &Proposal),
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    let is_written = |name: &str| {
        functions
            .unwritten
            .iter()
            .all(|function| function.name != name)
    };
    let names = Vec::from_iter(division.parts.iter().filter_map(|part| part.function()));
    let mut has_unmended = false;
    for (index, part) in division.parts.iter().enumerate() {
        has_unmended |= match proposal.given_up.contains(&index) {
            true => part.function().is_some_and(is_written),
            false => proposal.survey.fails_any(&part.tests),
        };
    }
    let patch = &proposal.survey.patch;
    let builds = &tester.bench.builds;
    let has_stand_ins =
        builds.context.exercise.has_owners() && !builds.changes.donors(patch).is_empty();

    if !proposal.given_up.is_empty() && !names.is_empty() && !names.into_iter().any(is_written) {
        diagnosis.no_solution = true;
    } else if has_unmended && functions.has_only_given_code && division.called.is_empty() {
        let stubs = functions
            .unwritten
            .iter()
            .filter(|function| !function.stubs.is_empty());
        diagnosis.doubts = vec![Doubt::OnlyGivenCode(
            stubs.map(|stub| stub.name.clone()).collect(),
        )];
        diagnosis.no_solution = true;
    } else if has_unmended || has_stand_ins {
        match attempt::standing(tester, start, patch)? {
            Standing::Attempt(doubts) => diagnosis.doubts = doubts,
            Standing::NoSolution(reason) => {
                (diagnosis.doubts, diagnosis.no_solution) = (vec![reason], true);
            }
        }
    }
    Ok(())
}

/// The instructor's checks in their order, and then the others by their place in the code.
fn put_in_order(examiner: &Examiner, errors: &mut [Error]) {
    let checks = &examiner.exercise.checks;
    errors.sort_by_key(|error| {
        let named_check = (!checks[error.failed.check].implicit).then_some(error.failed.check);
        let first = error.changes.first().map(|&it| &examiner.changes.list[it]);
        let place = first.map(|it| (it.source, it.span().start));
        (named_check.is_none(), named_check, place.is_none(), place)
    });
}

fn doubt_errors(examiner: &Examiner, diagnosis: &mut Diagnosis) {
    let exercise = examiner.exercise;
    for error in &diagnosis.errors {
        let is_settled = exercise.has_owners() && !exercise.checks[error.failed.check].implicit;
        let doubt = match &error.cause {
            // That it varies says more.
            Cause::Unknown if examiner.goes_by_chance => continue,
            Cause::Unknown => Doubt::NoFixFound,
            Cause::WrongMember(name) if !is_settled => Doubt::MemberReplaced(name.clone()),
            _ if diagnosis.may_be_luck(error) => Doubt::FixMayBeLuck,
            _ => continue,
        };
        if !diagnosis.doubts.contains(&doubt) {
            diagnosis.doubts.push(doubt);
        }
    }
}
