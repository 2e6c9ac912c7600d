//! Finds the files of a C or C++ program that lie in other folders, as in `include/` beside `src/`.
//!
//! Its author told the compiler of those folders, in a Makefile or in an IDE. Here each file is
//! brought into the build, and the compiler is given the `#include` with the path that it has there.

use std::collections::BTreeSet;

use super::paths::{Distance, below_depth, folder_of, joined, parts, shared_depth, without_dots};
use super::pool::Pool;
use super::source::Source;
use crate::intake::file_names::safe_stem;
use crate::language::{Correction, is_standard_header};
use crate::text::file_name;

/// Adds to the files of a program that were found in its own folder and below it.
pub fn add_from_other_folders(sources: &mut Vec<Source>, spare: &mut Vec<Source>, pool: &Pool) {
    let home = sources[0].folder().to_owned();
    let mut search = Search {
        pool,
        home: &home,
        sources,
        spare,
    };
    let mut followed = 0;
    loop {
        while followed < search.sources.len() {
            search.follow_includes(Group::Sources, followed);
            followed += 1;
        }
        let is_spread_out = search.sources.iter().any(|source| source.is_from_afar);
        match search.next_to_link().filter(|_| is_spread_out) {
            Some(file) => search.add(Group::Sources, file),
            None => break,
        };
    }
    // Nothing shows that these belong to it, so they are tried only when it does not link alone.
    let may_look_afar = search.spare.iter().all(|source| source.is_header);
    let mut followed = 0;
    loop {
        while followed < search.spare.len() {
            search.follow_includes(Group::Spare, followed);
            followed += 1;
        }
        match search.next_to_link().filter(|_| may_look_afar) {
            Some(file) if search.name_of(file).is_none() => search.add(Group::Spare, file),
            _ => break,
        };
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Sources,
    Spare,
}

struct Search<'a> {
    pool: &'a Pool,
    /// The folder of the exercise's own file, which is the top of the build.
    home: &'a str,
    sources: &'a mut Vec<Source>,
    spare: &'a mut Vec<Source>,
}

impl<'a> Search<'a> {
    fn group(&mut self, group: Group) -> &mut Vec<Source> {
        match group {
            Group::Sources => self.sources,
            Group::Spare => self.spare,
        }
    }

    fn in_build(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().chain(self.spare.iter())
    }

    fn has_file_at(&self, name: &str) -> bool {
        let mut provided = self.pool.provided_files.iter();
        self.in_build().any(|source| source.name == name) || provided.any(|file| file.path == name)
    }

    fn name_of(&self, file: &Source) -> Option<String> {
        let found = self.in_build().find(|source| source.path == file.path)?;
        Some(found.name.clone())
    }

    fn follow_includes(&mut self, group: Group, index: usize) {
        let user = self.group(group)[index].clone();
        let folder = folder_of(&user.name);
        for include in &user.outline.imports {
            let is_quoted = user.text[..include.range.start].ends_with('"');
            let found_at = joined(folder, &include.path).filter(|_| is_quoted);
            if found_at.as_ref().is_some_and(|name| self.has_file_at(name)) {
                continue;
            }
            let Some(file) = self.meant_by(&user, &include.path.replace('\\', "/"), is_quoted)
            else {
                continue;
            };
            let name = self.add(group, file);
            if found_at.as_ref() != Some(&name) {
                let with_marks = include.range.start - 1..include.range.end + 1;
                let way_up = "../".repeat(parts(folder).count());
                self.group(group)[index].corrections.push(Correction {
                    written: user.text[with_marks].to_owned(),
                    meant: format!("\"{way_up}{name}\""),
                });
            }
        }
    }

    /// The file that an `#include` found for its author.
    fn meant_by(&self, user: &Source, path: &str, is_quoted: bool) -> Option<&'a Source> {
        if is_standard_header(path) {
            return None;
        }
        let exact = joined(user.folder(), path).unwrap_or_default();
        let ending = format!("/{}", without_dots(path)).to_lowercase();
        let pool = self.pool;
        let mut found = Vec::new();
        for file in pool
            .replacements
            .iter()
            .chain(&pool.own)
            .chain(&pool.provided)
        {
            let has_ending = format!("/{}", file.path).to_lowercase().ends_with(&ending);
            // A course system may have dropped the folders. But `<sys/queue.h>` is the system's.
            let has_name = file_name(&file.path).eq_ignore_ascii_case(file_name(path));
            if file.path != user.path && (has_ending || (has_name && is_quoted)) {
                let is_exact = file.path.eq_ignore_ascii_case(&exact);
                let distance = Distance::between(user.folder(), file.folder());
                found.push(((!is_exact, !file.is_provided, !has_ending, distance), file));
            }
        }
        let likeliest = found.into_iter().min_by_key(|(order, _)| *order);
        likeliest.map(|(_, file)| file)
    }

    /// The nearest file that goes with a header from afar, or defines what the program lacks.
    fn next_to_link(&self) -> Option<&'a Source> {
        let mut files = Vec::new();
        for file in &self.pool.own {
            let is_taken = self.sources.iter().any(|source| source.path == file.path);
            let can_link = file.language == self.sources[0].language && !file.has_main();
            if can_link && !file.is_header && !is_taken {
                files.push(file);
            }
        }
        if files.is_empty() {
            return None;
        }
        let mut lacking = BTreeSet::new();
        for source in self.sources.iter() {
            lacking.extend(source.outline.mentions.iter());
        }
        for source in self.in_build() {
            let is_linked = self.sources.iter().any(|used| used.path == source.path);
            if is_linked || source.is_from_afar {
                for name in source.outline.definitions.iter() {
                    lacking.remove(name);
                }
            }
        }
        files.retain(|file| {
            let mut definitions = file.outline.definitions.iter();
            self.goes_with_a_header(file) || definitions.any(|name| lacking.contains(name))
        });
        files.into_iter().min_by_key(|file| {
            let distance = Distance::between(self.home, file.folder());
            (!self.goes_with_a_header(file), distance)
        })
    }

    fn goes_with_a_header(&self, file: &Source) -> bool {
        let mut has_header = false;
        for source in self
            .sources
            .iter()
            .filter(|source| source.stem == file.stem)
        {
            if !source.is_header {
                return false;
            }
            has_header |= source.is_from_afar;
        }
        has_header
    }

    /// Gives the name that the file has in the build.
    fn add(&mut self, group: Group, file: &Source) -> String {
        let known_name = self.name_of(file);
        let among_spare = self.spare.iter().position(|spare| spare.path == file.path);
        match (known_name, among_spare) {
            (Some(_), Some(index)) if group == Group::Sources => {
                let moved = self.spare.remove(index);
                self.push(group, moved)
            }
            (Some(name), _) => name,
            (None, _) => {
                let mut placed = file.clone();
                placed.name = self.free_name(file);
                self.push(group, placed)
            }
        }
    }

    fn push(&mut self, group: Group, mut file: Source) -> String {
        file.is_from_afar = true;
        let name = file.name.clone();
        self.group(group).push(file);
        name
    }

    fn free_name(&self, file: &Source) -> String {
        let folder = below_depth(file.folder(), shared_depth(self.home, file.folder()));
        let mut name = String::new();
        for part in parts(&folder) {
            name += &format!("{}/", safe_stem(part));
        }
        name += &file.name;
        while self.has_file_at(&name) {
            name.insert(0, '_');
        }
        name
    }
}
