//! Finds the cases on which a program does not do the same thing each time, by running them again.
//!
//! Such a case counts as failed, so that copies of one program get one score, and a person is
//! asked to look. Reruns are spent where they are cheap or likely to show something: on quick
//! cases, on failures, on fixes, and on a program whose source asks for chance.

use anyhow::Result;

use super::chance::{asks_for_chance, may_vary};
use super::changes::{AS_WRITTEN, Patch, without};
use super::examiner::{Examiner, FailedCase};
use crate::language::may_vary_between_jvms;

// Each of these counts is shared by the cases that it is spent on.

/// A slip that can show in any case, in one run of five, is then missed once in three thousand
/// times. One that can show in only a few of the cases is missed more often.
const RERUNS_WITH_CHANCE: usize = 36;
const RERUNS_OF_FAILURES: usize = 4;
const RERUNS_OF_A_FIX: usize = 3;
/// In place of those two. Each starts a framework, and runs every test.
const RERUNS_OF_A_SUITE: usize = 1;
/// These are slow, so only a program that asks for chance gets them.
const RERUNS_AT_A_LIMIT: usize = 4;
const NEW_JVMS: usize = 7;
const MOST_RERUNS_AFTER_VARYING: usize = 150;

/// Quick cases are run until there have been this many runs in all.
const LEAST_RUNS: usize = 16;
const QUICK_SECONDS: f64 = 0.1;
/// The reruns of one case stop at about this much of the program's own time.
const MOST_SECONDS: f64 = 2.0;

/// One case under one check, and how its first run went.
#[derive(Clone, Copy)]
struct FirstRun {
    check: usize,
    case: usize,
    passed: bool,
    met_a_limit: bool,
    seconds: f64,
}

/// Runs cases again, and leaves the examiner with a failing run of each that varies.
pub fn rerun_cases(examiner: &mut Examiner) -> Result<()> {
    let unit = examiner.unit;
    let all = first_runs(examiner, may_vary(unit))?;
    let (at_a_limit, ended): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.met_a_limit);
    if asks_for_chance(unit) {
        examiner.vary_seeds(AS_WRITTEN)?;
        rerun(examiner, &ended, RERUNS_WITH_CHANCE)?;
        let first = &at_a_limit[..at_a_limit.len().min(RERUNS_AT_A_LIMIT)];
        rerun(examiner, first, RERUNS_AT_A_LIMIT)?;
    } else {
        let failed = ended.iter().copied().filter(|it| !it.passed);
        let reruns = unless_a_suite(examiner, RERUNS_OF_FAILURES);
        rerun(examiner, &Vec::from_iter(failed.take(reruns)), reruns)?;
        if may_vary(unit) {
            rerun(examiner, &ended, ended.len())?;
        }
        rerun_quick_cases(examiner, &ended)?;
    }
    rerun_in_new_jvms(examiner, &ended)?;
    if note_chance(examiner) {
        find_all_that_vary(examiner)?;
    }
    Ok(())
}

/// Whether a patch passes one of the cases that it was found for in some runs, and not in others.
/// Luck is then likely to be in the program itself, so those cases are run again as written.
///
/// In a program that asks for chance, the same goes for the patch without any one of its changes. The
/// search would have stopped there on another day, and given another score.
pub fn passes_by_luck(
    examiner: &mut Examiner,
    patch: &Patch,
    failures: &[&FailedCase],
) -> Result<bool> {
    if patch.is_empty() || !examiner.can_build(patch)? {
        return Ok(false);
    }
    let mut mended = Vec::new();
    for &failed in failures {
        if examiner.case(patch, failed.check, failed.case)?.passed() {
            mended.push(failed);
        }
    }
    let mut patches = vec![patch.to_vec()];
    if asks_for_chance(examiner.unit) && patch.len() > 1 {
        patches.extend(patch.iter().map(|&change| without(patch, &[change])));
    }
    for patch in patches {
        let Some(failed) = unsteady_case(examiner, &patch, &mended)? else {
            continue;
        };
        let (check, case) = (failed.check, failed.case);
        if !examiner.case(AS_WRITTEN, check, case)?.met_a_limit() {
            for _ in 0..RERUNS_WITH_CHANCE {
                examiner.see_whether_it_varies(check, case)?;
            }
        }
        if note_chance(examiner) {
            find_all_that_vary(examiner)?;
        }
        return Ok(true);
    }
    Ok(false)
}

/// One of some cases that a patch passes in one run and fails in another.
fn unsteady_case<'f>(
    examiner: &mut Examiner,
    patch: &Patch,
    cases: &[&'f FailedCase],
) -> Result<Option<&'f FailedCase>> {
    if !examiner.can_build(patch)? {
        return Ok(None);
    }
    let mut reruns = unless_a_suite(examiner, RERUNS_OF_A_FIX);
    if asks_for_chance(examiner.unit) {
        examiner.vary_seeds(patch)?;
        reruns = RERUNS_WITH_CHANCE;
    }
    for &failed in cases.iter().cycle().take(reruns.max(cases.len())) {
        let (check, case) = (failed.check, failed.case);
        let before = examiner.case(patch, check, case)?;
        if !before.met_a_limit()
            && examiner.run_again(patch, check, case)?.passed() != before.passed()
        {
            return Ok(Some(failed));
        }
    }
    Ok(None)
}

fn unless_a_suite(examiner: &Examiner, reruns: usize) -> usize {
    match examiner.exercise.suite {
        Some(_) => RERUNS_OF_A_SUITE,
        None => reruns,
    }
}

/// Settles whether the program goes by chance. Other output that varies comes from memory that was
/// never set, and that is a slip, which can be fixed.
fn note_chance(examiner: &mut Examiner) -> bool {
    let may_be_unset_memory = examiner.context.toolchain.is_c_family() && !may_vary(examiner.unit);
    examiner.goes_by_chance |= !examiner.varying.is_empty() && !may_be_unset_memory;
    examiner.goes_by_chance
}

/// Unless it `goes_past_failures`, it leaves each check at the first case that fails.
fn first_runs(examiner: &mut Examiner, goes_past_failures: bool) -> Result<Vec<FirstRun>> {
    let mut runs = Vec::new();
    for (check, settings) in examiner.exercise.checks.iter().enumerate() {
        for &case in &settings.cases {
            if !examiner.counts(AS_WRITTEN, case)? {
                continue;
            }
            let trial = examiner.case(AS_WRITTEN, check, case)?;
            runs.push(FirstRun {
                check,
                case,
                passed: trial.passed(),
                met_a_limit: trial.met_a_limit(),
                seconds: trial.runs[0].seconds,
            });
            // A run that meets a limit is slow, and so would the rest of its check be.
            if trial.met_a_limit() || !(trial.passed() || goes_past_failures) {
                break;
            }
        }
    }
    Ok(runs)
}

/// Makes at least `reruns` runs in all, with as many for each case.
fn rerun(examiner: &mut Examiner, cases: &[FirstRun], reruns: usize) -> Result<()> {
    for first in cases {
        let affordable = (MOST_SECONDS / first.seconds).ceil() as usize;
        for _ in 0..reruns.div_ceil(cases.len()).min(affordable) {
            examiner.see_whether_it_varies(first.check, first.case)?;
        }
    }
    Ok(())
}

/// Once one case has varied, the score depends on finding all the others that do.
fn find_all_that_vary(examiner: &mut Examiner) -> Result<()> {
    let mut steady = first_runs(examiner, true)?;
    let until = examiner.runner.starts + MOST_RERUNS_AFTER_VARYING;
    for _ in 0..RERUNS_WITH_CHANCE {
        steady.retain(|it| !it.met_a_limit && !examiner.varying.contains(&it.case));
        if examiner.runner.starts >= until {
            break;
        }
        rerun(examiner, &steady, steady.len())?;
    }
    Ok(())
}

/// Only where a start costs next to nothing, as it does for machine code and in a warm JVM.
fn rerun_quick_cases(examiner: &mut Examiner, cases: &[FirstRun]) -> Result<()> {
    let is_warm = examiner
        .program()
        .builds()
        .iter()
        .all(|build| build.runs_warm());
    if !is_warm && !examiner.context.toolchain.is_c_family() {
        return Ok(());
    }
    let quick = cases.iter().filter(|case| case.seconds < QUICK_SECONDS);
    for first in quick
        .cycle()
        .take(LEAST_RUNS.saturating_sub(examiner.runner.starts))
    {
        examiner.see_whether_it_varies(first.check, first.case)?;
    }
    Ok(())
}

fn rerun_in_new_jvms(examiner: &mut Examiner, cases: &[FirstRun]) -> Result<()> {
    let mut sources = examiner.unit.own_sources();
    let is_java = examiner.context.toolchain.runs_on_jvm();
    if !is_java || !sources.any(|source| may_vary_between_jvms(&source.text)) {
        return Ok(());
    }
    let starts = cases.iter().map(|case| &examiner.exercise.cases[case.case]);
    let mut starts = starts.filter_map(|case| examiner.program().start(&case.input.entry).ok());
    if !starts.any(|start| start.program.build.runs_warm()) {
        return rerun(examiner, cases, NEW_JVMS);
    }
    for _ in 0..NEW_JVMS {
        drop(examiner.runner.session().pause());
        rerun(examiner, cases, cases.len())?;
    }
    Ok(())
}
