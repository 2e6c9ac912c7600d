//! Several checks may look at one run of a case. This remembers such runs of the latest variant.

use std::rc::Rc;

use super::builds::Variant;
use crate::judge::run::Run;
use crate::language::trials::Readings;
use crate::model::Input;

/// All that decides how a run of a variant goes.
#[derive(PartialEq)]
pub struct Conditions {
    pub input: Input,
    pub driver: Vec<String>,
    pub fuel: u64,
    /// It reports its steps and its blocks.
    pub reports: bool,
    pub unset_memory: u8,
    /// A server runs it, with all its input typed at once.
    pub is_served: bool,
}

#[derive(Clone)]
pub struct PricedRun {
    pub run: Run,
    pub readings: Readings,
    /// It is charged each time, as if the run were made again.
    pub cost: u64,
}

#[derive(Default)]
pub struct SharedRuns {
    variant: Option<Variant>,
    known: Vec<(Conditions, PricedRun)>,
}

impl SharedRuns {
    pub fn get(&self, variant: &Variant, conditions: &Conditions) -> Option<&PricedRun> {
        let (_, priced) = self.known.iter().find(|(known, _)| known == conditions)?;
        self.are_of(variant).then_some(priced)
    }

    pub fn add(&mut self, variant: &Variant, conditions: Conditions, priced: PricedRun) {
        if !self.are_of(variant) {
            self.variant = Some(variant.clone());
            self.known.clear();
        }
        self.known.push((conditions, priced));
    }

    fn are_of(&self, variant: &Variant) -> bool {
        self.variant.as_ref().is_some_and(|own| {
            Rc::ptr_eq(&own.executable, &variant.executable) && own.patch == variant.patch
        })
    }
}
