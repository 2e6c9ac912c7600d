//! A snapshot for each `.in` file: the graded cases, and those for what only the filters do.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use crate::filter;

struct Fixture {
    snapshot: String,
    path: PathBuf,
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn fixtures_for(name: &str) -> Vec<Fixture> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let mut folders = Vec::new();
    for assignment in entries(&root.join("assignments")) {
        folders.push(("graded", assignment.join("cases").join(name)));
    }
    folders.push(("extra", root.join("transcripts").join(name)));

    let mut fixtures = Vec::new();
    for (kind, folder) in folders {
        // An assignment has cases for only some of the filters.
        if !folder.exists() {
            continue;
        }
        for path in entries(&folder) {
            if path.extension().is_some_and(|extension| extension == "in") {
                let snapshot = format!("{name}@{kind}-{}", path.file_stem().unwrap().display());
                fixtures.push(Fixture { snapshot, path });
            }
        }
    }
    fixtures
}

fn run(name: &str, arguments: &str, input: &str) -> Output {
    let arguments = arguments.split_whitespace();
    filter(name)
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap()
}

/// The session as at a terminal: `>` marks a typed line, and `!` one on standard error.
fn transcript(name: &str, case: &Path) -> String {
    let arguments = fs::read_to_string(case.with_extension("args")).unwrap_or_default();
    let input = fs::read_to_string(case).unwrap();
    let whole_run = run(name, &arguments, &input);
    let output = String::from_utf8(whole_run.stdout).unwrap();
    let errors = String::from_utf8(whole_run.stderr).unwrap();
    // A snapshot would hide a wrong line end, and a blank line at the end.
    assert!(
        output.ends_with('\n') && !output.ends_with("\n\n"),
        "{case:?}"
    );
    assert!(!output.contains('\r'), "{case:?}");

    let mut transcript = format!("$ {name} {arguments}").trim_end().to_owned() + "\n";
    let mut typed = String::new();
    let mut bytes_shown = 0;
    for (number, line) in (1..).zip(input.lines()) {
        // Running the lines before this one shows how much was printed before it. A closing bad
        // line changes nothing, and keeps a filter from treating its input as empty.
        let bytes_printed = run(name, &arguments, &format!("{typed}\0\n")).stdout.len();
        transcript += &output[bytes_shown..bytes_printed];
        bytes_shown = bytes_printed;

        transcript += &format!("> {line}\n");
        typed += &format!("{line}\n");
        for error in errors.lines() {
            if error.starts_with(&format!("{name}: line {number}: ")) {
                transcript += &format!("! {error}\n");
            }
        }
    }
    transcript += &output[bytes_shown..];
    let status = whole_run.status.code().unwrap();
    transcript + &format!("[end of input; exit status {status}]")
}

#[test]
fn every_fixture_matches_its_snapshot() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for program in answer_key::filters::ALL {
        let fixtures = fixtures_for(program.name);
        assert!(!fixtures.is_empty(), "{} has no fixtures", program.name);
        for Fixture { snapshot, path } in fixtures {
            let transcript = transcript(program.name, &path);
            settings.set_input_file(&path);
            settings.bind(|| insta::assert_snapshot!(snapshot, transcript));
        }
    }
}
