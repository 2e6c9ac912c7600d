//! Grades, back in the instructor's own file.

use predicates::str::contains;

use crate::misbehaviour::misbehaving;
use crate::packaging::harmless;
use crate::support::{Files, Place, assert_has, files, team, under, with, zip};

const HEADINGS: &str = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments";

fn moodle(name: &str, number: usize, files: Files) -> Files {
    under(&format!("{name}_{number}_assignsubmission_file/"), files)
}

fn column(text: &str, delimiter: char, index: usize) -> Vec<&str> {
    text.lines()
        .skip(1)
        .map(|row| row.split(delimiter).nth(index).unwrap())
        .collect()
}

#[test]
fn a_moodle_zip_with_every_harmless_and_misbehaving_case_fills_the_worksheet() {
    let clean = harmless().into_iter().map(|(id, files, _)| (id, files, 20));
    let class: Vec<_> = clean
        .chain(
            misbehaving()
                .into_iter()
                .map(|(id, files, points, _)| (id, files, points)),
        )
        .collect();
    let (mut download, mut worksheet, mut expected) =
        (Files::new(), format!("{HEADINGS}\n"), Vec::new());
    for (number, (id, files, points)) in class.into_iter().enumerate() {
        let (one, other) = (
            format!("Ada X{}", id.replace(char::is_numeric, "z")),
            format!("Bob Y{}", id.replace(char::is_numeric, "z")),
        );
        let readme = format!(
            "We pledge our honor.\n{one} {}\n{other} {}",
            4000 + number,
            5000 + number
        );
        download.extend(moodle(
            &one,
            number + 100,
            with(files, "README.txt", readme),
        ));
        worksheet += &format!(
            "Participant {},{one},{},Submitted,,20.00,-,\n",
            number + 100,
            4000 + number
        );
        worksheet += &format!(
            "Participant {},{other},{},No submission,,20.00,-,\n",
            number + 200,
            5000 + number
        );
        expected.extend([points.to_string(), points.to_string()]);
    }
    let place = Place::new();
    place.write_all(
        "",
        &files([
            ("download.zip", zip(&download)),
            ("worksheet.csv", worksheet.into()),
        ]),
    );
    place.run("download.zip");
    place.says("export moodle worksheet.csv");
    assert_eq!(
        column(&place.read("grades/moodle-worksheet.csv"), ',', 4),
        expected
    );
}

/// A pair, a provisional score and an archive that cannot be opened.
fn graded_from_moodle() -> Place {
    let download = [
        moodle(
            "Ada Example",
            1,
            team("Ada Example 4021\nBob Sample 4022", true),
        ),
        moodle("Cy Pretend", 3, files([("echo.py", "print(1)")])),
        moodle("Dee Imaginary", 4, files([("hw.zip", "PK")])),
    ];
    let place = Place::new().echo();
    place.write(
        "download.zip",
        zip(&download.into_iter().flatten().collect()),
    );
    place
        .grade("run download.zip --assignment echo")
        .assert()
        .code(1);
    place
}

fn worksheet(headings: &str, label: &str, maximum: &str) -> String {
    let names = [
        "Ada Example",
        "Bob Sample",
        "Cy Pretend",
        "Dee Imaginary",
        "Eli Placeholder",
    ];
    let row = |(name, number)| {
        format!("{label}{number},{name},402{number},=kept,,{maximum},-,\"a, \"\"b\"\"\"\r\n")
    };
    format!(
        "\u{feff}{headings}\r\n{}",
        names.into_iter().zip(1..).map(row).collect::<String>()
    )
}

#[test]
fn moodle_keeps_every_other_cell_and_names_who_stays_blank() {
    let (place, original) = (
        graded_from_moodle(),
        worksheet(HEADINGS, "Participant ", "10.00"),
    );
    place.write("worksheet.csv", &original);
    let said = place.says("export moodle worksheet.csv");
    assert_eq!(
        place.read("grades/moodle-worksheet.csv"),
        original.replacen("=kept,,", "=kept,9,", 2)
    );
    assert_eq!(place.read("worksheet.csv"), original);
    for named in [
        "provisional (see `grade review`, or add --provisional): Cy Pretend",
        "--student`): Dee Imaginary",
        "0): Eli Placeholder",
    ] {
        assert_has(&said, named);
    }
    let feedback = zip::ZipArchive::new(
        std::fs::File::open(place.path("grades/moodle-feedback.zip")).unwrap(),
    )
    .unwrap();
    let mut names: Vec<String> = feedback
        .file_names()
        .map(|name| name.unwrap().into_owned())
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            "Ada Example_1_assignsubmission_file/feedback.html",
            "Bob Sample_2_assignsubmission_file/feedback.html"
        ]
    );

    place.says("export moodle worksheet.csv --provisional --zero-missing");
    assert_eq!(
        column(&place.read("grades/moodle-worksheet.csv"), ',', 4),
        ["9", "9", "1", "", "0"]
    );
    place
        .grade("export canvas worksheet.csv")
        .assert()
        .code(2)
        .stderr(contains("Canvas"));
}

#[test]
fn moodle_in_another_language_and_with_another_maximum() {
    let place = graded_from_moodle();
    let headings = "ID,Vollständiger Name,ID-Nummer,Status,Bewertung,Bestwertung,Zuletzt geändert,Feedback als Kommentar";
    place.write(
        "worksheet.csv",
        worksheet(headings, "Teilnehmer/in", "\"5,00\""),
    );
    place
        .grade("export moodle worksheet.csv")
        .assert()
        .code(2)
        .stderr(contains("--points scaled"));
    place
        .grade("export moodle worksheet.csv --points raw")
        .assert()
        .code(2)
        .stderr(contains("above the maximum"));
    assert_has(
        place.says("export moodle worksheet.csv --points scaled"),
        "`Bewertung`",
    );
    assert_eq!(
        place
            .read("grades/moodle-worksheet.csv")
            .matches("=kept,\"4,5\",\"5,00\"")
            .count(),
        2
    );
}

#[test]
fn canvas_keeps_its_special_rows_and_the_excused() {
    let place = Place::new().echo();
    place.write_all(
        "class",
        &under(
            "exampleada_LATE_71_900_",
            team("Ada Example 4021\nBob Sample 4022", false),
        ),
    );
    place.write_all(
        "class",
        &under("pretendcy_73_901_", team("Cy Pretend 4023", true)),
    );
    let original = "\u{feff}Student;ID;SIS User ID;SIS Login ID;Section;Lab 1 (5501);Lab 10 (5502);Current Score\n\
        ;;;;;Manual Posting;;\n    Points Possible;;;;;10.00;50.00;(read only)\nExample, Ada;71;4021;ada;A;;7;70\n\
        Sample, Bob;72;4022;bob;A;3.00;;\nPretend, Cy;73;4023;cy;A;EX;;\nImaginary, Dee;74;4024;dee;A;;;\nStudent, Test;99;;x;A;;;\n";
    place.write("gradebook.csv", original);
    let results = place.run("class --assignment echo --roster gradebook.csv");
    assert_eq!(
        crate::support::each(&results.0["absent"], "name"),
        ["Dee Imaginary"]
    );
    place
        .grade("export canvas gradebook.csv")
        .assert()
        .code(2)
        .stderr(contains("Lab 1 (5501), Lab 10 (5502)"));
    let said = place.says("export canvas gradebook.csv --column 'lab 1'");
    assert_eq!(
        place.read("grades/canvas-gradebook.csv"),
        original
            .replace("ada;A;;", "ada;A;10;")
            .replace("3.00", "10")
    );
    [
        "Bob Sample (4022) had 3.00",
        "Excused, and left so: Cy Pretend",
        "Late, with nothing taken off: Ada",
    ]
    .into_iter()
    .for_each(|part| assert_has(&said, part));
}

#[test]
fn no_cell_that_is_written_can_be_read_as_a_formula() {
    let class = ["=1+1", "@SUM(A1)", "-2", "+3", " =4", "a;=5"]
        .map(|id| (id, with(team("", false), "=cmd.txt", "")));
    let place = Place::with_class(class).echo();
    place.run("class --assignment echo");
    let grades = place.read("grades/grades.csv");
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(grades.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    let cells: Vec<&str> = rows
        .iter()
        .flatten()
        .flat_map(|cell| cell.split(';'))
        .map(str::trim_start)
        .collect();
    assert!(
        cells.contains(&"'=1+1")
            && cells
                .iter()
                .all(|cell| !cell.starts_with(['=', '+', '-', '@'])),
        "{grades}"
    );
}
