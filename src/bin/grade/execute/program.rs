//! From a compilation to a run: a build, a program in that build, and one launch of that program.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::compiler::CompileFailure;
use super::conversation::Allowance;
use super::ending::Refusals;
use super::jvm::{Framework, WarmClasses};
use super::scratch::Folder;
use crate::model::add_where_free;
use crate::model::{CompilerWarning, DataFile, Forbidden};

pub enum Compilation {
    Built(Arc<Build>),
    Failed(CompileFailure),
}

/// What a compiler made. It may hold several programs.
pub struct Build {
    pub language: String,
    /// They may be about any of the files, a harness's and the provided ones too.
    pub warnings: Vec<CompilerWarning>,
    /// What a student adds to the compiler's command, to build it in the same way.
    pub flags: Vec<String>,
    pub(super) has_sanitizer: bool,
    pub(super) folder: Arc<Folder>,
    /// The modules with which its harness starts.
    pub(super) imports: Vec<String>,
    /// The test framework that its classes run on.
    pub(super) framework: Option<Arc<Framework>>,
    /// What a warm JVM would be given. It is absent when the code could tell the difference.
    pub(super) warm_classes: Option<Arc<WarmClasses>>,
    pub(super) refusal: Refusals,
}

impl Build {
    pub fn runs_warm(&self) -> bool {
        self.warm_classes.is_some()
    }

    /// What the sandbox has refused in its runs, since this was last asked.
    pub fn take_refusals(&self) -> BTreeSet<Forbidden> {
        self.refusal.take()
    }
}

#[derive(Clone)]
pub struct Program {
    pub build: Arc<Build>,
    /// The source file in which it starts.
    pub file: String,
    /// That file's class, or its stem.
    pub main: String,
    /// The data that was handed in with it.
    pub own_files: Arc<[DataFile]>,
}

impl Program {
    /// What a run finds in its working folder: a case's files, and its own where those leave room.
    pub fn working_files(&self, of_case: &[DataFile]) -> Vec<DataFile> {
        let mut files = of_case.to_vec();
        add_where_free(&mut files, &self.own_files);
        files
    }
}

/// All that describes one run of a program.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub program: &'a Program,
    /// A driver's class and its arguments. When it is empty, the program itself is started.
    pub driver: &'a [String],
    /// They follow the driver's own.
    pub arguments: &'a [String],
    /// What it finds in its working folder.
    pub files: &'a [DataFile],
    pub allowance: Allowance,
    /// It may be the fork of an interpreter that has started already.
    pub may_fork: bool,
    /// Such a fork takes the orders of `Branches` in place of typed lines.
    pub may_branch: bool,
}

impl<'a> Launch<'a> {
    /// The program as its author would start it.
    pub fn new(program: &'a Program, allowance: Allowance) -> Self {
        Self {
            program,
            driver: &[],
            arguments: &[],
            files: &program.own_files,
            allowance,
            may_fork: false,
            may_branch: false,
        }
    }

    pub(super) fn has_driver(&self) -> bool {
        !self.driver.is_empty()
    }

    /// The class or stem to start.
    pub(super) fn main(&self) -> &'a str {
        self.driver.first().unwrap_or(&self.program.main)
    }

    /// The command-line arguments of what is started.
    pub(super) fn all_arguments(&self) -> Vec<String> {
        [self.driver.get(1..).unwrap_or_default(), self.arguments].concat()
    }
}
