//! Every form of README, through a whole run.

use crate::support::{Place, assert_has, assert_lacks, files, students, team, utf16, zip};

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
            "My name is Ada Example and my id is 4021. \
             My partner is Bob Sample, student number 4022.",
            BOTH,
        ),
        (
            "CS 112, Fall 2026\nHomework #2, due 9/24/2026\nAda Example 4021\nBob Sample 4022\n\
             September 24, 2026",
            BOTH,
        ),
        (
            "Ada Example 4021\nBob Sample 4022\n\nKnown Bugs\n\
             We tested 1000 shuffles, and Pig gives 8381330 or so.\nThanks to Cy Other 4023.",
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
    let place = Place::new().echo();
    for (number, (names, _)) in typed.iter().enumerate() {
        place.write_all(&format!("class/{number}"), &team(names, false));
    }
    let results = place.run("class --assignment echo");
    for (number, (names, expected)) in typed.iter().enumerate() {
        let found = students(results.of(&number.to_string()));
        assert_eq!(found, *expected, "{names:?}");
    }
}

#[test]
fn readmes_are_read_as_students_save_them() {
    let rtf = concat!(
        r"{\rtf1\ansi{\fonttbl\f0 Helvetica;}\f0 On our honor.",
        r"\par Ada Example 4021\par Bob Sample 4022}",
    );
    let paragraphs = "<w:p><w:t>We pledge it.</w:t></w:p>\
        <w:p><w:t>Ada Exa</w:t><w:t>mple 4021</w:t></w:p>\
        <w:p><w:t>Bob Sample 4022</w:t></w:p>";
    let word = zip(&files([("word/document.xml", paragraphs)]));
    let notepad = utf16("Honor Code kept.\r\nAda Example 4021\r\nBob Sample 4022");
    let saved = [
        ("ReadMe.rtf", rtf.into()),
        ("README.docx", word),
        ("read me-1.txt", notepad),
    ];
    let place = Place::new().echo();
    for (name, bytes) in &saved {
        place.write(&format!("class/saved-{name}/{name}"), bytes);
    }
    place.write("class/silent/README", "Honor pledge:\nAda Example 4021");
    place.write("class/pdf/README.pdf", "%PDF-1.4");
    let results = place.run("class --assignment echo");
    for (name, _) in saved {
        let submission = results.of(&format!("saved-{name}"));
        assert_eq!(students(submission), BOTH, "{name}");
        assert_lacks(&submission["notes"], "pledge");
    }
    assert_has(&results.of("silent")["notes"], "README: no honor pledge");
    assert_has(&results.of("pdf")["doubts"], "cannot be read");
}
