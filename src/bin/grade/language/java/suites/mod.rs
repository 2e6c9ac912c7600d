//! Suites for JUnit 4 and 5.
//!
//! The program's classes and the suite's are compiled together. Our classes that start JUnit have a
//! package of their own, so that no class of the program can be taken for one of them.

mod packages;
pub mod parts;
pub mod rejected;

use super::trials;
use crate::language::harness::framework::Framework;
use crate::language::harness::suite::{Selection, Suite};
use crate::language::harness::{Harness, Subject};
use crate::model::{BuildFile, DataFile, JavaFramework, SourceFile};
use crate::text::{file_name, regex};

const PACKAGE: &str = "answerkey";

pub fn framework_of(sources: &[SourceFile]) -> Framework {
    let uses_jupiter = |source: &SourceFile| source.text.contains("org.junit.jupiter");
    if sources.iter().any(uses_jupiter) {
        Framework::JUnit5
    } else {
        Framework::JUnit4
    }
}

fn starting_class(framework: Framework) -> (&'static str, &'static str) {
    match framework {
        Framework::JUnit5 => ("WithJUnit5", include_str!("WithJUnit5.java")),
        _ => ("WithJUnit4", include_str!("WithJUnit4.java")),
    }
}

pub fn starter(
    framework: Framework,
    sources: &[SourceFile],
    own_jars: Vec<DataFile>,
) -> JavaFramework {
    let (start, text) = starting_class(framework);
    // A class in a package cannot use the copy that other trials have.
    let (trial, trial_text) = trials::JAVA_RUNTIME.classes[0];
    let trial_text = format!("package {PACKAGE}; {trial_text}");
    let classes = [
        (start, text),
        ("SuiteReport", include_str!("SuiteReport.java")),
        ("SuiteRequest", include_str!("SuiteRequest.java")),
        (trial, &trial_text),
    ];
    let older_test = regex!(r"org\.junit\.(Test\b|\*)|junit\.framework");
    let has_older_tests = sources
        .iter()
        .any(|source| older_test.is_match(&source.text));
    let source = |(class, text)| BuildFile::source(&format!("{PACKAGE}/{class}.java"), text);
    JavaFramework {
        sources: classes.map(source).into(),
        own_jars,
        installed_jars: framework.installed_jars(has_older_tests),
        rehearsal: vec![
            format!("{PACKAGE}.{start}"),
            "part".into(),
            format!("{PACKAGE}::{start}.Rehearsal.*"),
        ],
    }
}

pub fn harness(subject: &Subject, suite: &Suite, selection: &Selection) -> Harness {
    let mut files = subject.files.to_vec();
    // Students hand in their own copies of the suite and its helpers.
    files.retain(|file| {
        let mut our_names = suite.whole.sources.iter().map(|ours| file_name(&ours.path));
        !file.is_compiled || our_names.all(|name| name != file_name(&file.path))
    });
    let mut tests = selection.build_files();
    packages::arrange(&mut files, &mut tests, suite, subject.solution_main);
    files.extend(tests);
    for file in &selection.data {
        let path = resource_path(&file.path, suite);
        files.retain(|own| own.path != path);
        files.push(BuildFile::data(path, &file.bytes));
    }
    let (start, _) = starting_class(suite.framework);
    Harness {
        files,
        file: format!("{PACKAGE}/{start}.java"),
        main: format!("{PACKAGE}.{start}"),
        framework: suite.java_framework(),
        ..Harness::default()
    }
}

/// Where a data file goes among the classes, so that it can be read as a resource.
fn resource_path<'a>(path: &'a str, suite: &Suite) -> &'a str {
    let in_folder = path.trim_start_matches(&suite.folder);
    // Maven and Gradle keep them in these two.
    let mut roots = ["resources/", "java/"].iter();
    let in_root = roots.find_map(|root| in_folder.strip_prefix(root));
    in_root
        .filter(|_| suite.folder.ends_with("src/test/"))
        .unwrap_or(in_folder)
}
