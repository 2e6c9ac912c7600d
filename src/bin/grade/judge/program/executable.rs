//! A student's program, built for every way in which an exercise's cases enter it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::build::program_in;
use crate::execute::{Build, Program};
use crate::intake::Unit;
use crate::model::{CallError, CompilerWarning, DataFile, Entry, Input};

pub struct Executable {
    /// No other has it.
    pub id: u64,
    starts: HashMap<Entry, Result<Start, CallError>>,
}

/// How one entry is run.
#[derive(Clone)]
pub struct Start {
    pub program: Program,
    pub part: Part,
}

/// Which part of a build an entry is.
#[derive(Clone)]
pub enum Part {
    Main,
    /// By its index among the harness's calls.
    Call(usize),
    Test(Arc<SuiteBuild>),
}

/// One of the two builds of a suite: for its visible tests, or for its hidden ones.
pub struct SuiteBuild {
    /// By their indexes in the suite, all that are run together.
    pub tests: Vec<usize>,
    /// Those of them for which that run counts. A hidden test may need a visible one to go first.
    pub counted: Vec<usize>,
    /// Why parts of the suite do not compile with the program, by the numbers of those errors.
    pub rejections: Vec<CallError>,
}

impl Executable {
    /// It has no entries yet.
    pub fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            id: MADE.fetch_add(1, Ordering::Relaxed),
            starts: HashMap::new(),
        }
    }

    /// The program itself, when that is already built.
    pub fn of_build(build: Arc<Build>, unit: &Unit) -> Self {
        let mut executable = Self::new();
        executable.add(&Entry::Main, &program_in(build, unit), Part::Main);
        executable
    }

    pub fn add(&mut self, entry: &Entry, program: &Program, part: Part) {
        let program = program.clone();
        self.starts
            .insert(entry.clone(), Ok(Start { program, part }));
    }

    /// For an entry that cannot be built.
    pub fn reject(&mut self, entry: &Entry, error: CallError) {
        self.starts.insert(entry.clone(), Err(error));
    }

    pub fn start(&self, entry: &Entry) -> Result<&Start, &CallError> {
        self.starts[entry].as_ref()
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

    /// The data that was handed in with it.
    pub fn own_files(&self, input: &Input) -> &[DataFile] {
        match self.start(&input.entry) {
            Ok(start) => &start.program.own_files,
            Err(_) => &[],
        }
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
