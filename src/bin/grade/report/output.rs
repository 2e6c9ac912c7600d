//! The output folder. One command at a time has it, and its files change whole or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};

use super::{Audience, grades_csv, html, text};
use crate::model::{Decisions, Results, SourceFile, Versioned};
use crate::text::decode;

const RESULTS: &str = "results.json";
const DECISIONS: &str = "decisions.toml";
const SOURCES: &str = ".sources.json";

/// Held while stored files change. An interrupt takes it for good, so it stops between two writes.
pub static WRITING: Mutex<()> = Mutex::new(());

/// The graded files of each submission, by its id.
pub type Sources = BTreeMap<String, Vec<SourceFile>>;

pub struct Output {
    pub folder: PathBuf,
    _lock: File,
}

impl Output {
    pub fn create(folder: &Path) -> Result<Self> {
        let unwritable = || {
            format!(
                "cannot write to {}; choose another folder with --out",
                folder.display()
            )
        };
        fs::create_dir_all(folder).with_context(unwritable)?;
        let lock = File::create(folder.join(".lock")).with_context(unwritable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another `grade` is using {}: wait for it, or choose another folder with --out",
                    folder.display()
                )
            }
            locked => locked.with_context(unwritable)?,
        }
        Ok(Self {
            folder: folder.to_owned(),
            _lock: lock,
        })
    }

    /// A folder that a run has finished with, and its results.
    pub fn open(folder: &Path) -> Result<(Self, Results)> {
        let absent = || {
            format!(
                "{} has no {RESULTS}: `grade run` comes first, or name its --out folder",
                folder.display()
            )
        };
        if !folder.join(RESULTS).is_file() {
            bail!(absent());
        }
        let output = Self::create(folder)?;
        let results = output.results()?.with_context(absent)?;
        Ok((output, results))
    }

    /// Whether a folder holds a run's output, and so is no student's.
    pub fn is_one(folder: &Path) -> bool {
        folder.join(".lock").is_file() && folder.join(SOURCES).is_file()
    }

    fn read(&self, name: &str) -> Result<Option<String>> {
        match fs::read(self.folder.join(name)) {
            Ok(bytes) => Ok(Some(decode(&bytes).0)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error)
                .with_context(|| format!("cannot read {}", self.folder.join(name).display())),
        }
    }

    pub fn results(&self) -> Result<Option<Results>> {
        let parse = |text: String| -> Result<Results> {
            serde_json::from_str::<Versioned>(&text)?.check()?;
            Ok(serde_json::from_str(&text)?)
        };
        let path = self.folder.join(RESULTS);
        self.read(RESULTS)?.map(parse).transpose().with_context(|| {
            format!(
                "{} is not one that grade can use; move it away",
                path.display()
            )
        })
    }

    pub fn decisions(&self) -> Result<Decisions> {
        let parse = |text: String| -> Result<Decisions> {
            toml::from_str::<Versioned>(&text)?.check()?;
            Ok(toml::from_str(&text)?)
        };
        let decisions = self.read(DECISIONS)?.map(parse).transpose();
        Ok(decisions
            .with_context(|| self.folder.join(DECISIONS).display().to_string())?
            .unwrap_or_default())
    }

    /// Pages can do without them, so a damaged file only costs the listings.
    pub fn sources(&self) -> Sources {
        self.read(SOURCES)
            .ok()
            .flatten()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    /// Adds to the end of the file, so that whatever the instructor wrote in it stays.
    pub fn record(&self, new: &Decisions) -> Result<()> {
        let added = toml::to_string(new)?;
        let text = match self.read(DECISIONS)? {
            Some(text) => format!(
                "{}\n{}",
                text.trim_end(),
                added.split_once('\n').unwrap_or_default().1
            ),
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
        earlier: Option<&Results>,
    ) -> Result<()> {
        let staging = self.folder.join(".staging");
        let _ = fs::remove_dir_all(&staging);
        let published = self
            .stage(&staging, results, sources, decisions)
            .and_then(|staged| {
                let _writing = WRITING.lock();
                for (temporary, name) in staged {
                    fs::rename(temporary, self.folder.join(name))?;
                }
                let gone = earlier
                    .iter()
                    .flat_map(|it| &it.submissions)
                    .filter(|it| results.submissions.iter().all(|now| now.id != it.id));
                for name in
                    gone.flat_map(|it| ["txt", "html"].map(|ending| feedback_name(&it.id, ending)))
                {
                    let _ = fs::remove_file(self.folder.join(name));
                }
                Ok(())
            });
        let _ = fs::remove_dir_all(&staging);
        published.with_context(|| {
            format!(
                "cannot write the results to {}; the earlier ones are as they were",
                self.folder.display()
            )
        })
    }

    fn stage(
        &self,
        staging: &Path,
        results: &Results,
        sources: &Sources,
        decisions: &Decisions,
    ) -> Result<Vec<(PathBuf, String)>> {
        fs::create_dir_all(staging)?;
        fs::create_dir_all(self.folder.join("feedback"))?;
        let mut staged = Vec::new();
        let mut stage = |name: String, bytes: Vec<u8>| -> Result<()> {
            if fs::read(self.folder.join(&name)).is_ok_and(|present| present == bytes) {
                return Ok(());
            }
            let temporary = staging.join(staged.len().to_string());
            let mut file = File::create(&temporary)?;
            file.write_all(&bytes)?;
            // The rest can be made again from these two.
            if name == RESULTS || name == SOURCES {
                file.sync_all()?;
            }
            staged.push((temporary, name));
            Ok(())
        };
        for submission in &results.submissions {
            stage(
                feedback_name(&submission.id, "txt"),
                text::feedback(submission, results, Audience::Students).into(),
            )?;
            stage(
                feedback_name(&submission.id, "html"),
                html::feedback(submission, results)?.into(),
            )?;
        }
        stage("grades.csv".into(), grades_csv::render(results)?)?;
        stage(
            "index.html".into(),
            html::index(results, sources, decisions)?.into(),
        )?;
        stage(SOURCES.into(), serde_json::to_vec(sources)?)?;
        stage(
            RESULTS.into(),
            (serde_json::to_string_pretty(results)? + "\n").into(),
        )?;
        Ok(staged)
    }
}

fn feedback_name(id: &str, ending: &str) -> String {
    format!("feedback/{}.{ending}", id.replace('/', "_"))
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let _writing = WRITING.lock();
        let folder = std::path::absolute(path)?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
