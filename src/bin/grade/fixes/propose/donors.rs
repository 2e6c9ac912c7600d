//! Puts correct methods or functions in place of the student's. Such a *donor* is never a fix. It
//! shows which member is at fault, and lets the parts that call that member be judged without it.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use anyhow::Result;

use crate::changes::{ChangeKind, members};
use crate::fixes::survey::{Level, Survey};
use crate::fixes::trials::tester::Tester;
use crate::judge::examine::changes::{Changes, with, without};

/// The changes to whole members, those that are likeliest to help first.
pub fn all_in_order(tester: &Tester, start: &Survey, goal: &[Level]) -> Vec<usize> {
    let changes = &tester.bench.builds.changes;
    let exercise = tester.bench.builds.context.exercise;
    let mut failing_checks = Vec::new();
    for (index, test) in tester.yardstick.tests.iter().enumerate() {
        if start.marks[index].level < goal[index] {
            failing_checks.push(test.check);
        }
    }
    let mut ranked = Vec::new();
    for (change, candidate) in changes.list.iter().enumerate() {
        let rank = match &candidate.change.kind {
            ChangeKind::Rename { .. } => (0, 0),
            ChangeKind::MissingMember(_) => (1, 0),
            ChangeKind::WholeMember(name) => {
                let owners = exercise.owners(name);
                match owners.iter().find(|owner| failing_checks.contains(owner)) {
                    Some(&check) => (2, check),
                    None if owners.is_empty() => (3, 0),
                    None => (4, 0),
                }
            }
            _ => continue,
        };
        ranked.push((rank, change));
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, change)| change).collect()
}

/// The program with those of the `offered` members that make more of its tests pass.
pub fn supply(
    tester: &mut Tester,
    start: &Survey,
    goal: &[Level],
    offered: Vec<usize>,
    until: u64,
) -> Result<Survey> {
    let changes = Rc::clone(&tester.bench.builds.changes);
    let mut best = start.clone();
    let mut unused = Vec::new();
    let mut waiting = VecDeque::from(offered);
    // A test may need two names to be right, and a stand-in may not compile until they are.
    let is_rename = |&it: &usize| matches!(changes.list[it].change.kind, ChangeKind::Rename { .. });
    let renames = Vec::from_iter(waiting.iter().copied().filter(is_rename));
    if renames.len() > 1 {
        best = supply_together(tester, best, goal, &renames)?;
        waiting.retain(|change| !best.patch.contains(change));
    }
    // A crash can keep the tests from getting to these, until it is fixed.
    let mut out_of_reach = Vec::new();
    while let Some(change) = waiting.pop_front() {
        if best.meets(goal) || tester.bench.spent() >= until {
            break;
        }
        if !changes.fits(&best.patch, change) || is_in_one_of(&changes, &best.patch, change) {
            continue;
        }
        let reached_by = tests_reaching(tester, &best, change);
        if !(0..goal.len()).any(|test| reached_by[test] && best.marks[test].level < goal[test]) {
            out_of_reach.push(change);
            continue;
        }
        let patch = with(&best.patch, &[change]);
        match tester.helps(&patch, &best, goal, &reached_by)? {
            Some(true) => {
                let survey = tester.survey(&patch)?;
                if let Some(survey) = survey.filter(|it| it.is_better_than(&best, goal)) {
                    best = survey;
                    waiting.extend(out_of_reach.drain(..));
                    waiting.extend(unused.drain(..));
                } else {
                    unused.push(change);
                }
            }
            Some(false) => unused.push(change),
            None => {}
        }
    }
    if best.meets(goal) || unused.is_empty() || unused.len() + out_of_reach.len() < 2 {
        return Ok(best);
    }

    // Two members may each hide that the other has been put right.
    unused.extend(out_of_reach);
    unused.retain(|&change| !has_only_passing_owners(tester, start, goal, change));
    supply_together(tester, best, goal, &unused)
}

/// `best` with as few of `offered` as do the good that all of them do at once.
fn supply_together(
    tester: &mut Tester,
    best: Survey,
    goal: &[Level],
    offered: &[usize],
) -> Result<Survey> {
    let changes = Rc::clone(&tester.bench.builds.changes);
    let mut all = best.patch.clone();
    for &change in offered {
        if changes.fits(&all, change) && !is_in_one_of(&changes, &all, change) {
            all = with(&all, &[change]);
        }
    }
    let Some(mut together) = tester.survey(&all)? else {
        return Ok(best);
    };
    if !together.is_better_than(&best, goal) {
        return Ok(best);
    }
    for change in without(&all, &best.patch).into_iter().rev() {
        if let Some(fewer) = tester.survey(&without(&together.patch, &[change]))?
            && fewer.count_met(goal) >= together.count_met(goal)
        {
            together = fewer;
        }
    }
    Ok(together)
}

/// Whether the checks that are about a member say that it is right.
fn has_only_passing_owners(tester: &Tester, start: &Survey, goal: &[Level], change: usize) -> bool {
    let builds = &tester.bench.builds;
    let name = builds.changes.list[change].supplied_member();
    let owners = builds.context.exercise.owners(name.unwrap_or_default());
    let mut tests = tester.yardstick.tests.iter().enumerate();
    let passes = |index: usize| start.marks[index].level >= goal[index];
    // A case that two checks share may fail for the other's member.
    let is_shared = |case: usize| {
        let checks = builds.context.exercise.checks.iter();
        checks
            .filter(|check| check.core && check.cases.contains(&case))
            .count()
            > 1
    };
    !owners.is_empty()
        && tests
            .all(|(index, it)| !owners.contains(&it.check) || passes(index) || is_shared(it.case))
}

/// Whether each test runs the member that a change replaces.
fn tests_reaching(tester: &Tester, survey: &Survey, change: usize) -> Vec<bool> {
    let all = vec![true; survey.marks.len()];
    let builds = &tester.bench.builds;
    let candidate = &builds.changes.list[change];
    let (ChangeKind::WholeMember(name), Some(lines)) = (&candidate.change.kind, &survey.lines)
    else {
        return all;
    };
    let text = builds.changes.text_with(&survey.patch, candidate.source);
    let line_of = |offset: usize| text[..offset].matches('\n').count() + 1;
    let mut namesakes = members(builds.context.toolchain, &text);
    namesakes.retain(|member| member.name == *name);
    // A field has no block, and a constructor in Java has none that is marked.
    let is_constructor = builds.changes.unit.sources[candidate.source].defines(name);
    if namesakes.is_empty() || is_constructor {
        return all;
    }
    let reaches = |marked: &BTreeSet<usize>| {
        let mut spans = namesakes
            .iter()
            .map(|namesake| line_of(namesake.range.start)..=line_of(namesake.range.end));
        marked.is_empty() || spans.any(|span| marked.range(span).next().is_some())
    };
    lines.iter().map(reaches).collect()
}

/// Whether a patch already gives the program the member that a change would add.
fn is_in_one_of(changes: &Changes, patch: &[usize], change: usize) -> bool {
    let ChangeKind::MissingMember(name) = &changes.list[change].change.kind else {
        return false;
    };
    let mut kinds = patch.iter().map(|&other| &changes.list[other].change.kind);
    kinds.any(|kind| matches!(kind, ChangeKind::Rename { wanted, .. } if wanted == name))
}
