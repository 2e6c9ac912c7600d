//! The autograder, unpacked and run as Gradescope would, under a scratch root.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;

use crate::support::planted::plant;
use crate::support::{
    Files, Place, assert_has, assert_lacks, each, files, is_root, model, without_landlock,
};

pub fn install(place: &Place, assignment: &str, submission: &Files) {
    place.says(&format!("export gradescope --assignment {assignment}"));
    let archive = File::open(place.path("autograder.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(archive).unwrap();
    archive.extract(place.path("autograder/source")).unwrap();
    Command::new("bash")
        .arg(place.path("autograder/source/setup.sh"))
        .assert()
        .success();
    Command::new("cp")
        .args(["source/run_autograder", "."])
        .current_dir(place.path("autograder"))
        .assert()
        .success();
    place.write_all("autograder/submission", submission);
    fs::set_permissions(place.path(""), Permissions::from_mode(0o755)).unwrap();
}

pub fn autograde(place: &Place) -> Assert {
    Command::new("./run_autograder")
        .current_dir(place.path("autograder"))
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .assert()
}

pub fn results(place: &Place) -> Value {
    serde_json::from_str(&place.read("autograder/results/results.json")).unwrap()
}

#[test]
fn it_grades_as_a_run_does_on_its_own_c_library() {
    let place = Place::new();
    install(&place, "cs112-hw2", &plant(model(), &["in-is-out"]));
    autograde(&place).success();
    let results = results(&place);
    assert_eq!(results["score"], 19);
    assert_eq!(results["output_format"], "text");
    assert_eq!(
        each(&results["tests"], "status"),
        ["failed", "passed", "passed"]
    );
    assert_has(&results["output"], "full sandbox");

    let library = place.path("autograder/source/runtime/libc.so.6");
    Command::new(place.path("autograder/source/grade"))
        .arg("--version")
        .env("LD_DEBUG", "libs")
        .assert()
        .success()
        .stderr(contains(format!("calling init: {}", library.display())));
}

#[test]
fn without_landlock_the_code_runs_as_another_user_or_not_at_all() {
    let place = Place::new().echo();
    let settings = place.read("echo/assignment.toml");
    place.write(
        "echo/assignment.toml",
        format!("languages = ['c']\n{settings}hidden = ['two']"),
    );
    // It copies the hidden answer or the earlier results if it can read either. Otherwise it
    // fails the hidden case alone.
    let answer = place.path("autograder/source/assignment/cases/two.out");
    let earlier = place.path("autograder/submission_metadata.json");
    place.write("autograder/submission_metadata.json", "Earlier results");
    let code = format!(
        r#"#include <stdio.h>
        int main(void) {{
            FILE *answer = fopen({answer:?}, "r");
            if (!answer) answer = fopen({earlier:?}, "r");
            for (int c; (c = getc(answer ? answer : stdin)) != EOF; )
                putchar(c == 'a' && !answer ? 'A' : c);
        }}"#
    );
    install(&place, "echo", &files([("echo.c", code)]));
    // Only root can become another user.
    let status = if is_root() { 0 } else { 2 };
    without_landlock(|| {
        let run = autograde(&place).code(status);
        if is_root() {
            run.stdout(contains("A b"));
        }
    });
    if is_root() {
        let results = results(&place);
        assert_has(&results["output"], "the user nobody");
        assert_eq!(results["score"], 9);
        assert_eq!(each(&results["tests"], "visibility"), ["visible"]);
        assert_lacks(&results, "Earlier results");
        assert_lacks(&results["tests"][0]["output"], "a b");
    }
}

#[test]
fn a_lab_with_no_java_asks_for_no_jdk() {
    let place = Place::new().starter("unittest-suite");
    place.says("export gradescope --assignment lab");
    let zip = crate::support::unzip(&place.path("autograder.zip"));
    assert_eq!(zip["packages.txt"], b"python3 python3\n");
    assert!(!zip.contains_key("jdk.txt"));
}
