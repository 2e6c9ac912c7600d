//! Each doubtful thing is decided once, for everyone who did it.

use crate::support::moodle::{grade_column, upload};
use crate::support::planted::plant;
use crate::support::review::{item, type_into_review};
use crate::support::{
    Place, Results, assert_has, assert_lacks, briefs, files, model, only, points, team,
};

const RUN: &str = "class --assignment echo";

fn graded() -> Place {
    let place = Place::with_class([
        ("ada", team("Ada Example 4021\nBob Sample 4022", true)),
        ("cy", team("Cy Pretend 4023", true)),
        ("dee", files([("echo.py", "print(1)")])),
    ])
    .echo();
    place.append("echo/assignment.toml", "unchecked = ['It uses a loop.']");
    place.run(RUN);
    place
}

/// A submission's points, and whether it needs review.
fn state(results: &Results, id: &str) -> String {
    let submission = results.of(id);
    format!("{} {}", submission["points"], submission["needs_review"])
}

#[test]
fn costs_scores_and_requirements_are_set_without_a_terminal() {
    let place = graded();
    let list = place.says("review --list");
    let mut kinds = Vec::new();
    for row in list.lines().skip(1) {
        kinds.push(row.split_whitespace().nth(1).unwrap());
    }
    assert_eq!(kinds, ["doubt", "requirement", "mistake", "mistake"]);

    let mistake = item(&place, "letter case");
    let shown = place.says(&format!("review --show {mistake}"));
    assert_has(shown, "line.upper()");
    place.says(&format!("review --set {mistake} --points 0.5"));
    let requirement = item(&place, "uses a loop");
    place.says(&format!("review --set {requirement} --points 2 --only cy"));
    let doubt = item(&place, "the same answer");
    place.says(&format!("review --set {doubt} --points 3"));
    place.says("review --student 'bob sample' --points 4 --reason 'Did not take part'");

    let grades = place.read("grades/grades.csv");
    let mut scores = Vec::new();
    for row in grades.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        scores.push(cells[3..7].join(" "));
    }
    assert_eq!(
        scores,
        [
            "9.5 10 9 false",
            "4 10 9 false",
            "7.5 10 9 false",
            "3 10 1 false"
        ]
    );
    assert_has(&grades, "Did not take part");
    assert_lacks(place.read("grades/feedback/ada.txt"), "take part");
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "Not met (2 points off): It uses a loop.",
    );

    place.assert_refuses("review --waive zzz", "no item");
    place.assert_refuses("review --student 9 --points 1 --reason x", "no student");
    place.assert_refuses("review --student 4021 --points 11 --reason x", "at most 10");
    place.says("review --student 4022 --reason 'Cleared up'");
    assert_has(place.read("grades/grades.csv"), "Bob Sample,4022,ada,9.5,");
}

#[test]
fn a_decision_about_code_that_has_changed_is_raised_again() {
    let place = graded();
    place.says(&format!("review --waive {}", item(&place, "letter case")));
    place.says("review --student dee --points 5 --reason Effort");
    place.append("class/cy/echo.py", "\n# resubmitted");
    place.append("class/dee/echo.py", "\n# resubmitted");
    let results = place.run(RUN);
    assert_eq!(state(&results, "ada"), "10 false");
    assert_eq!(state(&results, "cy"), "9 true");
    assert_eq!(state(&results, "dee"), "1 true");
    assert_has(&results.of("dee")["notes"], "was for other code");

    place.says(&format!("review --waive {}", item(&place, "1 open")));
    assert_eq!(state(&place.results(), "cy"), "10 false");
}

#[test]
fn waiving_one_of_four_errors_applies_the_rubric_again() {
    let mistakes = [
        "text-spaces",
        "one-is-zero",
        "decimal-ignores-mode",
        "negate-both",
    ];
    let place = Place::with_class([("ada", plant(only(model(), "Big"), &mistakes))]);
    assert_eq!(points(place.run("class").of("ada")), 2.0);
    let mistake = item(&place, "mistake  1     open   big-fraction: toString");
    place.says(&format!("review --waive {mistake}"));
    assert_eq!(
        briefs(place.results().of("ada"))[1],
        "errors 5 [asBigDecimal, constants, negate, toString]"
    );
}

#[test]
fn at_a_terminal_one_key_makes_each_decision() {
    let place = graded();
    let answers = [
        // The doubt comes first, and then each submission's requirement.
        &["p", "2\n"][..],
        &["1", "1\n", "k", "k"],
        // Only the mistake that two of them share is offered.
        &["s", "c", "Case is free.\n", "w", "q"],
    ];
    let shown = type_into_review(&place, &answers.concat());
    assert_has(
        &shown,
        "No decision is needed, but you may forgive a mistake: 1 to go",
    );
    assert_has(&shown, "To see 1 more mistake");
    assert_has(place.says("review --all"), "[dee]");
    assert_has(&shown, "2 submissions: ada, cy");
    assert_has(&shown, "Source of ada");
    let results = place.results();
    assert_eq!(points(results.of("ada")), 9.0);
    assert_eq!(points(results.of("cy")), 10.0);
    assert_eq!(points(results.of("dee")), 2.0);
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "Instructor: Case is free.",
    );
}

#[test]
fn namesakes_are_named_by_number_or_address_and_share_nothing() {
    let place = Place::new().echo();
    let program = only(team("", false), "echo.py");
    place.write_all("class", &upload("Team Elm", 7, program));
    let mut sheet = "Identifier,Full name,Email address,Group,Grade\n".to_owned();
    for (number, group) in [(11, "Team Elm"), (12, "Team Elm"), (13, ""), (14, "")] {
        sheet += &format!("Participant {number},Sam Lee,s{number}@example.edu,{group},\n");
    }
    place.write("worksheet.csv", sheet);
    place.run(&format!("{RUN} --roster worksheet.csv"));
    place.assert_refuses(
        "review --student 'Sam Lee' --points 0 --reason Copied",
        "fits several students: give `11` or `12` or `13` or `14`",
    );
    place.says("review --student 11 --comment First");
    place.says("review --student S12@example.edu --adjust -2 --reason Second");
    place.says("review --student 14 --points 5 --reason 'On paper'");

    let said = place.says("export moodle worksheet.csv");
    assert_eq!(grade_column(&place), ["10", "8", "", "5"]);
    assert_has(said, "gives an empty cell 0): Sam Lee (13).");
    for (number, own, other) in [(11, "First", "Second"), (12, "Second", "First")] {
        let report = place.read(&format!(
            "grades/feedback/Team Elm_7 for Sam Lee ({number}).txt"
        ));
        assert_has(&report, own);
        assert_lacks(&report, other);
    }
}
