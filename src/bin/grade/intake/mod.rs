//! From folders and downloads to submissions. Everything is read into memory, and repaired there.

mod archive;
mod documents;
mod download;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod gradescope;
mod installed;
mod names;
mod plan;
mod readme;
mod roster;
mod sheet;
mod source;
mod teams;
mod upload;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use names::{Name, first_mentions, id_key};
pub use plan::{Plan, Unit};
pub use roster::{Match, Roster};
pub use sheet::Sheet;
pub use source::Source;
pub use teams::{compare_teams, identify};
pub use upload::Upload;

use crate::assignment::Assignment;
use crate::model::SetAside;
use crate::text::{decode, list};
use archive::{Content, Entry, is_archive, is_junk, visit_path};
use download::Layout;

pub struct Class {
    /// In the order of their ids.
    pub uploads: Vec<Upload>,
    pub set_aside: Vec<SetAside>,
}

/// Reads a folder of submissions, or a course system's download, but for the paths to skip.
pub fn read_class(path: &Path, skip: &[PathBuf], assignment: &Assignment) -> Result<Class> {
    if !path.exists() {
        bail!(
            "{} does not exist: give the folder of submissions, or the zip from your course system",
            path.display()
        );
    }
    let unreadable = || {
        format!(
            "cannot read {}; give a folder of submissions, or download it again",
            path.display()
        )
    };
    let (mut paths, mut metadata) = (Vec::new(), BTreeMap::new());
    visit_path(path, skip, &mut |entry| {
        match entry.content {
            _ if is_junk(&entry.path) || entry.path.is_empty() => {}
            Content::Refused(_) => {}
            Content::Folder | Content::Installed => paths.push(entry.path + "/"),
            Content::File(reader) if entry.path.ends_with(gradescope::METADATA) => {
                metadata.insert(entry.path.clone(), read_text(reader, 256 << 20)?);
                paths.push(entry.path);
            }
            _ => paths.push(entry.path),
        }
        Ok(())
    })
    .with_context(unreadable)?;
    if let [only] = paths.as_slice()
        && path.is_dir()
        && is_archive(only)
        && let Ok(class) = read_class(&path.join(only), skip, assignment)
        && class
            .uploads
            .iter()
            .any(|upload| upload.uploader.is_some() || !upload.listed.is_empty())
    {
        return Ok(class);
    }

    let layout = Layout::recognise(&paths, path.is_file());
    let listed = metadata.get(&format!("{}{}", layout.wrapper, gradescope::METADATA));
    let listed = listed
        .map(|text| gradescope::uploads(text))
        .transpose()?
        .unwrap_or_default();
    let mut sorter = Sorter {
        uploads: listed
            .into_iter()
            .map(|upload| (upload.id.clone(), upload))
            .collect(),
        set_aside: Vec::new(),
        layout,
        assignment,
    };
    visit_path(path, skip, &mut |entry| sorter.sort(entry)).with_context(unreadable)?;
    let Sorter {
        uploads, set_aside, ..
    } = sorter;
    let loose = set_aside
        .iter()
        .map(|it| it.path.as_str())
        .filter(|it| upload::language(it, assignment).is_some());
    let loose: Vec<&str> = loose
        .filter(|path| !path.contains('/') && !path.contains("_attempt_"))
        .collect();
    if !loose.is_empty() && uploads.values().all(|upload| upload.files.is_empty()) {
        let path = path.display();
        bail!(
            "{path} looks like one submission ({}): grade the folder above it, or use `grade check`",
            list(loose, 3)
        );
    }
    if uploads.is_empty() {
        bail!(
            "{} holds no submissions: put each student's files in a folder or a zip of their own",
            path.display()
        );
    }
    Ok(Class {
        uploads: with_unique_ids(uploads),
        set_aside,
    })
}

/// Reads one submission: a folder, an archive or a single file.
pub fn read_one(path: &Path, assignment: &Assignment) -> Result<Upload> {
    let whole = path
        .canonicalize()
        .with_context(|| format!("cannot find the submission {}", path.display()))?;
    let name = whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let mut upload = Upload::named(archive::archive_stem(&name).unwrap_or(&name).to_owned());
    if whole.is_dir() {
        visit_path(&whole, &[], &mut |entry| {
            upload.add(entry, assignment);
            Ok(())
        })?;
    } else {
        let mut file =
            File::open(&whole).with_context(|| format!("cannot read {}", path.display()))?;
        let size = file.metadata()?.len();
        upload.add(
            Entry {
                path: name,
                size,
                modified: 0,
                content: Content::File(&mut file),
            },
            assignment,
        );
    }
    Ok(upload)
}

/// The model solution, as if it had been handed in.
pub fn read_solution(assignment: &Assignment) -> Upload {
    let mut upload = Upload::named("solution".into());
    for file in assignment.files.below("solution") {
        let content = Content::File(&mut file.text.as_bytes());
        upload.add(
            Entry {
                path: file.path,
                size: 0,
                modified: 0,
                content,
            },
            assignment,
        );
    }
    upload
}

fn read_text(reader: &mut dyn Read, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).0)
}

/// Hands each entry of a download to its submission.
struct Sorter<'a> {
    layout: Layout,
    assignment: &'a Assignment,
    uploads: BTreeMap<String, Upload>,
    set_aside: Vec<SetAside>,
}

impl Sorter<'_> {
    fn sort(&mut self, entry: Entry) -> Result<()> {
        let is_folder = matches!(entry.content, Content::Folder | Content::Installed);
        let path = entry
            .path
            .strip_prefix(&self.layout.wrapper)
            .unwrap_or(&entry.path)
            .to_owned();
        let top = path.split('/').next().unwrap_or_default();
        if path == gradescope::METADATA
            || (is_folder && format!("{}/", entry.path).len() <= self.layout.wrapper.len())
        {
            return Ok(());
        }
        // Where there is one program to write, a file for each student is a class too.
        let is_program = |name: &str| {
            matches!(self.assignment.exercises.as_slice(), [only] if only.checks.iter().all(|it| it.members.is_empty()))
                && upload::language(name, self.assignment).is_some()
        };
        let claim = match entry.content {
            Content::Refused(reason) if top == ".." => Err(reason),
            _ if is_junk(top) => Err("hidden, or left by an operating system"),
            Content::Refused(reason) => match self.layout.claim(&path, false, |_| false) {
                Ok(claim) if claim.uploader.is_some() || self.uploads.contains_key(&claim.key) => {
                    Ok(claim)
                }
                _ => Err(reason),
            },
            // A folder that cannot be opened is still some student's.
            Content::Unreadable(_) => self.layout.claim(&path, false, |_| true),
            _ => self.layout.claim(&path, is_folder, is_program),
        };
        let claim = match claim {
            Ok(claim) => claim,
            Err(reason) => {
                let path = if is_junk(top) { top.to_owned() } else { path };
                if self.set_aside.last().is_none_or(|last| last.path != path) {
                    self.set_aside.push(SetAside {
                        path,
                        reason: reason.to_owned(),
                    });
                }
                return Ok(());
            }
        };
        let upload = self
            .uploads
            .entry(claim.key)
            .or_insert_with(|| Upload::named(claim.id));
        upload.uploader = upload.uploader.take().or(claim.uploader);
        upload.late |= claim.late;
        if !is_folder && upload.listed.is_empty() {
            upload.time = upload.time.max(claim.time.unwrap_or(entry.modified));
        }
        match (entry.content, &mut upload.uploader) {
            (Content::File(reader), Some(uploader)) if claim.is_receipt => {
                download::read_receipt(&read_text(reader, 1 << 16).unwrap_or_default(), uploader);
            }
            (content, _) => upload.add(
                Entry {
                    path: claim.path,
                    content,
                    ..entry
                },
                self.assignment,
            ),
        }
        Ok(())
    }
}

/// An id names a feedback file, also where letter case does not count.
fn with_unique_ids(uploads: BTreeMap<String, Upload>) -> Vec<Upload> {
    let mut taken = BTreeSet::new();
    let mut unique: Vec<Upload> = Vec::new();
    for (key, mut upload) in uploads {
        let safe = |name: &str| {
            crate::text::clip(name.trim_start_matches('.'), 120)
                .replace(|it: char| it.is_control() || "/\\".contains(it), "_")
        };
        let numbered = (2..).map(|number| format!("{}-{number}", safe(&upload.id)));
        let mut choices = [safe(&upload.id), safe(&key)].into_iter().chain(numbered);
        upload.id = choices
            .find(|id| !id.is_empty() && taken.insert(id.to_lowercase()))
            .unwrap_or_default();
        unique.push(upload);
    }
    unique.sort_by(|a, b| a.id.cmp(&b.id));
    unique
}
