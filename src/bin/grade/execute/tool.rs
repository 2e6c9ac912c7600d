//! A toolchain as it is installed on this machine: where its programs are, and what they read.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use wildmatch::WildMatch;

use super::scratch::readable_entries;
use crate::language::Toolchain;

/// What programs and their libraries are made of, below `/`, `/usr` and a tool's own home.
const PROGRAM_FOLDERS: [&str; 6] = ["bin", "lib", "lib32", "lib64", "libexec", "include"];

/// Where a tool that has a home of its own keeps its settings.
const SETTINGS_FOLDER: &str = "conf";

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
    /// Links and shims are resolved, because a shim would not work confined.
    path: PathBuf,
    /// The name by which it is started. Clang goes by that to choose between C and C++.
    started_as: PathBuf,
    /// The folders of the libraries that are installed for it, in the order of search.
    libraries: Vec<PathBuf>,
}

impl Tool {
    pub fn find(language: &str, toolchain: &Toolchain) -> Result<Self> {
        let found = locate(toolchain).and_then(|it| Some((it.canonicalize().ok()?, it)));
        let Some((path, started_as)) = found else {
            let name = toolchain.tool();
            let general_advice = "install it, or put its folder on PATH";
            let advice = toolchain.install.as_deref().unwrap_or(general_advice);
            bail!("{language} needs `{name}`, which was not found: {advice}");
        };
        Ok(Self {
            toolchain: toolchain.clone(),
            path,
            started_as,
            libraries: library_folders(toolchain),
        })
    }

    /// A text that changes when the tool is upgraded or replaced, or a library is installed for it.
    pub fn identity(&self) -> String {
        let mut identity = identity_of(&self.path);
        for folder in &self.libraries {
            identity += &identity_of(folder);
        }
        identity
    }

    /// A text that also changes when a header or a library is added where its programs look.
    pub fn installation(&self) -> String {
        let mut installation = self.identity();
        for path in self.needed_paths() {
            // A device is made anew each time that the computer starts.
            if path.is_dir() || path.is_file() {
                installation += &identity_of(&path);
            }
        }
        installation
    }

    /// The toolchain's variables, with the one that leads to its libraries, and to ours.
    pub(super) fn environment(&self, ours: Option<&Path>) -> BTreeMap<String, String> {
        let mut environment = self.toolchain.environment.clone();
        if let Some(libraries) = &self.toolchain.libraries {
            let mut folders = Vec::new();
            for folder in self.libraries.iter().map(PathBuf::as_path).chain(ours) {
                folders.push(folder.display().to_string());
            }
            environment.insert(libraries.variable.clone(), folders.join(":"));
        }
        environment
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The path of the program that a command's first word names.
    pub(super) fn resolve(&self, name: &str) -> Result<String> {
        if name.contains('/') {
            return Ok(name.to_owned());
        }
        // A program beside the tool is of the same version as the tool.
        let beside = self.folder().join(name);
        let path = if name == self.toolchain.tool() {
            // But where several versions share a folder, the plain name there is only one of them.
            if beside.canonicalize().is_ok_and(|real| real == self.path) {
                beside
            } else {
                self.started_as.clone()
            }
        } else if beside.is_file() {
            beside
        } else {
            which::which(name).with_context(|| format!("`{name}` was not found"))?
        };
        Ok(path.display().to_string())
    }

    /// What a confined run of this toolchain has to read.
    pub(super) fn needed_paths(&self) -> Vec<PathBuf> {
        let mut paths = system_paths();
        paths.push(self.path.clone());
        paths.extend_from_slice(&self.libraries);
        if self.folder().ends_with("bin")
            && let Some(home) = self.folder().parent()
        {
            paths.extend(PROGRAM_FOLDERS.map(|folder| home.join(folder)));
            paths.push(home.join(SETTINGS_FOLDER));
            // A GCC with its own C library, as conda's has, keeps that under the target's name.
            let target = format!("{}-*linux*", std::env::consts::ARCH);
            paths.extend(matching_paths(&home.join(target)));
        }
        for pattern in &self.toolchain.read {
            paths.extend(matching_paths(Path::new(pattern)));
        }
        paths
    }
}

/// What any confined program may read.
pub fn system_paths() -> Vec<PathBuf> {
    let mut paths = Vec::from(SYSTEM_FILES.map(PathBuf::from));
    for root in ["/", "/usr"] {
        paths.extend(PROGRAM_FOLDERS.map(|folder| Path::new(root).join(folder)));
    }
    paths
}

/// Where a toolchain's main program is found. That may be a link.
fn locate(toolchain: &Toolchain) -> Option<PathBuf> {
    let name = toolchain.tool();
    if name.contains('{') {
        // The submission itself is the command, so it needs only what any script needs.
        return Some(PathBuf::from("/bin/sh"));
    }
    if !toolchain.locate.is_empty() {
        return paths_printed_by(&toolchain.locate).pop();
    }
    // ccache stands in for a compiler that comes later on the PATH.
    let is_cache = |path: &PathBuf| path.canonicalize().is_ok_and(|it| it.ends_with("ccache"));
    let found = which::which_all(name).ok()?.find(|path| !is_cache(path))?;
    std::path::absolute(found).ok()
}

fn library_folders(toolchain: &Toolchain) -> Vec<PathBuf> {
    match &toolchain.libraries {
        Some(libraries) => paths_printed_by(&libraries.list),
        None => Vec::new(),
    }
}

/// Runs a command in the instructor's own environment. Each line that it prints gives the real
/// path of what it names, if that exists.
fn paths_printed_by(words: &[String]) -> Vec<PathBuf> {
    // Several steps of one command look for the same tool.
    static KNOWN: Mutex<BTreeMap<Vec<String>, Vec<PathBuf>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = known.entry(words.to_vec());
    entry.or_insert_with(|| run_for_paths(words)).clone()
}

fn run_for_paths(words: &[String]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let [program, arguments @ ..] = words else {
        return paths;
    };
    let mut command = Command::new(program);
    let Ok(answer) = command.args(arguments).stdin(Stdio::null()).output() else {
        return paths;
    };
    for line in answer.stdout.split(|&byte| byte == b'\n') {
        if let Ok(path) = Path::new(OsStr::from_bytes(line.trim_ascii())).canonicalize() {
            paths.push(path);
        }
    }
    paths
}

fn identity_of(path: &Path) -> String {
    match fs::metadata(path) {
        Ok(file) => format!("{path:?} {} {:?}", file.len(), file.modified().ok()),
        Err(_) => format!("{path:?}"),
    }
}

/// The paths that match a pattern whose last part may hold a `*`.
fn matching_paths(pattern: &Path) -> Vec<PathBuf> {
    let last_part = pattern.file_name().unwrap_or_default();
    let wanted = WildMatch::new(&last_part.to_string_lossy());
    let mut paths = Vec::new();
    for entry in readable_entries(pattern.parent().unwrap_or(pattern)) {
        if wanted.matches(&entry.file_name().to_string_lossy()) {
            paths.push(entry.path());
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn toolchain(settings: &str) -> Toolchain {
        toml::from_str(&format!("extensions = ['toy']\nrun = ['toy']\n{settings}")).unwrap()
    }

    #[test]
    fn a_tool_behind_a_shim_gets_its_own_home_and_its_own_companions() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().canonicalize().unwrap();
        fs::create_dir(home.join("bin")).unwrap();
        for file in ["bin/toy-3.1", "bin/toy", "bin/sh", "toy.cfg", "notes.txt"] {
            fs::write(home.join(file), "").unwrap();
        }
        let shown = home.display();
        let settings =
            format!("locate = ['echo', '{shown}/bin/toy-3.1']\nread = ['{shown}/*.cfg']");

        let tool = Tool::find("toy", &toolchain(&settings)).unwrap();

        assert_eq!(tool.resolve("toy").unwrap(), format!("{shown}/bin/toy-3.1"));
        assert_eq!(tool.resolve("sh").unwrap(), format!("{shown}/bin/sh"));
        let needed = tool.needed_paths();
        assert!(needed.contains(&home.join("lib")));
        assert!(needed.contains(&home.join("toy.cfg")));
        assert!(
            !needed
                .iter()
                .any(|path| home.join("notes.txt").starts_with(path))
        );
    }

    #[test]
    fn a_missing_tool_is_named_with_advice() {
        let settings = "locate = ['false']\ninstall = 'ask for the toy package'";
        let error = Tool::find("Toy", &toolchain(settings)).err().unwrap();
        assert_eq!(
            error.to_string(),
            "Toy needs `toy`, which was not found: ask for the toy package"
        );
    }
}
