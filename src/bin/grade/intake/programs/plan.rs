//! Which of a submission's files make up each exercise, and what was left over.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::Chooser;
use super::claims;
use super::order::likeliest_first;
use super::pool::Pool;
use super::source::Source;
use super::unit::Unit;
use crate::assignment::{Assignment, Exercise};
use crate::intake::upload::{Upload, read_solution};
use crate::model::{BuildFile, PackagingNote, Repair};
use crate::text::digest;

/// Each of them may cost a build and a run of the cases, for each exercise that is missing.
const MOST_STRAYS: usize = 8;

#[derive(Clone)]
pub struct Plan {
    /// For each exercise, the different copies that could be meant, the likeliest first.
    pub copies: Vec<Vec<Unit>>,
    /// What was repaired, chosen or left out.
    pub notes: Vec<PackagingNote>,
    /// Files that no exercise uses, and that might hold a missing one.
    pub unused: Vec<String>,
    /// The programs among those, if an exercise is missing.
    pub strays: Vec<Unit>,
}

/// One compilation that serves every exercise.
pub struct JointBuild<'a> {
    /// The key of its toolchain.
    pub language: &'a str,
    pub files: Vec<BuildFile>,
}

impl Plan {
    pub fn new(upload: &Upload, assignment: &Assignment) -> Self {
        let pool = sorted_pool(upload, assignment);
        let solution = solution_as_example(&pool, assignment);
        let chooser = Chooser::new(assignment, &pool, solution.as_ref());
        let mut plan = Self {
            copies: Vec::new(),
            notes: Vec::new(),
            unused: Vec::new(),
            strays: Vec::new(),
        };
        let mut notes = Vec::new();
        for exercise in &assignment.exercises {
            let choice = chooser.choose(exercise);
            plan.copies.push(choice.copies);
            notes.push(choice.notes);
        }
        let models = solution.as_ref().map_or(&[][..], |solution| &solution.own);
        let contested = claims::settle(&mut plan.copies, assignment, models);
        for (copies, notes) in plan.copies.iter_mut().zip(notes) {
            if !copies.is_empty() {
                plan.notes.extend(notes);
            }
            for unit in copies {
                unit.complete(&pool, &assignment.toolchains[unit.language()]);
            }
        }
        plan.unused = plan.unused_paths(upload, &pool.own);
        plan.unused
            .retain(|path| pool.replaced.iter().all(|file| file.path != *path));
        plan.notes.extend(plan.notes_on_repairs(assignment));
        plan.notes.extend(plan.notes_on_files(upload));
        plan.find_strays(&pool, assignment);
        plan.unused.extend(contested);
        if plan.unused.is_empty() && plan.copies.iter().all(Vec::is_empty) {
            // A program is sometimes saved in a hidden folder, or among Python's own files.
            plan.unused.clone_from(&upload.ignored);
        }
        for file in pool.replaced {
            if file.differs {
                // The student may have written a missing exercise into it.
                plan.unused.push(file.path.clone());
                plan.notes
                    .push(PackagingNote::ReplacedByProvided { path: file.path });
            }
        }
        plan
    }

    fn find_strays(&mut self, pool: &Pool, assignment: &Assignment) {
        if self.copies.iter().all(|copies| !copies.is_empty()) {
            return;
        }
        let is_stray = |source: &&Source| self.unused.contains(&source.path) && source.can_be_run();
        for source in pool.own.iter().filter(is_stray).take(MOST_STRAYS) {
            let mut unit = Unit::gather(source, "", pool);
            unit.complete(pool, &assignment.toolchains[unit.language()]);
            self.strays.push(unit);
        }
    }

    /// The program for one exercise, where a submission is known to be meant for that one.
    pub fn program_for(upload: &Upload, assignment: &Assignment, exercise: usize) -> Option<Unit> {
        if let Some(unit) = Self::new(upload, assignment).copies[exercise].first() {
            return Some(unit.clone());
        }
        let pool = sorted_pool(upload, assignment);
        let chooser = Chooser::new(assignment, &pool, None);
        let mut unit = chooser.unnamed_program(&assignment.exercises[exercise])?;
        unit.complete(&pool, &assignment.toolchains[unit.language()]);
        Some(unit)
    }

    /// The student's own sources in each exercise's likeliest copy. One that two exercises share
    /// comes twice.
    pub fn graded(&self) -> impl Iterator<Item = &Source> {
        let likeliest = self.copies.iter().filter_map(|copies| copies.first());
        likeliest.flat_map(Unit::own_sources)
    }

    fn sources_of_all_copies(&self) -> impl Iterator<Item = &Source> {
        self.copies.iter().flatten().flat_map(Unit::own_sources)
    }

    /// Of the code that is graded, wherever it lies and whatever its files are called.
    ///
    /// Stored decisions name a submission by it, so it has to stay the same in every release.
    pub fn digest(&self) -> String {
        digest(self.sources_of_all_copies().map(|source| &source.text))
    }

    /// Of everything that findings can depend on or mention.
    pub fn identity(&self) -> String {
        let mut exercises = Vec::new();
        for copies in self.copies.iter().chain([&self.strays]) {
            exercises.push(digest(copies.iter().map(identity_of)));
        }
        digest(exercises)
    }

    /// All the exercises' files, if there are several exercises and one compilation can serve them.
    ///
    /// That takes a language in which each program is a class, no two different files with one
    /// name, and no data, of which each exercise gets its own share.
    pub fn joint_build(&self) -> Option<JointBuild<'_>> {
        if self.copies.len() < 2 {
            return None;
        }
        let language = self.copies[0].first()?.language();
        let mut by_name: BTreeMap<String, BuildFile> = BTreeMap::new();
        for copies in &self.copies {
            let unit = copies.first()?;
            if unit.language() != language || !unit.sources[0].is_found_by_class {
                return None;
            }
            if !unit.own_files.is_empty() {
                return None;
            }
            for file in unit.files() {
                let earlier = by_name
                    .entry(file.path.clone())
                    .or_insert_with(|| file.clone());
                if *earlier != file {
                    return None;
                }
            }
        }
        Some(JointBuild {
            language,
            files: by_name.into_values().collect(),
        })
    }

    fn unused_paths(&self, upload: &Upload, sources: &[Source]) -> Vec<String> {
        let used_paths: BTreeSet<&str> = self
            .sources_of_all_copies()
            .map(|source| source.path.as_str())
            .collect();
        let graded_texts: BTreeSet<&str> =
            self.graded().map(|source| source.text.as_str()).collect();
        let mut unused = Vec::new();
        for source in sources {
            if !used_paths.contains(&*source.path) && !graded_texts.contains(&*source.text) {
                unused.push(source.path.clone());
            }
        }
        let source_paths: BTreeSet<&str> =
            sources.iter().map(|source| source.path.as_str()).collect();
        for file in &upload.files {
            if !source_paths.contains(&*file.path) {
                unused.push(file.path.clone());
            }
        }
        for path in &upload.others {
            if !source_paths.contains(path.as_str()) {
                unused.push(path.clone());
            }
        }
        // What one program may open could still be the exercise that is missing.
        if self.copies.iter().all(|copies| !copies.is_empty()) {
            for copies in &self.copies {
                let given = copies[0].own_files.paths_as_handed_in();
                unused.retain(|path| !given.contains(path.as_str()));
            }
        }
        unused
    }

    fn notes_on_repairs(&self, assignment: &Assignment) -> Vec<PackagingNote> {
        let by_path: BTreeMap<&str, &Source> = self
            .graded()
            .map(|source| (source.path.as_str(), source))
            .collect();
        let mut notes = Vec::new();
        for source in by_path.into_values() {
            let mut repairs = source.repairs.clone();
            // For a suite, a class goes back into the package that the solution has too.
            repairs.retain(|repair| match repair {
                Repair::LeftPackage { package } => {
                    !assignment.suites().any(|suite| suite.has_package(package))
                }
                _ => true,
            });
            if !repairs.is_empty() {
                let path = source.path.clone();
                notes.push(PackagingNote::Repaired { path, repairs });
            }
        }
        notes
    }

    fn notes_on_files(&self, upload: &Upload) -> Vec<PackagingNote> {
        let mut notes = Vec::new();
        let mut folders: BTreeSet<&str> = self
            .graded()
            .filter(|source| source.name != "__init__.py")
            .map(Source::folder)
            .collect();
        folders.remove("");
        // One archive is an ordinary way to hand in, and is not worth a note.
        if let Some((outermost, inner)) = upload.unpacked.split_first() {
            folders.remove(outermost.as_str());
            if !inner.is_empty() {
                let archives = inner.to_vec();
                notes.push(PackagingNote::Unpacked { archives });
            }
        }
        if !folders.is_empty() {
            let folders = folders.into_iter().map(str::to_owned).collect();
            notes.push(PackagingNote::FoundInFolders { folders });
        }
        if !upload.ignored.is_empty() {
            let paths = upload.ignored.clone();
            notes.push(PackagingNote::Ignored { paths });
        }
        if !self.unused.is_empty() {
            let paths = self.unused.clone();
            notes.push(PackagingNote::NotUsed { paths });
        }
        notes
    }
}

fn sorted_pool(upload: &Upload, assignment: &Assignment) -> Pool {
    let mut pool = Pool::new(upload, assignment);
    pool.own = likeliest_first(&pool.own, assignment);
    pool
}

/// The solution's files, if there are any and something may be calling them.
fn solution_as_example(pool: &Pool, assignment: &Assignment) -> Option<Pool> {
    let may_be_called = assignment.exercises.iter().any(Exercise::is_called)
        || pool.provided.iter().any(Source::can_be_run);
    if !may_be_called {
        return None;
    }
    let solution = sorted_pool(&read_solution(assignment), assignment);
    if solution.own.is_empty() {
        return None;
    }
    Some(solution)
}

fn identity_of(unit: &Unit) -> String {
    let left_out = format!("{:?}", unit.left_out);
    let mut parts = vec![unit.main.clone(), unit.own_files.identity(), left_out];
    for source in unit.sources.iter().chain(&unit.spare) {
        parts.push(digest([
            source.path.as_bytes(),
            source.name.as_bytes(),
            &source.bytes(),
            source.bytes_as_handed_in(),
        ]));
    }
    digest(parts)
}
