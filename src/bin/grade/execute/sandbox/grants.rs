//! Which paths to grant, so that a program can read its tools but no secret that lies among them.
//!
//! Landlock can only grant whole trees. A tree with a secret in it is therefore granted piece by
//! piece, leaving the secret out.

use std::path::{Path, PathBuf};

use crate::execute::scratch::readable_entries;

/// Files and folders that stay unreadable even inside a folder that tools need.
pub struct Secrets {
    real_paths: Vec<PathBuf>,
}

impl Secrets {
    /// A path that does not exist has nothing to hide.
    pub fn new(paths: &[PathBuf]) -> Self {
        let real_paths = paths.iter().filter_map(|path| path.canonicalize().ok());
        Self {
            real_paths: real_paths.collect(),
        }
    }

    /// The fewest paths that cover all that is wanted, but none of the secrets.
    pub fn grants(&self, wanted: &[PathBuf]) -> Vec<PathBuf> {
        let mut grants = Vec::new();
        for path in wanted {
            self.grant_around_secrets(path, &mut grants);
        }
        grants.sort();
        grants.dedup_by(|inner, outer| inner.starts_with(outer));
        grants
    }

    fn grant_around_secrets(&self, path: &Path, grants: &mut Vec<PathBuf>) {
        let Ok(path) = path.canonicalize() else {
            return;
        };
        if self.real_paths.contains(&path) {
            return;
        }
        let holds_a_secret = self
            .real_paths
            .iter()
            .any(|secret| secret.starts_with(&path));
        if !holds_a_secret {
            grants.push(path);
            return;
        }
        for entry in readable_entries(&path) {
            // To grant a link would grant its target, which may lie anywhere.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.grant_around_secrets(&entry.path(), grants);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The grants in a small tree, with every path relative to its root.
    fn grants(wanted: &[&str], secrets: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for path in ["home", "usr/bin", "usr/share/class", "usr/share/zones"] {
            fs::create_dir_all(root.join(path)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("home"), root.join("usr/share/to-home")).unwrap();
        std::os::unix::fs::symlink(root.join("usr/share/class"), root.join("to-class")).unwrap();
        let absolute =
            |paths: &[&str]| -> Vec<PathBuf> { paths.iter().map(|path| root.join(path)).collect() };
        let granted = Secrets::new(&absolute(secrets)).grants(&absolute(wanted));
        granted
            .iter()
            .map(|path| path.strip_prefix(&root).unwrap().display().to_string())
            .collect()
    }

    #[test]
    fn a_tree_without_secrets_is_granted_once() {
        assert_eq!(grants(&["usr/bin", "usr", "missing"], &["home"]), ["usr"]);
    }

    #[test]
    fn a_tree_with_a_secret_is_granted_around_it_and_without_its_links() {
        assert_eq!(
            grants(&["usr"], &["usr/share/class"]),
            ["usr/bin", "usr/share/zones"]
        );
    }

    #[test]
    fn a_secret_is_the_same_through_a_link() {
        assert_eq!(grants(&["usr/share"], &["to-class"]), ["usr/share/zones"]);
        assert!(grants(&["to-class"], &["usr/share/class"]).is_empty());
    }
}
