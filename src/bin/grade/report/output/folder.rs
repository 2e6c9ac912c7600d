//! The reports and the stored results in the output folder.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::batch::{Batch, not_ours};
use super::ledger::{Found, Ledger};
use super::staging::{self, Staging};
use crate::model::{Decisions, Results, Sources, Versioned};
use crate::report::words::Audience;
use crate::report::{grades_csv, html, results_json, text};
use crate::text::decode;

const RESULTS: &str = "results.json";
const DECISIONS: &str = "decisions.toml";
const SOURCES: &str = ".sources.json";
const LOCK: &str = ".lock";
const GRADES: &str = "grades.csv";
const INDEX: &str = "index.html";
const FEEDBACK: &str = "feedback/";
/// What release 0.1 wrote, apart from feedback.
const RELEASED_NAMES: [&str; 7] = [
    RESULTS,
    SOURCES,
    GRADES,
    INDEX,
    "moodle-worksheet.csv",
    "moodle-feedback.zip",
    "canvas-gradebook.csv",
];
/// A report that is newer than the results by more than this was not written with them.
const MOST_TIME_TO_PUBLISH: Duration = Duration::from_secs(60);

pub struct Output {
    pub folder: PathBuf,
    _lock: File,
}

impl Output {
    pub fn create(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let unwritable = || format!("cannot write to {shown}; choose another folder with --out");
        fs::create_dir_all(folder).with_context(unwritable)?;
        let lock = File::options()
            .append(true)
            .create(true)
            .open(folder.join(LOCK));
        let lock = lock.with_context(unwritable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another `grade` is using {shown}: wait for it, or choose another folder with --out"
            ),
            locked => locked.with_context(unwritable)?,
        }
        staging::finish(folder).with_context(unwritable)?;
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
        // A first run that was killed may have left its results waiting.
        if !folder.join(RESULTS).is_file() && !folder.join(LOCK).is_file() {
            bail!(absent());
        }
        let output = Self::create(folder)?;
        let results = output.results()?.with_context(absent)?;
        Ok((output, results))
    }

    /// Whether a run has used a folder for its output, even if it never finished.
    pub fn is_output_folder(folder: &Path) -> bool {
        let is_hidden =
            |entry: fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let has_only_hidden_files = || {
            fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .all(is_hidden)
        };
        folder.join(LOCK).is_file() && (folder.join(SOURCES).is_file() || has_only_hidden_files())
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
        let unwritable = || format!("cannot write {}", self.folder.join(DECISIONS).display());
        let mut staging = Staging::new(&self.folder).with_context(unwritable)?;
        staging
            .add(DECISIONS, text.as_bytes(), true)
            .with_context(unwritable)?;
        staging.commit().with_context(unwritable)
    }

    /// Writes every report beside its place first, so that a full disk changes none of them.
    /// Gives the copies that were made of reports which someone had changed.
    pub fn publish(
        &self,
        results: &Results,
        sources: &Sources,
        decisions: &Decisions,
    ) -> Result<Vec<PathBuf>> {
        let mut batch = Batch::new(&self.folder, self.ledger())?;
        let mut feedback = BTreeSet::new();
        for submission in &results.submissions {
            let [plain_name, page_name] = feedback_names(&submission.id);
            let plain = text::feedback(submission, results, Audience::Students);
            batch.add(&plain_name, plain.as_bytes())?;
            batch.add(&page_name, html::feedback(submission, results)?.as_bytes())?;
            feedback.extend([plain_name, page_name]);
        }
        batch.remove(|name| name.starts_with(FEEDBACK) && !feedback.contains(name));
        batch.add(GRADES, &grades_csv::render(results)?)?;
        batch.add(INDEX, html::index(results, sources, decisions)?.as_bytes())?;
        batch.add_data(SOURCES, &serde_json::to_vec(sources)?)?;
        batch.add_data(RESULTS, &results_json::render(results)?)?;
        batch.commit()
    }

    /// Writes these files, all or none. Gives the same as [`Self::publish`].
    pub fn write(&self, files: &[(&str, Vec<u8>)]) -> Result<Vec<PathBuf>> {
        let mut batch = Batch::new(&self.folder, self.ledger())?;
        for (name, bytes) in files {
            batch.add(name, bytes)?;
        }
        batch.commit()
    }

    /// Fails now if the reports of these submissions would meet someone else's file later.
    pub fn check_room<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<()> {
        let ledger = self.ledger();
        let mut names = Vec::from([GRADES, INDEX, SOURCES, RESULTS].map(String::from));
        names.extend(ids.flat_map(feedback_names));
        for name in names {
            if !ledger.has(&name) && ledger.look_at(&self.folder, &name) == Found::Foreign {
                return Err(not_ours(&self.folder.join(name)));
            }
        }
        Ok(())
    }

    fn ledger(&self) -> Ledger {
        if let Some(ledger) = Ledger::read(&self.folder) {
            return ledger;
        }
        // Release 0.1 kept no ledger, and a copy of a folder may lack its hidden files. The results
        // then show which files are ours, and the files' times show which have changed since.
        let mut ledger = Ledger::default();
        let Ok(Some(results)) = self.results() else {
            return ledger;
        };
        let mut names = Vec::from(RELEASED_NAMES.map(String::from));
        for submission in &results.submissions {
            names.extend(feedback_names(&submission.id));
        }
        for name in names {
            if self.is_newer_than_results(&name) {
                ledger.note_as_edited(&name);
            } else if let Ok(bytes) = fs::read(self.folder.join(&name)) {
                ledger.note(&name, &bytes);
            }
        }
        ledger
    }

    fn is_newer_than_results(&self, name: &str) -> bool {
        let time = |name: &str| fs::metadata(self.folder.join(name))?.modified();
        match (time(name), time(RESULTS)) {
            (Ok(own), Ok(results)) => own > results + MOST_TIME_TO_PUBLISH,
            _ => false,
        }
    }
}

fn feedback_names(id: &str) -> [String; 2] {
    ["txt", "html"].map(|extension| format!("{FEEDBACK}{}.{extension}", id.replace('/', "_")))
}
