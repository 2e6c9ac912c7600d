//! Chooses the files that a C or C++ harness includes, so that its calls see what they name.
//!
//! The program's own file is always included, and with it all that it includes. Another file is
//! added only when the calls need a name from it. So a header with no guard is not read twice, and
//! one that a student pasted in is not read at all.

use std::collections::BTreeSet;

use super::declarations::{Declarations, Prototype};
use crate::language::c::source::{CFamily, includes, is_standard_header};
use crate::model::BuildFile;
use crate::text::decode;

struct KnownFile<'a> {
    path: &'a str,
    is_compiled: bool,
    /// As they are written in its `#include` lines.
    includes: Vec<String>,
    declarations: Declarations,
    /// It is included, directly or through another file.
    is_seen: bool,
}

pub struct Scope<'a> {
    files: Vec<KnownFile<'a>>,
    /// What the harness itself includes, in order.
    pub included: Vec<&'a str>,
}

impl<'a> Scope<'a> {
    /// The first file is the program's own.
    pub fn new(language: &CFamily, files: &'a [BuildFile]) -> Self {
        let mut scope = Self {
            files: Vec::new(),
            included: Vec::new(),
        };
        for file in files {
            let mut known = KnownFile {
                path: &file.path,
                is_compiled: file.is_compiled,
                includes: Vec::new(),
                declarations: Declarations::default(),
                is_seen: false,
            };
            let (text, _) = decode(&file.bytes);
            let is_read = scope.files.is_empty() || file.is_compiled || is_code(&file.path);
            if is_read && let Some(parsed) = language.parse(&text) {
                known.declarations = Declarations::of(&parsed);
                for include in includes(&parsed) {
                    known.includes.push(include.path);
                }
            }
            scope.files.push(known);
        }
        scope.include(0);
        scope
    }

    /// Includes one of the program's files. Returns false if it has none with this path.
    pub fn include_path(&mut self, path: &str) -> bool {
        // The program may keep its headers in a folder of their own.
        let ending = format!("/{path}");
        let is_meant = |file: &KnownFile| file.path.ends_with(&ending) && !is_standard_header(path);
        let Some(index) = self.find("", path).or(self.files.iter().position(is_meant)) else {
            return false;
        };
        self.include(index);
        true
    }

    /// Includes the files that declare any of these names that are not declared yet.
    pub fn include_for(&mut self, names: &BTreeSet<String>) {
        let mut headers_first = Vec::from_iter(0..self.files.len());
        headers_first.sort_by_key(|&index| self.files[index].is_compiled);
        for index in headers_first {
            let declarations = &self.files[index].declarations;
            let is_needed = |name: &String| declarations.has(name) && !self.declares(name);
            if names.iter().any(is_needed) {
                self.include(index);
            }
        }
    }

    pub fn is_seen(&self, path: &str) -> bool {
        self.files
            .iter()
            .any(|file| file.is_seen && file.path == path)
    }

    /// What the included files declare, apart from macros.
    pub fn names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for declared in self.declarations() {
            names.extend(declared.names.iter().cloned());
        }
        names
    }

    pub fn macros(&self) -> BTreeSet<String> {
        let mut macros = BTreeSet::new();
        for declared in self.declarations() {
            macros.extend(declared.macros.iter().cloned());
        }
        macros
    }

    fn declarations(&self) -> impl Iterator<Item = &Declarations> {
        let seen = self.files.iter().filter(|file| file.is_seen);
        seen.map(|file| &file.declarations)
    }

    /// The prototypes of these functions in the headers that were not included.
    pub fn unseen_prototypes(&self, names: &BTreeSet<String>) -> Vec<&Prototype> {
        let mut prototypes = Vec::new();
        for file in &self.files {
            if file.is_seen || file.is_compiled {
                continue;
            }
            for prototype in &file.declarations.prototypes {
                if names.contains(&prototype.name) {
                    prototypes.push(prototype);
                }
            }
        }
        prototypes
    }

    fn declares(&self, name: &str) -> bool {
        self.declarations().any(|declared| declared.has(name))
    }

    fn include(&mut self, first: usize) {
        if self.files[first].is_seen {
            return;
        }
        self.included.push(self.files[first].path);
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if self.files[index].is_seen {
                continue;
            }
            self.files[index].is_seen = true;
            let file = &self.files[index];
            let folder = file.path.trim_end_matches(|character| character != '/');
            for written in &file.includes {
                if let Some(found) = self.find(folder, written) {
                    pending.push(found);
                }
            }
        }
    }

    /// The file that an `#include` in this folder names.
    fn find(&self, folder: &str, written: &str) -> Option<usize> {
        let mut parts = Vec::new();
        for part in folder.split('/').chain(written.split('/')) {
            match part {
                "" | "." => {}
                ".." => {
                    parts.pop();
                }
                name => parts.push(name),
            }
        }
        let path = parts.join("/");
        self.files.iter().position(|file| file.path == path)
    }
}

/// Provided files may be data too.
fn is_code(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    matches!(
        extension,
        "h" | "hh" | "hpp" | "tpp" | "c" | "cc" | "cpp" | "cxx"
    )
}
