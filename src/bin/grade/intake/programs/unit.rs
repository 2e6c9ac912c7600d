//! The files of one program: the exercise's own, and all that it and its callers refer to.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::includes;
use super::left_out::{self, LeftOut, Matters};
use super::own_files::{OwnFiles, Placed};
use super::pool::Pool;
use super::references::{with_references, within_reach};
use super::source::Source;
use super::strings::Strings;
use crate::intake::file_names::is_same_name;
use crate::language::Toolchain;
use crate::model::{BuildFile, DataFile};
use crate::text::clash;

#[derive(Clone)]
pub struct Unit {
    /// The class or stem to run.
    pub main: String,
    /// The first is the exercise's own file, and the rest are what the program refers to.
    pub sources: Vec<Source>,
    /// Files beside it that a linker might need although nothing names them.
    pub spare: Vec<Source>,
    /// What the code that calls the exercise's file asks for. It is empty for an ordinary program.
    pub needs: BTreeSet<String>,
    /// The index of the source in which the program starts: the first or the second.
    start: usize,
    pub(super) provided_files: Arc<[DataFile]>,
    /// What was handed in beside the sources.
    pub own_files: OwnFiles,
    /// What it does not get as that was handed in.
    pub left_out: Vec<LeftOut>,
    /// More arguments for the compiler.
    pub flags: Vec<String>,
    /// The folder of the exercise's own file in the build, with its slash, unless that is the top.
    pub(super) home: String,
    /// More of the student's files, by their paths in the build. No working folder has them.
    pub(super) beside_code: Arc<[Placed]>,
}

impl Unit {
    /// The program that starts in `first`. `wanted_name` is the exercise's `file`, or empty.
    pub(super) fn gather(first: &Source, wanted_name: &str, pool: &Pool) -> Self {
        Self::gather_library(first, wanted_name, None, BTreeSet::new(), pool)
    }

    /// A file that other code calls, with the file in which the program starts if that is another.
    pub(super) fn gather_library(
        first: &Source,
        wanted_name: &str,
        start: Option<&Source>,
        needs: BTreeSet<String>,
        pool: &Pool,
    ) -> Self {
        let mut roots = vec![first];
        let mut main = class_or_file_to_run(first, wanted_name);
        if let Some(start) = start {
            roots.push(start);
            main = class_or_file_to_run(start, "");
        }
        let mut others = within_reach(first, pool);
        let mut sources = with_references(&roots, &needs, &Vec::from_iter(&others));
        // A caller that imports the file's package runs this first, without naming it.
        if !needs.is_empty() && sources.iter().all(|used| used.name != "__init__.py") {
            sources.extend(others.iter().find(|it| it.name == "__init__.py").cloned());
        }
        others.retain(|other| {
            !other.is_found_by_class && sources.iter().all(|used| used.name != other.name)
        });
        Self {
            main: main.to_owned(),
            sources,
            spare: others,
            needs,
            start: roots.len() - 1,
            provided_files: Arc::clone(&pool.provided_files),
            own_files: OwnFiles::default(),
            left_out: Vec::new(),
            flags: Vec::new(),
            home: String::new(),
            beside_code: Arc::default(),
        }
    }

    /// Adds what it asks for in other folders, and its data.
    pub(super) fn complete(&mut self, pool: &Pool, toolchain: &Toolchain) {
        if toolchain.is_c_family() {
            includes::add_from_other_folders(&mut self.sources, &mut self.spare, pool);
        }
        // A starter's test framework can take a minute to compile, and a linker never needs it.
        let is_needed = |name: &str| {
            let is_named = self
                .sources
                .iter()
                .any(|source| source.mentions_any(&[name]));
            name != "main" && (is_named || self.needs.contains(name))
        };
        self.spare
            .retain(|spare| !spare.is_test() || spare.outline.definitions.iter().any(is_needed));
        for source in &mut self.sources {
            if !source.name.contains('/') {
                let corrections = toolchain.language().corrections_at_the_top(&source.text);
                source.corrections.extend(corrections);
            }
        }
        let strings = Strings::of(&self.sources);
        let (own_files, without_room) = OwnFiles::of(&mut self.sources, &strings, pool);
        self.own_files = own_files;
        self.left_out = left_out::of(&self.sources, &strings, pool);
        for path in without_room {
            let matters = Matters::Always;
            self.left_out.push(LeftOut { path, matters });
        }
    }

    /// The same program without its own files whose names pass a test.
    pub fn without_files(&self, is_withheld: impl Fn(&str) -> bool) -> Self {
        Self {
            own_files: self.own_files.without(is_withheld),
            ..self.clone()
        }
    }

    /// The same program with its own files that nothing in it seems to name, too.
    pub fn with_everything(&self) -> Self {
        Self {
            own_files: self.own_files.everything(&self.sources),
            ..self.clone()
        }
    }

    /// All that it is given beside its sources, by the paths with which that was handed in.
    pub fn paths_of_own_files(&self) -> Vec<String> {
        let all = self.own_files.placed.iter().chain(&*self.beside_code);
        let paths: BTreeSet<&String> = all.map(|placed| &placed.file.path).collect();
        paths.into_iter().cloned().collect()
    }

    /// Adds its own files to a build, since a program may look for them beside its code.
    pub fn add_own_files(&self, files: &mut Vec<BuildFile>) -> Result<()> {
        // A harness may have moved the program into a folder.
        let ending = format!("/{}", self.sources[0].name);
        let mut paths = files.iter().map(|file| &file.path);
        let is_moved = self.start().is_script();
        let top = match paths.rfind(|path| is_moved && path.ends_with(&ending)) {
            Some(path) if self.sources.iter().all(|own| own.name != *path) => {
                path[..=path.len() - ending.len()].to_owned()
            }
            _ => String::new(),
        };
        let at_home = self.own_files.placed.iter().map(|own| (&*self.home, own));
        let as_they_lay = self.beside_code.iter().map(|own| ("", own));
        for (folder, own) in as_they_lay.chain(at_home) {
            let path = format!("{top}{folder}{}", own.path);
            // A compiler writes the program at `program`.
            let is_taken = path.starts_with("program/") && !self.start().is_script();
            if !is_taken && files.iter().all(|file| !clash(&file.path, &path)) {
                files.push(BuildFile {
                    path,
                    bytes: own.file.read()?,
                    is_compiled: false,
                });
            }
        }
        Ok(())
    }

    /// The key of its toolchain.
    pub fn language(&self) -> &str {
        &self.sources[0].language
    }

    /// The file in which the program starts. It is the exercise's own, unless that is a library.
    pub fn start(&self) -> &Source {
        &self.sources[self.start]
    }

    /// The sources that are the student's work.
    pub fn own_sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| !source.is_provided)
    }

    /// The same code as calls and tests need it: without the file in which the program starts.
    pub fn for_calls(&self) -> Self {
        if self.start == 0 {
            return self.clone();
        }
        let mut library = self.clone();
        library.start = 0;
        library.main = class_or_file_to_run(&self.sources[0], &self.sources[0].stem).to_owned();
        let mut others: Vec<&Source> = self.sources[1..].iter().collect();
        others.retain(|source| source.is_found_by_class || !source.has_main());
        library.gathered_from(&others)
    }

    /// All that goes into the folder in which it is built. The compiler starts from the first.
    pub fn files(&self) -> Vec<BuildFile> {
        let mut files = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            let mut bytes = source.bytes().into_owned();
            if index != self.start && source.has_main() {
                bytes.extend(source.ending_that_yields_main.as_bytes());
            }
            files.push(BuildFile {
                path: source.name.clone(),
                bytes,
                is_compiled: self.is_compiled(source),
            });
        }
        // Compiling a script checks that one file, and it is the student's that needs checking.
        if !self.start().is_script() {
            files.swap(0, self.start);
        }
        for provided in self.provided_files.iter() {
            let path = format!("{}{}", self.home, provided.path);
            if files.iter().all(|file| file.path != path) {
                files.push(BuildFile {
                    path,
                    bytes: provided.bytes.to_vec(),
                    is_compiled: false,
                });
            }
        }
        files
    }

    /// The names of the files that its author would give to the compiler.
    pub fn compiled_names(&self) -> Vec<&str> {
        let compiled = self
            .sources
            .iter()
            .filter(|source| self.is_compiled(source));
        compiled.map(|source| source.name.as_str()).collect()
    }

    /// A file that is included in another would be defined twice if it were compiled too.
    fn is_compiled(&self, source: &Source) -> bool {
        let is_included = self.sources.iter().any(|other| other.includes(source));
        !source.is_header && !is_included
    }

    pub fn has_jars(&self) -> bool {
        self.provided_files
            .iter()
            .any(|file| file.path.ends_with(".jar"))
    }

    pub fn holds_solution(&self) -> bool {
        self.sources.iter().any(|source| source.holds_solution)
    }

    /// The same program with the solution's versions of some files that it refers to.
    pub fn with_dependencies(&self, dependencies: &[&Self]) -> Self {
        let mut unit = self.clone();
        for dependency in dependencies {
            unit = unit.with_dependency(dependency);
        }
        unit
    }

    fn with_dependency(&self, dependency: &Self) -> Self {
        let mut dependency = dependency.for_calls();
        for source in &mut dependency.sources {
            source.holds_solution = !source.is_provided;
        }
        let mut others: Vec<&Source> = dependency.sources.iter().collect();
        for source in &self.sources[1..] {
            if !source.defines(&dependency.main) {
                others.push(source);
            }
        }
        let mut unit = self.gathered_from(&others);
        // Its data is part of the solution too, so it comes only along with its code.
        if unit.holds_solution() {
            unit.own_files = self.own_files.after(&dependency.own_files);
        }
        unit
    }

    /// The same program, with as many of some more files as it refers to.
    pub fn with_pool(&self, more: Vec<Source>) -> Self {
        let others: Vec<&Source> = self.sources[1..].iter().chain(&more).collect();
        self.gathered_from(&others)
    }

    fn gathered_from(&self, others: &[&Source]) -> Self {
        let roots = Vec::from_iter(&self.sources[..=self.start]);
        let mut sources = with_references(&roots, &self.needs, others);
        for &other in others.iter().filter(|other| other.is_from_afar) {
            if sources.iter().all(|source| source.name != other.name) {
                sources.push(other.clone());
            }
        }
        Self {
            sources,
            ..self.clone()
        }
    }
}

/// The class, or else the stem of the file, with which a program is started.
///
/// A Java file may have several classes, and a `main` in any of them. The language only lists those
/// that have one, outermost first. The choice among them is made here, and the first that fits
/// wins:
///
/// 1. The class that the exercise names, if it has a `main` or no class in the file does.
/// 2. The file's own entry: its first class with a `main`, or its stem if it starts in no class.
/// 3. Its first class or its stem, when nothing can start in it. Running it then reports that.
fn class_or_file_to_run<'a>(source: &'a Source, wanted_name: &str) -> &'a str {
    let with_main = source.main_classes();
    let named = source
        .provides
        .iter()
        .find(|name| is_same_name(name, wanted_name));
    if let Some(named) = named
        && (with_main.is_empty() || with_main.contains(named))
    {
        return named;
    }
    source.entry().unwrap_or(&source.provides[0])
}
