//! Takes turns at an output folder.
//!
//! A review or an export has the folder only while it reads and saves, so others simply wait. A run
//! has it for minutes, and holds a second lock to say so.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

pub const LOCK: &str = ".lock";
const RUN_LOCK: &str = ".run.lock";

/// The folder is free again when this is dropped, or its process ends.
pub struct Turn {
    _folder: File,
    run: Option<File>,
}

impl Turn {
    /// A second run would only do the same work again, so it does not wait for the first.
    pub fn for_run(folder: &Path) -> Result<Self> {
        let run = open(folder, RUN_LOCK)?;
        match run.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another `grade` is using {}: wait for it, or choose another folder with --out",
                folder.display()
            ),
            locked => locked.with_context(|| unwritable(folder))?,
        }
        let lock = open(folder, LOCK)?;
        lock.lock().with_context(|| unwritable(folder))?;
        Ok(Self {
            _folder: lock,
            run: Some(run),
        })
    }

    pub fn wait_for(folder: &Path) -> Result<Self> {
        let lock = open(folder, LOCK)?;
        if lock.try_lock().is_err() {
            let shown = folder.display();
            let _ = writeln!(
                io::stderr(),
                "Waiting for another `grade` that is using {shown}."
            );
            lock.lock().with_context(|| unwritable(folder))?;
        }
        Ok(Self {
            _folder: lock,
            run: None,
        })
    }

    pub fn is_for_run(&self) -> bool {
        self.run.is_some()
    }
}

fn open(folder: &Path, name: &str) -> Result<File> {
    let file = File::options()
        .append(true)
        .create(true)
        .open(folder.join(name));
    file.with_context(|| unwritable(folder))
}

pub fn unwritable(folder: &Path) -> String {
    format!(
        "cannot write to {}; ask its owner for the right to, or choose another folder with --out",
        folder.display()
    )
}
