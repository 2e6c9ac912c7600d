//! A suite as it is kept once it has been read: its files, and the tests that its framework found.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::framework::{Framework, Package, offer_pytest, require_jars};
use super::parts::{Outline, stem};
use crate::language::toolchain::Toolchain;
use crate::model::{BuildFile, DataFile, JavaFramework, SourceFile};
use crate::syntax::words;
use crate::text::file_name;

/// The folder of a build that stands for the assignment's own.
pub(in crate::language) const SUITE_ROOT: &str = "suite";

pub struct Suite {
    /// A file or a folder. It starts from the assignment's folder, as do the paths of all its
    /// files.
    pub path: String,
    pub framework: Framework,
    /// In the order in which the framework runs them. It is empty until the framework has been
    /// asked.
    pub tests: Vec<Test>,
    /// For a run with the hidden tests in it, and for one without.
    pub whole: Selection,
    pub visible: Selection,
    /// The folder from which its author may have named its data files, with its slash.
    pub folder: String,
    /// Reads one of its sources, as their language does.
    pub(in crate::language) outline: fn(&SourceFile) -> Outline,
    /// The files in which the framework looks for tests.
    pub(in crate::language) roots: Vec<String>,
    /// The names by which a Python suite imports the solution's files.
    pub(in crate::language) modules: Vec<String>,
    /// The package of each of the solution's and the provided Java classes.
    pub(in crate::language) packages: BTreeMap<String, String>,
    pub(in crate::language) java_framework: Option<Arc<JavaFramework>>,
}

/// Some of a suite's tests, with all the files that they need.
#[derive(Clone, Default)]
pub struct Selection {
    /// By their indexes in the suite.
    pub tests: Vec<usize>,
    pub sources: Vec<SourceFile>,
    pub data: Vec<DataFile>,
}

/// What the framework says of a test when it runs it on the solution.
///
/// A *key* is a scope, `::`, and a name with the classes around it. The scope is a Java package or
/// the path of a Python file, as in `edu.cs1::CalcTest.adds` and `tests/test_calc.py::test_adds`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub key: String,
    /// The key of the function that holds its code. That differs for a test that is inherited.
    pub declared: String,
    /// How many sets of parameters it runs with, not counting those that it skips.
    pub runs: usize,
    /// How many of its subtests it skips.
    pub skips: usize,
    /// These two are from the decorators of gradescope-utils.
    pub weight: Option<f64>,
    pub is_hidden: bool,
    /// pytest sets nothing up for it, so a trial can simply call it.
    pub is_plain: bool,
    /// For a doctest in the solution, its examples. A student's own docstring does not count.
    pub examples: String,
    /// How the settings and the reports name it: without its scope, unless another has that name.
    #[serde(skip)]
    pub id: String,
}

impl Test {
    pub fn scope(&self) -> &str {
        self.key.split_once("::").unwrap_or_default().0
    }

    pub fn name(&self) -> &str {
        self.key.split_once("::").unwrap_or_default().1
    }

    /// The solution skips it, so it is no case.
    pub fn is_skipped(&self) -> bool {
        self.runs == 0
    }
}

impl Suite {
    /// What has to be installed for it.
    pub fn package(&self) -> Option<Package> {
        let mut own_jars = self
            .java_framework
            .iter()
            .flat_map(|framework| &framework.own_jars);
        if own_jars.any(|jar| file_name(&jar.path).starts_with("junit")) {
            return None;
        }
        self.framework.package()
    }

    /// Lets the toolchain reach the framework, or fails with the command that installs that.
    pub fn find_framework(&self, toolchain: &mut Toolchain) -> Result<()> {
        if self.framework == Framework::Pytest {
            return offer_pytest(toolchain);
        }
        match self.package() {
            Some(package) => require_jars(self.framework, &package),
            None => Ok(()),
        }
    }

    pub fn java_framework(&self) -> Option<Arc<JavaFramework>> {
        self.java_framework.clone()
    }

    pub fn has_package(&self, package: &str) -> bool {
        self.packages.values().any(|own| own == package)
    }

    pub fn source_texts(&self) -> Vec<String> {
        let sources = self.whole.sources.iter();
        sources.map(|source| source.text.clone()).collect()
    }

    /// Keys that end in `*`, and between them stand for every test that the framework can find.
    pub fn keys_of_everything(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for source in &self.whole.sources {
            if self.roots.contains(&source.path) {
                keys.extend((self.outline)(source).keys_of_everything());
            }
        }
        keys
    }

    /// Takes the tests that the framework found, and gives each its id.
    pub fn set_tests(&mut self, mut tests: Vec<Test>) {
        let names = Vec::from_iter(tests.iter().map(|test| test.name().to_owned()));
        for test in &mut tests {
            test.id = test.name().to_owned();
            if names.iter().filter(|name| **name == test.id).count() > 1 {
                let scope = test.scope().trim_start_matches(&self.folder);
                let scope = scope.trim_end_matches(".py").replace('/', ".");
                test.id = format!("{scope}.{}", test.id);
            }
        }
        self.whole.tests =
            Vec::from_iter((0..tests.len()).filter(|&index| !tests[index].is_skipped()));
        self.tests = tests;
        self.visible = self.whole.clone();
    }

    /// Those that are cases, as they stand in the files. A framework's own order may look like
    /// none.
    pub fn tests_as_written(&self) -> Vec<&Test> {
        let outlines = Vec::from_iter(self.whole.sources.iter().map(self.outline));
        let place = |test: &Test| {
            let file = outlines
                .iter()
                .position(|outline| outline.runs(&test.key))?;
            let class = outlines[file].class_of(&test.key);
            let declared = outlines[file].parts_at(&test.declared).next();
            Some((file, declared.or(class).map(|part| part.range.start)))
        };
        let mut tests = Vec::from_iter(self.whole.tests.iter().map(|&index| &self.tests[index]));
        tests.sort_by_cached_key(|test| place(test));
        tests
    }

    /// The code of each test, by its index. It is empty where that is not in the suite's files.
    pub fn code_of_tests(&self) -> Vec<&str> {
        let outlines = Vec::from_iter(self.whole.sources.iter().map(self.outline));
        let mut all = Vec::new();
        for test in &self.tests {
            let declared = outlines.iter().find_map(|outline| {
                let part = outline.parts_at(&test.declared).next()?;
                outline
                    .source
                    .text
                    .get(part.name_start + part.name.len()..part.range.end)
            });
            all.push(declared.unwrap_or(&test.examples));
        }
        all
    }

    /// Whether the trial of a test has to start pytest. The other frameworks stay ready.
    pub fn starts_afresh(&self, id: &str, is_alone: bool) -> bool {
        let is_plain = self.index_of(id).is_some_and(|it| self.tests[it].is_plain);
        self.framework == Framework::Pytest && !(is_plain && is_alone)
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.tests.iter().position(|test| test.id == id)
    }
}

impl Selection {
    pub(in crate::language) fn build_files(&self) -> Vec<BuildFile> {
        let mut files = Vec::new();
        for source in &self.sources {
            files.push(BuildFile::source(&in_build(&source.path), &source.text));
        }
        files
    }
}

/// The `roots`, and the sources that they name, and so on. The others may be other exercises'
/// suites, or may serve only hidden tests.
pub(in crate::language) fn with_those_named(
    roots: &[String],
    sources: &[SourceFile],
) -> Vec<SourceFile> {
    // Python reads these two without being asked.
    let mut named = BTreeSet::from(["conftest", "__init__"]);
    let mut is_used = vec![false; sources.len()];
    loop {
        let is_wanted = |index: &usize| {
            let path = &sources[*index].path;
            !is_used[*index] && (roots.contains(path) || named.contains(stem(path)))
        };
        let Some(next) = (0..sources.len()).find(is_wanted) else {
            break;
        };
        is_used[next] = true;
        named.extend(words(&sources[next].text));
    }
    let used = sources.iter().zip(is_used).filter(|(_, is_used)| *is_used);
    used.map(|(source, _)| source.clone()).collect()
}

pub(in crate::language) fn in_build(path: &str) -> String {
    format!("{SUITE_ROOT}/{path}")
}
