//! Tests an exercise's cases, by planting slips in its solution and seeing which of them get by.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::survey::Level;
use super::trials::bench::{Bench, Fuel};
use super::trials::builds::Variant;
use super::trials::marker::Marker;
use super::trials::probes::Variety;
use super::trials::yardstick::{answered, yardstick};
use crate::changes::ChangeKind;
use crate::execute::Session;
use crate::judge::examine::changes::{AS_WRITTEN, Candidate, Changes};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::key::yardstick::Test;
use crate::judge::program::build::Built;
use crate::model::Input;
use crate::results::Fix;

/// Only the commonest kinds of slip are planted.
const MOST_COST: u8 = 3;
const MOST_SLIPS: usize = 200;
/// It spends this part of what the search for one program's fix may.
const PARTS_OF_A_BUDGET: u64 = 3;

#[derive(Default)]
pub struct Planting {
    pub planted: usize,
    pub caught: usize,
    /// Those that some input would catch, and at most one for each line.
    pub missed: Vec<MissedSlip>,
}

pub struct MissedSlip {
    pub change: Fix,
    /// An input for which it gives another answer.
    pub telling_input: Input,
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

    let tests = &yardstick(answer_key, index)?.tests;
    let probes = answered(answer_key, index, tests, Variety::Wide)?;
    let session = Session::new(answer_key.machine);
    let mut bench = Bench::new(answer_key, &session, index, context, Rc::clone(&changes));
    bench.builds.probes = probes.iter().map(|probe| probe.input.clone()).collect();
    let until = bench.builds.prices().budget / PARTS_OF_A_BUDGET;
    let slips = Vec::from_iter(0..changes.list.len());
    let prepared = bench.builds.prepare(AS_WRITTEN, &slips)?;
    let mut planter = Planter {
        bench,
        marker: Marker::strict(context),
    };
    let mut tests = Vec::from_iter(tests);
    let mut probes = Vec::from_iter(&probes);
    let mut lines = BTreeSet::new();
    for slip in prepared.ready {
        if planter.bench.spent() >= until {
            break;
        }
        let variant = planter.bench.builds.prepared[&vec![slip]].clone();
        if planter.first_failure(&variant, &mut tests)?.is_some() {
            planting.planted += 1;
            planting.caught += 1;
            continue;
        }
        // One that no probe shows either may be no mistake at all, and so is not counted.
        let Some(probe) = planter.first_failure(&variant, &mut probes)? else {
            continue;
        };
        // A switch can hold a slip that the compiler would refuse by itself.
        if let Built::Program(_) = answer_key.build(index, &changes.unit_with(&[slip]))?
            && let Some(change) = changes.fixes(&[slip]).into_iter().next()
        {
            planting.planted += 1;
            if lines.insert((change.file.clone(), change.line)) {
                planting.missed.push(MissedSlip {
                    change,
                    telling_input: probe.input.clone(),
                });
            }
        }
    }
    planting.missed.sort_by_key(|slip| slip.change.line);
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
