//! Files to change together, each only if it is ours.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::ledger::{Found, LEDGER, Ledger};
use super::staging::{self, Staging};
use crate::report::atomic::WRITING;

/// All the new files are stored, and some are not yet in their places.
#[derive(Debug, thiserror::Error)]
#[error("cannot finish writing to {}; the next command will try", .0.display())]
pub struct Unfinished(PathBuf);

pub struct Batch<'a> {
    folder: &'a Path,
    staging: Staging,
    ledger: Ledger,
    kept: Vec<PathBuf>,
}

impl<'a> Batch<'a> {
    pub fn new(folder: &'a Path, ledger: Ledger) -> Result<Self> {
        Ok(Self {
            staging: Staging::new(folder).with_context(|| unwritten(folder))?,
            folder,
            ledger,
            kept: Vec::new(),
        })
    }

    /// A report, which can be made again.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.look_at(name)? == Found::Edited {
            self.keep_edits(name)?;
        }
        self.ledger.note(name, bytes);
        self.stage(name, bytes, false)
    }

    /// A report that is written only if it is new, or is not what we wrote last time.
    pub fn update(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.ledger.has_written(name, bytes) && self.folder.join(name).is_file() {
            return Ok(());
        }
        self.add(name, bytes)
    }

    /// What the reports are made from. Any edits to it have been read, so no copy is kept.
    pub fn add_data(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.look_at(name)?;
        self.ledger.note(name, bytes);
        self.stage(name, bytes, true)
    }

    /// Removes our files whose names pass the test. One that someone has changed is theirs.
    pub fn remove(&mut self, is_outdated: impl Fn(&str) -> bool) {
        let names = self.ledger.names().filter(|name| is_outdated(name));
        for name in names.cloned().collect::<Vec<_>>() {
            if self.ledger.look_at(self.folder, &name) == Found::Ours {
                self.staging.remove(&name);
            }
            self.ledger.forget(&name);
        }
    }

    /// Gives the copies that were made of reports which someone had changed.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        self.stage(LEDGER, &self.ledger.to_bytes()?, true)?;
        let _writing = WRITING.lock();
        let stored = self.staging.store_plan();
        stored.with_context(|| unwritten(self.folder))?;
        staging::finish(self.folder).with_context(|| Unfinished(self.folder.to_owned()))?;
        Ok(self.kept)
    }

    fn look_at(&self, name: &str) -> Result<Found> {
        match self.ledger.look_at(self.folder, name) {
            Found::Foreign => Err(not_ours(&self.folder.join(name))),
            found => Ok(found),
        }
    }

    /// Copies `grades.csv` to `grades.edited-1.csv`.
    fn keep_edits(&mut self, name: &str) -> Result<()> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let mut copies = (1..).map(|number| format!("{stem}.edited-{number}.{extension}"));
        let copy = copies
            .find(|copy| !self.folder.join(copy).exists())
            .unwrap_or_default();
        self.stage(&copy, &fs::read(self.folder.join(name))?, true)?;
        self.kept.push(self.folder.join(copy));
        Ok(())
    }

    /// Writes a file whoever has changed it, and does not list it as ours.
    pub fn stage(&mut self, name: &str, bytes: &[u8], precious: bool) -> Result<()> {
        let added = self.staging.add(name, bytes, precious);
        added.with_context(|| unwritten(self.folder))
    }
}

pub fn not_ours(path: &Path) -> anyhow::Error {
    anyhow!(
        "{} was not written by grade, and would be replaced: \
         move it, or choose another folder with --out",
        path.display()
    )
}

fn unwritten(folder: &Path) -> String {
    let folder = folder.display();
    format!("cannot write the results to {folder}; the earlier ones are as they were")
}
