//! Suites for unittest and pytest.
//!
//! In a build, the runner, the program and the suite each get a folder. So no file of the program
//! can take the place of a `conftest.py`, of the suite, or of a part of the framework.

pub mod parts;

use std::collections::BTreeMap;

use serde_json::json;

use super::calls::MODULES as CALLS_MODULES;
use super::used_names::UsedNames;
use crate::language::harness::framework::Framework;
use crate::language::harness::parts::stem;
use crate::language::harness::suite::{Selection, Suite, in_build};
use crate::language::harness::{Harness, Subject};
use crate::model::{BuildFile, SourceFile};
use crate::syntax::words;
use crate::text::regex;

const PROGRAM_FOLDER: &str = "program";
const START: &str = "runner/suite_start.py";

pub const MODULES: [(&str, &str); 8] = [
    ("suite_program", include_str!("suite_program.py")),
    ("suite_runner", include_str!("suite_runner.py")),
    ("suite_report", include_str!("suite_report.py")),
    ("suite_missing", include_str!("suite_missing.py")),
    ("suite_doctest", include_str!("suite_doctest.py")),
    ("suite_unittest", include_str!("suite_unittest.py")),
    ("suite_plain", include_str!("suite_plain.py")),
    ("suite_pytest", include_str!("suite_pytest.py")),
];

/// pytest also runs a suite for unittest, but is slower to start, and has to be installed.
pub fn framework_of(sources: &[SourceFile]) -> Framework {
    let needs_pytest = |source: &SourceFile| {
        let text = &source.text;
        // A plain class of tests is a mixin if its name comes again, as another's base.
        let is_used_once = |name: &str| words(text).filter(|word| *word == name).count() == 1;
        let plain_classes = regex!(r"(?m)^class (Test\w*)(\((object)?\))?:").captures_iter(text);
        stem(&source.path) == "conftest"
            || regex!(r"(?m)^(async )?def test|^\s*(import|from) pytest\b").is_match(text)
            || plain_classes
                .into_iter()
                .any(|class| is_used_once(&class[1]))
    };
    if sources.iter().any(needs_pytest) {
        Framework::Pytest
    } else {
        Framework::Unittest
    }
}

pub fn harness(subject: &Subject, suite: &Suite, selection: &Selection) -> Harness {
    // The compiler checks the first file. This copy is for that alone, so that a message about it
    // names no folder of ours.
    let mut files = vec![subject.files[0].clone()];
    for (module, text) in MODULES.iter().chain(&CALLS_MODULES) {
        files.push(BuildFile::source(&format!("runner/{module}.py"), text));
    }
    files.push(BuildFile::source(START, include_str!("suite_start.py")));
    files.push(BuildFile::source("runner/pytest.ini", "[pytest]\n"));
    files.push(BuildFile::source(
        "runner/plan.json",
        &plan(subject, suite, selection),
    ));
    for file in subject.files {
        files.push(BuildFile {
            path: format!("{PROGRAM_FOLDER}/{}", file.path),
            ..file.clone()
        });
    }
    files.extend(selection.build_files());
    for file in &selection.data {
        files.push(BuildFile::data(&in_build(&file.path), &file.bytes));
    }
    let runner = format!("suite_{}", suite.framework.name());
    Harness {
        files,
        file: START.into(),
        main: stem(START).into(),
        imports: vec!["suite_runner".into(), runner],
        ..Harness::default()
    }
}

/// What `suite_runner.py` reads.
fn plan(subject: &Subject, suite: &Suite, selection: &Selection) -> String {
    let texts = suite.whole.sources.iter().map(|source| &*source.text);
    let examples = suite.tests.iter().map(|test| &*test.examples);
    let names = UsedNames::shared_with(subject.files, texts.chain(examples));
    let (mut docstrings, mut plain) = (BTreeMap::new(), Vec::new());
    for test in selection.tests.iter().map(|&index| &suite.tests[index]) {
        if !test.examples.is_empty() {
            docstrings.insert(test.name(), &test.examples);
        }
        if test.is_plain {
            plain.push(&test.key);
        }
    }
    let plan = json!({
        "folder": suite.folder,
        "framework": suite.framework.name(),
        "modules": module_files(subject, suite),
        "variables": names.variables,
        "attributes": names.attributes,
        "docstrings": docstrings,
        "plain": plain,
    });
    plan.to_string()
}

/// For each of the solution's modules, the program's file with that name, or else its own file.
fn module_files<'a>(subject: &Subject<'a>, suite: &'a Suite) -> BTreeMap<&'a str, &'a str> {
    let mut paths = BTreeMap::new();
    for module in &suite.modules {
        let own_name = module.rsplit('.').next().unwrap_or(module);
        let namesake = subject.files.iter().find(|file| {
            file.path.ends_with(".py") && stem(&file.path).eq_ignore_ascii_case(own_name)
        });
        let file = namesake.unwrap_or(&subject.files[0]);
        paths.insert(module.as_str(), file.path.as_str());
    }
    paths
}
