//! What a student handed in beside a program's sources, and where the program finds it.
//!
//! Nobody knows in which folder its author started it. So `lab/data/words.txt` is put at
//! `words.txt`, `data/words.txt` and `lab/data/words.txt`, as far as the program mentions those
//! folders. The same files lie in its working folder and beside its code.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::paths::{Distance, below_depth, folder_of, joined, parts, shared_depth, without_dots};
use super::pool::Pool;
use super::source::Source;
use super::strings::{Strings, as_path, quoted};
use crate::intake::file_names::stems;
use crate::intake::kept::KeptFile;
use crate::language::Correction;
use crate::model::DataFile;
use crate::text::{clash, digest, file_name};

/// What Linux allows for one name, and far less than it allows for a path.
const MOST_PATH_BYTES: usize = 255;

#[derive(Clone, Default)]
pub struct OwnFiles {
    /// What a run finds.
    pub(super) placed: Arc<[Placed]>,
    /// All the submission's data.
    data: Arc<[KeptFile]>,
    /// Sources that the program may ask for by another path than they have in its build, if any.
    other_sources: Vec<KeptFile>,
    /// They count toward the program's limit on disk.
    most_bytes: usize,
}

#[derive(Clone)]
pub struct Placed {
    pub path: String,
    pub file: KeptFile,
}

impl OwnFiles {
    /// With the data that the sources may name. Paths in them that would not find it here are
    /// corrected. The list is of those files for which there is no room.
    pub(super) fn of(
        sources: &mut [Source],
        strings: &Strings,
        pool: &Pool,
    ) -> (Self, Vec<String>) {
        let mut own = Self {
            placed: Arc::default(),
            data: Arc::clone(&pool.data),
            other_sources: Vec::new(),
            most_bytes: pool.most_data_bytes,
        };
        let mut left_out = Vec::new();
        for source in &pool.own {
            if may_be_asked_for(source, sources, strings) {
                match KeptFile::new(&source.path, source.bytes_as_handed_in()) {
                    Some(file) => own.other_sources.push(file),
                    None => left_out.push(source.path.clone()),
                }
            }
        }
        let named = own.data.iter().filter(|file| strings.may_name(&file.path));
        let (mut placed, without_room) = own.place(named, sources[0].folder(), strings);
        for source in sources.iter_mut().filter(|source| !source.is_provided) {
            let corrections = corrections(&source.text, &placed);
            source.corrections.extend(corrections);
        }
        let provided = &pool.provided_files;
        placed.retain(|own| provided.iter().all(|file| file.path != own.path));
        own.placed = placed.into();
        left_out.extend(without_room);
        (own, left_out)
    }

    /// Whether a run finds none.
    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    /// Where a run finds them.
    pub fn paths(&self) -> Vec<&str> {
        self.placed.iter().map(|placed| &*placed.path).collect()
    }

    /// Those that a run finds, by the paths with which they were handed in.
    pub(super) fn paths_as_handed_in(&self) -> BTreeSet<&str> {
        self.placed.iter().map(|own| &*own.file.path).collect()
    }

    /// Without the files whose names pass a test.
    pub fn without(&self, is_withheld: impl Fn(&str) -> bool) -> Self {
        let mut placed = self.placed.to_vec();
        placed.retain(|own| !is_withheld(file_name(&own.path)));
        Self {
            placed: placed.into(),
            ..self.clone()
        }
    }

    /// With the files of another program, which go before any of these in the same place.
    pub(super) fn after(&self, other: &Self) -> Self {
        let mut placed = self.placed.to_vec();
        placed.retain(|own| !other.placed.iter().any(|it| clash(&it.path, &own.path)));
        placed.extend_from_slice(&other.placed);
        Self {
            placed: placed.into(),
            ..self.clone()
        }
    }

    /// Also those that nothing in the program seems to name.
    pub(super) fn everything(&self, sources: &[Source]) -> Self {
        if self.all().next().is_none() {
            return self.clone();
        }
        let strings = Strings::of(sources);
        let (placed, _) = self.place(self.all(), sources[0].folder(), &strings);
        Self {
            placed: placed.into(),
            ..self.clone()
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &KeptFile> {
        self.other_sources.iter().chain(self.data.iter())
    }

    pub fn read(&self) -> Result<Vec<DataFile>> {
        self.placed.iter().map(Placed::read).collect()
    }

    pub(super) fn identity(&self) -> String {
        digest(self.all().flat_map(|file| [&*file.path, &*file.digest]))
    }

    /// Of two files for one place, the nearer to the program gets it. The list is of those for
    /// which there is no room.
    fn place<'a>(
        &self,
        files: impl Iterator<Item = &'a KeptFile>,
        home: &str,
        strings: &Strings,
    ) -> (Vec<Placed>, Vec<String>) {
        let mut wishes = Vec::new();
        for file in files {
            let folders: Vec<&str> = parts(folder_of(&file.path)).collect();
            for depth in (0..=folders.len()).rev() {
                let start = folders[..depth].join("/");
                let is_from_home = start == home;
                let is_mentioned = folders[depth..].iter().all(|name| strings.mentions(name));
                if is_mentioned || is_from_home {
                    let is_off_the_way = shared_depth(&start, home) < depth;
                    let order = (
                        !strings.has_name(file_name(&file.path)),
                        is_off_the_way,
                        Distance::between(home, &start),
                        file.size,
                    );
                    let path = below_depth(&file.path, depth);
                    let plain = without_copy_mark(&path, strings);
                    wishes.extend(plain.map(|plain| (order, plain, file)));
                    wishes.push((order, path, file));
                }
            }
        }
        wishes.sort_by_key(|(order, ..)| *order);
        let mut placed: Vec<Placed> = Vec::new();
        let mut without_room = Vec::new();
        let mut room = self.most_bytes;
        for (_, path, file) in wishes {
            if placed.iter().any(|other| clash(&other.path, &path)) {
                continue;
            }
            if file.size > room || !can_be_written(&path) {
                without_room.push(file.path.clone());
                continue;
            }
            room -= file.size;
            let file = file.clone();
            placed.push(Placed { path, file });
        }
        (placed, without_room)
    }
}

impl Placed {
    pub(super) fn read(&self) -> Result<DataFile> {
        Ok(DataFile {
            path: self.path.clone(),
            bytes: self.file.read()?.into(),
        })
    }
}

/// A browser or a course system makes `words (1).txt` or `words-1.txt` of `words.txt`.
fn without_copy_mark(path: &str, strings: &Strings) -> Option<String> {
    let stems = stems(path);
    let rest = &file_name(path)[stems[0].len()..];
    let name = format!("{}{rest}", stems[1..].last()?);
    joined(folder_of(path), &name).filter(|_| strings.has_name(&name))
}

/// An archive may have any name in it.
pub(super) fn can_be_written(path: &str) -> bool {
    !path.is_empty() && path.len() <= MOST_PATH_BYTES && !path.contains('\0')
}

fn may_be_asked_for(source: &Source, used: &[Source], strings: &Strings) -> bool {
    let is_used = used.iter().any(|other| other.path == source.path);
    if source.is_found_by_class {
        return used.iter().any(|other| source.is_namesake_of(other));
    }
    let name = file_name(&source.path);
    let folder = file_name(source.folder());
    let is_named = || strings.mentions(name.split('.').next().unwrap_or_default());
    let is_in_named_folder = || !folder.is_empty() && strings.mentions(folder);
    if is_used {
        let has_other_name = name != source.name;
        return (has_other_name && is_named()) || (source.is_script() && is_in_named_folder());
    }
    is_named() || is_in_named_folder()
}

/// For paths that lead up, or that have the backslashes or the free capitals of Windows.
fn corrections(text: &str, placed: &[Placed]) -> Vec<Correction> {
    let mut corrections = Vec::new();
    if placed.is_empty() {
        return corrections;
    }
    for written in quoted(text) {
        let path = as_path(written);
        let wanted = without_dots(&path);
        let inside = &written[1..written.len() - 1];
        let is_found = |own: &Placed| clash(inside.trim_start_matches("./"), &own.path);
        if wanted.is_empty() || !path.contains(['.', '/']) || placed.iter().any(is_found) {
            continue;
        }
        for own in placed {
            // It may name only the folder.
            if let Some((start, rest)) = own.path.split_at_checked(wanted.len())
                && start.eq_ignore_ascii_case(wanted)
                && (rest.is_empty() || rest.starts_with('/') || start.ends_with('/'))
            {
                let mark = &written[..1];
                corrections.push(Correction {
                    written: written.to_owned(),
                    meant: format!("{mark}{start}{mark}"),
                });
                break;
            }
        }
    }
    corrections
}
