//! Finds which methods or functions are at fault, by putting correct ones in their place.
//!
//! That takes a few builds, and splits a program with several mistakes into searches for one each.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use anyhow::Result;

use super::marks::Level;
use super::suspects::Focus;
use super::tester::{Survey, Tester};
use crate::assignment::Exercise;
use crate::judge::changes::{Candidate, Changes, with, without};
use crate::language::changes::{ChangeKind, members};
use crate::language::{Toolchain, size_of_code};

/// To replace more of a program than this says nothing about where its mistake is.
pub const MOST_SUPPLIED: f64 = 0.5;

/// Whether the checks say which members they test. Each of those checks is then one error, whatever
/// it takes to fix.
pub fn has_owners(exercise: &Exercise) -> bool {
    exercise
        .checks
        .iter()
        .any(|check| !check.members.is_empty())
}

/// The checks that name a member in their `members`.
pub fn owners(exercise: &Exercise, member: &str) -> Vec<usize> {
    let mut owners = Vec::new();
    for (index, check) in exercise.checks.iter().enumerate() {
        let mut signatures = check.members.iter();
        if signatures.any(|it| it == member || it.split('(').next() == Some(member)) {
            owners.push(index);
        }
    }
    owners
}

/// The student's member in which a change lies, with its name.
pub fn member_around(
    changes: &Changes,
    toolchain: &Toolchain,
    candidate: &Candidate,
) -> Option<(String, Focus)> {
    let text = &changes.unit.sources[candidate.source].text;
    // An import or a helper may come with a member, but its largest edit is the member itself.
    let edits = candidate.change.edits.iter();
    let at = edits.max_by_key(|edit| edit.range.len())?.range.start;
    let mut around = members(toolchain, text);
    around.retain(|member| member.range.contains(&at));
    let member = around.into_iter().min_by_key(|it| it.range.len())?;
    let focus = Focus {
        source: candidate.source,
        bytes: member.range,
    };
    Some((member.name, focus))
}

/// How much of the solution a change supplies, from 0 to about 1.
pub fn share_supplied(changes: &Changes, toolchain: &Toolchain, change: usize) -> f64 {
    let size = |text: &str| size_of_code(toolchain, text);
    let edits = changes.list[change].change.edits.iter();
    let supplied: usize = edits.map(|edit| size(&edit.replacement)).sum();
    let own = &changes.unit.sources[0].text;
    let whole = size(changes.solutions.first().unwrap_or(own));
    supplied as f64 / whole.max(supplied).max(1) as f64
}

/// The changes to whole members, those that are likeliest to help first.
fn in_order(tester: &Tester, start: &Survey, goal: &[Level]) -> Vec<usize> {
    let changes = &tester.bench.builds.changes;
    let exercise = tester.bench.builds.context.exercise;
    let toolchain = tester.bench.builds.context.toolchain;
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
            ChangeKind::WholeMember(_)
                if !has_owners(exercise)
                    && share_supplied(changes, toolchain, change) > MOST_SUPPLIED =>
            {
                continue;
            }
            ChangeKind::WholeMember(name) => {
                let owners = owners(exercise, name);
                match owners.iter().find(|it| failing_checks.contains(it)) {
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

/// The program with those correct members that make more of its tests pass.
pub fn supply(tester: &mut Tester, start: &Survey, goal: &[Level], until: u64) -> Result<Survey> {
    let changes = Rc::clone(&tester.bench.builds.changes);
    let mut best = start.clone();
    let mut unused = Vec::new();
    let mut waiting = VecDeque::from(in_order(tester, start, goal));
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
    if best.meets(goal) || unused.is_empty() {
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
    let owners = owners(builds.context.exercise, name.unwrap_or_default());
    let mut tests = tester.yardstick.tests.iter().enumerate();
    let passes = |index: usize| start.marks[index].level >= goal[index];
    // A case that two checks share may fail for the other's member.
    let is_shared = |case: usize| {
        let checks = builds.context.exercise.checks.iter();
        checks
            .filter(|it| it.core && it.cases.contains(&case))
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
            .map(|it| line_of(it.range.start)..=line_of(it.range.end));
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
