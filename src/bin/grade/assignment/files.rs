//! An assignment's files, read from a folder or built into `grade`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, DirEntry, include_dir};

use crate::model::{DataFile, SourceFile};
use crate::text::{decode, digest};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/assignments");

pub const SETTINGS: &str = "assignment.toml";
pub const REQUIREMENTS: &str = "requirements.txt";

/// Only these are read, since a class or its grades may lie in the same folder.
const OWN_PATHS: [&str; 10] = [
    SETTINGS,
    REQUIREMENTS,
    "README.md",
    "cases",
    "provided",
    "solution",
    "solutions",
    "reference",
    "drivers",
    "stand-ins",
];

#[derive(Clone, Default)]
pub struct Files {
    /// A path has `/` between its parts.
    pub by_path: BTreeMap<String, Vec<u8>>,
}

impl Files {
    pub fn bundled_names() -> Vec<String> {
        let folders = BUNDLED.dirs();
        folders
            .map(|folder| folder.path().display().to_string())
            .collect()
    }

    pub fn bundled(name: &str) -> Option<Self> {
        let folder = BUNDLED
            .dirs()
            .find(|folder| folder.path() == Path::new(name))?;
        Some(Self::embedded(folder))
    }

    /// The files of a folder that is built into `grade`.
    pub fn embedded(root: &Dir) -> Self {
        let mut files = Self::default();
        let mut pending: Vec<&DirEntry> = root.entries().iter().collect();
        while let Some(entry) = pending.pop() {
            pending.extend(entry.children());
            if let Some(file) = entry.as_file()
                && let Ok(path) = entry.path().strip_prefix(root.path())
            {
                files
                    .by_path
                    .insert(path.display().to_string(), file.contents().to_vec());
            }
        }
        files
    }

    pub fn read(folder: &Path) -> Result<Self> {
        if !folder.join(SETTINGS).is_file() {
            let folder = folder.display();
            bail!("{folder} has no {SETTINGS}; `grade new FOLDER` starts an assignment");
        }
        let mut files = Self::default();
        for name in OWN_PATHS {
            files.read_tree(folder, name)?;
        }
        Ok(files)
    }

    /// Adds a file that the settings name, with the files that it may use: all in its folder, or
    /// at the top of the assignment those of the same kind and those that it names. Any other word adds nothing.
    pub fn add_named(&mut self, root: &Path, word: &str) -> Result<()> {
        let path = Path::new(word.trim_start_matches("./"));
        if !stays_inside(path) || !root.join(path).is_file() {
            return Ok(());
        }
        if let Some(folder) = path.parent().filter(|folder| *folder != Path::new("")) {
            return self.read_tree(root, &folder.display().to_string());
        }
        let text = decode(&fs::read(root.join(path))?).0;
        for entry in fs::read_dir(root)? {
            let sibling = entry?.path();
            let name = sibling.file_name().unwrap_or_default();
            let name = name.display().to_string();
            let mut spellings = ['"', '\'', '/'].iter();
            let is_named = spellings.any(|before| text.contains(&format!("{before}{name}")));
            if sibling.is_file() && (is_named || sibling.extension() == path.extension()) {
                self.read_tree(root, &name)?;
            }
        }
        Ok(())
    }

    /// Adds all in a folder that the settings name. Any other path adds nothing.
    pub fn add_folder(&mut self, root: &Path, folder: &str) -> Result<()> {
        let folder = folder.trim_end_matches('/');
        if folder.is_empty() || !stays_inside(Path::new(folder)) {
            return Ok(());
        }
        self.read_tree(root, folder)
    }

    /// Adds a file, or everything below a folder that is not hidden.
    fn read_tree(&mut self, root: &Path, name: &str) -> Result<()> {
        let path = root.join(name);
        let unreadable = || format!("cannot read {}", path.display());
        if path.is_file() {
            let bytes = fs::read(&path).with_context(unreadable)?;
            self.by_path.insert(name.to_owned(), bytes);
        } else if path.is_dir() {
            for entry in fs::read_dir(&path).with_context(unreadable)? {
                let child = entry?.file_name().display().to_string();
                if !child.starts_with('.') && child != "__pycache__" {
                    self.read_tree(root, &format!("{name}/{child}"))?;
                }
            }
        }
        Ok(())
    }

    pub fn has(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.by_path.get(path).map(|bytes| decode(bytes).0)
    }

    /// The paths below a folder, starting from it.
    pub fn paths_below(&self, folder: &str) -> Vec<&str> {
        let prefix = format!("{folder}/");
        self.by_path
            .keys()
            .filter_map(|path| path.strip_prefix(&prefix))
            .collect()
    }

    /// The files below a folder as they are, with paths that start from it.
    pub fn data_below(&self, folder: &str) -> Vec<DataFile> {
        let mut files = Vec::new();
        for path in self.paths_below(folder) {
            files.push(DataFile {
                path: path.to_owned(),
                bytes: self.by_path[&format!("{folder}/{path}")].as_slice().into(),
            });
        }
        files
    }

    /// The same, as text.
    pub fn below(&self, folder: &str) -> Vec<SourceFile> {
        let mut files = Vec::new();
        for file in self.data_below(folder) {
            files.push(SourceFile {
                path: file.path,
                text: decode(&file.bytes).0,
            });
        }
        files
    }

    pub fn digest(&self) -> String {
        digest(
            self.by_path
                .iter()
                .flat_map(|(path, bytes)| [path.as_bytes(), bytes]),
        )
    }
}

fn stays_inside(path: &Path) -> bool {
    let mut parts = path.components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}
