//! Which changes are worth trying next, and in what order.
//!
//! A change can only matter to a test that runs its block. So one that no failing test reaches is
//! left out, and one that only failing tests reach goes early.

use std::collections::HashMap;
use std::ops::Range;

use crate::fixes::survey::{Level, Survey};
use crate::judge::examine::changes::Changes;
use crate::language::trials::{Blocks, Dialect};

// What is added to a change's own cost when it is put in order.
const SOME_FAILURES_DO_NOT_REACH_IT: u8 = 4;
const PASSING_TESTS_REACH_IT: u8 = 1;
const IS_OUT_OF_FOCUS: u8 = 8;

/// The likeliest changes get a small build, which is often the only one.
const BATCH_SIZES: [usize; 3] = [120, 300, 500];

/// A member that is known to hold the mistake, or to call what does.
#[derive(Clone)]
pub struct Focus {
    pub source: usize,
    pub bytes: Range<usize>,
}

pub struct Suspect {
    pub change: usize,
    /// Lower is tried earlier.
    pub rank: u8,
    pub is_out_of_focus: bool,
    /// Whether each test runs its block.
    pub reached_by: Vec<bool>,
}

/// Splits suspects into those that are built together. Where some are in focus, the fix is nearly
/// always among those, and a small build is quicker.
pub fn batches(suspects: &[Suspect]) -> Vec<&[Suspect]> {
    let mut focused = 0;
    if suspects.iter().any(|suspect| suspect.is_out_of_focus) {
        focused = suspects.partition_point(|it| it.rank < IS_OUT_OF_FOCUS);
    }
    let (first, mut rest) = suspects.split_at(focused.min(BATCH_SIZES[0]));
    let mut batches = Vec::from_iter((!first.is_empty()).then_some(first));
    let [.., largest] = BATCH_SIZES;
    for size in BATCH_SIZES.into_iter().chain(std::iter::repeat(largest)) {
        if rest.is_empty() {
            break;
        }
        let (next, later) = rest.split_at(size.min(rest.len()));
        batches.push(next);
        rest = later;
    }
    batches
}

/// Those of `pool` that could bring a failing test nearer to the goal, the likeliest first.
pub fn rank(
    changes: &Changes,
    dialect: Option<&Dialect>,
    survey: &Survey,
    goal: &[Level],
    pool: &[usize],
    focus: Option<&Focus>,
) -> Vec<Suspect> {
    let patch = &survey.patch;
    let texts = changes
        .own
        .iter()
        .map(|&source| (source, changes.text_with(patch, source)));
    let texts = Vec::from_iter(texts);
    let mut blocks = HashMap::new();
    for (source, text) in &texts {
        blocks.extend(dialect.map(|dialect| (*source, Blocks::new(dialect, text))));
    }
    let pairs = survey.marks.iter().zip(goal);
    let fails = Vec::from_iter(pairs.map(|(mark, &wanted)| mark.level < wanted));

    let mut suspects = Vec::new();
    for &change in pool.iter().filter(|&&it| changes.fits(patch, it)) {
        let candidate = &changes.list[change];
        let around = blocks
            .get(&candidate.source)
            .and_then(|blocks| blocks.lines_around(&changes.edits_after(patch, change)));
        let reached_by = match (around, &survey.lines) {
            (Some(around), Some(lines)) => {
                let marked = lines.iter().map(|line| line.range(around.clone()).next());
                // A run that marked nothing was stopped before it could say.
                let pairs = marked.zip(lines);
                Vec::from_iter(pairs.map(|(line, all)| line.is_some() || all.is_empty()))
            }
            _ => vec![true; fails.len()],
        };
        let any = |failing: bool, reaches: bool| {
            let mut tests = (0..goal.len()).filter(|&test| goal[test] > Level::ANY);
            tests.any(|test| fails[test] == failing && reached_by[test] == reaches)
        };
        if !any(true, true) {
            continue;
        }
        let start = candidate.span().start;
        let is_out_of_focus = focus
            .is_some_and(|focus| focus.source != candidate.source || !focus.bytes.contains(&start));
        let rank = candidate.change.cost
            + SOME_FAILURES_DO_NOT_REACH_IT * u8::from(any(true, false))
            + PASSING_TESTS_REACH_IT * u8::from(any(false, true))
            + IS_OUT_OF_FOCUS * u8::from(is_out_of_focus);
        suspects.push(Suspect {
            change,
            rank,
            is_out_of_focus,
            reached_by,
        });
    }
    suspects.sort_by_key(|suspect| (suspect.rank, suspect.change));
    suspects
}
