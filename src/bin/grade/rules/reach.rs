//! Which parts of a program its cases can run.
//!
//! The search starts from what the cases name, and follows every function that a mention may
//! mean. What it never comes to is unused, or is the student's own test code.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::{Part, Site};
use super::program::{File, Id, Program, Role};
use super::resolve::{Meaning, resolve};
use crate::syntax::{Level, Mention, words};

/// How an exercise's cases get into a program.
#[derive(Default)]
pub struct Entries<'a> {
    /// The file in which it starts, if some case runs it as a program. Any other file's `main`
    /// is the student's own test.
    pub start: Option<&'a str>,
    /// The instructor's code that calls it.
    pub callers: Vec<&'a str>,
}

/// A mention, with what it means.
pub struct Use<'a> {
    pub file: usize,
    pub mention: &'a Mention<'a>,
    pub site: Site,
    pub meaning: Meaning<'a>,
}

pub struct Reach<'a> {
    pub program: &'a Program<'a>,
    /// Of every file, in the order of the text.
    pub uses: Vec<Use<'a>>,
    /// It starts from one function, so the rest of the program is none of the rule's business.
    pub is_narrowed: bool,
    reached: BTreeSet<FilePart>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FilePart {
    file: usize,
    part: Part,
}

impl FilePart {
    fn of_function(id: Id) -> Self {
        Self {
            file: id.file,
            part: Part::Function(id.index),
        }
    }
}

impl<'a> Reach<'a> {
    /// `within` is a function from which to start, in place of the entries.
    pub fn new(program: &'a Program<'a>, entries: &Entries, within: Option<&str>) -> Self {
        let mut uses = Vec::new();
        let mut leads_to: BTreeMap<FilePart, Vec<FilePart>> = BTreeMap::new();
        for (file, File { facts, .. }) in program.files.iter().enumerate() {
            for mention in &facts.mentions {
                let meaning = resolve(program, file, mention);
                let site = facts.site(mention.node);
                let part = site.part;
                let next = leads_to.entry(FilePart { file, part }).or_default();
                for &id in &meaning.functions {
                    if within.is_some() || !is_test(program.function(id).name) {
                        next.push(FilePart::of_function(id));
                    }
                }
                // A variable outside the function gets its value outside it too.
                let mut unnamed = used_without_a_call(program, mention.name);
                unnamed.retain(|found| within.is_none() || matches!(found.part, Part::Function(_)));
                next.extend(unnamed);
                uses.push(Use {
                    file,
                    mention,
                    site,
                    meaning,
                });
            }
        }
        let mut reached = BTreeSet::new();
        let mut waiting = match within {
            Some(name) => functions_meant_by(program, name),
            None => starts(program, entries),
        };
        while let Some(part) = waiting.pop() {
            if reached.insert(part) {
                waiting.extend(leads_to.remove(&part).unwrap_or_default());
            }
        }
        Self {
            program,
            uses,
            is_narrowed: within.is_some(),
            reached,
        }
    }

    pub fn reaches(&self, file: usize, part: Part) -> bool {
        self.reached.contains(&FilePart { file, part })
    }

    /// Whether the rules apply to a file.
    pub fn is_judged(&self, file: usize) -> bool {
        let File { source, facts } = &self.program.files[file];
        match source.role {
            Role::Own => true,
            Role::Spare => {
                (0..facts.functions.len()).any(|index| self.reaches(file, Part::Function(index)))
            }
            Role::Dependency | Role::Provided => false,
        }
    }

    /// The files to which the rules apply, each with its index.
    pub fn judged_files(&self) -> impl Iterator<Item = (usize, &'a File<'a>)> {
        let files = self.program.files.iter().enumerate();
        files.filter(|(index, _)| self.is_judged(*index))
    }

    pub fn judged_uses(&self) -> impl Iterator<Item = &Use<'a>> {
        self.uses.iter().filter(|used| self.is_judged(used.file))
    }
}

/// A function goes before a method of the same name, and in a script a later one replaces an earlier.
fn functions_meant_by(program: &Program, name: &str) -> Vec<FilePart> {
    let mut all = program.functions_named(name).to_vec();
    if all.iter().any(|&id| program.function(id).class.is_none()) {
        all.retain(|&id| program.function(id).class.is_none());
    }
    let is_replaced = |id: &Id| {
        let is_later_twin = |other: &Id| {
            (other.file, program.function(*other).frame.id)
                == (id.file, program.function(*id).frame.id)
                && other.index > id.index
        };
        program.files[id.file].facts.is_script() && all.iter().any(is_later_twin)
    };
    all.iter()
        .filter(|id| !is_replaced(id))
        .copied()
        .map(FilePart::of_function)
        .collect()
}

fn is_test(function: &str) -> bool {
    let name = function.to_lowercase();
    name.starts_with("test") || name.ends_with("tests") || name.ends_with("_test")
}

fn starts(program: &Program, entries: &Entries) -> Vec<FilePart> {
    let mut starts = Vec::new();
    for (file, File { source, facts }) in program.files.iter().enumerate() {
        let mut parts = vec![Part::Declarations];
        if entries.start == Some(source.name) && facts.is_script() {
            parts.push(Part::Script);
            parts.extend((0..facts.variables.len()).map(Part::Value));
        } else if entries.start == Some(source.name) {
            for id in program.functions_named("main") {
                if id.file == file {
                    parts.push(Part::Function(id.index));
                }
            }
        }
        starts.extend(parts.into_iter().map(|part| FilePart { file, part }));
    }
    let mut names: BTreeSet<&str> = entries.callers.iter().copied().flat_map(words).collect();
    // A suite has a `main` of its own, which says nothing about the student's.
    names.remove("main");
    for name in names {
        let functions = program.functions_named(name).iter().copied();
        starts.extend(functions.map(FilePart::of_function));
        starts.extend(used_without_a_call(program, name));
    }
    starts
}

/// What naming a variable or a class may run: its value, or its constructors and operators.
fn used_without_a_call(program: &Program, name: &str) -> Vec<FilePart> {
    let mut parts = Vec::new();
    for &id in program.variables_named(name) {
        if program.variable(id).level == Level::File {
            parts.push(FilePart {
                file: id.file,
                part: Part::Value(id.index),
            });
        }
    }
    if !program.has_class(name) {
        return parts;
    }
    for (file, File { facts, .. }) in program.files.iter().enumerate() {
        for (index, function) in facts.functions.iter().enumerate() {
            let needs_no_call = function.is_implicit || function.is_constructor();
            if needs_no_call && function.class == Some(name) {
                parts.push(FilePart::of_function(Id { file, index }));
            }
        }
    }
    parts
}
