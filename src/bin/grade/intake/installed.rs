//! Python's virtual environments and installed packages, which are no part of a student's work.
//!
//! An environment is known by its `pyvenv.cfg`, whatever its folder is called. Only what Python
//! itself puts there is skipped, because beginners often save their own program in that folder too.

use std::collections::BTreeSet;

/// The file at the top of every virtual environment.
pub const MARKER: &str = "pyvenv.cfg";

/// What `venv`, `virtualenv` and `pip` put at the top of an environment, in lower case.
const OWN_NAMES: [&str; 9] = [
    MARKER, "bin", "etc", "include", "lib", "lib64", "man", "scripts", "share",
];

/// Folders that hold installed packages, wherever they lie.
const PACKAGE_FOLDERS: [&str; 2] = ["site-packages", "dist-packages"];

/// The virtual environments found so far in one folder or archive.
#[derive(Default)]
pub struct Environments {
    /// Each ends with a slash, or is empty for the top.
    folders: BTreeSet<String>,
}

impl Environments {
    /// Remembers the folder of this path, if the path shows it to be an environment.
    pub fn notice(&mut self, path: &str) {
        if let Some(folder) = path.strip_suffix(MARKER)
            && (folder.is_empty() || folder.ends_with('/'))
        {
            self.folders.insert(folder.to_owned());
        }
    }

    /// The outermost installed folder or file that is, or holds, this path.
    pub fn installed_part<'a>(&self, path: &'a str) -> Option<&'a str> {
        let mut start = 0;
        for name in path.split('/') {
            let end = start + name.len();
            let belongs_to_environment = self.folders.contains(&path[..start])
                && OWN_NAMES.contains(&name.to_lowercase().as_str());
            if belongs_to_environment || PACKAGE_FOLDERS.contains(&name) {
                return Some(&path[..end]);
            }
            start = end + 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_python_installed_is_skipped() {
        let mut environments = Environments::default();
        environments.notice("hw/my env/pyvenv.cfg");
        environments.notice("hw/not-pyvenv.cfg");
        let paths = [
            ("hw/my env/bin/activate_this.py", Some("hw/my env/bin")),
            ("hw/my env/Lib/site-packages/a.py", Some("hw/my env/Lib")),
            ("hw/my env/pyvenv.cfg", Some("hw/my env/pyvenv.cfg")),
            ("old/site-packages/pip/main.py", Some("old/site-packages")),
            ("hw/my env/main.py", None),
            ("hw/lib/helper.py", None),
            ("hw/venv/main.py", None),
        ];
        for (path, installed) in paths {
            assert_eq!(environments.installed_part(path), installed, "{path}");
        }
    }
}
