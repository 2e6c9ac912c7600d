//! Counts the loops, or the recursive functions, that a rule requires.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::Part;
use super::program::Id;
use super::reach::{Reach, Use};
use super::resolve::principal_name;
use super::sightings::Sightings;
use super::{Uncertainty, Verdict};
use crate::syntax::{Usage, words};

pub fn loops(reach: &Reach, wanted: usize) -> Option<Verdict> {
    let mut sightings = Sightings::new(reach);
    let mut may_hide_any_number = false;
    for (index, file) in reach.judged_files() {
        for site in &file.facts.loops {
            if reach.reaches(index, site.part) {
                sightings.add(index, site.line);
            } else {
                sightings.doubt(Uncertainty::NotReached, index, site.line);
            }
        }
        for site in &file.facts.jumps {
            sightings.doubt(Uncertainty::LikeALoop, index, site.line);
        }
        for body in &file.facts.macros {
            if words(body.text()).any(|word| matches!(word, "for" | "while")) {
                may_hide_any_number = true;
                sightings.doubt(Uncertainty::Macro, index, body.line());
            }
        }
    }
    for used in reach.judged_uses() {
        if matches!(used.mention.name, "forEach" | "for_each") {
            sightings.doubt(Uncertainty::LikeALoop, used.file, used.site.line);
        }
    }
    if may_hide_any_number && sightings.count() < wanted {
        return sightings.unsure_because(Uncertainty::Macro);
    }
    verdict(reach, sightings, wanted)
}

/// A function is recursive when a chain of calls leads from it back to it.
pub fn recursion(reach: &Reach, wanted: usize) -> Option<Verdict> {
    let mut certain = CallGraph::default();
    let mut possible = CallGraph::default();
    for used in &reach.uses {
        let Part::Function(index) = used.site.part else {
            continue;
        };
        let file = used.file;
        let caller = Id { file, index };
        possible.add(caller, &used.meaning.functions);
        if used.meaning.is_certain && used.mention.usage != Usage::Other {
            certain.add(caller, &used.meaning.functions);
        }
        if may_call_itself_implicitly(reach, caller, used) {
            possible.add(caller, &[caller]);
        }
    }

    let mut sightings = Sightings::new(reach);
    let mut not_recursive = Sightings::new(reach);
    for (file, judged) in reach.judged_files() {
        for (index, function) in judged.facts.functions.iter().enumerate() {
            let id = Id { file, index };
            let is_reached = reach.reaches(file, Part::Function(index));
            if !possible.has_cycle_through(id) {
                if is_reached {
                    not_recursive.add(file, function.line);
                }
            } else if !is_reached {
                sightings.doubt(Uncertainty::NotReached, file, function.line);
            } else if certain.has_cycle_through(id) {
                sightings.add(file, function.line);
            } else {
                sightings.doubt(Uncertainty::AmbiguousName, file, function.line);
            }
        }
        for body in &judged.facts.macros {
            let mut names = words(body.text());
            if names.any(|name| !reach.program.functions_named(name).is_empty()) {
                sightings.doubt(Uncertainty::Macro, file, body.line());
            }
        }
    }
    match verdict(reach, sightings, wanted)? {
        // With no recursion to point at, the lines are those of the functions that lack it.
        Verdict::Broken { found: 0, .. } => Some(Verdict::Broken {
            found: 0,
            lines: not_recursive.lines(),
        }),
        verdict => Some(verdict),
    }
}

/// `toString` calls itself in `"(" + next + ")"`, and `__len__` in `len(self.rest)`.
fn may_call_itself_implicitly(reach: &Reach, caller: Id, used: &Use) -> bool {
    let program = reach.program;
    let function = program.function(caller);
    if !function.is_implicit {
        return false;
    }
    let fields = program.fields_named(used.mention.name);
    fields.into_iter().any(|id| {
        let type_name = &program.variable(id).type_name;
        // In Python, a link to another node often has no type that shows.
        let may_be_a_link = type_name == "None" || type_name.is_empty();
        principal_name(type_name) == function.class || may_be_a_link
    })
}

fn verdict(reach: &Reach, mut sightings: Sightings, wanted: usize) -> Option<Verdict> {
    if sightings.count() >= wanted {
        return None;
    }
    for (index, file) in reach.judged_files() {
        if let Some(line) = file.facts.unparsed_line {
            sightings.doubt(Uncertainty::PartlyParsed, index, line);
            return sightings.unsure_because(Uncertainty::PartlyParsed);
        }
    }
    sightings.doubt_reflection(reach);
    if sightings.count() + sightings.count_in_doubt() >= wanted {
        return sightings.unsure();
    }
    Some(sightings.broken())
}

/// The functions that each function calls.
#[derive(Default)]
struct CallGraph(BTreeMap<Id, BTreeSet<Id>>);

impl CallGraph {
    fn add(&mut self, caller: Id, called: &[Id]) {
        self.0.entry(caller).or_default().extend(called);
    }

    fn has_cycle_through(&self, start: Id) -> bool {
        let mut seen = BTreeSet::new();
        let mut waiting = vec![start];
        while let Some(caller) = waiting.pop() {
            for &called in self.0.get(&caller).into_iter().flatten() {
                if called == start {
                    return true;
                }
                if seen.insert(called) {
                    waiting.push(called);
                }
            }
        }
        false
    }
}
