//! An exercise as the runners read it in `kit.json`.
//!
//! Only the runners in the same zip read it, so its form is free to change between releases. All
//! that it takes from the solution is its answers, its language, and the names that visible cases use.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Value, json};

use super::pattern::portable;
use super::runners::{Runner, harness_files};
use super::selection::kind_name;
use super::store::Store;
use crate::assignment::{Assignment, Check, CheckedCase, Compare, Exercise, Need};
use crate::intake::Unit;
use crate::judge::AnswerKey;
use crate::language::memory_check::is_sanitizer_flag;
use crate::language::{Toolchain, calls, declared_classes};
use crate::model::{DataFile, Entry, Liberty, Manner};
use crate::syntax::words;

/// Keys of a record of calls that show the solution's code, and are no part of its answer.
const PRIVATE_KEYS: [&str; 2] = ["trace", "bases"];

pub struct ExerciseWriter<'a> {
    answer_key: &'a AnswerKey<'a>,
    assignment: &'a Assignment,
    index: usize,
    exercise: &'a Exercise,
    solution: Option<&'a Unit>,
    trials: &'a [CheckedCase],
    /// The indexes of the cases and of the checks in those trials. The kit numbers them afresh.
    cases: Vec<usize>,
    checks: Vec<usize>,
    calls: Vec<&'a str>,
}

impl<'a> ExerciseWriter<'a> {
    pub fn new(answer_key: &'a AnswerKey<'a>, index: usize, trials: &'a [CheckedCase]) -> Self {
        let exercise = &answer_key.assignment.exercises[index];
        let cases: BTreeSet<usize> = trials.iter().map(|trial| trial.case).collect();
        let checks: BTreeSet<usize> = trials.iter().map(|trial| trial.check).collect();
        let mut calls = Vec::new();
        for &case in &cases {
            if let Entry::Calls(text) = &exercise.cases[case].input.entry {
                calls.push(text.as_str());
            }
        }
        Self {
            answer_key,
            assignment: answer_key.assignment,
            index,
            exercise,
            solution: answer_key.solution.unit(index),
            trials,
            cases: Vec::from_iter(cases),
            checks: Vec::from_iter(checks),
            calls,
        }
    }

    pub fn case_count(&self) -> usize {
        self.cases.len()
    }

    /// The languages in which a runner can try these cases.
    pub fn toolchains(&self) -> Vec<&'a Toolchain> {
        let mut toolchains = Vec::from_iter(self.assignment.toolchains.values());
        toolchains.retain(|toolchain| Runner::of(toolchain).is_some());
        if !self.drivers().is_empty() {
            toolchains.retain(|toolchain| toolchain.has_drivers());
        }
        if let Some(own) = self.called_toolchain() {
            toolchains.retain(|toolchain| {
                toolchain.name == own.name || (toolchain.is_c_family() && own.is_c_family())
            });
        }
        toolchains
    }

    pub fn write(&self, store: &mut Store) -> Result<Value> {
        let exercise = self.exercise;
        let mut cases = Vec::new();
        for &case in &self.cases {
            cases.push(self.case(case, store)?);
        }
        let mut checks = Vec::new();
        for &check in &self.checks {
            checks.push(self.check(&exercise.checks[check]));
        }
        let mut trials = Vec::new();
        for &trial in self.trials {
            trials.push(self.trial(trial, store)?);
        }
        let mut flags = exercise.build.flags.clone();
        // Many students' compilers have no sanitizer.
        flags.retain(|flag| !is_sanitizer_flag(flag));
        let toolchains = self.toolchains();
        let dependency = exercise.depends_on;
        Ok(json!({
            "name": exercise.name,
            "file": exercise.file.as_deref().unwrap_or_default(),
            "languages": Vec::from_iter(toolchains.iter().map(|toolchain| &toolchain.name)),
            "flags": flags,
            "flags_language": self.solution.map(Unit::language),
            "depends_on": dependency.map(|index| &self.assignment.exercises[index].name),
            "library": self.library(),
            "provided_start": self.provided_start().map(|unit| &unit.start().name),
            "harness": store.add_files(&self.harness()),
            "drivers": store.add_files(&self.drivers()),
            "cases": cases,
            "checks": checks,
            "trials": trials,
        }))
    }

    fn provided_start(&self) -> Option<&'a Unit> {
        self.solution.filter(|unit| unit.start().is_provided)
    }

    /// The solution's, if code in that language calls the student's.
    fn called_toolchain(&self) -> Option<&'a Toolchain> {
        let is_called = !self.calls.is_empty() || self.provided_start().is_some();
        let solution = self.solution.filter(|_| is_called)?;
        Some(&self.assignment.toolchains[solution.language()])
    }

    /// What the student's file is known by, where other code calls it.
    fn library(&self) -> Option<Value> {
        self.called_toolchain()?;
        let solution = self.solution?;
        let mut shown: BTreeSet<&str> = self.calls.iter().flat_map(|text| words(text)).collect();
        if let Some(unit) = self.provided_start() {
            shown.extend(words(&unit.start().text));
        }
        let mut needs = solution.needs.clone();
        needs.retain(|name| shown.contains(name.as_str()));
        Some(json!({ "name": solution.for_calls().main, "needs": needs }))
    }

    fn harness(&self) -> Vec<DataFile> {
        match (self.called_toolchain(), self.solution) {
            (Some(toolchain), Some(solution)) if !self.calls.is_empty() => {
                let files = harness_files(toolchain, &solution.for_calls().main, &self.calls);
                Vec::from_iter(files.into_iter().map(|file| DataFile {
                    path: file.path,
                    bytes: file.bytes.into(),
                }))
            }
            _ => Vec::new(),
        }
    }

    /// The drivers that these checks run, and the files of `drivers/` that those use.
    pub fn drivers(&self) -> Vec<DataFile> {
        let mut named = BTreeSet::new();
        for &check in &self.checks {
            for view in &self.exercise.checks[check].views {
                named.extend(view.driver.first().cloned());
            }
        }
        let mut unused = self.assignment.files.below("drivers");
        let mut used = Vec::new();
        while let Some(index) = unused.iter().position(|file| {
            let classes = declared_classes(&file.text);
            classes.iter().any(|class| named.contains(class))
        }) {
            let file = unused.remove(index);
            named.extend(words(&file.text).map(str::to_owned));
            used.push(DataFile {
                path: file.path,
                bytes: file.text.as_bytes().into(),
            });
        }
        used
    }

    fn case(&self, number: usize, store: &mut Store) -> Result<Value> {
        let case = &self.exercise.cases[number];
        let input = &case.input;
        let mut calls = None;
        if let Entry::Calls(text) = &input.entry {
            let index = self.calls.iter().position(|other| other == text);
            calls = Some(json!({ "index": index, "text": text }));
        }
        let needs = case.needs.iter().flat_map(|&need| self.trials_for(need));
        Ok(json!({
            "name": case.name,
            "ways": self.ways(number)?,
            "arguments": input.arguments,
            "files": store.add_files(&input.files),
            "calls": calls,
            "needs": Vec::from_iter(needs),
        }))
    }

    /// The manners in which the grader would try a case. Passing in any of them will do, and a
    /// failure is shown in the first.
    fn ways(&self, case: usize) -> Result<Vec<Value>> {
        let input = &self.exercise.cases[case].input;
        let mut manners = vec![Manner::default()];
        if Liberty::LineEnd.affects(input) {
            manners.push(Manner::default().flipped(Liberty::LineEnd));
            let mut trials = self.trials.iter();
            let trial = trials.find(|trial| trial.case == case);
            let trial = *trial.expect("the kit's cases come from its trials");
            if self.answer_key.minds_line_end(self.index, trial)? {
                manners.reverse();
            }
        }
        let is_python = self.called_toolchain().is_some_and(calls::loads_in_part);
        if Liberty::TopLevel.affects(input) && is_python {
            let whole = manners.iter().map(|it| it.flipped(Liberty::TopLevel));
            manners.extend(Vec::from_iter(whole));
        }
        let way = |manner: Manner| json!({ "typed": manner.typed(input), "index_ending": calls::index_ending(manner) });
        Ok(Vec::from_iter(manners.into_iter().map(way)))
    }

    /// The places in `trials` of those that have to pass for a need to be met.
    fn trials_for(&self, need: Need) -> Vec<usize> {
        let mut places = Vec::new();
        for required in self.exercise.required_by(need) {
            let mut trials = self.trials.iter();
            places.extend(trials.position(|&trial| trial == required));
        }
        places
    }

    fn check(&self, check: &Check) -> Value {
        let mut views = Vec::new();
        for view in &check.views {
            views.push(json!({
                "driver": view.driver,
                "ignore_ending": view.driver.is_empty() && self.exercise.checks_ending(),
                "needs": view.needs.map(|check| self.trials_for(Need::Check(check))),
            }));
        }
        json!({
            "name": Some(&check.name).filter(|_| !check.implicit),
            "expect": kind_name(check.expect),
            "compare": compare(&check.compare),
            "views": views,
        })
    }

    fn trial(&self, trial: CheckedCase, store: &mut Store) -> Result<Value> {
        let case = &self.exercise.cases[trial.case];
        let view = &self.exercise.checks[trial.check].views[0];
        let answer = self.answer_key.expected(self.index, view, case)?;
        let mut files = answer.written.clone();
        // A file that the reference leaves alone has to stay as it was.
        for given in &case.input.files {
            if answer.knows_files && files.iter().all(|file| file.path != given.path) {
                files.push(given.clone());
            }
        }
        let has_records = matches!(case.input.entry, Entry::Calls(_))
            && self.called_toolchain().is_some_and(calls::prints_records);
        let output = if has_records {
            without_private_keys(&answer.output)
        } else {
            answer.output.clone()
        };
        Ok(json!({
            "check": self.checks.iter().position(|&check| check == trial.check),
            "case": self.cases.iter().position(|&case| case == trial.case),
            "output": output,
            "has_records": has_records,
            "status": answer.status,
            "files": store.add_files(&files),
        }))
    }
}

fn compare(compare: &Compare) -> Value {
    // Every field is named, so that a new setting cannot be forgotten here.
    let Compare {
        ignore_spacing,
        ignore_case,
        tolerance,
        only,
    } = compare;
    json!({
        "ignore_spacing": ignore_spacing,
        "ignore_case": ignore_case,
        // JSON has no infinity.
        "tolerance": tolerance.map(|tolerance| tolerance.0.min(f64::MAX)),
        "only": Vec::from_iter(only.iter().map(|pattern| portable(pattern.as_str()))),
    })
}

fn without_private_keys(records: &str) -> String {
    let mut kept = String::new();
    for line in records.lines() {
        if let Ok(Value::Object(mut record)) = serde_json::from_str(line) {
            record.retain(|key, _| !PRIVATE_KEYS.contains(&key.as_str()));
            kept += &format!("{}\n", Value::Object(record));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_keeps_the_type_of_an_exception_and_not_the_solutions_lines() {
        let records = "{\"call\": \"f()\"}\n\
            {\"raised\": \"KeyError\", \"bases\": [], \"trace\": \"return table[key]\"}\n";
        assert_eq!(
            without_private_keys(records),
            "{\"call\":\"f()\"}\n{\"raised\":\"KeyError\"}\n"
        );
    }
}
