//! Writing files so that an interrupt or a crash never leaves half of one.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};

/// Held while stored files change. An interrupt takes it for good, so it stops between two writes.
pub static WRITING: Mutex<()> = Mutex::new(());

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_and_rename(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> Result<()> {
    let _writing = WRITING.lock();
    let absolute = std::path::absolute(path)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    // A temporary file would otherwise be readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
