//! Finds an exercise's own file, and any other copies that could be meant.

use std::collections::BTreeSet;

use super::callers::{Callers, runs_main};
use super::claims::hints_at;
use super::library::LibraryFinder;
use super::pool::Pool;
use super::references::placed_below;
use super::source::Source;
use super::unit::Unit;
use crate::assignment::{Assignment, Exercise};
use crate::intake::file_names::{has_stem, name_key, stems};
use crate::language::Start;
use crate::model::PackagingNote;
use crate::text::digest;

/// More files than this that fit one exercise are not looked at.
const MOST_CANDIDATES: usize = 50;

/// A reason to take a file for an exercise's own.
#[derive(Clone, Copy)]
enum Sign {
    DeclaresTheClass,
    HasTheFileName,
    HasTheExerciseName,
    ContainsTheFileName,
    /// A program can start in it, and no other file refers to it.
    HasEntryAndNoFileUsesIt,
    /// A program can start in it. If that is true of no file, every file is a candidate.
    HasEntryOrNoFileHasOne,
}

/// From the surest to the weakest. The first that any file shows decides.
const SIGNS: [Sign; 6] = [
    Sign::DeclaresTheClass,
    Sign::HasTheFileName,
    Sign::HasTheExerciseName,
    Sign::ContainsTheFileName,
    Sign::HasEntryAndNoFileUsesIt,
    Sign::HasEntryOrNoFileHasOne,
];

pub struct Choice {
    /// The different copies that could be meant, the likeliest first.
    pub copies: Vec<Unit>,
    /// Where the program starts, if that is not where one would look.
    pub notes: Vec<PackagingNote>,
}

pub struct Chooser<'a> {
    assignment: &'a Assignment,
    pool: &'a Pool,
    /// The solution, where it has something to show about provided or called code.
    solution: Option<&'a Pool>,
    /// The words by which any file may refer to another.
    mentioned: BTreeSet<&'a str>,
}

impl<'a> Chooser<'a> {
    /// The pool's own sources are in the order that `likeliest_first` gives.
    pub fn new(assignment: &'a Assignment, pool: &'a Pool, solution: Option<&'a Pool>) -> Self {
        let mut mentioned = BTreeSet::new();
        for source in &pool.own {
            for word in source.outline.mentions.iter() {
                if !source.provides.iter().any(|own| own == word) {
                    mentioned.insert(word);
                }
            }
        }
        Self {
            assignment,
            pool,
            solution,
            mentioned,
        }
    }

    pub fn choose(&self, exercise: &Exercise) -> Choice {
        let example = self.solution.unwrap_or(self.pool);
        match Callers::of(exercise, self.assignment, self.pool, example) {
            Some(callers) => self.choose_library(exercise, &callers),
            None => self.choose_program(exercise),
        }
    }

    /// A program that no name ties to an exercise, for one who is told which exercise is meant.
    pub fn unnamed_program(&self, exercise: &Exercise) -> Option<Unit> {
        let exercises = &self.assignment.exercises;
        let is_in_folder_for = |source: &Source, exercise: &Exercise| {
            let wanted = [wanted_name(exercise), &exercise.name].map(name_key);
            let folder = name_key(source.folder());
            wanted.iter().any(|name| folder.contains(name))
        };
        let mut programs = Vec::new();
        for source in &self.pool.own {
            let is_for = |other: &Exercise| {
                source.is_named_for(other)
                    || hints_at(source, other, self.assignment)
                    || (is_in_folder_for(source, other) && !is_in_folder_for(source, exercise))
            };
            let mut others = exercises.iter().filter(|other| other.name != exercise.name);
            if self.does_anything_when_run(source) && !others.any(is_for) {
                programs.push(source);
            }
        }
        let likeliest = programs.into_iter().min_by_key(|source| {
            let is_elsewhere = !is_in_folder_for(source, exercise);
            (is_elsewhere, source.is_test(), !self.is_program(source))
        })?;
        Some(Unit::gather(likeliest, "", self.pool))
    }

    fn choose_library(&self, exercise: &Exercise, callers: &Callers) -> Choice {
        let finder = LibraryFinder {
            assignment: self.assignment,
            exercise,
            callers,
        };
        let mut solutions_file = None;
        if let Some(solution) = self.solution {
            solutions_file = finder.candidates(solution, None).first().copied();
        }
        let mut copies = Vec::new();
        for candidate in finder
            .candidates(self.pool, solutions_file)
            .into_iter()
            .take(MOST_CANDIDATES)
        {
            let library = self.as_callers_expect(candidate, callers, solutions_file);
            let start = match callers.main {
                Some(main) if main.is_found_by_class => Some(main.clone()),
                Some(main) => placed_below("", main),
                None => self.students_main_file(&library, exercise),
            };
            copies.push(Unit::gather_library(
                &library,
                wanted_name(exercise),
                start.as_ref(),
                callers.needs.clone(),
                self.pool,
            ));
        }
        Choice {
            copies: without_repeats(copies),
            notes: Vec::new(),
        }
    }

    /// The library under the name by which its callers import it, and in their language.
    fn as_callers_expect(
        &self,
        own: &Source,
        callers: &Callers,
        solutions_file: Option<&Source>,
    ) -> Source {
        let mut library = own.clone();
        if let Some(solutions_file) = solutions_file
            && own.is_script()
            && own.name != solutions_file.name
            && callers.needs.contains(&solutions_file.stem)
            && self
                .pool
                .own
                .iter()
                .all(|other| other.name != solutions_file.name)
        {
            library = own.named_like(solutions_file);
        }
        if !own.is_header {
            return library;
        }
        // A header does not show its language. One that holds a whole library is C++ in practice,
        // whose toolchain comes after that of C.
        let mut toolchains = self.assignment.toolchains.values();
        let extension = own.name.rsplit('.').next().unwrap_or_default().to_owned();
        if let Some(main) = callers.main {
            library.language = main.language.clone();
        } else if let Some(last) = toolchains.rfind(|other| other.headers.contains(&extension)) {
            library.language = last.name.clone();
        }
        library
    }

    /// The student's other file in which the program starts, if it is run as well as called.
    fn students_main_file(&self, library: &Source, exercise: &Exercise) -> Option<Source> {
        if !runs_main(exercise) {
            return None;
        }
        let program = *self.programs_to_run_instead_of(library, exercise).first()?;
        if program.is_found_by_class {
            return Some(program.clone());
        }
        placed_below(library.folder(), program)
    }

    fn choose_program(&self, exercise: &Exercise) -> Choice {
        let mut notes = Vec::new();
        let mut candidates = self.candidates(exercise);
        if let Some(&helper) = candidates.first() {
            let programs = self.programs_to_run_instead_of(helper, exercise);
            if let Some(program) = programs.first() {
                notes.push(PackagingNote::OtherFileWasRun {
                    helper: helper.path.clone(),
                    program: program.path.clone(),
                });
                candidates.retain(|other| {
                    other.path != helper.path && self.does_anything_when_run(other)
                });
                candidates.splice(0..0, programs);
            }
        }
        let mut copies = Vec::new();
        for candidate in candidates.into_iter().take(MOST_CANDIDATES) {
            copies.push(Unit::gather(candidate, wanted_name(exercise), self.pool));
        }
        let copies = without_repeats(copies);
        if let Some(unit) = copies.first()
            && !has_drivers(exercise)
            && starts_in_other_class(unit)
        {
            notes.push(PackagingNote::MainInOtherClass {
                path: unit.sources[0].path.clone(),
                class: unit.main.replace('$', "."),
            });
        }
        Choice { copies, notes }
    }

    fn candidates(&self, exercise: &Exercise) -> Vec<&'a Source> {
        for sign in SIGNS {
            let mut found: Vec<&Source> = self.pool.own.iter().collect();
            found.retain(|source| !source.is_header && self.shows(sign, source, exercise));
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn shows(&self, sign: Sign, source: &Source, exercise: &Exercise) -> bool {
        let wanted = wanted_name(exercise);
        let is_only_exercise = self.assignment.exercises.len() == 1;
        let can_start = source.entry().is_some();
        match sign {
            Sign::DeclaresTheClass => {
                source.is_found_by_class && source.provides.iter().any(|class| class == wanted)
            }
            Sign::HasTheFileName => source.is_named_for(exercise),
            Sign::HasTheExerciseName => {
                is_only_exercise && can_start && has_stem(&source.path, &exercise.name)
            }
            Sign::ContainsTheFileName => {
                !wanted.is_empty()
                    && !source.is_found_by_class
                    && hints_at(source, exercise, self.assignment)
                    && self.is_program(source)
            }
            Sign::HasEntryAndNoFileUsesIt => is_only_exercise && self.is_program(source),
            Sign::HasEntryOrNoFileHasOne => {
                is_only_exercise
                    && (can_start || self.pool.own.iter().all(|other| other.entry().is_none()))
            }
        }
    }

    /// Whether a program can start in it, and no other file refers to it.
    fn is_program(&self, source: &Source) -> bool {
        let is_mentioned = source
            .provides
            .iter()
            .any(|name| self.mentioned.contains(name.as_str()));
        // Its copy may have lost the end of the name by which it is imported.
        let stem = stems(&source.path)[0];
        let is_imported = stem != source.stem && self.mentioned.contains(stem);
        source.entry().is_some() && !is_mentioned && !(source.is_script() && is_imported)
    }

    /// The programs that use a file, if that file could not be the exercise's program itself.
    fn programs_to_run_instead_of(&self, helper: &Source, exercise: &Exercise) -> Vec<&'a Source> {
        // A helper often tests itself when it is run, but it does not read the program's input.
        let needs_input = exercise.referee.is_some()
            || exercise
                .cases
                .iter()
                .any(|case| !case.input.typed.trim().is_empty());
        let could_pass = |source: &Source| {
            self.does_anything_when_run(source) && (!needs_input || self.may_read_input(source))
        };
        if has_drivers(exercise) || could_pass(helper) {
            return Vec::new();
        }
        let mut programs = Vec::new();
        for source in &self.pool.own {
            let mut exercises = self.assignment.exercises.iter();
            let is_taken = exercises.any(|other| source.is_named_for(other));
            if source.path != helper.path
                && !is_taken
                && !source.is_test()
                && could_pass(source)
                && self.uses(source, helper)
            {
                programs.push(source);
            }
            if programs.len() == MOST_CANDIDATES {
                break;
            }
        }
        programs
    }

    fn uses(&self, program: &Source, helper: &Source) -> bool {
        let is_helper = |source: &Source| source.path == helper.path;
        let unit = Unit::gather(program, "", self.pool);
        if !program.has_main() {
            // A script's unit also has the files that only its comments name.
            return unit.sources.iter().any(is_helper)
                && self.with_imports(program).into_iter().any(is_helper);
        }
        // A linker can join files that do not name each other.
        let is_only_exercise = self.assignment.exercises.len() == 1;
        unit.sources.iter().any(is_helper) || (is_only_exercise && unit.spare.iter().any(is_helper))
    }

    /// Whether running a file would do anything.
    fn does_anything_when_run(&self, source: &Source) -> bool {
        if !source.is_script() {
            return source.has_main();
        }
        self.with_imports(source)
            .iter()
            .any(|file| file.is_script() && file.can_be_run())
    }

    fn may_read_input(&self, source: &Source) -> bool {
        self.with_imports(source).iter().any(|file| {
            !matches!(
                file.outline.start,
                Start::Script {
                    may_read_input: false,
                    ..
                }
            )
        })
    }

    /// A file, and all that it imports, directly or not.
    fn with_imports<'s>(&'s self, first: &'s Source) -> Vec<&'s Source> {
        let mut found = vec![first];
        let mut seen = BTreeSet::from([&first.path]);
        let mut searched = 0;
        while let Some(&next) = found.get(searched) {
            for source in self.pool.own.iter().chain(&self.pool.provided) {
                if next.imports(source) && seen.insert(&source.path) {
                    found.push(source);
                }
            }
            searched += 1;
        }
        found
    }
}

fn wanted_name(exercise: &Exercise) -> &str {
    exercise.file.as_deref().unwrap_or_default()
}

/// With drivers, it is the named class that is tested, whether or not it has a `main`.
fn has_drivers(exercise: &Exercise) -> bool {
    let mut views = exercise.checks.iter().flat_map(|check| &check.views);
    views.any(|view| !view.driver.is_empty())
}

fn starts_in_other_class(unit: &Unit) -> bool {
    let stem = unit.sources[0].outline.required_stem.as_ref();
    stem.is_some_and(|stem| *stem != unit.main)
}

fn without_repeats(mut copies: Vec<Unit>) -> Vec<Unit> {
    let mut seen = BTreeSet::new();
    copies.retain(|unit| seen.insert(digest(unit.sources.iter().map(|source| &source.text))));
    copies
}
