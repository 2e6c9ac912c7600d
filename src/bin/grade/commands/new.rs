//! `grade new`: an assignment to start from.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

use super::terminal::{quoted, say};
use crate::assignment::{Assignment, Files, SETTINGS};

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/starter");

/// Starts an assignment: a small one that works, or a copy of another to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grade new lab1\n  grade new my-hw2 --assignment cs112-hw2")]
pub struct Arguments {
    /// A folder that is empty, or does not exist yet
    folder: PathBuf,
    /// The assignment to copy: cs112-hw2, design-practice, or a folder
    #[arg(long, value_name = "NAME|FOLDER")]
    assignment: Option<PathBuf>,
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
        let files = match &self.assignment {
            Some(choice) => Assignment::load(choice)?.files,
            None => Files::embedded(&STARTER),
        };
        for (name, bytes) in files.0 {
            let path = self.folder.join(name);
            let written = fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| fs::write(&path, bytes));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let folder = quoted(&self.folder);
        say(&format!(
            "Wrote {folder}. Edit its {SETTINGS}, solution/ and cases/, and then:\n  \
             grade verify {folder}\n  grade run SUBMISSIONS --assignment {folder}\n"
        ));
        Ok(())
    }
}
