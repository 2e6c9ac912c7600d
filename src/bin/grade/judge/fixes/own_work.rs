//! Keeps of a patch only what leaves the program the student's own.
//!
//! One borrowed line "fixes" any one-line program, and the solution's functions fix an empty file.

use std::rc::Rc;

use anyhow::Result;

use super::members::{has_owners, owners, share_supplied};
use super::search::Found;
use super::substance::{self, Work};
use super::tester::{Survey, Tester};
use crate::judge::changes::{AS_WRITTEN, Changes, Patch, without};
use crate::judge::context::Context;
use crate::language::changes::ChangeKind;
use crate::language::logic_words;
use crate::model::Doubt;

/// Code that makes up this much of the solution is its substance, and not its trimmings.
const MUCH_OF_THE_SOLUTION: f64 = 0.34;
/// Members that make up this much of it may be worth more than a point each.
const WORTH_A_LOOK: f64 = 0.2;
/// A program that seems to be a table of answers has to agree on this share of the probes.
pub const AGREEMENT_OF_NO_TABLE: f64 = 0.95;

/// In a program that hardly works, the student has to have written this many times the logic that
/// a patch adds, and at least one part in so many of the solution's.
const TIMES_THE_ADDED_LOGIC: usize = 2;
const PARTS_OF_THE_SOLUTIONS_LOGIC: usize = 3;

#[derive(Default)]
pub struct Kept {
    pub patch: Vec<usize>,
    pub doubts: Vec<Doubt>,
    /// The program is a stub or a table of answers.
    pub no_solution: bool,
}

/// `start` is the survey of the program as it was written.
pub fn keep(tester: &mut Tester, start: &Survey, found: &Found) -> Result<Kept> {
    let changes = Rc::clone(&tester.bench.builds.changes);
    let context = tester.bench.builds.context;
    let mut members = found.patch.clone();
    members.retain(|&it| changes.list[it].supplied_member().is_some());
    let small = without(&found.patch, &members);
    let work = work_in(tester, start);
    if !stays_own(&context, &changes, &small, &work) {
        return keep_if_attempted(tester, start, members.clone(), &members, false);
    }
    if !found.meets_goal || !members.is_empty() {
        let patch = found.patch.clone();
        return keep_if_attempted(tester, start, patch, &members, found.meets_goal);
    }

    // Small changes put it right, so it is an attempt, unless it only knows the cases by heart.
    let mut kept = Kept {
        patch: small,
        ..Kept::default()
    };
    if work == Work::Lacking(Doubt::AnswersWrittenIn) {
        let variant = tester.bench.builds.single(&kept.patch)?;
        let agreement = variant.map(|it| tester.agreement(&it)).transpose()?;
        if agreement.flatten() < Some(AGREEMENT_OF_NO_TABLE) {
            kept.doubts.push(Doubt::AnswersWrittenIn);
        }
    }
    Ok(kept)
}

fn work_in(tester: &Tester, survey: &Survey) -> Work {
    let builds = &tester.bench.builds;
    let tests = &tester.yardstick.tests;
    substance::assess(&builds.context, &builds.changes, tests, survey)
}

/// Judges the program without those supplied `members` that the exercise is about.
fn keep_if_attempted(
    tester: &mut Tester,
    start: &Survey,
    patch: Vec<usize>,
    members: &[usize],
    fixes_everything: bool,
) -> Result<Kept> {
    let changes = Rc::clone(&tester.bench.builds.changes);
    let Context {
        exercise,
        toolchain,
        ..
    } = tester.bench.builds.context;
    let name = |member: usize| changes.list[member].supplied_member().unwrap_or_default();
    let mut share = 0.0;
    if !has_owners(exercise) {
        for &member in members {
            share += share_supplied(&changes, toolchain, member);
        }
    }
    let mut central = members.to_vec();
    central.retain(|&member| {
        let mut owners = owners(exercise, name(member)).into_iter();
        share >= MUCH_OF_THE_SOLUTION || owners.any(|check| exercise.checks[check].core)
    });
    let own = tester.survey(&without(&patch, &central))?;

    let mut kept = Kept {
        patch,
        ..Kept::default()
    };
    let to_review = match work_in(tester, own.as_ref().unwrap_or(start)) {
        Work::Lacking(reason) => {
            return Ok(Kept {
                patch: Vec::new(),
                doubts: vec![reason],
                no_solution: true,
            });
        }
        _ if share >= WORTH_A_LOOK => members,
        // What makes one more case pass in a program that hardly works is most likely luck.
        Work::Unproven if central.is_empty() && !fixes_everything => {
            kept.patch.clear();
            &[]
        }
        Work::Unproven => &central,
        Work::Shown => &[],
    };
    for &member in to_review {
        let doubt = Doubt::MemberReplaced(name(member).to_owned());
        if !kept.doubts.contains(&doubt) {
            kept.doubts.push(doubt);
        }
    }
    Ok(kept)
}

/// Whether some small changes only mend the student's logic, and do not supply it.
fn stays_own(context: &Context, changes: &Changes, patch: &Patch, work: &Work) -> bool {
    let mut borrowed = 0.0;
    for &change in patch {
        if changes.list[change].change.kind == ChangeKind::Borrowed {
            borrowed += share_supplied(changes, context.toolchain, change);
        }
    }
    let borrows = borrowed > 0.0;
    match work {
        _ if patch.is_empty() => return true,
        _ if borrowed > MUCH_OF_THE_SOLUTION => return false,
        Work::Shown => return true,
        Work::Unproven if patch.len() == 1 && !borrows => return true,
        Work::Lacking(Doubt::AnswersWrittenIn) if borrows => return false,
        _ => {}
    }
    let logic = |patch: &Patch| {
        let texts = changes.own.iter().map(|&it| changes.text_with(patch, it));
        Vec::from_iter(texts.flat_map(|text| logic_words(context.toolchain, &text)))
    };
    let own = logic(AS_WRITTEN);
    let mut added = logic(patch);
    for word in &own {
        if let Some(place) = added.iter().position(|it| it == word) {
            added.swap_remove(place);
        }
    }
    let model = changes.solutions.first();
    let of_model = model.map_or(0, |text| logic_words(context.toolchain, text).len());
    let has_a_fair_part = PARTS_OF_THE_SOLUTIONS_LOGIC * own.len() >= of_model.max(1);
    let has_some = !own.is_empty() || of_model == 0;
    own.len() >= TIMES_THE_ADDED_LOGIC * added.len() && (has_a_fair_part || (has_some && !borrows))
}
