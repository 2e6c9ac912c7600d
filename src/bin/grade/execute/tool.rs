//! A toolchain as it is installed on this machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};
use wildmatch::WildMatch;

use crate::language::Toolchain;

/// What programs and their libraries are made of, below `/`, `/usr` and a tool's own home.
const PROGRAM_FOLDERS: [&str; 7] = ["bin", "lib", "lib32", "lib64", "libexec", "include", "conf"];
const SYSTEM_FILES: [&str; 6] = [
    "/usr/share",
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

#[derive(Clone)]
pub struct Tool {
    pub toolchain: Toolchain,
    /// With links and shims resolved: a shim would not work confined.
    path: PathBuf,
}

impl Tool {
    pub fn find(language: &str, toolchain: &Toolchain) -> Result<Self> {
        let name = toolchain.tool();
        let found = match toolchain.locate.as_slice() {
            _ if name.contains('{') => Some(PathBuf::from("/bin/sh")),
            [] => which::which(name).ok(),
            [program, arguments @ ..] => {
                let asked = Command::new(program)
                    .args(arguments)
                    .stdin(Stdio::null())
                    .output()
                    .ok();
                asked.map(|asked| PathBuf::from(String::from_utf8_lossy(&asked.stdout).trim()))
            }
        };
        let path = found
            .and_then(|path| path.canonicalize().ok())
            .ok_or_else(|| {
                let advice = toolchain
                    .install
                    .as_deref()
                    .unwrap_or("install it, or put its folder on PATH");
                anyhow!("{language} needs `{name}`, which was not found: {advice}")
            })?;
        Ok(Self {
            toolchain: toolchain.clone(),
            path,
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The program behind a command's first word. One beside the tool is of the same version.
    pub fn resolve(&self, name: &str) -> Result<PathBuf> {
        if name.contains('/') {
            return Ok(name.into());
        }
        let beside = self.folder().join(name);
        match () {
            () if beside.is_file() => Ok(beside),
            () if name == self.toolchain.tool() => Ok(self.path.clone()),
            () => which::which(name).with_context(|| format!("`{name}` was not found")),
        }
    }

    /// Changes when the tool is upgraded or replaced.
    pub fn identity(&self) -> String {
        let stamp = fs::metadata(&self.path)
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        format!("{:?} {stamp:?}", self.path)
    }

    /// What a confined run of this toolchain has to read.
    pub fn readable(&self) -> Vec<PathBuf> {
        let home = self
            .folder()
            .parent()
            .filter(|_| self.folder().ends_with("bin"));
        let mut paths = system_paths();
        paths.push(self.path.clone());
        paths.extend(
            home.into_iter()
                .flat_map(|home| PROGRAM_FOLDERS.map(|folder| home.join(folder))),
        );
        for pattern in self.toolchain.read.iter().map(Path::new) {
            let name = WildMatch::new(&pattern.file_name().unwrap_or_default().to_string_lossy());
            let entries = fs::read_dir(pattern.parent().unwrap_or(pattern))
                .into_iter()
                .flatten()
                .flatten();
            paths.extend(
                entries
                    .filter(|it| name.matches(&it.file_name().to_string_lossy()))
                    .map(|it| it.path()),
            );
        }
        paths
    }
}

/// What any confined program may read.
pub fn system_paths() -> Vec<PathBuf> {
    let folders = ["/", "/usr"]
        .into_iter()
        .flat_map(|root| PROGRAM_FOLDERS.map(|it| Path::new(root).join(it)));
    folders
        .filter(|path| !path.ends_with("conf"))
        .chain(SYSTEM_FILES.map(PathBuf::from))
        .collect()
}
