//! Nothing is lost, and nothing runs twice that need not.

use std::fs;
use std::process::{Child, Command, Stdio};

use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{
    GRADE, Place, Results, assert_has, eventually, processes_with, project, read_tree, team,
};

const RUN: &str = "run class --assignment echo";

fn graded() -> Place {
    let place = Place::with_class([
        ("ada", team("Ada Example 4021", false)),
        ("bob", team("Bob Sample 4022", true)),
    ])
    .echo();
    place.says(RUN);
    place
}

/// Starts a run that is stuck in a last submission's child, known by this marker.
fn start_stuck(place: &Place, marker: &str) -> Child {
    place.write(
        "echo/assignment.toml",
        place
            .read("echo/assignment.toml")
            .replace("seconds = 2", "seconds = 200"),
    );
    place.write(
        "class/zed/echo.py",
        format!("import subprocess\nsubprocess.run(['sleep', '{marker}'])"),
    );
    fs::create_dir_all(place.path("tmp")).unwrap();
    let mut command = Command::new(GRADE);
    command
        .args(RUN.split(' '))
        .args(["--jobs", "1"])
        .current_dir(place.path(""))
        .env("TMPDIR", place.path("tmp"));
    let grade = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the program starts", || !processes_with(marker).is_empty());
    grade
}

#[test]
fn an_interrupt_or_a_kill_leaves_the_results_whole_and_no_process() {
    for (signal, marker) in [(Signal::INT, "190.01121"), (Signal::KILL, "190.01122")] {
        let place = graded();
        let before = place.read("grades/results.json");
        let mut grade = start_stuck(&place, marker);
        place
            .grade(RUN)
            .assert()
            .code(2)
            .stderr(contains("another `grade` is using"));
        eventually("the first two are stored", || {
            fs::read_dir(place.path("grades/.cache")).unwrap().count() == 4
        });
        kill_process(Pid::from_child(&grade), signal).unwrap();
        assert!(!grade.wait().unwrap().success());
        eventually("the program is gone", || processes_with(marker).is_empty());
        assert_eq!(place.read("grades/results.json"), before);
        // The run goes on from where it was, and clears up after one that could not.
        place.write("class/zed/echo.py", "");
        place
            .grade(RUN)
            .env("TMPDIR", place.path("tmp"))
            .assert()
            .success()
            .stderr(contains("(2 unchanged)"));
        assert_eq!(fs::read_dir(place.path("tmp")).unwrap().count(), 0);
    }
}

#[test]
fn a_full_disk_changes_no_report() {
    let place = graded();
    place.write_all("class/bob", &team("Bob Sample 4022", false));
    let reports = || {
        read_tree(&place.path("grades"))
            .into_iter()
            .filter(|(path, _)| !path.starts_with(".cache"))
            .collect::<Vec<_>>()
    };
    let before = reports();
    // With a limit on file size, the feedback can be written and the index cannot.
    let limited = format!("trap '' XFSZ; ulimit -f 6; exec '{GRADE}' {RUN}");
    let run = assert_cmd::Command::new("bash")
        .args(["-c", &limited])
        .current_dir(place.path(""))
        .assert();
    run.code(2)
        .stderr(contains("the earlier ones are as they were"));
    assert!(reports() == before);
}

#[test]
fn the_same_class_gives_the_same_files_for_any_number_of_jobs() {
    let (place, class) = (Place::new(), project("fixtures/sample-class"));
    let outputs = [1, 7].map(|jobs| {
        place
            .grade(&format!("run --no-cache --jobs {jobs} --out {jobs}"))
            .arg(&class)
            .assert()
            .success();
        read_tree(&place.path(&jobs.to_string()))
    });
    assert!(outputs[0].len() > 20 && outputs[0] == outputs[1]);
}

#[test]
fn a_regrade_runs_only_what_changed_and_lists_whose_score_did() {
    let place = graded();
    place
        .grade(RUN)
        .assert()
        .stderr(contains("(2 unchanged)"))
        .stdout(contains("No score has changed"));
    place.write_all("class/bob", &team("Bob Sample 4022", false));
    place
        .grade(RUN)
        .assert()
        .stderr(contains("(1 unchanged)"))
        .stdout(contains("Changed scores:\n  bob  9 -> 10\n"));
    place.write("echo/cases/one.out", "other\n");
    assert_has(place.says(RUN), "ada  10 -> 9");

    let whole = place.read("grades/results.json");
    for entry in fs::read_dir(place.path("grades/.cache"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        fs::write(
            &entry,
            fs::read_to_string(&entry)
                .unwrap()
                .replace("other", "forged"),
        )
        .unwrap();
    }
    place.says(RUN);
    assert_eq!(place.read("grades/results.json"), whole);
}

#[test]
fn a_changed_reference_is_noticed_wherever_it_lies() {
    let place = Place::with_class([("ada", team("", false))]);
    place.write(
        "echo/assignment.toml",
        "[[exercise]]\nname = 'echo'\npoints = 10\nreference = { command = ['sh', '../answer.sh'] }",
    );
    place.write("echo/cases/one.in", "a\n");
    for (script, points) in [("cat", 10), ("tr a b", 9)] {
        place.write("answer.sh", script);
        assert_eq!(
            place.run("class --assignment echo").of("ada")["points"],
            points
        );
    }
}

#[test]
fn the_graders_own_failure_is_no_grade_and_is_not_stored() {
    let place = Place::with_class([("ada", team("", false))]).echo();
    let toolchain = format!(
        "\n[toolchain.odd]\nextensions = ['odd']\nrun = ['{}/interpreter']",
        place.path("bin").display()
    );
    place.write(
        "echo/assignment.toml",
        place.read("echo/assignment.toml") + &toolchain,
    );
    place.write_all(
        "",
        &crate::support::files([("class/bob/echo.odd", ""), ("bin/interpreter", "")]),
    );
    // An interpreter that is found and cannot be started.
    let settings = place.read("echo/assignment.toml")
        + &format!(
            "\nlocate = ['echo', '{}']",
            place.path("bin/interpreter").display()
        );
    place.write("echo/assignment.toml", settings);
    for unchanged in ["Grading 2", "(1 unchanged)"] {
        place
            .grade(RUN)
            .assert()
            .code(1)
            .stderr(contains(unchanged));
        assert_eq!(
            crate::support::briefs(place.results().of("bob")),
            ["ungraded null [] review"]
        );
    }
}

#[test]
fn stored_files_of_this_format_open_and_newer_ones_are_refused_untouched() {
    let place = Place::new();
    place.write_all("", &read_tree(&project("fixtures/format-1")));
    let stored = place.results();
    place.says("review --list");
    assert_eq!(place.results().0, stored.0);
    // Ada's is as it was, Bob's error is waived, Cy's costs 3, and Dee's score is set.
    let scores = |results: &Results| {
        results
            .submissions()
            .iter()
            .map(|it| it["points"].as_f64().unwrap())
            .collect()
    };
    let expected: Vec<f64> = scores(&stored);
    assert_eq!(expected, [10.0, 10.0, 7.0, 1.0]);
    // The decisions still fit what this version finds.
    assert_eq!(scores(&place.run("class --assignment lab")), expected);
    assert_has(place.read("grades/grades.csv"), "Abe Invented,4022,ada,5,");
    for name in ["results.json", "decisions.toml"] {
        let path = format!("grades/{name}");
        let text = place.read(&path);
        let newer = text
            .replace("format = 1", "format = 2")
            .replace("\"format\": 1", "\"format\": 2");
        place.write(&path, &newer);
        place
            .grade("review --list")
            .assert()
            .code(2)
            .stderr(contains("format 2"));
        assert_eq!(place.read(&path), newer);
        place.write(&path, text);
    }
}
