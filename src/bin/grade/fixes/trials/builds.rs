//! Builds a program with many changes in it, and leaves out those that the compiler refuses.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::Result;

use crate::execute::CompileFailure;
use crate::intake::Unit;
use crate::judge::examine::changes::{Changes, Patch, with, without};
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::program::executable::Executable;
use crate::judge::run::context::Context;
use crate::language::trials::{Dialect, Prices, Switched, metered};
use crate::model::Input;

/// Compilers find some kinds of error only once there are no others.
const MOST_ATTEMPTS: usize = 10;
/// When errors cannot be laid to any change, a batch this large is worth trying in halves.
const WORTH_HALVING: usize = 30;

/// A program that is ready to be tried, with a patch and perhaps one more change.
#[derive(Clone)]
pub struct Variant {
    pub executable: Rc<Executable>,
    /// What selects the change in that build. It is 0 when there is nothing to select.
    pub number: usize,
    /// All the changes that are in force.
    pub patch: Vec<usize>,
}

/// What became of some changes. Those that do not compile are in neither list.
pub struct Prepared {
    pub ready: Vec<usize>,
    /// No switch can hold these.
    pub need_own_build: Vec<usize>,
}

#[derive(Default)]
struct Batch {
    ready: Vec<(usize, Variant)>,
    need_own_build: Vec<usize>,
}

pub struct Builds<'a> {
    pub context: Context<'a>,
    pub solution: Option<&'a Unit>,
    pub changes: Rc<Changes>,
    /// Without one, each change gets an ordinary build.
    pub dialect: Option<&'static Dialect>,
    /// Those with which the program compiled as it was written.
    pub needed_flags: Vec<String>,
    pub probes: Vec<Input>,
    /// An interpreted program has one build for all its variants.
    pub interpreter: Option<Rc<Executable>>,
    /// What `prepare` has made ready, by the whole patch.
    pub prepared: HashMap<Vec<usize>, Variant>,
    /// In the units of `Prices`.
    pub spent: u64,
}

impl Builds<'_> {
    pub fn prices(&self) -> Prices {
        self.dialect.map_or(Prices::UNKNOWN, |it| it.prices)
    }

    /// The program with a patch and no switch, which can report the blocks that it runs.
    pub fn single(&mut self, patch: &Patch) -> Result<Option<Variant>> {
        let executable = match self.dialect {
            Some(dialect) if dialect.is_interpreted() => self.interpreter()?,
            dialect => {
                let mut unit = self.changes.unit_with(patch);
                if let Some(dialect) = dialect {
                    for &index in &self.changes.own {
                        let text = metered(dialect, &unit.sources[index].text, true);
                        unit.sources[index] = unit.sources[index].with_text(text);
                    }
                }
                self.build(&unit)?.ok()
            }
        };
        Ok(executable.map(|executable| Variant {
            executable,
            number: 0,
            patch: patch.to_vec(),
        }))
    }

    fn interpreter(&mut self) -> Result<Option<Rc<Executable>>> {
        if self.interpreter.is_none() {
            let changes = Rc::clone(&self.changes);
            self.interpreter = self.build(&changes.unit)?.ok();
        }
        Ok(self.interpreter.clone())
    }

    /// Makes the program ready to be tried with a patch and any one of some more changes.
    pub fn prepare(&mut self, patch: &Patch, changes: &[usize]) -> Result<Prepared> {
        // A search does not come back to an earlier patch, and each build takes room on the disk.
        self.prepared
            .retain(|other, _| without(other, patch).len() == 1);
        let batch = self.batch(patch, changes)?;
        let mut ready = Vec::new();
        for (change, variant) in batch.ready {
            ready.push(change);
            self.prepared.insert(variant.patch.clone(), variant);
        }
        Ok(Prepared {
            ready,
            need_own_build: batch.need_own_build,
        })
    }

    /// The same for one patch, in a build of its own. False if that does not compile.
    pub fn prepare_alone(&mut self, patch: &Patch) -> Result<bool> {
        let Some(variant) = self.single(patch)? else {
            return Ok(false);
        };
        self.prepared.insert(patch.to_vec(), variant);
        Ok(true)
    }

    fn batch(&mut self, patch: &Patch, changes: &[usize]) -> Result<Batch> {
        let mut batch = Batch::default();
        match self.dialect {
            None => batch.need_own_build = changes.to_vec(),
            Some(dialect) if dialect.is_interpreted() => {
                for &change in changes {
                    let variant = self.single(&with(patch, &[change]))?;
                    batch.ready.extend(variant.map(|variant| (change, variant)));
                }
            }
            Some(dialect) => self.add_switched(dialect, patch, changes.to_vec(), &mut batch)?,
        }
        // A batch is tried in the order in which it was asked for.
        let place = |change: &usize| changes.iter().position(|it| it == change);
        batch.ready.sort_by_cached_key(|(change, _)| place(change));
        batch.need_own_build.sort_by_cached_key(place);
        Ok(batch)
    }

    fn add_switched(
        &mut self,
        dialect: &Dialect,
        patch: &Patch,
        mut changes: Vec<usize>,
        batch: &mut Batch,
    ) -> Result<()> {
        for _ in 0..MOST_ATTEMPTS {
            let (unit, files) = self.switched(dialect, patch, &changes);
            for file in &files {
                let left_out = file.switched.left_out.iter();
                batch
                    .need_own_build
                    .extend(left_out.map(|&index| file.changes[index]));
            }
            changes.retain(|change| !batch.need_own_build.contains(change));
            if changes.is_empty() {
                return Ok(());
            }
            let errors = match self.build(&unit)? {
                Ok(executable) => {
                    for file in &files {
                        file.add_variants(&executable, patch, batch);
                    }
                    return Ok(());
                }
                Err(errors) => errors,
            };
            let mut rejected = BTreeSet::new();
            for file in &files {
                let indexes = file.switched.rejected(&file.name, &errors);
                rejected.extend(indexes.into_iter().map(|index| file.changes[index]));
            }
            if rejected.is_empty() || self.spent >= self.prices().budget {
                break;
            }
            changes.retain(|change| !rejected.contains(change));
        }
        if changes.len() >= WORTH_HALVING && self.spent < self.prices().budget {
            let second_half = changes.split_off(changes.len() / 2);
            self.add_switched(dialect, patch, changes, batch)?;
            self.add_switched(dialect, patch, second_half, batch)?;
        }
        Ok(())
    }

    fn switched(
        &self,
        dialect: &Dialect,
        patch: &Patch,
        changes: &[usize],
    ) -> (Unit, Vec<SwitchedFile>) {
        let mut unit = self.changes.unit_with(patch);
        let mut files = Vec::new();
        let mut next_number = 1;
        for &index in &self.changes.own {
            let source = &unit.sources[index];
            let mut own_changes = changes.to_vec();
            own_changes.retain(|&change| self.changes.list[change].source == index);
            let edits = own_changes
                .iter()
                .map(|&change| self.changes.edits_after(patch, change));
            let switched =
                Switched::new(dialect, &source.text, &Vec::from_iter(edits), next_number);
            next_number += switched.variants.len();
            let name = source.name.clone();
            unit.sources[index] = source.with_text(metered(dialect, &switched.text, false));
            files.push(SwitchedFile {
                name,
                changes: own_changes,
                switched,
            });
        }
        (unit, files)
    }

    /// The inner `Err` has what the compiler printed.
    fn build(&mut self, unit: &Unit) -> Result<Result<Rc<Executable>, String>> {
        let mut builder = Builder::new(&self.context, unit, self.solution)
            .with_inputs(self.probes.iter())
            .without_warnings();
        if let Some(dialect) = self.dialect {
            builder = builder.for_trials(dialect, &self.needed_flags);
        }
        let built = builder.build()?;
        let prices = self.prices();
        let bytes: usize = unit.sources.iter().map(|source| source.text.len()).sum();
        let price = prices.build + prices.build_per_byte * bytes as u64;
        self.spent += price * builder.compilations.get();
        Ok(match built {
            Built::Program(executable) => Ok(Rc::new(executable)),
            Built::Failed(CompileFailure::Rejected(errors)) => Err(errors),
            Built::Failed(CompileFailure::PastLimit(_)) => {
                self.spent += prices.budget;
                Err(String::new())
            }
        })
    }
}

struct SwitchedFile {
    name: String,
    /// The numbers of the changes that it was given, in that order.
    changes: Vec<usize>,
    switched: Switched,
}

impl SwitchedFile {
    fn add_variants(&self, executable: &Rc<Executable>, patch: &Patch, batch: &mut Batch) {
        for variant in &self.switched.variants {
            let change = self.changes[variant.change];
            let variant = Variant {
                executable: Rc::clone(executable),
                number: variant.number,
                patch: with(patch, &[change]),
            };
            batch.ready.push((change, variant));
        }
    }
}
