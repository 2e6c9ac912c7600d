//! A program is never charged for the way in which we arranged its files.
//!
//! One that fails is tried in the other ways in which its author may have run it. If it still
//! fails, and may lack something that we left out, a person has to look.

use std::collections::BTreeSet;

use anyhow::Result;

use super::program::{ProgramJudge, badness};
use crate::intake::{Matters, Unit};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::program::own_files::NamesOfCases;
use crate::language::toolchain_for_file;
use crate::model::Crash;
use crate::results::{Attempt, Doubt, Findings, Problem};
use crate::syntax::words;
use crate::text::file_name;

/// The program as it is tried first: with those of its own files that it may name.
pub fn likeliest(answer_key: &AnswerKey, index: usize, unit: &Unit) -> Result<Unit> {
    if unit.own_files.is_empty() {
        return Ok(unit.clone());
    }
    let exercise = &answer_key.assignment.exercises[index];
    let mut names = NamesOfCases::new(answer_key.assignment, exercise);
    for (number, case) in exercise.cases.iter().enumerate() {
        let view = &exercise.check_of(number).views[0];
        names.add(&answer_key.expected(index, view, case)?.written);
    }
    Ok(names.withheld_from(unit))
}

/// The best findings of any arrangement. `found` are those of the `likeliest`.
pub fn best(
    judge: &mut ProgramJudge,
    index: usize,
    likeliest: &Unit,
    mut found: Findings,
) -> Result<Findings> {
    if found.is_clean() {
        return Ok(found);
    }
    let answer_key = judge.answer_key;
    let with_everything = likeliest.with_everything();
    let mut with_other_files = vec![
        likeliest.without_files(|_| true),
        self::likeliest(answer_key, index, &with_everything)?,
    ];
    // A program that passes once it is fixed has lacked none of the files that the cases name.
    if !found.is_fixed() {
        with_other_files.push(with_everything);
    }
    let mut tried = BTreeSet::from([likeliest.own_files.paths()]);
    for unit in &with_other_files {
        if tried.insert(unit.own_files.paths())
            && let Some(better) = if_better(judge, index, unit, &found)?
        {
            found = better;
        }
    }

    let toolchain = &answer_key.assignment.toolchains[likeliest.language()];
    if let Some(unit) = likeliest.as_handed_in(toolchain)
        && let Some(better) = if_better(judge, index, &unit, &found)?
    {
        found = better;
        // Harnesses and fixes are made for the repaired copy, and may not fit this one.
        if !found.is_clean() {
            let files = unit.own_sources().map(|source| source.path.clone());
            let files = files.collect();
            found.doubts.push(Doubt::NotAsHandedIn { files });
        }
    }

    // Rules are checked on the sources that a program was seen to need before it ran.
    let mut files = found.files.clone();
    files.retain(|path| {
        toolchain_for_file(path, &answer_key.assignment.toolchains).is_some()
            && likeliest.sources.iter().all(|source| source.path != *path)
    });
    if !files.is_empty() && !answer_key.assignment.exercises[index].rules.is_empty() {
        found.doubts.push(Doubt::RulesNotChecked { files });
    }
    Ok(found)
}

fn if_better(
    judge: &mut ProgramJudge,
    index: usize,
    unit: &Unit,
    best: &Findings,
) -> Result<Option<Findings>> {
    if best.is_clean() {
        return Ok(None);
    }
    // Counting the cases that pass costs far less than a search for fixes. A game has no cases.
    let may_be_better = match judge.answer_key.assignment.exercises[index].referee {
        Some(_) => !best.is_fixed(),
        None => judge.cases_passed(index, unit)? > best.cases_passed,
    };
    if !may_be_better {
        return Ok(None);
    }
    let mut found = judge.examine(index, unit, None)?;
    found.files = unit.paths_of_own_files();
    Ok((badness(&found) < badness(best)).then_some(found))
}

/// Asks for a review of a program that may fail for a file that it did not get.
pub fn add_doubt(findings: &mut Findings, answer_key: &AnswerKey, index: usize, unit: &Unit) {
    let had_to_be_mended = findings.compile_fix.is_some();
    if findings.is_clean() && !had_to_be_mended {
        return;
    }
    let assignment = answer_key.assignment;
    let names_of_cases = NamesOfCases::new(assignment, &assignment.exercises[index]);
    let mut files = Vec::new();
    for file in &unit.left_out {
        let matters = match &file.matters {
            Matters::Always => true,
            Matters::UnlessFixed => had_to_be_mended || !findings.is_fixed(),
            Matters::WhenNamed(names) => is_named_in_a_failure(names, findings),
            // A case may leave its own file out, to see what the program does then.
            Matters::WhenNotFound if names_of_cases.has(file_name(&file.path)) => false,
            Matters::WhenNotFound => findings.mistakes.iter().any(|mistake| {
                let message = mistake.evidence.trace.first();
                message.is_some_and(|message| message.contains(file_name(&file.path)))
            }),
        };
        if matters && !files.contains(&file.path) {
            files.push(file.path.clone());
        }
    }
    if !files.is_empty() {
        findings.doubts.push(Doubt::NotAsHandedIn { files });
    }
}

fn is_named_in_a_failure(names: &[String], findings: &Findings) -> bool {
    let has_a_name = |text: &String| words(text).any(|word| names.iter().any(|name| name == word));
    if let Attempt::DoesNotCompile(message) = &findings.attempt {
        return has_a_name(message);
    }
    if let Some(mended) = &findings.compile_fix
        && has_a_name(&mended.message)
    {
        return true;
    }
    findings.mistakes.iter().any(|mistake| {
        // A harness links only what a case uses, so what is not there shows late.
        matches!(mistake.problem, Problem::Crash(Crash::CannotBeCalled(_)))
            || mistake.evidence.trace.iter().any(has_a_name)
    })
}
