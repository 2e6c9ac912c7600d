//! An exercise as the runners read it in `kit.json`.
//!
//! Only the runners in the same zip read it, so its form is free to change between releases. All
//! that it takes from the solution is its answers, its language, and the names that visible cases use.

mod trial;

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::flags;
use super::runners::{Runner, harness_files};
use super::store::Store;
use crate::assignment::{Assignment, CheckedCase, Exercise};
use crate::intake::Unit;
use crate::judge::AnswerKey;
use crate::language::{Toolchain, declared_classes};
use crate::model::{DataFile, Entry};
use crate::syntax::words;

pub struct ExerciseWriter<'a> {
    pub answer_key: &'a AnswerKey<'a>,
    assignment: &'a Assignment,
    pub index: usize,
    pub exercise: &'a Exercise,
    solution: Option<&'a Unit>,
    pub trials: &'a [CheckedCase],
    /// The indexes of the cases in those trials.
    cases: BTreeSet<usize>,
    /// The texts of those that are calls. A harness knows each by its place here.
    pub calls: Vec<&'a str>,
}

impl<'a> ExerciseWriter<'a> {
    pub fn new(answer_key: &'a AnswerKey<'a>, index: usize, trials: &'a [CheckedCase]) -> Self {
        let exercise = &answer_key.assignment.exercises[index];
        let cases: BTreeSet<usize> = trials.iter().map(|trial| trial.case).collect();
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
            cases,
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
        let mut trials = Vec::new();
        for &trial in self.trials {
            trials.push(trial::write(self, trial, store)?);
        }
        let names = self.cases.iter().map(|&case| &exercise.cases[case].name);
        let dependency = exercise.depends_on.last().copied();
        Ok(json!({
            "name": exercise.name,
            "file": exercise.file.as_deref().unwrap_or_default(),
            "languages": self.languages(),
            "solution_language": self.solution.map(Unit::language),
            "depends_on": dependency.map(|index| &self.assignment.exercises[index].name),
            "library": self.library(),
            "provided_start": self.provided_start().map(|unit| &unit.start().name),
            "harness": store.add_files(&self.harness()),
            "drivers": store.add_files(&self.drivers()),
            "cases": Vec::from_iter(names),
            "calls": self.calls,
            "runs_main": self.calls.len() < self.cases.len(),
            "trials": trials,
        }))
    }

    /// How a program in each language is built.
    fn languages(&self) -> Map<String, Value> {
        let mut languages = Map::new();
        for toolchain in self.toolchains() {
            // The exercise's flags were written for one compiler, and another would refuse them.
            let solution = self.solution;
            let flags_fit = solution.is_none_or(|unit| unit.language() == toolchain.name);
            let own = if flags_fit {
                &self.exercise.build.flags[..]
            } else {
                &[]
            };
            languages.insert(toolchain.name.clone(), flags::for_language(toolchain, own));
        }
        languages
    }

    fn provided_start(&self) -> Option<&'a Unit> {
        self.solution.filter(|unit| unit.start().is_provided)
    }

    /// The solution's, if code in that language calls the student's.
    pub fn called_toolchain(&self) -> Option<&'a Toolchain> {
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
        for trial in self.trials {
            for view in &self.exercise.checks[trial.check].views {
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
}
