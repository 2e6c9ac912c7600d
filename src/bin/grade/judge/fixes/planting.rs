//! Tests an exercise's cases, by planting slips in its solution and seeing which of them get by.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::bench::{Bench, Fuel};
use super::builds::Variant;
use super::marks::{Level, Marker};
use super::probes::{self, Variety};
use crate::execute::Session;
use crate::judge::answer_key::AnswerKey;
use crate::judge::changes::{AS_WRITTEN, Candidate, Changes};
use crate::judge::yardstick::Test;
use crate::language::changes::ChangeKind;
use crate::model::{Fix, Input};

/// Only the commonest kinds of slip are planted.
const MOST_COST: u8 = 3;
const MOST_SLIPS: usize = 200;
/// It spends this part of what the search for one program's fix may.
const PARTS_OF_A_BUDGET: u64 = 3;

#[derive(Default)]
pub struct Planting {
    pub planted: usize,
    pub caught: usize,
    /// At most one for each line. Those that an input would catch come first.
    pub missed: Vec<MissedSlip>,
}

pub struct MissedSlip {
    pub change: Fix,
    /// An input for which it gives another answer. Without one, the slip may make no difference.
    pub telling_input: Option<Input>,
}

/// Nothing is planted where there is no solution, or none in a language with a grammar.
pub fn plant_slips(answer_key: &AnswerKey, index: usize) -> Result<Planting> {
    let mut planting = Planting::default();
    let exercise = &answer_key.assignment.exercises[index];
    let Some(solution) = answer_key.solution.unit(index) else {
        return Ok(planting);
    };
    if exercise.referee.is_some() {
        return Ok(planting);
    }
    let context = answer_key.context(index, solution);
    let mut changes = Changes::list(answer_key, index, solution);
    changes.list.retain(|Candidate { change, .. }| {
        let is_slip = matches!(change.kind, ChangeKind::Token | ChangeKind::Deletion);
        is_slip && change.cost <= MOST_COST && change.edits.len() == 1
    });
    changes.list.sort_by_key(|candidate| candidate.change.cost);
    changes.list.truncate(MOST_SLIPS);
    let changes = Rc::new(changes);

    let tests = &probes::yardstick(answer_key, index)?.tests;
    let probes = probes::answered(answer_key, index, tests, Variety::Wide)?;
    let session = Session::new(answer_key.machine);
    let mut bench = Bench::new(answer_key, &session, index, context, Rc::clone(&changes));
    bench.builds.probes = probes.iter().map(|probe| probe.input.clone()).collect();
    let until = bench.builds.prices().budget / PARTS_OF_A_BUDGET;
    let slips = Vec::from_iter(0..changes.list.len());
    let batch = bench.builds.batch(AS_WRITTEN, &slips)?;
    let mut planter = Planter {
        bench,
        marker: Marker::strict(context),
    };
    let mut tests = Vec::from_iter(tests);
    let mut probes = Vec::from_iter(&probes);
    for (slip, variant) in batch.ready {
        if planter.bench.spent() >= until {
            break;
        }
        planting.planted += 1;
        if planter.first_failure(&variant, &mut tests)?.is_some() {
            planting.caught += 1;
        } else if let Some(change) = changes.fixes(&[slip]).into_iter().next() {
            let probe = planter.first_failure(&variant, &mut probes)?;
            planting.missed.push(MissedSlip {
                change,
                telling_input: probe.map(|probe| probe.input.clone()),
            });
        }
    }
    let missed = &mut planting.missed;
    missed.sort_by_key(|slip| (slip.telling_input.is_none(), slip.change.line));
    let mut lines = BTreeSet::new();
    missed.retain(|slip| lines.insert((slip.change.file.clone(), slip.change.line)));
    Ok(planting)
}

struct Planter<'a> {
    bench: Bench<'a>,
    marker: Marker<'a>,
}

impl Planter<'_> {
    /// The test that fails moves to the front, since it is likely to catch the next slip too.
    fn first_failure<'t>(
        &mut self,
        variant: &Variant,
        tests: &mut [&'t Test],
    ) -> Result<Option<&'t Test>> {
        for place in 0..tests.len() {
            let test = tests[place];
            let fuel = Fuel::for_test(&self.bench.builds.prices(), test, 0);
            let (run, _) = self.bench.run(variant, test, fuel)?;
            if self.marker.mark(test, &run)?.level < Level::Right {
                tests[..=place].rotate_right(1);
                return Ok(Some(test));
            }
        }
        Ok(None)
    }
}
