//! Nothing is lost, and nothing runs twice that need not.

use std::fs;
use std::time::{Duration, SystemTime};

use predicates::str::contains;
use serde_json::Value;

use crate::support::{
    Files, GRADE, Place, Results, assert_has, briefs, files, first_error, points, project,
    read_tree, team, text,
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

/// What a run wrote into a folder, apart from its cache.
fn reports(place: &Place, folder: &str) -> Files {
    let mut written = read_tree(&place.path(folder));
    written.retain(|path, _| !path.starts_with(".cache"));
    assert!(written.contains_key("results.json"));
    written
}

#[test]
fn a_full_disk_changes_no_report() {
    let place = graded();
    place.write_all("class/bob", &team("Bob Sample 4022", false));
    let before = reports(&place, "grades");
    // With a limit on file size, the feedback can be written and the index cannot.
    let adjust = "review --student 4021 --adjust -1 --reason Style";
    for (command, message) in [
        (RUN, "the earlier ones are as they were"),
        (adjust, "this decision was not saved"),
    ] {
        let limited = format!("trap '' XFSZ; ulimit -f 6; exec '{GRADE}' {command}");
        assert_cmd::Command::new("bash")
            .args(["-c", &limited])
            .current_dir(place.path(""))
            .assert()
            .code(2)
            .stderr(contains(message));
        assert!(reports(&place, "grades") == before, "a report was changed");
    }
    assert_has(place.says(adjust), "ada  10 -> 9");
}

#[test]
fn only_files_that_we_wrote_are_replaced() {
    let place = graded();
    for name in ["grades.csv", "index.html", "feedback/ada.txt"] {
        let path = format!("{name}.folder/{name}");
        place.write(&path, "Mine");
        place.assert_refuses(
            &format!("{RUN} --out {name}.folder"),
            "not written by grade",
        );
        assert_eq!(place.read(&path), "Mine");
    }

    let worksheet = "Identifier,Full name,Grade\nParticipant 1,Ada Example,\n";
    place.write("grades/moodle-worksheet.csv", worksheet);
    place.assert_refuses(
        "export moodle grades/moodle-worksheet.csv",
        "not written by grade",
    );
    assert_eq!(place.read("grades/moodle-worksheet.csv"), worksheet);

    place.append("grades/grades.csv", "My own note\n");
    place
        .grade(RUN)
        .assert()
        .success()
        .stderr(contains("grades.edited-1.csv"));
    assert_has(place.read("grades/grades.edited-1.csv"), "My own note");
}

#[test]
fn an_edited_report_is_kept_although_the_list_of_our_files_is_gone() {
    let place = graded();
    fs::remove_file(place.path("grades/.written.json")).unwrap();
    place.append("grades/grades.csv", "My own note\n");
    let edited = fs::File::open(place.path("grades/grades.csv")).unwrap();
    edited
        .set_modified(SystemTime::now() + Duration::from_secs(3600))
        .unwrap();
    place.says(RUN);
    assert_has(place.read("grades/grades.edited-1.csv"), "My own note");
    assert!(!place.path("grades/index.edited-1.html").exists());
}

#[test]
fn a_class_is_never_among_the_assignments_solutions() {
    let place = Place::new().echo();
    let ada = team("Ada Example 4021", false);
    place.write_all("echo/class/ada", &ada);
    assert_has(
        place.says("run echo/class --assignment echo"),
        "1 submission",
    );

    place.write_all("echo/solutions/week-1/ada", &ada);
    std::os::unix::fs::symlink("../class/ada", place.path("echo/solutions/best")).unwrap();
    for class in ["echo/solutions", "echo/solutions/week-1", "echo/class"] {
        place.assert_refuses(
            &format!("run {class} --assignment echo"),
            "the assignment's own solutions/",
        );
    }
}

#[test]
fn nothing_is_written_into_a_submission() {
    let place = graded();
    let before = read_tree(&place.path("class"));
    for out in [
        "class",
        "class/bob",
        "class/bob/a/b",
        "class/new/../bob",
        "class/new/deep",
    ] {
        place.assert_refuses(&format!("{RUN} --out {out}"), "among the submissions");
    }
    assert!(read_tree(&place.path("class")) == before);
    for _ in 0..2 {
        assert_has(
            place.says(&format!("{RUN} --out class/graded")),
            "2 submissions",
        );
    }
}

#[test]
fn an_export_brings_the_reports_up_to_a_decision_that_a_killed_review_saved() {
    let place = graded();
    let before = reports(&place, "grades");
    place.says("review --student 4022 --points 3 --reason Agreed");
    place.write_all("grades", &before);
    place.write("grades/.grade-staging/0", "half a page");
    place.write(
        "worksheet.csv",
        "Identifier,Full name,Grade\nParticipant 1,Bob Sample,\n",
    );
    place.says("export moodle worksheet.csv");
    assert_has(place.read("grades/grades.csv"), "Bob Sample,4022,bob,3,");
    assert_has(place.read("grades/moodle-worksheet.csv"), "Bob Sample,3");
    assert!(!place.path("grades/.grade-staging").exists());
}

#[test]
fn decisions_follow_a_rename_and_are_raised_when_their_student_is_gone() {
    let place = graded();
    let fingerprint = text(&first_error(place.results().of("bob"))["fingerprint"]).to_owned();
    place.says(&format!("review --waive {fingerprint}"));
    place.says("review --student 4021 --points 3 --reason Agreed");
    for (old, new) in [("ada", "example"), ("bob", "sample")] {
        let [old, new] = [old, new].map(|name| place.path(&format!("class/{name}")));
        fs::rename(old, new).unwrap();
    }
    assert_has(place.says(RUN), "No score has changed");
    let grades = place.read("grades/grades.csv");
    assert_has(&grades, "Ada Example,4021,example,3,");
    assert_has(&grades, "Bob Sample,4022,sample,10,");
    assert!(!place.path("grades/feedback/ada.txt").exists());

    fs::remove_dir_all(place.path("class/example")).unwrap();
    let raised = "set for 4021 (Agreed) no longer applies";
    assert_has(place.says(RUN), raised);
    assert_has(place.read("grades/index.html"), raised);
}

#[test]
fn a_large_case_is_not_stored_for_each_submission_that_fails_it() {
    let code = "import sys\nprint(sys.stdin.read().replace('end', 'END'), end='')\n";
    let place = Place::with_class([("ada", files([("echo.py", code)]))]).echo();
    place.write_echo_case("large", &("123456789\n".repeat(50_000) + "end\n"));
    // A smaller input would fail too, but a fixed answer leaves no way to try one.
    place.says(RUN);
    assert_has(
        place.read("grades/feedback/ada.txt"),
        "at line 50001, column 1",
    );
    let stored: usize = read_tree(&place.path("grades"))
        .values()
        .map(Vec::len)
        .sum();
    assert!(stored < 200_000, "{stored} bytes");
}

#[test]
fn a_small_class_gives_the_same_files_for_any_number_of_jobs() {
    let place = graded();
    place.says(&format!("{RUN} --jobs 1 --out one"));
    assert!(reports(&place, "one") == reports(&place, "grades"));
}

#[test]
fn a_regrade_runs_only_what_changed_and_lists_whose_score_did() {
    let place = graded();
    place
        .grade(RUN)
        .assert()
        .success()
        .stderr(contains("(2 unchanged)"))
        .stdout(contains("No score has changed"));
    place.write_all("class/bob", &team("Bob Sample 4022", false));
    place
        .grade(RUN)
        .assert()
        .success()
        .stderr(contains("(1 unchanged)"))
        .stdout(contains("Changed scores:\n  bob  9 -> 10\n"));
    place.write("echo/cases/one.out", "other\n");
    // One case of three now fails, and nothing mends it.
    assert_has(place.says(RUN), "ada  10 -> 6.67");

    // A damaged entry of the cache is not believed.
    let whole = place.read("grades/results.json");
    let mut damaged = 0;
    for (name, bytes) in read_tree(&place.path("grades/.cache")) {
        if str::from_utf8(&bytes).unwrap().contains("other") {
            place.replace(&format!("grades/.cache/{name}"), "other", "forged");
            damaged += 1;
        }
    }
    assert!(damaged > 0, "no entry has the expected output in it");
    place.says(RUN);
    assert_eq!(place.read("grades/results.json"), whole);
}

#[test]
fn a_changed_reference_is_noticed_wherever_it_lies() {
    let place = Place::with_class([("ada", team("", false))]);
    let settings = "
        [[exercise]]
        name = 'echo'
        points = 10
        reference = { command = ['sh', '../answer.sh'] }";
    place.write("echo/assignment.toml", settings);
    place.write("echo/cases/one.in", "a\n");
    for (script, expected) in [("cat", 10.0), ("tr a b", 0.0)] {
        place.write("answer.sh", script);
        let results = place.run("class --assignment echo");
        assert_eq!(points(results.of("ada")), expected);
    }
}

#[test]
fn the_graders_own_failure_is_no_grade_and_is_not_stored() {
    let place = Place::with_class([("ada", team("", false))]).echo();
    place.write("class/bob/echo.odd", "");
    // This interpreter is found, and cannot be started.
    place.write("bin/interpreter", "");
    let interpreter = place.path("bin/interpreter").display().to_string();
    let toolchain = format!(
        "[toolchain.odd]
        extensions = ['odd']
        run = ['{interpreter}']
        locate = ['echo', '{interpreter}']"
    );
    place.append("echo/assignment.toml", &toolchain);
    for progress in ["Grading 2", "(1 unchanged)"] {
        place.grade(RUN).assert().code(1).stderr(contains(progress));
        assert_eq!(
            briefs(place.results().of("bob")),
            ["ungraded null [] review"]
        );
    }
}

fn scores(results: &Results) -> Vec<f64> {
    results.submissions().iter().map(points).collect()
}

/// Checks that every stored field still has its value. A later release may add fields.
fn assert_keeps(now: &Value, stored: &Value) {
    match (now, stored) {
        (Value::Object(now), Value::Object(stored)) => {
            for (name, value) in stored {
                assert!(now.contains_key(name), "`{name}` is gone");
                assert_keeps(&now[name], value);
            }
        }
        (Value::Array(now), Value::Array(stored)) => {
            assert_eq!(now.len(), stored.len());
            for (now, stored) in now.iter().zip(stored) {
                assert_keeps(now, stored);
            }
        }
        _ => assert_eq!(now, stored),
    }
}

#[test]
fn stored_files_of_this_format_open_and_newer_ones_are_refused_untouched() {
    let place = Place::new();
    place.write_all("", &read_tree(&project("fixtures/format-1")));
    let stored = place.results();
    place.says("review --list");
    assert_keeps(&place.results().0, &stored.0);
    // Ada's is as it was, Bob's error is waived, Cy's costs 3, and Dee's score is set.
    let expected = [10.0, 10.0, 7.0, 1.0];
    assert_eq!(scores(&stored), expected);
    // The decisions still fit what this version finds.
    assert_eq!(scores(&place.run("class --assignment lab")), expected);
    assert_has(place.read("grades/grades.csv"), "Abe Invented,4022,ada,5,");

    let format_lines = [
        ("grades/results.json", "\"format\": 1", "\"format\": 2"),
        ("grades/decisions.toml", "format = 1", "format = 2"),
    ];
    for (path, this_format, newer_format) in format_lines {
        let original = place.read(path);
        place.replace(path, this_format, newer_format);
        let newer = place.read(path);
        place.assert_refuses("review --list", "format 2");
        assert_eq!(place.read(path), newer);
        place.write(path, original);
    }
}
