//! What calls the student's code in an exercise: `.call` cases, a suite, or a provided `main`.
//!
//! The solution shows what these need, where there is one. So every student gets the same `main`,
//! and a word that a case only happens to contain is not looked for in the student's files.

use std::collections::BTreeSet;

use super::pool::Pool;
use super::source::Source;
use crate::assignment::{Assignment, Exercise};
use crate::intake::file_names::{has_stem, name_key};
use crate::model::Entry;
use crate::syntax::words;

pub struct Callers<'a> {
    /// The provided file in which the program starts.
    pub main: Option<&'a Source>,
    /// The functions, classes and files that they ask for.
    pub needs: BTreeSet<String>,
}

impl<'a> Callers<'a> {
    /// `None` when the exercise is an ordinary program. `example` holds the solution, or else is
    /// the student's own pool.
    pub fn of(
        exercise: &Exercise,
        assignment: &Assignment,
        pool: &'a Pool,
        example: &Pool,
    ) -> Option<Self> {
        let main = provided_main(exercise, assignment, pool, example);
        if main.is_none() && !exercise.is_called() {
            return None;
        }
        let texts = calling_texts(exercise);
        let mut mentioned: BTreeSet<&str> = texts.iter().flat_map(|text| words(text)).collect();
        if let Some(main) = main {
            mentioned.extend(main.outline.mentions.iter());
        }
        let mut needs = BTreeSet::new();
        for source in example.own.iter().chain(&pool.provided) {
            let file_names = source.provides.iter().map(String::as_str);
            for name in file_names.chain(source.outline.definitions.iter()) {
                if mentioned.contains(name) && name != "main" {
                    needs.insert(name.to_owned());
                }
            }
        }
        Some(Self { main, needs })
    }
}

/// Whether some case starts the program in the ordinary way.
pub fn runs_main(exercise: &Exercise) -> bool {
    let mut cases = exercise.cases.iter();
    exercise.referee.is_some() || cases.any(|case| matches!(case.input.entry, Entry::Main))
}

fn calling_texts(exercise: &Exercise) -> Vec<String> {
    let mut texts = Vec::new();
    for case in &exercise.cases {
        if let Entry::Calls(text) = &case.input.entry {
            texts.push(text.clone());
        }
    }
    if let Some(suite) = &exercise.suite {
        texts.extend(suite.source_texts());
    }
    texts
}

fn provided_main<'a>(
    exercise: &Exercise,
    assignment: &Assignment,
    pool: &'a Pool,
    example: &Pool,
) -> Option<&'a Source> {
    if !runs_main(exercise) {
        return None;
    }
    let mut libraries: Vec<&Source> = example.own.iter().collect();
    if let Some(file) = &exercise.file
        && assignment.exercises.len() > 1
    {
        libraries.retain(|source| source.is_named(file));
    }
    let mut mains = Vec::new();
    for provided in &pool.provided {
        if provided.can_be_run()
            && libraries.iter().any(|own| calls_into(provided, own, pool))
            && !libraries.iter().any(|own| only_assists(provided, own))
        {
            mains.push(provided);
        }
    }
    let exercise_key = name_key(&exercise.name);
    mains.into_iter().min_by_key(|main| {
        let is_named_for_exercise = name_key(&main.name).contains(&exercise_key);
        (
            main.is_test(),
            !is_named_for_exercise,
            !has_stem(&main.name, "main"),
        )
    })
}

fn calls_into(provided: &Source, own: &Source, pool: &Pool) -> bool {
    if provided.imports(own) {
        return true;
    }
    if provided.is_script() || provided.language != own.language {
        return false;
    }
    let mut mentions = provided.outline.mentions.iter();
    mentions.any(|name| own.offers(name) && !pool.is_provided_name(name))
}

/// A provided file may be a library with a demonstration, or a test of a program that runs alone.
fn only_assists(provided: &Source, own: &Source) -> bool {
    let mut mentions = own.outline.mentions.iter();
    let is_used = own.imports(provided)
        || (provided.is_found_by_class && mentions.any(|name| provided.offers(name)));
    own.can_be_run() && (is_used || provided.is_test())
}
