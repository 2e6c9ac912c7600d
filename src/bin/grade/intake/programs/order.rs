//! Which of several copies of a file is likeliest to be meant for grading.

use super::source::Source;
use crate::assignment::{Assignment, Exercise};
use crate::intake::file_names::name_key;

const BACKUP_FOLDERS: [&str; 5] = ["old", "backup", "bak", "bin", "out"];

/// Why a file may not be the copy that was meant for its exercise. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Unlikeliness {
    is_in_backup_folder: bool,
    /// It was copied into the project of another exercise, which depends on its own.
    is_in_dependents_project: bool,
    was_renamed: bool,
    depth: usize,
    /// It settles ties.
    path: String,
}

impl Unlikeliness {
    fn of(source: &Source, all: &[Source], assignment: &Assignment) -> Self {
        let mut folders = source.folder().split('/');
        Self {
            is_in_backup_folder: folders.any(|name| BACKUP_FOLDERS.contains(&&*name_key(name))),
            is_in_dependents_project: is_in_dependents_project(source, all, assignment),
            was_renamed: !source.path.ends_with(&source.name),
            depth: source.path.matches('/').count(),
            path: source.path.clone(),
        }
    }
}

fn is_in_dependents_project(source: &Source, all: &[Source], assignment: &Assignment) -> bool {
    let lies_beside = |exercise: &Exercise| {
        all.iter()
            .any(|other| other.folder() == source.folder() && other.is_named_for(exercise))
    };
    for exercise in &assignment.exercises {
        let is_its_file = |&other: &usize| source.is_named_for(&assignment.exercises[other]);
        if exercise.depends_on.iter().any(is_its_file) && lies_beside(exercise) {
            // A folder with every exercise in it is the whole submission.
            return !assignment.exercises.iter().all(lies_beside);
        }
    }
    false
}

/// Puts the files that are likeliest to be meant for grading before their other copies.
pub fn likeliest_first(sources: &[Source], assignment: &Assignment) -> Vec<Source> {
    let mut sorted = sources.to_vec();
    sorted.sort_by_cached_key(|source| Unlikeliness::of(source, sources, assignment));
    sorted
}
