//! Folders that are slow to make and hold nothing of any student's, kept between commands.
//!
//! Each is named by a digest of all that went into it, so none is ever out of date. Beside it lies
//! a list of its files, which is written last. A folder that differs from its list is made again.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::scratch::{readable_entries, remove_folder};

const LIST_ENDING: &str = "list";
/// A folder that has not been used for this long is removed.
const MOST_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Store {
    root: PathBuf,
    /// Whether the next command will find it.
    pub lasts: bool,
}

impl Store {
    /// In the user's own cache folder. `None` where that cannot be written to.
    pub fn lasting() -> Option<Self> {
        let root = dirs::cache_dir()?.join("answer-key");
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&root)
            .ok()?;
        tempfile::tempfile_in(&root).ok()?;
        let root = root.canonicalize().ok()?;
        Some(Self { root, lasts: true })
    }

    pub fn in_scratch(root: &Path) -> Self {
        let root = root.to_owned();
        Self { root, lasts: false }
    }

    pub fn has(&self, name: &str) -> bool {
        self.root.join(name).is_dir()
    }

    /// The folder with this name. If there is none yet, `fill` is given an empty one.
    pub fn folder(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.root.join(name);
        let list_path = folder.with_extension(LIST_ENDING);
        let cannot = || format!("cannot write to {}", self.root.display());
        let lock = File::options().create(true).append(true).open(&list_path);
        let lock = lock.with_context(cannot)?;
        // Another command may be making it.
        lock.lock()?;
        if !folder.is_dir() || fs::read(&list_path)? != list_of(&folder).as_bytes() {
            remove_folder(&folder);
            lock.set_len(0)?;
            fs::create_dir(&folder).with_context(cannot)?;
            fill(&folder)?;
            // Otherwise a power cut could leave a file of the right size with nothing in it.
            if self.lasts {
                for entry in readable_entries(&folder) {
                    File::open(entry.path())?.sync_all().with_context(cannot)?;
                }
            }
            fs::write(&list_path, list_of(&folder)).with_context(cannot)?;
            self.remove_old_folders();
        }
        lock.set_modified(SystemTime::now())?;
        Ok(folder)
    }

    fn remove_old_folders(&self) {
        for entry in readable_entries(&self.root) {
            let path = entry.path();
            let last_used = entry.metadata().and_then(|it| it.modified());
            let is_old = last_used.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > MOST_AGE));
            if is_old && path.extension() == Some(LIST_ENDING.as_ref()) {
                remove_folder(&path.with_extension(""));
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// It is never empty, so it differs from a list that was not written.
fn list_of(folder: &Path) -> String {
    let mut files = Vec::new();
    for entry in readable_entries(folder) {
        let metadata = entry.metadata().ok().filter(|it| it.is_file());
        let state = metadata.map(|it| (it.len(), it.mtime(), it.mtime_nsec()));
        files.push((entry.file_name(), state));
    }
    files.sort();
    format!("{files:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_filled(store: &Store, name: &str) -> bool {
        let mut was_called = false;
        let fill = |folder: &Path| {
            was_called = true;
            Ok(fs::write(folder.join("file"), "whole")?)
        };
        let folder = store.folder(name, fill).unwrap();
        assert_eq!(fs::read(folder.join("file")).unwrap(), b"whole");
        was_called
    }

    #[test]
    fn a_folder_is_made_again_only_if_it_is_unfinished_or_damaged() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::in_scratch(root.path());
        assert!(store.folder("a", |_| anyhow::bail!("stopped")).is_err());
        assert!(is_filled(&store, "a"));
        assert!(!is_filled(&store, "a"));
        fs::write(root.path().join("a/file"), "cut").unwrap();
        assert!(is_filled(&store, "a"));
        // It has the same size.
        fs::write(root.path().join("a/file"), "other").unwrap();
        let changed = File::open(root.path().join("a/file")).unwrap();
        changed.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(is_filled(&store, "a"));
    }

    #[test]
    fn a_folder_that_is_long_unused_is_removed() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::in_scratch(root.path());
        assert!(is_filled(&store, "old") && is_filled(&store, "recent"));
        let list = File::open(root.path().join("old.list")).unwrap();
        list.set_modified(SystemTime::now() - 2 * MOST_AGE).unwrap();
        assert!(is_filled(&store, "new"));
        assert!(!root.path().join("old").exists());
        assert!(!is_filled(&store, "recent"));
    }
}
