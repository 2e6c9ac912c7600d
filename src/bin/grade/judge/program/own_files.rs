//! Which of a program's own data files its runs get.
//!
//! Some names belong to the cases: those that a case gives, speaks of, or wants written. A file of
//! such a name is most likely left from a run at home. It would spoil an append, or be there when
//! a case wants it missing.

use std::collections::BTreeSet;

use anyhow::Result;

use super::build::Built;
use super::builder::Builder;
use super::runner::{Runner, Task};
use crate::assignment::{Assignment, Exercise};
use crate::execute::Session;
use crate::intake::Unit;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::model::{DataFile, Entry};
use crate::text::file_name;

/// The instructor's own solution need not be brief.
pub const MOST_OUTPUT_BYTES: u64 = 64 << 20;

/// All in lower case, since Windows and macOS do not tell names apart by their case.
pub struct NamesOfCases {
    files: BTreeSet<String>,
    /// All that the cases type, pass and call.
    text: String,
}

impl NamesOfCases {
    pub fn new(assignment: &Assignment, exercise: &Exercise) -> Self {
        let mut names = Self {
            files: BTreeSet::new(),
            text: String::new(),
        };
        let provided = assignment.provided();
        let mut texts = Vec::new();
        for input in exercise.cases.iter().map(|case| &case.input) {
            names.add(input.files.iter().filter(|file| !provided.contains(file)));
            texts.extend([input.typed.clone(), input.entry.text().to_owned()]);
            texts.extend_from_slice(&input.arguments);
        }
        if let Some(suite) = &exercise.suite {
            texts.extend(suite.source_texts());
        }
        names.text = texts.join("\n").to_lowercase();
        names
    }

    pub fn add<'a>(&mut self, files: impl IntoIterator<Item = &'a DataFile>) {
        for file in files {
            self.files.insert(file_name(&file.path).to_lowercase());
        }
    }

    pub fn has(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let is_in_a_name = |character: char| character.is_alphanumeric() || character == '_';
        for (start, _) in self.text.match_indices(&name) {
            let (before, after) = (&self.text[..start], &self.text[start + name.len()..]);
            if !before.ends_with(is_in_a_name) && !after.starts_with(is_in_a_name) {
                return true;
            }
        }
        self.files.contains(&name)
    }

    /// The same program without its own files of these names.
    pub fn withheld_from(&self, unit: &Unit) -> Unit {
        unit.without_files(|name| self.has(name))
    }
}

/// The solution with the data that it reads, and without what is left of its own output. Only
/// running it tells those apart: what it writes when the file is not there is output.
pub fn for_reference(context: &Context, unit: &Unit) -> Result<Unit> {
    if unit.own_files.is_empty() {
        return Ok(unit.clone());
    }
    let mut names = NamesOfCases::new(context.assignment, context.exercise);
    let unit = names.withheld_from(unit);
    let own: BTreeSet<&str> = unit.own_files.paths().into_iter().map(file_name).collect();
    for missing in own {
        let without = unit.without_files(|name| name == missing);
        names.add(&written_by(context, &without)?);
    }
    Ok(names.withheld_from(&unit))
}

/// The files that a program makes in any of the cases.
fn written_by(context: &Context, unit: &Unit) -> Result<Vec<DataFile>> {
    let mut written = Vec::new();
    let builder = Builder::new(context, unit, None).without_warnings();
    let Built::Program(program) = builder.build()? else {
        return Ok(written);
    };
    let mut runner = Runner::new(&Session::new(context.machine));
    let mut allowance = context.machine.allowance(unit.language());
    allowance.output_bytes = MOST_OUTPUT_BYTES;
    for (index, case) in context.exercise.cases.iter().enumerate() {
        // The files that a test writes are its own business.
        if matches!(case.input.entry, Entry::Test(_)) {
            continue;
        }
        let task = Task {
            context,
            executable: &program,
            view: &context.exercise.check_of(index).views[0],
            input: &case.input,
            expected: &Answer::default(),
            is_as_written: true,
        };
        let run = runner.run_once(&task, allowance);
        let Some(run) = context.unless_validator_fails(run)? else {
            continue;
        };
        if run.met_a_limit() {
            break;
        }
        written.extend(run.written);
    }
    written.retain(|file| !unit.own_files.paths().contains(&&*file.path));
    Ok(written)
}
