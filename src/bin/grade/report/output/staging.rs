//! Changes a set of files all together, even if the command is killed.
//!
//! The new versions wait in a hidden folder. A list of the moves is put there last. Without that
//! list, the next command throws the folder away, and with it, finishes the moves.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

const FOLDER: &str = ".grade-staging";
const PLAN: &str = "plan.json";

#[derive(Default, Serialize, Deserialize)]
struct Plan {
    /// Where each waiting file goes. It is named by its index here.
    moves: Vec<String>,
    removals: Vec<String>,
}

pub struct Staging {
    output: PathBuf,
    plan: Plan,
}

impl Staging {
    pub fn new(output: &Path) -> Result<Self> {
        finish(output)?;
        fs::create_dir(output.join(FOLDER))?;
        Ok(Self {
            output: output.to_owned(),
            plan: Plan::default(),
        })
    }

    /// A file that would not change is left alone. A `precious` one survives a power cut.
    pub fn add(&mut self, name: &str, bytes: &[u8], precious: bool) -> Result<()> {
        let path = self.output.join(name);
        if fs::read(&path).is_ok_and(|present| present == bytes) {
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.output))?;
        let number = self.plan.moves.len().to_string();
        let mut file = File::create(self.output.join(FOLDER).join(number))?;
        file.write_all(bytes)?;
        if precious {
            file.sync_all()?;
        }
        self.plan.moves.push(name.to_owned());
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.plan.removals.push(name.to_owned());
    }

    /// From here on the changes count, and [`finish`] makes them.
    pub fn store_plan(&self) -> Result<()> {
        let folder = self.output.join(FOLDER);
        fs::write(folder.join("unfinished"), serde_json::to_vec(&self.plan)?)?;
        Ok(fs::rename(folder.join("unfinished"), folder.join(PLAN))?)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let folder = self.output.join(FOLDER);
        if !folder.join(PLAN).exists() {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// Carries out the changes that were committed, and drops those that were not.
pub fn finish(output: &Path) -> Result<()> {
    let folder = output.join(FOLDER);
    let stored = fs::read(folder.join(PLAN)).unwrap_or_default();
    let plan: Plan = serde_json::from_slice(&stored).unwrap_or_default();
    for name in &plan.removals {
        unless_done(fs::remove_file(output.join(name)))?;
    }
    for (index, name) in plan.moves.iter().enumerate() {
        unless_done(fs::rename(
            folder.join(index.to_string()),
            output.join(name),
        ))?;
    }
    Ok(unless_done(fs::remove_dir_all(folder))?)
}

fn unless_done(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files after a kill and the next command. `moves` is how many had been made, if the
    /// list of them was complete.
    fn after_a_kill(moves: Option<usize>) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path();
        for name in ["a", "b", "gone"] {
            fs::write(output.join(name), "old").unwrap();
        }
        let mut staging = Staging::new(output).unwrap();
        staging.add("a", b"new", false).unwrap();
        staging.add("b", b"new", false).unwrap();
        staging.remove("gone");
        if let Some(moves) = moves {
            staging.store_plan().unwrap();
            for (index, name) in ["a", "b"].iter().enumerate().take(moves) {
                let waiting = output.join(FOLDER).join(index.to_string());
                fs::rename(waiting, output.join(name)).unwrap();
            }
        }
        std::mem::forget(staging);

        finish(output).unwrap();
        let mut files = Vec::new();
        for entry in fs::read_dir(output).unwrap().flatten() {
            let text = fs::read_to_string(entry.path()).unwrap();
            files.push(format!("{} {text}", entry.file_name().display()));
        }
        files.sort();
        files
    }

    #[test]
    fn a_kill_at_any_step_leaves_all_the_old_files_or_all_the_new() {
        assert_eq!(after_a_kill(None), ["a old", "b old", "gone old"]);
        for moves in 0..=2 {
            assert_eq!(after_a_kill(Some(moves)), ["a new", "b new"]);
        }
    }
}
