//! Collects the lines that a verdict rests on: those that are sure, and those that are in doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::program::Program;
use super::reach::Reach;
use super::{Uncertainty, Verdict};
use crate::model::Location;
use crate::syntax::is_listed;

/// More lines than this would tell nobody anything new.
const MOST_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FileLine {
    file: usize,
    line: usize,
}

pub struct Sightings<'a> {
    program: &'a Program<'a>,
    minds_unreached_code: bool,
    /// A line comes once for each thing that was seen in it.
    sure: Vec<FileLine>,
    doubtful: BTreeMap<Uncertainty, Vec<FileLine>>,
}

impl<'a> Sightings<'a> {
    pub fn new(reach: &Reach<'a>) -> Self {
        Self {
            program: reach.program,
            minds_unreached_code: !reach.is_narrowed,
            sure: Vec::new(),
            doubtful: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, file: usize, line: usize) {
        self.sure.push(FileLine { file, line });
    }

    pub fn doubt(&mut self, why: Uncertainty, file: usize, line: usize) {
        if why == Uncertainty::NotReached && !self.minds_unreached_code {
            return;
        }
        let lines = self.doubtful.entry(why).or_default();
        lines.push(FileLine { file, line });
    }

    /// Code that finds functions by name while it runs could call anything.
    pub fn doubt_reflection(&mut self, reach: &Reach) {
        for used in reach.judged_uses() {
            let site = used.site;
            let is_reflection = is_listed(self.program.table.library.reflection, used.mention.name)
                && !used.meaning.library_paths.is_empty();
            if is_reflection && reach.reaches(used.file, site.part) {
                self.doubt(Uncertainty::Reflection, used.file, site.line);
            }
        }
    }

    /// How many are sure.
    pub fn count(&self) -> usize {
        self.sure.len()
    }

    pub fn count_in_doubt(&self) -> usize {
        self.doubtful.values().map(Vec::len).sum()
    }

    /// Those that are sure.
    pub fn lines(&self) -> Vec<Location> {
        self.locations(&self.sure)
    }

    pub fn broken(&self) -> Verdict {
        Verdict::Broken {
            found: self.count(),
            lines: self.lines(),
        }
    }

    /// The first of the doubts, if there is any.
    pub fn unsure(&self) -> Option<Verdict> {
        self.unsure_because(*self.doubtful.keys().next()?)
    }

    pub fn unsure_because(&self, why: Uncertainty) -> Option<Verdict> {
        let lines = self.locations(self.doubtful.get(&why)?);
        Some(Verdict::Unsure { why, lines })
    }

    fn locations(&self, lines: &[FileLine]) -> Vec<Location> {
        let mut locations = Vec::new();
        for FileLine { file, line } in BTreeSet::from_iter(lines).into_iter().take(MOST_LINES) {
            locations.push(self.program.files[*file].location(*line));
        }
        locations
    }
}
