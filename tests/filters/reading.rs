//! What every filter promises about its input and its exit status.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::{answers, binary, filter};

const SAMPLES: [(&str, &str); 6] = [
    ("perfect-shuffler", "i\nout\n"),
    ("big-fraction", "1/2 + one\ndecimal 2/3 2 up\n"),
    ("pig-turn-math", "3\n20\n"),
    ("game-of-15", "n\n1\n"),
    ("babylonian-sqrt", "2 1e-4\n9 1\n"),
    ("tic-tac-toe", "y\n5\n"),
];

#[test]
fn files_as_people_save_them_read_alike() {
    for (name, clean) in SAMPLES {
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let variants: [Vec<u8>; 10] = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
            clean.replace('\n', "\r").into(),
            clean.trim_end().into(),
            format!("{clean}\u{1a}").into(),
            clean.replace('\n', " # note\n\n\t ").into(),
            clean
                .replace(' ', "\u{a0}")
                .replace('\n', "\u{a0}\n")
                .into(),
            clean.to_uppercase().into(),
            [b"# Jos\xE9\n", clean.as_bytes()].concat(),
        ];
        let expected = answers(name, clean);
        for variant in variants {
            assert_eq!(
                answers(name, variant.clone()),
                expected,
                "{name}: {variant:?}"
            );
        }
    }
}

/// Puts a bad line second in a filter's sample, and checks that it is reported and skipped.
fn assert_is_skipped(name: &str, sample: &str, bad_line: &[u8], reason: &str) {
    let input = [b"\r\n", bad_line, b"\n", sample.as_bytes()].concat();
    filter(name)
        .write_stdin(input)
        .assert()
        .code(1)
        .stdout(answers(name, sample))
        .stderr(starts_with(format!("{name}: line 2: ")))
        .stderr(contains(reason))
        .stderr(contains("\n").count(1))
        .stderr(contains("\x1b").not());
}

#[test]
fn a_bad_line_is_named_and_changes_nothing() {
    let too_long = "1".repeat((1 << 20) + 1);
    for (name, sample) in SAMPLES {
        assert_is_skipped(name, sample, b"\x1b[2J?", "\\u{1b}");
        assert_is_skipped(name, sample, b"\xff", "UTF-8");
        assert_is_skipped(name, sample, too_long.as_bytes(), "1 MiB");
    }
}

#[test]
fn options_are_checked_and_explained() {
    for (name, _) in SAMPLES {
        filter(name).arg("--wrong").assert().code(2).stdout("");
        filter(name)
            .arg("--help")
            .assert()
            .success()
            .stdout(contains("1 MiB").and(contains("Example:")));
        filter(name)
            .args(["--completions", "bash"])
            .assert()
            .success()
            .stdout(contains("--completions"));
    }
}

#[test]
fn answers_before_it_waits_and_takes_a_closed_pipe_quietly() {
    let mut child = Command::new(binary("big-fraction"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    for (typed, answer) in [("5\n", "5/1\n"), ("6/8\r", "3/4\n")] {
        input.write_all(typed.as_bytes()).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert_eq!(line, answer);
    }
    drop(output);
    input.write_all(b"1\n").unwrap();
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success());
    assert_eq!(ended.stderr, b"");
}
