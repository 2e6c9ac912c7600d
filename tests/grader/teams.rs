//! Who gets the grade: READMEs, rosters, and what teams say about each other.

use std::fs::File;
use std::time::{Duration, SystemTime};

use regex::Regex;

use crate::support::{Place, assert_has, assert_lacks, each, students, team, utf16, with};

#[test]
fn a_readme_gives_the_students_and_the_pledge() {
    let place = Place::new().echo();
    let readme = "Honor Code kept.\r\nAda Example (ID: 4021) & Bob Sample (ID: 4022)";
    place.write("class/pair/read me-1.txt", utf16(readme));
    place.write("class/unpledged/README", "Honor pledge:\nCy Pretend 4023");
    let results = place.run("class --assignment echo");
    let pair = results.of("pair");
    assert_eq!(students(pair), "Ada Example 4021; Bob Sample 4022");
    assert_lacks(&pair["notes"], "pledge");
    assert_has(&results.of("unpledged")["notes"], "README: no honor pledge");
}

const ROSTER: &str = "\u{feff}\
CS 112 roster;;
Last Name;First Name;Student ID
Example;Ada;04021
Sample;Robert;04022
Pretend;Cy;04023
Imaginary;Dee;04024
Placeholder;Eli;04025
Twin;Sam;04026
Twin;Sam;04027
Nobody;Fay;04028
Absent;Gus;04029
Mockup;Hal;04030
Standin;Ivy;04031
;;
---
";

#[test]
fn a_roster_settles_who_is_who_and_never_guesses() {
    let readmes = [
        ("nickname", "Ada Example 4021\nBob Sample 4022"),
        ("typo", "Cy Pretend 4032\nDee Imaginary"),
        ("stranger", "Eli Placeholder 4025\nZed Elsewhere 9999"),
        ("twins", "Sam Twin"),
        ("wrong-id", "Fay Nobody 4029"),
        (
            "left",
            "Hal Mockup 4030\nMy partner Ivy Standin (4031) never came.",
        ),
    ];
    let place = Place::with_class(readmes.map(|(id, names)| (id, team(names, false)))).echo();
    place.write("roster.csv", ROSTER.replace('\n', "\r\n"));
    let results = place.run("class --assignment echo --roster roster.csv");

    let nickname = results.of("nickname");
    assert_eq!(students(nickname), "Ada Example 04021; Robert Sample 04022");
    assert_has(
        &nickname["notes"],
        "Bob Sample (4022) was taken to be Robert Sample (04022)",
    );
    assert_eq!(nickname["needs_review"], false);

    let typo = results.of("typo");
    assert_eq!(students(typo), "Cy Pretend 04023; Dee Imaginary 04024");
    assert_eq!(typo["needs_review"], false);

    let doubts = [
        ("stranger", "Zed Elsewhere (9999) is not on the roster"),
        ("twins", "could be Sam Twin (04026) or"),
        ("wrong-id", "has the id of Gus Absent"),
        ("left", "mentions Ivy Standin (04031) among other words"),
    ];
    for (id, doubt) in doubts {
        assert_has(&results.of(id)["doubts"], doubt);
        assert_eq!(results.of(id)["needs_review"], true);
    }
    assert_eq!(
        each(&results.0["absent"], "id"),
        ["04026", "04027", "04028", "04029"]
    );
    assert_has(
        place.read("grades/grades.csv"),
        "Gus Absent,04029,,,10,,true,false,,\"No submission was matched, but see stranger, wrong-id",
    );

    for id in ["stranger", "twins", "wrong-id"] {
        place.says(&format!(
            "review --student {id} --points 10 --reason Checked"
        ));
    }
    assert_has(
        place.read("grades/grades.csv"),
        "Gus Absent,04029,,,10,,false,false,,Handed in nothing",
    );

    let bad_rosters = [
        ("Name,ID\nAda Example,4.02E+07", "rounded the id"),
        ("a,b\n1,2", "no column"),
        ("Name,ID\nA B,1\nC D,1", "same id"),
    ];
    for (roster, problem) in bad_rosters {
        place.write("roster.csv", roster);
        place.assert_refuses("run class --assignment echo --roster roster.csv", problem);
    }
}

#[test]
fn double_uploads_rival_claims_and_copies_are_reported() {
    let fay = team("Fay Nobody 4026", false);
    let gus = team("Gus Hypothetical 4027", false);
    let place = Place::with_class([
        ("ada", team("Ada Example 4021\nBob Sample 4022", false)),
        ("bob", team("Bob Sample 4022\nAda Example 4021", true)),
        ("cy", team("Cy Pretend 4023\nDee Imaginary 4024", false)),
        (
            "eli",
            team("Eli Placeholder 4025\nDee Imaginary 4024", true),
        ),
        ("gus", with(gus, "echo.py", &fay["echo.py"])),
        ("fay", fay),
    ])
    .echo();
    let later = SystemTime::now() + Duration::from_secs(3600);
    let adas_code = File::open(place.path("class/ada/echo.py")).unwrap();
    adas_code.set_modified(later).unwrap();
    let results = place.run("class --assignment echo");
    assert_eq!(results.of("bob")["superseded_by"], "ada");
    assert_has(&results.of("ada")["notes"], "Both partners uploaded");
    assert_has(&results.of("ada")["doubts"], "bob, scores differently");
    assert_has(
        &results.of("cy")["doubts"],
        "Dee Imaginary (4024) is named in this team and also in eli",
    );
    assert_has(
        &results.of("fay")["notes"],
        "Identical code, comments and spacing aside: gus",
    );

    let mut rows = Vec::new();
    for row in place.read("grades/grades.csv").lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        rows.push(cells[1..4].join(" "));
    }
    assert_eq!(
        rows,
        [
            "4021 ada 10",
            "4022 ada 10",
            "4023 cy 10",
            "4024 cy | eli ",
            "4025 eli 9",
            "4026 fay 10",
            "4027 gus 10"
        ]
    );

    for (id, other) in [("cy", "eli"), ("fay", "gus")] {
        let mention = Regex::new(&format!(r"\b{other}\b")).unwrap();
        for extension in ["txt", "html"] {
            let feedback = place.read(&format!("grades/feedback/{id}.{extension}"));
            assert!(!mention.is_match(&feedback), "{id} is told about {other}");
        }
    }
}
