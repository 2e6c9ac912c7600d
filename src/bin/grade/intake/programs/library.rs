//! Finds the student's file for an exercise in which other code calls it.
//!
//! Such a file is known by its name and by what it defines. A `main` says nothing here: the file
//! that has one is usually the student's own tester.

use std::collections::BTreeSet;

use super::callers::Callers;
use super::claims::hints_at;
use super::pool::Pool;
use super::source::Source;
use crate::assignment::{Assignment, Exercise};

pub struct LibraryFinder<'a> {
    pub assignment: &'a Assignment,
    pub exercise: &'a Exercise,
    pub callers: &'a Callers<'a>,
}

impl LibraryFinder<'_> {
    /// The copies that could be meant, in the pool's order.
    pub fn candidates<'p>(
        &self,
        pool: &'p Pool,
        solutions_file: Option<&Source>,
    ) -> Vec<&'p Source> {
        let mut files = self.possible_files(pool, solutions_file);
        // A file with the right name and nothing that is needed may be a tester or a first try.
        let has_needed_names = prefer(&mut files, |source| !self.needed(source, pool).is_empty());
        let solutions_stem = solutions_file.map(|solutions_file| solutions_file.stem.as_str());
        for name in [self.exercise.file.as_deref(), solutions_stem]
            .into_iter()
            .flatten()
        {
            if prefer(&mut files, |source| source.is_named(name)) {
                prefer(&mut files, |source| !source.is_header);
                return files;
            }
        }
        if !has_needed_names && self.assignment.exercises.len() > 1 {
            files.retain(|source| hints_at(source, self.exercise, self.assignment));
        }
        prefer(&mut files, |source| !source.is_test());
        prefer(&mut files, |source| !source.is_header);
        if !has_needed_names {
            prefer(&mut files, |source| !source.can_be_run());
        }
        // Files that define other names are other parts of the program, and not rival copies.
        let mut most = BTreeSet::new();
        for source in &files {
            let needed = self.needed(source, pool);
            if needed.len() > most.len() {
                most = needed;
            }
        }
        files.retain(|source| self.needed(source, pool) == most);
        files
    }

    fn possible_files<'p>(
        &self,
        pool: &'p Pool,
        solutions_file: Option<&Source>,
    ) -> Vec<&'p Source> {
        let mut files = Vec::new();
        for source in &pool.own {
            let mut exercises = self.assignment.exercises.iter();
            let is_for_another = !source.is_named_for(self.exercise)
                && exercises.any(|other| source.is_named_for(other));
            if !is_for_another {
                files.push(source);
            }
        }
        if let Some(solutions_file) = solutions_file {
            let has_kind_of_model = |source: &Source| {
                source.language == solutions_file.language
                    || source.is_header
                    || solutions_file.is_header
            };
            prefer(&mut files, has_kind_of_model);
        }
        files
    }

    /// What a file defines of all that the callers need from the student.
    fn needed(&self, source: &Source, pool: &Pool) -> BTreeSet<&str> {
        let mut needed = BTreeSet::new();
        for name in &self.callers.needs {
            let is_class_or_own = source.offers(name) || !pool.is_provided_name(name);
            if source.has_definition(name) && is_class_or_own {
                needed.insert(name.as_str());
            }
        }
        needed
    }
}

/// Keeps only the files that pass a test, if any does. Returns whether any does.
fn prefer(files: &mut Vec<&Source>, passes: impl Fn(&Source) -> bool) -> bool {
    let any_passes = files.iter().any(|source| passes(source));
    if any_passes {
        files.retain(|source| passes(source));
    }
    any_passes
}
