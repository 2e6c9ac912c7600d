//! Grades, back in the instructor's own file.

use std::fs::File;

use crate::support::moodle::{HEADINGS, grade_column, upload};
use crate::support::{Place, assert_has, each, files, merged, team, under, with, zip};

/// A pair, a provisional score and an archive that cannot be opened.
fn graded_from_moodle() -> Place {
    let pair = team("Ada Example 4021\nBob Sample 4022", true);
    let download = merged([
        upload("Ada Example", 1, pair),
        upload("Cy Pretend", 3, files([("echo.py", "print(1)")])),
        upload("Dee Imaginary", 4, files([("hw.zip", "PK")])),
    ]);
    let place = Place::new().echo();
    place.write("download.zip", zip(&download));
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
    let comment = r#""a, ""b""""#;
    let mut sheet = format!("\u{feff}{headings}\r\n");
    for (index, name) in names.iter().enumerate() {
        let number = index + 1;
        sheet += &format!("{label}{number},{name},402{number},=kept,,{maximum},-,{comment}\r\n");
    }
    sheet
}

fn names_in_archive(place: &Place, path: &str) -> Vec<String> {
    let archive = zip::ZipArchive::new(File::open(place.path(path)).unwrap()).unwrap();
    let mut names = Vec::new();
    for name in archive.file_names() {
        names.push(name.unwrap().into_owned());
    }
    names.sort();
    names
}

#[test]
fn moodle_keeps_every_other_cell_and_names_who_stays_blank() {
    let place = graded_from_moodle();
    let original = worksheet(HEADINGS, "Participant ", "10.00");
    place.write("worksheet.csv", &original);
    let said = place.says("export moodle worksheet.csv");
    assert_eq!(
        place.read("grades/moodle-worksheet.csv"),
        original.replacen("=kept,,", "=kept,9,", 2)
    );
    assert_eq!(place.read("worksheet.csv"), original);
    assert_has(
        &said,
        "provisional (see `grade review`, or add --provisional): Cy Pretend",
    );
    assert_has(&said, "--student`): Dee Imaginary");
    assert_has(&said, "0): Eli Placeholder");
    assert_eq!(
        names_in_archive(&place, "grades/moodle-feedback.zip"),
        [
            "Ada Example_1_assignsubmission_file/feedback.html",
            "Bob Sample_2_assignsubmission_file/feedback.html"
        ]
    );

    place.says("export moodle worksheet.csv --provisional --zero-missing");
    assert_eq!(grade_column(&place), ["9", "9", "1", "", "0"]);
    place.assert_refuses("export canvas worksheet.csv", "Canvas");
}

#[test]
fn moodle_in_another_language_and_with_another_maximum() {
    let place = graded_from_moodle();
    let headings = "ID,Vollständiger Name,ID-Nummer,Status,Bewertung,Bestwertung,\
        Zuletzt geändert,Feedback als Kommentar";
    place.write(
        "worksheet.csv",
        worksheet(headings, "Teilnehmer/in", "\"5,00\""),
    );
    place.assert_refuses("export moodle worksheet.csv", "--points scaled");
    place.assert_refuses(
        "export moodle worksheet.csv --points raw",
        "above the maximum",
    );
    assert_has(
        place.says("export moodle worksheet.csv --points scaled"),
        "`Bewertung`",
    );
    let filled = place.read("grades/moodle-worksheet.csv");
    assert_eq!(filled.matches("=kept,\"4,5\",\"5,00\"").count(), 2);
}

#[test]
fn canvas_keeps_its_special_rows_and_the_excused() {
    let place = Place::new().echo();
    let pair = team("Ada Example 4021\nBob Sample 4022", false);
    let alone = team("Cy Pretend 4023", true);
    place.write_all("class", &under("exampleada_LATE_71_900_", pair));
    place.write_all("class", &under("pretendcy_73_901_", alone));
    let original = "\u{feff}\
Student;ID;SIS User ID;SIS Login ID;Section;Lab 1 (5501);Lab 10 (5502);Current Score
;;;;;Manual Posting;;
    Points Possible;;;;;10.00;50.00;(read only)
Example, Ada;71;4021;ada;A;;7;70
Sample, Bob;72;4022;bob;A;3.00;;
Pretend, Cy;73;4023;cy;A;EX;;
Imaginary, Dee;74;4024;dee;A;;;
Student, Test;99;;x;A;;;
";
    place.write("gradebook.csv", original);
    let results = place.run("class --assignment echo --roster gradebook.csv");
    assert_eq!(each(&results.0["absent"], "name"), ["Dee Imaginary"]);
    place.assert_refuses("export canvas gradebook.csv", "Lab 1 (5501), Lab 10 (5502)");

    let said = place.says("export canvas gradebook.csv --column 'lab 1'");
    assert_eq!(
        place.read("grades/canvas-gradebook.csv"),
        original
            .replace("ada;A;;", "ada;A;10;")
            .replace("3.00", "10")
    );
    assert_has(&said, "Bob Sample (4022) had 3.00");
    assert_has(&said, "Excused, and left so: Cy Pretend");
    assert_has(&said, "Late, with nothing taken off: Ada");
}

#[test]
fn no_cell_that_is_written_can_be_read_as_a_formula() {
    let ids = ["=1+1", "@SUM(A1)", "-2", "+3", " =4", "a;=5"];
    let class = ids.map(|id| (id, with(team("", false), "=cmd.txt", "")));
    let place = Place::with_class(class).echo();
    place.run("class --assignment echo");
    let grades = place.read("grades/grades.csv");
    let mut cells = Vec::new();
    for row in csv::Reader::from_reader(grades.as_bytes()).records() {
        for field in &row.unwrap() {
            // In many countries a spreadsheet splits its cells at semicolons.
            for cell in field.split(';') {
                cells.push(cell.trim_start().to_owned());
            }
        }
    }
    assert!(cells.iter().any(|cell| cell == "'=1+1"), "{grades}");
    for cell in cells {
        assert!(!cell.starts_with(['=', '+', '-', '@']), "{grades}");
    }
}
