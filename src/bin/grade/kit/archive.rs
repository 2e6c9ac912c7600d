//! Packs a kit: a launcher for each runner at the top, and everything else in one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, bail};
use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::manifest::ExerciseWriter;
use super::runners::Runner;
use super::selection::{LeftOut, Selection};
use super::store::Store;
use super::words;
use crate::intake::kit_files::FOLDER;
use crate::judge::AnswerKey;

const MANIFEST: &str = "kit.json";

pub struct Kit {
    pub zip: Vec<u8>,
    pub cases: usize,
    /// What a student types, for each runner in it.
    pub commands: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// The assignment's own files that students can read in it.
    pub shown_files: BTreeSet<String>,
}

impl Kit {
    pub fn new(answer_key: &AnswerKey) -> Result<Self> {
        let assignment = answer_key.assignment;
        let Selection { trials, left_out } = Selection::new(assignment);
        let mut store = Store::default();
        let mut exercises = Vec::new();
        let mut runners = BTreeSet::new();
        let mut shown_files = BTreeSet::new();
        let mut cases = 0;
        for (index, trials) in trials.iter().enumerate() {
            let writer = ExerciseWriter::new(answer_key, index, trials);
            let toolchains = writer.toolchains();
            if trials.is_empty() || toolchains.is_empty() {
                continue;
            }
            runners.extend(toolchains.into_iter().filter_map(Runner::of));
            cases += writer.case_count();
            for driver in writer.drivers() {
                shown_files.insert(format!("drivers/{}", driver.path));
            }
            exercises.push(writer.write(&mut store)?);
        }
        if exercises.is_empty() {
            bail!(words::nothing_to_check(&left_out));
        }
        let provided = assignment.provided();
        shown_files.extend(
            provided
                .iter()
                .map(|file| format!("provided/{}", file.path)),
        );

        let mut files = BTreeMap::new();
        let mut commands = BTreeMap::new();
        for runner in runners {
            let launcher = runner.launcher(is_check_taken(answer_key));
            files.insert(launcher.file.path, launcher.file.bytes);
            commands.insert(runner.name(), launcher.command);
            for file in runner.files() {
                files.insert(in_folder(&file.path), file.bytes);
            }
        }
        let manifest = json!({
            "title": assignment.title,
            "commands": commands,
            "left_out": words::left_out(&left_out),
            "memory_mb": assignment.limits.memory_mb,
            "has_one_exercise": assignment.exercises.len() == 1,
            "wanted_files": Vec::from_iter(assignment.exercises.iter().flat_map(|one| &one.file)),
            "provided": store.add_files(&provided),
            "exercises": exercises,
        });
        files.insert(in_folder(MANIFEST), serde_json::to_vec(&manifest)?);
        for (bytes, place) in store.places {
            files.insert(in_folder(&place), bytes);
        }
        // They are sorted by name, and students are told of Python before Java.
        let commands = Vec::from_iter(commands.into_values().rev());
        let about = words::about(&assignment.title, &commands, &left_out);
        files.insert(in_folder("ABOUT.txt"), about.into_bytes());
        Ok(Self {
            zip: zipped(&files)?,
            cases,
            commands,
            left_out,
            shown_files,
        })
    }
}

/// Whether a file is the zip of a [`Kit`].
pub fn is_kit(path: &Path) -> bool {
    let file = fs::File::open(path).ok();
    let archive = file.and_then(|file| zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.index_for_name(&in_folder(MANIFEST)).is_some())
}

fn in_folder(path: &str) -> String {
    format!("{FOLDER}/{path}")
}

/// Whether unpacking a launcher of the usual name could replace a file that the lab asks for.
fn is_check_taken(answer_key: &AnswerKey) -> bool {
    let assignment = answer_key.assignment;
    let mut names = Vec::new();
    for (index, exercise) in assignment.exercises.iter().enumerate() {
        names.push(exercise.file.as_deref().unwrap_or(&exercise.name));
        if let Some(unit) = answer_key.solution.unit(index) {
            for source in unit.sources.iter().chain(&unit.spare) {
                names.extend(source.provides.iter().map(String::as_str));
            }
        }
    }
    // Windows and macOS do not tell names apart by their case.
    names.iter().any(|name| name.eq_ignore_ascii_case("check"))
}

fn zipped(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(0o644))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
