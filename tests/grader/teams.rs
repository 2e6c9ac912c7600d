//! Who gets the grade: READMEs, rosters, and what teams say about each other.

use std::time::{Duration, SystemTime};

use predicates::str::contains;

use crate::support::{Place, assert_has, files, students, team, with, zip};

const BOTH: &str = "Ada Example 4021; Bob Sample 4022";

#[test]
fn readmes_are_read_as_students_type_them() {
    let typed = [
        ("Ada Example, 4021\nBob Sample, 4022", BOTH),
        ("Ada Example\n4021\n\nBob Sample\n4022", BOTH),
        ("Ada Example\t4021\r\nBob Sample\t4022\r\n", BOTH),
        ("Ada Example (ID: 4021) & Bob Sample (ID: 4022)", BOTH),
        ("4021 Ada Example\n4022 Bob Sample", BOTH),
        (
            "Names: Ada Example and Bob Sample\nStudent IDs: 4021 and 4022",
            BOTH,
        ),
        ("1. Example, Ada - 4021\n2. Sample, Bob - 4022", BOTH),
        ("* **Ada Example** (#4021)\n* **Bob Sample** (#4022)", BOTH),
        (
            "Ada Example Student ID 4021\nBob Sample Student ID 4022",
            BOTH,
        ),
        (
            "Signed, Ada Example 4021 <ada@example.edu>, Bob Sample 4022 <bob77123@example.edu>",
            BOTH,
        ),
        (
            "My name is Ada Example and my id is 4021. My partner is Bob Sample, student number 4022.",
            BOTH,
        ),
        (
            "CS 112, Fall 2026\nHomework #2, due 9/24/2026\nAda Example 4021\nBob Sample 4022\nSeptember 24, 2026",
            BOTH,
        ),
        (
            "Ada Example 4021\nBob Sample 4022\n\nKnown Bugs\nWe tested 1000 shuffles, and Pig gives 8381330 or so.\nThanks to Cy Other 4023.",
            BOTH,
        ),
        (
            "Ada Example\nBob Sample\n\nTeam:\nAda Example 4021\nBob Sample 4022",
            BOTH,
        ),
        (
            "Zoe\u{308} Invente\u{301}e\nBob Sample 4022",
            "Zoë Inventée -; Bob Sample 4022",
        ),
        (
            "Ada Example 4021\nBob Sample",
            "Ada Example 4021; Bob Sample -",
        ),
        (
            "Ada Example\nBob Sample 4022",
            "Ada Example -; Bob Sample 4022",
        ),
        ("Ada Example\nBob Sample", "Ada Example -; Bob Sample -"),
        (
            "José de la Muestra S0012345\nMary-Jo O'Made 004022",
            "José de la Muestra S0012345; Mary-Jo O'Made 004022",
        ),
        (
            "Will Student 4021\nMay B. Test 4022",
            "Will Student 4021; May B. Test 4022",
        ),
        (
            "王示例 4021\nada example 4022",
            "王示例 4021; ada example 4022",
        ),
    ];
    let place = Place::with_class(
        typed
            .iter()
            .enumerate()
            .map(|(number, (names, _))| (format!("{number:02}"), team(names, false))),
    )
    .echo();
    let rtf = br"{\rtf1\ansi{\fonttbl\f0 Helvetica;}\f0 On our honor.\par Ada Example 4021\par Bob Sample 4022}";
    let paragraphs = "<w:p><w:t>We pledge it.</w:t></w:p><w:p><w:t>Ada Exa</w:t><w:t>mple 4021</w:t></w:p><w:p><w:t>Bob Sample 4022</w:t></w:p>";
    let utf16: Vec<u8> = "\u{feff}Honor Code kept.\r\nAda Example 4021\r\nBob Sample 4022"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved = [
        ("ReadMe.rtf", rtf.to_vec()),
        (
            "README.docx",
            zip(&files([("word/document.xml", paragraphs)])),
        ),
        ("read me-1.txt", utf16),
    ];
    saved
        .iter()
        .for_each(|(name, bytes)| place.write(&format!("class/saved-{name}/{name}"), bytes));
    place.write("class/unpledged/README", "Honor pledge:\nAda Example 4021");
    place.write("class/pdf/README.pdf", "%PDF-1.4");
    let results = place.run("class --assignment echo");
    let found: Vec<String> = results.submissions()[..typed.len()]
        .iter()
        .map(students)
        .collect();
    assert_eq!(found, typed.map(|(_, names)| names));
    for (name, _) in saved {
        let submission = results.of(&format!("saved-{name}"));
        assert!(
            students(submission) == BOTH && !submission["notes"].to_string().contains("pledge"),
            "{submission:#}"
        );
    }
    assert_has(&results.of("unpledged")["notes"], "README: no honor pledge");
    assert_has(&results.of("pdf")["doubts"], "cannot be read");
}

#[test]
fn a_roster_settles_who_is_who_and_never_guesses() {
    let class = [
        ("nickname", team("Ada Example 4021\nBob Sample 4022", false)),
        ("typo", team("Cy Pretend 4032\nDee Imaginary", false)),
        (
            "stranger",
            team("Eli Placeholder 4025\nZed Elsewhere 9999", false),
        ),
        ("twins", team("Sam Twin", false)),
        ("wrong-id", team("Fay Nobody 4029", false)),
    ];
    let place = Place::with_class(class).echo();
    let people = "Example;Ada;04021\nSample;Robert;04022\nPretend;Cy;04023\nImaginary;Dee;04024\nPlaceholder;Eli;04025\n\
        Twin;Sam;04026\nTwin;Sam;04027\nNobody;Fay;04028\nAbsent;Gus;04029\n;;\n---\n";
    place.write(
        "roster.csv",
        format!("\u{feff}CS 112 roster;;\nLast Name;First Name;Student ID\n{people}")
            .replace('\n', "\r\n"),
    );
    let results = place.run("class --assignment echo --roster roster.csv");
    assert_eq!(
        students(results.of("nickname")),
        "Ada Example 04021; Robert Sample 04022"
    );
    assert_has(
        &results.of("nickname")["notes"],
        "Bob Sample (4022) was taken to be Robert Sample (04022)",
    );
    assert_eq!(
        students(results.of("typo")),
        "Cy Pretend 04023; Dee Imaginary 04024"
    );
    assert_eq!(
        [
            &results.of("nickname")["needs_review"],
            &results.of("typo")["needs_review"]
        ],
        [false; 2]
    );
    for (id, doubt) in [
        ("stranger", "Zed Elsewhere (9999) is not on the roster"),
        ("twins", "could be Sam Twin (04026) or"),
        ("wrong-id", "has the id of Gus Absent"),
    ] {
        assert_has(&results.of(id)["doubts"], doubt);
        assert_eq!(results.of(id)["needs_review"], true);
    }
    assert_eq!(
        crate::support::each(&results.0["absent"], "id"),
        ["04026", "04027", "04028", "04029"]
    );
    assert_has(
        place.read("grades/grades.csv"),
        "Gus Absent,04029,,,10,,false,false,,Handed in nothing",
    );

    for (text, problem) in [
        ("Name,ID\nAda Example,4.02E+07", "rounded the id"),
        ("a,b\n1,2", "no column"),
        ("Name,ID\nA B,1\nC D,1", "same id"),
    ] {
        place.write("roster.csv", text);
        place
            .grade("run class --assignment echo --roster roster.csv")
            .assert()
            .code(2)
            .stderr(contains(problem));
    }
}

#[test]
fn double_uploads_rival_claims_and_copies_are_reported() {
    let copied = with(
        team("Gus Hypothetical 4027", false),
        "echo.py",
        &team("Fay Nobody 4026", false)["echo.py"],
    );
    let class = [
        ("ada", team("Ada Example 4021\nBob Sample 4022", false)),
        ("bob", team("Bob Sample 4022\nAda Example 4021", true)),
        ("cy", team("Cy Pretend 4023\nDee Imaginary 4024", false)),
        (
            "eli",
            team("Eli Placeholder 4025\nDee Imaginary 4024", true),
        ),
        ("fay", team("Fay Nobody 4026", false)),
        ("gus", copied),
    ];
    let place = Place::with_class(class).echo();
    let later = SystemTime::now() + Duration::from_secs(3600);
    std::fs::File::open(place.path("class/ada/echo.py"))
        .unwrap()
        .set_modified(later)
        .unwrap();
    let results = place.run("class --assignment echo");
    assert_eq!(results.of("bob")["superseded_by"], "ada");
    assert_has(&results.of("ada")["notes"], "Both partners uploaded");
    assert_has(
        &results.of("cy")["doubts"],
        "Dee Imaginary (4024) is claimed by two teams: also by eli",
    );
    assert_has(
        &results.of("fay")["notes"],
        "Identical code, comments and spacing aside: gus",
    );
    let grades = place.read("grades/grades.csv");
    let rows: Vec<String> = grades
        .lines()
        .skip(1)
        .map(|row| row.split(',').skip(1).take(3).collect::<Vec<_>>().join(" "))
        .collect();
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
        let feedback = place.read(&format!("grades/feedback/{id}.txt"))
            + &place.read(&format!("grades/feedback/{id}.html"));
        assert!(
            !regex::Regex::new(&format!(r"\b{other}\b"))
                .unwrap()
                .is_match(&feedback),
            "{id} is told about {other}"
        );
    }
}
