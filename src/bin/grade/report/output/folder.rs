//! The reports and the stored results in the output folder.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::batch::{Batch, not_ours};
use super::ledger::{Found, Ledger};
use super::lock::{LOCK, Turn, unwritable};
use super::staging;
use crate::model::Sources;
use crate::report::words::Audience;
use crate::report::{grades_csv, html, results_json, text};
use crate::results::{Decisions, Results, Submission, Versioned};
use crate::score;
use crate::text::{clip, decode, visible};

const RESULTS: &str = "results.json";
const DECISIONS: &str = "decisions.toml";
const SOURCES: &str = ".sources.json";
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

/// Other commands wait for as long as this exists.
pub struct Output {
    pub folder: PathBuf,
    turn: Turn,
}

impl Output {
    /// For a run.
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| unwritable(folder))?;
        Self::new(folder, Turn::for_run(folder)?)
    }

    fn new(folder: &Path, turn: Turn) -> Result<Self> {
        staging::finish(folder).with_context(|| unwritable(folder))?;
        Ok(Self {
            folder: folder.to_owned(),
            turn,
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
        let output = Self::new(folder, Turn::wait_for(folder)?)?;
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

    /// Those that have not been undone.
    pub fn decisions(&self) -> Result<Decisions> {
        let Some(text) = self.read(DECISIONS)? else {
            return Ok(Decisions::default());
        };
        self.parse_decisions(&text)
    }

    fn parse_decisions(&self, text: &str) -> Result<Decisions> {
        let path = || self.folder.join(DECISIONS).display().to_string();
        let versioned: Versioned = toml::from_str(text).with_context(path)?;
        versioned.check().with_context(path)?;
        let decisions: Decisions = toml::from_str(text).with_context(path)?;
        Ok(decisions.in_force())
    }

    /// Pages can do without them, so a damaged file only costs the listings.
    pub fn sources(&self) -> Sources {
        let text = self.read(SOURCES).ok().flatten().unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// The file's text with these entries, and the decisions that would then be in force. They go
    /// at its end, so that whatever the instructor wrote in it stays.
    pub fn decisions_with(&self, new: &Decisions) -> Result<(String, Decisions)> {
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
        let decisions = self.parse_decisions(&text)?;
        Ok((text, decisions))
    }

    /// Writes every report beside its place first, so that a full disk changes none of them.
    /// Gives the copies that were made of reports which someone had changed.
    pub fn publish(
        &self,
        results: &Results,
        sources: &Sources,
        decisions: &Decisions,
    ) -> Result<Vec<PathBuf>> {
        self.publish_with(None, results, sources, decisions)
    }

    /// The same, with a new text for `decisions.toml`. It is saved with the reports, or not at all.
    pub fn publish_with(
        &self,
        decisions_text: Option<&str>,
        results: &Results,
        sources: &Sources,
        decisions: &Decisions,
    ) -> Result<Vec<PathBuf>> {
        let mut batch = Batch::new(&self.folder, self.ledger())?;
        if let Some(text) = decisions_text {
            batch.stage(DECISIONS, text.as_bytes(), true)?;
        }
        // A run puts every report right. Anything else leaves alone those that it does not change.
        let add = if self.turn.is_for_run() {
            Batch::add
        } else {
            Batch::update
        };
        let mut feedback = BTreeSet::new();
        for submission in &results.submissions {
            for (stem, view) in views(submission) {
                let [plain_name, page_name] = feedback_names(&stem);
                let plain = text::feedback(&view, results, Audience::Students);
                add(&mut batch, &plain_name, plain.as_bytes())?;
                add(
                    &mut batch,
                    &page_name,
                    html::feedback(&view, results)?.as_bytes(),
                )?;
                feedback.extend([plain_name, page_name]);
            }
        }
        batch.remove(|name| name.starts_with(FEEDBACK) && !feedback.contains(name));
        add(&mut batch, GRADES, &grades_csv::render(results)?)?;
        add(
            &mut batch,
            INDEX,
            html::index(results, sources, decisions)?.as_bytes(),
        )?;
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

/// The team's report, and one for each student who is told more, with the stems of their files.
fn views(submission: &Submission) -> Vec<(String, Cow<'_, Submission>)> {
    let mut views = vec![(submission.id.clone(), Cow::Borrowed(submission))];
    for student in &submission.students {
        if let Some(own) = score::as_seen_by(student, submission) {
            let key = score::student_key(student);
            let mut stem = format!("{} for {}", submission.id, clip(&visible(&key), 80));
            let team = submission.students.iter();
            if team.filter(|one| score::student_key(one) == key).count() > 1 {
                let handle = visible(student.handle().unwrap_or_default());
                stem += &format!(" ({})", clip(&handle, 40));
            }
            views.push((stem, Cow::Owned(own)));
        }
    }
    views
}

fn feedback_names(id: &str) -> [String; 2] {
    ["txt", "html"].map(|extension| format!("{FEEDBACK}{}.{extension}", id.replace('/', "_")))
}
