//! The fourth step: the one gate between a change that seems to work and a fix that is reported.
//!
//! A fix is made of the student's own code, mends more probes than it breaks, and makes
//! its whole part pass in an ordinary build, under the assignment's own comparison. What only comes
//! nearer is no fix, and nothing else in the grader turns a change into lines to look at.

use std::rc::Rc;

use anyhow::Result;

use super::attempt;
use super::divide::division;
use super::survey::{Level, Mark, Proposal, Survey, Vetting};
use super::trials::builds::Variant;
use super::trials::tester::Tester;
use super::trials::yardstick::more_probes;
use crate::judge::examine::changes::{Changes, Patch, with, without};
use crate::judge::examine::examiner::Examiner;
use crate::judge::key::yardstick::Test;
use crate::results::Fix;

/// A fix that puts right less than these shares of the program's wrong probes may fit the cases by
/// luck. Several changes have more ways of doing that than one has.
const ENOUGH_FOR_ONE_CHANGE: f64 = 0.5;
const ENOUGH_FOR_MORE: f64 = 0.75;
/// This share of all the probes may lie outside the handout, or show a mistake that no case does.
const MOST_LEFT_WRONG: f64 = 0.2;
/// One change that leaves more wrong has to mend the first of these shares of all the probes, and to
/// break none of at least the second.
const MANY_MENDED: f64 = 0.1;
const MANY_KEPT: f64 = 0.25;

/// What the probes of some parts say of a patch that passes their cases. `start` is the program before
/// the patch's latest changes.
///
/// It is measured on the probes that the program had wrong. Any change at all agrees with the solution
/// on most of the others.
pub fn vet(
    examiner: &Examiner,
    tester: &mut Tester,
    start: &Survey,
    variant: &Variant,
    parts: &[usize],
) -> Result<Vetting> {
    if !attempt::stays_own(tester, start, &variant.patch, parts) {
        return Ok(Vetting::Rejected);
    }
    let is_own = |probe: &&Test| parts.contains(&probe.part);
    let mut own = Vec::from_iter(tester.yardstick.probes.iter().filter(is_own));
    let changes = &tester.bench.builds.changes;
    let added = without(&variant.patch, &start.patch);
    let are_common = Vec::from_iter(added.iter().map(|&it| changes.list[it].change.is_common()));
    let mut marks = tester.yardstick.tests.iter().zip(&start.marks);
    let mends_values =
        marks.any(|(test, mark)| parts.contains(&test.part) && mark.level == Level::Wrong);

    let mut vetting = vet_on(tester, variant, &own, &are_common)?;
    // An unusual change may be wrong on only a few inputs in a hundred.
    if mends_values && matches!(vetting, Vetting::Sound(_)) && are_common.contains(&false) {
        let more = more_probes(examiner.answer_key, examiner.index)?;
        if more.iter().any(|probe| is_own(&probe)) {
            own.extend(more.iter().filter(is_own));
            vetting = vet_on(tester, variant, &own, &are_common)?;
        }
    }
    // The probes are judged by their values, so they can only reject a fix to the wording.
    Ok(match mends_values || vetting == Vetting::Rejected {
        true => vetting,
        false => Vetting::Sound(1.0),
    })
}

fn vet_on(
    tester: &mut Tester,
    variant: &Variant,
    own: &[&Test],
    are_common: &[bool],
) -> Result<Vetting> {
    let mut agreed = Vec::new();
    for &probe in own {
        match tester.agrees_on(variant, probe)? {
            Some(agrees) => agreed.push(agrees),
            None => break,
        }
    }
    let still_wrong = own.len() - agreed.iter().filter(|&&agrees| agrees).count();
    if still_wrong == 0 {
        return Ok(Vetting::Sound(1.0));
    }
    let (mut mended, mut broken) = (0, 0);
    for (&probe, &agrees) in own.iter().zip(&agreed) {
        let agreed_before = tester.agreed_as_written(probe)?;
        mended += usize::from(agrees && !agreed_before);
        broken += usize::from(agreed_before && !agrees);
    }
    // A wrong program is right on some probes by accident, so even a true fix may break a few.
    if broken > 0 && broken >= mended {
        return Ok(Vetting::Rejected);
    }
    Ok(weigh(own.len(), mended, broken, still_wrong, are_common))
}

/// The numbers count probes. `are_common` says of each change whether every class needs it.
fn weigh(
    all: usize,
    mended: usize,
    broken: usize,
    still_wrong: usize,
    are_common: &[bool],
) -> Vetting {
    let gained = mended - broken;
    let share = gained as f64 / (gained + still_wrong) as f64;
    let enough = match are_common.len() {
        1 => ENOUGH_FOR_ONE_CHANGE,
        _ => ENOUGH_FOR_MORE,
    };
    // A slip at a boundary shows in few probes, and is so common that it need only leave the program
    // mostly right.
    let is_harmless = broken == 0 && still_wrong as f64 <= MOST_LEFT_WRONG * all as f64;
    let is_one_change = are_common.len() == 1;
    // Luck does harm as well as good. What this one leaves wrong is another mistake.
    let kept = all - mended - still_wrong;
    let only_helps = broken == 0
        && mended as f64 >= MANY_MENDED * all as f64
        && kept as f64 >= MANY_KEPT * all as f64;
    if (share >= enough && (broken == 0 || is_one_change))
        || (only_helps && is_one_change)
        || (is_harmless && !are_common.contains(&false))
    {
        Vetting::Sound(share)
    } else {
        Vetting::MayBeLuck(share)
    }
}

/// Whether an ordinary build with a patch meets a goal.
pub fn meets(
    examiner: &mut Examiner,
    tester: &Tester,
    patch: &Patch,
    goal: &[Level],
) -> Result<bool> {
    if !examiner.can_build(patch)? {
        return Ok(false);
    }
    for (test, &wanted) in goal.iter().enumerate() {
        if wanted > Level::ANY && tester.ordinary_mark(examiner, patch, test)?.level < wanted {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What ordinary runs make of a proposal.
pub struct Proof {
    /// Each small change in it is needed by a part that passes outright. It may also have donors.
    pub patch: Vec<usize>,
    /// Of each test with that patch. Those of a part that was given up are wrong.
    pub marks: Vec<Mark>,
}

impl Proof {
    pub fn levels(&self) -> Vec<Level> {
        self.marks.iter().map(|mark| mark.level).collect()
    }
}

/// `as_written` has the level of each test with no patch.
pub fn prove(
    examiner: &mut Examiner,
    tester: &mut Tester,
    proposal: &Proposal,
    as_written: &[Level],
) -> Result<Proof> {
    let changes = Rc::clone(&examiner.changes);
    let mut patch = proposal.survey.patch.clone();
    if !examiner.can_build(&patch)? {
        patch.clear();
    }
    // A test that has failed both as written and in trials is not run again, since it might hang.
    let mut is_lost = Vec::new();
    for (index, test) in tester.yardstick.tests.iter().enumerate() {
        let in_trials = proposal.survey.marks[index].level;
        let fails =
            as_written[index] == Level::Wrong && (patch.is_empty() || in_trials == Level::Wrong);
        is_lost.push(fails || proposal.given_up.contains(&test.part));
    }
    let proposed = run_all(examiner, tester, patch, &is_lost)?;

    // A small change stays only if a part that passes outright needs it.
    let mut outright = vec![Level::ANY; is_lost.len()];
    for part in &division(examiner.answer_key, examiner.index).parts {
        if part
            .tests
            .iter()
            .all(|&test| proposed.marks[test] == Mark::RIGHT)
        {
            for &test in &part.tests {
                outright[test] = Level::Right;
            }
        }
    }
    let small = changes.small_ones(&proposed.patch);
    let patch = needed(examiner, tester, &proposed.patch, &small, &outright)?;
    if patch.is_empty() {
        for (lost, &level) in is_lost.iter_mut().zip(as_written) {
            *lost |= level == Level::Wrong;
        }
    }
    // A donor stays if any test is the better for it, now that those changes are settled.
    let proof = run_all(examiner, tester, patch, &is_lost)?;
    let donors = changes.donors(&proposed.patch);
    let patch = needed(examiner, tester, &proof.patch, &donors, &proof.levels())?;
    run_all(examiner, tester, patch, &is_lost)
}

fn run_all(
    examiner: &mut Examiner,
    tester: &Tester,
    patch: Vec<usize>,
    is_lost: &[bool],
) -> Result<Proof> {
    let mut marks = vec![Mark::WRONG; is_lost.len()];
    for test in (0..is_lost.len()).filter(|&test| !is_lost[test]) {
        marks[test] = tester.ordinary_mark(examiner, &patch, test)?;
    }
    Ok(Proof { patch, marks })
}

/// The patch without those of some `doubted` changes that it does not need to meet a goal.
fn needed(
    examiner: &mut Examiner,
    tester: &Tester,
    patch: &Patch,
    doubted: &[usize],
    goal: &[Level],
) -> Result<Vec<usize>> {
    if goal.iter().all(|&level| level == Level::ANY)
        && examiner.can_build(&without(patch, doubted))?
    {
        return Ok(without(patch, doubted));
    }
    let mut needed = patch.to_vec();
    for &change in doubted.iter().rev() {
        let fewer = without(&needed, &[change]);
        if meets(examiner, tester, &fewer, goal)? {
            needed = fewer;
        }
    }
    Ok(needed)
}

/// The lines to report for each error, from its changes and the index of its part.
///
/// Donors are not reported, so an error gets none unless its part passes with only what is.
pub fn fixes(
    examiner: &mut Examiner,
    tester: &Tester,
    errors: &[(&[usize], usize)],
) -> Result<Vec<Vec<Fix>>> {
    let changes = Rc::clone(&examiner.changes);
    let mut reported = Vec::new();
    for &(patch, _) in errors {
        let is_small = changes.donors(patch).is_empty();
        reported.push(if is_small { patch.to_vec() } else { Vec::new() });
    }
    loop {
        let all = with(&reported.concat(), &[]);
        for (patch, &(_, part)) in reported.iter_mut().zip(errors) {
            let level = |test: &Test| match test.part == part {
                true => Level::Right,
                false => Level::ANY,
            };
            let goal = Vec::from_iter(tester.yardstick.tests.iter().map(level));
            if !patch.is_empty() && !meets(examiner, tester, &all, &goal)? {
                patch.clear();
            }
        }
        if with(&reported.concat(), &[]) == all {
            return Ok(lines_of(&changes, &reported));
        }
    }
}

/// What each of some patches does to whole lines. Making all of those lines gives the very text that
/// was run, so patches that touch the same line each have that line with all of their changes.
pub fn lines_of(changes: &Changes, patches: &[Vec<usize>]) -> Vec<Vec<Fix>> {
    let mut groups = patches.to_vec();
    loop {
        let lines = Vec::from_iter(groups.iter().map(|patch| changes.fixes(patch)));
        let mut pairs = (0..groups.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let clash = pairs.find(|&(one, other)| {
            let touch = |fix: &Fix| lines[other].iter().any(|it| share_a_line(fix, it));
            groups[one] != groups[other] && lines[one].iter().any(touch)
        });
        let Some((one, other)) = clash else {
            return lines;
        };
        let old = [groups[one].clone(), groups[other].clone()];
        for group in groups.iter_mut().filter(|group| old.contains(group)) {
            *group = with(&old[0], &old[1]);
        }
    }
}

/// Lines that are only added are taken to touch the one that they go above.
fn share_a_line(first: &Fix, second: &Fix) -> bool {
    let end = |fix: &Fix| fix.line + fix.before.lines().count().max(1);
    first.file == second.file && first.line < end(second) && second.line < end(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::fix;

    #[test]
    fn an_unusual_fix_has_to_put_right_most_of_what_was_wrong() {
        assert_eq!(weigh(40, 1, 0, 3, &[false]), Vetting::MayBeLuck(0.25));
        assert_eq!(weigh(40, 3, 0, 3, &[false]), Vetting::Sound(0.5));
        assert_eq!(weigh(40, 4, 1, 3, &[false]), Vetting::Sound(0.5));
        assert_eq!(weigh(40, 4, 1, 1, &[true, true]), Vetting::MayBeLuck(0.75));
        assert_eq!(weigh(40, 3, 0, 3, &[false, true]), Vetting::MayBeLuck(0.5));
        assert_eq!(weigh(40, 0, 0, 3, &[true]), Vetting::Sound(0.0));
        assert_eq!(weigh(40, 0, 0, 15, &[true]), Vetting::MayBeLuck(0.0));
        assert_eq!(weigh(40, 5, 0, 15, &[false]), Vetting::Sound(0.25));
        assert_eq!(weigh(40, 4, 0, 36, &[false]), Vetting::MayBeLuck(0.1));
        assert_eq!(weigh(40, 6, 1, 15, &[false]), Vetting::MayBeLuck(0.25));
        assert_eq!(weigh(40, 2, 1, 3, &[true]), Vetting::MayBeLuck(0.25));
    }

    #[test]
    fn neighbours_share_no_line_but_an_addition_shares_the_one_below_it() {
        let two_lines = fix(4, "a\nb", "c");
        let shares = |line, before| share_a_line(&two_lines, &fix(line, before, "x"));
        assert_eq!(
            [shares(3, "z"), shares(5, "b"), shares(6, "z")],
            [false, true, false]
        );
        assert_eq!([shares(4, ""), shares(6, "")], [true, false]);
    }
}
