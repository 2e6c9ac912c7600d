//! The autograder, unpacked and run as Gradescope would, under a scratch root.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;
use serde_json::Value;

use crate::support::planted::plant;
use crate::support::{Files, Place, assert_has, each, files, is_root, model, without_landlock};

fn install(place: &Place, assignment: &str, submission: &Files) {
    place.says(&format!("export gradescope --assignment {assignment}"));
    zip::ZipArchive::new(File::open(place.path("autograder.zip")).unwrap())
        .unwrap()
        .extract(place.path("autograder/source"))
        .unwrap();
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
    fs::set_permissions(place.path(""), PermissionsExt::from_mode(0o755)).unwrap();
}

fn autograde(place: &Place) -> assert_cmd::assert::Assert {
    Command::new("./run_autograder")
        .current_dir(place.path("autograder"))
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .assert()
}

fn results(place: &Place) -> Value {
    serde_json::from_str(&place.read("autograder/results/results.json")).unwrap()
}

#[test]
fn it_grades_as_a_run_does_on_its_own_c_library() {
    let place = Place::new();
    install(&place, "cs112-hw2", &plant(model(), &["in-is-out"]));
    autograde(&place).success();
    let results = results(&place);
    assert_eq!(
        (&results["score"], &results["output_format"]),
        (&19.into(), &"text".into())
    );
    assert_eq!(
        each(&results["tests"], "status"),
        ["failed", "passed", "passed"]
    );
    assert_has(&results["output"], "full sandbox");
    let loaded = Command::new(place.path("autograder/source/grade"))
        .arg("--version")
        .env("LD_DEBUG", "libs")
        .assert();
    assert_has(
        String::from_utf8_lossy(&loaded.get_output().stderr),
        &format!(
            "calling init: {}",
            place.path("autograder/source/runtime/libc.so.6").display()
        ),
    );
}

#[test]
fn without_landlock_the_code_runs_as_another_user_or_not_at_all() {
    let place = Place::new().echo();
    place.write(
        "echo/assignment.toml",
        format!(
            "languages = ['c']\n{}hidden = ['two']",
            place.read("echo/assignment.toml")
        ),
    );
    let answers = place.path("autograder/source/assignment/cases/two.out");
    let code = format!(
        "#include <stdio.h>\nint main(void) {{ FILE *f = fopen({answers:?}, \"r\"); for (int c; (c = getc(f ? f : stdin)) != EOF; ) putchar(c == 'a' && !f ? 'A' : c); }}"
    );
    install(&place, "echo", &files([("echo.c", code)]));
    without_landlock(|| drop(autograde(&place).code(if is_root() { 0 } else { 2 })));
    if is_root() {
        let results = results(&place);
        assert_has(&results["output"], "the user nobody");
        assert_eq!(
            (&results["score"], each(&results["tests"], "visibility")),
            (&9.into(), vec!["visible", "hidden"])
        );
        assert!(!results["tests"][0]["output"].to_string().contains("a b"));
    }
}
