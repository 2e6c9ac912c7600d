//! The oracle for a program that is tested by cases.

use anyhow::Result;

use super::oracle::Oracle;
use super::suspects::{self, Focus, Suspect};
use crate::fixes::prove;
use crate::fixes::survey::{Level, Mark, Survey, Vetting};
use crate::fixes::trials::builds::Prepared;
use crate::fixes::trials::tester::Tester;
use crate::judge::examine::changes::Patch;
use crate::judge::examine::examiner::Examiner;

pub struct CaseOracle<'o, 'a, 'm> {
    pub examiner: &'o mut Examiner<'a, 'm>,
    pub tester: &'o mut Tester<'a>,
    /// The changes to choose from.
    pub pool: &'o [usize],
    pub focus: Option<Focus>,
    /// The program as the search found it.
    pub start: &'o Survey,
    /// The parts that it is to mend.
    pub parts: &'o [usize],
}

impl Oracle for CaseOracle<'_, '_, '_> {
    fn survey(&mut self, patch: &Patch) -> Result<Option<Survey>> {
        self.tester.survey(patch)
    }

    fn suspects(&self, survey: &Survey, goal: &[Level]) -> Vec<Suspect> {
        let builds = &self.tester.bench.builds;
        let focus = self.focus.as_ref();
        suspects::rank(
            &builds.changes,
            builds.dialect,
            survey,
            goal,
            self.pool,
            focus,
        )
    }

    fn prepare(&mut self, patch: &Patch, changes: &[usize]) -> Result<Prepared> {
        self.tester.bench.builds.prepare(patch, changes)
    }

    fn prepare_alone(&mut self, patch: &Patch) -> Result<bool> {
        self.tester.bench.builds.prepare_alone(patch)
    }

    fn mark(&mut self, patch: &Patch, test: usize) -> Result<Mark> {
        let variant = self.tester.bench.builds.prepared[patch].clone();
        self.tester.mark(&variant, test)
    }

    fn size(&self, test: usize) -> (u64, usize) {
        self.tester.size(test)
    }

    fn vet(&mut self, patch: &Patch) -> Result<Vetting> {
        let variant = self.tester.bench.builds.prepared[patch].clone();
        prove::vet(self.examiner, self.tester, self.start, &variant, self.parts)
    }

    fn confirm(&mut self, patch: &Patch, goal: &[Level]) -> Result<bool> {
        prove::meets(self.examiner, self.tester, patch, goal)
    }

    fn spent(&self) -> u64 {
        self.tester.bench.spent()
    }
}
