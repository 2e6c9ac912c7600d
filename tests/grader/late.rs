//! A course system's time costs points, and anything less is a question.

use serde_json::{Value, json};

use crate::support::moodle::grade_column;
use crate::support::review::item;
use crate::support::scores::LATE;
use crate::support::{ECHO, Place, Results, assert_has, assert_lacks, files, read_tree, zip};

const RUN: &str = "class --assignment echo";

/// A class whose files have these paths.
fn class(paths: &[&str]) -> Place {
    let place = Place::new().echo();
    place.replace(
        "echo/assignment.toml",
        "[readme]\npledge = true\nteam = 2\n",
        LATE,
    );
    for path in paths {
        place.write(&format!("class/{path}"), ECHO);
    }
    place
}

/// Each submission's points and penalty, and whether it is late or needs review.
fn states(results: &Results) -> Vec<String> {
    let mut states = Vec::new();
    for submission in results.submissions() {
        let mut state = format!("{} -{}", submission["points"], submission["late_penalty"]);
        for flag in ["late", "needs_review"] {
            if submission[flag] == true {
                state += &format!(" {flag}");
            }
        }
        states.push(state);
    }
    states
}

#[test]
fn gradescopes_times_have_their_zones_and_the_penalty_is_in_every_report() {
    let place = class(&[
        "submission_1/echo.py",
        "submission_2/echo.py",
        "submission_3/echo.py",
    ]);
    let uploads = [
        ("Ada Example", "2026-10-06 03:58:00.000000000 Z"),
        ("Bob Sample", "2026-10-06 21:00:00.000000000 -07:00"),
        ("Cy Pretend", "2026-10-08 10:00:00.000000000 Z"),
    ];
    let mut metadata = String::new();
    for (number, (name, time)) in (1..).zip(uploads) {
        metadata += &format!(
            "submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '402{number}'\n  :created_at: {time}\n"
        );
    }
    place.write("class/submission_metadata.yml", metadata);
    place.write(
        "more.csv",
        "Student ID,Due\n4023,2026-10-08\n4099,2026-10-08\n",
    );
    let said = place.says(&format!("run {RUN} --extensions more.csv"));
    assert_eq!(states(&place.results()), ["10 -0", "8 -2 late", "10 -0"]);
    assert_has(&said, "submission_2  10        -2            8");
    assert_has(&said, "Extensions that were matched to nobody: 4099.");

    let line = "Late penalty: 2 points off, for 2 days at 10% a day. \
                It was due 2026-10-05 23:59 (UTC-04:00), and was handed in 2026-10-07 00:00.";
    for report in [
        "feedback/submission_2.txt",
        "feedback/submission_2.html",
        "index.html",
    ] {
        assert_has(place.read(&format!("grades/{report}")), line);
    }
    assert_lacks(place.read("grades/feedback/submission_3.txt"), "Late");
    let grades = place.read("grades/grades.csv");
    assert_has(&grades, "late,echo,late_penalty,notes");
    assert_has(
        &grades,
        "Bob Sample,4022,submission_2,8,10,8,false,true,10,2,",
    );

    place.assert_refuses(&format!("run {RUN}"), "the last run had extensions");
    assert_eq!(place.read("grades/grades.csv"), grades);

    // New York's clocks go back in between, so this is 27 days and 23 hours on the student's own.
    place.replace(
        "class/submission_metadata.yml",
        "2026-10-08 10:00",
        "2026-11-03 04:29",
    );
    place.write("more.csv", "Student ID,Due\n");
    place.replace(
        "echo/assignment.toml",
        "percent_per_day = 10",
        "percent_per_day = 1",
    );
    let results = place.run(&format!("{RUN} --extensions more.csv"));
    assert_eq!(states(&results)[2], "7.2 -2.8 late needs_review");
    assert_has(
        place.read("grades/feedback/submission_3.txt"),
        "(UTC-04:00), and was handed in 672 hours and 30 minutes later.",
    );
    place.replace(
        "echo/assignment.toml",
        "percent_per_day = 1",
        "percent_per_day = 10",
    );
    place.replace("echo/assignment.toml", LATE, "");
    place.assert_refuses(&format!("run {RUN} --extensions more.csv"), "add [late]");
}

#[test]
fn a_time_in_a_name_is_read_on_the_courses_clock() {
    let downloads = [
        [
            "1-67 - Ada Example - Oct 5, 2026 1159 PM/echo.py",
            "2-67 - Bob Sample - Oct 6, 2026 1201 AM/echo.py",
        ],
        [
            "Lab_ada_attempt_2026-10-05-23-59-00_echo.py",
            "Lab_bob_attempt_2026-10-05-23-59-01_echo.py",
        ],
    ];
    for paths in downloads {
        let place = class(&paths);
        assert_has(place.says(&format!("run {RUN}")), "read as UTC-04:00");
        assert_eq!(states(&place.results()), ["10 -0", "9 -1 late"]);
    }
}

#[test]
fn moodle_gives_each_student_their_own_deadline_and_nobody_who_has_time_gets_zero() {
    let (done, more) = (
        "Submitted for grading",
        "Extension granted until: 9 October 2026 5:00 PM",
    );
    let rows = [
        (
            "Ada",
            format!("{done} - 1 hour late - {more}"),
            "9 October 2026 6:00 PM",
            "",
        ),
        (
            "Bob",
            format!("{done} - {more}"),
            "9 October 2026 4:00 PM",
            "",
        ),
        (
            "Cy",
            format!("{done} - 1 day late"),
            "8 October 2026 6:00 PM",
            "7 October 2026 5:00 PM",
        ),
        (
            "Dee",
            done.into(),
            "7 October 2026 4:00 PM",
            "7 October 2026 5:00 PM",
        ),
        ("Eli", format!("No submission - {more}"), "-", ""),
        ("Fay", "Reopened".into(), "6 October 2026 9:00 AM", ""),
        (
            "Gus",
            format!("No submission - Assignment is overdue by: 1 day - {more}"),
            "-",
            "",
        ),
        ("Hal", "No submission".into(), "-", ""),
    ];
    let place = class(&[]);
    let mut sheet =
        "Identifier,Full name,Status,Due date,Grade,Last modified (submission)\n".to_owned();
    for (number, (name, status, time, due)) in (1..).zip(rows) {
        sheet += &format!("Participant {number},{name} Mock,{status} -  - ,{due},,{time}\n");
        if status.starts_with(done) {
            place.write(
                &format!("class/{name} Mock_{number}_assignsubmission_file/echo.py"),
                ECHO,
            );
        }
    }
    place.write("worksheet.csv", sheet);
    place.write("more.csv", "Student ID,Due\nParticipant 8,2999-01-01\n");
    let results = place.run(&format!(
        "{RUN} --roster worksheet.csv --extensions more.csv"
    ));
    assert_eq!(
        states(&results),
        ["9 -1 late", "10 -0", "8 -2 late", "10 -0"]
    );

    let said = place.says("export moodle worksheet.csv --zero-missing");
    assert_eq!(
        grade_column(&place),
        ["9", "10", "8", "10", "", "", "0", ""]
    );
    assert_has(&said, "may not have passed: Eli Mock, Hal Mock.");
    assert_has(&said, "may hand in again: Fay Mock.");
    assert_has(
        &said,
        "1. In Moodle, if the assignment's settings have \"Grade penalties\"",
    );

    place.write(
        "canvas.csv",
        "Student,ID,SIS User ID,Lab (1)\nAda Mock,71,,\n",
    );
    assert_has(
        place.says("export canvas canvas.csv"),
        "1. In Canvas, open the gradebook's settings, and under Late Policies turn off",
    );
}

#[test]
fn a_late_mark_is_asked_about_and_the_answer_survives_a_regrade() {
    let place = class(&[
        "exampleada_4021_99817_echo.py",
        "samplebob_LATE_4022_99818_echo.py",
    ]);
    assert_eq!(
        states(&place.run(RUN)),
        ["10 -0", "10 -0 late needs_review"]
    );
    place.says(&format!(
        "review --set {} --points 3",
        item(&place, "gives no time")
    ));
    assert_eq!(states(&place.run(RUN)), ["10 -0", "7 -3 late"]);
    assert_has(
        place.read("grades/feedback/samplebob_4022.txt"),
        "Late penalty: 3 points off, as the instructor decided.",
    );
}

#[test]
fn the_times_of_files_are_asked_about_once_for_the_class() {
    let place = class(&["ada/echo.py", "bob/echo.py"]);
    assert_eq!(states(&place.run(RUN)), ["10 -0 needs_review"; 2]);
    let question = item(&place, "cannot be trusted");
    assert_has(
        place.says(&format!("review --show {question}")),
        "Its newest file is dated",
    );
    place.says(&format!("review --set {question} --points 1 --only bob"));
    // The first ruling settles the rest and the second changes that, but neither is for Bob.
    for ruling in ["--waive", "--keep"] {
        let said = place.says(&format!("review {ruling} {question}"));
        assert_has(said, "The earlier decision stays for bob.");
    }

    // Packing the same work again changes the times of its files, and not the answers.
    let again = files([("ada/echo.py", ECHO), ("bob/echo.py", ECHO)]);
    place.write("again.zip", zip(&again));
    assert_eq!(
        states(&place.run("again.zip --assignment echo")),
        ["10 -0", "9 -1 late"]
    );
}

#[test]
fn the_autograder_takes_the_penalty_off_and_lists_it() {
    let place = class(&["ada/echo.py"]);
    place.write_all("root/source/assignment", &read_tree(&place.path("echo")));
    place.write("root/submission/echo.py", ECHO);
    let metadata = json!({ "created_at": "2026-10-05T21:30:00.365935-07:00" });
    place.write("root/submission_metadata.json", metadata.to_string());
    place.says("autograde root");
    let results: Value = serde_json::from_str(&place.read("root/results/results.json")).unwrap();
    assert_eq!(results["score"], 9);
    assert_eq!(results["tests"][1]["score"], -1.0);
    assert_has(&results["tests"][1]["output"], "Late penalty: 1 point off");
    assert_has(
        place.says("check class/ada --assignment echo"),
        "Score: 10/10\n3 of 3",
    );
}
