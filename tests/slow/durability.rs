//! The results depend neither on an interruption nor on how the work was shared out.

use std::fs;
use std::process::{Child, Command, Stdio};

use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Files, GRADE, Place, eventually, processes_with, project, read_tree, team};

const RUN: &str = "run class --assignment echo";

/// Starts a run that is stuck in a last submission's child, known by this marker.
fn start_stuck(place: &Place, marker: &str) -> Child {
    place.replace("echo/assignment.toml", "seconds = 2", "seconds = 200");
    place.write(
        "class/zed/echo.py",
        format!("import subprocess\nsubprocess.run(['sleep', '{marker}'])"),
    );
    fs::create_dir_all(place.path("tmp")).unwrap();
    let grade = Command::new(GRADE)
        .args(RUN.split(' '))
        .args(["--jobs", "1"])
        .current_dir(place.path(""))
        .env("TMPDIR", place.path("tmp"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the program starts", || !processes_with(marker).is_empty());
    grade
}

#[test]
fn an_interrupt_or_a_kill_leaves_the_results_whole_and_no_process() {
    for (signal, seconds) in [(Signal::INT, 190), (Signal::KILL, 191)] {
        // Another run of the tests on this machine must not be taken for this one.
        let marker = format!("{seconds}.{:08}", std::process::id());
        let place = Place::with_class([
            ("ada", team("Ada Example 4021", false)),
            ("bob", team("Bob Sample 4022", true)),
        ])
        .echo();
        place.says(RUN);
        let before = place.read("grades/results.json");
        let mut grade = start_stuck(&place, &marker);
        place.assert_refuses(RUN, "another `grade` is using");
        // Each of the two runs stores two submissions.
        eventually("the first two are stored", || {
            fs::read_dir(place.path("grades/.cache")).unwrap().count() == 4
        });
        kill_process(Pid::from_child(&grade), signal).unwrap();
        assert!(!grade.wait().unwrap().success());
        eventually("the program is gone", || processes_with(&marker).is_empty());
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

fn sample_class_graded_with(jobs: usize) -> Files {
    let place = Place::new();
    place
        .grade(&format!("run --no-cache --jobs {jobs} --out {jobs}"))
        .arg(project("fixtures/sample-class"))
        .assert()
        .success();
    read_tree(&place.path(&jobs.to_string()))
}

#[test]
fn the_same_class_gives_the_same_files_for_any_number_of_jobs() {
    let with_one = sample_class_graded_with(1);
    assert!(with_one.len() > 20);
    assert!(with_one == sample_class_graded_with(7), "the files differ");
}
