//! Grades, back in the instructor's own file.

use std::fs::File;

use predicates::str::contains;

use crate::support::moodle::{HEADINGS, grade_column, upload};
use crate::support::{
    Files, Place, assert_has, assert_lacks, each, files, merged, only, team, under, with, zip,
};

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
    assert_has(&said, "or a 0 yourself): Eli Placeholder");
    assert_eq!(
        names_in_archive(&place, "grades/moodle-feedback.zip"),
        [
            "Ada Example_1_assignsubmission_file/feedback.html",
            "Bob Sample_2_assignsubmission_file/feedback.html"
        ]
    );

    // Eli may be the partner of Cy or Dee, whatever their scores turn out to be.
    let export_all = "export moodle worksheet.csv --provisional --zero-missing";
    place.says(export_all);
    assert_eq!(grade_column(&place), ["9", "9", "1", "", ""]);
    place.says("review --student 'Dee Imaginary' --points 5 --reason 'Graded by hand'");
    assert_has(
        place.says(export_all),
        "room for a partner: Cy Pretend_3, Dee Imaginary_4.",
    );
    assert_eq!(grade_column(&place), ["9", "9", "1", "5", ""]);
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

    // A marking workflow puts its column before the one that says whether a grade is locked.
    let with_workflow = "\
ID,Vollständiger Name,ID-Nummer,Status,Bewertung,Bestwertung,Workflow,Änderbar,Zuletzt geändert
Teilnehmer/in1,Ada Example,4021,,,10,Freigegeben,Nein,5. Oktober 2026 10:00
Teilnehmer/in2,Bob Sample,4022,,,10,Unbewertet,Ja,-
Teilnehmer/in5,Eli Placeholder,4025,Erneut geöffnet,,10,Unbewertet,Ja,6. Oktober 2026 10:00
Teilnehmer/in3,Cy Pretend,4023,,,10,Unbewertet,Ja,-
Teilnehmer/in4,Dee Imaginary,4024,,,10,Unbewertet,Ja,-
";
    place.write("worksheet.csv", with_workflow);
    place.says("review --student 'Dee Imaginary' --points 5 --reason 'Graded by hand'");
    let said = place.says("export moodle worksheet.csv --zero-missing");
    assert_eq!(grade_column(&place), ["", "9", "", "", "5"]);
    assert_has(&said, "locked in Moodle's gradebook: Ada Example");
    assert_has(&said, "(download again): Eli Placeholder");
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
    assert_eq!(
        place.read("grades/canvas-import.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5501)\n    Points Possible,,,,,10.00\n\
         \"Example, Ada\",71,4021,ada,A,10\n\"Sample, Bob\",72,4022,bob,A,10\n"
    );
    assert_has(&said, "would undo any grade that has changed");
    // Canvas reads the user's number and the file's. Bob is a partner only by the README.
    let feedback = crate::support::unzip(&place.path("grades/canvas-feedback.zip"));
    assert_eq!(
        Vec::from_iter(feedback.keys()),
        ["exampleada_71_900_feedback.txt"]
    );
    assert_has(
        String::from_utf8_lossy(&feedback["exampleada_71_900_feedback.txt"]),
        "Score: 10/10",
    );
    assert_has(&said, "had no file from them: Bob Sample");
    assert_has(&said, "Bob Sample (4022) had 3.00");
    assert_has(&said, "Excused, and left so: Cy Pretend");
    assert_has(&said, "Late, with nothing taken off: Ada");
}

#[test]
fn a_partner_whom_the_readme_leaves_out_is_never_zeroed() {
    let sheet = "Identifier,Full name,ID number,Status,Grade,Maximum Grade
Participant 1,Ada Example,4021,,,10.00
Participant 2,Bob Sample,4022,,,10.00
Participant 3,Cy Pretend,4023,,,10.00
";
    let uploads = [
        (program(false), ["10", "", ""]),
        (team("Ada Example 4021", false), ["10", "", ""]),
        (
            team("Ada Example 4021\nBob Sample 4022", false),
            ["10", "10", "0"],
        ),
    ];
    for (files, grades) in uploads {
        let place = Place::new().echo();
        place.write_all("class", &upload("Ada Example", 1, files));
        place.write("worksheet.csv", sheet);
        let said = place.says("run class --assignment echo --roster worksheet.csv");
        assert_eq!(said.contains("Handed in nothing"), grades[2] == "0");
        place.says("export moodle worksheet.csv --zero-missing");
        assert_eq!(grade_column(&place), grades);
    }
}

#[test]
fn a_student_whose_folder_is_a_link_is_not_said_to_have_handed_in_nothing() {
    let pair = team("Ada Example 4021\nBob Sample 4022", false);
    let place = Place::with_class([("ada", pair)]).echo();
    place.write_all("elsewhere", &program(false));
    std::os::unix::fs::symlink(place.path("elsewhere"), place.path("class/pretend")).unwrap();
    place.write(
        "roster.csv",
        "Name,ID\nAda Example,4021\nBob Sample,4022\nCy Pretend,4023\n",
    );
    let said = place.says("run class --assignment echo --roster roster.csv");
    assert_has(said, "not matched: Cy Pretend");
}

#[test]
fn a_partners_later_upload_of_only_the_readme_is_no_final_zero() {
    let place = Place::new().echo();
    let pair = team("Ada Example 4021\nBob Sample 4022", false);
    place.write_all("class", &under("exampleada_71_900_", pair.clone()));
    place.write_all(
        "class",
        &under("samplebob_72_901_", only(pair, "README.txt")),
    );
    let results = place.run("class --assignment echo");
    let later = results.of("samplebob_72");
    assert_eq!(later["needs_review"], true);
    assert_has(
        &later["doubts"],
        "exampleada_71, has an exercise that this one lacks",
    );
}

#[test]
fn a_student_who_has_left_the_course_gives_a_namesake_no_grade() {
    let place = Place::new().echo();
    place.write_all("class", &upload("Ada Example", 1, program(true)));
    place.write_all("class", &upload("Sam Lee", 2, team("Sam Lee 4022", false)));
    let rows = "Participant 1,Ada Example,,,,10,-,\nParticipant 3,Sam Lee,,,,10,-,";
    place.write("worksheet.csv", format!("{HEADINGS}\n{rows}\n"));
    place.run("class --assignment echo");
    place.says("review --student 4022 --points 0 --reason Copied");
    let said = place.says("export moodle worksheet.csv");
    assert_eq!(grade_column(&place), ["9", ""]);
    assert_has(said, "does not have them: Sam Lee (4022)");

    std::fs::remove_dir_all(place.path("grades")).unwrap();
    place.run("class --assignment echo --roster worksheet.csv");
    place.says("export moodle worksheet.csv --provisional");
    assert_eq!(grade_column(&place), ["9", ""]);
}

fn program(slip: bool) -> Files {
    only(team("", slip), "echo.py")
}

#[test]
fn moodle_groups_with_the_numbers_of_participants_and_no_readme() {
    let place = Place::new().echo();
    let download = merged([
        upload("Team Elm", 303, program(false)),
        upload("Team Fir", 302, program(true)),
        under("Default group_assignsubmission_file/", program(false)),
    ]);
    place.write("download.zip", zip(&download));
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 301,Nia Orrel,Submitted for grading,Team Elm,,10.00
Participant 302,Pax Undry,Submitted for grading,Team Elm,,10.00
Participant 303,Rue Talbin,Submitted for grading,Team Fir,,10.00
Participant 304,Sol Vekker,Submitted for grading,Team Fir,,10.00
Participant 305,Tam Wold,Submitted for grading,Default group,,10.00
Participant 306,Uma Yarrow,Submitted for grading,Default group,,10.00
Participant 307,Vic Zender,No submission,Team Oak,,10.00
";
    place.write("worksheet.csv", sheet);
    for roster in ["", "--roster worksheet.csv"] {
        place.says(&format!("run download.zip --assignment echo {roster}"));
        let said = place.says("export moodle worksheet.csv --zero-missing");
        assert_eq!(grade_column(&place), ["10", "10", "9", "9", "", "", "0"]);
        assert_has(&said, "--provisional): Tam Wold, Uma Yarrow.");
        assert_has(&said, "lacks the column `Last modified (grade)`");
        assert_eq!(
            names_in_archive(&place, "grades/moodle-feedback.zip"),
            [
                "Team Elm_303_assignsubmission_file/feedback.html",
                "Team Fir_302_assignsubmission_file/feedback.html"
            ]
        );
    }

    // Without the groups, nobody gets a grade, and nobody gets 0.
    place.says("run download.zip --assignment echo");
    place.write("worksheet.csv", sheet.replace(",Group,", ",Other,"));
    let said = place.says("export moodle worksheet.csv --zero-missing");
    assert_eq!(grade_column(&place), [""; 7]);
    assert_lacks(&said, "nothing was handed in");
}

#[test]
fn moodle_scales_locked_rows_and_drafts_are_refused_or_named() {
    let place = graded_from_moodle();
    let sheet = "\
Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 1,Ada Example,4021,Submitted for grading,,10.00,No,-
Participant 2,Bob Sample,4022,Draft (not submitted),,10.00,Yes,-
Participant 3,Cy Pretend,4023,Submitted for grading - 2 hours late,,10.00,Yes,-
Participant 5,Eli Placeholder,4025,Submitted for grading,,10.00,Yes,-
";
    place.write("worksheet.csv", sheet);
    let said = place.says("export moodle worksheet.csv");
    assert_has(&said, "for 0 of 4 students");
    assert_has(&said, "locked in Moodle's gradebook: Ada Example");
    assert_has(&said, "grade drafts): Bob Sample");
    assert_has(&said, "Dee Imaginary (4), is not on the roster");
    assert!(said.find("Upload grading worksheet").unwrap() < said.find("Upload multiple").unwrap());

    place.append(
        "worksheet.csv",
        "Participant 4,Dee Imaginary,4024,,,10.00,Yes,-\n",
    );
    place.says("review --student 'Dee Imaginary' --points 5 --reason 'Graded by hand'");
    let said = place.says("export moodle worksheet.csv --provisional --zero-missing");
    assert_eq!(grade_column(&place), ["", "9", "1", "", "5"]);
    assert_has(&said, "nothing taken off: Cy Pretend");
    assert_has(&said, "(download again): Eli Placeholder");

    place.write("worksheet.csv", sheet.replace("Maximum Grade", "Scale"));
    place.assert_refuses("export moodle worksheet.csv", "graded on a scale");
}

#[test]
fn a_canvas_group_needs_its_list_of_members() {
    let place = Place::new().echo();
    place.write_all("class", &under("teamelm_72_900_", program(true)));
    let gradebook = "LastName,FirstName,ID,SIS User ID,Lab 1 (5501)
Example,Ada,71,4021,@
Sample,Bob,72,4022,9
";
    place.write("gradebook.csv", gradebook.replace(['@', '9'], ""));
    place.says("run class --assignment echo");
    let said = place.says("export canvas gradebook.csv --zero-missing");
    assert_has(&said, "only one member of the group teamelm");
    assert_eq!(
        place.read("grades/canvas-gradebook.csv"),
        gradebook.replace('@', "")
    );

    let groups = "name,canvas_user_id,user_id,login_id,sections,group_name
\"Example, Ada\",71,4021,ada,A,Team Elm
\"Sample, Bob\",72,4022,bob,A,Team Elm
";
    place.write("groups.csv", groups);
    place.says("run class --assignment echo --roster groups.csv");
    place.says("export canvas gradebook.csv");
    assert_eq!(
        place.read("grades/canvas-gradebook.csv"),
        gradebook.replace('@', "9")
    );
}

#[test]
fn brightspace_in_and_out() {
    let place = Place::new().echo();
    let download = merged([
        under("12-67 - Ada Example - Sep 30, 2026 926 PM/", program(true)),
        under("12-67 - Ada Example - Oct 1, 2026 1026 AM/", program(false)),
        under("13-67 - Bob Sample - Oct 1, 2026 926 AM - ", program(true)),
        files([("index.html", "")]),
    ]);
    place.write("download.zip", zip(&download));
    let run = place.grade("run download.zip --assignment echo").assert();
    run.success()
        .stderr(contains("as a download from Brightspace"));
    let gradebook = |[ada, bob, cy]: [&str; 3]| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,\
             Lab 1 Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\r\n\
             #13,#ada,Example,Ada,{ada},#\r\n#12,#bob,Sample,Bob,{bob},#\r\n\
             #14,#cy,Pretend,Cy,{cy},#\r\n"
        )
    };
    place.write("book.csv", gradebook([""; 3]));
    let said = place.says("export brightspace book.csv --points scaled --zero-missing");
    assert_eq!(
        place.read("grades/brightspace-gradebook.csv"),
        gradebook(["20", "18", ""])
    );
    assert_eq!(
        place.read("grades/brightspace-import.csv"),
        "OrgDefinedId,Username,Lab 1 Points Grade <Numeric MaxPoints:20 Weight:5>,\
         End-of-Line Indicator\n#13,#ada,20,#\n#12,#bob,18,#\n"
    );
    assert_has(&said, "or a 0 yourself): Cy Pretend");
    assert_has(&said, "1. In Brightspace");
    place.assert_refuses("export moodle book.csv", "not a Moodle");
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
