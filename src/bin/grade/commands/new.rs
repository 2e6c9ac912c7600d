//! `grade new`: an assignment to start from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

use super::terminal::{quoted, say};
use crate::assignment::{Assignment, Files, SETTINGS};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/starters");

/// Starts an assignment: a small one that works, or a copy of another to edit
#[derive(clap::Args)]
#[command(after_help = examples())]
pub struct Arguments {
    /// A folder that is empty, or does not exist yet
    folder: PathBuf,
    /// What to copy: a starter, a bundled assignment, or a folder
    #[arg(long, value_name = "NAME|FOLDER", default_value = "running-total")]
    assignment: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.folder.exists()
            && fs::read_dir(&self.folder).map_or(true, |mut entries| entries.next().is_some())
        {
            bail!(
                "{} exists and is not an empty folder: choose a new name",
                self.folder.display()
            );
        }
        for (name, bytes) in files_to_copy(&self.assignment)?.by_path {
            let path = self.folder.join(name);
            let written = fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| fs::write(&path, bytes));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let folder = quoted(&self.folder);
        say(&format!(
            "Wrote {folder}. Edit its {SETTINGS}, its solution and its cases or tests, and then:\n  \
             grade verify {folder}\n  grade run SUBMISSIONS --assignment {folder}\n"
        ));
        Ok(())
    }
}

fn files_to_copy(choice: &Path) -> Result<Files> {
    let is_on_disk = choice.join(SETTINGS).exists();
    if !is_on_disk && let Some(starter) = STARTERS.dirs().find(|starter| starter.path() == choice) {
        return Ok(Files::embedded(starter));
    }
    let name = choice.display().to_string();
    if !choice.exists() && Files::bundled(&name).is_none() {
        bail!(
            "there is no `{name}` to copy. Give a folder, or one of these names.\n{}",
            choices()
        );
    }
    Ok(Assignment::load(choice)?.files)
}

fn examples() -> String {
    format!(
        "{}\n\nExample:\n  grade new lab1\n  grade new lab2 --assignment data-files",
        choices()
    )
}

fn choices() -> String {
    let mut lines = vec!["Starters, one for each kind of lab:".to_owned()];
    for starter in STARTERS.dirs() {
        lines.push(format!("  {}", starter.path().display()));
    }
    lines.push("Bundled assignments:".to_owned());
    for name in Files::bundled_names() {
        lines.push(format!("  {name}"));
    }
    lines.join("\n")
}
