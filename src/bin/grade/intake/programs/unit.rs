//! The files of one program: the one in which it starts, and all that this refers to.

use std::collections::BTreeSet;

use super::file_names::is_same_name;
use super::source::Source;
use crate::model::BuildFile;

#[derive(Clone)]
pub struct Unit {
    /// The class or stem to run.
    pub main: String,
    /// The first is the exercise's own file, and the rest are what it refers to.
    pub sources: Vec<Source>,
    /// Files beside it that a linker might need although nothing names them.
    pub spare: Vec<Source>,
}

impl Unit {
    /// The program that starts in `first`. `wanted_name` is the exercise's `file`, or empty.
    pub(super) fn gather(first: &Source, wanted_name: &str, all: &[Source]) -> Self {
        let main = main_of(first, wanted_name).to_owned();
        if first.is_found_by_class {
            let mut pool: Vec<&Source> = all.iter().collect();
            pool.retain(|source| source.language == first.language);
            // Of rival copies of a class, the nearest is taken.
            pool.sort_by_key(|source| Distance::between(first, source));
            return Self {
                main,
                sources: with_references(first, &pool),
                spare: Vec::new(),
            };
        }
        let mut spare: Vec<Source> = all
            .iter()
            .filter_map(|other| placed_below(first, other))
            .collect();
        let sources = with_references(first, &Vec::from_iter(&spare));
        spare.retain(|source| sources.iter().all(|used| used.name != source.name));
        Self {
            main,
            sources,
            spare,
        }
    }

    /// The key of its toolchain.
    pub fn language(&self) -> &str {
        &self.sources[0].language
    }

    pub fn files(&self) -> Vec<BuildFile> {
        let mut files = Vec::new();
        for source in &self.sources {
            files.push(BuildFile {
                path: source.name.clone(),
                bytes: source.bytes().to_vec(),
                is_compiled: self.is_compiled(source),
            });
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

    /// The same program with another version of a file that it refers to.
    pub fn with_dependency(&self, dependency: &Self) -> Self {
        let mut pool: Vec<&Source> = dependency.sources.iter().collect();
        for source in &self.sources[1..] {
            if !source.defines(&dependency.main) {
                pool.push(source);
            }
        }
        self.gathered_from(&pool)
    }

    /// The same program, with those of some more files that it refers to.
    pub fn with_pool(&self, more: Vec<Source>) -> Self {
        let pool: Vec<&Source> = self.sources[1..].iter().chain(&more).collect();
        self.gathered_from(&pool)
    }

    fn gathered_from(&self, pool: &[&Source]) -> Self {
        Self {
            main: self.main.clone(),
            sources: with_references(&self.sources[0], pool),
            spare: self.spare.clone(),
        }
    }
}

/// What the exercise names, unless that is a class and the file's `main` is in another.
fn main_of<'a>(first: &'a Source, wanted_name: &str) -> &'a str {
    let named = first
        .provides
        .iter()
        .find(|name| is_same_name(name, wanted_name));
    if let Some(named) = named
        && (first.main_classes().is_empty() || first.main_classes().contains(named))
    {
        return named;
    }
    first.entry().unwrap_or(&first.provides[0])
}

/// A file that a program could find by its path, named from the folder in which that starts.
fn placed_below(first: &Source, other: &Source) -> Option<Source> {
    let is_same_language = other.language == first.language || other.is_header;
    if !is_same_language || other.path == first.path || other.has_main() {
        return None;
    }
    let other_folder = format!("{}/", other.folder());
    let subfolder = other_folder.strip_prefix(first.folder())?;
    if !first.folder().is_empty() && !subfolder.starts_with('/') {
        return None;
    }
    let subfolder = subfolder.trim_start_matches('/');
    let is_safe = |character: char| character.is_alphanumeric() || "_/".contains(character);
    if !subfolder.chars().all(is_safe) {
        return None;
    }
    let mut placed = other.clone();
    placed.name = format!("{subfolder}{}", other.name);
    // Importing a folder may use any file in it.
    placed
        .provides
        .extend(subfolder.split_terminator('/').map(str::to_owned));
    Some(placed)
}

/// A file and all in the pool that it refers to, directly or not. Of rivals, the first is taken.
fn with_references(first: &Source, pool: &[&Source]) -> Vec<Source> {
    let mut chosen = vec![first];
    let mut searched = 0;
    while let Some(&next) = chosen.get(searched) {
        let mentions: BTreeSet<&str> = next.outline.mentions.iter().collect();
        for &source in pool {
            if is_mentioned(source, &mentions, &chosen)
                && chosen.iter().all(|other| other.name != source.name)
            {
                chosen.push(source);
            }
        }
        searched += 1;
    }
    chosen.into_iter().cloned().collect()
}

fn is_mentioned(source: &Source, mentions: &BTreeSet<&str>, chosen: &[&Source]) -> bool {
    for name in &source.provides {
        if !mentions.contains(name.as_str()) {
            continue;
        }
        // A program has one class of each name.
        let is_taken =
            source.is_found_by_class && chosen.iter().any(|other| other.provides.contains(name));
        if !is_taken {
            return true;
        }
    }
    false
}

/// How far one file's folder is from another's. Steps upward count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    steps_up: usize,
    goes_down: bool,
}

impl Distance {
    fn between(from: &Source, to: &Source) -> Self {
        let from = folders(from);
        let to = folders(to);
        let shared = from
            .iter()
            .zip(&to)
            .take_while(|(one, other)| one == other)
            .count();
        Self {
            steps_up: from.len() - shared,
            goes_down: to.len() > shared,
        }
    }
}

fn folders(source: &Source) -> Vec<&str> {
    source
        .folder()
        .split('/')
        .filter(|part| !part.is_empty())
        .collect()
}
