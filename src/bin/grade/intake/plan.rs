//! Which of a submission's files make up each exercise.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::Upload;
use super::source::{self, Source, key, stems};
use crate::assignment::{Assignment, Exercise};
use crate::language::JAVA;
use crate::model::BuildFile;
use crate::text::{digest, list};

pub struct Plan {
    /// For each exercise, the different copies that could be meant, the likeliest first.
    pub copies: Vec<Vec<Unit>>,
    /// What was repaired or left out.
    pub notes: Vec<String>,
    /// Files that no exercise uses, and that might hold a missing one.
    pub unused: Vec<String>,
}

/// The files of one program.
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
    pub fn language(&self) -> &str {
        &self.sources[0].language
    }

    pub fn files(&self) -> Vec<BuildFile> {
        let mut files = Vec::new();
        for source in &self.sources {
            let directive = format!("#include \"{}\"", source.name);
            let is_included = self
                .sources
                .iter()
                .any(|other| other.text.contains(&directive));
            files.push(BuildFile {
                path: source.name.clone(),
                bytes: source.text.clone().into_bytes(),
                is_compiled: !source.is_header && !is_included,
            });
        }
        files
    }

    /// The same program with another version of a file that it refers to.
    pub fn with_dependency(&self, dependency: &Self) -> Self {
        let kept = self.sources[1..]
            .iter()
            .filter(|source| !source.provides.contains(&dependency.main));
        let pool: Vec<Source> = dependency.sources.iter().chain(kept).cloned().collect();
        Self {
            sources: closure(&self.sources[0], &pool, |_, _| 0),
            ..self.clone()
        }
    }

    /// The same program, with those of some more files that it refers to.
    pub fn with_pool(&self, more: Vec<Source>) -> Self {
        Self {
            sources: closure(
                &self.sources[0],
                &[&self.sources[1..], &more].concat(),
                |_, _| 0,
            ),
            ..self.clone()
        }
    }
}

impl Plan {
    pub fn new(upload: &Upload, assignment: &Assignment) -> Self {
        let mut sources = source::prepare(&upload.files, assignment);
        let rank: Vec<_> = sources
            .iter()
            .map(|source| unlikeliness(source, &sources, assignment))
            .collect();
        let mut ranked: Vec<_> = rank.into_iter().zip(sources).collect();
        ranked.sort_by(|a, b| (a.0, &a.1.path).cmp(&(b.0, &b.1.path)));
        sources = ranked.into_iter().map(|(_, source)| source).collect();

        let alone = assignment.exercises.len() == 1;
        let copies: Vec<Vec<Unit>> = assignment
            .exercises
            .iter()
            .map(|it| copies(it, &sources, alone))
            .collect();
        let mut plan = Self {
            copies,
            notes: Vec::new(),
            unused: Vec::new(),
        };
        let used: BTreeSet<&str> = plan
            .copies
            .iter()
            .flatten()
            .flat_map(|it| &it.sources)
            .map(|it| &*it.path)
            .collect();
        let texts: BTreeSet<&str> = plan.graded().map(|source| source.text.as_str()).collect();
        let unused = sources
            .iter()
            .filter(|it| !used.contains(&*it.path) && !texts.contains(&*it.text))
            .map(|it| &it.path);
        let unread = upload
            .files
            .iter()
            .map(|it| &it.path)
            .filter(|path| sources.iter().all(|it| &it.path != *path));
        let unused: Vec<String> = unused
            .chain(unread)
            .chain(&upload.others)
            .cloned()
            .collect();
        plan.notes = plan.describe(upload, &unused);
        plan.unused = unused;
        plan
    }

    /// The sources of each exercise's likeliest copy. One that two exercises share comes twice.
    pub fn graded(&self) -> impl Iterator<Item = &Source> {
        self.copies
            .iter()
            .filter_map(|copies| copies.first())
            .flat_map(|unit| &unit.sources)
    }

    /// Of the code that is graded, wherever it lies and whatever its files are called.
    pub fn digest(&self) -> String {
        digest(
            self.copies
                .iter()
                .flatten()
                .flat_map(|unit| &unit.sources)
                .map(|source| &source.text),
        )
    }

    /// Of everything that findings can depend on or mention.
    pub fn identity(&self) -> String {
        let unit = |unit: &Unit| {
            let files = unit
                .sources
                .iter()
                .chain(&unit.spare)
                .flat_map(|it| [&it.path, &it.name, &it.text]);
            digest(files.chain([&unit.main]))
        };
        digest(
            self.copies
                .iter()
                .map(|copies| digest(copies.iter().map(unit))),
        )
    }

    fn describe(&self, upload: &Upload, unused: &[String]) -> Vec<String> {
        let repairs = self.graded().filter(|source| !source.repairs.is_empty());
        let repairs: BTreeSet<String> = repairs
            .map(|it| format!("{} {}", it.path, it.repairs.join(", and ")))
            .collect();
        let folders: BTreeSet<&str> = self.graded().map(Source::folder).collect();
        let folders = folders
            .into_iter()
            .filter(|it| !it.is_empty() && upload.unpacked.first().is_none_or(|zip| zip != it));
        let lists = [
            (
                "Unpacked",
                upload
                    .unpacked
                    .iter()
                    .skip(1)
                    .map(String::as_str)
                    .collect::<Vec<&str>>(),
            ),
            ("Files were found in", folders.collect()),
            (
                "Ignored",
                upload.ignored.iter().map(String::as_str).collect(),
            ),
            ("Not used", unused.iter().map(String::as_str).collect()),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lists = lists.map(|(what, names)| format!("{what}: {}", list(names, 6)));
        repairs.into_iter().chain(lists).collect()
    }
}

fn is_for(exercise: &Exercise, source: &Source) -> bool {
    let names = source
        .provides
        .iter()
        .map(String::as_str)
        .chain(stems(&source.path));
    exercise
        .file
        .as_deref()
        .is_some_and(|file| names.map(key).any(|name| name == key(file)))
}

/// Lower is likelier to be the copy that was meant for its own exercise.
fn unlikeliness(
    source: &Source,
    all: &[Source],
    assignment: &Assignment,
) -> (bool, bool, bool, usize) {
    let beside = |exercise: &Exercise| {
        all.iter()
            .any(|it| it.folder() == source.folder() && is_for(exercise, it))
    };
    let is_dependency = |exercise: &Exercise| {
        exercise
            .depends_on
            .is_some_and(|it| is_for(&assignment.exercises[it], source))
    };
    let in_dependents_project = assignment
        .exercises
        .iter()
        .any(|it| is_dependency(it) && beside(it))
        && !assignment.exercises.iter().all(beside);
    let is_backup = source
        .folder()
        .split('/')
        .any(|it| matches!(&*key(it), "old" | "backup" | "bak" | "bin" | "out"));
    let renamed = !source.path.ends_with(&source.name);
    (
        is_backup,
        in_dependents_project,
        renamed,
        source.path.matches('/').count(),
    )
}

fn copies(exercise: &Exercise, sources: &[Source], alone: bool) -> Vec<Unit> {
    let file = exercise.file.as_deref().unwrap_or_default();
    let mentioned = LazyCell::new(|| {
        let of_others = |it: &Source| {
            it.mentions()
                .into_iter()
                .filter(|word| !it.provides.contains(word))
                .collect::<Vec<_>>()
        };
        sources
            .iter()
            .flat_map(of_others)
            .collect::<BTreeSet<String>>()
    });
    let is_program = |it: &Source| {
        it.entry.is_some() && !it.provides.iter().any(|name| mentioned.contains(name))
    };
    // From the surest sign to the weakest. The first that anything shows decides.
    let signs: [&dyn Fn(&Source) -> bool; 6] = [
        &|source| source.language == JAVA && source.provides.iter().any(|class| class == file),
        &|source| is_for(exercise, source),
        &|source| {
            alone
                && source.entry.is_some()
                && stems(&source.path).any(|stem| key(stem) == key(&exercise.name))
        },
        &|source| {
            let has_name =
                !file.is_empty() && stems(&source.path).any(|stem| key(stem).contains(&key(file)));
            has_name && source.language != JAVA && is_program(source)
        },
        &|source| alone && is_program(source),
        &|source| {
            alone && (source.entry.is_some() || sources.iter().all(|other| other.entry.is_none()))
        },
    ];
    let mut candidates = signs.into_iter().map(|sign| {
        sources
            .iter()
            .filter(|it| !it.is_header && sign(it))
            .collect::<Vec<_>>()
    });
    let mut seen = BTreeSet::new();
    let units = candidates
        .find(|found| !found.is_empty())
        .into_iter()
        .flatten()
        .take(50)
        .map(|it| unit(file, it, sources));
    units
        .filter(|unit| seen.insert(digest(unit.sources.iter().map(|source| &source.text))))
        .collect()
}

fn unit(file: &str, first: &Source, all: &[Source]) -> Unit {
    let named = first.provides.iter().find(|name| key(name) == key(file));
    let main = named
        .or(first.entry.as_ref())
        .unwrap_or(&first.provides[0])
        .clone();
    if first.language == JAVA {
        let pool: Vec<Source> = all
            .iter()
            .filter(|source| source.language == JAVA)
            .cloned()
            .collect();
        return Unit {
            main,
            sources: closure(first, &pool, distance),
            spare: Vec::new(),
        };
    }
    // Other languages find their files by path, so those below the first keep their places.
    let pool: Vec<Source> = all
        .iter()
        .filter_map(|source| below(first, source))
        .collect();
    let sources = closure(first, &pool, |_, _| 0);
    let spare = pool
        .into_iter()
        .filter(|it| sources.iter().all(|used| used.name != it.name))
        .collect();
    Unit {
        main,
        sources,
        spare,
    }
}

fn below(first: &Source, source: &Source) -> Option<Source> {
    let inner = format!("{}/", source.folder());
    let inner = inner
        .strip_prefix(first.folder())
        .filter(|rest| first.folder().is_empty() || rest.starts_with('/'))?;
    let inner = inner.trim_start_matches('/');
    let plain = inner
        .chars()
        .all(|it| it.is_alphanumeric() || "_/".contains(it));
    ((source.language == first.language || source.is_header)
        && source.path != first.path
        && plain
        && !source.stands_alone)
        .then(|| {
            let folders = inner.split('/').map(str::to_owned);
            Source {
                name: format!("{inner}{}", source.name),
                provides: folders.chain(source.provides.clone()).collect(),
                ..source.clone()
            }
        })
}

/// A file and all that it refers to, directly or not. Of rival copies, the nearest is taken.
fn closure(
    first: &Source,
    pool: &[Source],
    distance: impl Fn(&Source, &Source) -> usize,
) -> Vec<Source> {
    let mut nearest_first: Vec<&Source> = pool.iter().collect();
    nearest_first.sort_by_key(|source| distance(first, source));
    let (mut chosen, mut done) = (vec![first.clone()], 0);
    while let Some(next) = chosen.get(done) {
        let mentions = next.mentions();
        for source in &nearest_first {
            let has = |name: &String| {
                source.language == JAVA && chosen.iter().any(|it| it.provides.contains(name))
            };
            let wanted = source
                .provides
                .iter()
                .any(|name| mentions.contains(name) && !has(name));
            if wanted && chosen.iter().all(|it| it.name != source.name) {
                chosen.push((*source).clone());
            }
        }
        done += 1;
    }
    chosen
}

/// The steps from one file's folder to another's, with those upward counting first.
fn distance(from: &Source, to: &Source) -> usize {
    let parts = |source: &Source| {
        source
            .folder()
            .split('/')
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (from, to) = (parts(from), parts(to));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    1000 * (from.len() - shared) + usize::from(to.len() > shared)
}
