//! Each course system's download, as it comes.

use crate::support::{
    Files, Place, Results, assert_has, each, files, students, team, under, with, zip,
};

/// Grades the download as a zip, and unpacked into a folder, which must come to the same.
fn grade(download: &Files) -> Results {
    let place = Place::new().echo();
    place.write("download.zip", zip(download));
    place.write_all("unpacked/download", download);
    let zipped = place.run("download.zip --assignment echo");
    assert_eq!(
        zipped.0["submissions"],
        place.run("unpacked --assignment echo").0["submissions"]
    );
    zipped
}

fn scores(results: &Results) -> Vec<String> {
    results
        .submissions()
        .iter()
        .map(|it| {
            format!(
                "{}: {} ({})",
                it["id"].as_str().unwrap(),
                it["points"],
                students(it)
            )
        })
        .collect()
}

#[test]
fn moodle_in_each_of_its_layouts() {
    let download = [
        under(
            "Ada Example_123_assignsubmission_file/",
            team("Ada Example 4021", false),
        ),
        under(
            "Bob Sample_124_assignsubmission_file_/",
            with(Files::new(), "hw.zip", zip(&team("Bob Sample 4022", true))),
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
    ];
    let results = grade(&download.into_iter().flatten().collect());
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

#[test]
fn canvas_with_late_marks_odd_names_and_both_partners() {
    let upload = |prefix: &str, attachment: u32, files: Files| -> Files {
        files
            .into_iter()
            .zip(attachment..)
            .map(|((name, bytes), number)| {
                (
                    format!("{prefix}_{number}_{}", name.replace('.', "-1.")),
                    bytes,
                )
            })
            .collect()
    };
    let download = [
        upload(
            "exampleada_LATE_4021",
            99900,
            team("Ada Example 1001\nBob Sample 1002", false),
        ),
        upload(
            "samplebob_4022",
            99800,
            team("Bob Sample 1002\nAda Example 1001", true),
        ),
        upload(
            "müller_lüdenscheidt_2_4023",
            99700,
            team("Lüdenscheidt Müller 1003\nCy Pretend 1004", false),
        ),
        upload("anon_x7Kq2", 99600, team("Dee Imaginary 1005", true)),
    ];
    let results = grade(&download.into_iter().flatten().collect());
    let expected = [
        "anon_x7Kq2: 9 (Dee Imaginary 1005)",
        "exampleada_4021: 10 (Ada Example 1001; Bob Sample 1002)",
        "müller_lüdenscheidt_2_4023: 10 (Lüdenscheidt Müller 1003; Cy Pretend 1004)",
        "samplebob_4022: 9 (Bob Sample 1002; Ada Example 1001)",
    ];
    assert_eq!(scores(&results), expected);
    assert_eq!(
        [
            &results.of("exampleada_4021")["late"],
            &results.of("samplebob_4022")["late"]
        ],
        [true, false]
    );
    assert_eq!(
        results.of("samplebob_4022")["superseded_by"],
        "exampleada_4021"
    );
}

#[test]
fn gradescope_with_its_list_of_submitters() {
    let metadata = "---\nsubmission_1001:\n  :submitters:\n  - :name: Ada Example\n    :sid: '0041'\n    :email: ada@example.edu\n  \
        - :name: Bob Sample\n    :sid: 0042\n  :created_at: 2026-09-24 21:26:05.1 Z\nsubmission_1002:\n  :submitters:\n  - :name: Cy Pretend\n    :sid:\n";
    let download = with(
        under("submission_1001/", team("Ada Example 0041", false)),
        "submission_metadata.yml",
        metadata,
    );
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
        with(
            under(&format!("{stem}_"), team("", slip)),
            &format!("{stem}.txt"),
            format!("Name: {name} ({user})\nAssignment: HW_2\n"),
        )
    };
    let download = [
        attempt("a_example", "Ada Example", 23, true),
        attempt("a_example", "Ada Example", 24, false),
        attempt("b_example", "Bea Example", 22, true),
    ];
    let results = grade(&download.into_iter().flatten().collect());
    assert_eq!(
        scores(&results),
        [
            "a_example: 10 (Ada Example -)",
            "b_example: 9 (Bea Example -)"
        ]
    );
    assert_eq!(results.0["set_aside"].as_array().unwrap().len(), 3);
    assert_has(&results.0["set_aside"], "an earlier attempt");
}

#[test]
fn a_plain_class_in_a_zip_with_a_wrapper_and_clashing_names() {
    let place = Place::new().echo();
    let class = with(
        under("ada/", team("", false)),
        "ada.zip",
        zip(&team("", true)),
    );
    place.write(
        "class.zip",
        zip(&under(
            "cs112/",
            class
                .into_iter()
                .chain(under("ADA/", team("", true)))
                .collect(),
        )),
    );
    let ids: Vec<String> = scores(&place.run("class.zip --assignment echo"));
    assert_eq!(ids, ["ADA: 9 ()", "ada-2: 10 ()", "ada.zip: 9 ()"]);
}
