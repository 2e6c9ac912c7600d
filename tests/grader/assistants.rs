//! Several people review one folder, and can take back what they did.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::thread;

use crate::support::moodle::{HEADINGS, grade_column};
use crate::support::review::{item, type_into_review};
use crate::support::{GRADE, Place, assert_has, assert_lacks, points, team};

const EXPORT: &str = "export moodle worksheet.csv";

/// Ada and Bob share a mistake with Cy. Dee has none.
fn graded() -> Place {
    let place = Place::with_class([
        ("ada", team("Ada Example 4021\nBob Sample 4022", true)),
        ("cy", team("Cy Pretend 4023", true)),
        ("dee", team("Dee Madeup 4024", false)),
    ])
    .echo();
    let mut worksheet = format!("{HEADINGS}\n");
    for (number, name) in (1..).zip(["Ada Example", "Bob Sample", "Cy Pretend", "Dee Madeup"]) {
        worksheet += &format!("Participant {number},{name},402{number},,,10,-,\n");
    }
    place.write("worksheet.csv", worksheet);
    place.run("class --assignment echo");
    place
}

fn exported(place: &Place) -> Vec<String> {
    place.says(EXPORT);
    grade_column(place)
}

#[test]
fn no_decision_is_lost_when_two_people_decide_while_a_third_exports() {
    let place = graded();
    thread::scope(|scope| {
        for (reviewer, student) in [("Kim", 4021), ("Lee", 4022)] {
            let adjust =
                format!("review --by {reviewer} --student {student} --adjust -1 --reason Style");
            let place = &place;
            scope.spawn(move || (0..5).for_each(|_| drop(place.says(&adjust))));
        }
        for _ in 0..5 {
            place.says(EXPORT);
        }
    });
    assert_has(place.read("grades/grades.csv"), "Bob Sample,4022,ada,4,");
    assert_eq!(exported(&place), ["4", "4", "9", "10"]);
    assert_eq!(
        place
            .read("grades/decisions.toml")
            .matches("by = \"Lee\"")
            .count(),
        5
    );
}

#[test]
fn each_reviewer_undoes_their_own_decisions_and_an_adjustment_outlasts_the_others() {
    let place = graded();
    place.says("review --by Kim --student cy --adjust -2 --reason 'No comments'");
    place.says(&format!(
        "review --by Lee --waive {}",
        item(&place, "letter case")
    ));
    assert_has(place.says("review --list"), "waived by Lee");
    assert_eq!(exported(&place), ["10", "10", "8", "10"]);
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "Adjustment: -2 points. No comments",
    );

    place.says("review --by Kim --student 4023 --points 5 --reason Agreed");
    place.assert_refuses("review --student cy --adjust +1 --reason More", "was set");
    assert_has(place.says("review --by Lee --undo"), "ada  10 -> 9");
    place.assert_refuses("review --by Lee --undo", "no decision by Lee");
    assert_eq!(exported(&place), ["9", "9", "5", "10"]);
    assert_has(
        place.says("review --by Kim --undo"),
        "Cy Pretend (4023)  5 -> 7",
    );
    assert_eq!(points(place.run("class --assignment echo").of("cy")), 7.0);
    assert_has(
        place.read("grades/index.html"),
        "No comments <span class=\"soft\">Kim, ",
    );

    place.assert_refuses("review --student cy --points +2 --reason More", "--adjust");
    place.assert_refuses("review --student cy --adjust 2 --reason More", "such as +2");
}

#[test]
fn a_comment_reaches_only_its_student_and_rewrites_only_their_report() {
    let place = graded();
    let inode = |name: &str| {
        fs::metadata(place.path(&format!("grades/{name}")))
            .unwrap()
            .ino()
    };
    let untouched = [
        "feedback/ada.txt",
        "feedback/ada.html",
        "feedback/dee.txt",
        "grades.csv",
    ];
    place.append("grades/feedback/dee.txt", "Well done.\n");
    let before = untouched.map(inode);

    place.says("review --student 4022 --comment 'See me <today>.'");
    assert_eq!(untouched.map(inode), before);
    assert_has(
        place.read("grades/feedback/ada for 4022.txt"),
        "See me <today>.",
    );
    assert_has(
        place.read("grades/feedback/ada for 4022.html"),
        "See me &#60;today&#62;.",
    );

    place.says("review --student cy --line echo.py:3 --comment 'Why capitals?'");
    assert_eq!(untouched.map(inode), before);
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "on line 3 of echo.py: Why capitals?\n  print(line.upper(), end='')\n",
    );
    place.assert_refuses("review --student cy --line 40 --comment Why", "no line 40");

    place.says(EXPORT);
    let feedback = fs::File::open(place.path("grades/moodle-feedback.zip")).unwrap();
    zip::ZipArchive::new(feedback)
        .unwrap()
        .extract(place.path("sent"))
        .unwrap();
    let sent = |who: &str| place.read(&format!("sent/{who}_assignsubmission_file/feedback.html"));
    assert_has(sent("Bob Sample_2"), "See me");
    assert_lacks(sent("Ada Example_1"), "See me");

    place.says("review --undo");
    place.says("review --undo");
    assert!(!place.path("grades/feedback/ada for 4022.txt").exists());
}

#[test]
fn at_a_terminal_one_goes_back_and_undoes_and_never_overrules_someone_unseen() {
    let place = graded();
    place.append("echo/assignment.toml", "unchecked = ['It uses a loop.']");
    place.run("class --assignment echo");
    let mistake = item(&place, "letter case");
    let meanwhile = format!("!'{GRADE}' review --by Lee --waive {mistake} && '{GRADE}' {EXPORT}");
    let answers = [
        // Ada's requirement costs 3, and then 2 after going back.
        &["1", "3\n", "b", "1", "2\n"][..],
        // Cy's costs 4 until that is undone.
        &["1", "4\n", "u"],
        &[
            "a",
            "cy\n",
            "-1\n",
            "Untidy\n",
            "l",
            "cy\n",
            "1\n",
            "Unused?\n",
            "n",
            "n",
        ],
        // Lee is quicker, so the first key is not saved.
        &[&*meanwhile, "k", "q"],
    ];
    let shown = type_into_review(&place, &answers.concat());
    assert_has(&shown, "Lee has just decided this");
    assert_has(&shown, "This was set to 3 by ");
    assert_has(&shown, "Undone: For cy, set to 4");
    assert_eq!(exported(&place), ["8", "8", "9", "10"]);
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "line 1 of echo.py: Unused?",
    );
}

#[test]
fn after_the_last_screen_one_can_still_go_back_or_undo() {
    let place = graded();
    // There is one item, so each ruling is the last. Ctrl-D ends the input.
    let shown = type_into_review(&place, &["k", "b", "w", "u", "p", "2\n", "\u{4}"]);
    assert_has(&shown, "This was kept by ");
    assert_has(&shown, "Undone: For ada, cy, waived");
    assert_eq!(shown.matches("Everything is decided.").count(), 3);
    assert_eq!(exported(&place), ["8", "8", "8", "10"]);

    // With nothing to go back to, it waits for no key.
    type_into_review(&place, &[]);
}
