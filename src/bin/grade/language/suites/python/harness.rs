//! Lays out a build in which unittest or pytest tests a program.
//!
//! The runner, the program and the suite each get a folder. So no file of the program can take the
//! place of a `conftest.py`, of the suite, or of a part of the framework.

use std::collections::BTreeMap;

use serde_json::json;

use crate::language::calls::python_names::UsedNames;
use crate::language::harness::{Harness, Subject};
use crate::language::suites::suite::{Suite, stem};
use crate::model::BuildFile;

const PROGRAM_FOLDER: &str = "program";

/// A run starts in the first.
const RUNNER_FILES: [(&str, &str); 10] = [
    ("runner/suite_runner.py", include_str!("suite_runner.py")),
    ("runner/suite_report.py", include_str!("suite_report.py")),
    (
        "runner/suite_unittest.py",
        include_str!("suite_unittest.py"),
    ),
    ("runner/suite_pytest.py", include_str!("suite_pytest.py")),
    (
        "runner/calls_loader.py",
        include_str!("../../calls/python/calls_loader.py"),
    ),
    ("runner/suite_missing.py", include_str!("suite_missing.py")),
    (
        "runner/calls_names.py",
        include_str!("../../calls/python/calls_names.py"),
    ),
    (
        "runner/calls_outline.py",
        include_str!("../../calls/python/calls_outline.py"),
    ),
    (
        "runner/calls_streams.py",
        include_str!("../../calls/python/calls_streams.py"),
    ),
    ("runner/pytest.ini", "[pytest]\n"),
];

pub fn harness(subject: &Subject, suite: &Suite, tests: &[&str]) -> Harness {
    // The compiler checks the first file. This copy is for that alone, so that a message about it
    // names no folder of ours.
    let mut files = vec![subject.files[0].clone()];
    // Naming the runner's modules to the compiler saves each run from compiling them again.
    let mut flags = Vec::new();
    for (path, text) in RUNNER_FILES {
        if path.ends_with(".py") {
            flags.push(path.to_owned());
        }
        files.push(BuildFile::source(path, text));
    }
    let helpers = suite.helpers.iter().map(|helper| &*helper.text);
    let names = UsedNames::shared_with(subject.files, helpers.chain([&*suite.text]));
    let plan = json!({
        "suite": suite.path,
        "framework": suite.framework.name(),
        "modules": module_files(subject, suite),
        "variables": names.variables,
        "attributes": names.attributes,
        "tests": tests,
    });
    files.push(BuildFile::source("runner/plan.json", &plan.to_string()));
    for file in subject.files {
        files.push(BuildFile {
            path: format!("{PROGRAM_FOLDER}/{}", file.path),
            ..file.clone()
        });
    }
    files.extend(suite.build_files(&suite.text_with_only(tests), tests));
    Harness {
        files,
        file: RUNNER_FILES[0].0.into(),
        main: "suite_runner".into(),
        flags,
    }
}

/// For each of the solution's modules, the program's file with that name, or else its own file.
fn module_files<'a>(subject: &Subject<'a>, suite: &'a Suite) -> BTreeMap<&'a str, &'a str> {
    let mut paths = BTreeMap::new();
    for module in &suite.modules {
        let namesake = subject.files.iter().find(|file| {
            file.path.ends_with(".py") && stem(&file.path).eq_ignore_ascii_case(module)
        });
        let file = namesake.unwrap_or(&subject.files[0]);
        paths.insert(module.as_str(), file.path.as_str());
    }
    paths
}
