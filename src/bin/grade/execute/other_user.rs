//! Keeps runs apart where there is no Landlock, and all programs run as the user `nobody`.
//!
//! A run of a hidden case could leave its input wherever that user may write, for a later run of a
//! visible case to print. So builds are taken back from that user, and shared folders are swept.

use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::Path;

use super::scratch::{readable_entries, remove_folder};

/// The user and the group that own nothing.
pub const NOBODY: u32 = 65534;
pub const ROOT: u32 = 0;

/// The folders to which every user may write on Ubuntu.
const SHARED_FOLDERS: [&str; 5] = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"];

/// Gives a folder, with all that is in it, to a user and to the group of the same number.
pub fn give(folder: &Path, owner: u32) -> io::Result<()> {
    lchown(folder, Some(owner), Some(owner))?;
    for entry in readable_entries(folder) {
        if entry.file_type()?.is_dir() {
            give(&entry.path(), owner)?;
        } else {
            lchown(entry.path(), Some(owner), Some(owner))?;
        }
    }
    Ok(())
}

/// Removes what `nobody` has put in the shared folders since a time, in seconds from 1970.
pub fn sweep_shared_folders(since: i64) {
    for folder in SHARED_FOLDERS {
        for entry in readable_entries(Path::new(folder)) {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            if metadata.uid() != NOBODY || metadata.ctime() < since {
                continue;
            }
            if metadata.is_dir() {
                remove_folder(&entry.path());
            } else {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
