//! The files that we wrote into a folder, and what they held then.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::text::digest;

pub const LEDGER: &str = ".written.json";

/// The digest of each file, by its path in the folder.
#[derive(Default)]
pub struct Ledger(BTreeMap<String, String>);

/// What lies at a path.
#[derive(Debug, PartialEq)]
pub enum Found {
    Nothing,
    Ours,
    /// Ours, with someone's changes.
    Edited,
    Foreign,
}

impl Ledger {
    pub fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join(LEDGER)).ok()?;
        serde_json::from_slice(&bytes).ok().map(Self)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        serde_json::to_vec_pretty(&self.0).context("cannot list the files that were written")
    }

    pub fn note(&mut self, name: &str, bytes: &[u8]) {
        self.0.insert(name.to_owned(), digest([bytes]));
    }

    /// For a file of ours whose first contents are not known. No contents have this digest.
    pub fn note_as_edited(&mut self, name: &str) {
        self.0.insert(name.to_owned(), String::new());
    }

    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn has_written(&self, name: &str, bytes: &[u8]) -> bool {
        self.0.get(name) == Some(&digest([bytes]))
    }

    pub fn look_at(&self, folder: &Path, name: &str) -> Found {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            return Found::Nothing;
        }
        match (self.0.get(name), fs::read(path)) {
            (Some(written), Ok(bytes)) if *written == digest([&bytes]) => Found::Ours,
            (Some(_), Ok(_)) => Found::Edited,
            _ => Found::Foreign,
        }
    }
}
