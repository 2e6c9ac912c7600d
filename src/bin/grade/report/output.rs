//! The output folder. One command at a time has it, and its files change whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::atomic::{WRITING, write_atomically};
use super::words::Audience;
use super::{grades_csv, html, results_json, text};
use crate::model::{Decisions, Results, Sources, Versioned};
use crate::text::decode;

const RESULTS: &str = "results.json";
const DECISIONS: &str = "decisions.toml";
const SOURCES: &str = ".sources.json";
const LOCK: &str = ".lock";

pub struct Output {
    pub folder: PathBuf,
    _lock: File,
}

impl Output {
    pub fn create(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let unwritable = || format!("cannot write to {shown}; choose another folder with --out");
        fs::create_dir_all(folder).with_context(unwritable)?;
        let lock = File::create(folder.join(LOCK)).with_context(unwritable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another `grade` is using {shown}: wait for it, or choose another folder with --out"
            ),
            locked => locked.with_context(unwritable)?,
        }
        Ok(Self {
            folder: folder.to_owned(),
            _lock: lock,
        })
    }

    /// A folder that a run has finished with, and its results.
    pub fn open(folder: &Path) -> Result<(Self, Results)> {
        let shown = folder.display();
        let absent = || {
            format!("{shown} has no {RESULTS}: `grade run` comes first, or name its --out folder")
        };
        if !folder.join(RESULTS).is_file() {
            bail!(absent());
        }
        let output = Self::create(folder)?;
        let results = output.results()?.with_context(absent)?;
        Ok((output, results))
    }

    /// Whether a folder holds a run's output, and so is no student's.
    pub fn is_output_folder(folder: &Path) -> bool {
        folder.join(LOCK).is_file() && folder.join(SOURCES).is_file()
    }

    fn read(&self, name: &str) -> Result<Option<String>> {
        let path = self.folder.join(name);
        match fs::read(&path) {
            Ok(bytes) => Ok(Some(decode(&bytes).0)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// The last run's results, if there was one.
    pub fn results(&self) -> Result<Option<Results>> {
        let Some(text) = self.read(RESULTS)? else {
            return Ok(None);
        };
        let path = self.folder.join(RESULTS);
        let unusable = || {
            format!(
                "{} is not one that grade can use; move it away",
                path.display()
            )
        };
        results_json::parse(&text).with_context(unusable).map(Some)
    }

    pub fn decisions(&self) -> Result<Decisions> {
        let Some(text) = self.read(DECISIONS)? else {
            return Ok(Decisions::default());
        };
        let path = || self.folder.join(DECISIONS).display().to_string();
        let versioned: Versioned = toml::from_str(&text).with_context(path)?;
        versioned.check().with_context(path)?;
        toml::from_str(&text).with_context(path)
    }

    /// Pages can do without them, so a damaged file only costs the listings.
    pub fn sources(&self) -> Sources {
        let text = self.read(SOURCES).ok().flatten().unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// Adds to the end of the file, so that whatever the instructor wrote in it stays.
    pub fn record(&self, new: &Decisions) -> Result<()> {
        let added = toml::to_string(new)?;
        let text = match self.read(DECISIONS)? {
            Some(text) => {
                let (_format_line, entries) = added.split_once('\n').unwrap_or_default();
                format!("{}\n{entries}", text.trim_end())
            }
            None => format!(
                "# Review decisions, oldest first. A later one overrules an earlier one.\n{added}"
            ),
        };
        write_atomically(&self.folder.join(DECISIONS), text.as_bytes())
    }

    /// Writes every report beside its place first, so that a full disk changes none of them.
    pub fn publish(
        &self,
        results: &Results,
        sources: &Sources,
        decisions: &Decisions,
    ) -> Result<()> {
        let failed = || {
            let folder = self.folder.display();
            format!("cannot write the results to {folder}; the earlier ones are as they were")
        };
        let mut staging = Staging::new(&self.folder).with_context(failed)?;
        stage_reports(&mut staging, results, sources, decisions).with_context(failed)?;
        staging.move_into_place().with_context(failed)
    }

    /// Removes the feedback of submissions that an earlier run had, and this one has not.
    pub fn remove_old_feedback(&self, earlier: &Results, results: &Results) {
        for submission in &earlier.submissions {
            if results
                .submissions
                .iter()
                .all(|now| now.id != submission.id)
            {
                for extension in ["txt", "html"] {
                    let name = feedback_name(&submission.id, extension);
                    let _ = fs::remove_file(self.folder.join(name));
                }
            }
        }
    }
}

fn feedback_name(id: &str, extension: &str) -> String {
    format!("feedback/{}.{extension}", id.replace('/', "_"))
}

fn stage_reports(
    staging: &mut Staging,
    results: &Results,
    sources: &Sources,
    decisions: &Decisions,
) -> Result<()> {
    for submission in &results.submissions {
        let plain = text::feedback(submission, results, Audience::Students);
        staging.add(&feedback_name(&submission.id, "txt"), plain.as_bytes())?;
        let page = html::feedback(submission, results)?;
        staging.add(&feedback_name(&submission.id, "html"), page.as_bytes())?;
    }
    staging.add("grades.csv", &grades_csv::render(results)?)?;
    staging.add(
        "index.html",
        html::index(results, sources, decisions)?.as_bytes(),
    )?;
    staging.add(SOURCES, &serde_json::to_vec(sources)?)?;
    staging.add(RESULTS, &results_json::render(results)?)
}

/// New versions of files, waiting in a hidden folder that goes when this does.
struct Staging {
    output: PathBuf,
    folder: PathBuf,
    /// Where each is to go. A waiting file is named by its index here.
    names: Vec<String>,
}

impl Staging {
    fn new(output: &Path) -> Result<Self> {
        let folder = output.join(".staging");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder)?;
        fs::create_dir_all(output.join("feedback"))?;
        Ok(Self {
            output: output.to_owned(),
            folder,
            names: Vec::new(),
        })
    }

    /// A file that would not change is left alone.
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if fs::read(self.output.join(name)).is_ok_and(|present| present == bytes) {
            return Ok(());
        }
        let mut file = File::create(self.folder.join(self.names.len().to_string()))?;
        file.write_all(bytes)?;
        // The rest can be made again from these two, so only they have to survive a power cut.
        if name == RESULTS || name == SOURCES {
            file.sync_all()?;
        }
        self.names.push(name.to_owned());
        Ok(())
    }

    fn move_into_place(self) -> Result<()> {
        let _writing = WRITING.lock();
        for (index, name) in self.names.iter().enumerate() {
            fs::rename(self.folder.join(index.to_string()), self.output.join(name))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}
