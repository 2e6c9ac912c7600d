//! Whether a program is an attempt at the exercise, and whether a patch leaves it the student's own.
//!
//! One borrowed line "fixes" any one-line program, and the solution's functions fix an empty file.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::survey::Survey;
use super::trials::tester::Tester;
use super::work::{self, Literals, Work};
use crate::changes::{ChangeKind, Member, members};
use crate::judge::compare::verdict::answer_text;
use crate::judge::examine::changes::{Changes, Patch, without};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::run::context::Context;
use crate::language::{logic_words, size_of_code};
use crate::model::Input;
use crate::results::Doubt;

/// Code that makes up this much of a solution's function is its substance, and not its trimmings.
const MUCH_OF_THE_SOLUTION: f64 = 0.34;

/// In code that hardly works, the student has to have written this many times the logic that a
/// patch adds, and at least one part in so many of the solution's.
const TIMES_THE_ADDED_LOGIC: usize = 2;
const PARTS_OF_THE_SOLUTIONS_LOGIC: usize = 3;
/// There, a patch with borrowed code may touch only a couple of operators and calls for each change,
/// or one part in so many.
const A_COUPLE: usize = 2;
const PARTS_OF_ITS_OWN_LOGIC: usize = 4;

/// Whether the changes that a patch adds to `start` only mend some parts' logic, and do not supply it.
pub fn stays_own(tester: &Tester, start: &Survey, patch: &Patch, parts: &[usize]) -> bool {
    let builds = &tester.bench.builds;
    let (changes, toolchain) = (&builds.changes, builds.context.toolchain);
    let added = without(patch, &start.patch);
    let mut borrowings = added.clone();
    borrowings.retain(|&it| changes.list[it].change.kind == ChangeKind::Borrowed);
    let mut borrowed = 0;
    for &borrowing in &borrowings {
        for edit in &changes.list[borrowing].change.edits {
            borrowed += size_of_code(toolchain, &edit.replacement);
        }
    }
    let tests = &tester.yardstick.tests;
    let work = work::assess(&builds.context, changes, tests, start, parts);
    let is_one_slip = work == Work::Unproven && added.len() == 1;
    if borrowed == 0 && (work == Work::Shown || is_one_slip) {
        return true;
    }
    let (own, model) = code_around(&builds.context, changes, &added);
    let logic = |patch: &Patch| {
        let texts = changes
            .own
            .iter()
            .map(|&source| changes.text_with(patch, source));
        Vec::from_iter(texts.flat_map(|text| logic_words(toolchain, &text)))
    };
    let (before, after) = (logic(&start.patch), logic(patch));
    if borrowed > 0 {
        let is_much =
            borrowed as f64 > MUCH_OF_THE_SOLUTION * size_of_code(toolchain, &model) as f64;
        // The solution's formula, in place of the only call to a function, mends nothing in it.
        let is_bypassed = |it: &Member| before.contains(&it.name) && !after.contains(&it.name);
        let texts = changes
            .own
            .iter()
            .map(|&source| &changes.unit.sources[source].text);
        let mut functions = texts.flat_map(|text| members(toolchain, text));
        let is_a_table = work == Work::Lacking(Doubt::AnswersWrittenIn);
        if is_much || is_a_table || functions.any(|function| is_bypassed(&function)) {
            return false;
        }
    }
    if work == Work::Shown {
        return true;
    }

    let (new, gone) = (
        count_lacking(&before, &after),
        count_lacking(&after, &before),
    );
    let [own, model] = [own, model].map(|text| logic_words(toolchain, &text).len());
    if own < TIMES_THE_ADDED_LOGIC * new {
        return false;
    }
    // Deleting the student's own formula does not make a borrowed one theirs.
    if !borrowings.is_empty() {
        let new_by_borrowing = count_lacking(&logic(&without(patch, &borrowings)), &after);
        if own < TIMES_THE_ADDED_LOGIC * new_by_borrowing {
            return false;
        }
    }
    if borrowed == 0 {
        return own > 0 || model == 0;
    }
    PARTS_OF_THE_SOLUTIONS_LOGIC * own >= model.max(1)
        && new + gone <= (A_COUPLE * added.len()).max(own / PARTS_OF_ITS_OWN_LOGIC)
}

/// How many of the `wanted` words are not in `words`, counting repeats.
fn count_lacking(words: &[String], wanted: &[String]) -> usize {
    let mut lacking = Vec::from_iter(wanted);
    for word in words {
        if let Some(place) = lacking.iter().position(|it| *it == word) {
            lacking.swap_remove(place);
        }
    }
    lacking.len()
}

/// The student's code and the solution's: of the one function that some changes are in, if the
/// solution has it too, and otherwise all of it.
fn code_around(context: &Context, changes: &Changes, patch: &Patch) -> (String, String) {
    let own = changes
        .own
        .iter()
        .map(|&source| changes.unit.sources[source].text.as_str());
    let model = changes.solutions.first().cloned().unwrap_or_default();
    let in_one_function = || {
        let member = changes.member_around(context.toolchain, *patch.first()?)?;
        let source = changes.list[patch[0]].source;
        let mut candidates = patch.iter().map(|&change| &changes.list[change]);
        let has_all = candidates.all(|candidate| {
            candidate.source == source && member.range.contains(&candidate.place())
        });
        let mut theirs = members(context.toolchain, &model).into_iter();
        let namesake = theirs.find(|it| it.name == member.name && it.name != "main" && has_all)?;
        let text = &changes.unit.sources[source].text;
        Some((
            text[member.range].to_owned(),
            model[namesake.range].to_owned(),
        ))
    };
    in_one_function().unwrap_or_else(|| (Vec::from_iter(own).join("\n"), model.clone()))
}

/// What a program's answers show, where small changes do not mend all of it.
pub enum Standing {
    /// With the doubts that its donors leave.
    Attempt(Vec<Doubt>),
    /// It is a stub or a table of answers.
    NoSolution(Doubt),
}

/// Judges the program with a patch, but without those donors that the exercise is about.
pub fn standing(tester: &mut Tester, start: &Survey, patch: &Patch) -> Result<Standing> {
    let changes = Rc::clone(&tester.bench.builds.changes);
    let context = tester.bench.builds.context;
    let exercise = context.exercise;
    let name = |donor: usize| changes.list[donor].supplied_member().unwrap_or_default();
    let mut central = changes.donors(patch);
    central.retain(|&donor| {
        let mut owners = exercise.owners(name(donor)).into_iter();
        owners.any(|check| exercise.checks[check].core)
    });
    let own = tester.survey(&without(patch, &central))?;

    let tests = &tester.yardstick.tests;
    let parts = Vec::from_iter(tests.iter().map(|test| test.part));
    let work = work::assess(
        &context,
        &changes,
        tests,
        own.as_ref().unwrap_or(start),
        &parts,
    );
    Ok(match work {
        Work::Lacking(Doubt::AnswersWrittenIn | Doubt::OnlyExamplesRight)
            if works_on_probes(tester, None)? =>
        {
            Standing::Attempt(Vec::new())
        }
        Work::Lacking(reason) => Standing::NoSolution(reason),
        Work::Unproven => {
            let names = BTreeSet::from_iter(central.into_iter().map(name));
            let doubts = names
                .into_iter()
                .map(|name| Doubt::MemberReplaced(name.to_owned()));
            Standing::Attempt(doubts.collect())
        }
        Work::Shown => Standing::Attempt(Vec::new()),
    })
}

/// Whether it has two different right answers that nobody could have written in. That clears a program
/// which only looks like a table, because its own tests hold the cases and their answers.
fn works_on_probes(tester: &mut Tester, part: Option<usize>) -> Result<bool> {
    let context = tester.bench.builds.context;
    let yardstick = tester.yardstick;
    let texts = yardstick
        .tests
        .iter()
        .map(|test| answer_text(&context, &test.input, &test.expected));
    let known = BTreeSet::from_iter(texts);
    let mut answers = BTreeSet::new();
    for probe in &yardstick.probes {
        let answer = answer_text(&context, &probe.input, &probe.expected);
        let is_wanted = answers.len() < 2 && part.is_none_or(|part| probe.part == part);
        if is_wanted && !known.contains(&answer) && tester.agreed_as_written(probe)? {
            answers.insert(answer);
        }
    }
    Ok(answers.len() == 2)
}

/// Whether a program holds the inputs and the answers of several cases, as a table would. That alone
/// proves nothing.
pub fn holds_answers(
    answer_key: &AnswerKey,
    index: usize,
    context: &Context,
    changes: &Changes,
) -> Result<bool> {
    let exercise = context.exercise;
    let literals = Literals::new(context, changes);
    let mut held = 0;
    for (number, case) in exercise.cases.iter().enumerate() {
        let view = &exercise.check_of(number).views[0];
        let expected = answer_key.expected(index, view, case)?;
        let answer = answer_text(context, &case.input, &expected);
        held += usize::from(literals.hold(&case.input, &answer));
    }
    Ok(held >= 2)
}

/// An input like the cases on which the program, with a patch, differs from the solution, in a
/// part that does not show that it works its answers out.
pub fn counterexample(tester: &mut Tester, patch: &Patch) -> Result<Option<Input>> {
    let Some(variant) = tester.bench.builds.single(patch)? else {
        return Ok(None);
    };
    let mut cleared = Vec::new();
    for probe in &tester.yardstick.probes {
        if cleared.contains(&probe.part) || tester.agrees_on(&variant, probe)? == Some(true) {
            continue;
        }
        if !works_on_probes(tester, Some(probe.part))? {
            return Ok(Some(probe.input.clone()));
        }
        cleared.push(probe.part);
    }
    Ok(None)
}
