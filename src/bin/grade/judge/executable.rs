//! A student's program, built for every way in which an exercise's cases enter it.
//!
//! The visible calls share one harness, and so do the hidden calls, the visible tests and the hidden
//! tests. Only when such a harness does not compile is each of its cases built alone, so that a
//! missing function fails just those cases that use it.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::build::{Built, program_in};
use super::context::Context;
use super::run::Run;
use super::{answer::Answer, validator};
use crate::assignment::{Case, Validator, View};
use crate::execute::{Allowance, Build, Compilation, CompileFailure, Launch, Program, Session};
use crate::intake::{Unit, add_where_free};
use crate::language::trials::Dialect;
use crate::language::{self, Harness, Subject};
use crate::model::{
    BuildFile, BuildOptions, CallError, CompilerWarning, DataFile, Entry, Input, Manner,
};

#[derive(Default)]
pub struct Executable {
    starts: HashMap<Entry, Result<Start, CallError>>,
}

/// How one entry is run.
struct Start {
    program: Program,
    /// Which of its harness's calls or tests it is.
    index: Option<usize>,
}

impl Executable {
    /// The program itself, when that is already built.
    pub fn of_build(build: Arc<Build>, unit: &Unit) -> Self {
        let mut executable = Self::default();
        executable.add(&[&Entry::Main], program_in(build, unit));
        executable
    }

    /// The program itself, if a case runs it.
    pub fn main(&self) -> Option<&Program> {
        let start = self.starts.get(&Entry::Main)?.as_ref().ok()?;
        Some(&start.program)
    }

    /// What the compiler warned of in any of its builds, each thing once, from the top down.
    pub fn warnings(&self) -> Vec<CompilerWarning> {
        let mut warnings = Vec::new();
        for start in self.starts.values().flatten() {
            warnings.extend_from_slice(&start.program.build.warnings);
        }
        warnings
            .sort_by_key(|warning| (warning.file.clone(), warning.line, warning.message.clone()));
        warnings.dedup();
        warnings
    }

    /// `entries` are all of one kind, in the order that the harness was given.
    fn add(&mut self, entries: &[&Entry], program: Program) {
        for (index, &entry) in entries.iter().enumerate() {
            let start = Start {
                program: program.clone(),
                index: (*entry != Entry::Main).then_some(index),
            };
            self.starts.insert(entry.clone(), Ok(start));
        }
    }

    /// `expected` is for an interactor. It never reaches the program.
    pub fn run(
        &self,
        context: &Context,
        session: &mut Session,
        view: &View,
        input: &Input,
        expected: &Answer,
        allowance: Allowance,
    ) -> Result<Run> {
        let (program, arguments) = match self.start(input, context.manner) {
            Ok(start) => start,
            Err(error) => return Ok(Run::not_started(error.clone())),
        };
        let mut launch = Launch::new(program, allowance);
        launch.driver = &view.driver;
        launch.arguments = &arguments;
        let files = self.working_files(input);
        launch.files = &files;
        run_launch(context, session, launch, input, expected)
    }

    /// What it finds in its working folder.
    pub fn working_files(&self, input: &Input) -> Vec<DataFile> {
        let mut files = input.files.clone();
        add_where_free(&mut files, self.own_files(input));
        files
    }

    /// The data that was handed in with it.
    pub fn own_files(&self, input: &Input) -> &[DataFile] {
        match &self.starts[&input.entry] {
            Ok(start) => &start.program.own_files,
            Err(_) => &[],
        }
    }

    /// The program that takes an input, and all of its arguments.
    pub fn start(
        &self,
        input: &Input,
        manner: Manner,
    ) -> Result<(&Program, Vec<String>), &CallError> {
        let start = self.starts[&input.entry].as_ref()?;
        let mut arguments = Vec::new();
        if let Some(index) = start.index {
            arguments.push(format!("{index}{}", language::calls::index_ending(manner)));
        }
        arguments.extend_from_slice(&input.arguments);
        Ok((&start.program, arguments))
    }

    pub fn builds(&self) -> Vec<Arc<Build>> {
        let starts = self.starts.values().flatten();
        starts.map(|start| start.program.build.clone()).collect()
    }

    /// The flags that its builds were given, with those of any fallback.
    pub fn flags(&self) -> BTreeSet<&String> {
        let starts = self.starts.values().flatten();
        starts
            .flat_map(|start| &start.program.build.flags)
            .collect()
    }
}

/// Types the input, or lets the exercise's interactor talk to the program.
pub fn run_launch(
    context: &Context,
    session: &mut Session,
    launch: Launch,
    input: &Input,
    expected: &Answer,
) -> Result<Run> {
    if input.entry == Entry::Main
        && let Some(Validator::Interactor(command)) = &context.exercise.validator
    {
        return validator::launch_with_interactor(
            context, command, session, launch, input, expected,
        );
    }
    Run::of(session, launch, context.manner.typed(input))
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
        let mut executable = Executable::default();
        let exercise = self.context.exercise;
        let (mut calls, mut tests) = (Vec::new(), Vec::new());
        let (mut hidden_calls, mut hidden_tests) = (Vec::new(), Vec::new());
        let mut runs_main = exercise.referee.is_some();
        for case in &exercise.cases {
            match &case.input.entry {
                Entry::Main => runs_main = true,
                // Nothing that a trial prints is ever shown, so one build does for all its calls.
                entry @ Entry::Calls(_) if case.hidden && self.trial_dialect.is_none() => {
                    hidden_calls.push(entry);
                }
                entry @ Entry::Calls(_) => calls.push(entry),
                entry @ Entry::Test(_) if case.hidden => hidden_tests.push(entry),
                entry @ Entry::Test(_) => tests.push(entry),
            }
        }
        // The same calls may go with a visible input and with a hidden one.
        hidden_calls.retain(|entry| !calls.contains(entry));
        calls.extend(&self.more_calls);
        // A program can read its own build, so what is hidden gets another.
        for entries in [&calls, &tests, &hidden_calls, &hidden_tests] {
            if let Some(failure) = self.add_harnessed(entries, &mut executable)? {
                return Ok(Built::Failed(failure));
            }
        }
        if runs_main {
            match self.compile(&Entry::Main, &[])? {
                Built::Program(program) => executable.add(&[&Entry::Main], program),
                // Its code compiles in a harness, so all that it can lack is a `main`.
                Built::Failed(failure) if executable.starts.values().any(Result::is_ok) => {
                    executable
                        .starts
                        .insert(Entry::Main, Err(self.explain(failure)));
                }
                Built::Failed(failure) => return Ok(Built::Failed(failure)),
            }
        }
        Ok(Built::Program(executable))
    }

    /// A harness for one entry, which need not be a case's. Its index there is 0.
    pub fn build_only(&self, entry: &Entry) -> Result<Option<Built<Program>>> {
        if !self.fits_language(entry) {
            return Ok(None);
        }
        self.compile(entry, &[entry]).map(Some)
    }

    /// Adds calls, or tests. Gives the failure if the student's own code does not compile.
    fn add_harnessed(
        &self,
        entries: &[&Entry],
        executable: &mut Executable,
    ) -> Result<Option<CompileFailure>> {
        let Some(&kind) = entries.first() else {
            return Ok(None);
        };
        if !self.fits_language(kind) {
            for &entry in entries {
                executable
                    .starts
                    .insert(entry.clone(), Err(CallError::WrongLanguage));
            }
            return Ok(None);
        }
        let Some((left_over, failure)) = self.add_together(entries, executable)? else {
            return Ok(None);
        };
        if self.trial_dialect.is_some() && self.is_about_own_code(&failure) {
            return Ok(Some(failure));
        }
        // A harness with no entries compiles exactly when the student's own code does.
        if let Built::Failed(failure) = self.compile(kind, &[])? {
            return Ok(Some(failure));
        }
        self.add_each_alone(&left_over, executable)?;
        Ok(None)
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
        let kind = entries[0];
        let mut entries = entries.to_vec();
        loop {
            let failure = match self.compile(kind, &entries)? {
                Built::Program(program) => {
                    executable.add(&entries, program);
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

    fn add_each_alone(&self, entries: &[&Entry], executable: &mut Executable) -> Result<()> {
        for &entry in entries {
            match self.compile(entry, &[entry])? {
                Built::Program(program) => executable.add(&[entry], program),
                Built::Failed(failure) => {
                    executable
                        .starts
                        .insert(entry.clone(), Err(self.explain(failure)));
                }
            }
        }
        Ok(())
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
                executable
                    .starts
                    .insert(entries.remove(index).clone(), Err(error));
            }
        }
    }

    /// Whether only a hidden case has an entry, while another case can give the warnings.
    fn is_hidden(&self, entry: &Entry) -> bool {
        let mut visible = Vec::from_iter(&self.context.exercise.cases);
        visible.retain(|case| !case.hidden);
        !visible.is_empty() && visible.iter().all(|case| case.input.entry != *entry)
    }

    fn fits_language(&self, kind: &Entry) -> bool {
        self.harness(kind, &self.library_file_sets[0], &[])
            .is_some()
    }

    fn compile(&self, kind: &Entry, entries: &[&Entry]) -> Result<Built<Program>> {
        let mut first_failure = None;
        let file_sets = match kind {
            Entry::Main => &self.program_file_sets,
            _ => &self.library_file_sets,
        };
        for files in file_sets {
            let mut harness = self
                .harness(kind, files, entries)
                .expect("the language was checked");
            let shared = language::calls::shared_files(self.context.toolchain);
            if matches!(kind, Entry::Calls(_)) && !shared.is_empty() {
                let machine = self.context.machine;
                harness
                    .files
                    .retain(|file| shared.iter().all(|it| it.path != file.path));
                harness
                    .files
                    .extend(machine.compile_once(self.unit.language(), &shared)?);
            }
            if let Some(dialect) = self.trial_dialect {
                dialect.add_runtime(&mut harness);
            }
            self.unit.add_own_files(&mut harness.files)?;
            self.compilations.set(self.compilations.get() + 1);
            let mut options = self.options.clone();
            options.flags.extend(harness.flags);
            // Students are shown warnings, and one could name a variable of a hidden case.
            options.skip_warnings |= entries.iter().any(|entry| self.is_hidden(entry));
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

    /// `kind` is any entry of the kind that `entries` are. The program itself is its own harness.
    fn harness(&self, kind: &Entry, files: &[BuildFile], entries: &[&Entry]) -> Option<Harness> {
        let toolchain = self.context.toolchain;
        let subject = self.subject(files);
        let texts: Vec<&str> = entries.iter().map(|entry| entry.text()).collect();
        match kind {
            Entry::Main => Some(Harness {
                files: files.to_vec(),
                file: self.unit.start().name.clone(),
                main: self.unit.main.clone(),
                flags: Vec::new(),
            }),
            Entry::Calls(_) => language::calls::harness(toolchain, &subject, &texts),
            Entry::Test(_) => {
                let suite = self.context.exercise.suite.as_ref()?;
                language::suites::harness(toolchain, &subject, suite, &texts)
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
