//! The folders in which programs are built and run.
//!
//! They all lie in one root in the system's temporary folder, and each is removed when it is
//! dropped. A live `grade` holds a lock on its root, so the next one can tell which roots were left
//! behind by a `grade` that was killed, and remove those.

use std::fs::{self, DirEntry, File, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

const ROOT_PREFIX: &str = "answer-key-scratch-";

/// Every root that this process has made.
static ROOTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A scratch folder, which is removed with its last user.
pub struct Folder(PathBuf);

impl Folder {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove_folder(&self.0);
    }
}

/// The folder that holds all the scratch folders of one command.
pub struct ScratchRoot {
    root: Folder,
    folders_made: AtomicU64,
    /// Without Landlock, all that keeps a program out of another folder is not knowing its name.
    names: RandomState,
    _lock: File,
}

impl ScratchRoot {
    /// Makes a root in `parent` that only its owner can enter.
    pub fn create(parent: &Path) -> Result<Self> {
        let made = tempfile::Builder::new()
            .prefix(ROOT_PREFIX)
            .tempdir_in(parent)
            .context("cannot make a scratch folder")?;
        let root = Folder(made.keep().canonicalize()?);
        fs::set_permissions(root.path(), Permissions::from_mode(0o700))?;
        let lock = File::open(root.path())?;
        lock.lock()?;
        if let Ok(mut roots) = ROOTS.lock() {
            roots.push(root.path().to_owned());
        }
        remove_abandoned_roots(parent);
        Ok(Self {
            root,
            folders_made: AtomicU64::new(0),
            names: RandomState::new(),
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    pub fn as_folder(&self) -> &Folder {
        &self.root
    }

    /// Lets other users reach a folder inside, though they still cannot list the root.
    pub fn let_others_pass(&self) -> Result<()> {
        fs::set_permissions(self.path(), Permissions::from_mode(0o711))?;
        Ok(())
    }

    pub fn new_folder(&self) -> Result<Arc<Folder>> {
        let number = self.folders_made.fetch_add(1, Ordering::Relaxed);
        // A program's paths lie on its stack, so their length must not depend on what ran before.
        let name = format!("{:016x}", self.names.hash_one(number));
        let path = self.path().join(name);
        fs::create_dir(&path).with_context(|| {
            format!("cannot make a scratch folder in {}", self.path().display())
        })?;
        Ok(Arc::new(Folder(path)))
    }
}

/// Clears up for a process that is about to exit without unwinding.
pub fn remove_scratch() {
    if let Ok(roots) = ROOTS.lock() {
        for root in roots.iter() {
            remove_folder(root);
        }
    }
}

/// Removes a scratch folder, whatever permissions a program gave to the folders in it.
pub fn remove_folder(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    let mut pending = vec![folder.to_owned()];
    while let Some(inner) = pending.pop() {
        let _ = fs::set_permissions(&inner, Permissions::from_mode(0o700));
        for entry in readable_entries(&inner) {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(entry.path());
            }
        }
    }
    let _ = fs::remove_dir_all(folder);
}

/// The entries of a folder. One that cannot be read has none.
pub fn readable_entries(folder: &Path) -> Vec<DirEntry> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().collect(),
        Err(_) => Vec::new(),
    }
}

fn remove_abandoned_roots(parent: &Path) {
    for entry in readable_entries(parent) {
        if is_abandoned_root(&entry) {
            remove_folder(&entry.path());
        }
    }
}

fn is_abandoned_root(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    if !name.as_bytes().starts_with(ROOT_PREFIX.as_bytes()) {
        return false;
    }
    let Ok(metadata) = entry.metadata() else {
        return false;
    };
    if !metadata.is_dir() || metadata.uid() != rustix::process::geteuid().as_raw() {
        return false;
    }
    // A live `grade` locks its root before it puts anything there. An empty one may be that new.
    if readable_entries(&entry.path()).is_empty() {
        return false;
    }
    File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_goes_with_its_last_user_even_if_a_program_locked_it() {
        let parent = tempfile::tempdir().unwrap();
        let root = ScratchRoot::create(parent.path()).unwrap();
        let folder = root.new_folder().unwrap();
        let path = folder.path().to_owned();
        fs::create_dir_all(path.join("locked/inner")).unwrap();
        fs::set_permissions(path.join("locked"), Permissions::from_mode(0o000)).unwrap();

        let other_user = Arc::clone(&folder);
        drop(folder);
        assert!(path.exists());
        drop(other_user);
        assert!(!path.exists());
    }

    #[test]
    fn a_new_root_removes_only_those_that_were_abandoned() {
        let parent = tempfile::tempdir().unwrap();
        let live = ScratchRoot::create(parent.path()).unwrap();
        let in_use = live.new_folder().unwrap();
        let abandoned = parent.path().join(format!("{ROOT_PREFIX}abandoned"));
        let just_made = parent.path().join(format!("{ROOT_PREFIX}just-made"));
        let unrelated = parent.path().join("unrelated/0");
        for folder in [&abandoned.join("0"), &just_made, &unrelated] {
            fs::create_dir_all(folder).unwrap();
        }

        let _next = ScratchRoot::create(parent.path()).unwrap();

        assert!(!abandoned.exists());
        assert!(in_use.path().exists());
        assert!(just_made.exists());
        assert!(unrelated.exists());
    }
}
