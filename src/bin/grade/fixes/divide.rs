//! The second step: the parts of an exercise, and those of them that a student has not written.
//!
//! The parts come from the assignment alone, so they are the same for everyone.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::assignment::{Case, Exercise};
use crate::changes::{ChangeKind, Member, members};
use crate::judge::examine::changes::{Changes, own_sources};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::key::yardstick::{Division, Part, PartKind};
use crate::language::Toolchain;
use crate::model::Entry;
use crate::results::Cause;
use crate::text::regex;

pub fn division<'k>(answer_key: &'k AnswerKey, index: usize) -> &'k Division {
    answer_key.divisions[index].get_or_init(|| {
        let exercise = &answer_key.assignment.exercises[index];
        let members = members_of_solution(answer_key, index);
        let names = BTreeSet::from_iter(members.iter().map(|member| member.name.as_str()));
        let tests = exercise.suite.as_ref().map(|it| (it, it.code_of_tests()));
        let code_of = |case: &'k Case| match (&case.input.entry, &tests) {
            (Entry::Test(id), Some((suite, code))) => suite.index_of(id).map_or("", |it| code[it]),
            (entry, _) => entry.text(),
        };
        let calls = exercise
            .cases
            .iter()
            .map(|case| called_in(code_of(case), &names));
        divide(exercise, &Vec::from_iter(calls))
    })
}

fn members_of_solution(answer_key: &AnswerKey, index: usize) -> Vec<Member> {
    let mut all = Vec::new();
    if let Some(unit) = answer_key.solution.unit(index) {
        let toolchain = &answer_key.assignment.toolchains[unit.language()];
        for source in own_sources(answer_key, index, unit) {
            all.extend(members(toolchain, &unit.sources[source].text));
        }
    }
    all
}

/// Those of `names` that some code calls, in that order.
fn called_in<'c>(code: &'c str, names: &BTreeSet<&str>) -> Vec<&'c str> {
    let mut called = Vec::new();
    for call in regex!(r"(\w+)\s*\(").captures_iter(code) {
        let (_, [name]) = call.extract();
        if names.contains(name) && name != "main" && !called.contains(&name) {
            called.push(name);
        }
    }
    called
}

/// For each case, the function that the fewest cases call. The others only set it up or look at the
/// result, as a constructor and a getter do. Of two that are as rare, it is the later.
fn tested_functions(calls: &[Vec<&str>]) -> Vec<Option<String>> {
    let mut functions = Vec::new();
    for called in calls {
        let callers = |name: &&&str| calls.iter().filter(|call| call.contains(name)).count();
        let rarest = called.iter().rev().min_by_key(callers);
        functions.push(rarest.map(|name| name.to_string()));
    }
    functions
}

/// `calls` has the solution's functions that each case calls.
fn divide(exercise: &Exercise, calls: &[Vec<&str>]) -> Division {
    let functions = tested_functions(calls);
    let mut parts: Vec<Part> = Vec::new();
    let mut test = 0;
    for (index, check) in exercise.checks.iter().enumerate() {
        for &case in &check.cases {
            let kind = match &functions[case] {
                Some(name) if check.implicit || !exercise.has_owners() => {
                    PartKind::Function(name.clone())
                }
                _ if check.implicit => PartKind::Program,
                _ => PartKind::Check(index),
            };
            match parts.iter_mut().find(|part| part.kind == kind) {
                Some(part) => part.tests.push(test),
                None => parts.push(Part {
                    kind,
                    tests: vec![test],
                }),
            }
            test += 1;
        }
    }
    let owned = |names: &Vec<&str>| Vec::from_iter(names.iter().map(|name| name.to_string()));
    let calls = Vec::from_iter(calls.iter().map(owned));
    let called = BTreeSet::from_iter(calls.iter().flatten().cloned());
    Division {
        parts,
        functions,
        calls,
        called: Vec::from_iter(called),
    }
}

/// A function that the solution has written and the student has not.
pub struct Unwritten {
    pub name: String,
    /// The source and the bytes of each stub. There are none if it is missing.
    pub stubs: Vec<(usize, Range<usize>)>,
}

impl Unwritten {
    pub fn cause(&self) -> Cause {
        match self.stubs[..] {
            [] => Cause::MissingMember(self.name.clone()),
            _ => Cause::Unwritten(self.name.clone()),
        }
    }
}

/// How a student's functions compare with the solution's.
pub struct Comparison {
    pub unwritten: Vec<Unwritten>,
    /// The names of those that are the solution's own, word for word, as a starter's often are.
    pub given: BTreeSet<String>,
    /// Some are stubs and the rest are the solution's own, as in a starter that nobody has touched.
    pub has_only_given_code: bool,
}

pub fn compare_functions(
    answer_key: &AnswerKey,
    index: usize,
    changes: &Changes,
    toolchain: &Toolchain,
) -> Comparison {
    let theirs = members_of_solution(answer_key, index);
    let mut own = Vec::new();
    for &source in &changes.own {
        let found = members(toolchain, &changes.unit.sources[source].text);
        own.extend(found.into_iter().map(|member| (source, member)));
    }
    let mut unwritten: Vec<Unwritten> = Vec::new();
    for wanted in theirs.iter().filter(|member| !member.is_stub) {
        let name = &wanted.name;
        let namesakes = Vec::from_iter(own.iter().filter(|(_, it)| it.name == *name));
        let is_written = namesakes.iter().any(|(_, it)| !it.is_stub)
            || (namesakes.is_empty() && may_be_there(changes, name));
        if !is_written && unwritten.iter().all(|known| known.name != *name) {
            let stubs = namesakes
                .iter()
                .map(|(source, it)| (*source, it.range.clone()));
            unwritten.push(Unwritten {
                name: name.clone(),
                stubs: stubs.collect(),
            });
        }
    }
    let is_given = |member: &Member| theirs.iter().any(|it| it.tokens == member.tokens);
    let has_only_given_code = unwritten.iter().any(|function| !function.stubs.is_empty())
        && own.iter().all(|(_, it)| it.is_stub || is_given(it));
    let mut given = BTreeSet::from_iter(own.iter().map(|(_, member)| member.name.clone()));
    for (_, member) in own.iter().filter(|(_, member)| !is_given(member)) {
        given.remove(&member.name);
    }
    Comparison {
        unwritten,
        given,
        has_only_given_code,
    }
}

/// Whether a function that is not defined by this name is misspelt, or may have been made in another
/// way: by `double = lambda ...`, an import or a macro.
fn may_be_there(changes: &Changes, name: &str) -> bool {
    let mut kinds = changes.list.iter().map(|it| &it.change.kind);
    if kinds.any(|kind| matches!(kind, ChangeKind::Rename { wanted, .. } if wanted == name)) {
        return true;
    }
    let name = regex::escape(name);
    let pattern = format!(r"(?m)^\s*{name}\s*=|\b(import|define)\b.*\b{name}\b|import \*");
    let made = regex::Regex::new(&pattern).expect("the name is escaped");
    let mut sources = changes
        .own
        .iter()
        .map(|&source| &changes.unit.sources[source]);
    sources.any(|source| made.is_match(&source.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_tests_the_rarest_function_that_it_calls() {
        let names = BTreeSet::from(["Jar", "add", "empty", "size", "main"]);
        let cases = [
            "Jar j = new Jar(); j.add (2); j.size()",
            "Jar j = new Jar(); j.add(1); j.empty(); j.size()",
            "new Jar().size()",
            "main(); print('add')",
        ];
        let calls = cases.map(|code| called_in(code, &names));
        let functions = tested_functions(&calls);
        assert_eq!(
            Vec::from_iter(functions.iter().map(Option::as_deref)),
            [Some("add"), Some("empty"), Some("size"), None]
        );
    }
}
