//! Builds a student's program for every way in which an exercise's cases enter it.
//!
//! The visible calls share one harness, and so do the hidden calls, the visible tests and the hidden
//! tests. When such a harness does not compile, what the compiler rejects is set aside, so that a
//! missing function fails just those cases that use it.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;

use anyhow::Result;

use super::build::Built;
use super::executable::{Executable, Part, SuiteBuild};
use crate::assignment::{Case, Suite};
use crate::execute::{Compilation, CompileFailure, Program};
use crate::intake::Unit;
use crate::judge::run::context::Context;
use crate::language::suites::{Selection, set_aside_rejected};
use crate::language::trials::Dialect;
use crate::language::{self, Harness, Subject};
use crate::model::{BuildFile, BuildOptions, CallError, Entry, Input};

/// To take out a field gives errors in the methods that use it, and so on.
const MOST_ROUNDS_OF_A_SUITE: usize = 6;

/// What is built around the student's code.
#[derive(Clone, Copy)]
enum Around<'a> {
    Nothing,
    Calls(&'a [&'a Entry]),
    Suite(&'a Selection),
}

/// Builds one unit for one exercise.
pub struct Builder<'a> {
    context: &'a Context<'a>,
    unit: &'a Unit,
    /// The unit as calls and tests need it.
    library: Unit,
    solution_main: String,
    options: BuildOptions,
    program_file_sets: Vec<Vec<BuildFile>>,
    library_file_sets: Vec<Vec<BuildFile>>,
    all_calls: Vec<&'a str>,
    /// Calls that are no case's.
    more_calls: Vec<&'a Entry>,
    /// Its runtime is added to every build.
    trial_dialect: Option<&'a Dialect>,
    /// How often the compiler has been started.
    pub compilations: Cell<u64>,
}

fn calls_of(case: &Case) -> Option<&str> {
    match &case.input.entry {
        Entry::Calls(text) => Some(text),
        _ => None,
    }
}

/// The unit's files, and then those with its spare files, which a linker may need.
fn file_sets(context: &Context, unit: &Unit) -> Vec<Vec<BuildFile>> {
    let mut unit = Cow::Borrowed(unit);
    if context.exercise.referee.is_some() {
        for source in &mut unit.to_mut().sources {
            let text = language::without_the_clock(context.toolchain, &source.text);
            if text != source.text {
                *source = source.with_text(text);
            }
        }
    }
    let mut file_sets = vec![unit.files()];
    if !unit.spare.is_empty() {
        let mut whole = Unit::clone(&unit);
        whole.sources.extend_from_slice(&unit.spare);
        file_sets.push(whole.files());
    }
    file_sets
}

impl<'a> Builder<'a> {
    pub fn new(context: &'a Context, unit: &'a Unit, solution: Option<&'a Unit>) -> Self {
        let library = unit.for_calls();
        let mut options = context.exercise.build.clone();
        // The flags were written for the solution's compiler, and another would refuse them.
        if solution.is_some_and(|solution| solution.language() != unit.language()) {
            options.flags.clear();
        }
        options.flags.extend_from_slice(&unit.flags);
        Self {
            context,
            unit,
            options,
            solution_main: solution.unwrap_or(unit).for_calls().main,
            program_file_sets: file_sets(context, unit),
            library_file_sets: file_sets(context, &library),
            library,
            all_calls: Vec::from_iter(context.exercise.cases.iter().filter_map(calls_of)),
            more_calls: Vec::new(),
            trial_dialect: None,
            compilations: Cell::new(0),
        }
    }

    /// It can then run these inputs too.
    pub fn with_inputs(mut self, inputs: impl Iterator<Item = &'a Input>) -> Self {
        let entries = inputs.map(|input| &input.entry);
        self.more_calls
            .extend(entries.filter(|entry| matches!(entry, Entry::Calls(_))));
        self
    }

    /// Nobody will read its warnings.
    pub fn without_warnings(mut self) -> Self {
        self.options.skip_warnings = true;
        self
    }

    /// `needed` are the flags with which the program compiled as it was written.
    pub fn for_trials(mut self, dialect: &'a Dialect, needed: &[String]) -> Self {
        self.trial_dialect = Some(dialect);
        self.options.is_trial = true;
        self.options.flags = dialect.flags(&self.options.flags, needed);
        self
    }

    /// As if the student had handed in files with nothing in them.
    pub fn emptied(mut self) -> Self {
        let provided = self.context.assignment.provided();
        for file in self.library_file_sets.iter_mut().flatten() {
            if provided.iter().all(|given| given.path != file.path) {
                file.bytes.clear();
            }
        }
        self
    }

    /// It fails only when the student's own code does not compile.
    pub fn build(&self) -> Result<Built<Executable>> {
        let mut executable = Executable::new();
        let exercise = self.context.exercise;
        let (mut calls, mut hidden_calls) = (Vec::new(), Vec::new());
        let mut runs_main = exercise.referee.is_some();
        for case in &exercise.cases {
            match &case.input.entry {
                Entry::Main => runs_main = true,
                // Nothing that a trial prints is ever shown, so one build does for all its calls.
                entry @ Entry::Calls(_) if case.hidden && self.trial_dialect.is_none() => {
                    hidden_calls.push(entry);
                }
                entry @ Entry::Calls(_) => calls.push(entry),
                Entry::Test(_) => {}
            }
        }
        // The same calls may go with a visible input and with a hidden one.
        hidden_calls.retain(|entry| !calls.contains(entry));
        calls.extend(&self.more_calls);
        // A program can read its own build, so what is hidden gets another.
        for entries in [&calls, &hidden_calls] {
            if let Some(failure) = self.add_calls(entries, &mut executable)? {
                return Ok(Built::Failed(failure));
            }
        }
        if let Some(suite) = &exercise.suite {
            let mut hidden = suite.whole.tests.clone();
            hidden.retain(|test| !suite.visible.tests.contains(test));
            for (selection, counted) in [
                (&suite.visible, &suite.visible.tests),
                (&suite.whole, &hidden),
            ] {
                if let Some(failure) = self.add_tests(suite, selection, counted, &mut executable)? {
                    return Ok(Built::Failed(failure));
                }
            }
        }
        if runs_main {
            match self.compile(Around::Nothing)? {
                Built::Program(program) => executable.add(&Entry::Main, &program, Part::Main),
                // Its code compiles in a harness, so all that it can lack is a `main`.
                Built::Failed(failure) if !executable.builds().is_empty() => {
                    executable.reject(&Entry::Main, self.explain(failure));
                }
                Built::Failed(failure) => return Ok(Built::Failed(failure)),
            }
        }
        Ok(Built::Program(executable))
    }

    /// A harness with nothing set aside. `None` when the program is in another language.
    pub fn build_suite(&self, selection: &Selection) -> Result<Option<Built<Program>>> {
        let around = Around::Suite(selection);
        self.fits_language(around)
            .then(|| self.compile(around))
            .transpose()
    }

    /// Gives the failure if the student's own code does not compile.
    fn add_tests(
        &self,
        suite: &Suite,
        selection: &Selection,
        counted: &[usize],
        executable: &mut Executable,
    ) -> Result<Option<CompileFailure>> {
        if counted.is_empty() {
            return Ok(None);
        }
        let entries = counted
            .iter()
            .map(|&it| Entry::Test(suite.tests[it].id.clone()));
        let mut selection = selection.clone();
        let mut messages = Vec::new();
        let mut error = CallError::WrongLanguage;
        for round in 1..=MOST_ROUNDS_OF_A_SUITE {
            let failure = match self.build_suite(&selection)? {
                None => break,
                Some(Built::Failed(failure)) => failure,
                Some(Built::Program(program)) => {
                    let rejections = messages.into_iter().map(CompileFailure::Rejected);
                    let build = Arc::new(SuiteBuild {
                        tests: selection.tests,
                        counted: counted.to_vec(),
                        rejections: rejections
                            .map(|rejection| self.explain(rejection))
                            .collect(),
                    });
                    for entry in entries {
                        executable.add(&entry, &program, Part::Test(Arc::clone(&build)));
                    }
                    return Ok(None);
                }
            };
            let harness = self.harness(Around::Suite(&selection), &self.library_file_sets[0]);
            if let (CompileFailure::Rejected(output), Some(harness)) = (&failure, harness)
                && round < MOST_ROUNDS_OF_A_SUITE
                && set_aside_rejected(suite, &mut selection, &harness.files, output, &mut messages)
            {
                continue;
            }
            let alone = selection.without_sources();
            if let Some(own) = self.own_failure(&failure, Around::Suite(&alone))? {
                return Ok(Some(own));
            }
            error = self.explain(
                messages
                    .into_iter()
                    .next()
                    .map_or(failure, CompileFailure::Rejected),
            );
            break;
        }
        for entry in entries {
            executable.reject(&entry, error.clone());
        }
        Ok(None)
    }

    /// Gives the failure if the student's own code does not compile.
    fn add_calls(
        &self,
        entries: &[&Entry],
        executable: &mut Executable,
    ) -> Result<Option<CompileFailure>> {
        if entries.is_empty() || !self.fits_language(Around::Calls(&[])) {
            for &entry in entries {
                executable.reject(entry, CallError::WrongLanguage);
            }
            return Ok(None);
        }
        let Some((left_over, failure)) = self.add_together(entries, executable)? else {
            return Ok(None);
        };
        if let Some(own) = self.own_failure(&failure, Around::Calls(&[]))? {
            return Ok(Some(own));
        }
        for entry in left_over {
            match self.compile(Around::Calls(&[entry]))? {
                Built::Program(program) => executable.add(entry, &program, Part::Call(0)),
                Built::Failed(failure) => executable.reject(entry, self.explain(failure)),
            }
        }
        Ok(None)
    }

    /// After a harness has failed, why the student's own code does not compile, if it does not. The
    /// `empty` harness compiles exactly when that code does.
    fn own_failure(
        &self,
        failure: &CompileFailure,
        empty: Around,
    ) -> Result<Option<CompileFailure>> {
        if self.trial_dialect.is_some() && self.is_about_own_code(failure) {
            return Ok(Some(failure.clone()));
        }
        Ok(match self.compile(empty)? {
            Built::Failed(failure) => Some(failure),
            Built::Program(_) => None,
        })
    }

    fn is_about_own_code(&self, failure: &CompileFailure) -> bool {
        let CompileFailure::Rejected(output) = failure else {
            return true;
        };
        let mut files = language::trials::error_lines(output).map(|(file, _)| file);
        files.any(|file| self.unit.own_sources().any(|source| source.name == file))
    }

    /// Builds the entries in one harness, without those that the compiler names as wrong. When that
    /// does not work, it gives the entries that are left over, and why.
    fn add_together<'e>(
        &self,
        entries: &[&'e Entry],
        executable: &mut Executable,
    ) -> Result<Option<(Vec<&'e Entry>, CompileFailure)>> {
        let mut entries = entries.to_vec();
        loop {
            let failure = match self.compile(Around::Calls(&entries))? {
                Built::Program(program) => {
                    for (index, entry) in entries.iter().enumerate() {
                        executable.add(entry, &program, Part::Call(index));
                    }
                    return Ok(None);
                }
                Built::Failed(failure) => failure,
            };
            let count = entries.len();
            self.drop_rejected(&failure, &mut entries, executable);
            if entries.len() == count {
                return Ok(Some((entries, failure)));
            }
        }
    }

    /// Fails the calls that the compiler's output names, which spares building each one alone.
    fn drop_rejected(
        &self,
        failure: &CompileFailure,
        entries: &mut Vec<&Entry>,
        executable: &mut Executable,
    ) {
        let CompileFailure::Rejected(output) = failure else {
            return;
        };
        let rejected = language::calls::rejected(self.context.toolchain, output);
        // From the last to the first, so that the other indexes stay right.
        for (index, message) in rejected.into_iter().rev() {
            if index < entries.len() {
                let error = self.explain(CompileFailure::Rejected(message));
                executable.reject(entries.remove(index), error);
            }
        }
    }

    /// Whether only a hidden case has an entry, while another case can give the warnings.
    fn is_hidden(&self, entry: &Entry) -> bool {
        let mut visible = Vec::from_iter(&self.context.exercise.cases);
        visible.retain(|case| !case.hidden);
        !visible.is_empty() && visible.iter().all(|case| case.input.entry != *entry)
    }

    fn fits_language(&self, around: Around) -> bool {
        let toolchain = self.context.toolchain;
        match (around, &self.context.exercise.suite) {
            (Around::Suite(_), Some(suite)) => suite.framework.language() == toolchain.name,
            _ => self.harness(around, &self.library_file_sets[0]).is_some(),
        }
    }

    fn compile(&self, around: Around) -> Result<Built<Program>> {
        let mut first_failure = None;
        let file_sets = match around {
            Around::Nothing => &self.program_file_sets,
            _ => &self.library_file_sets,
        };
        for files in file_sets {
            let mut harness = self
                .harness(around, files)
                .expect("the language was checked");
            if let Some(dialect) = self.trial_dialect {
                dialect.add_runtime(&mut harness);
            }
            self.unit.add_own_files(&mut harness.files)?;
            self.compilations.set(self.compilations.get() + 1);
            let mut options = self.options.clone();
            options.flags.extend(harness.flags);
            options.imports = harness.imports;
            options.framework = harness.framework;
            // Students are shown warnings, and one could name a variable of a hidden case.
            if let Around::Calls(entries) = around {
                options.skip_warnings |= entries.iter().any(|entry| self.is_hidden(entry));
            }
            match self
                .context
                .machine
                .compile(self.unit.language(), &harness.files, &options)?
            {
                Compilation::Built(build) => {
                    return Ok(Built::Program(Program {
                        build,
                        file: harness.file,
                        main: harness.main,
                        own_files: self.unit.own_files.read()?.into(),
                    }));
                }
                Compilation::Failed(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        Ok(Built::Failed(
            first_failure.expect("there is at least one set of files"),
        ))
    }

    /// With nothing around it, the program is its own harness.
    fn harness(&self, around: Around, files: &[BuildFile]) -> Option<Harness> {
        let toolchain = self.context.toolchain;
        let subject = self.subject(files);
        match around {
            Around::Nothing => Some(Harness {
                files: files.to_vec(),
                file: self.unit.start().name.clone(),
                main: self.unit.main.clone(),
                ..Harness::default()
            }),
            Around::Calls(entries) => {
                let texts = Vec::from_iter(entries.iter().map(|entry| entry.text()));
                language::calls::harness(toolchain, &subject, &texts)
            }
            Around::Suite(selection) => {
                let suite = self.context.exercise.suite.as_ref()?;
                language::suites::harness(toolchain, &subject, suite, selection)
            }
        }
    }

    fn subject<'s>(&'s self, files: &'s [BuildFile]) -> Subject<'s> {
        Subject {
            files,
            main: &self.library.main,
            solution_main: &self.solution_main,
            needs: &self.library.needs,
            all_calls: &self.all_calls,
        }
    }

    fn explain(&self, failure: CompileFailure) -> CallError {
        let output = match failure {
            CompileFailure::Rejected(output) => output,
            CompileFailure::PastLimit(_) => String::new(),
        };
        let subject = self.subject(&self.library_file_sets[0]);
        language::calls::explain(self.context.toolchain, &subject, &output)
    }
}
