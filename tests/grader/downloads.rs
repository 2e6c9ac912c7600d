//! Each course system's download, as it comes.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::support::{
    ECHO, Files, Place, Results, assert_has, briefs, each, files, list, merged, students, team,
    text, under, with, zip,
};

/// Grades the download as a zip, and unpacked into a folder, which must come to the same.
fn grade(download: &Files) -> Results {
    let place = Place::new().echo();
    place.write("download.zip", zip(download));
    place.write_all("unpacked/download", download);
    let zipped = place.run("download.zip --assignment echo");
    let unpacked = place.run("unpacked --assignment echo");
    assert_eq!(zipped.submissions(), unpacked.submissions());
    zipped
}

/// Each submission in a line: its id, its points and its students.
fn scores(results: &Results) -> Vec<String> {
    let mut lines = Vec::new();
    for submission in results.submissions() {
        let id = text(&submission["id"]);
        let points = &submission["points"];
        lines.push(format!("{id}: {points} ({})", students(submission)));
    }
    lines
}

#[test]
fn moodle_in_each_of_its_layouts() {
    let results = grade(&merged([
        under(
            "Ada Example_123_assignsubmission_file/",
            team("Ada Example 4021", false),
        ),
        under(
            "Bob Sample_124_assignsubmission_file_/",
            files([("hw.zip", zip(&team("Bob Sample 4022", true)))]),
        ),
        under(
            "Group A_125_assignsubmission_file_",
            team("Cy Pretend 4023\nDee Imaginary 4024", false),
        ),
        under(
            "Teilnehmer_in_126_assignsubmission_file/",
            team("Eli Placeholder 4025", false),
        ),
        under(
            "Zoë Madeup_127_assignsubmission_file/",
            files([("echo.py", "print(1)")]),
        ),
        files([("notes.pdf", "")]),
    ]));
    let expected = [
        "Ada Example_123: 10 (Ada Example 4021)",
        "Bob Sample_124: 9 (Bob Sample 4022)",
        "Group A_125: 10 (Cy Pretend 4023; Dee Imaginary 4024)",
        "Teilnehmer_in_126: 10 (Eli Placeholder 4025)",
        "Zoë Madeup_127: 1 (Zoë Madeup -)",
    ];
    assert_eq!(scores(&results), expected);
    assert_eq!(each(&results.0["set_aside"], "path"), ["notes.pdf"]);
}

/// The files as Canvas names them when they were uploaded a second time.
fn canvas_upload(student: &str, first_attachment: usize, files: Files) -> Files {
    let mut upload = Files::new();
    for (index, (name, bytes)) in files.into_iter().enumerate() {
        let attachment = first_attachment + index;
        let name = name.replace('.', "-1.");
        upload.insert(format!("{student}_{attachment}_{name}"), bytes);
    }
    upload
}

#[test]
fn canvas_with_late_marks_odd_names_and_both_partners() {
    let results = grade(&merged([
        canvas_upload(
            "exampleada_LATE_4021",
            99900,
            team("Ada Example 1001\nBob Sample 1002", false),
        ),
        canvas_upload(
            "samplebob_4022",
            99800,
            team("Bob Sample 1002\nAda Example 1001", true),
        ),
        canvas_upload(
            "müller_lüdenscheidt_2_4023",
            99700,
            team("Lüdenscheidt Müller 1003\nCy Pretend 1004", false),
        ),
        canvas_upload("anon_x7Kq2", 99600, team("Dee Imaginary 1005", true)),
    ]));
    let expected = [
        "anon_x7Kq2: 9 (Dee Imaginary 1005)",
        "exampleada_4021: 10 (Ada Example 1001; Bob Sample 1002)",
        "müller_lüdenscheidt_2_4023: 10 (Lüdenscheidt Müller 1003; Cy Pretend 1004)",
        "samplebob_4022: 9 (Bob Sample 1002; Ada Example 1001)",
    ];
    assert_eq!(scores(&results), expected);
    assert_eq!(results.of("exampleada_4021")["late"], true);
    let bob = results.of("samplebob_4022");
    assert_eq!(bob["late"], false);
    assert_eq!(bob["superseded_by"], "exampleada_4021");
}

#[test]
fn gradescope_with_its_list_of_submitters() {
    let metadata = "\
---
submission_1001:
  :submitters:
  - :name: Ada Example
    :sid: '0041'
    :email: ada@example.edu
  - :name: Bob Sample
    :sid: 0042
  :created_at: 2026-09-24 21:26:05.1 Z
submission_1002:
  :submitters:
  - :name: Cy Pretend
    :sid:
";
    let upload = under("submission_1001/", team("Ada Example 0041", false));
    let download = with(upload, "submission_metadata.yml", metadata);
    let results = grade(&under("assignment_77_export/", download));
    assert_eq!(
        scores(&results),
        [
            "submission_1001: 10 (Ada Example 0041; Bob Sample 0042)",
            "submission_1002: 0 (Cy Pretend -)"
        ]
    );
}

#[test]
fn blackboard_takes_the_latest_attempt() {
    let attempt = |user: &str, name: &str, day: u32, slip: bool| {
        let stem = format!("HW_2_{user}_attempt_2026-09-{day}-21-26-05");
        let upload = under(&format!("{stem}_"), team("", slip));
        let receipt = format!("Name: {name} ({user})\nAssignment: HW_2\n");
        with(upload, &format!("{stem}.txt"), receipt)
    };
    let results = grade(&merged([
        attempt("a_example", "Ada Example", 23, true),
        attempt("a_example", "Ada Example", 24, false),
        attempt("b_example", "Bea Example", 22, true),
    ]));
    assert_eq!(
        scores(&results),
        [
            "a_example: 10 (Ada Example -)",
            "b_example: 9 (Bea Example -)"
        ]
    );
    assert_eq!(list(&results.0["set_aside"]).len(), 3);
    assert_has(&results.0["set_aside"], "an earlier attempt");
}

#[test]
fn a_plain_class_in_a_zip_with_a_wrapper_and_clashing_names() {
    let place = Place::new().echo();
    let class = merged([
        under("ada/", team("", false)),
        files([("ada.zip", zip(&team("", true)))]),
        under("ADA/", team("", true)),
    ]);
    place.write("class.zip", zip(&under("cs112/", class)));
    let results = place.run("class.zip --assignment echo");
    assert_eq!(
        scores(&results),
        ["ADA: 9 ()", "ada-2: 10 ()", "ada.zip: 9 ()"]
    );
}

#[test]
fn names_that_look_like_canvas_are_a_student_each_unless_the_instructor_says_otherwise() {
    let place = Place::new().echo();
    for name in ["jones", "lee", "smith"] {
        place.write(&format!("class/{name}_2026_10_05.py"), ECHO);
    }
    let ids = ["jones_2026_10_05", "lee_2026_10_05", "smith_2026_10_05"];
    assert_eq!(place.run("class --assignment echo").ids(), ids);
    assert_eq!(
        place.run("class --assignment echo --from canvas").ids(),
        ["jones_2026", "lee_2026", "smith_2026"]
    );
    place.assert_refuses(
        "run class --assignment echo --from moodle",
        "named as Moodle",
    );
}

#[test]
fn folders_are_matched_by_the_exact_login_after_their_shared_prefix() {
    let logins = ["AB123", "ab123", "j.smith", "jsmith"];
    let class = logins.map(|login| (format!("cs1-lab3-{login}"), files([("echo.py", ECHO)])));
    let place = Place::with_class(class).echo();
    let roster = "Name,ID,Login
Ada Example,ab123,
Bea Example,AB123,
Jo Smith,3,j.smith
Jay Smith,4,jsmith
";
    place.write("roster.csv", roster);
    assert_eq!(
        scores(&place.run("class --assignment echo --roster roster.csv")),
        [
            "cs1-lab3-AB123: 10 (Bea Example AB123)",
            "cs1-lab3-ab123-2: 10 (Ada Example ab123)",
            "cs1-lab3-j.smith: 10 (Jo Smith 3)",
            "cs1-lab3-jsmith: 10 (Jay Smith 4)"
        ]
    );
    place.says("review --student ab123 --points 3 --reason Agreed");
    let grades = place.read("grades/grades.csv");
    assert_has(&grades, "Bea Example,AB123,cs1-lab3-AB123,10,");
    assert_has(&grades, "Ada Example,ab123,cs1-lab3-ab123-2,3,");
}

#[test]
fn code_in_a_text_box_is_graded_or_reviewed_and_its_time_is_ignored() {
    let text_box = |owner: &str, html: &str| {
        files([(
            format!("{owner}_assignsubmission_onlinetext/onlinetext.html"),
            html,
        )])
    };
    let pasted = "<p>import sys</p><p>for line in sys.stdin:<br>&nbsp; print(line, end='')</p>";
    let pair = "Cy Pretend 4023\nDee Imaginary 4024";
    let download = merged([
        text_box("Ada Example_1", pasted),
        text_box("Bob Sample_2", &pasted.replace("&nbsp;", "")),
        under("Cy Pretend_3_assignsubmission_file/", team(pair, true)),
        text_box("Cy Pretend_3", "<p>See the file.</p>"),
        under("Dee Imaginary_4_assignsubmission_file/", team(pair, false)),
    ]);
    let place = Place::new().echo();
    place.write_all("class", &download);
    for path in download.keys() {
        // Dee uploaded after Cy, and the text boxes have the time of the download.
        let age = if path.contains("onlinetext") {
            0
        } else if path.starts_with("Dee") {
            100
        } else {
            200
        };
        let file = File::open(place.path(&format!("class/{path}"))).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age))
            .unwrap();
    }
    let run = "class --assignment echo";
    assert_eq!(
        briefs(place.run(run).of("Ada Example_1")),
        ["missing 0 [] review"]
    );

    // A solution shows which language is meant.
    place.write("echo/solution/echo.py", ECHO);
    let results = place.run(run);
    assert_eq!(briefs(results.of("Ada Example_1")), ["perfect 10 []"]);
    assert_eq!(results.of("Ada Example_1")["needs_review"], false);
    assert_has(
        &results.of("Bob Sample_2")["doubts"],
        "pasted into a text box",
    );
    assert_eq!(
        results.of("Cy Pretend_3")["superseded_by"],
        "Dee Imaginary_4"
    );
}
