//! A snapshot for each `.in` file: the graded cases, and those for what only the filters do.

use std::fs;
use std::path::{Path, PathBuf};

use crate::filter;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    paths
}

/// The session as at a terminal: `>` marks a typed line, and `!` one on standard error.
fn transcript(name: &str, case: &Path) -> String {
    let arguments = fs::read_to_string(case.with_extension("args")).unwrap_or_default();
    let run = |input: String| {
        filter(name)
            .args(arguments.split_whitespace())
            .write_stdin(input)
            .output()
            .unwrap()
    };
    let input = fs::read_to_string(case).unwrap();
    let whole = run(input.clone());
    let (output, errors) = (
        String::from_utf8(whole.stdout).unwrap(),
        String::from_utf8(whole.stderr).unwrap(),
    );
    // insta would hide these two.
    assert!(
        output.ends_with('\n') && !output.ends_with("\n\n") && !output.contains('\r'),
        "{case:?}: {output:?}"
    );

    let mut transcript = format!("$ {name} {arguments}").trim_end().to_owned() + "\n";
    let (mut typed, mut shown) = (String::new(), 0);
    for (index, line) in input.lines().enumerate() {
        // A closing bad line changes nothing, and keeps a filter from treating its input as empty.
        let so_far = run(format!("{typed}\0\n")).stdout.len();
        transcript += &format!("{}> {line}\n", &output[shown..so_far]);
        for error in errors
            .lines()
            .filter(|error| error.starts_with(&format!("{name}: line {}: ", index + 1)))
        {
            transcript += &format!("! {error}\n");
        }
        typed += &format!("{line}\n");
        shown = so_far;
    }
    format!(
        "{transcript}{}[end of input; exit status {}]",
        &output[shown..],
        whole.status.code().unwrap()
    )
}

fn snapshot_all(name: &str) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let graded = entries(&fixtures.join("assignments"))
        .into_iter()
        .map(|folder| ("graded", folder.join("cases")));
    let mut count = 0;
    for (kind, folder) in graded.chain([("extra", fixtures.join("transcripts"))]) {
        for case in entries(&folder.join(name))
            .iter()
            .filter(|path| path.extension().is_some_and(|end| end == "in"))
        {
            let snapshot = format!("{name}@{kind}-{}", case.file_stem().unwrap().display());
            insta::with_settings!(
                { snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true, input_file => case },
                { insta::assert_snapshot!(snapshot, transcript(name, case)) }
            );
            count += 1;
        }
    }
    assert!(count > 0, "{name} has no fixtures");
}

#[test]
fn every_fixture_matches_its_snapshot() {
    for program in answer_key::filters::ALL {
        snapshot_all(program.name);
    }
}
