//! An assignment's files, from a folder or built into `grade`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, DirEntry, include_dir};

use crate::model::SourceFile;
use crate::text::{decode, digest};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/assignments");

pub const SETTINGS: &str = "assignment.toml";

/// An assignment's own folders. A class or its grades may lie beside them.
const FOLDERS: [&str; 5] = ["cases", "solution", "reference", "drivers", "stand-ins"];

/// Contents by path, with `/` between the parts.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn bundled_names() -> Vec<String> {
        BUNDLED
            .dirs()
            .map(|folder| folder.path().display().to_string())
            .collect()
    }

    pub fn bundled(name: &str) -> Option<Self> {
        Self::bundled_names()
            .contains(&name.to_owned())
            .then(|| BUNDLED.get_dir(name).map(Self::embedded))?
    }

    pub fn embedded(root: &Dir) -> Self {
        let mut files = Self::default();
        let mut pending: Vec<&DirEntry> = root.entries().iter().collect();
        while let Some(entry) = pending.pop() {
            pending.extend(entry.children());
            if let (Some(file), Ok(path)) =
                (entry.as_file(), entry.path().strip_prefix(root.path()))
            {
                files
                    .0
                    .insert(path.display().to_string(), file.contents().to_vec());
            }
        }
        files
    }

    pub fn read(folder: &Path) -> Result<Self> {
        if !folder.join(SETTINGS).is_file() {
            bail!(
                "{} has no {SETTINGS}; `grade new FOLDER` starts an assignment",
                folder.display()
            );
        }
        let mut files = Self::default();
        let mut pending: Vec<String> = FOLDERS
            .into_iter()
            .chain([SETTINGS, "README.md"])
            .map(str::to_owned)
            .collect();
        while let Some(name) = pending.pop() {
            let path = folder.join(&name);
            let unreadable = || format!("cannot read {}", path.display());
            if path.is_file() {
                files
                    .0
                    .insert(name, fs::read(&path).with_context(unreadable)?);
            } else if path.is_dir() {
                for entry in fs::read_dir(&path).with_context(unreadable)? {
                    let child = entry?.file_name().to_string_lossy().into_owned();
                    if !child.starts_with('.') {
                        pending.push(format!("{name}/{child}"));
                    }
                }
            }
        }
        Ok(files)
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.0.get(path).map(|bytes| decode(bytes).0)
    }

    /// The files below a folder, with paths that start from it.
    pub fn below(&self, folder: &str) -> Vec<SourceFile> {
        let prefix = format!("{folder}/");
        let inside = self
            .0
            .iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(&prefix)?, bytes)));
        inside
            .map(|(path, bytes)| SourceFile {
                path: path.to_owned(),
                text: decode(bytes).0,
            })
            .collect()
    }

    pub fn digest(&self) -> String {
        digest(
            self.0
                .iter()
                .flat_map(|(path, bytes)| [path.as_bytes(), bytes]),
        )
    }
}
