//! The files that a run finds in its working folder, and those that it leaves there.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::scratch::readable_entries;
use crate::model::DataFile;

/// The program may run as another user, and has to be able to change them all the same.
pub fn place(files: &[DataFile], folder: &Path) -> io::Result<()> {
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, &file.bytes)?;
        fs::set_permissions(&path, Permissions::from_mode(0o666))?;
        for parent in path
            .ancestors()
            .skip(1)
            .take_while(|parent| *parent != folder)
        {
            fs::set_permissions(parent, Permissions::from_mode(0o777))?;
        }
    }
    Ok(())
}

/// The ordinary files in the folder of a program that has ended, in the order of their paths.
///
/// A link is never followed: `grade` is not confined, and could read what the program cannot.
/// Hidden files are left out, since tools keep their caches in those.
pub fn collect(folder: &Path) -> Vec<DataFile> {
    let mut files = Vec::new();
    let mut pending = vec![(folder.to_owned(), String::new())];
    while let Some((folder, prefix)) = pending.pop() {
        for entry in readable_entries(&folder) {
            let name = entry.file_name().display().to_string();
            let Ok(kind) = entry.file_type() else {
                continue;
            };
            if name.starts_with('.') {
                continue;
            }
            let path = format!("{prefix}{name}");
            if kind.is_dir() {
                pending.push((entry.path(), path + "/"));
            } else if kind.is_file()
                && let Ok(bytes) = fs::read(entry.path())
            {
                let bytes = bytes.into();
                files.push(DataFile { path, bytes });
            }
        }
    }
    files.sort_by(|first, second| first.path.cmp(&second.path));
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_placed_is_collected_and_links_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["a.txt", "data/b.txt"].map(|path| DataFile {
            path: path.into(),
            bytes: path.as_bytes().into(),
        });
        place(&files, folder.path()).unwrap();
        std::os::unix::fs::symlink("a.txt", folder.path().join("link.txt")).unwrap();
        std::os::unix::fs::symlink("data", folder.path().join("linked")).unwrap();
        fs::write(folder.path().join(".cache"), "").unwrap();
        assert_eq!(collect(folder.path()), files);
    }
}
