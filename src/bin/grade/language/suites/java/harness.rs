//! Lays out a build in which JUnit tests a program.
//!
//! The program's classes and the suite's are compiled together, all in the unnamed package. The
//! runner has a package of its own, so that no class of the program can be taken for one of its.

use super::read;
use crate::language::grammar::Grammar;
use crate::language::harness::{Harness, Subject};
use crate::language::suites::framework::Framework;
use crate::language::suites::suite::{LIST_TESTS, SUITE_ROOT, Suite, in_build};
use crate::model::BuildFile;
use crate::text::{file_name, regex};

const PACKAGE: &str = "answerkey";

pub fn harness(subject: &Subject, suite: &Suite, tests: &[&str]) -> Harness {
    let mut suite_files =
        suite.build_files(&with_names_imported(&suite.text_with_only(tests)), tests);
    let mut files = subject.files.to_vec();
    // Students hand in their own copies of the suite and its helpers.
    files.retain(|file| {
        let mut our_names = suite_files.iter().map(|ours| file_name(&ours.path));
        !file.is_compiled || our_names.all(|name| name != file_name(&file.path))
    });
    // The suite's fields and its set-up may use members that the program lacks.
    if tests.is_empty() {
        suite_files.retain(|file| !file.is_compiled);
    }
    files.extend(suite_files);

    let mut jars = Vec::new();
    for file in files.iter().filter(|file| file.path.ends_with(".jar")) {
        jars.push(file.path.clone());
    }
    jars.extend(suite.framework.installed_jars());
    files.extend(runner_files(suite, tests, &jars));
    Harness {
        files,
        file: format!("{PACKAGE}/SuiteLauncher.java"),
        main: format!("{PACKAGE}.SuiteLauncher"),
        flags: vec!["-cp".into(), jars.join(":")],
    }
}

fn runner_files(suite: &Suite, tests: &[&str], jars: &[String]) -> Vec<BuildFile> {
    let (runner, runner_text) = match suite.framework {
        Framework::JUnit5 => ("WithJUnit5", include_str!("WithJUnit5.java")),
        _ => ("WithJUnit4", include_str!("WithJUnit4.java")),
    };
    let mut files = vec![BuildFile {
        path: format!("{PACKAGE}/plan.txt"),
        bytes: plan(suite, tests, runner, jars).into_bytes(),
        is_compiled: false,
    }];
    for (class, text) in [
        ("SuiteLauncher", include_str!("SuiteLauncher.java")),
        ("SuiteReport", include_str!("SuiteReport.java")),
        (runner, runner_text),
    ] {
        files.push(BuildFile::source(&format!("{PACKAGE}/{class}.java"), text));
    }
    files
}

/// What `SuiteLauncher` reads.
fn plan(suite: &Suite, tests: &[&str], runner: &str, jars: &[String]) -> String {
    let suite_path = in_build(&suite.path);
    // The suite's folder is on the class path so that its data can be read as resources.
    let folder = suite_path
        .rsplit_once('/')
        .map_or(SUITE_ROOT, |(folder, _)| folder);
    let mut lines = vec![
        format!("suite {suite_path}"),
        format!("framework {PACKAGE}.{runner}"),
        "path .".to_owned(),
    ];
    for jar in jars {
        lines.push(format!("path {jar}"));
    }
    lines.push(format!("path {folder}"));
    for test in tests {
        lines.push(format!("test {test}"));
    }
    if tests.contains(&LIST_TESTS)
        && let Some(file) = Grammar::Java.parse(&suite.text)
    {
        for class in read::classes(&file) {
            if !class.name.contains('.') {
                lines.push(format!("class {}", class.name));
            }
        }
    }
    lines.join("\n")
}

/// A student's own class called `Test` or `Assert` would hide the one that a wildcard imports.
fn with_names_imported(text: &str) -> String {
    let junit_4 = regex!(r"import\s+org\.junit\.\*\s*;");
    let junit_5 = regex!(r"import\s+org\.junit\.jupiter\.api\.\*\s*;");
    // Each has a `Test`, so a suite that imports both has said which it means.
    if junit_4.is_match(text) && junit_5.is_match(text) {
        return text.to_owned();
    }
    let text = junit_4.replace(text, "$0 import org.junit.Test; import org.junit.Assert;");
    let names = "$0 import org.junit.jupiter.api.Test; import org.junit.jupiter.api.Assertions;";
    junit_5.replace(&text, names).into_owned()
}
